"""The equations of the principal axes, and the scores."""

from collections.abc import Iterator, Sequence

from ...numbers.algebraic import Algebraic
from ...pca.elimination import inverse
from ...pca.spectrum import Component
from ...report.document import Block, Display, Math
from ...report.numerals import Shown, is_sum, pmatrix, relation_for, sum_rows, term
from .page import ALL_VARIABLES, Page, bold, present


def scores_section(page: Page) -> Iterator[Block]:
    analysis, say = page.analysis, page.say
    kept = page.kept or analysis.p
    shown = min(kept, ALL_VARIABLES)
    written = analysis.components[: shown if page.by_hand else min(shown, 2)]
    yield say.heading("axes")
    yield say.paragraph("axis-lines-standardised" if analysis.standardized else "axis-lines")
    if analysis.mean and not analysis.standardized:
        yield _lines(page, analysis.components[:2] if analysis.p == 2 else written)
    if analysis.p == 2:
        yield say.paragraph("axis-plane")
        yield Display(tuple(_plane_line(page, component) for component in analysis.components))
    yield from score_blocks(page, range(len(written)), range(shown))
    if analysis.samples is not None and shown < kept:
        yield say.paragraph("scores-first", shown=shown, kept=kept)


def score_blocks(page: Page, written: Sequence[int], listed: Sequence[int]) -> Iterator[Block]:
    """The formulas of some scores and the table of some, by the 0-based indices of their components."""
    analysis, say = page.analysis, page.say
    yield say.paragraph("score-formula")
    yield Display(tuple(row for k in written for row in _score_formula(page, k, analysis.components[k])))
    if analysis.samples is not None:
        header = [(Math(f"z_{{{k + 1}}}"),) for k in listed]
        table, exact = page.number_table(
            header, lambda i: [analysis.components[k].score(analysis.deviation(i)) for k in listed]
        )
        yield say.paragraph("score-table" if exact else "score-table-rounded")
        yield table


def _lines(page: Page, components: tuple[Component, ...]) -> Display:
    means = [Shown(r"\vdots") if j is None else page.mean(j) for j in page.variables]
    mean = Shown(pmatrix([x.latex] for x in means), all(x.exact for x in means))
    lines = []
    for component in components:
        axis = page.numerals.column(page.shown_entries(component.axis))
        lines.append(rf"\mathbf{{x}} {relation_for(mean, axis)} {mean.latex} + t {axis.latex}")
    return Display(tuple(r", \qquad ".join(lines[k : k + 2]) for k in range(0, len(lines), 2)))


def _bracketed(latex: str) -> str:
    return rf"\left({latex}\right)" if is_sum(latex) else latex


def _plane_line(page: Page, component: Component) -> str:
    run, rise = (w * d for w, d in zip(component.vector.entries, component.vector.weights, strict=True))
    x, y = page.deviation_from_mean(0), page.deviation_from_mean(1)
    if not run or not rise:
        fixed = y if run else x
        return f"{fixed.latex} &{fixed.relation} 0"
    slope = Algebraic(component.root, rise * inverse(run, component.root.factor))
    rows = []
    for size in dict.fromkeys([page.numerals.brief(slope, 16), page.numerals.decimal(slope)]):
        right = x.latex if size.latex == "1" else term(size, _bracketed(x.latex))
        rows.append(Shown(right, size.exact and x.exact and y.exact).stated)
    return f"{y.latex} &{' '.join(rows)}"


def _score_formula(page: Page, k: int, component: Component) -> list[str]:
    standardized = page.analysis.standardized
    columns = present(page.variables)
    sizes = dict(zip(columns, page.numerals.alike([component.axis[j] for j in columns]), strict=True))
    parts = {j: Shown(f"y_{{{j + 1}}}") if standardized else page.deviation_from_mean(j) for j in columns}
    terms = [
        r"\cdots" if j is None else term(sizes[j], _bracketed(parts[j].latex))
        for j in page.variables
        if j is None or sizes[j].latex != "0"
    ]
    relation = relation_for(*sizes.values(), *parts.values())
    sample = r"\mathbf{y}" if standardized else r"(\mathbf{x} - \bar{\mathbf{x}})"
    return sum_rows(rf"z_{{{k + 1}}} = {bold('v', k)}^\top {sample} &{relation}", terms)
