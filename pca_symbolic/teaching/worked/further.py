"""The further questions of a book: how many to keep, loadings, whitening, new samples and the reconstruction."""

from collections.abc import Iterator

from ...numbers.algebraic import Number
from ...pca.answers import Partial
from ...report.document import Block, Display, Math, Table, Text
from ...report.numerals import Shown, added, both, continued, relation_for, sum_rows
from .explained import LISTED_COMPONENTS, beside
from .figures import loading_figures
from .page import ALL_VARIABLES, Sheet, abridged, present

_LISTED_VARIABLES = 64


def keep_section(page: Sheet) -> Iterator[Block]:
    answers, say, numerals = page.answers, page.say, page.numerals
    by_ratio, by_kaiser = answers.kept_by_ratio(page.share), answers.kept_by_kaiser()
    target = Math(numerals.datum(page.share * 100).marked + r"\%")
    yield say.heading("keep")
    rule = "kaiser-standardised" if answers.standardized else "kaiser"
    yield say.paragraph("keep-ratio", rule, target=target, average=Math(numerals.fully(answers.average)))

    def row(k: int | None) -> tuple[Text, ...]:
        if k is None:
            return ((Math(r"\vdots"),),) * 5
        ratio = Math(beside(page, answers.cumulative_ratios[k], page.share))
        value = Math(numerals.decimal(answers.eigenvalues[k]).marked)
        first, second = (say.text("kept" if k < count else "dropped") for count in (by_ratio, by_kaiser))
        return (str(k + 1),), (ratio,), first, (value,), second

    header = tuple(map(say.text, ("component", "cumulative", "by-ratio", "eigenvalue", "by-kaiser")))
    yield Table(header, tuple(map(row, abridged(answers.p, LISTED_COMPONENTS, 30))))
    notes = ["kaiser-none"] * (not by_kaiser)
    yield say.paragraph("keep-verdict", *notes, ratio=by_ratio, kaiser=by_kaiser)


def loadings_section(page: Sheet) -> Iterator[Block]:
    answers, say, numerals, kept = page.answers, page.say, page.operands, page.retained
    loadings, communalities = [answers.loadings(k) for k in range(kept)], answers.communalities(kept)
    yield say.heading("loadings")
    rule = "loading-standardised" if answers.standardized else "loading"
    yield say.paragraph(rule, "communality", "for-example", kept=kept)
    j, first, communality = next(
        (j, x, h) for j, (x, h) in enumerate(zip(loadings[0], communalities, strict=True)) if x and h
    )
    value, entry, variance = map(numerals.brief, (answers.eigenvalues[0], answers.axis(0)[j], answers.variances[j]))
    product, used = rf"\sqrt{{{value.latex}}} \cdot {entry.factor}", [value, entry]
    if not answers.standardized:
        product, used = rf"\frac{{{product}}}{{\sqrt{{{variance.latex}}}}}", [*used, variance]
    rows = _worked(page, rf"\ell_{{1,{j + 1}}}", [product], used, first)
    sizes = numerals.alike([x for row in loadings if (x := row[j])])
    squares = [r"\cdots" if k is None else sizes[k].squared for k in abridged(kept, ALL_VARIABLES, 3)]
    yield Display((*rows, *_worked(page, f"h_{{{j + 1}}}^2", squares, sizes, communality)))
    shown, variables = loadings[:ALL_VARIABLES], abridged(answers.p, _LISTED_VARIABLES, 10)
    cells = [page.cells([row[j] for j in present(variables)]) for row in (*shown, communalities)]
    notes = ["rounded-table"] * (not all(x.exact for column in cells for x in column))
    notes += ["first-components"] * (len(shown) < kept) + ["constant-variable"] * (None in communalities)
    if notes:
        yield say.paragraph(*notes, shown=len(shown), kept=kept)
    lines = (tuple((Math(x.latex),) for x in line) for line in zip(*cells, strict=True))
    header = (say.text("variable"), *(say.text("pc", k=k + 1) for k in range(len(shown))), say.text("communalities"))
    gap: tuple[Text, ...] = ((Math(r"\vdots"),),) * len(header)
    yield Table(header, tuple(gap if j is None else (page.name(j), *next(lines)) for j in variables))
    yield from loading_figures(page)


