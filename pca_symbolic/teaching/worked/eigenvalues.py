"""The characteristic polynomial, its factors and its roots."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from flint import fmpq, fmpq_poly

from ...numbers.algebraic import Algebraic, Number, Radical
from ...numbers.roots import Factor, Root
from ...numbers.surds import as_fraction
from ...pca.spectrum import LAMBDA
from ...report.document import Block, Bullets, Display, Math, Table, Text
from ...report.numerals import ALONE_DIGITS, Shown, added, continued, pmatrix, relation_for, sum_rows, term, width
from .page import ALL_VARIABLES, Page

_LONGEST_COEFFICIENT_BITS = 150
_LONGEST_SUBSTITUTED_BITS = 50
"""Longer coefficients would not fit across the page in the quadratic formula."""


@dataclass(frozen=True)
class Problem:
    """The matrix whose eigenproblem is worked: a multiple of the covariance or correlation matrix."""

    matrix: str
    eigenvalue: str
    scale: int = 1
    vector: str = "v"
    row: str = "variable"
    """What a row of the matrix stands for."""

    @property
    def names(self) -> dict[str, Math]:
        return {"S": Math(self.matrix), "lam": Math(self.eigenvalue)}

    def value(self, root: Root) -> Number:
        return Algebraic(root, LAMBDA * self.scale)

    def monic(self, polynomial: fmpq_poly) -> fmpq_poly:
        scaled = polynomial(LAMBDA / self.scale)
        return scaled / scaled[scaled.degree()]

    def entry(self, page: Page, i: int, j: int) -> Radical:
        entry = page.analysis.matrix[i][j]
        return Radical(entry.coefficient * self.scale, entry.radicand)


def eigenvalue_blocks(page: Page, problem: Problem, *, listed_later: bool = True) -> Iterator[Block]:
    analysis, say = page.analysis, page.say
    factors = list(analysis.spectrum.eigenspaces)
    whole = {factor: problem.monic(factor.modulus).numer() for factor in factors}
    hard = [factor for factor in factors if factor.degree > 2]
    names = {factor: "f" if len(hard) == 1 else f"f_{{{k}}}" for k, factor in enumerate(hard, 1)}
    printable = analysis.p <= ALL_VARIABLES and all(
        f.height_bits() <= _LONGEST_COEFFICIENT_BITS for f in whole.values()
    )
    if analysis.p > ALL_VARIABLES:
        yield say.paragraph("characteristic", "characteristic-long", p=analysis.p, **problem.names)
    else:
        if not page.terse:
            yield say.paragraph("characteristic", **problem.names)
        yield characteristic(page, problem)
    if not printable and factors[0].degree == analysis.p > 1:
        yield say.paragraph("no-factors")
    elif not printable:
        yield say.paragraph("factor-degrees", degrees=say.joined(_degree(page, factor) for factor in factors))
    else:
        if len(factors) > 1 or factors[0].multiplicity > 1:
            if not page.terse:
                yield say.paragraph("factors")
            yield _factored(page, problem, factors, names)
            if hard:
                yield say.paragraph("factor-named")
        elif hard:
            yield say.paragraph("irreducible", **problem.names)
        for factor in hard:
            yield Display(
                tuple(sum_rows(f"{names[factor]}({problem.eigenvalue}) &=", _exact_terms(whole[factor], problem)))
            )
        for factor in factors:
            if factor.degree == 2 and not page.terse:
                c, b, a = (Shown(str(x)) for x in whole[factor].coeffs())
                monic = [page.numerals.datum(as_fraction(x), 0) for x in problem.monic(factor.modulus).coeffs()]
                if page.numerals.decimals and all(x.exact for x in monic):
                    c, b, a = monic
                yield say.paragraph("quadratic", equation=Math(added(_terms([c, b, a], problem))))
                root = rf"\sqrt{{{b.squared} - 4 \cdot {a.factor} \cdot {c.factor}}}"
                if whole[factor].height_bits() > _LONGEST_SUBSTITUTED_BITS:
                    continue
                minus_b = b.latex[1:] if b.latex.startswith("-") else f"-{b.latex}"
                yield Display((rf"{problem.eigenvalue} = \frac{{{minus_b} \pm {root}}}{{2 \cdot {a.latex}}}",))
    note = ["high-degree"] if hard else []
    roots = dict.fromkeys(component.root for component in analysis.components)
    if len({problem.value(root).rounded(page.numerals.digits).value for root in roots}) < len(roots):
        note.append("nearly-equal")
    if analysis.p > ALL_VARIABLES:
        if notes := note + ["see-ratio-table"] * listed_later:
            yield say.paragraph(*notes)
        if not listed_later:
            yield _table(page, problem)
        return
    if notes := note + ["in-order"] * (not page.terse):
        yield say.paragraph(*notes)
    yield _roots(page, problem, names if printable else {})
    if page.terse:
        return
    trace = page.numerals.brief(Radical(analysis.total_variance * problem.scale), ALONE_DIGITS)
    yield say.paragraph("trace" if trace.exact else "trace-rounded", trace=Math(trace.latex), **problem.names)


def _table(page: Page, problem: Problem) -> Table:
    values = (page.numerals.fully(problem.value(component.root)) for component in page.analysis.components)
    rows = (((str(k),), (Math(value.removeprefix("= ")),)) for k, value in enumerate(values, 1))
    return Table(((Math("k"),), (Math(f"{problem.eigenvalue}_k"),)), tuple(rows))


def _degree(page: Page, factor: Factor) -> Text:
    if factor.multiplicity == 1:
        return (str(factor.degree),)
    return page.say.text("factor-power", degree=factor.degree, times=factor.multiplicity)


def _terms(coefficients: list[Shown], problem: Problem) -> list[str]:
    powers = ["", problem.eigenvalue, *(f"{problem.eigenvalue}^{{{k}}}" for k in range(2, len(coefficients)))]
    return [term(c, power) for c, power in zip(coefficients, powers, strict=False) if c.latex != "0"][::-1]


def _exact_terms(polynomial: fmpq_poly, problem: Problem) -> list[str]:
    forms = (Radical(as_fraction(fmpq(c))).form for c in polynomial.coeffs())
    return _terms([Shown(form.latex()) for form in forms if form], problem)


def characteristic(page: Page, problem: Problem) -> Display:
    p, letter = page.analysis.p, problem.eigenvalue
    rows, left = [], rf"\det({letter} I - {problem.matrix}) &"
    if page.by_hand:
        entries = [problem.entry(page, i, j) for i in range(p) for j in range(p)]
        negated = page.numerals.alike([Radical(-x.coefficient, x.radicand) for x in entries])
        cells = [x.latex for x in negated]
        cells[:: p + 1] = [letter if cell == "0" else added([letter, cell]) for cell in cells[:: p + 1]]
        determinant = pmatrix((cells[i * p : (i + 1) * p] for i in range(p)), "vmatrix")
        rows, left = [left + Shown(determinant, all(x.exact for x in negated)).stated], continued(left, *negated)
    polynomial = problem.monic(page.analysis.spectrum.polynomial)
    coefficients = page.numerals.alike([Radical(as_fraction(c)) for c in polynomial.coeffs()], 20)
    relation = relation_for(*coefficients)
    rows += sum_rows(left + relation, _terms(coefficients, problem))
    return Display((rows[0] + rows[1][1:], *rows[2:]) if page.terse and p == 2 and left == "&" else tuple(rows))


def _factored(page: Page, problem: Problem, factors: list[Factor], names: dict[Factor, str]) -> Display:
    lead, parts = Fraction(1), []
    for factor in factors:
        monic = problem.monic(factor.modulus)
        if factor in names:
            lead /= int(monic.denom()) ** factor.multiplicity
            part = f"{names[factor]}({problem.eigenvalue})"
        else:
            terms = _exact_terms(monic, problem)
            part = rf"\left({added(terms)}\right)" if len(terms) > 1 else terms[0]
        parts.append(part if factor.multiplicity == 1 else f"{part}^{{{factor.multiplicity}}}")
    scale = rf"\frac{{1}}{{{lead.denominator}}} " if lead != 1 else ""
    return Display((rf"\det({problem.eigenvalue} I - {problem.matrix}) = {scale}{' '.join(parts)}",))


def _roots(page: Page, problem: Problem, names: dict[Factor, str]) -> Block:
    roots = [component.root for component in page.analysis.components]
    values = [(f"{problem.eigenvalue}_{{{k}}}", page.numerals.fully(problem.value(x))) for k, x in enumerate(roots, 1)]
    if not names:
        line = r", \qquad ".join(map(" ".join, values))
        return Display((line,) if width(line) < 80 else tuple(map(" &".join, values)))
    return Bullets(
        tuple(
            page.say.text("root-of", value=Math(value), rank=root.rank + 1, f=Math(names[root.factor]))
            if root.factor in names
            else (Math(value),)
            for root, value in zip(roots, map(" ".join, values), strict=True)
        )
    )
