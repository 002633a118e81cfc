"""The verdict on a claim, once the searches for a proof, a counterexample and a repair have ended."""

from collections.abc import Sequence
from dataclasses import replace

from ..kernel.theorem import Theorem
from ..latex import tree
from ..latex.terms import relation_latex
from ..logic.decision import cancels, conflicting, may_hold, vanishes
from ..reading.entries import VAGUE
from ..reading.examples import has_figures, is_numeric
from ..reading.facts import Fact, Origin
from ..reading.meaning.functions import moment_of
from ..reading.meaning.names import is_a_unit, is_zero, letter_of, spelled
from ..reading.optima import is_about_objectives
from ..reading.repairs import Repair
from ..reading.topics import is_characteristic
from ..terms import terms as t
from .doubts import (
    has_a_new_letter,
    is_a_higher_power,
    is_a_letter,
    is_all_declared,
    is_an_identity,
    is_described_vaguely,
    is_idle,
    is_telling,
    is_to_cancel,
    is_worked_out,
    may_be_misread,
    may_be_rescaled,
    may_be_symmetric,
    may_be_tied,
    overlooked,
)
from .inquiry import Attempt, is_a_symmetry
from .mending import Mender
from .proofs import grounds, verdict_of
from .questions import Question
from .rulings import Ruling, ruled, with_example
from .verdicts import Verdict


def _is_loose(fact: Fact) -> bool:
    """An unproved line, an identity or a guess at a moment does not show that a failing step has all that it needs."""
    guessed = fact.origin == Origin.USUAL and isinstance(fact.relation.left, t.Expectation)
    return fact.origin == Origin.CLAIMED or fact.rests_on == frozenset() or guessed


def _superseded(question: Question, theorem: Theorem) -> tuple[str, ...]:
    stated, used = [x for x in question.facts if not x.origin], grounds(question, theorem)
    clash = conflicting([x.relation for x in stated]) if any(x in used for x in stated) else ()
    earlier = sorted((x for x in stated if x.relation in clash), key=lambda x: x.key)[:-1]
    return tuple(f"{x.label}, which a later hypothesis may replace" for x in earlier if x in used)


