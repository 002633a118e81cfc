"""The text of one cell to the numbers that it states."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import prod

from ...numbers.reals import Real, magnitude, sign, total
from ...numbers.typed.formulas import Formula, percent
from ...numbers.typed.grammar import Blanks, Value, parse
from ...numbers.typed.limits import MAX_TEXT_LENGTH
from ...numbers.typed.second_reading import confirm
from ...numbers.typed.tokens import Token, UnreadError, plain, tokens_of
from .asides import count_in, counts_the_rest, has_dashes, remark, without_asides
from .entries import Entry, descending, entries_of
from .phrasing import rewritings

Shape = tuple[int, ...]
"""The length of a list, or the rows and columns of a matrix."""

_READINGS = [Blanks(outside, inside) for outside in (False, True) for inside in (False, True)]
_MIXED_NUMBER = re.compile(r"(?<![0-9./])([0-9]+) +([0-9]+/[0-9]+)")
_CUT_SHORT = re.compile(r"(?<=[0-9])(?:[…⋯]+|\.{3,}|[・·]{3}|\\[lc]?dots(?![a-zA-Z]))")
_PRINTED = re.compile(
    r"\A(?:>>> .*|Out *\[[0-9]+\]:)|,? *dtype *[=:] *(?:\w+\.)?\w+|(?:tensor|(?<![a-z{])matrix)(?=\()|[+-]0\.?j"
)
"""What Python prints around real numbers."""
_THOUSANDS = re.compile(r"(?<=[0-9])(?=(?:[0-9]{3}){1,5}(?:\.[0-9]*)?$)")
_WORDED = re.compile(r"(?:^|[,;、] *)[^\W\d]+[ :=]*-?[0-9]")
_SLASHED = re.compile(r"(?=.*(?:[0-9]{2}/[0-9]{2}|\.))[-0-9./]+")
"""Unlike 12/5, it is as likely a list as a fraction."""
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?: [0-9:.]+)?")


@dataclass(frozen=True)
class Answer:
    entries: tuple[Entry, ...]
    """Row by row."""
    shape: Shape
    either_sign: bool = False
    """Whether a ± stands before the whole vector."""
    labelled: bool = False
    """Whether its entries have labels of their own."""
    worded: bool = False
    """Whether they have words before them that name no variable, but may mean one."""


def read_answer(text: str, shape: Shape, *, signed: bool = False, names: Sequence[str] = (), kind: str = "") -> Answer:
    """Raises `UnreadError`. The answer may have another shape than the one asked for.

    Only that shape and the `kind` of question choose among readings: whether the blank in ``[1 -2]`` separates, or
    the comma in ``0,707``. With `signed`, a ± may come before the vector.
    """
    if _DATE.fullmatch(text):
        raise UnreadError("spreadsheet")
    if len(text) > MAX_TEXT_LENGTH:
        raise UnreadError("too-long")
    text, cut_short = _CUT_SHORT.subn("", _PRINTED.sub("", plain(text)))
    if counts_the_rest(text) if kind == "keep" else has_dashes(text, prod(shape)):
        raise UnreadError("kept-or-not" if kind == "keep" else "dash")
    text = (count_in(text, len(names)) or text) if kind == "keep" else without_asides(text, kind)
    if aside := remark(text):
        text = text[: aside.start()]

    def read(text: str) -> Answer:
        tokens = tokens_of(text)
        either_sign = signed and any(token.kind in ("±", "∓") for token in tokens)
        tokens = _without_leading_sign(tokens) if either_sign else tokens
        formulas, found = _best_reading(tokens, shape, names)
        if kind in ("ratios", "cumulative"):
            formulas = _as_shares(formulas, kind)
        entries = entries_of(formulas, cut_short=bool(cut_short), whole=kind == "scores")
        if "\\" in text and found == shape:
            for form in (form for formula in formulas for form in _forms(formula)):
                confirm(form)
        return Answer(entries, found, either_sign, sum(token.kind == "label" for token in tokens) > 1)

    literal: Answer | UnreadError
    try:
        if (literal := read(text)).shape == shape:
            return literal
    except UnreadError as error:
        literal = error
    others = []
    for other in dict.fromkeys(rewritings(text, shape, kind, names)):
        with suppress(UnreadError):
            others += [answer] if (answer := read(other)).shape == shape else []
    if any(sign(a.value - b.value) for x in others for a, b in zip(x.entries, others[0].entries, strict=True)):
        raise UnreadError("two-readings")
    if others:
        return replace(others[0], worded=not others[0].labelled and len(_WORDED.findall(text)) > 1)
    if isinstance(literal, UnreadError):
        raise literal
    if aside or kind == "keep":
        raise UnreadError("aside" if aside else "kept-or-not")
    _refuse_other_notations(text, shape, names)
    if len(literal.shape) != len(shape):
        raise UnreadError("not-a-list" if len(shape) == 1 else "not-a-matrix")
    return literal


def _as_shares(formulas: list[Formula], kind: str) -> list[Formula]:
    """Numbers without a percent sign are percentages if that brings the whole nearer to 1."""

    def whole(shares: list[Formula]) -> Real:
        sizes = [magnitude(x.value()) for x in shares]
        return total(sizes) if kind == "ratios" else sizes[descending(sizes)[0]]

    def scaled(x: Formula) -> Formula:
        return x if any(form.operation == "%" for form in _forms(x)) or x.operation == "=" else percent(x)

    others = list(map(scaled, formulas))
    return others if sign(whole(formulas) * whole(others) - 1) > 0 else formulas


def _without_leading_sign(tokens: list[Token]) -> list[Token]:
    start = next(k for k, token in enumerate(tokens) if token.kind not in ("label", "="))
    rest, depth = tokens[start + 1 :], 0
    for token in rest:
        depth += (token.kind in ("open", "begin")) - (token.kind in ("close", "end"))
        if token.kind in ("±", "∓") or (not depth and token.kind in (",", "row")):
            raise UnreadError("plus-minus")
    if tokens[start].kind not in ("±", "∓") or not any(token.kind in ("open", "begin") for token in rest):
        raise UnreadError("plus-minus")
    return tokens[:start] + rest


def _best_reading(tokens: list[Token], shape: Shape, names: Sequence[str]) -> tuple[list[Formula], Shape]:
    """Readings that differ have different numbers of entries, so at most one has the right shape."""
    readings, errors = [], []
    for blanks in _READINGS if any(token.spaced for token in tokens) else _READINGS[:1]:
        try:
            formulas, found = _flattened(parse(tokens, blanks, names))
        except UnreadError as error:
            errors.append(error)
            continue
        if found == shape or (len(shape) == 2 and found == (shape[0] * shape[1],)):
            return formulas, shape
        readings.append((formulas, found))
    if not readings:
        raise next((error for error in errors if error.reason != "side-by-side"), errors[0])
    return readings[0]


def _flattened(value: Value) -> tuple[list[Formula], Shape]:
    if isinstance(value, Formula):
        return [value], (1,)
    if all(isinstance(part, Formula) for part in value):
        return [part for part in value if isinstance(part, Formula)], (len(value),)
    rows, shapes = zip(*map(_flattened, value), strict=True)
    if len(set(shapes)) > 1 or len(shapes[0]) > 1:
        raise UnreadError("ragged")
    return [formula for row in rows for formula in row], (len(rows), *shapes[0])


def _refuse_other_notations(text: str, shape: Shape, names: Sequence[str]) -> None:
    """An answer of the wrong size is not wrong if another way of writing would explain its size."""
    rewritten = {
        "mixed-number": _MIXED_NUMBER.sub(r"(\1+\2)", text),
        "two-readings": text.replace("/", ", ") if _SLASHED.fullmatch(text) else text,
        "spreadsheet": _THOUSANDS.sub(", ", text) if text.replace(".", "").isdigit() else text,
    }
    for reason, other in rewritten.items():
        found = None
        with suppress(UnreadError):
            found = _best_reading(tokens_of(other), shape, names)[1] if other != text else None
        if found == shape:
            raise UnreadError(reason)


def _forms(formula: Formula) -> Iterator[Formula]:
    if formula.operation == "=":
        for part in formula.parts:
            yield from _forms(part)
    else:
        yield formula
