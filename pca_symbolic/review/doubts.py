"""Signs that a failure is the author's, or that it is the reading's."""

from collections import Counter
from dataclasses import replace

from ..kernel.theorem import Theorem
from ..latex import tree
from ..latex.printer import to_latex
from ..reading.entries import VAGUE
from ..reading.facts import Origin
from ..reading.interpretation import Reading, symbols_in
from ..reading.lines import Claim
from ..reading.links import Statement
from ..reading.meaning.names import names_in, spelled, unbracketed
from ..reading.meaning.trouble import IllShaped
from ..reading.optima import optima
from ..reading.repairs import Repair
from ..terms import terms as t
from .customs import is_hinted
from .questions import Question

_NEARBY, _LONG = 2, 8


def has_a_new_letter(claim: Claim) -> bool:
    """One that is first met in the claim, or in the lines just before it."""
    vocabulary, statement = claim.vocabulary, claim.task.statement
    names = names_in(tree.Chain(statement.left, (statement.link,)))
    entries = [[vocabulary.entry_of(x) for x in symbols_in(vocabulary, name)] for name in names]
    return any(not own or any(x and x.line >= vocabulary.line - _NEARBY for x in own) for own in entries)


def declared_here(claim: Claim, clash: IllShaped, back: int = 0) -> list[bool]:
    """For each symbol that it comes from, whether the claim's section declares that, or one up to so many before."""
    vocabulary = claim.vocabulary
    symbols = [x for x in vocabulary.reached(*map(t.Ref, clash.symbols)) if x not in vocabulary.definitions]
    return [
        bool(x and x.declared and x.section + back >= vocabulary.section) for x in map(vocabulary.entry_of, symbols)
    ]


def is_squared(claim: Claim, apart: Reading) -> bool:
    """Whether this reading makes a matrix square, to which the claim's own section gives two sizes."""
    vocabulary = claim.vocabulary
    entries = map(vocabulary.entry_of, symbols_in(vocabulary, *claim.task.statement.chains))
    declared = (x.symbol for x in entries if x and x.declared and x.section == vocabulary.section)
    # Who inverts it takes it for square.
    inverted = (x.base for x in tree.walk(claim.task.statement.chains[0]) if isinstance(x, tree.Power))
    square = symbols_in(vocabulary, *(x for x in inverted if len(names_in(x)) == 1))
    oblong = {x.name for x in declared if x not in square and len({*vocabulary.sizes.shape(x.shape)} - {1}) == 2}
    shapes = (apart.vocabulary.sizes.shape(x.shape) for x in t.symbols(apart.relation) if x.name in oblong)
    return any(rows == columns for rows, columns in shapes)


def is_all_declared(claim: Claim, question: Question) -> bool:
    entries = (question.reading.vocabulary.entry_of(question.originals[x]) for x in t.symbols(question.claim))
    return all(x and x.declared and x.section == claim.section for x in entries)


def is_described_vaguely(claim: Claim, question: Question) -> bool:
    symbols = (x for x in t.symbols(question.claim) if not x.definition)
    return ("", VAGUE) in claim.hints or any(is_hinted(x, VAGUE, claim.hints) for x in symbols)


def overlooked(claim: Claim, question: Question) -> list[str]:
    """Its symbols of which the section says more than the question has, so that an instance may break that."""
    return [x.name for x in t.symbols(question.claim) if x.name in claim.unheard]


def are_said_orthonormal(claim: Claim, question: Question) -> bool:
    """Whether each symbol that only one side has is taken for orthonormal, and a sentence has a word for that."""
    usual = (x.relation for x in question.facts if x.origin == Origin.USUAL)
    pinned = {x for fact in usual if isinstance(fact.right, t.Identity) for x in t.symbols(fact)}
    return all(x in pinned and is_hinted(x, "unit", claim.hints) for x in question.unexplained)


def has_numbers(node: tree.Node) -> bool:
    return any(isinstance(part, tree.Number) for part in tree.walk(node))


def needs_only_signs(theorem: Theorem) -> bool:
    """Whether its side conditions are that unknown numbers are positive. A whole family seldom is, on an instance."""
    unknown = (any(not x.definition for x in t.symbols(term)) for _, term in theorem.conditions)
    return {kind for kind, _ in theorem.conditions} == {"positive"} and all(unknown)


def may_be_misread(statement: Statement, question: Question) -> bool:
    """Whether an instance may give its parts values that they cannot take, or pick the wrong entry for ``x_{ij}``."""
    atoms = question.reading.vocabulary.atoms
    left, right = (
        {x for x in t.symbols(side) if question.originals[x] in atoms} for side in t.children(question.claim)
    )
    names = (name for x in names_in(tree.Chain(statement.left, (statement.link,))) if (name := spelled(x)))
    depths = {((x.name.letter, x.name.accents), len(x.scripts)) for x in names}
    # What is known of K, such as that it is diagonal, is not carried over to its derivative.
    slopes = any(x.name.startswith((r"\partial", r"\mathrm{d}")) for x in t.symbols(question.claim))
    loose = question.reading.is_flat or (slopes and any(x.origin < Origin.USUAL for x in question.facts))
    return left != right or loose or any((letter, 2) in depths for letter, depth in depths if depth == 1)


