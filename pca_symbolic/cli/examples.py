"""The command `examples`."""

from pathlib import Path

import click

from ..errors import InputError
from ..report.saving import save
from .options import PATH, command
from .streams import tell


@command("examples")
@click.argument("folder", type=PATH, default="examples")
def examples(folder: Path) -> None:
    """Copy the example files that the manual uses into a folder.

    FOLDER is examples by default.
    """
    # A wheel has them in the package, and a checkout beside it.
    source = next(filter(Path.is_dir, (parent / "examples" for parent in Path(__file__).parents[1:3])))
    files = {folder / path.name: path.read_bytes() for path in sorted(source.iterdir()) if path.is_file()}
    for path, content in files.items():
        if path.is_file() and path.read_bytes() != content:
            raise InputError(f"{path} exists, and is not the example. Name another folder.")
    save({path: content for path, content in files.items() if not path.is_file()}, folder)
    tell(f"{folder} holds {', '.join(path.name for path in files)}.")
