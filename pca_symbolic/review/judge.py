"""Decides one question, with the search, the kernel and the refuter."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import combinations, product

from ..evaluate.examination import Examination, examine
from ..kernel.lowering import Condition
from ..kernel.theorem import Theorem
from ..latex.terms import index_latex, relation_latex, term_latex
from ..logic.prover import GAVE_UP, ROWS, prove
from ..terms import terms as t
from . import rounding
from .context import Fact, Question
from .hypotheses import standard_hypotheses, symmetries
from .verdicts import Verdict

QUICK_ROWS = 700
_MOST_DOUBTFUL = 12, 4
_POOLS = {1: 24, 2: 7, 3: 5}
"""How many of the likeliest hypotheses are tried in sets of each size."""
_CONDITIONS = {
    "nonzero": "{} \\ne 0",
    "nonnegative": "{} \\ge 0",
    "positive": "{} > 0",
    "invertible": "{} is invertible",
    "semi-definite": "{} is positive semi-definite",
    "symmetric": "{} is symmetric",
    "smooth": "no root, logarithm or determinant in {} is differentiated at zero",
}


class Inconsistency(RuntimeError):
    """A step was both proved and refuted. That is a bug in this program, and no verdict can be trusted."""


def judge(question: Question, *, lenient: bool = False, standard: bool = True, approximate: bool = False) -> Verdict:
    verdict = _numbers(question, approximate) or _decided(question, lenient, standard, approximate)
    return replace(verdict[0], read_as=relation_latex(question.claim))


def _decided(question: Question, lenient: bool, standard: bool, approximate: bool) -> list[Verdict]:
    if tied := _tied_to_the_variable(question):
        return [
            Verdict(
                "undecided",
                f"it is not clear whether {tied} varies in the derivative; if so, define it, on the left",
            )
        ]
    found = examine(question.hypotheses, question.claim, trials=2)
    gave_up = ""
    for rows, trials in ((QUICK_ROWS, 12),) if lenient else ((QUICK_ROWS, 48), (ROWS, 0)):
        if found.counterexample or found.doubted:
            break
        outcome = prove([fact.relation for fact in question.facts], question.claim, rows)
        if isinstance(outcome, Theorem):
            return [_proved(question, outcome, found)]
        gave_up = outcome.reason
        found = (
            examine(question.hypotheses, question.claim, trials=trials)
            if trials and (found.held or not lenient)
            else found
        )
    if approximate:
        return [Verdict("undecided", "≈ can be judged only between numbers")]
    if found.counterexample or found.doubted or not found.held:
        # Where a gradient is zero, so is any multiple of it, and a lost factor would pass.
        gradient = any(isinstance(part, t.Derivative) for part in t.subterms(question.claim))
        likely = [*(() if gradient else question.unstated), *symmetries(question)]
        if mended := conditional(
            question,
            3 if lenient else 1,
            likely * lenient,
            standard and bool(found.counterexample or found.doubted or not lenient),
        ):
            return mended
    if found.counterexample and question.complete:
        return [
            Verdict(
                "refuted",
                "the two sides differ" if question.claim.sign == "=" else "it fails",
                counterexample=asdict(found.counterexample),
            )
        ]
    if found.held and not found.counterexample and not found.doubted:
        return [Verdict("tested", f"it held on {found.held} exact instances, but {gave_up}")]
    return [
        Verdict(
            "undecided",
            "; ".join(
                filter(
                    None,
                    [
                        "it fails on an instance, but not all the facts could be taken into account"
                        if found.counterexample
                        else gave_up,
                        found.reason,
                    ],
                )
            ),
        )
    ]


def _tied_to_the_variable(question: Question) -> str:
    """A symbol under a derivative that a fact such as ``Xw = z`` may be meant to define."""
    derivatives = [part for part in t.subterms(question.claim) if isinstance(part, t.Derivative)]
    for part, fact in product(derivatives, question.hypotheses):
        lone = fact.right.symbol if fact.sign == "=" and isinstance(fact.right, t.Ref) else part.variable.symbol
        free = lone is not part.variable.symbol and not lone.definition and lone in t.symbols(part.body)
        if free and part.variable.symbol in t.symbols(fact.left):
            return lone.name
    return ""


def _numbers(question: Question, approximate: bool) -> list[Verdict]:
    """The verdict on two sides that are numbers, where rounding may be what separates them."""
    claim = question.claim
    if claim.sign != "=" or not (approximate or rounding.decimals(claim)):
        return []
    apart = rounding.last_places_apart(claim, approximate)
    if apart is None or apart < 1e-9:
        return []
    if apart <= 1 + 1e-9:
        uses = ("certified interval arithmetic",) * approximate
        return [Verdict("proved" if approximate else "rounded", "the sides agree to the digits written", uses=uses)]
    if approximate and apart < 2 - 1e-9:
        return [Verdict("undecided", "the sides agree only if the last digit was cut off, not rounded")]
    found = examine([], claim, trials=1).counterexample
    return [Verdict("refuted", "the sides differ by more than rounding", counterexample=asdict(found))] if found else []


def _proved(question: Question, theorem: Theorem, seen: Examination | None = None) -> Verdict:
    """A theorem counts only if its facts can all hold: contradictory ones prove anything."""
    used = [fact for fact in question.facts if any(fact.relation is other for other in theorem.facts)]
    if not (seen and seen.held):
        # The facts that a derived one came from are more, but may be easier to satisfy.
        for trials, facts in product((2, 24), (theorem.facts, question.hypotheses)[: 1 + any(f.derived for f in used)]):
            seen = examine(facts, theorem.claim, trials, shrink=False)
            if seen.held or seen.counterexample:
                break
        assert seen is not None
        if seen.counterexample:
            raise Inconsistency(f"{relation_latex(theorem.claim)} is proved, yet fails at {seen.counterexample}")
        if not seen.held:
            return Verdict(
                "undecided",
                "it follows from the facts, but no instance satisfies them and makes the step defined, so they may "
                f"contradict each other ({seen.reason})",
            )
    definitions = [
        question.definitions[s] for s in t.symbols(theorem.claim, *theorem.facts) if s in question.definitions
    ]
    random = [f"{s.name} is random" for s in t.symbols(theorem.claim, *theorem.facts) if s.random]
    needs = tuple(dict.fromkeys(need for fact in used for need in fact.needs))
    conditions = [_CONDITIONS[c[0]].format(term_latex(c[1])) for c in theorem.conditions if not _is_met(question, c)]
    conditions += [
        rf"{index_latex(size)} \ge {least}"
        for size, least in theorem.least_sizes
        if not _is_met(question, ("nonnegative", t.minus(t.Count(size), t.Count(least))))
    ]
    conditions = list(dict.fromkeys([*conditions, *(x for fact in used for x in fact.side_conditions)]))
    return Verdict(
        "conditional" if needs else "proved",
        f"provided that {' and '.join(conditions)}" if conditions else "",
        uses=(
            *definitions,
            *(f.label for f in used if f.label not in needs),
            *random,
            *(f"axiom: {x}" for x in theorem.axioms),
        ),
        needs=needs,
        side_conditions=tuple(conditions),
    )


def _is_met(question: Question, condition: Condition) -> bool:
    """Whether the facts plainly see to it. It is read here as no more than a reason not to mention it."""
    kind, term = condition
    if not any(isinstance(part, t.Ref | t.Add) for part in t.subterms(term)):
        return True
    parts = list(t.subterms(term))
    if all(symbol.definition for symbol in t.symbols(term)) and not any(isinstance(x, t.Count) for x in parts):
        return True
    sign = {"nonzero": "≠", "invertible": "≠", "nonnegative": "≤", "positive": "<"}.get(kind)
    value = t.Function("det", term) if kind == "invertible" else term
    # A fact that itself divides by the term would make this circular, so only facts without conditions count.
    facts = [fact.relation for fact in question.facts if not fact.side_conditions]
    if sign is None:
        return False
    found, own = prove(facts, t.Relation(sign, t.ZERO, value), 60), prove([], t.Relation("=", value, value), 0)
    return isinstance(found, Theorem) and isinstance(own, Theorem) and set(found.conditions) <= set(own.conditions)


def quick_proof(question: Question, seen: Examination | None = None) -> Verdict | None:
    """A proof, if the claim survives two instances and is found without much search."""
    seen = seen or examine(question.hypotheses, question.claim, trials=2, shrink=False)
    if seen.counterexample or seen.doubted:
        return None
    outcome = prove([fact.relation for fact in question.facts], question.claim, QUICK_ROWS // (1 if seen.held else 4))
    if not isinstance(outcome, Theorem):
        return None
    seen = seen if seen.held else examine(question.hypotheses, question.claim, trials=8, shrink=False)
    return _proved(question, outcome, seen) if seen.held and not seen.counterexample else None


def _is_the_claim(fact: Fact, claim: t.Relation) -> bool:
    def same(a: t.Term, b: t.Term) -> bool:
        return a.shape == b.shape and isinstance(prove([], t.Relation("=", a, b), 0), Theorem)

    own = fact.relation
    if any(isinstance(part, t.Derivative) or getattr(part, "name", "") == "tr" for part in t.subterms(claim)):
        return False
    roots = [side.body for side in (claim.left, claim.right) if isinstance(side, t.Function) and side.name == "norm"]
    return any(
        same(own.left, a) and same(own.right, b) for a, b in ((claim.left, claim.right), (claim.right, claim.left))
    ) or (
        own.right == t.ONE
        and t.ONE in (claim.left, claim.right)
        and any(root in t.children(own.left) for root in roots)
    )


def conditional(question: Question, most: int, likely: Sequence[Fact] = (), standard: bool = True) -> list[Verdict]:
    """The verdict under the smallest set of standard hypotheses that proves it, if there is one."""
    if getattr(prove([], question.claim, 0), "reason", GAVE_UP) != GAVE_UP:
        return []
    pool = {fact.relation: fact for fact in (*likely, *(standard_hypotheses(question, most > 1) if standard else ()))}
    candidates = [fact for fact in pool.values() if not _is_the_claim(fact, question.claim)]
    sets = [chosen for size in range(1, most + 1) for chosen in combinations(candidates[: _POOLS[size]], size)]
    doubtful = 0
    for chosen in sets:
        trial = question.plus(*chosen)
        seen = examine(trial.hypotheses, trial.claim, trials=2, shrink=False)
        if seen.counterexample or seen.doubted:
            continue
        if (verdict := quick_proof(trial, seen)) is not None:
            return [verdict]
        # Sets that survive the instances and still give no proof are the costly ones.
        doubtful += 1
        if doubtful == _MOST_DOUBTFUL[most > 1]:
            break
    return []
