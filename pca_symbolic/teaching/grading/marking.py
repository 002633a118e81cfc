"""One student's answers, marked in the order of working."""

from collections.abc import Mapping
from contextlib import suppress

from ...numbers.reals import UndecidedError
from ...numbers.typed.tokens import UnreadError, plain
from ..questions import Question
from .answers import read_answer
from .axes import mark_axis, without_double_credit
from .key import Key
from .lists import mark_list
from .scores import mark_scores
from .verdicts import Decision, Work

_NO_ANSWER = {"", "-", "--", "—", "ー", "n/a", "na", "未回答", "未解答", "未作答"}


def mark_student(key: Key, cells: Mapping[Question, str]) -> dict[Question, Decision]:
    work = Work(key)
    for question in sorted(cells, key=lambda question: question.rank):
        try:
            work.decisions[question] = _decide(question, cells[question], work)
        except UnreadError as error:
            work.decisions[question] = Decision("unread", reason=error.reason, quoted=error.text)
        except UndecidedError:
            work.decisions[question] = Decision("unread", reason="too-intricate")
    with suppress(UndecidedError):
        return without_double_credit(work)
    return work.decisions


def _decide(question: Question, text: str, work: Work) -> Decision:
    if plain(text).casefold() in _NO_ANSWER:
        return Decision("blank")
    shape, k = work.key.shape(question), question.component - 1
    # A spreadsheet user types an apostrophe before a minus sign, so that it is not taken for a formula.
    typed = text.strip().removeprefix("'")
    answer = read_answer(typed, shape, signed=bool(question.component), names=work.key.analysis.variables)
    if answer.shape != shape:
        return Decision("wrong", ("size",))
    if question.kind == "v":
        decision = mark_axis(k, answer.entries, work)
    elif question.kind == "scores":
        decision = mark_scores(k, answer, work)
    else:
        decision = mark_list(question.kind, answer, work)
    if decision.verdict != "unread":
        work.answers[question] = answer
    return decision
