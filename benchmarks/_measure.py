"""Timing against a peer in the same run."""

import multiprocessing
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(*contenders: Callable[[], float], rounds: int = 5) -> list[float]:
    """The median of the time that each reports, run in turn."""
    times = [[contender() for contender in contenders] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def capped(work: Callable[[], object], cap: float) -> float | None:
    """The time that the work takes in a child process, or None if that is more than the cap."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(seconds(work)))
    child.start()
    child.join(cap)
    if child.exitcode:
        raise RuntimeError("the peer failed")
    child.kill()
    return receiver.recv() if receiver.poll() else None


def process(*arguments: object) -> Cost:
    """The wall time and peak memory of a whole Python process.

    Linux counts the parent's peak towards the child's, so the caller must stay small.
    """
    start = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, child.args)
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)
