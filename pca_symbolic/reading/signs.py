"""The signs in a sentence that change what is in force, or how a formula in it is to be taken."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..latex import tree
from ..latex.parser import parse
from ..latex.printer import to_latex
from .caveats import goes_on_in_words
from .chains import Task
from .cues import Cue, has_an_if
from .descriptions import size_in, subjects
from .entries import Break, Changed, Entry, Hinted, Posed, Sloped, Valued, Zeroed
from .framing import Parsed, has_a_domain, is_for_all, is_left_alone
from .links import Statement
from .meaning.names import is_zero, letter_of, names_in, spelled
from .meaning.statements import EQUALS
from .notes.passages import Formula, Passage
from .phrases import alternatives, pattern, says, starts_with
from .sentences import Sentence

_HINTS = "symmetric", "unit", "square", "eigen", "ascending"
_PLAIN = (*EQUALS, *"≠<≤>≥≈∈⊥∝∼⪰⪯≻≺⫫")
_ARROWED = re.compile(r"=:|\\(?:leftarrow|gets|mapsto)")
_ASSIGNED = re.compile(r"^\s*(\\?[A-Za-z]+)\s*(?:=|:|\\leftarrow|\\gets)|=:\s*(\\?[A-Za-z]+)\W*$")


def has_other_words(supposition: str) -> bool:
    return any(map(str.isalpha, alternatives("words").sub("", pattern("supposes").sub("", supposition))))


def hinted(text: str, clauses: Sequence[tree.Clause | tree.Unread]) -> Iterator[Hinted]:
    def letters(own: Iterable[tree.Node]) -> set[str]:
        return {to_latex(tree.Name(x.letter)) for each in own for x in tree.walk(each) if isinstance(x, tree.Name)}

    for kind in (kind for kind in _HINTS if says(f"hints.{kind}", text)):
        # The eigenvalues of A² are not those of A.
        compound = (x for x in clauses if isinstance(x, tree.Clause) and not (x.chain.links or subjects([x])))
        yield Hinted(frozenset((x, kind) for x in letters(clauses) - letters(compound if kind == "eigen" else ())))


def as_a_row(task: Task) -> Task:
    link = task.statement.link
    if not isinstance(link.right, tree.Reals) or len(link.right.sizes) != 1:
        return task
    space = replace(link.right, sizes=(tree.Number("1"), *link.right.sizes))
    return replace(task, statement=replace(task.statement, link=replace(link, right=space)))


def _lone(clauses: Sequence[tree.Clause | tree.Unread]) -> tuple[tree.Node, ...]:
    """The symbols that a sentence only names."""
    return tuple(x for own in clauses if isinstance(own, tree.Clause) and not own.chain.links for x in subjects([own]))


def zeroed(sentence: Sentence, clauses: Sequence[tree.Clause | tree.Unread]) -> Zeroed:
    slopes = [x for x in clauses if any(isinstance(part, tree.Derivative) for part in tree.walk(x))]
    shown = any(isinstance(x, tree.Clause) and x.chain.links for x in slopes)
    return Zeroed(
        _lone(clauses), not shown and (says("differentiates", sentence.text) or says("first-order", sentence.text))
    )


def posed(clauses: Sequence[tree.Clause | tree.Unread], before: str) -> Iterator[Posed | Sloped]:
    """A sum that is called the Lagrangian or the gradient, or that is optimised with no constraint beside it."""
    match clauses:
        case [tree.Clause(chain=tree.Chain(tree.Optimum(_, under, tree.Addition() as body), ()))]:
            yield from [Posed(body, under)] * all(map(spelled, under))
        case [tree.Clause(chain=tree.Chain(tree.Addition() as body, ()))] if says("gradient-is", before):
            yield Sloped(body)
        case [tree.Clause(chain=tree.Chain(tree.Addition() as body, ()))] if says("lagrangian", before) or any(
            map(_is_a_penalty, body.terms)
        ):
            yield Posed(body, ())


def _is_a_penalty(term: tree.Node) -> bool:
    """Such as ``λ (1 − uᵀu)``."""
    match getattr(term, "body", term):
        case tree.Product((multiplier, tree.Bracket(_, (tree.Addition(),)))):
            return letter_of(getattr(multiplier, "base", multiplier)) == "λ"
    return False


def framed(task: Task, sentence: Sentence, formulas: Parsed, place: int) -> Task:
    statement, before = task.statement, sentence.before(place)
    task = replace(task, adds=says("adds", before), factorised=says("factorises", before))
    task = replace(task, figured=says("other-data", before), in_a_case=task.in_a_case or has_an_if(before))
    task = replace(task, singled=tuple(x for own in formulas for x in _lone(own) if isinstance(x, tree.Name)))
    whole = is_for_all(sentence, formulas, (statement.left, statement.link), statement.conditions)
    if not whole or has_a_domain(sentence, formulas, place, statement):
        return replace(task, narrowed="indices")
    return replace(task, narrowed="words" * (not is_left_alone(sentence, formulas, place, statement.conditions)))


def opens_with_an_arrow(sentence: Sentence, passages: Sequence[Passage]) -> bool:
    """Such as "(⇐)", before the second half of a proof."""
    first = passages[sentence.places[0]] if sentence.places else None
    return isinstance(first, Formula) and first.latex.strip("() ") in (r"\Leftarrow", r"\impliedby", r"\Longleftarrow")


def turns(words: str, cue: Cue, earlier: Sequence[Entry]) -> bool:
    """Whether these words start another case, in a sentence that has drawn a conclusion from one."""
    concluded = any(isinstance(x, Task) and not x.cue.introduces for x in earlier)
    return concluded and (cue.stance == "case" or any(says(x, words) for x in ("moves-on", "contrasts", "enumerates")))


def renamed(formula: Formula, clauses: Sequence[tree.Clause | tree.Unread], after: str) -> Iterator[Entry]:
    """An assignment, or an equation that is not read, may give the name at its end a new value."""
    unread = any(isinstance(x, tree.Unread) or any(y.relation not in _PLAIN for y in x.chain.links) for x in clauses)
    unread |= goes_on_in_words(formula, after)
    if (unread or _ARROWED.search(formula.latex)) and (found := _ASSIGNED.search(formula.latex)):
        yield Changed(tuple(subjects(parse(found[1] or found[2]))))


def changed(text: str, clauses: Sequence[tree.Clause | tree.Unread], following: Parsed) -> Iterator[Changed | Break]:
    if says("renames", text):
        # In "divide it by n, and call it C again", n keeps its value.
        yield Changed(named := _lone(clauses))
        yield Changed(named[-1:], surely=True)
    elif says("changes", text):
        yield Changed(_lone(clauses))
    elif says("processes", text):
        named = _lone(clauses)
        if not _shows_it([*clauses, *(x for own in following for x in own)], named):
            yield Changed(named) if named else Break("processed")


def _shows_it(clauses: Sequence[tree.Clause | tree.Unread], named: Sequence[tree.Node]) -> bool:
    """Whether the first equation with these letters subtracts or divides, or gives a name its numbers."""
    chains = (x.chain for x in clauses if isinstance(x, tree.Clause) and x.chain.links)
    for chain in [x for x in chains if not named or any(name in x.below for name in named)][:1]:
        first, value = chain.first, chain.links[0].right
        worked = any(isinstance(x, tree.Addition | tree.Quotient) for x in (first, value))
        scaled = any(isinstance(x, tree.Norm | tree.Bars) for x in tree.walk(chain))
        return worked or scaled or bool(first and spelled(first) and not names_in(value))
    return False


def valued(sentence: Sentence, formulas: Parsed, place: int, line: int) -> Iterator[Valued]:
    match formulas[place - 1] if place else (), formulas[place]:
        case [tree.Clause(chain=tree.Chain(name, ()))], [tree.Clause(chain=tree.Chain(value, ()))] if name and value:
            before, between, after = sentence.pieces[place - 1 : place + 2]
            joined = starts_with("stands-for", between) and starts_with("ends-a-value", after)
            plain = spelled(value) or isinstance(value, tree.Listing | tree.Reals) or size_in(formulas[place])
            if spelled(name) and joined and not (plain or name in value.below or says("possessive", before)):
                yield Valued(Statement(name, tree.Link("=", value)), line)


def equal_letters(clauses: Sequence[tree.Clause | tree.Unread]) -> Iterator[Break]:
    """Such as ``m = n`` and ``m = rank(A) = n``, which may be about sizes."""
    match clauses:
        case [tree.Clause(chain=tree.Chain(first, links))] if first and all(x.relation == "=" for x in links):
            letters = list(filter(None, map(letter_of, (first, *(x.right for x in links)))))
            yield from [Break("equal sizes", " = ".join(letters))] * (len(letters) == 2)


def is_a_norm(formula: Formula, clauses: Sequence[tree.Clause | tree.Unread]) -> bool:
    lone = any(isinstance(x, tree.Clause) and isinstance(x.chain.first, tree.Norm) for x in clauses)
    plain = lone and not any(isinstance(x, tree.Link) or getattr(x, "kind", "") == "F" for x in tree.walk(clauses[0]))
    return plain or (r"\cdot" in formula.latex and "|" in formula.latex)


def balanced(clauses: Sequence[tree.Clause | tree.Unread]) -> tree.Node | None:
    """The u of ``S u = λ u`` and of ``2 S u - 2 λ u - μ v = 0``: what two terms of a lone equation end in."""
    match clauses:
        case [tree.Clause(chain=tree.Chain(left, (tree.Link("=", right),)))] if left:
            terms = (getattr(x, "body", x) for side in (left, right) for x in getattr(side, "terms", [side]))
            ends = [x.factors[-1] for x in terms if isinstance(x, tree.Product)]
            return next((x for x in ends if ends.count(x) > 1 and spelled(x)), None)
    return None


def ends_in_zero(clauses: Sequence[tree.Clause | tree.Unread]) -> bool:
    links = clauses[0].chain.links if clauses and isinstance(clauses[0], tree.Clause) else ()
    return len(links) == 1 and links[0].relation == "=" and is_zero(links[0].right)
