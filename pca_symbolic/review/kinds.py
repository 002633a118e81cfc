"""Chooses what each undeclared symbol is (scalar, column, row or matrix), so that the formulas ahead fit."""

from collections.abc import Sequence

from ..reading.meaning.names import Key
from ..reading.meaning.statements import StatementReader
from ..reading.meaning.trouble import IllShaped, NeedsScalars, Trouble
from ..reading.meaning.vocabulary import KINDS, Kind, kind_of
from ..terms import terms as t
from .context import Context
from .links import Statement
from .optima import objectives

LOOKAHEAD = 24
_MOST_TRIALS = 60


def fits(context: Context, statement: Statement) -> tuple[bool | None, dict[Key, Kind]]:
    """Whether some reading is well-shaped (None if none can be read), and the new symbols with the kinds they got."""
    vocabulary, new = context.vocabulary, dict[Key, Kind]()
    known, plain = set(vocabulary.entries), objectives(statement)

    def attempt(reader: StatementReader) -> object:
        try:
            if plain.link.relation == "∈":
                reader.declare(plain.left, plain.link.right)
                return None
            if reader.function_head(plain.left):
                return reader.fit(plain.link, (plain.left, t.ZERO), (plain.link.right, reader.read(plain.link.right)))
            return reader.relation(plain.left, plain.link)
        finally:
            for key in vocabulary.entries.keys() - known:
                if (entry := vocabulary.find(key)) and not entry.declared and not entry.symbol.definition:
                    new[key] = kind_of(entry.symbol.shape)

    shaped = False
    for _, outcome in context.readings(plain, attempt):
        if not isinstance(outcome, Trouble):
            return True, dict(sorted(new.items()))
        shaped |= isinstance(outcome, IllShaped | NeedsScalars)
    return False if shaped else None, dict(sorted(new.items()))


def choose_kinds(context: Context, statements: Sequence[Statement]) -> None:
    """Settle the new symbols of the first statement. A kind changes only if that makes fewer statements misfit."""
    kinds = context.vocabulary.kinds
    first = fits(context, statements[0])
    if not first[1]:
        return
    results = [first, *(fits(context, statement) for statement in statements[1:LOOKAHEAD])]
    weights = [3.0, *(1 - place / (2 * LOOKAHEAD) for place in range(1, len(results)))]
    linked = set(first[1]).union(*(new for _, new in results if new.keys() & first[1].keys()))

    def cost(outcomes: Sequence[tuple[bool | None, object]]) -> float:
        return sum(
            weight * {True: 0, None: 0.9, False: 1}[fit] for weight, (fit, _) in zip(weights, outcomes, strict=True)
        )

    def tried(change: dict[Key, Kind]) -> list[tuple[bool | None, dict[Key, Kind]]]:
        before = dict(kinds)
        kinds.update(change)
        pairs = zip(statements, results, strict=False)
        outcomes = [fits(context, statement) if old[1].keys() & change.keys() else old for statement, old in pairs]
        kinds.clear()
        kinds.update(before)
        return outcomes

    trials = 0
    while trials < _MOST_TRIALS:
        misfits = [new for fit, new in results if fit is False and new.keys() & linked]
        suspects = {key: kind for new in misfits for key, kind in new.items()}
        changes = [{key: kind} for key, now in suspects.items() for kind in KINDS if kind != now]
        # Symbols that are alike often have to change together, as when every vector is a row.
        for new in misfits[:2]:
            for now in dict.fromkeys(new.values()):
                alike = [key for key in new if new[key] == now]
                changes += [dict.fromkeys(alike, kind) for kind in KINDS if kind != now and len(alike) > 1]
        changes = changes[: _MOST_TRIALS - trials]
        trials += len(changes)
        scored = [
            (cost(outcomes := tried(change)) + _reluctance(change, suspects), k, outcomes)
            for k, change in enumerate(changes)
        ]
        if not scored or min(scored)[0] >= cost(results):
            return
        _, best, results = min(scored)
        kinds.update(changes[best])


def _reluctance(change: dict[Key, Kind], now: dict[Key, Kind]) -> float:
    """Scalars fit anywhere, so making a vector or a matrix one must be the last resort."""
    return sum(
        0.1 + 0.25 * (kind == "scalar") + 0.03 * (kind == "row") + 0.1 * (now[key] == "scalar")
        for key, kind in change.items()
    )


def reinterpret(context: Context, statements: Sequence[Statement]) -> None:
    """Where the first statement misfits, take some of its symbols as reused for new things, if what follows agrees.

    One misfit among formulas that fit is a slip. Misfits that all go away with a new meaning are a change of meaning.
    """
    vocabulary, near = context.vocabulary, statements[: LOOKAHEAD // 2]
    with vocabulary.tentatively():
        seen = vocabulary.looked_up = set()
        fits(context, statements[0])
    before = [fits(context, statement)[0] for statement in near]
    keys = [key for key in sorted(seen) if key in vocabulary.entries]
    best, gain = list[Key](), 1
    for forgotten in [*([key] for key in keys[:6]), keys]:
        kinds = dict(vocabulary.kinds)
        with vocabulary.tentatively():
            _forget(context, forgotten, near)
            after = [fits(context, statement)[0] for statement in near]
        vocabulary.kinds = kinds
        if after[0] and before.count(False) - after.count(False) > gain:
            best, gain = forgotten, before.count(False) - after.count(False)
    if best:
        _forget(context, best, statements)


def _forget(context: Context, keys: Sequence[Key], statements: Sequence[Statement]) -> None:
    for key in keys:
        del context.vocabulary.entries[key]
        context.vocabulary.kinds.pop(key, None)
    choose_kinds(context, statements)
