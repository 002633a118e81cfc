"""The command `derive`."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from ..errors import InputError
from ..report.saving import STANDARD_OUTPUT, save, sources
from ..theory.names import NAMES
from .options import DIGITS, TABLE_OPTIONS, command, ddof, option, output_options, pairs
from .progress import progress_bar
from .streams import chosen_format, notify, protect_inputs


@command(
    "derive lagrangian --symbols S=Sigma,w=a -o notes.pdf",
    Derivations=[option("--list", f"name the derivations: {', '.join(NAMES)}, or all")],
    Notation=[
        option("--symbols S=C,w=a", "write other letters for ours", type=pairs),
        option("--transpose top|T|mathsf|mathrm|prime", "its sign", default="top"),
        option("--samples rows|columns", "how the data matrix is laid out"),
        ddof(),
    ],
    Numbers=[option("--data FILE", "show each step again with these numbers"), DIGITS, *TABLE_OPTIONS],
    Output=output_options(),
)
@click.argument("name", required=False, type=str.lower)
def derive(list: bool, output: Path | None, format: str | None, fragment: bool, **options: Any) -> None:
    """Derive the theory of PCA, with every step proved."""
    from ..report.catalogue import Catalogue

    if list:
        say = Catalogue(options["lang"], "derive")
        print("\n".join(f"{name:<20}{say.plain(name)}" for name in (*NAMES, "all")), flush=True)
        return
    if options["name"] is None:
        raise InputError(f"name a derivation: {', '.join(NAMES)} or all.")
    from ..theory.chapter import derive

    format = chosen_format(format, output)
    protect_inputs([options["data"]], [output])
    with progress_bar("deriving", options["lang"]), _remembering(options["name"]):
        derivation = derive(**options)
        content = derivation._bytes(format, fragment)
    notify(derivation.notices, options["lang"])
    save({output or STANDARD_OUTPUT: content}, inputs=sources(options["data"]))


@contextmanager
def _remembering(name: str) -> Iterator[None]:
    """The search for a proof is made once. After that, the kernel replays its certificate."""
    if sys.platform == "emscripten" or os.environ.get("PCA_SYMBOLIC_NO_CACHE", "0") not in ("", "0"):
        yield
        return
    from platformdirs import user_cache_path

    from ..logic.memory import Memory
    from ..review.cache import Cache

    cache = Cache(folder := user_cache_path("pca-symbolic") / "derivations")
    memory = Memory(dict(known := cache.get(str(folder / name)) or {}))
    with memory.in_use():
        yield
    if not memory.used.items() <= known.items():
        cache[str(folder / name)] = memory.used
