"""Reads a normal form back as a matrix expression. It is untrusted: whoever uses the result has it proved."""

from ..kernel.atoms import PI, Statement
from ..kernel.labelling import SYMMETRIC, Factor, connected_parts
from ..kernel.polynomials import DELTA, VALUE, OutOfReach, Polynomial, range_of, scaled
from ..kernel.problem import Problem
from ..terms import terms as t
from .matching import degree, opened


def simplified(facts: list[t.Relation], term: t.Term) -> t.Term:
    """The term as a sum of products of matrices, with no derivative left in it."""
    problem = Problem(facts, t.Relation("=", t.filled(term.shape), term), expand=False)
    row, column = (
        None if size == 1 else problem.positions(size, name)[0] for size, name in zip(term.shape, "rc", strict=True)
    )
    return _Reader(problem).matrix(problem.goals[0].polynomial, row, column, {}) or t.filled(term.shape)


def _size(spelling: str) -> t.Size:
    return int(spelling) if spelling.isdigit() else spelling.removeprefix("_")


def _product(factors: list[t.Term]) -> t.Term:
    result, *rest = factors or [t.ONE]
    for factor in rest:
        result = t.Multiply(result, factor)
    return result


class _Reader:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._symbols = {head: symbol for symbol, head in problem.heads.items()}
        self._depth = 0

    def matrix(
        self, polynomial: Polynomial, row: str | None, column: str | None, names: dict[str, t.Index]
    ) -> t.Term | None:
        self._depth += 1
        parts = []
        for monomial, coefficient in sorted(
            polynomial.items(), key=lambda item: (item[1] < 0, -degree(item[0]), item[0])
        ):
            product = opened(monomial, f"b{self._depth}_")
            factors = self._factors(list(product.factors), product.bound, row, column, names)
            parts.append(_product([t.Constant(coefficient)] * (coefficient != 1) + factors))
        return None if not parts else parts[0] if len(parts) == 1 else t.Add(tuple(parts))

    def _is_nonnegative(self, polynomial: Polynomial) -> bool:
        evident = all(c > 0 and all(self._problem.is_positive(f[0]) for f in m[0]) for m, c in polynomial.items())
        return evident or Statement.of("≥", polynomial) in self._problem.known

    def _members(self, factor: Factor) -> int:
        """How many of its first indices pick a member of a family, and are no axis."""
        head = factor[0]
        if head in self._symbols:
            return len(self._symbols[head].indices)
        if head in self._problem.atoms:
            return sum(slot not in self._problem.atoms[head].axes for slot in self._problem.atoms[head].slots)
        return int(head == VALUE)

    def _factors(
        self,
        factors: list[Factor],
        bound: dict[str, str],
        row: str | None,
        column: str | None,
        names: dict[str, t.Index],
    ) -> list[t.Term]:
        samples = [i for i in bound if any(i in f[1][: self._members(f)] for f in factors)]
        sums = {i: t.Variable("ijkl"[(len(names) + k) % 4], _size(bound[i])) for k, i in enumerate(samples)}
        axes = {i: size for i, size in bound.items() if i not in samples}
        flat = [f for f in factors if len(f[1]) == self._members(f)]
        scalars = [self._term(f, names | sums) for f in flat]
        scalars = [
            x if f[2] == 1 else t.Raised(x, t.Constant(t.ONE.value * f[2])) for x, f in zip(scalars, flat, strict=True)
        ]
        edges: list[Factor] = [(*f[:2], 1) for f in factors if f not in flat for _ in range(int(f[2]))]
        chain = []
        if row:
            chain = self._walk(edges, row, names | sums, stop=column)
        if column and any(column in ix for _, ix, _ in edges):
            chain += [t.Transposed(x) for x in reversed(self._walk(edges, column, names | sums))]
        for _, piece in connected_parts(edges, axes):
            scalars.append(self._closed(piece, names | sums))
        result = [*scalars, *([_product(chain)] if chain else [])]
        for variable in reversed(sums.values()):
            result = [t.Sum(variable, _product(result))]
        return result

    def _walk(
        self, edges: list[Factor], index: str, names: dict[str, t.Index], stop: str | None = None
    ) -> list[t.Term]:
        """Take from `edges` the product that leads away from this index."""
        chain = []
        while edge := next((f for f in edges if index in f[1][self._members(f) :]), None):
            edges.remove(edge)
            term, axes = self._term(edge, names), edge[1][self._members(edge) :]
            forward = term.shape[0] != 1 and axes[0] == index
            chain.append(term if forward or edge[0][-1] == SYMMETRIC else t.Transposed(term))
            if len(axes) == 1 or (index := axes[axes[0] == index]) == stop:
                break
        return chain

    def _closed(self, piece: list[Factor], names: dict[str, t.Index]) -> t.Term:
        end = next((f for f in piece if len(f[1]) == self._members(f) + 1), None)
        if end:
            piece.remove(end)
            vector = self._term(end, names)
            value = _product(
                [vector if vector.shape[0] == 1 else t.Transposed(vector), *self._walk(piece, end[1][-1], names)]
            )
        else:
            value = t.Function("tr", _product(self._walk(piece, piece[0][1][-2], names, stop=piece[0][1][-2])))
        if piece:
            raise OutOfReach("the result is not a product of matrices")
        return value

    def _term(self, factor: Factor, names: dict[str, t.Index]) -> t.Term:
        head, indices, _ = factor

        def index(spelling: str) -> t.Index:
            if spelling in names or ":" not in spelling:
                return names.get(spelling) or _size(spelling)
            return t.Variable(spelling[1:].partition(":")[0], _size(range_of(spelling)) or None)

        members = tuple(map(index, indices[: self._members(factor)]))
        if head in self._symbols and not self._symbols[head].random:
            return t.Ref(self._symbols[head], members)
        if head == PI:
            return t.Pi()
        if head == VALUE:
            return t.Count(members[0])
        if head == DELTA and range_of(indices[0]):
            return t.Identity(_size(range_of(indices[0])))
        atom = self._problem.atoms.get(head)
        if atom is None or atom.kind.startswith(("gram", "power", "product", "matrix-exp", "matrix-pinv")):
            raise OutOfReach("the result is not a product of matrices")
        row, column = atom.axes or (None, None)
        argument = self.matrix(atom.argument, row, column, dict(zip(atom.slots, members, strict=False))) or t.ZERO
        if atom.kind in ("root", "matrix-root", "inverse"):
            return t.Raised(argument, t.MINUS_ONE if atom.kind == "inverse" else t.HALF)
        if atom.kind == "log" and not self._is_nonnegative(atom.argument):
            argument = -argument if self._is_nonnegative(scaled(atom.argument, -1)) else t.Function("norm", argument)
        return argument if atom.kind == "group" else t.Function(atom.kind, argument)
