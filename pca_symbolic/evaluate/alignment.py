"""Draws that share one orthogonal basis for each dimension, so that vectors are eigenvectors of the matrices.

Data are built from a singular value decomposition in those bases, and the j-th vector goes with the j-th largest
singular value. That meets the facts that are not affine in anything, such as XᵀX u = λ u with uᵀu = 1.
"""

from flint import fmpq, fmpq_mat

from ..terms.terms import SCALAR, Size, Symbol
from .draws import Draws
from .grounding import Constraint, Ground
from .matrices import Matrix, diagonal, identity, matrix, scalar, scaled
from .numbers import square_root
from .planning import Recipe


class Alignment:
    def __init__(self, ground: Ground, draws: Draws, recipe: Recipe) -> None:
        constraints = ground.constraints
        self._ground, self._draws, self._data = ground, draws, recipe.data
        self._bases: dict[int, Matrix] = {}
        self._whitened: dict[int, int] = {}
        self._constraints = constraints
        self._tables: dict[Symbol, list[Matrix]] = {}
        self._members: dict[Symbol, list[int]] = {}
        for cell in sorted({cell for c in constraints for cell in c.degrees}, key=lambda k: ground.cells[k][1:]):
            self._members.setdefault(ground.cells[cell][0], []).append(cell)
        self._samples = {s for s, cells in self._members.items() if len(cells) > 1 and _are_samples(cells, constraints)}
        self._slots: dict[int, int] = {}
        taken: dict[Size, int] = {}
        for symbol in sorted(self._members, key=lambda symbol: (not symbol.indices, symbol.name)):
            if symbol not in self._samples and 1 in symbol.shape:
                axis = symbol.shape[symbol.shape[0] == 1]
                for cell in self._members[symbol]:
                    self._slots[cell] = taken.get(axis, 0)
                    taken[axis] = self._slots[cell] + 1
        self._taken = taken
        self._shift = draws.random.randrange(60) if recipe.shuffled else 0
        self._spectrum = draws.spectrum(taken.get(1, 0))

    def draw(self, cell: int, curved: bool) -> Matrix:
        """A cell with equations that are not affine is taken to need orthonormal columns or rows."""
        symbol, (rows, columns) = self._ground.cells[cell][0], self._ground.shapes[cell]
        if symbol in self._samples:
            return self._sample(symbol, rows, columns)[self._members[symbol].index(cell)]
        if symbol.shape == SCALAR:
            return scalar(fmpq(self._spectrum[self._slots[cell]]))
        if cell in self._slots:
            vector = self._columns(max(rows, columns), self._slots[cell], 1)
            if self._draws.mood.special == "identity" and not symbol.indices:
                # All eigenvalues tie in this mood, so eigenvectors need not be orthogonal.
                vector = self._draws.styled("orthonormal", max(rows, columns), 1)
            length = 1 if curved else self._draws.random.choice((2, 3, -2))
            return (vector if columns == 1 else vector.transpose()) * length
        if curved and (not self._data.startswith("white") or rows == columns):
            axis, count = symbol.shape[rows < columns], min(rows, columns)
            first = self._taken.get(axis, 0)
            first = first if first + count <= max(rows, columns) else 0
            self._taken[axis] = first + count
            frame = self._columns(max(rows, columns), first, count)
            return frame if rows >= columns else frame.transpose()
        if symbol.shape[0] == symbol.shape[1]:
            return self._decomposed(rows, columns)
        return self._table(rows, columns) if rows >= columns else self._table(columns, rows).transpose()

    def _basis(self, size: int) -> Matrix:
        if size not in self._bases:
            self._bases[size] = self._draws.orthogonal(size)
        return self._bases[size]

    def _columns(self, size: int, first: int, count: int) -> Matrix:
        basis = self._basis(size)
        return fmpq_mat(
            size, count, [basis[i, (first + j + self._shift) % size] for i in range(size) for j in range(count)]
        )

    def _decomposed(self, rows: int, columns: int) -> Matrix:
        middle = diagonal(rows, columns, self._draws.spectrum(min(rows, columns)))
        if self._shift % 3 == 1 and rows == columns:
            middle -= identity(rows) * self._draws.random.choice((3, 12))
        return self._basis(rows) * middle * self._basis(columns).transpose()

    def _table(self, rows: int, columns: int) -> Matrix:
        """A sample in each row."""
        if self._data == "plain":
            return self._decomposed(rows, columns)
        if self._data.startswith("white"):
            table = self.white(rows, columns)
        else:
            spread = diagonal(columns, columns, self._draws.spectrum(columns))
            table = self._contrasts(rows, 0, columns) * spread * self._basis(columns).transpose()
        if self._data.endswith("shifted"):
            table = table + fmpq_mat(rows, 1, [1] * rows) * self._draws.generic(1, columns)
        return table

    def _contrasts(self, rows: int, first: int, columns: int) -> Matrix:
        """Helmert's, longest first: orthogonal to each other and to a column of ones. Zero once they run out."""
        lasts = [max(rows - 1 - first - j, 0) for j in range(columns)]
        return fmpq_mat([[1 if i < last else -last if i == last else 0 for last in lasts] for i in range(rows)])

    def white(self, rows: int, columns: int) -> Matrix:
        """Columns of mean 0 and variance 1, uncorrelated with each other and with those of earlier tables."""
        first = self._whitened.get(rows, 0)
        self._whitened[rows] = first + columns
        if rows.bit_count() == 1 and first + columns < rows:
            hadamard = fmpq_mat([[(-1) ** (i & j).bit_count() for j in range(1, rows)] for i in range(rows)])
            return hadamard * self._columns(rows - 1, first, columns)
        contrasts = self._contrasts(rows, first, columns)
        squares = contrasts.transpose() * contrasts
        factors = [square_root(rows / (squares[j, j] or fmpq(1))) for j in range(columns)]
        return matrix(rows, columns, [x * factors[k % columns] for k, x in enumerate(contrasts.entries())])

    def _sample(self, symbol: Symbol, rows: int, columns: int) -> list[Matrix]:
        if symbol not in self._tables:
            table = self._table(len(self._members[symbol]), rows * columns)
            if self._data.startswith("white") and self._has_free_scale(symbol):
                table = scaled(table, fmpq(self._draws.random.randint(2, 4)))
            self._tables[symbol] = [matrix(rows, columns, row) for row in table.tolist()]
        return self._tables[symbol]

    def _has_free_scale(self, symbol: Symbol) -> bool:
        """As with Cov(ε) = σ² I, where a variance of 1 would hide the difference between σ and σ²."""
        member = self._members[symbol][0]
        cells = (
            self._ground.cells[cell] for c in self._constraints if c.degrees.get(member, 0) > 1 for cell in c.degrees
        )
        return any(cell[0].shape == SCALAR and cell[0] not in self._samples for cell in cells)


def _are_samples(cells: list[int], constraints: list[Constraint]) -> bool:
    """Members of a family are data, not a frame, if the facts only ever speak of them together."""
    return not any(sum(cell in c.degrees for cell in cells) == 1 and c.subject is None for c in constraints)
