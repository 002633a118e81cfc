"""The marking scheme: what each question is worth, and what share of that each verdict earns."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from ...errors import InputError
from ...numbers.typed.rationals import NumberError, parse_number
from ..questions import Question, question_named
from ..roster import share_of
from .verdicts import Decision

Amount = int | float | Fraction | str

TOLERANCE = "1%"
_WIDEST = Fraction(1, 4)
DEFAULT_CREDIT = {"follow-through": Fraction(1), "partly": Fraction(1, 2), "close": Fraction(1), "entries": Fraction(1)}
"""What each verdict earns. `entries` scales the credit for the right entries of a wrong answer."""


@dataclass(frozen=True)
class Scheme:
    weights: Mapping[Question, Fraction]
    credit: Mapping[str, Fraction]
    tolerance: Fraction
    exact: bool

    def points(self, question: Question, decision: Decision) -> Fraction:
        shares = {**self.credit, "correct": Fraction(1), "wrong": decision.share * self.credit["entries"]}
        if question.kind == "working":
            shares |= dict.fromkeys(("wrong", "partly"), decision.share)
        return self.weights[question] * shares.get(decision.verdict, 0)


def scheme_of(
    questions: Sequence[Question],
    weights: Mapping[str, Amount],
    credit: Mapping[str, Amount],
    tolerance: Amount,
    exact: bool,
) -> Scheme:
    worth, shares = dict.fromkeys(questions, Fraction(1)), dict(DEFAULT_CREDIT)
    for name, amount in weights.items():
        if (question := question_named(name)) not in worth or question is None:
            raise InputError(f"--weights {name}: the questions here are {', '.join(x.name for x in questions)}.")
        worth[question] = _amount(f"--weights {name}", amount, 1000)
    for name, amount in credit.items():
        if name.lower() not in shares:
            raise InputError(f"--credit {name}: credit can be set for {', '.join(shares)}.")
        shares[name.lower()] = _amount(f"--credit {name}", amount, 1)
    return Scheme(worth, shares, share_of("--tolerance", tolerance, _WIDEST), exact)


def _amount(option: str, amount: Amount, most: int) -> Fraction:
    with suppress(NumberError):
        if 0 <= (value := parse_number(str(amount))) <= most:
            return value
    raise InputError(f"{option}={amount}: give a number from 0 to {most}, such as 0.5 or 1/3.")
