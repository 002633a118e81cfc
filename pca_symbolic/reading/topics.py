"""What a sentence of a worked example says that its numbers are: eigenvalues, eigenvectors or singular values."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..latex import tree
from .chains import Topic
from .framing import Parsed
from .meaning.names import is_zero, letter_of, names_in
from .phrases import says, starts_with
from .polynomials import degree_of
from .sentences import Sentence

_NAMES = "eigenvectors", "eigenvalues", "singular-values"
_MOST_MATRICES, _BASES = 3, tuple("UVPWΛD")


def is_spectral(heading: str) -> bool:
    return says("eigenvectors", heading) or says("eigenvalues", heading)


def topic_of(sentence: Sentence, formulas: Parsed, spectral: bool) -> Topic:
    """`spectral` says whether its heading, or an earlier sentence under that, has been about eigenvalues."""
    chains = [(place, x.chain) for place, clauses in enumerate(formulas) for x in clauses if isinstance(x, tree.Clause)]
    if says("denies-topic", sentence.text):
        return Topic()
    values = [value for place, chain in chains if (value := _eigenvalue(sentence.pieces[place], chain))]
    vectors = sum(any(_is_a_vector(x) for x in tree.walk(own)) for _, own in chains)
    paired = spectral and sum(bool(own.links) for _, own in chains) == 2 and len(values) == vectors == 1
    shown = "eigenvalues" * any(is_characteristic(x) for _, chain in chains for x in tree.walk(chain))
    shown = "eigenvectors" if paired or any(_asks_for_an_eigenvector(chain) for _, chain in chains) else shown
    if not (name := next((name for name in _NAMES if says(name, sentence.text)), shown)):
        roots = any(degree_of(x) > 1 or (spectral and _gives_roots(x)) for _, x in chains)
        return Topic("eigenvalues", guessed=True) if roots else Topic()
    named = (
        chain.first
        for place, chain in chains
        if says("spectrum-before", sentence.pieces[place]) or starts_with("spectrum-after", sentence.pieces[place + 1])
    )
    exact = len(values) == 1 and not any("." in getattr(x, "text", "") for x in tree.walk(values[0]))
    # With two vectors, or a second value in words, it is not plain which belongs to which.
    value = values[0] if exact and vectors == 1 and not says("contrasts", sentence.text) else None
    return Topic(name, next(named, None), value, says("unit-eigenvectors", sentence.text))


@dataclass(frozen=True)
class Example:
    """What the numbers of a worked example could be the spectrum of."""

    written: tuple[tuple[tree.Node, tree.Node], ...] = ()
    derived: bool = False
    """Whether words since the last of those may speak of a matrix that is made from it."""

    def after(self, words: str, clauses: Sequence[tree.Clause | tree.Unread]) -> "Example":
        found = [pair for x in clauses if isinstance(x, tree.Clause) for pair in _matrices(x.chain)]
        kept = [pair for pair in self.written if all(pair[0] != name for name, _ in found)]
        derived = not found and (self.derived or says("derives-a-matrix", words))
        return Example((*kept, *found)[-_MOST_MATRICES:], derived)


def _matrices(chain: tree.Chain) -> list[tuple[tree.Node, tree.Node]]:
    sides = [side for side in (chain.first, *(link.right for link in chain.links)) if side]
    squares = [side for side in sides if _is_square(side) and letter_of(sides[0]) not in _BASES]
    pencils = [side for side in sides if _is_a_pencil(side)]
    return [(sides[0], tree.Bracket("(", (x,))) for x in squares[-1:]] + [(x, x) for x in pencils]


def _is_square(node: tree.Node) -> bool:
    *scale, last = tree.factors(node)
    plain = all(isinstance(x, tree.Number | tree.Quotient) for x in scale) and not names_in(node)
    return plain and isinstance(last, tree.Matrix) and len(last.rows) == len(last.rows[0]) > 1


def _is_a_pencil(node: tree.Node) -> bool:
    """``det(A − λ B)``."""
    letters = list(map(letter_of, names_in(node)))
    determinant = isinstance(node, tree.Bars) or getattr(node, "name", "") == "det"
    return determinant and len(letters) == 3 and "λ" in letters and not is_characteristic(node)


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


def _gives_roots(chain: tree.Chain) -> bool:
    """A lone λ with one value may be a parameter."""
    several = any(isinstance(x, tree.Listing) or getattr(x, "sign", "") == "±" for x in chain.below)
    return letter_of(getattr(chain.first, "base", chain.first if several else None)) == "λ"


def _is_a_vector(node: tree.Node) -> bool:
    if isinstance(node, tree.Matrix):
        return 1 in (len(node.rows), len(node.rows[0]))
    listed = isinstance(node, tree.Link) and isinstance(node.right, tree.Bracket) and len(node.right.items) > 1
    return listed or (isinstance(node, tree.Transpose) and not names_in(node))


def is_characteristic(node: tree.Node) -> bool:
    """``det(A - λ I)``, also with its entries written out."""
    if not (isinstance(node, tree.Bars) or getattr(node, "name", "") == "det"):
        return False
    letters = list(map(letter_of, names_in(node)))
    written = any(isinstance(x, tree.Matrix) and letters in (["λ"], ["λ"] * len(x.rows)) for x in tree.walk(node))
    return written or (len(letters) == 3 and "λ" in letters and not {"I", "E"}.isdisjoint(letters))


def _asks_for_an_eigenvector(chain: tree.Chain) -> bool:
    """As ``(A - 5 I) v = 0`` does."""
    match chain:
        case tree.Chain(tree.Product((tree.Bracket(_, (tree.Addition((_, shift)),)), _)), (tree.Link("=", zero),)):
            return is_zero(zero) and any(letter_of(x) in ("I", "E") for x in names_in(shift))
    return False
