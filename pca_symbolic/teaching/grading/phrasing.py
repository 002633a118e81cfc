"""Other ways in which students write a list, rewritten for the grammar. Nothing here knows the right answer.

A rewriting returns None where it does not apply, or where it would drop something that may carry meaning.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...numbers.typed.tokens import unadorned
from .sentences import without_prose

_DECIMAL_COMMA = re.compile(r"(?<![0-9.])(?<![0-9],)([0-9]+),([0-9]+)(?![0-9.]|,[0-9])|(?<![0-9.])(0),([0-9]{2,})")
_GROUPED = re.compile(r"(?<![0-9.])(?<![0-9],)[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9]|,[0-9])")
_OTHER_SEPARATOR = re.compile(r"[・·]| / |(?<=%)/")
_PART_NUMBER = re.compile(r"(?<!\S)(?:\([0-9]\)|[0-9][.)]) ")
_ASIDE = re.compile(r"(?<=[0-9}%]) *\( *(-?[0-9.]+ *\\?%?) *\)")
_SHARE = re.compile(r"\( *[0-9.]+ *\\?% *\)")
_SPACING = re.compile(r"\\(?:left|right|q?quad)(?![a-zA-Z])|(?<!\\)\\[,;:! ]|\$")


def rewritings(text: str, shape: tuple[int, ...], kind: str, names: Sequence[str]) -> Iterator[str]:
    text = _SPACING.sub(" ", unadorned(text))
    places = {letter: j for j, letter in enumerate("xyz")} if len(names) <= 3 else {}
    places |= {f"x{j + 1}": j for j in range(len(names))} | {name.casefold(): j for j, name in enumerate(names)}
    for other in dict.fromkeys(_notations(text, kind)):
        named = _named_entries(other, shape[0], places) if len(shape) == 2 else None
        linear = _coefficients(other, shape[0], places) if kind == "v" else None
        yield from filter(None, (other, named or linear or without_prose(other, shape, places)))


def _notations(text: str, kind: str) -> Iterator[str]:
    yield text
    if not re.search(r"\([1-9][0-9]*,[0-9]+\) *[^\W\d]", text):  # A pair, and then a sentence about something else.
        yield _DECIMAL_COMMA.sub(lambda match: ".".join(filter(None, match.groups())), text)
    yield re.sub(r"^([^<>]*)[<⟨]([^<>]+,[^<>]+)[>⟩]", r"\1(\2)", text) if kind == "v" else text
    yield re.sub(r"[>≥]|\\geq?\b", ",", text) if kind == "eigenvalues" else text
    if not re.search("[0-9],[0-9]", _GROUPED.sub("", text)):
        yield _GROUPED.sub(lambda match: match[0].replace(",", ""), text)
    yield _OTHER_SEPARATOR.sub(", ", text)
    if [int(part.strip("(). ")) for part in _PART_NUMBER.findall(text)][:2] == [1, 2]:
        yield _PART_NUMBER.sub("; ", text)
    yield _SHARE.sub(" ", text) if kind == "eigenvalues" and _SHARE.search(text) else _ASIDE.sub(r" = \1 ", text)


def _any_of(places: dict[str, int]) -> str:
    """The variables' names, with an index written as x1, x_1 or x_{1}."""
    longest_first = sorted(places, key=len, reverse=True)
    return "|".join(re.sub(r"(?<=[^\W\d])([0-9]+)$", r"_?(?:\1|\\{\1\\})", re.escape(x)) for x in longest_first)


def _place(name: str, places: dict[str, int]) -> int:
    return places.get(name.casefold(), places.get(re.sub("[_{}]", "", name.casefold()), -1))


def _named_entries(text: str, p: int, places: dict[str, int]) -> str | None:
    """
    >>> _named_entries("s11 = 2, s_{12} = s21 = 1, Var(y) = 3", 2, {"x": 0, "y": 1})
    '[2, 1; 1, 3]'
    """
    places = {str(j + 1): j for j in range(min(p, 9))} | places
    index = _any_of(places)
    label = rf"(?<![a-z])(var|v|cov|corr?|\\?sigma|[σscrρ])(\^\{{?2\}}?)?_?[{{(\[]? *({index})[, ]*({index})? *[}})\]]?"
    found = list(re.finditer(label + r"(\^\{?2\}?)? *[=≈:]", text, re.IGNORECASE))
    if not found or re.search("[0-9]", text[: found[0].start()]):
        return None
    entries: dict[tuple[int, int], str] = {}
    value, end = "", len(text)
    for match in reversed(found):
        value = re.sub(r"(?:[\s,;、]|and|\\\\)+$", "", text[match.end() : end]).strip() or value
        end, squared = match.start(), bool(match[2] or match[5])
        # Neither s_x nor s_xy² is an entry.
        if bool(match[4]) == (squared or match[1].casefold() in ("var", "v")):
            return None
        if entries.setdefault((_place(match[3], places), _place(match[4] or match[3], places)), value) != value:
            return None
    rows = [[entries.get((i, j)) or entries.get((j, i)) or "?" for j in range(p)] for i in range(p)]
    return "[" + "; ".join(map(", ".join, rows)) + "]" if max(map(max, entries)) < p else None


def _coefficients(text: str, p: int, places: dict[str, int]) -> str | None:
    """The axis of a component that is written as a sum of the variables.

    >>> _coefficients("z1 = (2y - x)/√5", 2, {"x": 0, "y": 1})
    '((-1), (2))/√5'
    """
    variable = rf"(?<![a-z\\])(?:{_any_of(places)})(?![a-z0-9_^])"
    text = re.split("[=≈:]", text)[-1]
    text = re.sub(rf"(?i)\( *({variable}) *[-+] *(?:[0-9.]+|{variable}\u0304?) *\)", r" \1", text).strip()
    found = list(re.finditer(variable, text, re.IGNORECASE))
    depths = [0]
    for character in text:
        depths.append(depths[-1] + (character in "({[") - (character in ")}]"))
    if len(found) < 2 or depths[-1] or min(depths) < 0:
        return None
    # The sum is the innermost bracket that holds every variable.
    start, end = found[0].start(), found[-1].end()
    depth = min(depths[start : end + 1])
    while start and depths[start - 1] >= depth:
        start -= 1
    while end < len(text) and depths[end + 1] >= depth:
        end += 1
    signs = (i for i in range(start + 1, end) if text[i] in "+-" and depths[i] == depth and text[i - 1] not in "eE^*/")
    entries: dict[int, str] = {}
    for a, b in pairwise([start, *signs, end]):
        inside = [match for match in found if a <= match.start() < b]
        if len(inside) != 1 or (j := _place(inside[0][0], places)) in entries or not 0 <= j < p:
            return None
        before, after = (
            re.sub(r"(?:[*×·]|\\cdot|\\times) *$", "", text[a : inside[0].start()]),
            text[inside[0].end() : b],
        )
        if re.search(r"(?:\}\{|/ *\(|(?:√|sqrt|\^) *[({])[^)}]*$", before) or not re.match(r" *($|[/*})])", after):
            return None
        entries[j] = re.sub(r"^([-+]) +", r"\1", before + "1" * bool(re.search(r"(?:^|[-+({]) *$", before)) + after)
    listed = ", ".join(f"({entries.get(j, '0').strip()})" for j in range(p))
    return text[:start] + listed + text[end:]
