"""The verdict on one claim."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ..kernel.theorem import Theorem
from ..latex import tree
from ..latex.terms import relation_latex
from ..logic.decision import cancels, vanishes
from ..logic.prover import prove
from ..reading.differences import cores
from ..reading.entries import VAGUE
from ..reading.examples import is_numeric
from ..reading.facts import Fact, Origin
from ..reading.interpretation import Reading
from ..reading.links import Statement
from ..reading.meaning.names import is_zero, letter_of, spelled
from ..reading.meaning.patterns import BrokenPattern
from ..reading.meaning.statements import EQUALS
from ..reading.meaning.trouble import IllShaped, NotUnderstood, Trouble
from ..reading.optima import is_about_objectives, optima
from ..terms import terms as t
from .clashes import ill_shaped
from .doubts import (
    are_said_orthonormal,
    has_a_new_letter,
    has_numbers,
    is_a_letter,
    is_all_declared,
    is_an_identity,
    is_described_vaguely,
    is_idle,
    is_telling,
    is_to_cancel,
    is_worked_out,
    leans_on_a_zero,
    may_be_misread,
    may_be_rescaled,
    may_be_symmetric,
    may_be_tied,
    may_cancel,
    overlooked,
)
from .inquiry import Attempt, Inquiry, is_a_symmetry
from .proofs import grounds, verdict_of
from .questions import Question, pose
from .repairs import Repair
from .rounding import in_numbers
from .rulings import Ruling, between_problems, doubted, ruled, with_example
from .spectra import are_hinted, ties
from .verdicts import Verdict

_MOST_CORES = 3


def _is_loose(fact: Fact) -> bool:
    """An unproved line, or a guess at a moment, does not show that a failing step has all that it needs."""
    return fact.origin == Origin.CLAIMED or (
        fact.origin == Origin.USUAL and isinstance(fact.relation.left, t.Expectation)
    )


class Judge(Inquiry):
    def verified(self, statement: Statement, *needs: str) -> Ruling | None:
        """A proof, from the facts and the guesses that the text suggests."""
        with suppress(Trouble):
            reading = self.read(statement)
            first = self.from_stated(reading)
            widest = self.up_to(Origin.CLAIMED, not self.strict)
            last = first if first.decision.theorem else self.attempt(reading, widest)
            last = self.from_guesses(reading, first)[-1] if last.decision.held and not last.decision.fails else last
            return self._proved(last, *needs) if last.decision.theorem else None
        return None

    def _proved(self, attempt: Attempt, *needs: str) -> Ruling:
        question, theorem = attempt.question, attempt.decision.theorem
        assert theorem is not None
        verdict = verdict_of(question, theorem, self.strict, (*needs, *self.claim.presumed))
        return Ruling(verdict, None, None if needs else tuple(grounds(question, theorem)), question)

    def examined(self, briefly: bool = False) -> tuple[Ruling | None, list[Attempt] | Trouble]:
        """A ruling if it holds, or is about numbers. Otherwise the attempts that failed, or why there are none."""
        task = self.claim.task
        try:
            reading = self.read(task.statement)
            self._refuse(reading)
        except Trouble as trouble:
            return None, trouble
        approximate, guessed = (task.written or task.statement).link.relation == "≈", self.up_to(Origin.GUESSED)
        cut = any(isinstance(x, tree.Number) and x.cut for x in tree.walk(task.statement.chains[0]))
        question = self.ask(reading, guessed)
        if (rounded := in_numbers(question, approximate, cut, self.strict)) is not None:
            return self._rounded(question, rounded), []
        # A gradient holds everywhere, so a constraint must not hide a slip in it.
        if (
            (level := self.unconstrained())
            and (free := self.attempt(reading, level)).decision.counterexample
            and (found := self.repair(task.statement, level, task.position != "later", "wrong-sign wrong-factor"))
        ):
            return self._mended(free, *found), []
        first = self.from_stated(reading)
        if first.decision.theorem:
            return self._proved(first), []
        if briefly and not self.strict:
            last = self.attempt(reading, self.up_to(Origin.CLAIMED, usual=True))
            if last.decision.fails or not last.decision.held:
                return None, [first, last]
        if (level := self.narrow()) and (near := self.attempt(reading, level)).decision.theorem:
            return self._proved(near), []
        # It says that it follows from the line before, and other guesses must not hide a wrong coefficient.
        if (
            level
            and near.decision.fails
            and not near.question.unexplained
            and self.claim.manner != "passing"
            and (found := self.repair(task.statement, level, task.position != "later", "wrong-sign wrong-factor"))
        ):
            return self._mended(near, *found), []
        attempts = self.from_guesses(reading, first)
        # Nobody writes a term that a hypothesis makes vanish with the wrong sign on purpose.
        if (
            attempts[1:]
            and attempts[-2].decision.fails
            and leans_on_a_zero(attempts[-1])
            and self.claim.manner == "asserted"
            and (found := self.repair(task.statement, attempts[-2].level, False, "wrong-sign"))
        ):
            return self._mended(attempts[-2], *found), []
        end = attempts[-1].decision
        if not end.theorem and (following := self.from_the_lines_before(reading, first.decision)):
            return self._proved(following), []
        open_index = end.held and not end.theorem and t.free_variables(reading.relation)
        seen = next((x for x in reversed(attempts) if x.decision.fails or x.decision.held), None)
        if not self.strict and seen and (seen.decision.fails or open_index) and (other := self.from_last_resorts(seen)):
            attempts += [other] * bool(end.fails or other.decision.theorem)
        return (self._proved(attempts[-1]), []) if attempts[-1].decision.theorem else (None, attempts)

    def _rounded(self, question: Question, verdict: Verdict) -> Ruling:
        renaming = self.claim.manner == "renaming" and not has_numbers(self.claim.task.statement.link)
        if verdict.code and (renaming or self.claim.manner == "anew"):
            return ruled("undecided", "it fails as an equation, but may give the symbol a new meaning")
        if verdict.code and (self.claim.task.excuse or any(x.origin for x in question.definitions.values())):
            verdict = replace(verdict, verdict="suspect")
        return Ruling(with_example(verdict, question) if verdict.code else verdict, question=question)

    def _refuse(self, reading: Reading) -> None:
        link, stated = self.claim.task.statement.link, self.up_to(Origin.STATED).facts
        for name, order in reading.required if self.strict else ():
            bounds = pose(replace(reading, relation=order, implied=()), stated)
            if not isinstance(prove(bounds.hypotheses, bounds.claim, 60), Theorem):
                raise NotUnderstood(link, f"{name} is defined this far only if {relation_latex(bounds.claim)}")
        if reading.guard:
            never = pose(replace(reading, relation=t.Relation("=", reading.guard, t.ZERO)), ())
            if isinstance(prove([], never.claim, 60), Theorem):
                raise NotUnderstood(link, "no indices meet all the conditions beside it")
        if reading.quantified & reading.vocabulary.definitions.keys():
            raise NotUnderstood(link, "a symbol that has a definition cannot stand for all values")

    def _cores(self) -> list[Statement]:
        statement = self.claim.task.statement
        pairs = cores(statement.left, statement.link.right) if statement.link.relation in EQUALS else []
        pairs = [pair for pair in pairs if not any(map(optima, pair))]
        pairs = pairs if len(pairs) <= _MOST_CORES else [pairs[0], pairs[len(pairs) // 2], pairs[-1]]
        return [replace(statement, left=a, link=replace(statement.link, right=b)) for a, b in pairs if not self.strict]

    def failed(self, outcome: list[Attempt] | Trouble, left_too: bool) -> Ruling:
        """What to say of a claim that is not verified. `left_too` says whether its left side may be at fault."""
        statement = self.claim.task.statement
        if isinstance(outcome, IllShaped):
            return ill_shaped(self, outcome, left_too)
        if isinstance(outcome, Trouble) or not (outcome[0].question.is_modelled and outcome[-1].decision.fails):
            for core in self._cores():
                if ruling := self.verified(core, "what the two sides share is defined"):
                    return ruling
        if isinstance(outcome, Trouble):
            name = "suspect" if isinstance(outcome, BrokenPattern) else "unread"
            return self._mended_inside(left_too) or ruled(name, outcome.reason, marked=outcome.span)
        widest = next((x for x in reversed(outcome) if x.decision.fails), None)
        if statement.link.relation == "≈":
            return ruled("undecided", "≈ can be judged only between numbers")
        if widest is None:
            return (not outcome[0].decision.held and self._possible(outcome[0])) or self._open(outcome[-1])
        supposed = self.claim.manner == "passing" and not is_an_identity(outcome[0].question)
        if not self.strict and outcome[0].question.is_about_sizes:
            return (
                self._supposed()
                if self.claim.manner == "passing"
                else ruled("undecided", "it may give a size its value")
            )
        if not self.strict and (supposed or self.is_customary(outcome[0].question)):
            return self._supposed()
        if (tied := self.from_the_spectrum(widest)) and are_hinted(ties(tied.question), self.claim.hints):
            if tied.decision.theorem:
                return self._proved(tied)
            outcome, widest, tied = ([*outcome, tied], tied, None) if tied.decision.fails else (outcome, widest, None)
        explained = self.from_one_more(outcome[0] if self.strict else widest)
        if explained and self.strict:
            return self._proved(explained)
        lone = self.claim.task.position == "first" and not (self.claim.premises or self._gradient)
        unknown = lone and not widest.question.is_modelled and may_be_misread(statement, widest.question)
        stray = widest.question.unexplained and not may_cancel(statement, widest.question)
        # Words such as "singular value decomposition" explain why U is on one side only.
        worded = stray and are_said_orthonormal(self.claim, widest.question)
        stray = stray and not worded
        if self.strict or (statement.link.relation != "≠" and not stray and not unknown):
            level = outcome[0].level if self.strict else widest.level
            if found := self.repair(statement, level, left_too):
                excused = explained and self._may_be_excused(*found, explained.question)
                ruling = self._mended(widest, *found, explained if excused else None)
                return doubted(ruling) if widest.level.spectral or worded else ruling
        elif (
            stray
            and not lone
            and widest.question.is_modelled
            and (found := self.repair(statement, widest.level, False, "index"))
        ):
            return doubted(self._mended(widest, *found))
        doubtful = self.claim.task.excuse or (explained and not self.is_far_fetched(explained))
        if not doubtful and (ruling := between_problems(widest.question)):
            return ruling
        if explained:
            return self._proved(explained)
        if tied and tied.decision.fails and (found := self.repair(statement, tied.level, left_too, "sign")):
            return doubted(self._mended(tied, *found))
        inside = not widest.question.is_modelled and self._mended_inside(left_too)
        return inside or self._unmended(widest, outcome, vouched=not left_too)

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

    def _possible(self, failed: Attempt) -> Ruling | None:
        explained = self.from_one_more(failed)
        return self._proved(explained) if explained else None

    def _mended_inside(self, left_too: bool) -> Ruling | None:
        for core in self._cores()[: 2 * (self.claim.task.position == "later" and self.claim.put_in is None)]:
            with suppress(Trouble):
                attempt = self.attempt(self.read(core), self.up_to(Origin.GUESSED, usual=True))
                if (
                    attempt.decision.fails
                    and not attempt.question.unexplained
                    and (found := self.repair(core, attempt.level, left_too))
                ):
                    return self._mended(attempt, *found, self.from_one_more(attempt))
        return None

    def _mended(self, failed: Attempt, repair: Repair, proof: Attempt, explained: Attempt | None = None) -> Ruling:
        """One edit makes it a theorem. That is no accident, unless something else could make it true as it stands."""
        claim, task, theorem = self.claim, self.claim.task, proof.decision.theorem
        assert theorem is not None
        if task.excuse:
            return ruled("undecided", f"it fails as it stands, but {task.excuse}")
        used = tuple(grounds(proof.question, theorem))
        lines = {x.key for x in used if x.origin == Origin.CLAIMED}
        if task.position == "implied" and lines and claim.premises and lines.isdisjoint(claim.premises):
            return ruled("undecided", "it does not follow, and the text does not plainly give it as a hypothesis")
        stale = any(x.definition and x.origin == Origin.GUESSED and x.scope != "lasting" for x in used)
        supposed = claim.manner == "renaming" or (claim.manner == "passing" and bool(task.cue.stance))
        names = {symbol.name for symbol in t.symbols(failed.question.claim) if not symbol.definition}
        lone = task.position == "first" and not (self.strict or claim.premises or self._gradient)
        unread = lone and (task.reasoned or bool(names & claim.obscure) or is_described_vaguely(claim, failed.question))
        explained = None if explained and not lone and self.is_far_fetched(explained) else explained
        leaning = lone and any(x.origin >= Origin.CLAIMED and x.definition for x in used)
        unread |= not self.strict and may_be_misread(task.statement, failed.question)
        # A sign or a factor mends an inequality, or a lone value, too easily to show what was meant.
        arithmetic, display = failed.question.is_arithmetic, task.formula.display
        valued = not (arithmetic and display) if spelled(task.statement.left) else not (arithmetic or display)
        valued &= bool(spelled(task.statement.left)) or not is_zero(task.statement.link.right)
        unread |= not self.strict and (
            failed.question.claim.sign != "=" or (valued and is_numeric(task.statement.link))
        )
        weak = (stale or leaning or unread) and not (task.formula.display and is_telling(repair, failed.question))
        supposed |= not self.strict and (is_idle(repair, failed.question) or may_be_symmetric(claim, repair))
        # What is said in words may be that two matrices commute, or that some terms are zero.
        worded = task.reasoned or ("", VAGUE) in claim.hints
        supposed |= not self.strict and worded and repair.code in ("wrong-order", "wrong-index")
        supposed |= not self.strict and may_be_rescaled(claim, repair)
        drawn = any(x.random and x.name in claim.obscure for x in t.symbols(failed.question.claim))
        supposed |= not self.strict and drawn and (repair.code == "wrong-power" or is_a_letter(repair))
        doubtful = weak or supposed or bool(explained) or "?" in claim.obscure
        reason = "the two sides differ" if failed.question.claim.sign == "=" else "it fails"
        if explained and explained.decision.theorem:
            reason += ", unless " + "; ".join(verdict_of(explained.question, explained.decision.theorem, True).needs)
        code = (
            "arithmetic"
            if failed.question.is_arithmetic
            and repair.code != "wrong-sign"
            and not names
            and not failed.question.definitions
            else repair.code
        )
        verdict = Verdict("suspect" if doubtful else "refuted", reason, suggestion=repair.statement.latex, code=code)
        return Ruling(
            with_example(verdict, failed.question),
            repair.part.span,
            None,
            failed.question,
            repair,
            excused=bool(explained),
        )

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
        sure = sure and not task.reasoned and ("", VAGUE) not in claim.hints
        sure = sure and not question.reading.presumed and (worked or not question.definitions)
        sure = sure and not may_be_misread(task.statement, question) and not may_be_tied(task.statement)
        sure = sure and claim.obscure.isdisjoint(x.name for x in t.symbols(question.claim)) and "?" not in claim.obscure
        reason += ", under all that the text states and the usual hypotheses"
        verdict = Verdict(
            "refuted" if sure and question.claim.sign == "=" else "suspect", reason, code="counterexample"
        )
        return Ruling(with_example(verdict, question), question=question, failed=True)

    def _open(self, attempt: Attempt) -> Ruling:
        decision, guessed = attempt.decision, [*attempt.question.facts, *attempt.question.definitions.values()]
        if decision.held and not any(x.origin for x in guessed):
            verdict = Verdict("tested", f"it held on {decision.held} exact instances, but {decision.reason}")
        elif self.claim.manner == "passing" and not decision.held:
            return self._supposed()
        else:
            verdict = Verdict("undecided", decision.reason)
        return Ruling(replace(verdict, read_as=relation_latex(attempt.question.claim)), question=attempt.question)
