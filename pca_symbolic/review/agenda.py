"""A document as a list of things to do: directives, hints from the prose, and the links of its chains."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..latex import tree
from ..latex.parser import parse
from ..reading.meaning.conditions import is_index_condition
from ..reading.meaning.names import spelled
from ..reading.notes.passages import Directive, Formula, Passage, Prose
from .attachment import ARROWS, attached
from .hints import Hint, Inline, hint, says, says_anywhere, starts_with, tail
from .links import Statement
from .optima import optima
from .qualifiers import Qualifiers
from .scopes import Scope, scope_in

DIRECTIVES = ("given", "prove", "skip", "reset")


@dataclass(frozen=True)
class Task:
    formula: Formula
    statement: Statement
    role: str
    """"prove" (by directive), "constraint", "lone" (a chain's first link), "implied" (a first link after an arrow),
    "later" (any other link), or "restated" (a first link whose left side began the chain before)."""
    following: tuple[tree.Link, ...] = ()
    """The rest of its chain."""
    reversible: bool = False
    """Whether it follows "⇔", which also claims the way back."""
    scope: Scope = "lasting"
    """How long it holds, if it is assumed."""
    hedged: bool = False
    """Whether it is claimed only under a condition that comes after it."""


@dataclass(frozen=True)
class Unreadable:
    formula: Formula
    span: tree.Span
    marked: tree.Span
    reason: str


@dataclass(frozen=True)
class SetToZero:
    line: int


@dataclass(frozen=True)
class Placed:
    hint: Hint
    line: int
    scope: Scope


@dataclass(frozen=True)
class EndOfCase:
    pass


Entry = Task | Unreadable | Directive | SetToZero | Placed | EndOfCase


def _subject(clauses: Sequence[tree.Clause | tree.Unread]) -> Inline:
    return clauses[0].chain.first if len(clauses) == 1 and isinstance(clauses[0], tree.Clause) else None


def _line(formula: Formula) -> int:
    return formula.extent((0, 1))[0].line


def _in_scope(entry: Entry, scope: Scope, hedged: bool) -> Entry:
    if not isinstance(entry, Task):
        return entry
    return replace(entry, scope=scope if entry.scope == "lasting" else entry.scope, hedged=hedged)


def agenda(passages: Sequence[Passage]) -> list[Entry]:
    parsed = {id(x): parse(x.latex) for x in passages if isinstance(x, Formula) and not x.problem}
    pieces: list[str | Inline] = [
        x.text + "\n" * x.heading if isinstance(x, Prose) else _subject(parsed.get(id(x), ())) for x in passages
    ]
    chains, entries, pending, prose = _Chains(), list[Entry](), "", ""
    qualifiers = Qualifiers(passages, parsed)
    for place, passage in enumerate(passages):
        if isinstance(passage, Prose):
            prose = "" if passage.heading else tail(prose + passage.text)
            chains.pause(passage)
            if passage.heading or says_anywhere("ends-a-case", passage.text):
                entries.append(EndOfCase())
        elif isinstance(passage, Directive):
            skipping_all = passage.word == "skip" and passage.argument.latex.strip() == "all"
            if passage.word in ("prove", "skip"):
                pending = "skip all" if skipping_all else passage.word
            elif passage.word == "reset" or pending == "skip all":
                pending = ""
            if passage.word not in ("prove", "skip"):
                entries.append(passage)
        elif pending == "skip all":
            continue
        else:
            clauses = parsed.get(id(passage), ())
            related = bool(passage.problem) or any(isinstance(x, tree.Unread) or x.chain.links for x in clauses)
            found = hint(pieces, place) if not passage.display else None
            # A directive is for the next formula that states something, and not for a symbol in the prose between.
            mode, pending = (pending, "") if related or passage.display else ("", pending)
            if related and says("set-to-zero", prose):
                entries.append(SetToZero(_line(passage)))
            following = "".join(piece for piece in pieces[place + 1 : place + 2] if isinstance(piece, str))
            disowned = related and (says("disowns-before", prose) or starts_with("disowns-after", following))
            weakened = any(isinstance(x, tree.Clause) and says("weakens-inside", x.words) for x in clauses)
            scope = "mentioned" if weakened else scope_in(prose, following)
            if related and not mode and (disowned or qualifiers.only_some(place)):
                whole = 0, len(passage.latex)
                why = "this does not hold" if disowned else "this holds only for some values of an index"
                entries.append(Unreadable(passage, whole, whole, f"the text itself says that {why}"))
                chains.end()
            elif mode != "skip":
                beside = qualifiers.conditions(place) if related and not mode else ()
                hedged = weakened or (starts_with("hedges-after", following) and not beside)
                own = chains.entries(passage, clauses, mode, related and says("supposing", prose), beside)
                entries += (_in_scope(entry, scope, hedged) for entry in own)
            if found:
                entries.append(Placed(found, _line(passage), scope))
            prose = "" if related else prose + "@"
    return entries


class _Chains:
    """Follows chains from one formula to the next."""

    def __init__(self) -> None:
        self._first: tree.Node | None = None
        self._last: tree.Node | None = None
        self._words = 0
        self._displayed = False
        self._optima: dict[tree.Node, tree.Node] = {}
        """For a symbol such as w*, the optimum that it was last said to be."""

    def pause(self, prose: Prose) -> None:
        self._words += len(prose.text.strip())
        if prose.heading:
            self.end()
            self._optima = {}

    def end(self) -> None:
        self._first = self._last = None

    def entries(
        self,
        formula: Formula,
        clauses: Sequence[tree.Clause | tree.Unread],
        mode: str,
        supposed: bool,
        beside: tuple[tree.Chain, ...],
    ) -> Iterator[Entry]:
        whole = 0, len(formula.latex)
        if formula.problem:
            yield Unreadable(formula, whole, whole, formula.problem)
        read = [clause for clause in clauses if isinstance(clause, tree.Clause)]
        stated = attached(read) or {id(clause): () for clause in read if mode == "prove"}
        split = any(clause.joint == "if" and id(clause) in stated for clause in read)
        if (
            mode == "prove"
            and not formula.problem
            and not any(isinstance(c, tree.Unread) or c.chain.links for c in clauses)
        ):
            yield Unreadable(formula, whole, whole, "there is no relation here to prove")
        # What a formula's own "where" and "subject to" say holds for the rest of it.
        aside = [c for c in read if c.joint in ("s.t.", "where", "if") and mode != "prove" and len(read) > 1]
        constraining = False
        for clause in (*aside, *(c for c in clauses if not any(c is other for other in aside))):
            if isinstance(clause, tree.Unread):
                if formula.display or mode or any(sign in formula.latex for sign in ("=", r"\le", r"\ge", r"\approx")):
                    yield Unreadable(formula, clause.extent, clause.span, clause.reason)
                self.end()
                continue
            if id(clause) not in stated:
                continue
            conditions = stated[id(clause)] + beside
            constraining = clause.joint == "s.t." or (constraining and not clause.joint and clause is not read[0])
            role = "constraint" if constraining or supposed else "implied" if clause.joint in ARROWS else "lone"
            for part in tree.walk(clause.chain):
                for under in part.under if isinstance(part, tree.Optimum) and mode != "prove" else ():
                    if isinstance(under, tree.Chain) and under.first and not is_index_condition(under):
                        yield from self._links(formula, under.first, under.links, conditions, "constraint")
            chain, main = clause.chain, not constraining and not any(clause is other for other in aside)
            # Only displays carry a chain on from block to block, and a long passage of prose ends it.
            near = self._words < 400
            left = chain.first or (self._last if near else None)
            if left is None:
                yield Unreadable(formula, chain.span, chain.span, "it continues a chain whose last side was not read")
                left, chain = chain.links[0].right, replace(chain, links=chain.links[1:])
            if chain.first is None:
                role = "later"
            elif chain.links and near and chain.first == self._first and self._last is not None and formula.display:
                role = "restated"
            if spelled(left) and chain.links and optima(chain.links[0].right) and left in self._optima:
                left, role = self._optima[left], "later"
            if chain.links and optima(chain.links[-1].right) and (start := chain.first or self._first):
                self._optima[start] = chain.links[-1].right
            for task in self._links(formula, left, chain.links, conditions, "prove" if mode == "prove" else role):
                yield replace(
                    task,
                    reversible=clause.joint == "⇔" and task.role == "implied",
                    scope="lasting" if not split else "supposed" if clause.joint == "if" else "mentioned",
                )
            if main and (formula.display or self._last is None or chain.first is None or not self._displayed):
                self._first = self._first if chain.first is None else chain.first
                self._last, self._words = chain.links[-1].right if chain.links else left, 0
                self._displayed = formula.display
        if split:
            yield EndOfCase()

    def _links(
        self,
        formula: Formula,
        left: tree.Node,
        links: Sequence[tree.Link],
        conditions: tuple[tree.Chain, ...],
        role: str,
    ) -> Iterator[Task]:
        first = left
        for place, link in enumerate(links):
            # In "x = (...) ∈ R^p", it is x that is declared.
            left = first if link.relation == "∈" else left
            if not any(isinstance(side, tree.Dots) for side in (left, link.right)):
                own = (
                    role
                    if not place
                    or role == "prove"
                    or (role == "constraint" and len(links) == 2 and isinstance(links[-1].right, tree.Number))
                    else "later"
                )
                yield Task(formula, Statement(left, link, conditions), own, tuple(links[place + 1 :]))
            left = link.right
