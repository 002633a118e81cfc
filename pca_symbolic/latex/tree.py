"""A formula as it is written, before any symbol has a meaning.

Nodes compare by content; spans do not count. What needs the context is left open here: ``f(x)`` is a `Product` of a
name and a bracket, and a prime may be a transpose or part of a name.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from ..records import Record, once

Span = tuple[int, int]
"""Offsets into the formula's source: the first character, and one past the last."""


@dataclass(frozen=True)
class Node(Record):
    span: Span = field(default=(0, 0), compare=False, kw_only=True, repr=False)

    @once
    def below(self) -> tuple[Node, ...]:
        return tuple([each for part in self.parts for each in (part, *part.below)])


@dataclass(frozen=True)
class Number(Node):
    text: str
    """Digits with an optional point, as written: the last place matters for rounded values."""
    cut: bool = False
    """Whether dots follow, as in ``0.666...``: the digits are the first of the value's, and may not be rounded."""


@dataclass(frozen=True)
class Name(Node):
    letter: str
    """One character, with Greek in Unicode (a variant such as ϵ is folded into ε); or a word, such as "const";
    or, as a subscript, the command of a mark, such as ``\\perp``."""
    font: str = ""
    """One of "", "bold" (arrows too), "calligraphic" or "blackboard". Upright is "". A bold 0 or 1 is a Name."""
    accents: tuple[str, ...] = ()
    """Any of "bar", "hat", "tilde", "dot" and "star" (a superscript asterisk), innermost first."""
    guessed: bool = field(default=False, compare=False, kw_only=True, repr=False)
    """Whether it is written as a macro that is not defined."""


@dataclass(frozen=True)
class Subscript(Node):
    """``x_{ij}``, ``x_{i,j}`` and ``x_{12}`` have two items; ``x_{k+1}``, ``x_{(i)}`` and ``x_{max}`` have one.

    A subscript binds tighter than a superscript whichever comes first: ``a^T_j`` is the transpose of ``a_j``. An
    accent or font over a subscripted name belongs to the name: ``\\overline{X_j}`` is ``\\bar X_j``.
    """

    base: Node
    items: tuple[Node, ...]


@dataclass(frozen=True)
class Upper(Node):
    """``x^{(i)}``. It binds tighter than a subscript: ``x_j^{(i)}`` is entry j of ``x^{(i)}``.

    So is a word over a name, as in ``w^{\\text{ridge}}``.
    """

    base: Node
    index: Node


@dataclass(frozen=True)
class Sized(Node):
    """``X_{n \\times p}``."""

    base: Node
    rows: Node
    columns: Node


@dataclass(frozen=True)
class Accented(Node):
    """An accent over more than a name, as in ``\\overline{xy}``."""

    accent: str
    body: Node


@dataclass(frozen=True)
class Transpose(Node):
    base: Node


@dataclass(frozen=True)
class Prime(Node):
    base: Node


@dataclass(frozen=True)
class Power(Node):
    base: Node
    exponent: Node


@dataclass(frozen=True)
class Signed(Node):
    sign: str
    """One of "-", "±" or "∓". A leading plus is left out."""
    body: Node


@dataclass(frozen=True)
class Addition(Node):
    terms: tuple[Node, ...]


@dataclass(frozen=True)
class Product(Node):
    """Factors side by side."""

    factors: tuple[Node, ...]


@dataclass(frozen=True)
class Times(Node):
    """A product with a sign. It binds more loosely than factors side by side, and groups to the left."""

    sign: str
    """One of "·", "×", "*", "⊙" or "⊗"."""
    left: Node
    right: Node


@dataclass(frozen=True)
class Quotient(Node):
    top: Node
    bottom: Node
    slash: bool = False
    """A slash groups like `Times`, so ``1/2 x`` has the bottom ``2 x``, and whoever reads it sees the ambiguity."""


@dataclass(frozen=True)
class Bracket(Node):
    """Visible brackets around one item, or several that commas separate. TeX's own braces leave no node."""

    kind: str
    """One of "(", "[" or "{"."""
    items: tuple[Node, ...]


@dataclass(frozen=True)
class Call(Node):
    """A named function. ``\\cos^2 θ`` and ``\\operatorname{tr}(A)^2`` are a `Power` of the call."""

    name: str
    """tr, det, rank, diag, vec, sqrt, sin, cos, tan, log, exp, Var, Cov, Corr, E, mean, binom or factorial; ln is log.
    Any other name is that of a function which is not known, with its scripts: ``KL``, ``log_2``, ``E_{q}``;
    or of an operator between its two arguments, ``\\circ``; or of a mark on its one argument, ``^{\\dagger}``."""
    arguments: tuple[Node, ...]
    names: tuple[Node, ...] = ()
    """The letters in the scripts of its name: it depends on those too."""


@dataclass(frozen=True)
class Conditioned(Node):
    """The one item of a bracket such as ``(x, y | z)`` or ``(x; θ)``. Its sign is "|", "‖" or ";"."""

    sign: str
    before: tuple[Node, ...]
    after: tuple[Node, ...]


