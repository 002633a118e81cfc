"""Whether each letter of a section is a scalar, a vector or a matrix: what makes the most formulas fit.

Only shapes count here, and never whether a formula is true. A kind is two bits: many rows, and many columns.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, pairwise, product
from math import prod
from typing import Any

from ..latex import tree
from ..latex.printer import to_latex
from ..latex.scripts import DOT
from .links import Statement
from .meaning.applications import is_an_entry
from .meaning.functions import moment_of
from .meaning.names import Spelling, is_plain_argument, letter_of, names_in, spelled, unbracketed
from .meaning.symbols import usual_kind
from .meaning.vocabulary import KINDS, Habits, Kind

_ANY, _SCALAR, _COLUMN, _ROW, _MATRIX = -1, 0, 1, 2, 3
_TURNED = {_COLUMN: _ROW, _ROW: _COLUMN}
_CLASH, _MOST_ROUNDS, _MOST_PAIRED, _MOST_TRIED = 3.0, 6, 6, 2_000
Skeleton = tuple[Any, ...]
"""An operation and its operands: all that a formula says about kinds."""


def habits_of(
    statements: Sequence[Statement],
    said: Mapping[Spelling, tuple[Kind, float]],
    functions: Iterable[Spelling],
    earlier: Habits,
) -> Habits:
    """`said` has the kinds that the text gives, each with the cost of going against it."""
    sides = {id(side): side for x in statements for side in (x.left, x.link.right)}
    parts = [part for side in sides.values() for part in tree.walk(side)]
    survey = _Survey(frozenset({*functions, *_functions(statements, list(sides.values()), earlier)}), parts)
    skeletons = {key: survey.skeleton(side) for key, side in sides.items()}
    formulas = [("=", skeletons[id(x.left)], skeletons[id(x.link.right)]) for x in statements]
    costs = {name: _costs(name, survey, said, earlier) for name in (*said, *survey.seen)}
    names = (name for part in parts if (name := spelled(part)) and name.scripts)
    families = {name.spelling() for name in names if letter_of(name.scripts[-1]) in tuple("ijkl")}
    kinds = {name: KINDS[kind] for name, kind in _best(formulas, costs).items()}
    given = {name: kind for name, (kind, _) in said.items() if kinds[name] == kind}
    forced = _forced([*skeletons.values(), *formulas], kinds, set(given)) | {
        x for x in earlier.forced if x not in kinds
    }
    families |= earlier.families
    arrays = _arrays(formulas, kinds).union(survey.transposed, (x for x in given if given[x] == "matrix"))
    return Habits({**earlier.kinds, **kinds}, survey.functions, frozenset(families), forced, given, arrays)


def can_fit(statement: Statement, habits: Habits) -> bool:
    """Whether any kinds fit it, if no small letter is a matrix, and nothing with a transpose but no power a number."""
    survey = _Survey(habits.functions, tree.walk(statement.chains[0]))
    formula = "=", survey.skeleton(statement.left), survey.skeleton(statement.link.right)
    raised = (spelled(x.base) for x in tree.walk(statement.chains[0]) if isinstance(x, tree.Power))
    arrays = survey.transposed - {name.spelling() for name in raised if name}
    options = [range(name in arrays, _MATRIX + (not name.letter.islower())) for name in survey.seen]
    tried = (_cost(formula, dict(zip(survey.seen, kinds, strict=True))) for kinds in product(*options))
    return prod(map(len, options)) > _MOST_TRIED or any(cost < _CLASH for cost in tried)


def _functions(statements: Sequence[Statement], sides: Sequence[tree.Node], earlier: Habits) -> set[Spelling]:
    """The names that are applied as no factor would be, and that seldom stand alone."""
    heads, alone, applied = set[int](), Counter[Spelling](), Counter[Spelling]()
    for part in (part for side in sides for part in tree.walk(side)):
        # A letter in a script does not stand alone either.
        heads.update(map(id, part.below if spelled(part) else ()))
        factors = part.factors if isinstance(part, tree.Product) else ()
        for head, after in pairwise(factors):
            while isinstance(after, tree.Transpose | tree.Power):
                after = after.base
            if (name := spelled(head)) and isinstance(after, tree.Bracket) and not is_an_entry(name, after):
                heads.update(map(id, tree.walk(head)))
                several = len(after.items) > 1 or isinstance(after.items[0], tree.Conditioned)
                named = (
                    name.name.letter in "fgh" or len(name.name.letter) > 1 or name.spelling(True) in earlier.functions
                )
                applied[name.spelling(True)] += (
                    (several and tree.Dots() not in after.items) or named or is_plain_argument(after)
                )
        if (name := spelled(part)) and id(part) not in heads and not any(part is x.left for x in statements):
            alone[name.spelling(True)] += 1
    return {name for name, count in applied.items() if count > alone[name] / 2}


def _turned_by_primes(factors: Sequence[tree.Node]) -> list[Spelling]:
    """A prime may be part of a name, but hardly in ``X'X`` or in ``b'X'y``."""
    primed = [x.base for x, after in pairwise(factors) if isinstance(x, tree.Prime) and spelled(after)]
    names = (spelled(x) for x in primed if primed[1:] or x in factors)
    return [name.spelling() for name in names if name]


