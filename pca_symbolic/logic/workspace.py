"""A proof under way: the kernel's view of the problem, the steps so far, and what each of them used."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ..kernel import rules
from ..kernel.atoms import Statement
from ..kernel.certificate import Combination, Step, Summand
from ..kernel.labelling import Factor
from ..kernel.polynomials import VALUE, Polynomial, total
from ..kernel.problem import Problem
from .matching import opened
from .span import Span


class _Watched(dict[Statement, None]):
    """Notes the statements that a rule looks up."""

    def __init__(self, known: Iterable[Statement], consulted: list[Statement]) -> None:
        super().__init__(dict.fromkeys(known))
        self.consulted = consulted

    def __contains__(self, statement: object) -> bool:
        found = super().__contains__(statement)
        if found and isinstance(statement, Statement):
            self.consulted.append(statement)
        return found


class Workspace:
    def __init__(self, problem: Problem, rows: int) -> None:
        self.problem = problem
        self.rows_left = rows
        self.log: list[tuple[Step, Statement, list[Statement]]] = []
        self.written: list[Summand] = []
        """The squares in the claim and the facts."""
        self.superseded: set[Statement] = set()
        """Equations that have a handier form among the known ones."""

    def knows(self, sign: str, polynomial: Polynomial) -> bool:
        return Statement.of(sign, polynomial) in self.problem.known

    def known(self, sign: str) -> list[Statement]:
        return [s for s in self.problem.known if s.sign == sign and s.terms and s not in self.superseded]

    def add(self, step: Step) -> bool:
        """Apply a step, if the kernel accepts it."""
        consulted: list[Statement] = []
        before = self.problem.known
        self.problem.known, self.problem.products = _Watched(before, consulted), 0
        try:
            conclusion = rules.conclusion(self.problem, step)
        except rules.Rejected:
            return False
        finally:
            self.problem.known = before
        if conclusion not in before:
            before[conclusion] = None
            self.log.append((step, conclusion, consulted))
        return True

    def add_multiple(self, equation: Statement, multiplier: Polynomial, names: dict[str, str]) -> Statement | None:
        """Derive an instance of an equation, times a polynomial."""
        parts = ((opened(monomial), coefficient) for monomial, coefficient in multiplier.items())
        return self.add_sum([Summand(c, part.factors, ((equation, names),), part.summed) for part, c in parts])

    def add_sum(self, summands: Sequence[Summand]) -> Statement | None:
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
        for step, conclusion, consulted in reversed(self.log[start:]):
            if conclusion in wanted:
                steps.append(step)
                wanted.update(consulted)
        return tuple(reversed(steps)), wanted


def denominators(polynomial: Polynomial) -> tuple[Factor, ...]:
    """What clears the negative powers that are not under a sum. Sizes can stay: matching divides by them freely."""
    powers: dict[tuple[str, tuple[str, ...]], int] = {}
    for factors, _ in polynomial:
        for head, indices, power in factors:
            if power < 0 and head != VALUE and all(index[0] != "#" for index in indices):
                powers[head, indices] = max(powers.get((head, indices), 0), -power)
    return tuple((head, indices, power) for (head, indices), power in powers.items())


ONE = Fraction(1)
