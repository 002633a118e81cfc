"""The Rayleigh bound, and the orthogonality of the second axis."""

from collections.abc import Iterator

from ...report.document import Block, Display, Math
from ...report.numerals import relation_for, sum_rows, term
from .page import Page


def maximum_section(page: Page) -> Iterator[Block]:
    analysis, say, numerals = page.analysis, page.say, page.numerals
    if analysis.p == 1:
        return
    first, second = analysis.components[:2]
    yield say.heading("maximum")
    yield say.paragraph("rayleigh")
    later = page.variables[1:]
    general = [r"\cdots" if k is None else rf"(\lambda_1 - \lambda_{{{k + 1}}})\,c_{{{k + 1}}}^2" for k in later]
    rows = sum_rows(rf"\lambda_1 - \mathbf{{w}}^\top {page.symbol} \mathbf{{w}} &=", general)
    gaps = [analysis.gap(k) for k in range(1, analysis.p)] if page.by_hand else [None]
    if None not in gaps:
        sizes = numerals.alike(list(filter(None, gaps)))
        numeric = [term(size, f"c_{{{k}}}^2") for k, size in enumerate(sizes, 2)]
        rows += sum_rows("&" + relation_for(*sizes), numeric)
    yield Display((*rows[:-1], rows[-1] + r" \ge 0"))
    yield say.paragraph("rayleigh-bound")
    repeated = first.root == second.root
    yield say.paragraph("orthogonal-repeated" if repeated else "orthogonal-distinct", S=Math(page.symbol))
    if page.by_hand and (entries := numerals.alike([*first.axis, *second.axis], 14)) and all(x.exact for x in entries):
        products = [rf"{a.factor} \cdot {b.factor}" for a, b in zip(entries, entries[analysis.p :], strict=False)]
        yield Display(tuple(sum_rows(r"\mathbf{v}_1^\top \mathbf{v}_2 &=", products, " = 0")))
    yield say.paragraph("second-maximum")
