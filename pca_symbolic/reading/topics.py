"""What a sentence of a worked example says that its numbers are: eigenvalues, eigenvectors or singular values."""

from ..latex import tree
from .chains import Topic
from .framing import Parsed
from .meaning.names import is_zero, letter_of, names_in
from .phrases import says, starts_with
from .sentences import Sentence

_NAMES = "eigenvectors", "eigenvalues", "singular-values"


def is_spectral(heading: str) -> bool:
    return says("eigenvectors", heading) or says("eigenvalues", heading)


def topic_of(sentence: Sentence, formulas: Parsed, spectral: bool) -> Topic:
    """`spectral` says whether its heading, or an earlier sentence under that, has been about eigenvalues."""
    chains = [(place, x.chain) for place, clauses in enumerate(formulas) for x in clauses if isinstance(x, tree.Clause)]
    if says("denies-topic", sentence.text):
        return Topic()
    values = [value for place, chain in chains if (value := _eigenvalue(sentence.pieces[place], chain))]
    vectors = sum(
        any(isinstance(x, tree.Matrix | tree.Transpose) or _is_a_row(x) for x in tree.walk(own)) for _, own in chains
    )
    paired = spectral and sum(bool(own.links) for _, own in chains) == 2 and len(values) == vectors == 1
    shown = "eigenvalues" * any(is_characteristic(x) for _, chain in chains for x in tree.walk(chain))
    shown = "eigenvectors" if paired or any(_asks_for_an_eigenvector(chain) for _, chain in chains) else shown
    if not (name := next((name for name in _NAMES if says(name, sentence.text)), shown)):
        numbered = any(isinstance(x.first, tree.Subscript) and letter_of(x.first.base) == "λ" for _, x in chains)
        return Topic("eigenvalues", guessed=True) if spectral and numbered else Topic()
    named = (
        chain.first
        for place, chain in chains
        if says("spectrum-before", sentence.pieces[place]) or starts_with("spectrum-after", sentence.pieces[place + 1])
    )
    exact = len(values) == 1 and not any("." in getattr(x, "text", "") for x in tree.walk(values[0]))
    # With two vectors, or a second value in words, it is not plain which belongs to which.
    value = values[0] if exact and vectors == 1 and not says("contrasts", sentence.text) else None
    return Topic(name, next(named, None), value, says("unit-eigenvectors", sentence.text))


def at_a_formula(topic: Topic, before: str, after: str) -> Topic:
    """A word that comes only after a formula is about it only if it is said of it."""
    late = topic.name and says(topic.name, after) and not says(topic.name, before)
    return Topic() if late and not starts_with("said-of-it", after) else topic


def _eigenvalue(before: str, chain: tree.Chain) -> tree.Node | None:
    match chain:
        case tree.Chain(first, (tree.Link("=", value),)) if first and letter_of(getattr(first, "base", first)) == "λ":
            return None if names_in(value) or isinstance(value, tree.Listing) else value
        case tree.Chain(tree.Number() | tree.Signed(_, tree.Number()) as value, ()) if says("an-eigenvalue", before):
            return value
    return None


def _is_a_row(node: tree.Node) -> bool:
    return isinstance(node, tree.Link) and isinstance(node.right, tree.Bracket) and len(node.right.items) > 1


def is_characteristic(node: tree.Node) -> bool:
    """``det(A - λ I)``, also with its entries written out."""
    if not (isinstance(node, tree.Bars) or getattr(node, "name", "") == "det"):
        return False
    letters = list(map(letter_of, names_in(node)))
    written = any(isinstance(x, tree.Matrix) and letters == ["λ"] * len(x.rows) for x in tree.walk(node))
    return written or (len(letters) == 3 and "λ" in letters and not {"I", "E"}.isdisjoint(letters))


def _asks_for_an_eigenvector(chain: tree.Chain) -> bool:
    """As ``(A - 5 I) v = 0`` does."""
    match chain:
        case tree.Chain(tree.Product((tree.Bracket(_, (tree.Addition((_, shift)),)), _)), (tree.Link("=", zero),)):
            return is_zero(zero) and any(letter_of(x) in ("I", "E") for x in names_in(shift))
    return False
