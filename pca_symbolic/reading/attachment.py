"""Which statements of a formula each of its conditions belongs to.

Conditions follow their statements, as in ``a_i = 1 (i ≤ q), a_i = 0 (i > q)``, unless the formula opens with one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..latex import tree
from .meaning.conditions import is_index_condition, is_whole_range
from .meaning.names import free_letters, letters_in, spelled

Conditions = tuple[tree.Chain, ...]
ARROWS = ("⇒", "⇔")


@dataclass
class _Case:
    statements: list[tree.Clause] = field(default_factory=list)
    conditions: list[tree.Chain] = field(default_factory=list)


def is_condition(clause: tree.Clause) -> bool:
    return clause.joint == "∀" or is_index_condition(clause.chain)


def is_a_bound(clause: tree.Clause | tree.Unread) -> bool:
    """Such as ``x > 0``, of a letter that is no index."""
    match clause:
        case tree.Clause(chain=tree.Chain(tree.Name(), (tree.Link("<" | "≤" | ">" | "≥" | "≠", tree.Number()),))):
            return not is_condition(clause)
    return False


def with_its_bound(clauses: Sequence[tree.Clause | tree.Unread]) -> Sequence[tree.Clause | tree.Unread]:
    """The one at the end of ``|x| = x (x > 0)`` says where the rest holds."""
    *rest, last = clauses
    # After a definition, it says what the letters are from there on.
    heads = (tree.factors(x.chain.first)[0] for x in rest if isinstance(x, tree.Clause) and x.chain.first)
    if rest and isinstance(last, tree.Clause) and is_a_bound(last) and not any(map(spelled, heads)):
        return (*rest, replace(last, joint=last.joint if last.joint in (*ARROWS, "s.t.") else "if"))
    return clauses


def _cases(clauses: Sequence[tree.Clause]) -> list[_Case]:
    cases = [_Case()]
    opening = bool(clauses) and is_condition(clauses[0])
    closed_too = opening and is_condition(clauses[-1])
    for clause in clauses:
        case, condition = cases[-1], is_condition(clause)
        if case.statements and case.conditions and condition == opening and not closed_too:
            cases.append(case := _Case())
        if condition:
            case.conditions.append(clause.chain)
        else:
            case.statements.append(clause)
    return cases


def _own(clause: tree.Clause, case: _Case) -> list[tree.Chain]:
    """In ``u_i^T u_i = 1, u_i^T u_j = 0 (i ≠ j)``, the comparison is only for the statement that has both indices."""
    free = free_letters(clause.chain)
    indices = [free_letters(other.chain) for other in case.statements]

    def is_for_another(condition: tree.Chain) -> bool:
        letters = letters_in(condition)
        return not is_whole_range(condition) and any(letters <= other and not letters <= free for other in indices)

    return [condition for condition in case.conditions if not is_for_another(condition)]


def _borrowed(clause: tree.Clause, own: Sequence[tree.Chain], others: Sequence[tree.Chain]) -> list[tree.Chain]:
    """A range such as ``i = 1, ..., q`` is written once, for each statement that does not bound that index itself."""
    free, found = free_letters(clause.chain), list[tree.Chain]()
    for condition in filter(is_whole_range, others):
        bounds = (each for each in (*own, *found) if is_whole_range(each) or not letters_in(each) <= free)
        if letters_in(condition) & free - {letter for each in bounds for letter in letters_in(each)}:
            found.append(condition)
    return found


def attached(clauses: Sequence[tree.Clause]) -> dict[int, Conditions]:
    """The conditions of each clause that is not one itself, by its identity."""
    cases, found = _cases(clauses), dict[int, Conditions]()
    before: Conditions = ()
    for case in cases:
        others = [condition for other in cases if other is not case for condition in other.conditions]
        for clause in case.statements:
            own = _own(clause, case) or (before if clause.joint in ARROWS else ())
            before = found[id(clause)] = (*own, *_borrowed(clause, own, others))
    return found
