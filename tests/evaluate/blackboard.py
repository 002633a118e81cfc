"""Terms written with Python's operators."""

from dataclasses import dataclass
from fractions import Fraction

from pca_symbolic.terms import terms as t


def term(x):
    return x.term if isinstance(x, Expression) else t.Constant(Fraction(x))


@dataclass(frozen=True, eq=False)
class Expression:
    term: t.Term

    def __add__(self, other):
        return Expression(t.Add((self.term, term(other))))

    def __sub__(self, other):
        return Expression(t.minus(self.term, term(other)))

    def __rsub__(self, other):
        return Expression(t.minus(term(other), self.term))

    def __mul__(self, other):
        return Expression(t.Multiply(self.term, term(other)))

    def __rmul__(self, other):
        return Expression(t.Multiply(term(other), self.term))

    def __truediv__(self, other):
        return Expression(t.Raised(term(other), t.MINUS_ONE)) * self

    def __pow__(self, other):
        return Expression(t.Raised(self.term, term(other)))

    def __neg__(self):
        return -1 * self

    def __getitem__(self, index):
        if isinstance(index, tuple):
            return Expression(t.Entry(self.term, *index))
        return Expression(t.Ref(self.term.symbol, (index,)))

    @property
    def T(self):
        return Expression(t.Transposed(self.term))

    def _related(self, sign, other, reverse=False):
        other = term(other) if isinstance(other, Expression) else t.filled(self.term.shape, term(other))
        return t.Relation(sign, other, self.term) if reverse else t.Relation(sign, self.term, other)

    def __eq__(self, other):
        return self._related("=", other)

    def __ne__(self, other):
        return self._related("≠", other)

    def __le__(self, other):
        return self._related("≤" if self.term.shape == t.SCALAR else "⪯", other)

    def __ge__(self, other):
        return self._related("≤" if self.term.shape == t.SCALAR else "⪯", other, reverse=True)

    def __lt__(self, other):
        return self._related("<" if self.term.shape == t.SCALAR else "≺", other)

    def __gt__(self, other):
        return self._related("<" if self.term.shape == t.SCALAR else "≺", other, reverse=True)


def symbols(names, rows=1, columns=1, **options):
    return [Expression(t.Ref(t.Symbol(name, (rows, columns), **options))) for name in names.split()]


def defined(name, body, *indices):
    return Expression(t.Ref(t.Symbol(name, body.term.shape, indices, body.term)))


def _function(name):
    return lambda x: Expression(t.Function(name, term(x)))


tr, det, norm, rank, sin, cos, log, exp, largest = map(
    _function, ("tr", "det", "norm", "rank", "sin", "cos", "log", "exp", "max-eigenvalue")
)
pi = Expression(t.Pi())


def sqrt(x):
    return Expression(t.Raised(term(x), t.HALF))


def eye(size):
    return Expression(t.Identity(size))


def ones(size):
    return Expression(t.filled((size, 1), t.ONE))


def count(index):
    return Expression(t.Count(index))


def delta(i, j, relation="="):
    return Expression(t.Indicator(relation, i, j))


def total(variable, body):
    return Expression(t.Sum(variable, body.term))


def mean(body):
    return Expression(t.Expectation(body.term))


def gradient(body, variable):
    return Expression(t.Derivative(body.term, variable.term))


def at(body, variable, value):
    return Expression(t.At(body.term, ((variable.term.symbol, term(value)),)))


def explicit(*rows):
    return Expression(t.Explicit(tuple(tuple(map(term, row)) for row in rows)))
