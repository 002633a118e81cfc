"""A progress bar on standard error, which a short run never shows."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from .streams import tell, worded

PATIENCE = 1.5
"""Seconds before the bar appears."""


@contextmanager
def progress_bar(label: str, lang: str | None, log_every: int | None = None) -> Iterator[Callable[[int, int], None]]:
    """Gives a function of (done, total). Until that is called, the bar shows only the time.

    Off a terminal it is silent, or writes a plain line every `log_every`.
    """
    terminal, finished = sys.stderr.isatty(), Event()
    state: list[int] = []

    def advance(done: int, total: int) -> None:
        state[:] = done, total
        if not terminal and log_every and total >= log_every and (done % log_every == 0 or done == total):
            tell(f"{worded(label, lang)}: {worded(f'{done:,} of {total:,}', lang)}")

    painter = Thread(target=_paint, args=(label, lang, state, finished), daemon=True)
    if terminal:
        painter.start()
    try:
        yield advance
    finally:
        finished.set()
        if terminal:
            painter.join()


def _paint(label: str, lang: str | None, state: list[int], finished: Event) -> None:
    if finished.wait(PATIENCE):
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = worded(label, lang), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        bar.console.show_cursor()  # A termination would leave it hidden.
        task = bar.add_task(label, total=None)
        while not finished.wait(0.1):
            if state:
                bar.update(task, completed=state[0], total=state[1])
