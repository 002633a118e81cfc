"""Data with prescribed second moments. Equations such as XᵀX = S are not affine in X, but they are in XᵀX."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations_with_replacement, islice

from flint import fmpq_mat

from .alignment import Alignment
from .draws import Draws
from .evaluation import Scope
from .flats import Flat
from .matrices import Matrix, identity, matrix
from .numbers import ZERO, Number, certain_sign, reciprocal, square_root
from .planning import Step
from .probes import Point, Probes


def coloured_matrices(probes: Probes, scope: Scope, step: Step) -> Iterator[Point]:
    """For equations in XᵀX, or in X Xᵀ."""
    (cell,) = step.block
    rows, columns = probes.ground.shapes[cell]
    if min(rows, columns) == 1 or any(equation.degrees.get(cell) != 2 for equation in step.curved):
        return
    frame = probes.draws.styled("orthonormal", rows, columns)

    def point(wide: bool, factor: Matrix) -> Point:
        return list((factor.transpose() * frame if wide else frame * factor).entries())

    def residual(wide: bool, factor: Matrix) -> list[Number]:
        return probes.residuals(probes.moved(scope, step.block, point(wide, factor)), step.curved)

    for wide in (False, True) if rows == columns else (rows < columns,):
        factor = _colouring(min(rows, columns), partial(residual, wide), probes.draws)
        if factor is not None and probes.accepts(probes.moved(scope, step.block, point(wide, factor)), step.affine, []):
            yield point(wide, factor)


def coloured_outcomes(probes: Probes, scope: Scope, alignment: Alignment) -> dict[int, Point]:
    """Values for the random symbols that meet the equations that are about them alone."""
    ground, draws, outcomes = probes.ground, probes.draws, len(scope.world.weights)
    equations = [c for c in ground.constraints if c.relation.sign == "=" and all(ground.cells[k][2] for k in c.degrees)]
    block = tuple(sorted({k for c in equations for k in c.degrees}, key=lambda k: (ground.cells[k][2], k)))
    size, uneven = divmod(sum(map(ground.entries, block)), outcomes)
    if uneven or all(equation.is_affine(block) for equation in equations):
        return {}
    white = alignment.white(outcomes, size)
    shift = fmpq_mat(outcomes, 1, [draws.random.randrange(2)] * outcomes) * draws.generic(1, size)

    def residual(factor: Matrix) -> list[Number]:
        return probes.residuals(probes.moved(scope, block, (white * factor + shift).entries()), equations)

    factor = _colouring(size, residual, draws)
    if factor is None:
        return {}
    entries = iter((white * factor + shift).entries())
    return {cell: list(islice(entries, ground.entries(cell))) for cell in block}


def _colouring(size: int, residual: Callable[[Matrix], list[Number]], draws: Draws) -> Matrix | None:
    """A square F at which the residual vanishes, on the guess that it is an affine function of FᵀF."""
    pairs = list(combinations_with_replacement(range(size), 2))

    def probe(*places: int) -> Matrix:
        entries = residual(fmpq_mat(size, size, [int(k in places) for k in range(size * size)]))
        return matrix(1, len(entries), entries)

    offset = probe()
    squares = [probe(a) - offset for a in range(size)]
    slopes = [squares[a] if a == b else probe(a, b) - offset - squares[a] - squares[b] for a, b in pairs]
    entries = [x for row in (*slopes, offset) for x in row.entries()]
    flat = Flat.of(matrix(len(pairs) + 1, offset.ncols(), entries).transpose())
    if flat is None:
        return None
    for target in (draws.definite(size, strictly=True), identity(size)):
        moments = dict(zip(pairs, flat.nearest([target[pair] for pair in pairs]), strict=True))
        if (factor := _cholesky(size, moments)) is not None:
            return factor
    return None


def _cholesky(size: int, moments: dict[tuple[int, int], Number]) -> Matrix | None:
    entries: list[Number] = []
    for a in range(size):
        side = certain_sign(moments[a, a])
        if side < 0:
            return None
        scale = reciprocal(moments[a, a]) if side else ZERO
        entries += [moments[a, b] * square_root(scale) if b >= a else ZERO for b in range(size)]
        for b, c in combinations_with_replacement(range(a + 1, size), 2):
            moments[b, c] = moments[b, c] - moments[a, b] * moments[a, c] * scale
    return matrix(size, size, entries)