class Sentencer(Mender):
    def _proved(self, attempt: Attempt, *needs: str) -> Ruling:
        question, theorem = attempt.question, attempt.decision.theorem
        assert theorem is not None
        # With no instance of all the facts, a later one may have taken the place of one that the proof uses.
        if attempt.decision.partial and not self.strict:
            needs += _superseded(question, theorem)
            needs += ("the rest of the text allows its side conditions",) * bool(theorem.conditions)
        needs += ("its signs have their standard meanings",) * self.claim.task.glossed
        verdict = verdict_of(question, theorem, self.strict, (*needs, *self.claim.presumed))
        return Ruling(verdict, None, None if needs else tuple(grounds(question, theorem)), question)

    def _may_be_excused(self, repair: Repair, proof: Attempt, excuse: Question) -> bool:
        """Whether a hypothesis that nothing suggests may be what the author meant, in spite of this repair."""
        statement, question, theorem = self.claim.task.statement, proof.question, proof.decision.theorem
        if theorem and any(x.origin == Origin.CLAIMED and not x.definition for x in grounds(question, theorem)):
            return True
        sums = (x for side in (statement.left, statement.link) for x in tree.walk(side) if isinstance(x, tree.Addition))
        scales = (
            repair.code in ("wrong-sign", "wrong-factor")
            or letter_of(repair.part) in self.claim.vocabulary.sizes.letters
        )
        if scales and any(repair.part is y for x in sums for y in tree.walk(x)):
            # It would have to make that term vanish, and then nobody would write the term.
            return False
        turned = (x.relation.right for x in excuse.facts[-1:] if is_a_symmetry(x))
        if any(all(x in t.subterms(own.claim.right) for own in (question, excuse)) for x in turned):
            # Who takes it for symmetric does not transpose it elsewhere in the same row.
            return False
        plain = not (is_zero(statement.link.right) or is_about_objectives(statement))
        if plain and vanishes(excuse.claim, excuse.hypotheses):
            return False
        symbols, declared = t.symbols(question.claim), is_all_declared(self.claim, question)
        # The text has said what its letters are, and the mended step is an identity of just such letters.
        general = theorem is not None and not grounds(question, theorem) and not question.reading.presumed
        return not (declared and general and self.claim.obscure.isdisjoint(x.name for x in symbols))

    def _supposed(self) -> Ruling:
        task = self.claim.task
        if task.excuse or self.claim.manner != "passing":
            return ruled("undecided", task.excuse or "it is a usual hypothesis, but the text does not give it as one")
        if task.formula.display and not task.cue.adjacent and not has_a_new_letter(self.claim):
            return ruled("undecided", "it does not follow, and the text does not plainly give it as a hypothesis")
        cue = f', after "{task.cue.words}"' * bool(task.cue.words)
        return ruled("assumed", f"taken as a hypothesis, since it is stated in passing{cue}")

    def _mended(self, failed: Attempt, repair: Repair, proof: Attempt, explained: Attempt | None = None) -> Ruling:
        """One edit makes it a theorem. That is no accident, unless something else could make it true as it stands."""
        claim, task, question, theorem = self.claim, self.claim.task, failed.question, proof.decision.theorem
        assert theorem is not None
        if task.excuse:
            return ruled("undecided", f"it fails as it stands, but {task.excuse}")
        used = tuple(grounds(proof.question, theorem))
        lines = {x.key for x in used if x.origin == Origin.CLAIMED}
        if task.position == "implied" and lines and claim.premises and lines.isdisjoint(claim.premises):
            return ruled("undecided", "it does not follow, and the text does not plainly give it as a hypothesis")
        explained = None if explained and not self._is_lone and self.is_far_fetched(explained) else explained
        weak = self._is_unsure(question, used) and not (task.formula.display and is_telling(repair, question))
        # Two lines that are alike but for one edit may be two cases, or two conditions.
        weak |= self._is_lone and any(x.label.startswith(repair.statement.latex + " (") for x in used if x.key in lines)
        doubtful = weak or explained or self._may_be_meant(repair, question) or "?" in claim.obscure
        reason = "the two sides differ" if question.claim.sign == "=" else "it fails"
        if explained and explained.decision.theorem:
            reason += ", unless " + "; ".join(verdict_of(explained.question, explained.decision.theorem, True).needs)
        plain = question.is_arithmetic and not question.definitions and repair.code != "wrong-sign"
        code = "arithmetic" if plain else repair.code
        verdict = Verdict("suspect" if doubtful else "refuted", reason, suggestion=repair.statement.latex, code=code)
        verdict = with_example(verdict, question)
        return Ruling(verdict, repair.part.span, None, question, repair, excused=bool(explained))

    @property
    def _is_lone(self) -> bool:
        """Whether nothing says what it follows from."""
        return self.claim.task.position == "first" and not (self.strict or self.claim.premises or self._gradient)

    def _is_unsure(self, question: Question, used: Sequence[Fact]) -> bool:
        """Whether the failure, or the proof of its repair from these facts, may owe something to the reading."""
        claim, task, statement = self.claim, self.claim.task, self.claim.task.statement
        stale = any(x.definition and x.origin == Origin.GUESSED and x.scope != "lasting" for x in used)
        if stale or self.strict:
            return stale
        names = {symbol.name for symbol in t.symbols(question.claim) if not symbol.definition}
        unread = task.reasoned or bool(names & claim.obscure) or is_described_vaguely(claim, question)
        if self._is_lone and (unread or any(x.origin >= Origin.CLAIMED and x.definition for x in used)):
            return True
        # A sign or a factor mends an inequality, or a lone value, too easily to show what was meant.
        if spelled(statement.left):
            valued = not (question.is_arithmetic and task.formula.display)
        else:
            valued = not (question.is_arithmetic or task.formula.display or is_zero(statement.link.right))
        easy = question.claim.sign != "=" or (valued and is_numeric(statement.link))
        return easy or may_be_misread(statement, question)

    def _may_be_meant(self, repair: Repair, question: Question) -> bool:
        """Whether the author may have written it so on purpose."""
        claim, task = self.claim, self.claim.task
        supposed = claim.manner == "renaming" or (claim.manner == "passing" and bool(task.cue.stance))
        if supposed or self.strict:
            return supposed
        # What is said in words may be that two matrices commute, or that some terms are zero.
        worded = (task.reasoned or ("", VAGUE) in claim.hints) and repair.code in ("wrong-order", "wrong-index")
        drawn = any(x.random and x.name in claim.obscure for x in t.symbols(question.claim))
        drawn = drawn and (repair.code == "wrong-power" or is_a_letter(repair))
        # Of a distribution, only the mean and the covariance are modelled.
        drawn |= is_a_higher_power(repair.part) and any(x.random for x in t.symbols(question.claim))
        harmless = is_idle(repair, question) or may_be_symmetric(claim, repair) or may_be_rescaled(claim, repair)
        turned = repair.code.endswith(("transpose", "order", "power")) or is_a_letter(repair)
        return worded or drawn or harmless or (task.qualified and turned)

    def _unmended(self, failed: Attempt, attempts: Sequence[Attempt], vouched: bool) -> Ruling:
        claim, task, question = self.claim, self.claim.task, failed.question
        reason = "the two sides differ" if question.claim.sign == "=" else "it fails"
        if task.excuse:
            return ruled("undecided", f"it fails as it stands, but {task.excuse}")
        stated = attempts[0]
        certain = stated.question.is_arithmetic and not stated.question.reading.presumed and claim.manner != "renaming"
        certain &= question.claim.sign != "≠" or not question.definitions
        if (self.strict or certain) and stated.decision.counterexample:
            if "?" in claim.obscure or (
                len(stated.question.reading.quantified) and len(self.facts) > len(stated.question.facts)
            ):
                return ruled("undecided", "it fails on an instance, but not all the facts could be taken into account")
            code = "arithmetic" if stated.question.is_arithmetic else "counterexample"
            return Ruling(
                with_example(Verdict("refuted", reason, code=code), stated.question), question=stated.question
            )
        firm = replace(question, facts=tuple(x for x in question.facts if not _is_loose(x)))
        unexplained = [x for x in firm.unexplained if not cancels(x, question.claim)]
        if claim.manner == "passing" and task.cue.adjacent:
            return self._supposed()
        if not question.is_modelled or not failed.decision.counterexample:
            why = [*question.reading.unmodelled, failed.decision.reason, "it has a function that is not known"]
            return ruled("undecided", next(filter(None, why)))
        if task.position == "later" and is_to_cancel(question):
            return Ruling(with_example(Verdict("suspect", reason, code="counterexample"), question), question=question)
        entries = (question.reading.vocabulary.entry_of(question.originals[x]) for x in unexplained)
        if not all(
            x
            and ((x.declared and x.section == claim.section) or (x.symbol.name, "any") in claim.denied)
            and x.symbol.name not in claim.obscure
            for x in entries
        ):
            names = ", ".join(symbol.name for symbol in unexplained)
            return ruled("undecided", f"it fails as it stands, but the text may know more of {names}")
        unevaluated = any(isinstance(x, tree.Addition | tree.Times) for x in tree.walk(task.statement.link))
        if unevaluated and is_numeric(task.statement.link.right):
            return ruled("undecided", "it fails as it stands, but the text may give these values in words")
        if self._may_be_open(question):
            names = ", ".join(x.name for x in t.symbols(question.claim) if not x.definition)
            return ruled("undecided", f"it fails as it stands, but the text may know more of {names}")
        if question.claim.sign == "≠":
            return ruled("undecided", "the two sides are equal on an instance, which may be an exception")
        if failed is not attempts[-1]:
            return replace(self._open(attempts[-1]), question=question, failed=True)
        if claim.manner == "renaming":
            return ruled("undecided", "it fails as an equation, but may give the symbol a new meaning")
        if not vouched and (names := ", ".join(overlooked(claim, question))):
            return ruled("undecided", f"it fails as it stands, but the text may know more of {names}")
        # The row before vouches for the shapes, and a step that only rearranges its letters can lean on little else.
        plain = claim.manner == "asserted" and not is_described_vaguely(claim, question)
        # The gradient of a function that the text defines rests on that definition alone.
        worked = plain and self._gradient and task.position != "later" and is_worked_out(question)
        sure = (vouched or worked or (plain and is_all_declared(claim, question))) and is_an_identity(question)
        sure = sure and not (task.reasoned or task.qualified) and ("", VAGUE) not in claim.hints
        sure = sure and not question.reading.presumed and (worked or not question.definitions)
        sure = sure and not may_be_misread(task.statement, question) and not may_be_tied(task.statement)
        sure = sure and claim.obscure.isdisjoint(x.name for x in t.symbols(question.claim)) and "?" not in claim.obscure
        reason += ", under all that the text states and the usual hypotheses"
        verdict = Verdict(
            "refuted" if sure and question.claim.sign == "=" else "suspect", reason, code="counterexample"
        )
        return Ruling(with_example(verdict, question), question=question, failed=True)

    def _may_be_open(self, question: Question) -> bool:
        """Whether it is no identity, and what was not read may settle it.

        So it is with a normalisation that ends a chain, and with a value or a reason in words that the facts allow.
        """
        task, statement = self.claim.task, self.claim.task.statement
        if is_an_identity(question):
            return False
        if task.position == "later" and moment_of(statement.left) and is_numeric(statement.link.right):
            # Of a distribution that is given in words, nothing is known.
            free = not any(x.definition for x in t.symbols(question.claim))
            return free and (
                any(map(is_a_higher_power, statement.left.below)) or may_hold(question.claim, question.hypotheses)
            )
        if task.position == "later":
            imposed = task.cue.stance != "conclude" or has_a_new_letter(self.claim)
            return imposed and is_a_unit(statement.link.right) and not task.following
        if is_characteristic(statement.left) and is_zero(statement.link.right):
            return any(x.name == r"\lambda" and not x.definition for x in t.symbols(question.claim))
        named = spelled(statement.left.base if isinstance(statement.left, tree.Power) else statement.left)
        valued = named and is_numeric(statement.link) and has_figures(statement)
        return bool(valued or task.reasoned) and may_hold(question.claim, question.hypotheses)

    def _open(self, attempt: Attempt) -> Ruling:
        decision, guessed = attempt.decision, [*attempt.question.facts, *attempt.question.definitions.values()]
        if decision.held and not any(x.origin for x in guessed):
            verdict = Verdict("tested", f"it held on {decision.held} exact instances, but {decision.reason}")
        elif self.claim.manner == "passing" and not decision.held:
            return self._supposed()
        else:
            verdict = Verdict("undecided", decision.reason)
        return Ruling(replace(verdict, read_as=relation_latex(attempt.question.claim)), question=attempt.question)
