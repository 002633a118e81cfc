"""Derivations set like a book: theorems and proofs, with a number on each equation that is cited.

`reading/notes/sealed.py` reads the LaTeX and the Markdown back by the fixed words that lead into hypotheses.
"""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ..latex import tree
from ..report import document as doc
from ..report.catalogue import Catalogue
from ..report.document import Block, Math, Paragraph, Reference, Row, Steps, Text
from .foundations import foundations, side_conditions
from .notation import Notation
from .script import Citation, Declared, Example, Fresh, Item, Line, Place, Theorem, flattened

_LONG_LEFT_SIDE, _WIDEST = 60, 46
_INKLESS = re.compile(r"\\(?:left|right|operatorname|frac|top)|_\{[^{}]*\}|[_^]\w|[{}^\s]")
_LEAD_INS = {"definition": "define", "hypothesis": "suppose"}

Illustrate = Callable[[Item | None], Iterator[Block]]


@dataclass(frozen=True)
class Part:
    """One derivation. In a chapter it is a section."""

    name: str
    title: str
    items: Sequence[Item]
    notation: Notation
    example: Illustrate = lambda item: iter(())


def blocks(parts: Sequence[Part], say: Catalogue, *, sections: bool = False) -> Iterator[Block]:
    lecture = _Lecture(parts, say, sections)
    yield say.paragraph("sealed")
    for part in parts:
        yield from [doc.Heading((part.title,))] if sections else []
        yield from lecture.part(part)
    yield from foundations([item for part in parts for item in part.items], say)


def _width(latex: str) -> int:
    return len(re.sub(r"\\[a-zA-Z]+", "xx", _INKLESS.sub("", latex)))


