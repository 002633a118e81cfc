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
    # A chapter may have been checked twice: alone, and in its main file.
    marks = sorted({(mark(x, path.parent), x.cell, x.line, x.column): mark(x, path.parent) for x in steps}.values())
    record = {"format": 1, "findings": [dict(zip(_FIELDS, each, strict=True)) for each in marks]}
    return (json.dumps(record, ensure_ascii=False, indent=1) + "\n").encode(errors="backslashreplace")


class Baseline:
    """Each entry excuses one place, so a second copy of an old mistake is new."""

    def __init__(self, path: Path | None, way_out: str = "Make one with --write-baseline.") -> None:
        self._folder, self._counts = path.parent if path else Path(), Counter[tuple[str, ...]]()
        self._places: dict[tuple[str, ...], set[object]] = {}
        try:
            if path:
                record = json.loads(path.read_bytes())
                self._counts.update(tuple(entry[name] for name in _FIELDS) for entry in record["findings"])
        except OSError as error:
            raise InputError(f"{path}: cannot be read ({error.strerror}). {way_out}") from None
        except (ValueError, LookupError, TypeError, RecursionError):
            raise InputError(f"{path}: not a baseline. {way_out}") from None

    def silenced(self, step: Step, codes: Collection[str]) -> Step:
        """`codes` are those to ignore for this step."""
        if step.code and step.code in codes:
            return replace(step, silenced="ignore")
        if self._counts and (room := self._counts[own := mark(step, self._folder)]):
            places, place = self._places.setdefault(own, set()), (step.cell, step.line, step.column)
            if place in places or len(places) < room:
                places.add(place)
                return replace(step, silenced="baseline")
        return step