def may_cancel(statement: Statement, question: Question) -> bool:
    """Whether each symbol that only one side has is there more than once, and under a minus sign too."""
    negative = [x for part in tree.walk(statement.chains[0]) if isinstance(part, tree.Signed) for x in names_in(part)]
    vocabulary = question.reading.vocabulary
    counts = Counter(x.symbol for x in t.subterms(question.claim) if isinstance(x, t.Ref))
    below = symbols_in(vocabulary, *negative)
    return all(counts[x] > 1 and question.originals[x] in below for x in question.unexplained)


def is_to_cancel(question: Question) -> bool:
    """Whether a product with an inverse is said to be the identity, and has each of its unexplained symbols twice."""
    parts = list(t.subterms(question.claim))
    counts = Counter(x.symbol for x in parts if isinstance(x, t.Ref))
    inverted = any(isinstance(x, t.Raised) and getattr(x.exponent, "value", 0) < 0 for x in parts)
    return (
        isinstance(question.claim.right, t.Identity) and inverted and all(counts[x] > 1 for x in question.unexplained)
    )


def may_be_tied(statement: Statement) -> bool:
    """Whether custom may say more of its letters: that N is N_1 + N_2, or that what is under a root is positive."""
    parts = tree.walk(statement.chains[0])
    numbered = (x.base for x in parts if isinstance(x, tree.Subscript) and isinstance(x.items[0], tree.Number))
    whole = any(x in names_in(statement.chains[0]) for x in numbered)
    return whole or any(isinstance(x, tree.Call) and x.name == "sqrt" and names_in(x) for x in parts)


def is_idle(repair: Repair, question: Question) -> bool:
    """Whether it may mend only the proof: an objective can be scaled, and a pseudo-inverse may be an inverse."""
    scaled = repair.code == "wrong-factor" and any(x.kind.startswith("arg") for x in optima(repair.statement.link))
    return scaled or (repair.code == "wrong-power" and "dagger" in question.reading.choices.asked)


def is_cut_short(statement: Statement) -> bool:
    """Whether its sides are one sum with two upper limits. That says that the terms between vanish."""
    match statement.left, statement.link.right:
        case tree.BigOperator() as left, tree.BigOperator() as right:
            return left != right and left == replace(right, upper=left.upper)
    return False


def is_a_higher_power(part: tree.Node) -> bool:
    return isinstance(part, tree.Power) and part.exponent != tree.Number("2")


def is_a_length(repair: Repair) -> bool:
    """Whether it changes the power of a norm or of an inner product."""
    part = unbracketed(repair.part.base if isinstance(repair.part, tree.Power) else repair.part)
    return isinstance(part, tree.Norm | tree.Bars | tree.Product)


def is_a_letter(repair: Repair) -> bool:
    """Whether it adds or drops one, as between X and X² for a variable that may be only 0 or 1."""
    return repair.code == "wrong-factor" and bool(spelled(repair.part))


def may_be_rescaled(claim: Claim, repair: Repair) -> bool:
    """Whether it mends a factor where numbers are put in for an eigenvector, which words may have normalised."""
    names = (name.name.letter for x in names_in(repair.statement.left) if (name := spelled(x)))
    vector = any(x.isascii() and x.islower() and (x, "eigen") in claim.hints for x in names)
    return (
        repair.code == "wrong-factor"
        and vector
        and any(isinstance(x, tree.Matrix) for x in repair.statement.link.below)
    )


def may_be_symmetric(claim: Claim, repair: Repair) -> bool:
    """Whether it transposes a square matrix that the step never does, and that the text may call symmetric."""
    parts, name = tree.walk(claim.task.statement.chains[0]), spelled(repair.part)
    turned = any(isinstance(x, tree.Transpose | tree.Prime) and x.base == repair.part for x in parts)
    inverted = any(isinstance(x, tree.Power) and x.base == repair.part for x in parts)
    hinted = name and (to_latex(tree.Name(name.name.letter)), "symmetric") in claim.hints
    return repair.code == "missing-transpose" and inverted and not turned and bool(hinted)


def is_telling(repair: Repair, question: Question) -> bool:
    """A sign, a transpose or a power deep inside a long equation does not make it hold by accident."""
    sides = repair.statement.left, repair.statement.link.right
    inside = all(repair.part.span != side.span for side in sides) and len(sides[1].below) >= _LONG
    sound = question.claim.sign == "=" and not question.reading.is_flat
    # A letter may be its own square or its own inverse, for a reason that was not read.
    power = repair.code == "wrong-power" and not spelled(getattr(repair.part, "base", repair.part))
    return inside and sound and (power or repair.code.endswith(("sign", "transpose")))


def is_worked_out(question: Question) -> bool:
    """Whether it differentiates a number by a vector, and no definition but that of the number is involved."""
    left, stated = question.claim.left, all(not x.origin for x in question.definitions.values())
    plain = isinstance(left, t.Derivative) and left.body.shape == t.SCALAR and left.variable.shape.count(1) == 1
    return plain and stated and len(question.definitions) <= 1


def is_an_identity(question: Question) -> bool:
    """Whether it has the look of one: the same free symbols on both sides, or none."""
    left, right = (
        {x for x in t.symbols(side) if not x.definition} for side in (question.claim.left, question.claim.right)
    )
    return left == right
