"""The chains of relations in a student's text, with their lines.

Comments are dropped, and words can only add to what is checked, so neither "assume" nor a directive excuses a formula.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ....latex import tree
from ....latex.parser import parse
from ....numbers.typed.tokens import plain
from .words import PROPERTY, VALUE, Words, first_topic, in_digits

_MATHS = re.compile(
    r"\$\$(.*?)\$\$|(?<!\\)\\\[(.*?)\\\]|\\\((.*?)\\\)|(?<!\\)\$([^$]+)\$"
    r"|(\\begin\{((?:align|equation|gather|eqnarray|multline)\w*\*?)\}.*?\\end\{\6\})",
    re.DOTALL,
)
_COMMENT = re.compile(r"<!--.*?-->|(?<![\\0-9])%.*?(?=\$|\n|\Z)", re.DOTALL)
_BARE = re.compile(r"^.*[=≈].*$", re.MULTILINE)
_WORDS = re.compile(
    r"^(?:\s*(?:[-*>#]+ |\(?[0-9]+[.)] |[A-Za-z]{2,}[,:]? (?![-+=≈])|第[0-9]|[\u3001-\u9fff]"
    r"|(?:(?!lambda|[sS]igma|.bar)[A-Za-z]{4,}|PC ?[0-9])(?= *[=≈])))*"
)
_JOINT = re.compile(r"\\text\{\s*(?:or|または|或)\s*\}| or |:(?!=)")
_TYPED_MATRIX = re.compile(r"\[([^\[\]\\]+;[^\[\]\\]+)\]")


@dataclass(frozen=True)
class Side:
    relation: str
    """To the side before it."""
    node: tree.Node
    line: int


@dataclass
class Statement:
    """One with no sides could not be read. One with a single side is a value that stands alone."""

    line: int
    formula: str
    """The whole formula that it is in."""
    sides: list[Side] = field(default_factory=list)
    words: Words = field(default_factory=Words)


def statements(text: str) -> list[Statement]:
    found: list[Statement] = []
    words = Words()
    for start, source, before, after in _pieces(text):
        if not source:
            found.append(Statement(start, source))
        for k, clause in enumerate(parse(source)):

            def line(node: tree.Node, start: int = start, source: str = source) -> int:
                return start + source.count("\n", 0, node.span[0])

            if isinstance(clause, tree.Unread):
                found += [Statement(line(clause), source)] * bool(re.search(r"[=≈<>0-9]|\\approx", source))
                continue
            first, last = clause.chain.first, found[-1] if found else Statement(0, "")
            sides = [Side(link.relation, link.right, line(link.right)) for link in clause.chain.links]
            named = first.letter if isinstance(first, tree.Name) and len(first.letter) > 1 else ""
            words = words.then((", " if k else before) + f" {clause.words} {named}".rstrip(), after)
            listing = last.formula is source and last.sides[1:] and last.sides[0].node == tree.Name("λ")
            if first is None and (last.formula is source or not any(map(str.isalpha, before))):
                last.sides += sides * bool(last.sides)
            elif first is None:
                # As in "the ratio is $= 5/6 = 0.83$": the words stand for the first side.
                found += [Statement(side.line, source, sides, words) for side in sides[:1]]
            elif listing and not sides and not clause.joint:
                # A gap has parted the second root from its list, as in "λ = 2, \quad 0.4".
                end = last.sides.pop()
                items = end.node.items if isinstance(end.node, tree.Listing) else (end.node,)
                last.sides.append(Side(end.relation, tree.Listing((*items, first)), end.line))
            else:
                runs = _runs([Side("", first, line(first)), *sides])
                found += (Statement(run[0].line, source, run, words) for run in runs)
    return found


def _runs(sides: list[Side]) -> list[list[Side]]:
    """``λ₁ = 6 > λ₂ = 1`` gives two values, and then compares them."""
    named = (k for k in range(2, len(sides) - 1) if sides[k - 1].relation == sides[k + 1].relation == "=")
    cuts = [k for k in named if sides[k].relation in ">≥<≤" and isinstance(sides[k].node, tree.Subscript)]
    runs = [sides[a:b] for a, b in pairwise([0, *cuts, len(sides)])]
    compared = ([sides[k - 1], replace(sides[k + 1], relation=sides[k].relation)] for k in cuts)
    return [[replace(run[0], relation=""), *run[1:]] for run in (*runs, *compared)]


def _pieces(text: str) -> Iterator[tuple[int, str, str, str]]:
    """The line and the source of each formula, with the words before and after it. A claim in words has no source.

    A formula is between delimiters, or on a line with an equals sign, or is a value in a sentence.
    """

    def masked(match: re.Match[str]) -> str:
        return re.sub(".", "\0", match[0])

    text = _COMMENT.sub(lambda match: "\n" * match[0].count("\n"), "\n".join(map(plain, text.split("\n"))))
    text = in_digits(text)
    spans = [(*match.span(), next(filter(None, match.groups()), " ")) for match in _MATHS.finditer(text)]
    rest = _MATHS.sub(masked, text)
    for match in _BARE.finditer(rest):
        if match[0].strip("= \0"):
            source = _WORDS.sub("", match[0])
            spans.append((start := match.end() - len(source), match.end(), source.replace("\0", "")))
            rest = rest[:start] + "\0" * len(source) + rest[match.end() :]
    # Numbers above the first formula and the first topic are a date or a student's number.
    top = min([first_topic(rest), *(start for start, _, _ in spans)])
    spans += [(*match.span(), match[0]) for match in VALUE.finditer(rest, top) if match["value"]]
    spans += [(match.start(), match.start(), "") for match in PROPERTY.finditer(rest)]
    spans.sort()
    for (_, done, _), (start, end, source), (following, _, _) in zip(
        [(0, 0, ""), *spans], spans, [*spans[1:], (len(text), 0, "")], strict=False
    ):
        yield text.count("\n", 0, start) + 1, _regular(source), text[done:start], text[end:following]


def _regular(source: str) -> str:
    """What the sheet lets students type, as LaTeX."""

    def matrix(match: re.Match[str]) -> str:
        rows = (re.sub("," if "," in row else " +", " & ", row.strip(" ")) for row in match[1].split(";"))
        return r"\begin{pmatrix}" + r" \\ ".join(rows) + r"\end{pmatrix}"

    source = re.sub(r"(?<![\\a-z])lambda", "λ", _TYPED_MATRIX.sub(matrix, source))
    source = re.sub(r"√ ?(?:([0-9.]*[0-9])|\(([^()]*)\))", r"\\sqrt{\1\2}", source)
    source = re.sub(r"(?<![\\a-zA-Z])([λvw])([1-9])", r"\1_\2", source)
    # An unnumbered λ has several values, so its comma is no decimal mark.
    source = re.sub(r"((?:λ|\\lambda) *=)([-0-9., ]+)", lambda match: match[1] + match[2].replace(",", ", "), source)
    return _JOINT.sub(", ", re.sub("(?<=[0-9])%", r"\\%", source))
