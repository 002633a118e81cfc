"""Each eigenvector by elimination, Gram-Schmidt where an eigenvalue repeats, and the unit axes."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby

from flint import fmpq

from ...numbers.algebraic import ONE, Algebraic, Number
from ...numbers.forms import content
from ...numbers.roots import Root
from ...pca.eigenspaces import Eigenvector, remainder
from ...pca.elimination import Polynomials, Stage, eliminate
from ...pca.spectrum import Component
from ...report.document import Block, Display, Math, Table, Text
from ...report.numerals import ALONE_DIGITS, Numerals, Shown, added, both, term
from .eigenvalues import Problem
from .page import ALL_VARIABLES, Page, abridged, bold

_LISTED_VARIABLES = 64


@dataclass(frozen=True)
class Solved:
    """A solution of the eigenequation as it is written down: entry j is ``sqrt(scale * D_j) * w_j``."""

    root: Root
    vector: Eigenvector
    scale: fmpq

    @staticmethod
    def of(root: Root, vector: Eigenvector) -> "Solved":
        """With whole coefficients if they are short; otherwise its last non-zero entry, a rational, is 1 or -1."""
        last = max(j for j, entry in enumerate(vector.entries) if entry)
        plain = Solved(root, vector, 1 / (vector.weights[last] * vector.entries[last][0] ** 2))
        surds = [number.surd for number in plain.numbers()]
        if None in surds:
            return plain
        whole = Solved(root, vector, plain.scale / content(*surds) ** 2)
        return whole if all(map(Numerals(1).closed, whole.numbers())) else plain

    def numbers(self, entries: Polynomials | None = None) -> list[Number]:
        pairs = zip(entries or self.vector.entries, self.vector.weights, strict=True)
        return [Algebraic(self.root, entry, ONE, self.scale * weight) for entry, weight in pairs]

    @property
    def length(self) -> Number:
        square = self.vector.norm_squared
        return Algebraic(self.root, square, square, self.scale)


def eigenvector_blocks(page: Page, problem: Problem, wanted: Collection[int] | None = None) -> Iterator[Block]:
    """`wanted` limits the working to the eigenspaces of the components with these 0-based indices."""
    say = page.say
    yield say.paragraph("elimination", "sign-rule", **problem.names)
    numbered = list(enumerate(page.analysis.components))
    groups = [list(group) for _, group in groupby(numbered, key=lambda pair: pair[1].root)]
    if page.by_hand:
        for group in groups:
            if wanted is None or any(k in wanted for k, _ in group):
                yield from _eigenspace(page, problem, group)
        return
    for group in groups:
        if len(group) > 1 and (wanted is None or group[0][0] <= max(wanted)):
            yield say.paragraph("repeated-range", "basis-is-a-choice", first=group[0][0] + 1, last=group[-1][0] + 1)
    yield from axes_table(page, problem, page.analysis.p if wanted is None else max(wanted) + 1)


def _eigenspace(page: Page, problem: Problem, group: list[tuple[int, Component]]) -> Iterator[Block]:
    say, numerals, spectrum = page.say, page.numerals, page.analysis.spectrum
    first, root = group[0][0], group[0][1].root
    names = " = ".join(f"{problem.eigenvalue}_{{{k + 1}}}" for k, _ in group)
    yield say.heading("for-eigenvalue", 2, value=Math(f"{names} {numerals.brief(problem.value(root), 16).stated}"))
    stages = eliminate(spectrum.matrix, root.factor)
    yield from _reduction(page, problem, root, stages, f"{problem.matrix} - {problem.eigenvalue}_{{{first + 1}}} I")
    free = [j for j in range(page.analysis.p) if j not in stages[-1].pivots]
    unknowns = Math(", ".join(f"w_{{{j + 1}}}" for j in free))
    if len(group) == 1:
        component = group[0][1]
        vector = Eigenvector(root.factor, stages[-1].solutions()[0], component.vector.weights)
        if Algebraic(root, vector.entries[free[0]]).compare() != component.axis[free[0]].compare():
            vector = Eigenvector(root.factor, tuple(-entry for entry in vector.entries), vector.weights)
        solved = Solved.of(root, vector)
        chosen = Math(numerals.brief(solved.numbers()[free[0]]).latex)
        yield say.paragraph("one-free", free=unknowns, value=chosen)
        yield _normalised(page, problem, first, component, solved)
        return
    space = spectrum.eigenspaces[root.factor]
    spanning, orthogonal = ([Solved.of(root, v) for v in vectors] for vectors in (space.spanning, space.orthogonal))
    yield say.paragraph("several-free", free=unknowns, dimension=len(group))
    columns = (f"{bold('b', k)} {numerals.column(b.numbers()).stated}" for k, b in enumerate(spanning, first))
    yield Display((r", \qquad ".join(columns),))
    yield say.paragraph("gram-schmidt", "basis-is-a-choice")
    yield _gram_schmidt(page, first, spanning, orthogonal)
    yield say.paragraph("normalise-each")
    for (k, component), solved in zip(group, orthogonal, strict=True):
        yield _normalised(page, problem, k, component, solved)


def _reduction(page: Page, problem: Problem, root: Root, stages: list[Stage], left: str) -> Iterator[Block]:
    weights = page.analysis.spectrum.weights

    def shown(stage: Stage) -> Shown:
        # The rows of A - λI are those of the written matrix, scaled by the square roots of the weights.
        scales = [weights[j] for j in stage.pivots]
        scales += [weights[i] * problem.scale**2 for i in stage.origins[len(scales) :]]
        return page.numerals.matrix(
            [
                [Algebraic(root, entry, ONE, scale / weight) for entry, weight in zip(row, weights, strict=True)]
                for row, scale in zip(stage.rows, scales, strict=True)
            ]
        )

    start, *later = map(shown, stages)
    if page.analysis.p > 3 or not all(stage.exact for stage in later):
        later = later[-1:]
    steps = [rf"\longrightarrow {stage.latex}" for stage in later]
    if page.analysis.p <= 2 or not start.exact or root.factor.degree == 1:
        yield Display((" ".join([left, start.stated, *steps]),))
    else:
        yield Display((f"{left} &{start.stated}", *(f"&{step}" for step in steps)))
    if start.exact and not all(stage.exact for stage in later):
        yield page.say.paragraph("reduced-rounded")


def _gram_schmidt(page: Page, first: int, spanning: list[Solved], orthogonal: list[Solved]) -> Display:
    numerals = page.numerals
    rows = [f"{bold('a', first)} &= {bold('b', first)}"]
    for k, (b, a) in enumerate(zip(spanning[1:], orthogonal[1:], strict=True), 1):
        name, formula, values, exact = bold("b", first + k), [], [], True
        for i, earlier in enumerate(orthogonal[:k]):
            vector = bold("a", first + i)
            share = Algebraic(b.root, -earlier.vector.share_of(b.vector.entries), ONE, b.scale / earlier.scale)
            formula.append(rf"-\frac{{{vector}^\top {name}}}{{{vector}^\top {vector}}} {vector}")
            values.append(term(size := numerals.brief(share), vector))
            exact &= size.exact
        rest = numerals.column(b.numbers(remainder(b.vector.entries, [x.vector for x in orthogonal[:k]])))
        tidy = numerals.column(a.numbers())
        relation, result = ("=", "") if tidy == rest else (r"\propto", rf" \propto {tidy.latex}")
        rows.append(f"{bold('a', first + k)} &{relation} {added([name, *formula])}")
        numeric = Shown(added([name, *values])).stated if exact else ""
        rows.append(f"&{numeric} {rest.stated}{result}")
    return Display(tuple(rows))


def _normalised(page: Page, problem: Problem, k: int, component: Component, solved: Solved) -> Display:
    numerals, entries = page.numerals, solved.numbers()
    raw, length = numerals.column(entries), numerals.brief(solved.length, 16)
    last = max(j for j, entry in enumerate(solved.vector.entries) if entry)
    sign = "-" * (component.axis[last].compare() != entries[last].compare())
    a = bold("a", k)
    found = rf"{a} {raw.stated}, \qquad \|{a}\| {length.stated}"
    exact = Shown(rf"{sign}\frac{{1}}{{{length.latex}}} {raw.latex}") if raw.exact and length.exact else None
    if length.latex == "1" or exact is None or r"\frac" in length.latex:
        exact = numerals.column(component.axis, ALONE_DIGITS // 2)
    unit = (
        rf"{bold(problem.vector, k)} = {sign}\frac{{{a}}}{{\|{a}\|}} {both(exact, numerals.column(component.axis, 0))}"
    )
    if solved.root.factor.degree == 2 and raw.exact and r"\sqrt" in raw.latex:
        return Display((found, unit))
    return Display((rf"{found}, \qquad {unit}",))


def axes_table(page: Page, problem: Problem, count: int) -> Iterator[Block]:
    analysis, say = page.analysis, page.say
    shown = analysis.components[: min(count, ALL_VARIABLES)]
    variables = abridged(analysis.p, _LISTED_VARIABLES, 10)
    numbers = page.numerals.alike([c.axis[j] for j in variables if j is not None for c in shown])
    notes = ["rounded-table"] * (not all(x.exact for x in numbers)) + ["axes-first"] * (len(shown) < count)
    yield say.paragraph("axes-table", *notes, shown=len(shown), p=count)
    cells = ((Math(number.latex),) for number in numbers)
    gap: tuple[Text, ...] = ((Math(r"\vdots"),),) * (len(shown) + 1)
    yield Table(
        (say.text(problem.row), *((Math(bold(problem.vector, k)),) for k in range(len(shown)))),
        tuple(gap if j is None else (page.name(j), *(next(cells) for _ in shown)) for j in variables),
    )
