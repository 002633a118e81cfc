"""Edits to the author's own source: a repair, a missing hypothesis, or a finding to ignore."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..latex import tree
from ..latex.parser import parse
from ..latex.printer import to_latex
from ..reading.links import Statement
from ..reading.notes.passages import Formula

_TRANSPOSE = re.compile(
    r"\^(?:T|\\(?:top|intercal)\b|\\math\w\w\{T\}|\{(?:T|\\top|\\intercal|\\math\w\w\{T\}|\\rm T)\})"
)
_PIECE = re.compile("\ue000(\\d+)\ue001")
_OPENING = re.compile(
    r"(?P<mark>\$\$|\$`|\$latex|\$|\\{1,2}[\[(]|(?:```+|~~~+) *\{?math\}?|\{math\}`|\\ensuremath\{)?[\s>]*"
    r"(?P<environment>(?:\\displaystyle\s*)?(?:\\begin\s*\{[^{}]*\}(?:\{\d+\})?[\s>]*)+)?\Z"
)
_CLOSED_TWICE = re.compile(r"(?:[\s>.,;]|%.*|\\\\(?![\])])|\\end\s*\{[^{}]*\})*+(?:\$|\\{1,2}[\])]|```|~~~)")
_WINDOW = 200


@dataclass(frozen=True)
class Fix:
    """Put `text` in the place of a range of the step's own file or cell. The range is counted as a step's is."""

    kind: str
    """One of "repair", "given" or "ignore"."""
    title: str
    """The repaired step, or the directive."""
    line: int
    column: int
    end_line: int
    end_column: int
    text: str

    def applied(self, source: str) -> str:
        """The text of the file or the cell after this edit."""
        starts = [0, source.startswith("\ufeff"), *(x.end() for x in re.finditer(r"\r\n?|\n", source))]
        start, end = starts[self.line] + self.column - 1, starts[self.end_line] + self.end_column - 1
        return source[:start] + self.text + source[end:]


def _fix(kind: str, title: str, formula: Formula, start: int, end: int, text: str) -> Fix:
    first, last = formula.starts.at(start), formula.starts.at(end)
    return Fix(kind, title, first.line, first.column, last.line, last.column, text)


def repairing(formula: Formula, written: Statement, repaired: Statement) -> Iterator[Fix]:
    """The smallest edit, if any, after which the formula parses as the repair. It keeps the author's macros."""
    right = written.link.right != repaired.link.right
    old, new = (written.link.right, repaired.link.right) if right else (written.left, repaired.left)
    sides = _sides(formula.latex)
    expected = [to_latex(new if side.span == old.span and side == old else side) for side in sides]
    if not formula.starts.lines or expected == list(map(to_latex, sides)):
        return
    source = formula.source.text
    for span, template, pieces in _rewritings(formula, old, new):
        extent, own = _extent(formula, span), [_extent(formula, piece) or (0, 0) for piece in pieces]
        latex = _filled(template, [formula.latex[slice(*piece)] for piece in pieces])
        edited = formula.latex[: span[0]] + latex + formula.latex[span[1] :]
        if extent and list(map(to_latex, _sides(edited))) == expected:
            text = _filled(template, [source[slice(*piece)] for piece in own])
            # A letter must not run into the command before it.
            gap = text[:1].isalpha() and re.search(r"\\[A-Za-z]+\Z", source[max(0, extent[0] - 40) : extent[0]])
            yield _fix("repair", repaired.latex, formula, *extent, " " * bool(gap) + text)
            return


def _filled(template: str, pieces: list[str]) -> str:
    return _PIECE.sub(lambda place: pieces[int(place[1])], template)


def _sides(latex: str) -> list[tree.Node]:
    chains = [clause.chain for clause in parse(latex) if isinstance(clause, tree.Clause)]
    return [side for chain in chains for side in (chain.first, *(link.right for link in chain.links)) if side]


def _rewritings(formula: Formula, old: tree.Node, new: tree.Node) -> Iterator[tuple[tree.Span, str, list[tree.Span]]]:
    """From the innermost change outwards: a span, its new text, and the author's pieces that have places in that."""
    before, after = old.parts, new.parts
    changed = [pair for pair in zip(before, after, strict=False) if pair[0] != pair[1]]
    if type(old) is type(new) and len(before) == len(after) and len(changed) == 1:
        yield from _rewritings(formula, *changed[0])
    known, pieces = {(part.span, part) for part in tree.walk(old)}, list[tree.Span]()

    def kept(node: tree.Node) -> tree.Node:
        # The printer must see a sign or a sum, to know where brackets go.
        whole = (node.span, node) in known and not isinstance(node, tree.Signed | tree.Addition)
        if not (whole and _extent(formula, node.span)):
            return tree.with_children(node, kept)
        pieces.append(node.span)
        return tree.Opaque(f"\ue000{len(pieces) - 1}\ue001")

    start, end = old.span
    plus = re.search(r"\+\s*\Z", formula.latex[:start])
    for text in to_latex(kept(new)), to_latex(new):
        if "^T" in text and (usual := Counter(_TRANSPOSE.findall(formula.source.text)).most_common(1)):
            text = text.replace("^T", usual[0][0])
        text += " " * formula.source.text[formula.extent(old.span)[1].offset :][:1].isalpha()
        if plus and text.startswith("-"):
            yield (plus.start(), end), "- " + text[1:], pieces
        for spelling in text, f"+ {text}", f"{{{text}}}":
            yield old.span, spelling, pieces


def _extent(formula: Formula, span: tree.Span) -> tuple[int, int] | None:
    """The stretch of the source that gives this span and nothing else. A part of a macro's body has none."""
    if span[0] >= span[1]:
        return None
    start, end = (place.offset for place in formula.extent(span))
    places = enumerate(zip(formula.starts.offsets, formula.ends.offsets, formula.latex, strict=True))
    shared = any(start <= a < b <= end and x.strip() for k, (a, b, x) in places if not span[0] <= k < span[1])
    text = re.sub(r"\\+[{}]", "", formula.source.text[start:end])
    return None if shared or text.count("{") != text.count("}") else (start, end)


def directing(formula: Formula, word: str, argument: str) -> Iterator[Fix]:
    """A directive, just before the formula's opening delimiter. There is none if that cannot be found."""
    if not formula.starts.lines or not formula.latex or "-->" in argument:
        return
    source, directive = formula.source.text, f"pca: {word} {argument}"
    start, end = (place.offset for place in formula.extent((0, len(formula.latex))))
    is_tex = Path(formula.source.path).suffix.lower() == ".tex"
    opening = _OPENING.search(source, max(0, start - _WINDOW), start)
    assert opening
    if opening["environment"]:
        # A mark before an environment may as well close the formula above.
        at = opening.start("mark" if opening["mark"] and _CLOSED_TWICE.match(source, end) else "environment")
    elif opening["mark"]:
        at = opening.start()
    elif macro := is_tex and re.compile(r"\\[A-Za-z]+\s*\Z").search(source, max(0, start - _WINDOW), start):
        at = macro.start()
    else:
        at = start - formula.starts.at(start).column + 1
        if is_tex or re.search(r"[<\[{]", source[at:start]):
            return
    margin = source[at - formula.starts.at(at).column + 1 : at]
    newline = found[0] if (found := re.search(r"\r\n?|\n", source)) else "\n"
    after = newline + margin if re.fullmatch(r"[\s>]*", margin) else newline if is_tex else " "
    yield _fix(word, directive, formula, at, at, (f"% {directive}" if is_tex else f"<!-- {directive} -->") + after)
