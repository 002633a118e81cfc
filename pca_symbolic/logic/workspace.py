"""A proof under way: the kernel's view of the problem, the steps so far, and what each of them used."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from ..kernel import rules
from ..kernel.atoms import Statement
from ..kernel.certificate import Combination, Contradiction, Mention, Step, Summand
from ..kernel.functions import Obligation
from ..kernel.labelling import Factor
from ..kernel.polynomials import VALUE, OutOfReach, Polynomial, total
from ..kernel.problem import Problem
from .matching import opened
from .span import Span


class _Watched(dict[Statement, None]):
    """Notes the statements that a rule looks up."""

    def __init__(self, known: dict[Statement, None]) -> None:
        super().__init__(known)
        self.consulted: list[Statement] = []

    def __contains__(self, statement: object) -> bool:
        found = super().__contains__(statement)
        if found and isinstance(statement, Statement):
            self.consulted.append(statement)
        return found


class _Entry(NamedTuple):
    step: Step
    gives: set[Statement | str]
    """New statements, and the heads of new atoms."""
    consulted: list[Statement]


class Workspace:
    def __init__(self, problem: Problem, rows: int) -> None:
        self.problem = problem
        self.rows_left = rows
        self.log: list[_Entry] = []
        self.written: list[Summand] = []
        """The squares in the claim and the facts."""
        self.superseded: set[Statement] = set()
        """Equations that have a handier form among the known ones."""
        self.prepared: set[tuple[object, Statement]] = set()
        """Lemmas, each with an equation that it has been applied to."""
        self.obligations: list[Statement] = []
        """What the last step needed for its terms to be defined, if that is why it failed."""
        problem.known = self._known = _Watched(problem.known)

    def knows(self, sign: str, polynomial: Polynomial) -> bool:
        return self.problem.holds(Statement.of(sign, polynomial))

    def known(self, sign: str) -> list[Statement]:
        return [s for s in self.problem.known if s.sign == sign and s.terms and s not in self.superseded]

    def add(self, step: Step) -> bool:
        """Apply a step, if the kernel accepts it."""
        problem = self.problem
        known, atoms = len(problem.known), len(problem.atoms)
        self._known.consulted, self.obligations, problem.products = [], [], 0
        try:
            rules.apply(problem, step)
        except (rules.Rejected, OutOfReach) as error:
            self.obligations = error.statements if isinstance(error, Obligation) else []
            if isinstance(step, Contradiction):
                problem.forget(known)
            return False
        gives: set[Statement | str] = {*islice(problem.known, known, None), *islice(problem.atoms, atoms, None)}
        if gives or isinstance(step, Mention):
            self.log.append(_Entry(step, gives, list(self._known.consulted)))
        return True

    @contextmanager
    def within(self, rows: int) -> Iterator[None]:
        """For a side goal, which may spend only so much of the budget."""
        aside = self.rows_left - self.allowance(rows)
        self.rows_left -= aside
        try:
            yield
        finally:
            self.rows_left += aside

    def add_multiple(self, equation: Statement, multiplier: Polynomial, names: dict[str, str]) -> Statement | None:
        """Derive an instance of an equation, times a polynomial."""
        parts = ((opened(monomial), coefficient) for monomial, coefficient in multiplier.items())
        return self.add_sum([Summand(c, part.factors, ((equation, names),), part.summed) for part, c in parts])

    def add_sum(self, summands: Sequence[Summand]) -> Statement | None:
        self.problem.products = 0
        value = total(*(rules.value_of(self.problem, summand) for summand in summands))
        statement = Statement.of("=", value)
        return statement if self.add(Combination(statement, tuple(summands))) else None

    def span(self) -> Span:
        return Span(self.problem, self.known("="))

    def allowance(self, rows: int) -> int:
        return max(0, min(rows, self.rows_left))

    def needed(self, goals: Iterable[Statement], start: int = 0) -> tuple[tuple[Step, ...], set[Statement]]:
        """The steps that the goals depend on, and all the statements that those use."""
        wanted, steps = set(goals), []
        heads = {head for goal in wanted for head in heads_of(goal.polynomial)}
        for step, gives, consulted in reversed(self.log[start:]):
            if not (gives.isdisjoint(wanted) and gives.isdisjoint(heads)):
                steps.append(step)
                wanted.update(consulted)
                heads.update(head for statement in consulted for head in heads_of(statement.polynomial))
        return tuple(reversed(steps)), wanted


def heads_of(polynomial: Polynomial) -> set[str]:
    return {head for factors, _ in polynomial for head, _, _ in factors}


def denominators(polynomial: Polynomial) -> tuple[Factor, ...]:
    """What clears the negative powers that are not under a sum. Sizes can stay: matching divides by them freely."""
    powers: dict[tuple[str, tuple[str, ...]], int | Fraction] = {}
    for factors, _ in polynomial:
        for head, indices, power in factors:
            if power < 0 and head != VALUE and all(index[0] != "#" for index in indices):
                powers[head, indices] = max(powers.get((head, indices), 0), -power)
    return tuple((head, indices, power) for (head, indices), power in powers.items())


ONE = Fraction(1)
