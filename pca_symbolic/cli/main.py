"""The entry point: chooses the command, and turns errors into messages and exit codes."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from ..errors import InputError
from . import check, derive, exercise, grade, solve

COMMANDS = [solve, derive, check, exercise, grade]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pca-symbolic",
        description="Exact, worked, typeset principal component analysis.",
        epilog="examples:\n" + "\n".join(f"  pca-symbolic {command.EXAMPLE}" for command in COMMANDS),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in COMMANDS:
        options = commands.add_parser(
            command.__name__.rpartition(".")[2],
            help=command.__doc__,
            description=command.__doc__,
            epilog=f"example:\n  pca-symbolic {command.EXAMPLE}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        command.add_options(options)
        options.set_defaults(run=command.run)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    options = _parser().parse_args(arguments)
    try:
        code: int = options.run(options)
        sys.stdout.flush()
    except InputError as error:
        print(f"pca-symbolic: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("pca-symbolic: interrupted; no file was written.", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has gone. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return code
