"""From the variance along w to the eigenequation: the theory's own Lagrangian, with this very matrix put in.

For a correlation matrix the polynomials are in ``y_j = w_j / sqrt(s_jj)``, which keeps their coefficients rational.
They are turned back into polynomials in w as they are written out.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import prod
from typing import Any

from ...numbers.algebraic import Radical
from ...numbers.surds import as_fraction
from ...report.document import Block, Display, Math
from ...report.numerals import added, pmatrix, relation_for, sum_rows, term
from .page import Page, abridged


def lagrangian_section(page: Page) -> Iterator[Block]:
    from sympy import QQ, ring

    from .stationary import Stationary

    analysis, say, p = page.analysis, page.say, page.analysis.p
    weights = [as_fraction(weight) for weight in analysis.spectrum.weights]
    _, *w, multiplier = ring([*(f"w{j}" for j in range(p)), "lambda"], QQ)
    # In y, the matrix is similar to the one in w, and the inner product carries the weights.
    similar = [[QQ(*(s / k).as_integer_ratio()) for s in x] for x, k in zip(analysis.covariance, weights, strict=True)]
    found = Stationary(similar, w, multiplier, [QQ(*k.as_integer_ratio()) for k in weights], page.symbol, r"\lambda")
    gradient = {j: found.partial(j) for j in page.variables if j is not None}

    def written(polynomial: Any, most: int, by: int | None = None) -> tuple[str, list[str]]:
        ordered = sorted(polynomial.items(), key=lambda item: (-item[0][-1], item[0]), reverse=True)
        chosen = [None if k is None else ordered[k] for k in abridged(len(ordered), most, 3)]
        sizes = page.numerals.alike([_coefficient(item[0], item[1], weights, by) for item in chosen if item])
        next_size = iter(sizes).__next__
        terms = [r"\cdots" if item is None else term(next_size(), _monomial(item[0])) for item in chosen]
        return relation_for(*sizes), terms

    yield say.heading("lagrangian")
    yield say.paragraph("variance-along")
    relation, terms = written(found.variance, 15)
    yield Display(tuple(sum_rows(f"{found.objective} &{relation}", terms)))
    yield say.paragraph("constraint", constraint=Math(found.constraint))
    constraint = rf"-\lambda \left({added([*written(found.length, 5)[1], str(-found.level)])}\right)"
    yield Display((f"L &= {found.lagrangian}", *sum_rows(f"&{relation}", [*terms, constraint])))
    yield say.paragraph("stationary")
    rows = []
    for j in abridged(p, 5, 2):
        if j is None:
            rows.append(r"&\vdots")
        else:
            relation, terms = written(gradient[j], 6, j)
            rows += sum_rows(rf"0 = \frac{{\partial L}}{{\partial w_{{{j + 1}}}}} &{relation}", terms)
    yield Display(tuple(rows))
    yield say.paragraph("eigenequation", equation=Math(found.equation))
    unit = [variable.LM for variable in w]
    matrix = page.numerals.matrix(
        page.corner(lambda j, k: _coefficient(unit[k], gradient[j].get(unit[k], QQ(0)) / 2, weights, j))
    )
    vector = pmatrix([r"\vdots" if j is None else f"w_{{{j + 1}}}"] for j in page.variables)
    yield Display((rf"{matrix.latex} {vector} {matrix.relation} \lambda {vector}",))
    yield say.paragraph("variance-is-eigenvalue", equation=Math(found.value))


def _coefficient(powers: tuple[int, ...], value: Any, weights: list[Fraction], by: int | None) -> Radical:
    scale = prod((weight**power for weight, power in zip(weights, powers, strict=False) if power), start=Fraction(1))
    return Radical(
        Fraction(int(value.numerator), int(value.denominator)), 1 / scale / (1 if by is None else weights[by])
    )


def _monomial(powers: tuple[int, ...]) -> str:
    factors = [f"w_{{{j}}}" + "^2" * (power - 1) for j, power in enumerate(powers[:-1], 1) if power]
    return " ".join([r"\lambda"] * powers[-1] + factors)
