"""Derive the theory of PCA, with every step proved."""

import argparse
import sys

from ..errors import InputError
from ..theory.names import NAMES
from .options import add_output_options, add_table_options, chosen_format, notify, protect_inputs, table_options
from .progress import progress_bar

EXAMPLE = "derive lagrangian --symbols S=Sigma,w=a -o notes.pdf"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", type=str.lower, help=f"{', '.join(NAMES)}, or all")
    parser.add_argument("--list", action="store_true", help="name the derivations")
    group = parser.add_argument_group("notation")
    group.add_argument("--symbols", metavar="S=C,w=a", default="", help="write other letters for ours")
    group.add_argument("--transpose", choices=("top", "T", "mathsf", "mathrm", "prime"), default="top", help="its sign")
    group.add_argument("--samples", choices=("rows", "columns"), help="how the data matrix is laid out")
    group.add_argument("--ddof", type=int, choices=(0, 1), default=0, help="divide by n (0, default) or by n-1 (1)")
    group = parser.add_argument_group("numerical example")
    group.add_argument("--data", metavar="FILE", help="show each step again with these numbers")
    group.add_argument("--digits", metavar="N", type=int, default=6, help="significant digits (default: 6)")
    add_table_options(group)
    add_output_options(parser)


def run(options: argparse.Namespace) -> int:
    if options.list:
        from ..report.catalogue import Catalogue

        say = Catalogue(options.lang, "derive")
        print("\n".join(f"{name:<20}{say.plain(name)}" for name in (*NAMES, "all")))
        return 0
    if options.name is None:
        raise InputError(f"name a derivation: {', '.join(NAMES)} or all.")
    pairs = [pair.split("=") for pair in options.symbols.split(",") if pair.strip()]
    if any(len(pair) != 2 for pair in pairs):
        raise InputError(f"--symbols {options.symbols}: write pairs such as S=C,w=a.")
    from ..theory.chapter import derive

    format = chosen_format(options)
    protect_inputs([options.data] if options.data else [], [options.output])
    with progress_bar("deriving"):
        derivation = derive(
            options.name,
            symbols=dict(pairs),
            transpose=options.transpose,
            samples=options.samples,
            ddof=options.ddof,
            data=options.data,
            digits=options.digits,
            lang=options.lang,
            **table_options(options),
        )
    notify(derivation.notices)
    with progress_bar("writing"):
        printed = b"" if options.output else derivation._bytes(format, options.fragment)
        if options.output:
            derivation.save(options.output, format=format, fragment=options.fragment)
    sys.stdout.buffer.write(printed)
    return 0
