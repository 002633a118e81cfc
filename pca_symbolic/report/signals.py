"""Keep a request to stop from leaving work half done."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

_TERMINATIONS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]


@contextmanager
def unwinding() -> Iterator[None]:
    """A termination runs the block's clean-up before it ends the process. A program's own handler is left in charge."""
    received: list[int] = []

    def stop(number: int) -> None:
        received.append(number)
        if len(received) == 1:
            raise SystemExit(128 + number)

    try:
        with _handling([number for number in _TERMINATIONS if signal.getsignal(number) == signal.SIG_DFL], stop):
            yield
    finally:
        if received:
            signal.raise_signal(received[0])


@contextmanager
def uninterrupted() -> Iterator[None]:
    """For an instant in which finishing is the clean way to stop: Ctrl-C is ignored, and a termination waits."""
    received: list[int] = []
    try:
        with _handling([signal.SIGINT, *_TERMINATIONS], received.append):
            yield
    finally:
        for number in set(received) - {signal.SIGINT}:
            signal.raise_signal(number)


@contextmanager
def _handling(numbers: Iterable[int], handler: Callable[[int], None]) -> Iterator[None]:
    with ExitStack() as restore:
        # Python lets only the main thread set a handler, and cannot restore one that it did not set.
        for number in numbers if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) is not None:
                restore.callback(signal.signal, number, signal.signal(number, lambda number, _: handler(number)))
        yield
