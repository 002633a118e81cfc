"""Angles, logarithms, exponentials, products over an index and determinants of normal forms, and their derivatives.

The atom "log" is log |x|. It turns products into sums whatever their signs, and is log x wherever that is defined.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from . import axioms
from .atoms import PI, Atoms, axes_of, prime_factors
from .labelling import Factor, renamed
from .polynomials import (
    DELTA,
    OutOfReach,
    Polynomial,
    bound_of,
    constant,
    difference,
    range_of,
    scaled,
    total,
    variables,
)

_MOST_TURNS = 24


class Elementary(Atoms):
    def cosine_and_sine(self, angle: Polynomial) -> tuple[Polynomial, Polynomial]:
        """By the addition formulas, in the sines and cosines of single monomials."""
        self.axioms.add(axioms.ANGLES)
        cosine, sine = constant(1), constant(0)
        for monomial, coefficient in sorted(angle.items()):
            if monomial == (((PI, (), 1),), ()) and 12 % coefficient.denominator == 0:
                roots, turns = (self.root(constant(6)), self.root(constant(2))), int(coefficient * 12) % 24
                c, s = (total(*roots, weights=(Fraction(1, 4), Fraction(sign, 4))) for sign in (1, -1))
            else:
                base, turns = {monomial: Fraction(1, coefficient.denominator)}, coefficient.numerator
                c, s = (self.applied(kind, base) for kind in ("cos", "sin"))
            if abs(turns) > _MOST_TURNS:
                raise OutOfReach("an angle is too large a multiple")
            s = s if turns > 0 else scaled(s, -1)
            for _ in range(abs(turns)):
                cosine, sine = (
                    difference(self.product(cosine, c), self.product(sine, s)),
                    total(self.product(sine, c), self.product(cosine, s)),
                )
        return cosine, sine

    def exp(self, polynomial: Polynomial) -> Polynomial:
        """A product of rational powers of the exponentials of single monomials."""
        self.axioms.add(axioms.LOGARITHMS)
        return self.term([(*self.atom("exp", {m: Fraction(1)})[:2], c) for m, c in polynomial.items()], {})

    def log(self, polynomial: Polynomial) -> Polynomial:
        """Of the absolute value, which must not be zero."""
        self.axioms.add(axioms.LOGARITHMS)
        number, factors = self.factorised(polynomial)
        primes = prime_factors(abs(number.numerator))
        primes.subtract(prime_factors(number.denominator))
        logs = [self.applied("log", constant(prime)) for prime in primes] + [self._log(*f[:2]) for f in factors]
        return total(*logs, weights=[*primes.values(), *(power for _, _, power in factors)])

    def _log(self, head: str, indices: tuple[str, ...]) -> Polynomial:
        if self.kind(head) not in ("exp", "root", "product"):
            return self.applied("log", self.factor(head, *indices))
        atom = self.atoms[head]
        over = {axis: self.fresh(range_of(axis)) for axis in atom.axes[:1]}
        argument = self.at(atom.argument, dict(zip(atom.slots, indices, strict=True)) | over)
        if atom.kind == "exp":
            return argument
        return self.summed(self.log(argument), *over.values()) if over else scaled(self.log(argument), Fraction(1, 2))

    def product_over(self, polynomial: Polynomial, variable: str) -> Polynomial:
        """Factor by factor. If the polynomial lacks the variable, this is its power, with the range as exponent."""
        size = range_of(variable)
        if not polynomial or polynomial == constant(1):
            return polynomial
        if size.isdigit() and (variable not in variables(polynomial) or self.written_out(size)):
            return self.product(*(self.at(polynomial, {variable: str(k + 1)}) for k in range(int(size))))
        self.axioms.add(axioms.POWERS)
        number, factors, rest = self.content(polynomial)
        sign = -1 if all(coefficient < 0 for coefficient in rest.values()) else 1
        parts = [self._product(constant(number), 1, variable, positive=True)]
        parts += [self._product(base, 1, variable, positive=False) for base in (constant(sign), scaled(rest, sign))]
        for head, indices, power in factors:
            positive = self.is_positive(head) or (power < 0 and self.kind(head) == "root")
            parts.append(self._product(self.factor(head, *indices), power, variable, positive))
        return self.product(*parts)

    def _product(self, base: Polynomial, power: int | Fraction, variable: str, positive: bool) -> Polynomial:
        size = range_of(variable)
        if base == constant(1):
            return base
        if size.isdigit() and variable not in variables(base) and power.denominator == 1:
            value = self.product(*[self.product_over(base, variable)] * abs(int(power)))
            return value if power > 0 else self.reciprocal(value)
        if positive:
            return self.exp(scaled(self.summed(self.log(base), variable), power))
        # The atom runs over the row variable, so any index of the base that is spelled like an axis is set aside.
        aside = {axis: self.fresh(size) for axis in axes_of(size) if axis != variable}
        head, indices, _ = self.atom("product", self.at(base, aside | {variable: axes_of(size)[0]}), size)
        if power < 0:
            self.not_zero((head, indices, 1))
        return self.at(self.term([(head, indices, power)], {}), {new: old for old, new in aside.items()})

    def determinant(self, matrix: Polynomial, size: str) -> Polynomial:
        self.axioms.add(axioms.DETERMINANTS)
        if (entries := self.diagonal(matrix, size)) is not None:
            return self.product_over(entries, axes_of(size)[0])
        number, factors, rest = self.content(matrix, axes_of(size))
        sign = -1 if all(turn[min(turn)] < 0 for turn in (rest, self.flipped(rest, size))) else 1
        scale = self.product_over(scaled(self.term(factors, {}), sign * number), self.fresh(size))
        return self.product(scale, self.applied("det", scaled(rest, sign), size))

    def function(self, kind: str, argument: Polynomial, size: str = "") -> Polynomial:
        """The value that an atom of this kind stands for. A matrix's function acts on a diagonal entry by entry."""
        family, _, exponent = kind.partition(" ")
        of_scalar: dict[str, Callable[[Polynomial], Polynomial]] = {
            "root": self.root,
            "matrix-root": self.root,
            "inverse": self.reciprocal,
            "power": lambda base: self.product_over(base, self.fresh(exponent)),
            "log": self.log,
            "exp": self.exp,
            "matrix-exp": self.exp,
            "cos": lambda angle: self.cosine_and_sine(angle)[0],
            "sin": lambda angle: self.cosine_and_sine(angle)[1],
        }
        if not size:
            return of_scalar[family](argument) if family in of_scalar else self.applied(kind, argument)
        if kind in ("det", "product"):
            return self.determinant(argument, size) if kind == "det" else self.product_over(argument, axes_of(size)[0])
        if family in of_scalar and (entries := self.diagonal(argument, size)) is not None:
            return self.product(self.factor(DELTA, *axes_of(size)), of_scalar[family](entries))
        if family != "power":
            return self.inverse(argument, size) if kind == "inverse" else self.applied(kind, argument, size)
        number, factors, rest = self.content(argument, axes_of(size))
        return self.product(of_scalar[family](scaled(self.term(factors, {}), number)), self.applied(kind, rest, size))

    def substituted(self, polynomial: Polynomial, old: str, new: str) -> Polynomial:
        """With one symbol's head for another's, inside the atoms too."""

        @cache
        def argument(head: str) -> Polynomial:
            return self.substituted(self.atoms[head].argument, old, new)

        def changed(head: str, indices: tuple[str, ...], power: int | Fraction) -> Polynomial:
            atom = self.atoms.get(head)
            if atom is None or (value := argument(head)) == atom.argument:
                return self.term([(new if head == old else head, indices, power)], {})
            if atom.kind == "exp":
                value, power = scaled(value, power), 1
            if atom.kind != "group":
                value = self.function(atom.kind, value, range_of(atom.axes[0]) if atom.axes else "")
            value = self.at(self.reciprocal(value) if power < 0 else value, dict(zip(atom.slots, indices, strict=True)))
            return self.product(*[value] * abs(int(power)))

        parts = []
        for monomial in polynomial:
            names = {index: self.fresh(size) for index, size in bound_of(monomial).items()}
            factors = (changed(*factor) for factor in renamed(monomial[0], names))
            parts.append(self.summed(self.product(constant(1), *factors), *names.values()))
        return total(*parts, weights=polynomial.values())

    def derivative(self, polynomial: Polynomial, head: str, at: tuple[str, ...]) -> Polynomial:
        """By the entry of this head at these indices: the product rule, one factor at a time."""
        parts, weights = [], []
        slots = tuple(f"d{k}:" for k in range(len(at)))
        slopes = {head: (slots, self.term([(DELTA, pair, 1) for pair in zip(slots, at, strict=True)], {}))}
        for monomial, coefficient in polynomial.items():
            for place, (other, indices, power) in enumerate(monomial[0]):
                if other in self.atoms and other not in slopes:
                    slopes[other] = self.atoms[other].slots, self._chain_rule(other, head, at)
                if other in slopes:
                    slots, slope = slopes[other]
                    rest: list[Factor] = [*monomial[0][:place], (other, indices, power - 1), *monomial[0][place + 1 :]]
                    parts.append(self.combine(slope, dict(zip(slots, indices, strict=True)), rest, bound_of(monomial)))
                    weights.append(coefficient * power)
        return total(*parts, weights=weights)

    def _chain_rule(self, name: str, head: str, at: tuple[str, ...]) -> Polynomial:
        atom = self.atoms[name]
        inner = self.derivative(atom.argument, head, at)
        if not inner or atom.kind == "group":
            return inner
        itself = self.factor(name, *atom.slots)
        if atom.kind in ("inverse", "det"):
            size = range_of(atom.axes[0])
            inverse = self.inverse(atom.argument, size)
            left = self.matrix_product(inverse, inner, size)
            if atom.kind == "inverse":
                return scaled(self.matrix_product(left, inverse, size), -1)
            return self.product(itself, self.summed(self.product(left, self.factor(DELTA, *atom.axes)), *atom.axes))
        if atom.kind in ("root", "log"):
            return self.product(inner, self.reciprocal(scaled(itself, 2) if atom.kind == "root" else atom.argument))
        if atom.kind == "product":
            return self.product(itself, self.summed(self.product(inner, self.reciprocal(atom.argument)), atom.axes[0]))
        if atom.kind in ("sin", "cos"):
            cosine, sine = self.cosine_and_sine(atom.argument)
            return self.product(inner, cosine if atom.kind == "sin" else scaled(sine, -1))
        if atom.kind == "exp":
            return self.product(inner, itself)
        raise OutOfReach(f"it differentiates a {atom.kind.partition(' ')[0]}")
