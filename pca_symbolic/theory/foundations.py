"""What a derivation rests on: as the end of its document, and as JSON."""

import json
import re
from collections.abc import Iterator, Sequence

from ..report.catalogue import Catalogue
from ..report.document import Block, Math, Text
from .notation import Notation
from .script import Citation, Declared, Item, Line, Theorem, flattened

_WORDED_CONDITIONS = {
    "condition-invertible": "(.+) is invertible",
    "condition-semi-definite": "(.+) is positive semi-definite",
    "condition-symmetric": "(.+) is symmetric",
    "condition-smooth": "no root, logarithm or determinant in (.+) is differentiated at zero",
}
"""How the checker words the side conditions that are not formulas."""


def _lines(items: Sequence[Item]) -> list[Line]:
    return list({item.key: item for item in flattened(items) if isinstance(item, Line)}.values())


def _axioms(items: Sequence[Item]) -> list[str]:
    named = [line.role for line in _lines(items) if line.role not in ("proved", "definition", "hypothesis")]
    used = [use for line in _lines(items) for x in line.verdicts for use in x.uses if use.startswith("axiom: ")]
    return list(dict.fromkeys([*named, *(use.removeprefix("axiom: ") for use in used)]))


def side_conditions(items: Sequence[Item], say: Catalogue) -> Iterator[Block]:
    def worded(condition: str) -> Text:
        for key, wording in _WORDED_CONDITIONS.items():
            if found := re.fullmatch(wording, condition):
                return say.text(key, term=Math(found[1]))
        return (condition,) if " is " in condition else (Math(condition),)

    verdicts = (verdict for item in items if isinstance(item, Line) for verdict in item.verdicts)
    if conditions := dict.fromkeys(condition for verdict in verdicts for condition in verdict.side_conditions):
        yield say.paragraph("side-conditions", list=say.joined(map(worded, conditions), "clause-gap"))


def foundations(items: Sequence[Item], say: Catalogue) -> Iterator[Block]:
    axioms = say.joined((say.text(x) if x in say else (x,) for x in _axioms(items)), "clause-gap")
    yield say.heading("foundations", 2)
    yield from side_conditions(items, say)
    count = sum(len(line.verdicts) for line in _lines(items))
    yield say.paragraph("all-proved", "axioms", count=count, list=axioms or say.text("none"))


def as_json(derivations: Sequence[tuple[str, Sequence[Item], Notation]]) -> str:
    def words(text: Text) -> str:
        return "".join(
            f"${x.latex}$" if isinstance(x, Math) else f"[@{x}]" if isinstance(x, Citation) else x for x in text
        )

    def record(title: str, items: Sequence[Item], notation: Notation) -> dict[str, object]:
        def stated(line: Line, whole: bool = False) -> str:
            return ", \\quad ".join(map(notation.latex, ((whole and line.result) or line.chain, *line.conditions)))

        def hypotheses(items: Sequence[Item]) -> list[str]:
            facts = (x for x in flattened(items) if isinstance(x, Declared) or getattr(x, "role", "") == "hypothesis")
            found = (x.latex if isinstance(x, Declared) else stated(x) for x in facts if isinstance(x, Declared | Line))
            return list(dict.fromkeys(latex for latex in found if r"\in" not in latex))

        lines = [
            {"role": line.role, "latex": stated(line), "reasons": list(map(words, line.reasons))}
            | {"uses": [list(verdict.uses) for verdict in line.verdicts]}
            for line in _lines(items)
        ]
        theorems = [
            {"title": words(x.title), "hypotheses": hypotheses([x])}
            | {"results": [stated(line, whole=True) for line in _lines(x.proof) if line.result]}
            for x in items
            if isinstance(x, Theorem)
        ]
        rests_on = {"hypotheses": hypotheses(items), "axioms": _axioms(items)}
        return {"title": title, "lines": lines, **rests_on, "theorems": theorems}

    return json.dumps({"derivations": [record(*each) for each in derivations]}, ensure_ascii=False, indent=1) + "\n"
