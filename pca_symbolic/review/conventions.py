"""Slips that show in the notation alone, whatever the symbols mean."""

from dataclasses import replace

from ..latex import tree
from ..latex.printer import to_latex
from ..reading.meaning.expressions import free_letters, swapped
from ..reading.meaning.names import letter_of, spelled
from ..reading.meaning.patterns import broken_pattern
from .claims import Decision
from .links import Statement
from .verdicts import Verdict


def notation_slip(statement: Statement, first: bool) -> Decision | None:
    """`first` says whether the left side has yet to be looked at."""
    for side in (statement.left, statement.link.right)[not first :]:
        for part in tree.walk(side):
            rows = part.rows if isinstance(part, tree.Matrix) else ()
            if rows and (broken := broken_pattern(rows)):
                example = {
                    "sizes": {},
                    "indices": {},
                    "values": {},
                    "left": to_latex(broken.cell),
                    "right": to_latex(broken.expected),
                }
                return Decision(Verdict("refuted", broken.reason, counterexample=example), span=broken.span)
    return (_bare_mean(statement) or _idle_index(statement)) if first else None


def _bare_mean(statement: Statement) -> Decision | None:
    """A mean that is defined as the plain sum."""
    name, total = spelled(statement.left), statement.link.right
    if not (name and isinstance(total, tree.BigOperator) and total.kind == "sum" and total.upper):
        return None
    member = spelled(total.body)
    if name.name.accents != ("bar",) or not member or member.name.letter != name.name.letter or member.name.accents:
        return None
    mended = tree.Product((tree.Quotient(tree.Number("1"), total.upper), total))
    example = {
        "sizes": {to_latex(total.upper): 2},
        "indices": {},
        "values": {to_latex(total.body): "1"},
        "left": "1",
        "right": "2",
    }
    reason = f"a bar marks a mean, but this is the sum; the mean is {to_latex(mended)}"
    return Decision(Verdict("refuted", reason, counterexample=example), span=total.span)


def _idle_index(statement: Statement) -> Decision | None:
    """A sum whose terms have an index, but not the one that it runs over."""
    right = statement.link.right
    parts = list(tree.walk(right))
    sums = [part for part in parts if isinstance(part, tree.BigOperator)]
    bound = {letter_of(index) for total in sums for index in total.indices}
    for total in sums:
        inside = list(tree.walk(total.body))
        own, used = set(map(letter_of, total.indices)), free_letters(total.body)
        plain = not any(
            isinstance(x, tree.BigOperator | tree.Dots | tree.Addition) or getattr(x, "accents", ()) for x in inside
        )
        mentioned = {letter_of(x) for x in inside if isinstance(x, tree.Name)}
        # An unbracketed summand may run on, and a constant may be summed on purpose in the middle of a calculation.
        alone = not any(isinstance(x, tree.Addition) for x in parts) and not any(
            isinstance(x, tree.BigOperator) for x in tree.walk(statement.left)
        )
        if (
            plain
            and alone
            and len(own) == len(used) == 1
            and not own & mentioned
            and not used & bound
            and used < set("ijkl")
        ):
            (index,), (other,) = own, used
            body = total.body
            for part in inside:
                body = swapped(body, part, tree.Name(str(index))) if part == tree.Name(str(other)) else body
            reason = (
                f"the sum runs over {index}, but its terms depend only on {other}, so it adds up copies of one term; "
                f"{to_latex(replace(total, body=body))} may be meant"
            )
            return Decision(Verdict("refuted", reason), span=total.span)
    return None


def divisor(node: tree.Node) -> str | None:
    """ "n" or "n - 1", in the author's letter, for a formula that starts by averaging products."""
    first, *rest = node.factors if isinstance(node, tree.Product) else [node]
    if not isinstance(first, tree.Quotient):
        return None
    rest = rest if first.top == tree.Number("1") else [first.top]
    quadratic = any(isinstance(x, tree.Transpose | tree.Power | tree.Product) for part in rest for x in tree.walk(part))
    # X^T 1 is a plain sum.
    quadratic &= not any(isinstance(x, tree.Name) and x.letter == "1" for part in rest for x in tree.walk(part))
    match first.bottom:
        case tree.Name("n" | "m" | "N" | "M") | tree.Addition(
            (tree.Name("n" | "m" | "N" | "M"), tree.Signed("-", tree.Number("1")))
        ):
            return to_latex(first.bottom) if quadratic else None
    return None