class _Lecture:
    def __init__(self, parts: Sequence[Part], say: Catalogue, sections: bool) -> None:
        self._say, self._part = say, parts[0]
        self._equations: dict[Place, str] = {}
        self._targets: dict[str, Text] = {}
        self._theorems: dict[int, str] = {}
        self._settings: dict[Hashable, int] = {}
        items = [item for part in parts for item in flattened(part.items)]
        lines = [item for item in items if isinstance(item, Line)]
        texts = [*(x.text for x in items if isinstance(x, Paragraph)), *(x for line in lines for x in line.reasons)]
        cited = {place for line in lines for places in line.cites for place in places}
        cited |= {span.place for text in texts for span in text if isinstance(span, Citation) and span.place}
        for section, part in enumerate(parts, 1):
            prefix = f"{section}." * sections
            if sections:
                self._targets[f"section:{part.name}"] = self._link("section", str(section))
            for count, theorem in enumerate((x for x in part.items if isinstance(x, Theorem)), 1):
                self._theorems[id(theorem)] = f"{prefix}{count}"
                self._targets[f"theorem:{theorem.key}"] = self._link("theorem", f"{prefix}{count}")
            places = ((x.key, k) for x in _in_print(part.items) if isinstance(x, Line) for k in range(len(x.reasons)))
            new = dict.fromkeys(place for place in places if place in cited and place not in self._equations)
            self._equations |= {place: f"{prefix}{count}" for count, place in enumerate(new, 1)}

    def _link(self, kind: str, number: str) -> Text:
        return (Reference(self._say.plain(kind, number=number), f"{kind}-{number}"),)

    def _equation(self, place: Place) -> Text:
        return (Reference(f"({self._equations[place]})", f"equation-{self._equations[place]}"),)

    def _resolved(self, text: Text) -> Text:
        """What is not in this document goes by its title."""

        def spans(span: str | Math) -> Text:
            if not isinstance(span, Citation):
                return (span,)
            if span.place:
                return self._equation(span.place)
            key = span.removeprefix("section:").replace(":", "-")
            return self._targets.get(span) or self._say.text("elsewhere", title=self._say.text(key))

        return tuple(part for span in text for part in spans(span))

    def part(self, part: Part) -> Iterator[Block]:
        self._part = part
        yield from self._flow(part.items, proving=False)
        yield from part.example(None)

    def _flow(self, items: Sequence[Item], proving: bool) -> Iterator[Block]:
        """Lines of one role that follow one another share a display, unless an example stands between them."""
        waiting, introduced = list[Declared | Line](), False
        for item in [*items, None]:
            shown = list(self._part.example(item)) if item and not isinstance(item, Theorem) else []
            waiting += [item] if isinstance(item, Declared | Line) else []
            if shown or not isinstance(item, Declared | Line | Example):
                yield from self._formulas(waiting, introduced=proving and introduced)
                waiting, introduced = [], isinstance(item, Paragraph)
            match item:
                case Theorem():
                    yield from self._theorem(item)
                case Fresh():
                    yield self._say.paragraph("fresh")
                case Paragraph(text):
                    yield Paragraph(self._resolved(text))
                case doc.Heading() | doc.Figure():
                    yield item
            yield from shown

    def _theorem(self, theorem: Theorem) -> Iterator[Block]:
        say, setting, example = self._say, theorem.setting, self._part.example
        stated = [*(setting.items if setting else ()), *theorem.statement]
        if setting and setting.key not in self._settings:
            self._settings[setting.key] = len(self._settings) + 1
            yield from self._framed("setting", str(len(self._settings)), setting.title, self._statement(setting.items))
        within = self._link("setting", str(self._settings[setting.key])) if setting else ()
        results = [
            replace(x, key=None, chain=x.result, reasons=((),), cites=())
            for x in theorem.proof
            if isinstance(x, Line) and x.result
        ]
        body = [
            *self._statement(theorem.statement, within),
            Paragraph(self._resolved(theorem.claim)),
            *self._steps(results),
        ]
        if within and not any(isinstance(x, Declared | Line) for x in theorem.statement):
            body.insert(0, say.paragraph("in-setting-alone", setting=within))
        yield from self._framed("theorem", self._theorems[id(theorem)], theorem.title, body)
        yield from (block for item in (Fresh(), *stated) for block in example(item))
        yield from _headed((doc.Emphasis(say.plain("proof")), " "), list(self._flow(theorem.proof, proving=True)))
        yield doc.EndOfProof()
        yield from side_conditions(theorem.proof, say)

    def _framed(self, kind: str, number: str, title: Text, body: Sequence[Block]) -> Iterator[Block]:
        head = self._say.text("head", name=(doc.Strong(self._say.plain(kind, number=number)),), title=title)
        yield from (doc.Frame(f"{kind}-{number}"), *_headed(head, body), doc.Frame())

    def _statement(self, items: Sequence[Item], within: Text = ()) -> list[Block]:
        return list(self._formulas([x for x in _stated(items) if isinstance(x, Declared | Line)], within=within))

    def _formulas(
        self, items: Sequence[Declared | Line], within: Text = (), introduced: bool = False
    ) -> Iterator[Block]:
        """Whatever is not proved has its lead-in, but for a definition that a sentence of a proof has `introduced`."""
        say, words = self._say, list[Text]()
        for role, run in groupby(items, lambda item: item.role if isinstance(item, Line) else ""):
            group = list(run)
            if not role:
                *others, last = (
                    (Math(x.latex.replace(", \\quad ", ",\\ ")),) for x in group if isinstance(x, Declared)
                )
                listed = say.text("and", first=say.joined(others, "let-gap"), last=last) if others else last
                words = [say.text("let-in-setting" if within else "let", setting=within, list=listed)]
            else:
                words += [say.text("in-setting-alone", setting=within)] if within else []
                if role != "proved" and not (role == "definition" and introduced):
                    words.append(
                        say.text(_LEAD_INS[role]) if role in _LEAD_INS else say.text("chosen", law=say.text(role))
                    )
                yield from [Paragraph(say.joined(words, "sentence-gap"))] if words else []
                yield from self._steps([x for x in group if isinstance(x, Line)])
                words = []
            within, introduced = (), introduced and role == "proved"
        yield from map(Paragraph, words)

    def _steps(self, lines: Sequence[Line]) -> Iterator[Steps]:
        """Chains are aligned together as far as the page allows. What is given has one display after its lead-in."""
        displays: list[list[Row]] = []
        for line in lines:
            rows = self._rows(line, self._say.text("formula-stop" if line is lines[-1] else "formula-gap"))
            sides = [row.latex.partition(" &") for row in (*(displays[-1] if displays else ()), *rows)]
            fits = sum(max(_width(side[k]) for side in sides) for k in (0, 2)) <= _WIDEST
            if displays and (fits or line.role != "proved"):
                displays[-1] += rows
            else:
                displays.append(rows)
        return (Steps(tuple(rows)) for rows in displays)

    def _rows(self, line: Line, stop: Text) -> list[Row]:
        assert line.chain.first is not None
        latex, links = self._part.notation.latex, line.chain.links
        left, rows = latex(line.chain.first), []
        if len(left) > _LONG_LEFT_SIDE and _width(latex(tree.Chain(line.chain.first, links[:1]))) > 1.3 * _WIDEST:
            left, rows = "", [Row(rf" &{left}", ())]
        for k, link in enumerate(links):
            link = replace(link, relation=":=") if line.role == "definition" else link
            last = k == len(links) - 1
            right = ", \\quad ".join(map(latex, (link, *(line.conditions if last else ()))))
            right += "".join(map(str, stop)) * last
            rows.append(Row(f"{left} &{right}", self._reason(line, k), self._equations.get((line.key, k), "")))
            left = ""
        return rows

    def _reason(self, line: Line, link: int) -> Text:
        say, words = self._say, self._resolved(line.reasons[link])
        order = list(self._equations)
        places = sorted(line.cites[link], key=order.index) if line.cites else []
        numbers = say.joined(map(self._equation, places))
        return say.text("reason-by" if words else "by", reason=words, list=numbers) if places else words


def _stated(items: Sequence[Item]) -> list[Item]:
    """A statement has its shapes first and its hypotheses last."""
    return sorted(items, key=lambda x: (not isinstance(x, Declared), isinstance(x, Line) and x.role == "hypothesis"))


def _in_print(items: Sequence[Item]) -> Iterator[Item]:
    for item in items:
        if isinstance(item, Theorem):
            yield from (*_stated(item.setting.items if item.setting else ()), *_stated(item.statement), *item.proof)
        else:
            yield item


def _headed(head: Text, body: Sequence[Block]) -> Iterator[Block]:
    first = body[0] if body and isinstance(body[0], Paragraph) else None
    yield from (Paragraph(head + first.text), *body[1:]) if first else (Paragraph(head), *body)