def whitened_section(page: Sheet) -> Iterator[Block]:
    answers, say, numerals = page.answers, page.say, page.operands
    kept = page.kept or answers.p
    first = answers.whitened(0, min(kept, ALL_VARIABLES))
    shown = sum(x is not None for x in first)
    yield say.heading("whitened")
    yield say.paragraph("whiten", *["whiten-zero"] * (shown < len(first)))
    yield Display(
        tuple(rf"\sqrt{{\lambda_{{{k + 1}}}}} &{page.numerals.fully(answers.spread(k))}" for k in range(shown))
    )
    yield say.paragraph("first-sample", label=answers.samples.label(0))
    score, spread = numerals.brief(answers.scores(0, 1)[0]), numerals.brief(answers.spread(0))
    assert first[0] is not None
    yield Display(
        tuple(_worked(page, r"\tilde{z}_{1}", [rf"{score.factor} \div {spread.factor}"], [score, spread], first[0]))
    )
    header = [(Math(rf"\tilde{{z}}_{{{k + 1}}}"),) for k in range(shown)]
    yield from _table(page, page.number_table(header, lambda i: answers.whitened(i, shown)), len(first), kept)


def projected_section(page: Sheet) -> Iterator[Block]:
    answers, say, numerals = page.answers, page.say, page.operands
    kept = page.kept or answers.p
    shown = min(kept, ALL_VARIABLES)
    yield say.heading("projected")
    rule = "project-standardised" if answers.standardized else "project"
    yield say.paragraph(rule, "first-sample", label=answers.new.label(0))
    deviation, terms, used = answers.deviation(0, new=True), [], []
    for j in page.variables:
        if j is None:
            terms.append(r"\cdots")
            continue
        v, x, s = map(numerals.brief, (answers.axis(0)[j], deviation[j], answers.variances[j]))
        used += [v, x, s] if answers.standardized else [v, x]
        step = rf"\frac{{{x.latex}}}{{\sqrt{{{s.latex}}}}}" if answers.standardized else x.factor
        terms.append(rf"{v.factor} \cdot {step}")
    centred = numerals.column(page.shown_entries(deviation))
    mean = (
        ""
        if answers.n
        else rf"\bar{{\mathbf{{x}}}} {numerals.column(page.shown_entries(answers.mean)).stated}, \qquad "
    )
    yield Display((rf"{mean}\mathbf{{x}} - \bar{{\mathbf{{x}}}} {centred.stated}",))
    yield Display(tuple(_worked(page, "z_{1}", terms, used, answers.scores(0, 1, new=True)[0])))
    header = [(Math(f"z_{{{k + 1}}}"),) for k in range(shown)]
    table = page.number_table(header, lambda i: answers.scores(i, shown, new=True), answers.new)
    yield from _table(page, table, shown, kept)


def rebuilt_section(page: Sheet) -> Iterator[Block]:
    answers, say, numerals, kept = page.answers, page.say, page.operands, page.retained
    yield say.heading("rebuilt")
    rule = "rebuild-standardised" if answers.standardized else "reconstruct"
    yield say.paragraph(rule, "first-sample", kept=kept, label=answers.samples.label(0))
    scores, mean = answers.scores(0, kept), numerals.column(page.shown_entries(answers.mean))
    terms, used = [], [mean]
    for k in abridged(kept, 3, 2):
        if k is None:
            terms.append(r"\cdots")
            continue
        used += [numerals.brief(scores[k]), numerals.column(page.shown_entries(answers.axis(k)))]
        terms.append(f"{used[-2].factor} {used[-1].latex}")
    if answers.standardized:
        variances = [Shown(r"\dots") if x is None else numerals.brief(x) for x in page.shown_entries(answers.variances)]
        roots = ", ".join(x.latex if x.latex == r"\dots" else rf"\sqrt{{{x.latex}}}" for x in variances)
        yield Display((rf"D {relation_for(*variances)} \operatorname{{diag}}\left({roots}\right)",))
        terms = [rf"D \left[{added(terms)}\right]"]
    rebuilt, left = page.shown_entries(answers.reconstruction(0, kept)), r"\hat{\mathbf{x}} &"
    result = both(numerals.column(rebuilt), numerals.column(rebuilt, 0))
    yield Display((f"{left}{relation_for(*used)} {added([mean.latex, *terms])}", continued(left, *used) + result))
    columns = present(page.variables)

    def row(i: int) -> Partial:
        sample = answers.reconstruction(i, kept)
        return [sample[j] for j in columns]

    table, exact = page.number_table(list(map(page.name, columns)), row)
    notes = ["rounded-table"] * (not exact) + ["some-variables"] * (len(columns) < answers.p)
    yield say.paragraph("every-sample", *notes)
    yield table


def _worked(page: Sheet, name: str, terms: list[str], used: list[Shown], result: Number) -> list[str]:
    """A sum with its numbers put in, and what it comes to."""
    rows = sum_rows(f"{name} &{relation_for(*used)}", terms)
    return [*rows, continued(f"{name} &", *used) + page.numerals.fully(result)]


def _table(page: Sheet, table: tuple[Table, bool], shown: int, kept: int) -> Iterator[Block]:
    notes = ["rounded-table"] * (not table[1]) + ["first-components"] * (shown < kept)
    yield page.say.paragraph("every-sample", *notes, shown=shown, kept=kept)
    yield table[0]
