"""The chains of relations in a student's text, with their lines.

Words and comments are dropped here, so neither "assume" nor a directive can excuse a formula from being checked.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ....latex import tree
from ....latex.parser import parse
from ....numbers.typed.tokens import plain

_MATHS = re.compile(
    r"\$\$(.*?)\$\$|(?<!\\)\\\[(.*?)\\\]|\\\((.*?)\\\)|(?<!\\)\$([^$]+)\$"
    r"|(\\begin\{((?:align|equation|gather|eqnarray|multline)\w*\*?)\}.*?\\end\{\6\})",
    re.DOTALL,
)
_COMMENT = re.compile(r"<!--.*?-->|(?<![\\0-9])%.*?(?=\$|\n|\Z)", re.DOTALL)
_BARE = re.compile(r"^.*[=≈].*$", re.MULTILINE)
_WORDS = re.compile(r"^(?:\s*(?:[-*>#]+ |\(?[0-9]+[.)] |[A-Za-z]{2,}[,:]? (?![-+=≈])|[\u3001-\u9fff]+))*")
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
    """One with no sides could not be read."""

    line: int
    formula: str
    """The whole formula that it is in."""
    sides: list[Side] = field(default_factory=list)


def statements(text: str) -> list[Statement]:
    found: list[Statement] = []
    for start, _, source, after_words in sorted(_formulas(text)):
        for clause in parse(source):

            def line(node: tree.Node, start: int = start, source: str = source) -> int:
                return start + source.count("\n", 0, node.span[0])

            if isinstance(clause, tree.Unread):
                found += [Statement(line(clause), source)] * bool(re.search(r"[=≈<>]|\\approx", source))
                continue
            first, last = clause.chain.first, found[-1] if found else Statement(0, "")
            sides = [Side(link.relation, link.right, line(link.right)) for link in clause.chain.links]
            if first is None and (last.formula is source or not after_words):
                last.sides += sides * bool(last.sides)
            elif first is None:
                # As in "the ratio is $= 5/6 = 0.83$": the words stand for the first side.
                found += [Statement(sides[0].line, source, sides)] if len(sides) > 1 else []
            elif sides:
                found.append(Statement(line(first), source, [Side("", first, line(first)), *sides]))
            elif last.formula is source and last.sides and last.sides[0].node == tree.Name("λ") and not clause.joint:
                # A gap has parted the second root from its list, as in "λ = 2, \quad 0.4".
                end = last.sides.pop()
                items = end.node.items if isinstance(end.node, tree.Listing) else (end.node,)
                last.sides.append(Side(end.relation, tree.Listing((*items, first)), end.line))
    return found


def _formulas(text: str) -> Iterator[tuple[int, int, str, bool]]:
    """Those between delimiters, and other lines with an equals sign: line, offset, source, and if words precede."""

    def blanked(match: re.Match[str]) -> str:
        return "\n" * match[0].count("\n")

    text = _COMMENT.sub(blanked, "\n".join(map(plain, text.split("\n"))))
    end = 0
    for match in _MATHS.finditer(text):
        source, words = (
            _regular(next(filter(None, match.groups()), "")),
            any(map(str.isalpha, text[end : match.start()])),
        )
        yield text.count("\n", 0, match.start()) + 1, match.start(), source, words
        end = match.end()
    rest = _MATHS.sub(blanked, text)
    for match in _BARE.finditer(rest):
        if match[0].strip("= "):
            source = _WORDS.sub("", match[0])
            yield rest.count("\n", 0, match.start()) + 1, 0, _regular(source), source != match[0]


def _regular(source: str) -> str:
    """What the sheet lets students type, as LaTeX."""

    def matrix(match: re.Match[str]) -> str:
        rows = (re.sub("," if "," in row else " +", " & ", row.strip(" ")) for row in match[1].split(";"))
        return r"\begin{pmatrix}" + r" \\ ".join(rows) + r"\end{pmatrix}"

    source = re.sub(r"(?<![\\a-z])lambda", "λ", _TYPED_MATRIX.sub(matrix, source))
    source = re.sub(r"(?<![\\a-zA-Z])([λvw])([1-9])", r"\1_\2", source)
    # An unnumbered λ has several values, so its comma is no decimal mark.
    source = re.sub(r"((?:λ|\\lambda) *=)([-0-9., ]+)", lambda match: match[1] + match[2].replace(",", ", "), source)
    return _JOINT.sub(", ", re.sub("(?<=[0-9])%", r"\\%", source))