def _unknowns(parts: Sequence[tree.Node]) -> set[Spelling]:
    """The x_1, x_2, x_3 of a column that is as long as a square matrix of numbers is wide."""
    matrices = [x for x in parts if isinstance(x, tree.Matrix)]
    sizes = {len(x.rows) for x in matrices if len(x.rows) == len(x.rows[0]) > 1 and not names_in(x)}
    columns = (x for x in matrices if len(x.rows) == len(x.parts) in sizes)
    return {name.spelling() for x in columns for name in map(spelled, x.parts) if name and name.scripts}


class _Survey:
    def __init__(self, functions: frozenset[Spelling], parts: Sequence[tree.Node]) -> None:
        self.functions = functions
        turning = any(_turned_by_primes(x.factors) for x in parts if isinstance(x, tree.Product))
        self._primes_name = not turning and any(isinstance(x, tree.Transpose) for x in parts)
        """Who writes ᵀ, and no X′X, has x′ for another x."""
        self.seen: dict[Spelling, None] = {}
        self.transposed: set[Spelling] = set()
        self.unknowns = _unknowns(parts)
        calls = (x.factors for x in parts if isinstance(x, tree.Product) and len(x.factors) == 2)
        self._arguments = {head: own.parts for head, own in calls if spelled(head) and is_plain_argument(own)}

    def _named(self, name: Spelling) -> Skeleton:
        self.seen[name] = None
        return "name", name

    def _varied(self, gradient: tree.Derivative) -> Sequence[tree.Node]:
        """A bare ∇ is by the argument that its function has elsewhere."""
        return tuple(dict.fromkeys(gradient.variables)) or self._arguments.get(tree.factors(gradient.body)[0], ())

    def skeleton(self, node: tree.Node) -> Skeleton:
        if (name := spelled(node)) and (not name.primes or self._primes_name):
            letter, dotted = name.name.letter, [x == tree.Name(DOT) for x in name.scripts]
            if sorted(dotted) == [False, True] and letter.isupper() and not name.name.accents:
                return "is", _ANY
            return (
                ("is", _ANY) if letter in "I0O" else ("is", _COLUMN) if letter == "1" else self._named(name.spelling())
            )
        inside = node.parts
        match node:
            case tree.Number(text):
                return "is", _ANY if text == "0" else _SCALAR
            case tree.Transpose(base) | tree.Prime(base) | tree.Power(base, tree.Name("H")):
                body = self.skeleton(base)
                # ``x^T_{ji}`` is an entry of a transpose.
                entry = body[0] == "name" and body[1].scripts == ("·", "·") and body[1].font != "bold"
                if body[0] == "name" and isinstance(node, tree.Transpose) and not (entry and body[1].letter.islower()):
                    self.transposed.add(body[1])
                return "turn", body
            case tree.Bracket(_, (body,)) | tree.Signed(_, body) | tree.Sized(body) | tree.Differential(body):
                return self.skeleton(body)
            case tree.BigOperator(body=body) | tree.Integral(body):
                return self.skeleton(body)
            case tree.Optimum(kind, _, body):
                return "gives", _ANY if kind.startswith("arg") else _SCALAR, ("scalar", self.skeleton(body))
            case tree.Addition(terms):
                return "+", *(("is", _MATRIX) if _is_added_identity(x, terms) else self.skeleton(x) for x in terms)
            case tree.Product(factors):
                self.transposed.update(_turned_by_primes(factors))
                return "×", *self._factors(list(factors))
            case tree.Times(sign, left, right):
                return "+" if sign == "⊙" else "·" if sign == "·" else "×", self.skeleton(left), self.skeleton(right)
            case tree.Quotient(top, bottom, slash):
                under = self.skeleton(bottom)
                return "×", self.skeleton(top), under if slash and under[0] == "×" else ("scalar", under)
            case tree.Power(base, exponent):
                power = "square" if exponent == tree.Number("2") else "power"
                return "×", (power, self.skeleton(base)), ("scalar", self.skeleton(exponent))
            case tree.Derivative(body, _, "∇" | "∇²" as notation) if len(own := self._varied(node)) == 1:
                return notation, self.skeleton(body), self.skeleton(own[0])
            case tree.Derivative(body, (variable,)):
                return "∂", self.skeleton(body), self.skeleton(variable)
            case tree.Inner(left, right):
                return "gives", _SCALAR, ("+", self.skeleton(left), self.skeleton(right))
            case tree.Subscript(body, (_,)):
                return "entry", self.skeleton(body)
            case tree.Norm(body) | tree.Bars(body) | tree.Subscript(body):
                return "gives", _SCALAR, self.skeleton(body)
            case tree.Call(function, (argument, *_)) if moment_of(node) or function in ("tr", "det", "diag", "rank"):
                body = self.skeleton(argument.before[0] if isinstance(argument, tree.Conditioned) else argument)
                if moment_of(node):
                    return body if moment_of(node) in ("E", "mean") else ("spread", body)
                return (
                    "gives",
                    _MATRIX if function == "diag" else _SCALAR,
                    ("power", body) if function != "diag" else body,
                )
            case tree.Call("log" | "exp" | "sin" | "cos" | "tan" | "sqrt" as function, (argument,)):
                return "power" if function == "sqrt" else "scalar", self.skeleton(argument)
            case tree.Call() | tree.Opaque() | tree.Accented():
                return self._named(Spelling(to_latex(node) + " "))
            case tree.Matrix(rows) if len(rows) > 1 < len(rows[0]):
                cells = [self.skeleton(cell) for cell in inside if cell != tree.Dots()]
                return "gives", _MATRIX, *(("square", cell) for cell in cells)
            case tree.Matrix(rows):
                cells = [self.skeleton(cell) for cell in inside if cell != tree.Dots()]
                return "stack", _COLUMN if len(rows) > 1 else _ROW, *cells
        return "is", _ANY

    def _factors(self, factors: list[tree.Node]) -> Iterable[Skeleton]:
        while factors:
            head, *factors = factors
            name, after = spelled(head), factors[0] if factors else None
            bracket = after.base if isinstance(after, tree.Transpose | tree.Power) else after
            averaged = isinstance(bracket, tree.Bracket | tree.Norm | tree.Bars) and not bracket.parts[1:]
            if name and name.name.letter == "E" and averaged:
                continue
            if name and isinstance(after, tree.Bracket) and is_an_entry(name, after):
                del factors[0]
                yield "gives", _SCALAR, ("+", self.skeleton(head), ("is", _MATRIX))
            elif _is_a_variance(head, after, self.functions):
                yield "spread", self.skeleton(factors.pop(0))
            elif name and isinstance(bracket, tree.Bracket) and name.spelling(True) in self.functions:
                value = self._named(name.spelling(True))
                if turned := isinstance(factors.pop(0), tree.Transpose):
                    self.transposed.add(value[1])
                yield ("turn", value) if turned else value
                yield from (("gives", _SCALAR, self.skeleton(unbracketed(item))) for item in bracket.items)
            else:
                yield (
                    ("is", _MATRIX)
                    if name and name.name.letter == "I" and not name.scripts[1:]
                    else self.skeleton(head)
                )


