"""Findings that the author knows of: those after `pca: ignore`, and those in a baseline. Their verdicts stand."""

import json
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from ..errors import InputError
from ..latex import tree
from ..latex.parser import parse
from ..reading.notes.passages import Directive, Formula, Note
from .steps import Step
from .verdicts import CODES

_FIELDS = "path", "kind", "latex"


def ignored(note: Note) -> tuple[dict[Formula, set[str]], list[str]]:
    """The codes for each formula, and notices of those that do not exist."""
    found, notices, pending = dict[Formula, set[str]](), list[str](), set[str]()
    for passage in note.passages:
        if isinstance(passage, Directive) and passage.word == "ignore":
            codes = re.findall(r"[^\s,、，]+", passage.argument.latex) or [""]
            pending.update(codes)
            place = f"{passage.argument.source.path}:{passage.line}"
            notices += (
                f"{place}: there is no code {code!r} to ignore; they are {', '.join(CODES)}"
                for code in codes
                if code not in CODES
            )
        elif pending and isinstance(passage, Directive) and passage.word == "given":
            found[passage.argument] = pending
        elif pending and isinstance(passage, Formula) and (passage.display or _states_something(passage)):
            found[passage], pending = pending, set()
    return found, notices


def _states_something(formula: Formula) -> bool:
    return any(isinstance(clause, tree.Unread) or clause.chain.links for clause in parse(formula.latex))


def mark(step: Step, folder: str | os.PathLike[str]) -> tuple[str, ...]:
    """What tells a finding from others, wherever in its file it stands and however it is spaced."""
    path = Path(os.path.relpath(step.path, folder)).as_posix()
    return unicodedata.normalize("NFC", path), step.code or step.verdict, step.latex


def baseline_of(steps: Iterable[Step], path: Path) -> bytes:
    marks = sorted(mark(step, path.parent) for step in steps)
    record = {"format": 1, "findings": [dict(zip(_FIELDS, each, strict=True)) for each in marks]}
    return (json.dumps(record, ensure_ascii=False, indent=1) + "\n").encode(errors="backslashreplace")


class Baseline:
    """Each entry excuses one step, so a second copy of an old mistake is new."""

    def __init__(self, path: Path | None) -> None:
        self._folder, self._left = path.parent if path else Path(), Counter[tuple[str, ...]]()
        try:
            if path:
                record = json.loads(path.read_bytes())
                self._left.update(tuple(entry[name] for name in _FIELDS) for entry in record["findings"])
        except OSError as error:
            raise InputError(f"{path}: cannot be read ({error.strerror}). Make it with --write-baseline.") from None
        except (ValueError, LookupError, TypeError, RecursionError):
            raise InputError(f"{path}: not a baseline. Make one with --write-baseline.") from None

    def silenced(self, step: Step, codes: Collection[str]) -> Step:
        """`codes` are those to ignore for this step."""
        if step.code and step.code in codes:
            return replace(step, silenced="ignore")
        if self._left and self._left[own := mark(step, self._folder)]:
            self._left[own] -= 1
            return replace(step, silenced="baseline")
        return step
