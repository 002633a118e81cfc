"""Strategies that the fuzzers share, and the guard that turns a hang into a failure.

FUZZ_SCALE=100 runs a hundred times the examples, drawn afresh on each run.
"""

import os
import re
import signal
from contextlib import contextmanager

from hypothesis import settings
from hypothesis import strategies as st

from pca_symbolic import InputError

SCALE = int(os.environ.get("FUZZ_SCALE", "1"))
CPU_SECONDS = 20
ODD = [*"\0\t\r\n\x0b\x1a\x1f\x85\xa0\u2028\u200b\u3000\ufeff²½٣①ßİﬁ\u0301😀", "9" * 60, "9" * 4400]
"""What `str.isdigit`, `str.split`, `str.lower` and `int` treat in ways that are easy to forget."""

_TOKEN = re.compile(r"\\(?:begin|end)\{\w+\*?\}|\\[A-Za-z]+|\\.|[0-9]+|[A-Za-z]{3,}|.", re.S)


def examples(count):
    return settings(max_examples=count * SCALE, derandomize=SCALE == 1)


def soup(tokens, most=20, glue=""):
    return st.lists(st.sampled_from(tokens), min_size=1, max_size=most).map(glue.join)


@st.composite
def mutated(draw, valid, tokens, most=4):
    """Valid text, with a few of its tokens dropped, replaced, repeated or moved."""
    pieces = _TOKEN.findall(draw(valid))
    for _ in range(draw(st.integers(1, most))):
        start = draw(st.integers(0, len(pieces)))
        stop = start + draw(st.sampled_from([1, 1, 1, 0, 2, 5]))
        match draw(st.sampled_from(["replace", "borrow", "drop", "repeat"])):
            case "replace":
                pieces[start:stop] = [draw(st.sampled_from(tokens))]
            case "borrow":
                origin = draw(st.integers(0, len(pieces)))
                pieces[start:stop] = pieces[origin : origin + draw(st.integers(1, 3))]
            case "drop":
                del pieces[start:stop]
            case "repeat":
                pieces[start:stop] *= draw(st.sampled_from([2, 2, 3, 45]))
    return "".join(pieces)


@st.composite
def damaged(draw, valid):
    """Valid bytes, with a few of them overwritten."""
    content = bytearray(draw(valid))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(content)))
        content[start : start + draw(st.integers(0, 4))] = draw(st.binary(max_size=4))
    return bytes(content)


def json_values(leaves):
    scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from([*leaves, "", "\ud800", "\0"])
    keys = st.sampled_from(leaves)
    return st.recursive(scalars, lambda x: st.lists(x, max_size=3) | st.dictionaries(keys, x, max_size=3), max_leaves=5)


@st.composite
def with_one_value_changed(draw, record, values):
    if not isinstance(record, dict | list) or not record or draw(st.integers(0, 7)) == 7:
        return draw(values)
    key = draw(st.sampled_from(list(record) if isinstance(record, dict) else range(len(record))))
    changed = record.copy()
    changed[key] = draw(with_one_value_changed(record[key], values))
    return changed


class Hang(BaseException):
    """Not an Exception, so that no handler in the product can swallow it."""


@contextmanager
def promptly():
    """It counts processor time, so a busy machine does not set it off."""

    def interrupt(*_):
        raise Hang

    before = signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    try:
        yield
    except Hang as hang:
        raise AssertionError(f"no answer after {CPU_SECONDS} seconds of processor time") from hang
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


def result_of(function, *arguments, **options):
    """What the function returns, or None if it refuses its input in words."""
    try:
        with promptly():
            return function(*arguments, **options)
    except InputError as error:
        assert len(str(error).split()) > 3
        return None
