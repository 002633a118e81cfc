"""The searches that one claim gets, in their order."""

from contextlib import suppress
from dataclasses import replace

from ..kernel.theorem import Theorem
from ..latex import tree
from ..latex.terms import relation_latex
from ..logic.decision import Decision
from ..logic.prover import prove
from ..reading.differences import cores
from ..reading.examples import is_numeric
from ..reading.facts import Origin
from ..reading.interpretation import Reading
from ..reading.links import Statement
from ..reading.meaning.patterns import BrokenPattern
from ..reading.meaning.statements import EQUALS
from ..reading.meaning.trouble import IllShaped, NotUnderstood, Trouble
from ..reading.optima import optima
from ..terms import terms as t
from .clashes import ill_shaped
from .doubts import (
    are_said_orthonormal,
    has_numbers,
    is_a_length,
    is_an_identity,
    may_be_misread,
    may_cancel,
    needs_only_signs,
)
from .inquiry import Attempt, is_emptied
from .questions import Question, pose
from .rounding import AGREE, in_numbers, is_rounded_polynomial
from .rulings import CARRIES_ON, Ruling, between_problems, doubted, ruled, with_example
from .sentencing import Sentencer
from .spectra import are_hinted, ties
from .verdicts import Verdict

_MOST_CORES = 3


class Judge(Sentencer):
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

    def examined(self, briefly: bool = False) -> tuple[Ruling | None, list[Attempt] | Trouble]:
        """A ruling if it holds, or is about numbers. Otherwise the attempts that failed, or why there are none."""
        task = self.claim.task
        try:
            reading = self.read(task.statement)
            self._refuse(reading)
        except Trouble as trouble:
            return None, trouble.with_traceback(None)
        approximate, guessed = (task.written or task.statement).link.relation == "≈", self.up_to(Origin.GUESSED)
        cut = any(isinstance(x, tree.Number) and x.cut for x in tree.walk(task.statement.chains[0]))
        question = self.ask(reading, guessed)
        rounded = in_numbers(question, approximate, cut, self.strict)
        if rounded is not None and rounded.code and (carried := self.with_the_slips()):
            again = self.ask(reading, carried)
            if again.is_arithmetic and not getattr(in_numbers(again, approximate, cut, self.strict), "code", ""):
                return ruled("undecided", CARRIES_ON), []
        if rounded is not None:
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
        end = attempts[-1].decision
        if not end.theorem and (following := self.from_the_lines_before(reading, first.decision)):
            return self._proved(following), []
        if (signed := end.unwitnessed) and not (self.strict or signed.facts) and needs_only_signs(signed):
            return self._proved(replace(attempts[-1], decision=Decision(signed, partial=True))), []
        open_index = end.held and not end.theorem and t.free_variables(reading.relation)
        seen = next((x for x in reversed(attempts) if x.decision.fails or x.decision.held), None)
        if not self.strict and seen and (seen.decision.fails or open_index) and (other := self.from_last_resorts(seen)):
            attempts += [other] * bool(end.fails or other.decision.theorem)
        return (self._unless_a_slip_is_hidden(attempts), []) if attempts[-1].decision.theorem else (None, attempts)

    def _unless_a_slip_is_hidden(self, attempts: list[Attempt]) -> Ruling:
        """Its guesses may make a term vanish whatever its sign, a length 1 whatever its power, or both sides zero.

        Nobody then writes a step on purpose that is one edit away from holding without them.
        """
        failed, proved = next((x for x in reversed(attempts) if x.decision.fails), None), self._proved(attempts[-1])
        if not failed or self.claim.manner not in ("asserted", "renaming"):
            return proved
        statement, used = self.claim.task.statement, proved.grounds or ()
        if self.claim.manner == "asserted" and (found := self.repair(statement, failed.level, False, "wrong-sign")):
            return self._mended(failed, *found)
        unit = any(x.origin == Origin.USUAL and x.relation.right == t.ONE for x in used)
        if unit and (found := self.repair(statement, failed.level, False, "wrong-power")) and is_a_length(found[0]):
            return self._mended(failed, *found, attempts[-1])
        theorem = attempts[-1].decision.theorem
        emptied = theorem and self.claim.task.position == "later" and is_emptied(theorem.claim, theorem.facts)
        if emptied and (found := self.repair(statement, failed.level, False)):
            return self._mended(failed, *found)
        return proved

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
        if not self.strict and is_rounded_polynomial(widest.question):
            return ruled("rounded", AGREE)
        supposed = self.claim.manner == "passing" and not is_an_identity(outcome[0].question)
        if not self.strict and outcome[0].question.is_about_sizes:
            return (
                self._supposed()
                if self.claim.manner == "passing"
                else ruled("undecided", "it may give a size its value")
            )
        if not self.strict and (supposed or self.is_customary(outcome[0].question)):
            found = supposed and self._works_out_a_definition(widest) and self.repair(statement, widest.level, False)
            return doubted(self._mended(widest, *found)) if found else self._supposed()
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

    def _works_out_a_definition(self, failed: Attempt) -> bool:
        """Whether the first name of its left side has a stated definition, and no word says that it is supposed."""
        task, question = self.claim.task, failed.question
        definition = next(map(question.definitions.get, t.symbols(question.claim.left)), None)
        plain = not (task.cue.stance or task.excuse or is_numeric(task.statement.link.right))
        return plain and definition is not None and not definition.origin and not question.unexplained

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
