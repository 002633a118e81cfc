"""Copy the example files that the manual uses into a folder."""

import argparse
import sys
from pathlib import Path

from ..errors import InputError

EXAMPLE = "examples"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, nargs="?", default="examples", help="default: examples")


def run(options: argparse.Namespace) -> int:
    from ..report.saving import save

    # A wheel has them in the package, and a checkout beside it.
    source = next(filter(Path.is_dir, (parent / "examples" for parent in Path(__file__).parents[1:3])))
    files = {options.folder / path.name: path.read_bytes() for path in sorted(source.iterdir()) if path.is_file()}
    for path, content in files.items():
        if path.is_file() and path.read_bytes() != content:
            raise InputError(f"{path} exists, and is not the example. Name another folder.")
    save({path: content for path, content in files.items() if not path.is_file()}, folder=options.folder)
    print(f"{options.folder} holds {', '.join(path.name for path in files)}.", file=sys.stderr)
    return 0
