"""Certificates: plain data, which anyone may write. Each step adds one statement to those that are known."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from ..terms.terms import Term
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
class SameArgument:
    """Two atoms of one kind are equal if their arguments are."""

    first: str
    second: str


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
class Contradiction:
    """P ≠ 0, since the steps lead from P = 0 to Q = 0, and Q ≠ 0 is known."""

    polynomial: Polynomial
    steps: tuple[Step, ...]
    absurd: Polynomial


Step = (
    Combination
    | Instance
    | Squeeze
    | CompareSquares
    | ZeroNorm
    | SameArgument
    | SquareInverse
    | Singular
    | Contradiction
)


@dataclass(frozen=True)
class Certificate:
    steps: tuple[Step, ...] = ()
    expand: bool = False
    optima: tuple[Term, Term] | None = None
    """For a claim about optima: the scale and the offset by which the steps compare the objectives."""
