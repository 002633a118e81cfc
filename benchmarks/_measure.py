"""Timing against a peer in the same run."""

import statistics
import time
from collections.abc import Callable


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(ours: Callable[[], object], peer: Callable[[], object], pairs: int = 5) -> tuple[float, float]:
    """The median times of the two, run in turn."""
    times = [(seconds(ours), seconds(peer)) for _ in range(pairs)]
    return statistics.median(a for a, _ in times), statistics.median(b for _, b in times)
