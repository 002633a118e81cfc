"""The working for a matrix of formulas: the Lagrangian, the characteristic polynomial and the eigenvectors."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from itertools import combinations_with_replacement, groupby
from operator import mul
from typing import Any

import sympy

from ...pca.eigenspaces import HAND_SIZE
from ...pca.formulas.cases import Case
from ...pca.formulas.entries import spelt
from ...pca.formulas.factors import Matrix, closed_roots, coefficients, degree, shifted
from ...pca.formulas.problem import Problem
from ...pca.formulas.quantities import Quantity
from ...pca.formulas.results import reduced
from ...pca.formulas.writing import Clause, Range, latex
from ...report.catalogue import Catalogue
from ...report.document import Block, Display, Math
from ...report.numerals import Shown, added, is_sum, pmatrix, sum_rows, width
from .page import ALL_VARIABLES, abridged, bold

_LONGEST = 500
"""Characters of LaTeX in one formula."""
OMITTED = r"{[\cdots]}"


class Working:
    def __init__(self, problem: Problem, say: Catalogue, *, terse: bool) -> None:
        self.problem, self.say, self.terse = problem, say, terse
        self.p, self.symbol = len(problem.variables), "R" if problem.standardized else "S"
        self._names = {x: spelt(x.name)[0] for x in problem.writer.symbols}
        self.letter = self._names[problem.unknown]
        self.names = {"S": Math(self.symbol), "lam": Math(self.letter)}
        self.omitted = False
        """Whether a formula was too long to print."""
        self.tex = cache(self._tex)

    def _tex(self, value: Any) -> str:
        """Of a quantity or an expression; a dash for None."""
        if value is None:
            return "-"
        if isinstance(value, Quantity) and value.size > _LONGEST:
            self.omitted = True
            return OMITTED
        expression = self.problem.writer.formula(value) if isinstance(value, Quantity) else value
        written = latex(expression, self._names)
        self.omitted |= len(written) > _LONGEST
        return OMITTED if len(written) > _LONGEST else written

    def condition(self, clauses: Sequence[Clause]) -> str:
        return r",\ \ ".join(self._range(x) if isinstance(x, Range) else self.tex(x) for x in clauses)

    def _range(self, values: Range) -> str:
        def bracketed(part: Any) -> str:
            if part.is_FiniteSet:
                return rf"\left\{{{self.tex(*part)}\right\}}"
            ends = f"{self.tex(part.start)}, {self.tex(part.end)}"
            return rf"\left{'[('[bool(part.left_open)]}{ends}\right{'])'[bool(part.right_open)]}"

        x, (part, *others) = self.tex(values.symbol), values.intervals
        if others:
            parts = [rf"{x} \in " + r" \cup ".join(map(bracketed, values.intervals))]
        elif part.is_FiniteSet or not (part.start.is_finite and part.end.is_finite):
            bound = Range(values.symbol, values.intervals, ()).condition
            parts = [] if bound is sympy.true else [self.tex(bound)]
        else:
            low, high = ("<" if is_open else r"\le" for is_open in (part.left_open, part.right_open))
            parts = [f"{self.tex(part.start)} {low} {x} {high} {self.tex(part.end)}"]
        return r",\ \ ".join([*parts, *(rf"{x} \ne {self.tex(hole)}" for hole in values.holes)])

    def matrix(self, rows: Sequence[Sequence[Any]], kind: str = "pmatrix") -> str:
        down, across = (abridged(len(x), ALL_VARIABLES, 3) for x in (rows, rows[0]))
        gaps = {(True, True): r"\ddots", (True, False): r"\vdots", (False, True): r"\cdots"}
        cells = (
            (gaps[i is None, j is None] if i is None or j is None else self.tex(rows[i][j]) for j in across)
            for i in down
        )
        return pmatrix(cells, kind)

    def column(self, entries: Sequence[Any]) -> str:
        return self.matrix([[x] for x in entries])

    def term(self, coefficient: Any, monomial: str) -> str:
        written = self.tex(coefficient)
        if not monomial or written in ("1", "-1"):
            return written[:-1] + monomial if monomial else written
        if is_sum(written) and written.startswith("-"):
            return rf"-\left({self.tex(-coefficient)}\right) {monomial}"
        return rf"\left({written}\right) {monomial}" if is_sum(written) else rf"{written}\,{monomial}"

    def powers(self, polynomial: Quantity, letter: str) -> list[str]:
        terms = enumerate(coefficients(polynomial))
        return [self.term(c, letter * (k > 0) + f"^{{{k}}}" * (k > 1)) for k, c in terms if c][::-1]

    def lagrangian(self) -> Iterator[Block]:
        """The entries go in as letters, and each is written out last. A large matrix is left in general terms."""
        from .stationary import Stationary

        say, matrix, size = self.say, self.problem.matrix, min(self.p, HAND_SIZE)
        pairs = list(combinations_with_replacement(range(size), 2))
        _, multiplier, *letters = sympy.ring([f"x{k}" for k in range(1 + size + len(pairs))], sympy.QQ)
        entries = [[letters[size + pairs.index((min(i, j), max(i, j)))] for j in range(size)] for i in range(size)]
        found = Stationary(entries, letters[:size], multiplier, [1] * size, self.symbol, self.letter)
        partials = list(map(found.partial, range(size)))

        def terms(polynomial: Any) -> Iterator[str]:
            for (lam, *powers), number in sorted(polynomial.terms(), key=lambda x: (-x[0][0], x[0]), reverse=True):
                factors = (matrix[i][j] for (i, j), power in zip(pairs, powers[size:], strict=True) if power)
                if coefficient := reduce(mul, factors, self.problem.ring.number(int(number))):
                    unknowns = (f"w_{{{j}}}" + "^2" * (k - 1) for j, k in enumerate(powers[:size], 1) if k)
                    yield self.term(coefficient, " ".join([*[self.letter] * lam, *unknowns]))

        whole = [rf"\sum_{{j,k}} {self.symbol.lower()}_{{jk}} w_j w_k"]
        yield say.heading("lagrangian")
        yield say.paragraph("formula-variance")
        yield Display(tuple(sum_rows(f"{found.objective} &=", [*terms(found.variance)] if size == self.p else whole)))
        yield say.paragraph("formula-constraint", constraint=Math(found.constraint), **self.names)
        starts = (rf"0 = \frac{{\partial L}}{{\partial w_{{{j + 1}}}}} &=" for j in range(size * (size == self.p)))
        rows = (row for start, x in zip(starts, partials, strict=False) for row in sum_rows(start, [*terms(x)]))
        yield Display((f"L &= {found.lagrangian}", *rows))
        yield say.paragraph("formula-eigenequation", equation=Math(found.equation), value=Math(found.value))

    def maximum(self) -> Iterator[Block]:
        yield self.say.heading("maximum")
        yield self.say.paragraph("formula-maximum", **self.names)

    def characteristic(self, matrix: Matrix, factors: dict[Quantity, int], name: str, letter: str) -> Iterator[Block]:
        say, names = self.say, {"S": Math(name), "lam": Math(letter)}
        if not self.terse:
            yield say.paragraph("characteristic", **names)
        left, rows = rf"\det({letter} I - {name}) &=", []
        if len(matrix) <= HAND_SIZE:
            cells = [[self.term(-x, "") for x in row] for row in matrix]
            for i, row in enumerate(cells):
                row[i] = added([letter, *[row[i]] * (row[i] != "0")])
            rows, left = [f"{left} {pmatrix(cells, 'vmatrix')}"], "&="
        if (irreducible := list(factors.values()) == [1]) or (len(matrix) <= 3 and not self.terse):
            rows, left = (
                rows + sum_rows(left, self.powers(reduce(mul, (f**k for f, k in factors.items())), letter)),
                "&=",
            )
        if not irreducible:
            rows.append(left)
            for factor, times in factors.items():
                part = Shown(added(self.powers(factor, letter))).factor + f"^{{{times}}}" * (times > 1)
                rows += [r"&\quad \times"] * (width(rows[-1] + part) > 90 and rows[-1] != left)
                rows[-1] += f" {part}"
        yield Display(tuple(rows))
        for factor in factors:
            if degree(factor) > 1 and not self.terse and (roots := closed_roots(factor)):
                key = "quadratic" if len(roots) == 2 else "biquadratic"
                yield say.paragraph(key, equation=Math(added(self.powers(factor, letter))))
                if len(roots) == 2:
                    c, b, _ = (Shown(self.tex(x)) for x in coefficients(factor))
                    root = rf"\sqrt{{{b.squared} - 4 \cdot {c.factor}}}"
                    yield Display((rf"{letter} = \frac{{{self.tex(-coefficients(factor)[1])} \pm {root}}}{{2}}",))

    def eigenvectors(self, case: Case, length: Callable[[int], str], unit: Callable[[int], str]) -> Iterator[Block]:
        """`length` and `unit` state those of a component, with their = or ≈."""
        say = self.say
        for value, group in groupby(range(self.p), key=lambda k: case.axes[k].value):
            first, *others = members = list(group)
            name = f"{self.letter}_{{{first + 1}}}"
            if self.p <= HAND_SIZE and not value.root:
                system = self.matrix(shifted(case.matrix, value.formula))
                rows = reduced(self.problem, case, first)
                steps = [system, *([self.matrix(rows)] if rows else ())]
                yield Display((f"{self.symbol} - {name} I = " + r" \longrightarrow ".join(dict.fromkeys(steps)),))
            if others:
                yield say.paragraph("formula-repeated", "basis-is-a-choice", value=Math(name), dimension=len(members))
            for k in (None if i is None else members[i] for i in abridged(len(members), 5, 2)):
                if k is None:
                    yield Display((r"\vdots",))
                    continue
                a, result = bold("a", k), f"{bold('v', k)} {unit(k)}"
                found = rf"{a} = {self.column(case.axes[k].vector)}, \qquad \|{a}\| {length(k)}"
                if value.root:
                    yield Display((result,))
                else:
                    yield Display((found, result) if width(found + result) > 190 else (rf"{found}, \qquad {result}",))

    def unit(self, case: Case, k: int, length: str) -> str:
        column = self.column(case.axes[k].vector)
        return f"= {column}" if length == "1" else rf"= \frac{{1}}{{{length}}} {column}"