@dataclass(frozen=True)
class Integral(Node):
    """A multiple integral is one inside another."""

    body: Node
    variable: Node
    lower: Node | None
    """The lower limit, or the domain."""
    upper: Node | None


@dataclass(frozen=True)
class Differential(Node):
    """An upright d before a factor, outside an integral or a derivative."""

    body: Node


@dataclass(frozen=True)
class Opaque(Node):
    """An operand whose extent is clear and whose meaning is not, such as an unknown command. It equals only itself."""

    latex: str
    """In one spelling, without thin spaces and sizes of brackets."""
    names: tuple[Node, ...] = ()
    """The letters in it, with their scripts: what it may depend on. An unknown command may hide others."""
    reason: str = field(default="", compare=False)
    """Why its meaning is not known."""


@dataclass(frozen=True)
class Norm(Node):
    body: Node
    kind: str = ""
    """The subscript: "", "2", "F", "1", "∞" or "*"; any other is its LaTeX, in one spelling."""


@dataclass(frozen=True)
class Bars(Node):
    """Single bars: an absolute value, a length or a determinant."""

    body: Node


@dataclass(frozen=True)
class Inner(Node):
    left: Node
    right: Node


@dataclass(frozen=True)
class BigOperator(Node):
    """Its body is the rest of its term: ``\\sum_i a_i b + c`` sums ``a_i b``."""

    kind: str
    """One of "sum" or "product"."""
    indices: tuple[Name, ...]
    """Empty if none is written."""
    lower: Node | None
    upper: Node | None
    condition: Chain | None
    """Such as ``j ≠ k`` or ``i < j``. ``j ≤ q`` alone is the upper limit q, and ``1 ≤ j ≤ q`` both limits."""
    body: Node


@dataclass(frozen=True)
class Derivative(Node):
    """Written before its body, it takes the rest of its term, as a sum does."""

    body: Node
    variables: tuple[Node, ...]
    """Two for a second derivative. Empty for a ∇ without a subscript."""
    notation: str
    """One of "∂", "d", "∇" or "∇²"."""


@dataclass(frozen=True)
class Optimum(Node):
    """Its body is the rest of its side of the relation, pluses and all."""

    kind: str
    """One of "max", "min", "argmax" or "argmin". "maximize" is "max"."""
    under: tuple[Node, ...]
    """The variables, and `Chain`s for constraints."""
    body: Node


@dataclass(frozen=True)
class Dots(Node):
    """Dots of any direction, in a sum, a product, a list, a chain or a matrix; also an empty cell of a matrix."""


@dataclass(frozen=True)
class Matrix(Node):
    """In any brackets but bars, which put a `Bars` around it. Rows may differ in length."""

    rows: tuple[tuple[Node, ...], ...]


@dataclass(frozen=True)
class Cases(Node):
    """A value by cases: each row is a value and its condition, if that can be read."""

    rows: tuple[tuple[Node, Chain | None], ...]


@dataclass(frozen=True)
class Reals(Node):
    """``\\mathbb R`` with no, one or two sizes."""

    sizes: tuple[Node, ...]
    complex: bool = False
    """Whether it is ``\\mathbb C`` instead."""


@dataclass(frozen=True)
class Listing(Node):
    """Items that commas separate, without brackets: ``x, y \\in R^p`` and ``i = 1, \\dots, n``."""

    items: tuple[Node, ...]


@dataclass(frozen=True)
class Link(Node):
    """Its span runs from the relation to the end of the right side."""

    relation: str
    """= ≠ < ≤ > ≥ ≈ := ≡ ∈ ⊥ ∝ ∼ ⪰ ⪯ ≻ ≺, or != for an equals sign with ! over it (set equal).
    Any other is the LaTeX of a relation that is not understood, such as ``\\subseteq``."""
    right: Node


@dataclass(frozen=True)
class Chain(Node):
    first: Node | None
    """None if it starts with a relation, and so continues an earlier chain."""
    links: tuple[Link, ...]


@dataclass(frozen=True)
class Clause(Node):
    joint: str
    """What comes before it: "" (nothing, a comma, "and", a wide gap or a new row), "⇒" (any arrow, or "therefore"),
    "⇔", "s.t.", "where" (also "with", "because", and a relation in brackets at the end), "if" (also "when"),
    or "∀" (also "for")."""
    chain: Chain
    words: str = ""
    """Prose in ``\\text`` before or after it."""
    resumed: bool = False
    """Whether its first side is the right side of a link that is `Unread`, so that all its links are later ones."""


@dataclass(frozen=True)
class Unread(Node):
    """A link or a stretch that could not be read. Its span points at the token, and its extent covers it."""

    reason: str
    extent: Span = field(default=(0, 0), compare=False)


AnyNode = TypeVar("AnyNode", bound=Node)


def walk(node: Node) -> tuple[Node, ...]:
    """The node and everything below it, in reading order."""
    return (node, *node.below)


def factors(node: Node) -> tuple[Node, ...]:
    """Anything but a product is its own one factor."""
    return node.factors if isinstance(node, Product) else (node,)


def with_children(node: AnyNode, change: Callable[[Node], Node]) -> AnyNode:
    """The node with each of its children changed."""
    return node.changed(change) if node.parts else node
