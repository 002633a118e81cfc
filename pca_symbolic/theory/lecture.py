"""A derivation as lecture notes, ending with all that it rests on. Its LaTeX and Markdown can be checked again."""

import json
import re
from collections.abc import Callable, Iterator, Sequence

from ..report.catalogue import Catalogue
from ..report.document import Block, Bullets, Comment, Heading, Math, Paragraph, Row, Steps, Text
from .notation import Notation
from .script import Declared, Fresh, Item, Line

_LONG_LEFT_SIDE = 60
_WORDED_CONDITIONS = {
    "condition-invertible": "(.+) is invertible",
    "condition-semi-definite": "(.+) is positive semi-definite",
    "condition-symmetric": "(.+) is symmetric",
    "condition-smooth": "no root, logarithm or determinant in (.+) is differentiated at zero",
}
"""How the checker words the side conditions that are not formulas."""


def _stated(line: Line, notation: Notation) -> str:
    return ", \\quad ".join(map(notation.latex, (line.chain, *line.conditions)))


def _steps(line: Line, notation: Notation) -> Steps:
    assert line.chain.first is not None
    left, rows = notation.latex(line.chain.first), []
    if len(left) > _LONG_LEFT_SIDE and len(notation.latex(line.chain)) > 2.5 * _LONG_LEFT_SIDE:
        left, rows = "", [Row(f"&{left}", ())]
    for link, reason in zip(line.chain.links, line.reasons, strict=True):
        conditions = line.conditions if link is line.chain.links[-1] else ()
        rows.append(Row(f"{left} &" + ", \\quad ".join(map(notation.latex, (link, *conditions))), reason))
        left = ""
    return Steps(tuple(rows))


def blocks(
    items: Sequence[Item],
    notation: Notation,
    say: Catalogue,
    example: Callable[[Item | None], Iterator[Block]] | None = None,
) -> Iterator[Block]:
    yield Comment("pca: reset")
    for item in items:
        match item:
            case Declared(latex):
                yield Comment(f"pca: given {latex}")
            case Fresh():
                yield Comment("pca: reset")
            case Line():
                if item.role != "proved":
                    yield Comment(f"pca: given {_stated(item, notation)}")
                yield Comment("pca: prove" if item.role == "proved" else "pca: skip")
                yield _steps(item, notation)
            case Heading() | Paragraph():
                yield item
        if example:
            yield from example(item)
    if example:
        yield from example(None)
    yield from _foundations(items, notation, say)


def _axioms(items: Sequence[Item]) -> list[str]:
    lines = [item for item in items if isinstance(item, Line)]
    named = [line.role for line in lines if line.role not in ("proved", "definition", "hypothesis")]
    used = [use for line in lines for verdict in line.verdicts for use in verdict.uses if use.startswith("axiom: ")]
    return list(dict.fromkeys([*named, *(use.removeprefix("axiom: ") for use in used)]))


def _hypotheses(items: Sequence[Item], notation: Notation) -> list[list[str]]:
    """For each part between fresh starts."""
    parts: list[list[str]] = [[]]
    for item in items:
        if isinstance(item, Fresh):
            parts.append([])
        elif isinstance(item, Declared) and r"\in" not in item.latex:
            parts[-1].append(item.latex)
        elif isinstance(item, Line) and item.role == "hypothesis":
            parts[-1].append(_stated(item, notation))
    return parts


def _condition(condition: str, say: Catalogue) -> Text:
    for key, wording in _WORDED_CONDITIONS.items():
        if found := re.fullmatch(wording, condition):
            return say.text(key, term=Math(found[1]))
    return (condition,) if " is " in condition else (Math(condition),)


def _foundations(items: Sequence[Item], notation: Notation, say: Catalogue) -> Iterator[Block]:
    verdicts = [verdict for item in items if isinstance(item, Line) for verdict in item.verdicts]
    parts = [part for part in _hypotheses(items, notation) if part]
    conditions = list(dict.fromkeys(condition for verdict in verdicts for condition in verdict.side_conditions))

    def listed(texts: Sequence[Text]) -> Text:
        return say.joined(texts, "clause-gap") if texts else say.text("none")

    def formulas(part: Sequence[str]) -> Text:
        return listed([(Math(latex.replace(", \\quad ", ",\\ ")),) for latex in part])

    lines = [
        say.text("later-hypotheses" if k else "hypotheses", list=formulas(part)) for k, part in enumerate(parts or [[]])
    ]
    if conditions:
        lines.append(say.text("side-conditions", list=listed([_condition(x, say) for x in conditions])))
    lines.append(say.text("axioms", list=listed([say.text(axiom) for axiom in _axioms(items)])))
    yield Comment("pca: skip all")
    yield say.heading("foundations", 2)
    yield say.paragraph("all-proved", count=len(verdicts))
    yield Bullets(tuple(lines))
    yield Comment("pca: reset")


def as_json(derivations: Sequence[tuple[str, Sequence[Item]]], notation: Notation) -> str:
    def words(text: Text) -> str:
        return "".join(f"${part.latex}$" if isinstance(part, Math) else part for part in text)

    def record(title: str, items: Sequence[Item]) -> dict[str, object]:
        lines = [
            {"role": line.role, "latex": _stated(line, notation), "reasons": list(map(words, line.reasons))}
            | {"uses": [list(verdict.uses) for verdict in line.verdicts]}
            for line in items
            if isinstance(line, Line)
        ]
        hypotheses = [fact for part in _hypotheses(items, notation) for fact in part]
        return {"title": title, "lines": lines, "hypotheses": hypotheses, "axioms": _axioms(items)}

    return json.dumps({"derivations": [record(*pair) for pair in derivations]}, ensure_ascii=False, indent=1) + "\n"