def _is_added_identity(term: tree.Node, terms: Sequence[tree.Node]) -> bool:
    """As in ``WᵀW − I``. Beside small letters, an I may be an integral."""
    name = getattr(term, "body", term)
    capitals = (
        x.letter.isupper() for other in terms if other is not term for x in tree.walk(other) if isinstance(x, tree.Name)
    )
    return isinstance(name, tree.Name) and name.letter == "I" and not name.accents and any(capitals)


def _is_a_variance(head: tree.Node, after: tree.Node | None, functions: frozenset[Spelling]) -> bool:
    if head not in (tree.Name("V"), tree.Name("D")) or not isinstance(after, tree.Bracket):
        return False
    applied = after.kind == "[" or Spelling(letter_of(head) or "", applied=True) in functions
    return applied and any(letter_of(x) in ("X", "Y", "Z") for x in after.below)


def _costs(
    name: Spelling, survey: _Survey, said: Mapping[Spelling, tuple[Kind, float]], earlier: Habits
) -> list[float]:
    usual = usual_kind(name)
    whole = [x for x in (*said, *survey.transposed) if x.letter == name.letter and len(x.scripts) < len(name.scripts)]
    bold = any(x.letter == name.letter and x.font == "bold" for x in survey.seen)
    if (
        name.font != "bold"
        and name not in survey.transposed
        and (whole or (bold and name.scripts) or name in survey.unknowns)
    ):
        usual = "scalar"
    elif not name.scripts and (twin := name._replace(font="bold")) in survey.seen:
        usual = said[twin][0] if twin in said else usual_kind(twin)
    kind, weight = said.get(name) or (earlier.kinds.get(name, usual), 1.5 if name in earlier.kinds else 1.0)
    costs = [weight * (each != kind) for each in KINDS]
    costs[_SCALAR] += 7 * (name.font == "bold") + 12 * (name in survey.transposed)
    costs[_ROW] += 0.5
    for vector in _COLUMN, _ROW:
        costs[vector] += 1.25 * (kind == "matrix" and name.letter in tuple("XAHΦ") and not name.scripts)
    costs[_MATRIX] += 0.25 + (2.5 + 12 * (name in survey.transposed)) * (name.letter.islower() and kind != "matrix")
    return costs


