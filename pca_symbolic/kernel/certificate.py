"""Certificates: plain data, which anyone may write. Each step adds to the statements that are known."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from ..terms.terms import Relation, Term
from .atoms import Statement
from .labelling import Factor
from .polynomials import Polynomial


@dataclass(frozen=True)
class Summand:
    """The product of a coefficient, factors, known statements and a square, summed over some variables.

    It is zero if a premise is an equation. It is not negative if the premises and the other parts are not.
    """

    coefficient: Fraction
    factors: tuple[Factor, ...] = ()
    premises: tuple[tuple[Statement, dict[str, str]], ...] = ()
    """Each with the indices that its variables take."""
    summed: tuple[str, ...] = ()
    square: Polynomial | None = None


@dataclass(frozen=True)
class Combination:
    """The statement's polynomial, times scales that are known not to be zero, is the sum of the summands."""

    statement: Statement
    summands: tuple[Summand, ...]
    scales: tuple[Polynomial, ...] = ()
    denominators: tuple[Factor, ...] = ()
    """Further scales, which cancel the polynomial's negative powers."""


@dataclass(frozen=True)
class Instance:
    """A statement that something is not zero, at indices within its ranges, and times a number that is not zero."""

    premise: Statement
    names: dict[str, str]
    factor: Fraction


@dataclass(frozen=True)
class Squeeze:
    """From P ≥ 0 and -P ≥ 0, P = 0."""

    polynomial: Polynomial


@dataclass(frozen=True)
class CompareSquares:
    """From B ≥ 0 and B² - A² ≥ 0, B - A ≥ 0."""

    larger: Polynomial
    smaller: Polynomial


@dataclass(frozen=True)
class ZeroNorm:
    """From ΣQ² = 0, summed over some of its variables, Q = 0."""

    polynomial: Polynomial
    summed: tuple[str, ...]


@dataclass(frozen=True)
class Rewrite:
    """From an atom's argument being equal to a value, the atom is the same function of that value."""

    head: str
    value: Polynomial
    member: tuple[str, ...] = ()
    """Fixed indices for its first slots, if it is only that member which is meant."""


@dataclass(frozen=True)
class SquareInverse:
    """For square matrices, from AB = I, BA = I."""

    left: Polynomial
    right: Polynomial
    size: str


@dataclass(frozen=True)
class Singular:
    """From Mv = 0 and vᵀv ≠ 0, det M = 0. The vector is in the row variable."""

    determinant: str
    vector: Polynomial


@dataclass(frozen=True)
class Exponentiate:
    """P = 0 if and only if exp P = 1. Where it is only mentioned, neither is known, and just the atoms are made."""

    polynomial: Polynomial
    only_mentioned: bool = False


@dataclass(frozen=True)
class Restrict:
    """From WᵀW = I and MW = WN, f(M) W = W f(N), for an atom f(M). With a square W, det M = det N.

    W is in the row variable of M and the column variable of N, which has this size.
    """

    head: str
    basis: Polynomial
    value: Polynomial
    size: str
    transposed: bool = False
    """Whether M is the transpose of the atom's argument."""


@dataclass(frozen=True)
class Exponential:
    """x = exp log |x| for a root, a product or a logarithm's argument x that is positive. Squared, for one not zero."""

    head: str
    squared: bool = False


@dataclass(frozen=True)
class Mention:
    """Makes the atoms of a relation, which must be known to be defined. It does not say that the relation holds."""

    relation: Relation


@dataclass(frozen=True)
class Cite:
    """The conclusions of a law in the table of axioms, with these terms for its letters. Its premises are known."""

    law: str
    values: dict[str, Term]


@dataclass(frozen=True)
class Contradiction:
    """P ≠ 0, since the steps lead from P = 0 to Q = 0, and Q ≠ 0 is known."""

    polynomial: Polynomial
    steps: tuple[Step, ...]
    absurd: Polynomial


Deduction = Combination | Instance | Squeeze | CompareSquares | ZeroNorm | SquareInverse | Singular
Extension = Exponentiate | Restrict | Rewrite | Exponential | Mention | Cite
"""These make atoms, which last, so they cannot be used under a supposition."""
Step = Deduction | Extension | Contradiction


@dataclass(frozen=True)
class Certificate:
    steps: tuple[Step, ...] = ()
    expand: bool = False
    optima: tuple[Term, Term] | None = None
    """For a claim about optima: the scale and the offset by which the steps compare the objectives."""
