"""A progress bar on standard error, which a short run never shows."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

PATIENCE = 1.5
"""Seconds before the bar appears."""


@contextmanager
def progress_bar(label: str, log_every: int | None = None) -> Iterator[Callable[[int, int], None]]:
    """Gives a function of (done, total). Off a terminal it is silent, or writes a plain line every `log_every`."""
    terminal, began = sys.stderr.isatty(), time.monotonic()
    draw: Callable[[int, int], None] | None = None

    def advance(done: int, total: int) -> None:
        nonlocal draw
        if not terminal:
            if log_every and total >= log_every and (done % log_every == 0 or done == total):
                print(f"{label}: {done:,} of {total:,}", file=sys.stderr, flush=True)
        elif time.monotonic() - began >= PATIENCE:
            draw = draw or shown.enter_context(_bar(label))
            draw(done, total)

    with ExitStack() as shown:
        yield advance


@contextmanager
def _bar(label: str) -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