class _Evaluation:
    def __init__(self, kinds: Mapping[Spelling, int]) -> None:
        self._kinds, self.cost = kinds, 0.0

    def kind(self, skeleton: Skeleton) -> int:
        operation, first, *_ = *skeleton, _ANY
        if operation in ("name", "is"):
            return self._kinds[first] if operation == "name" else int(first)
        kinds = [self.kind(part) for part in skeleton[1 + (operation in ("gives", "stack")) :]] or [_ANY]
        kind = kinds[0]
        match operation:
            case "gives":
                return int(first)
            case "stack":
                return int(first) | max(*kinds, 0)
            case "turn":
                # Few transpose a sum of plain numbers.
                terms = first[1:] if first[0] == "+" else ()
                self.cost += 1.5 * (kind == _SCALAR and len(terms) > 1 and all(x[0] == "name" for x in terms))
                return _TURNED.get(kind, kind)
            case "spread":
                self.cost += 2 * (kind == _MATRIX)
                return _ANY if kind == _COLUMN else kind
            case "+" | "=":
                known = set(kinds) - {_ANY}
                return self._clash() if len(known) > 1 else next(iter(known), _ANY)
            case "scalar":
                self.cost += _CLASH * (kind > _SCALAR)
                return _SCALAR
            case "entry":
                self.cost += 1.5 * (kind in (_SCALAR, _MATRIX))
                return _SCALAR
            case "square" | "power":
                self.cost += (1 if operation == "square" else _CLASH) * (kind in _TURNED)
                return _SCALAR if kind in _TURNED else kind
            case "∇²":
                self.cost += kinds[1] == _SCALAR
                return kind if kinds[1] == _SCALAR else _MATRIX
            case "∂" | "∇":
                self.cost += operation == "∇" and kinds[1] == _SCALAR
                self.cost += 0.5 * (kind > _SCALAR and (kind, kinds[1]) != (_MATRIX, _SCALAR))
                return kind if kinds[1] == _SCALAR else _ANY if kinds[1] != _MATRIX else _MATRIX
        return _SCALAR if operation == "·" and kind == kinds[1] and kind in _TURNED else self._product(kinds)

    def _clash(self) -> int:
        self.cost += _CLASH
        return _ANY

    def _product(self, kinds: list[int]) -> int:
        value, waiting = _SCALAR, list[int]()
        for kind in kinds:
            if _ANY in (value, kind):
                value = kind if value == _SCALAR else _ANY
            elif _SCALAR in (value, kind):
                value |= kind
            elif value >> 1 == kind & 1:
                value = value & 1 | kind & 2
            elif kind == _ROW:
                # A row may begin a run of factors whose product is a scalar.
                waiting, value = [*waiting, value], kind
            else:
                return self._clash()
            value = waiting.pop() if waiting and value == _SCALAR else value
        return self._clash() if waiting and value != _ANY else value


