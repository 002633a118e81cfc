"""A document as a list of things to take in: its breaks, directives and descriptions, and the links of its chains."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from ..latex import tree
from ..latex.parser import parse
from . import caveats, signs
from .attachment import is_a_bound
from .balance import is_unbalanced
from .chains import Chains, Task, Topic, Unreadable
from .cues import Cue, cue_of
from .descriptions import descriptions, subjects
from .distributions import distributions
from .entries import VAGUE, Break, Denied, Described, Distributed, Entry, Freed, Hinted, Tied
from .framing import Parsed, is_for_all
from .glosses import Glosses
from .leads import Lead
from .links import Statement
from .meaning.names import names_in
from .meaning.statements import EQUALS
from .nesting import Nesting
from .notes.passages import Directive, Formula, Passage
from .phrases import alternatives, says, starts_with
from .qualifiers import Qualifiers
from .scopes import is_a_next_step
from .sentences import Sentence, sentences
from .topics import Example, at_a_formula, is_spectral, topic_of

DIRECTIVES = ("given", "prove", "skip", "reset", "ignore")
FORESIGHT = 24


def _with_foresight(entries: list[Entry], seen: set[str]) -> list[Entry]:
    """A name that turns up in the middle of a chain is often explained just after it. That is taken in first."""
    found, moved = list[Entry](), set[int]()
    for place, entry in enumerate(entries):
        if isinstance(entry, Task):
            new = {name for name in names_in(entry.statement.link.right) if repr(name) not in seen}
            seen.update(map(repr, [*new, *names_in(entry.statement.left)]))
            ahead = entries[place + 1 : place + FORESIGHT] if new and entry.position == "later" else ()
            for later in takewhile(lambda x: not (isinstance(x, Break) and x.kind == "heading"), ahead):
                if (
                    isinstance(later, Task)
                    and later.position == "first"
                    and later.cue.stance not in ("conclude", "case")
                ):
                    left, link = later.statement.left, later.statement.link
                    if (
                        left in new
                        and link.relation in EQUALS
                        and names_in(link.right)
                        and left not in names_in(link.right)
                    ):
                        found.append(later)
                        moved.add(id(later))
                        new.remove(left)
        found += [entry] * (id(entry) not in moved)
    return found


def _said(
    sentence: Sentence,
    parsed: Parsed,
    number: int,
    formula: Formula,
    cue: Cue,
    moments: Sequence[tuple[int, Statement]],
) -> Iterator[Described | Distributed]:
    """What the words around one of its formulas say of the symbols in that."""
    before, after, line = sentence.before(number), sentence.after(number), formula.extent((0, 1))[0].line
    supposed = any(x.lastgroup == "case" and x[0].lower() != "for" for x in alternatives("before").finditer(before))
    cue = replace(cue, stance="case") if supposed or says("conditional", after) else cue
    cue = replace(cue, plain=not (says("hedge", sentence.text) or says("distributes", sentence.text)))
    withheld = says("withholds-before", before) or starts_with("withholds-after", after)
    for each in () if formula.display else descriptions(sentence, parsed, number):
        yield Described(each, line, cue, withheld and each.predicate, not is_for_all(sentence, parsed, [each.node], ()))
    yield from (Distributed(x, line, cue) for last, x in moments if last == number and not withheld)


class Agenda:
    """Between two parts of a document, it holds only what the later one needs to know of the earlier."""

    def __init__(self) -> None:
        self._pending, self._topic, self._system, self._redefined = "", Topic(), Cue(), frozenset[str]()
        self._seen, self._spectral = set[str](), False
        self._example, self._nesting, self._lead = Example(), Nesting(), Lead()
        self._glosses = Glosses()

    def of(self, passages: Sequence[Passage]) -> list[Entry]:
        """The next part, which ends before a heading."""
        self._passages, self._chains = passages, Chains()
        self._parsed = {id(x): parse(x.latex) for x in passages if isinstance(x, Formula) and not x.problem}
        self._qualifiers = Qualifiers(passages, self._parsed)
        entries = _with_foresight(list(self._entries()), self._seen)
        del self._passages, self._chains, self._parsed, self._qualifiers
        return entries

    def _entries(self) -> Iterator[Entry]:
        found = sentences(self._passages)
        for last, sentence, following in zip([Sentence(), *found], found, [*found[1:], Sentence()], strict=False):
            yield from self._nesting.breaks(sentence)
            if (mark := sentence.mark) and mark.heading:
                self._chains, self._topic, self._spectral = Chains(), Topic(), is_spectral(mark.text)
                self._example = self._example if is_a_next_step(mark.text) else Example()
                self._glosses.leave_section()
                yield Break("heading", mark.text)
            self._lead.follow(sentence, self._nesting.in_a_block)
            if mark or sentence.is_empty:
                continue
            text, parsed = sentence.text, self._of(sentence)
            self._glosses.follow(sentence, parsed)
            first = alternatives("before").match(text.strip())
            if sentence.opens_paragraph:
                yield Break("heading", text) if starts_with("run-in-heading", text) else Break("paragraph")
            yield from (Break("layout", str(x.lastgroup)) for x in alternatives("layouts").finditer(text))
            yield from [Break("complex")] * says("complex-numbers", text)
            self._redefined |= {str(x.lastgroup) for x in alternatives("redefines").finditer(text)}
            topic, worded = topic_of(sentence, parsed, self._spectral), bool(text.strip("@ "))
            new = worded and not (first and first.lastgroup == "conclude")
            yield from [Break("sentence", text)] if new else [Break("sequel", text)] * worded
            yield from [Break("case")] * (not worded and not says("leads-on", last.text))
            if new or not self._topic.name or (worded and topic.name not in ("", self._topic.name)):
                self._topic = topic
            self._spectral |= bool(topic.name)
            if says("moves-on", sentence.pieces[0]) or says("problem", sentence.pieces[0]) or says("frees", text):
                yield Break("problem")
            opposite = starts_with("otherwise", text) or signs.opens_with_an_arrow(sentence, self._passages)
            withdrawn = says("withdraws", sentence.pieces[0])
            if opposite or withdrawn or says("generalises", sentence.pieces[0]):
                yield Break("general")
            yield from [Break("withdrawn")] * withdrawn + [Break("turn")] * says("turns-away", text)
            clauses = [x for each in parsed for x in each]
            if says("supposes", text) and not any(isinstance(x, tree.Clause) and x.chain.links for x in clauses):
                yield Hinted(frozenset([("", VAGUE)] * signs.has_other_words(text)))
            yield from signs.hinted(text, clauses)
            yield from signs.changed(text, clauses, self._of(following))
            yield from [Break("reordered")] * says("reorders", text)
            if says("denies", text):
                yield Denied(tuple(x for each in clauses for x in subjects([each])))
            yield from self._sentence(sentence, parsed, says("absurd", text + following.pieces[0]))
            self._example = self._example.after("" if parsed else text, ())
            if says("depends", text):
                yield Tied(tuple(x for each in clauses for x in subjects([each])))
            if says("absurd", text):
                yield Break("contradiction")

    def _of(self, sentence: Sentence) -> Parsed:
        passages = (self._passages[place] for place in sentence.places)
        return [self._parsed.get(id(x), ()) for x in passages if isinstance(x, Formula)]

    def _sentence(self, sentence: Sentence, parsed: Parsed, absurd: bool) -> list[Entry]:
        """What follows "where", and a bound after "for", are taken in before the formula that they explain."""
        moments = list(distributions(sentence, parsed))
        zero = signs.zeroed(sentence, [clause for clauses in parsed for clause in clauses])
        entries, number, explained, zeroed = list[Entry](), 0, None, False
        for place in sentence.places:
            passage = self._passages[place]
            if isinstance(passage, Directive):
                entries += self._directive(passage)
                continue
            assert isinstance(passage, Formula)
            before, after = sentence.before(number), sentence.after(number)
            self._chains.pause(sentence.pieces[number])
            cue, own = cue_of(before, after, passage.display), list[Entry]()
            cue = self._system if self._system.stance and passage.display and not before.strip() else cue
            several = passage.display and cue.stance == "constraint" and (cue is self._system or says("system", before))
            self._system = cue if several else Cue()
            stationary = zero.of_a_derivative and (says("stationary", before) or signs.ends_in_zero(parsed[number]))
            zeroed |= says("departs", before) and zero.of_a_derivative
            if not zeroed and (stationary or says("set-to-zero", before)) and (passage.display or "=" in passage.latex):
                own, zeroed = [zero], True
                # What comes after "setting this to zero" follows from that, unless it is the derivative itself.
                if not any(isinstance(x, tree.Derivative) for clause in parsed[number] for x in tree.walk(clause)):
                    follows = passage.display and (cue.stance == "define" or cue.words == "at")
                    cue = replace(cue, stance="conclude") if follows else cue
            elif not zeroed and not (cue.introduces and cue.adjacent) and (varied := signs.balanced(parsed[number])):
                own = [replace(zero, symbols=(varied,), of_a_derivative=True, unsaid=True)]
            elif not zeroed and passage.display and says("solved", before):
                own = [replace(zero, of_a_derivative=True, unsure=True)]
            if self._pending != "skip all":
                if number and signs.turns(sentence.pieces[number], cue, entries):
                    own.append(Break("case"))
                tasks = self._formula(place, passage, cue, before, after, absurd)
                own += (signs.framed(x, sentence, parsed, number) if isinstance(x, Task) else x for x in tasks)
                own = [self._lead.onto(x, sentence, parsed) if isinstance(x, Task) else x for x in own]
                own += signs.renamed(passage, parsed[number], after)
                said = list(_said(sentence, parsed, number, passage, cue, moments))
                kinds = {x.description.kind for x in said if isinstance(x, Described) and not x.description.denied}
                if "row" in kinds or ("vector" in self._redefined and "column" not in kinds):
                    own = [signs.as_a_row(x) if isinstance(x, Task) else x for x in own]
                own += [*said, *signs.valued(sentence, parsed, number, passage.extent((0, 1))[0].line)]
                if signs.is_a_norm(passage, parsed[number]) and (says("other-norm", after) or says("any-norm", before)):
                    own.append(Break("norm"))
            bounds = starts_with("before-a-bound", sentence.pieces[number]) and all(map(is_a_bound, parsed[number]))
            if explained is not None and (cue.stance == "where" or (bounds and not after.lstrip()[:1].isalpha())):
                entries[explained:explained] = own
                explained += len(own)
            else:
                explained = (
                    len(entries) if any(isinstance(x, Task) and x.statement.link.relation != "∈" for x in own) else None
                )
                entries += own
            number += 1
        self._chains.pause(sentence.pieces[-1])
        # "For all x" frees x before anything in its sentence is read.
        freed = [x.description.node for x in entries if isinstance(x, Described) and x.description.tags == ("any",)]
        entries[:0] = [Freed(tuple(freed))] * bool(freed)
        return entries + [zero] * (not zeroed and says("set-to-zero", sentence.text))

    def _directive(self, directive: Directive) -> list[Entry]:
        if directive.word == "ignore":  # It changes what is reported, and not what is read.
            return []
        if directive.word in ("prove", "skip"):
            self._pending = (
                "skip all" if (directive.word, directive.argument.latex.strip()) == ("skip", "all") else directive.word
            )
            return []
        if directive.word == "reset" or self._pending == "skip all":
            self._pending = ""
        return [directive]

    def _formula(
        self, place: int, formula: Formula, cue: Cue, before: str, after: str, absurd: bool
    ) -> Iterator[Entry]:
        clauses, whole = self._parsed.get(id(formula), ()), (0, len(formula.latex))
        example = self._example = self._example.after(before, clauses)
        related = bool(formula.problem) or any(isinstance(x, tree.Unread) or x.chain.links for x in clauses)
        # A directive is for the next formula that states something, and not for a symbol in the prose between.
        mode, self._pending = (self._pending, "") if related or formula.display else ("", self._pending)
        if mode == "skip":
            return
        problem = formula.problem or "there is no relation here to prove" * (bool(mode) and not related)
        if related and not mode:
            some = "the text itself says that this holds only for some values of an index"
            obstacle = caveats.obstacle(formula, clauses, before, after, self._redefined)
            problem = obstacle or some * self._qualifiers.only_some(place) or problem
        if problem:
            self._chains.end()
            yield Unreadable(formula, whole, whole, problem)
            return
        beside = self._qualifiers.conditions(place) if related and not mode else ()
        excuse = "it is a contradiction, reached on purpose" * absurd
        excuse = excuse or caveats.excuse(clauses, cue, before, after, bool(beside))
        cue = Cue("mention") if caveats.is_weakened(clauses) else cue
        if says("instead", before) and not cue.introduces and subjects(clauses[:1]):
            cue = Cue("define", "instead", True, False)
        reasoned = says("reasons", before) or says("departs", before)
        valued = self._qualifiers.is_about_a_value(place)
        concluded, topic = False, at_a_formula(self._topic, before, after)
        topic = replace(topic, guessed=topic.guessed or example.derived, written=example.written)
        for entry in self._chains.tasks(formula, clauses, cue, beside, bool(mode), valued):
            if isinstance(entry, Task):
                yield from [Break("formula")] * (concluded and entry.local and entry.cue.words == "⇒")
                concluded = entry.position == "implied" or (concluded and not entry.local)
            if isinstance(entry, Unreadable) and not mode and is_unbalanced(self._passages, place, entry):
                entry = replace(entry, code="unbalanced-bracket")
            if isinstance(entry, Task):
                glossed = not mode and self._glosses.doubt(formula, entry.statement.chains[0])
                entry = replace(entry, excuse=excuse, topic=topic, reasoned=reasoned, glossed=glossed)
            yield entry
        yield from signs.equal_letters(clauses)
        yield from signs.posed(clauses, before)
        if related:
            yield Break("formula")
