"""The entry point: chooses the command, and turns errors into messages and exit codes."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence

from .. import __version__
from ..errors import InputError
from . import check, derive, examples, exercise, grade, solve

COMMANDS = [solve, derive, check, exercise, grade, examples]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pca-symbolic",
        description="Exact principal component analysis: solve it, derive it, check it and grade it.",
        epilog="examples:\n" + "\n".join(f"  pca-symbolic {command.EXAMPLE}" for command in COMMANDS),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"pca-symbolic {__version__}")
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
    except MemoryError:
        print("pca-symbolic: out of memory; no file was written. Use a part of the input.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("pca-symbolic: interrupted; no file was written.", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has gone. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return code


def process() -> int:
    """`main`, with settings that only the owner of the whole process may make."""
    # The matrices are small, so BLAS threads cost more than they save.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and no garbage, and there is no need to look for any at exit.
    gc.set_threshold(100_000)
    code = main()
    gc.freeze()
    return code