def _cost(formula: Skeleton, kinds: Mapping[Spelling, int]) -> float:
    evaluation = _Evaluation(kinds)
    evaluation.kind(formula)
    return evaluation.cost


def _names(skeleton: Skeleton) -> Iterable[Spelling]:
    if skeleton[0] == "name":
        yield skeleton[1]
    else:
        yield from (name for part in skeleton[1:] if isinstance(part, tuple) for name in _names(part))


def _best(formulas: Sequence[Skeleton], costs: Mapping[Spelling, list[float]]) -> dict[Spelling, int]:
    """Descends from the usual kinds: by one name or two, by all the names of a letter, or by those of a formula."""
    kinds = {name: own.index(min(own)) for name, own in costs.items()}
    formulas, uses = list(dict.fromkeys(formulas)), defaultdict(set)
    for place, formula in enumerate(formulas):
        for name in _names(formula):
            uses[name].add(place)

    def cost(place: int) -> float:
        return min(_cost(formulas[place], kinds), 1.5 * _CLASH)

    current = [cost(place) for place in range(len(formulas))]
    for _ in range(_MOST_ROUNDS):
        clashing = [list(dict.fromkeys(_names(formula))) for formula, own in zip(formulas, current, strict=True) if own]
        groups: list[tuple[Spelling, ...]] = [(name,) for names in clashing for name in names]
        groups += [tuple(x for x in uses if x[:2] == name[:2] and kinds[x] == kinds[name]) for (name,) in groups]
        groups += [tuple(x for x in names if kinds[x] == kind) for names in clashing for kind in (_COLUMN, _MATRIX)]
        pairs = (pair for names in clashing if len(names) <= _MOST_PAIRED for pair in combinations(names, 2))
        groups += [pair for pair in pairs if kinds[pair[0]] == kinds[pair[1]]]
        gains = []
        for group in filter(None, dict.fromkeys(groups)):
            old, places = {name: kinds[name] for name in group}, set().union(*(uses[name] for name in group))
            for kind in {*range(4)} - {old[group[0]]}:
                extra = sum(costs[name][kind] - costs[name][old[name]] for name in group)
                if extra < (before := sum(current[place] for place in places)):
                    kinds |= dict.fromkeys(group, kind)
                    gains.append((before - extra - sum(map(cost, places)), group, kind, places))
                    kinds |= old
        changed: set[int] = set()
        for gain, group, kind, places in sorted(gains, key=lambda each: -each[0]):
            if gain > 0 and changed.isdisjoint(places):
                kinds |= dict.fromkeys(group, kind)
                changed |= places
        if not changed:
            break
        current = [cost(place) if place in changed else own for place, own in enumerate(current)]
    return kinds


def _arrays(formulas: Sequence[Skeleton], kinds: Mapping[Spelling, Kind]) -> frozenset[Spelling]:
    """The names that could be no numbers in some formula with a transpose."""
    found = set[Spelling]()
    for formula in filter(_has_a_transpose, formulas):
        bits = {name: KINDS.index(kinds[name]) for name in _names(formula)}
        plain = (name for name, kind in bits.items() if kind and not name.scripts and not name.font)
        cost = _cost(formula, bits)
        found.update(name for name in plain if _cost(formula, bits | {name: _SCALAR}) > cost)
    return frozenset(found)


def _has_a_transpose(skeleton: Skeleton) -> bool:
    return skeleton[0] == "turn" or any(type(part) is tuple and _has_a_transpose(part) for part in skeleton[1:])


def _forced(formulas: Sequence[Skeleton], kinds: Mapping[Spelling, Kind], given: set[Spelling]) -> frozenset[Spelling]:
    """The names that some formula leaves just one kind, once those that are given or forced have theirs."""
    settled = given | {name for name, kind in kinds.items() if name.letter == "λ" and kind == "scalar"}
    bits = {name: KINDS.index(kind) for name, kind in kinds.items()}
    for formula in formulas:
        names = set(_names(formula))
        if 0 < len(unsettled := list(names - settled)) <= 2 and names & settled:
            fitting = []
            for values in product(range(4), repeat=len(unsettled)):
                tried = {name: bits[name] for name in names} | dict(zip(unsettled, values, strict=True))
                fitting += [values] * (_cost(formula, tried) < _CLASH)
            settled |= {x for k, x in enumerate(unsettled) if {values[k] for values in fitting} == {bits[x]}}
    return frozenset(settled)
