"""Named functions, norms and moments."""

from itertools import pairwise
from math import comb, factorial

from ...latex import tree
from ...latex.printer import to_latex
from ...terms import terms as t
from .choices import WAYS
from .classes import cardinality
from .matrices import diagonal
from .names import Key, Spelling, spelled, swapped, under_scripts
from .products import entrywise, exponential, joined
from .symbols import SymbolReader
from .trouble import NotUnderstood
from .vocabulary import kind_of

MOMENTS = ("E", "mean", "Var", "Cov", "Corr")
_OPERATOR = "op", r"\text{op}"
_MOST_NESTED = 4
_MOST_COUNTED = 200
_USUALLY_RANDOM = frozenset("xyzXYZεξη")


def moment_of(node: tree.Node) -> str | None:
    """Its name without a subscript, if it is one."""
    name = node.name.partition("_")[0] if isinstance(node, tree.Call) else ""
    return name if name in MOMENTS else None


def read(reader: SymbolReader, node: tree.Norm | tree.Bars | tree.Call) -> t.Term:
    if isinstance(node, tree.Call):
        return _moment(reader, node, name) if (name := moment_of(node)) else _call(reader, node)
    if isinstance(node, tree.Bars) and (count := cardinality(reader, node.body)):
        return count
    value = reader.read(node.body)
    matrix = 1 not in value.shape
    if isinstance(node, tree.Bars):
        why = "only a square matrix has a determinant"
        return t.Function("det", reader.square(node, (node.body, value), why)) if matrix else t.Function("norm", value)
    other = NotUnderstood(node, "only the Euclidean, Frobenius and spectral norms are understood")
    if matrix and (
        node.kind in _OPERATOR or (node.kind == "2" and (reader.strict or reader.choices.other_way("norm")))
    ):
        return t.Function("max-eigenvalue", value.T * value) ** t.HALF
    if node.kind not in ("2", "F") and (node.kind or reader.vocabulary.other_norm):
        raise other
    if matrix and node.kind == "2":
        reader.presume(r"\|\cdot\|_2 of a matrix means the Frobenius norm", other)
    return t.Function("norm", value)


def reaching(reader: SymbolReader, factors: list[tree.Node]) -> list[tree.Node]:
    """Books write ``E(x - μ)^2`` for the mean of the square, and ``E(x - a)(y - b)`` for that of the product."""
    for place, node in enumerate(() if reader.strict else factors):
        rest, name = factors[place + 1 :], ""
        if node == tree.Name("E") and rest and not reader.vocabulary.find(Key("E")):
            if isinstance(under_scripts(rest[0]), tree.Norm | tree.Bars):
                reader.presume("E is the expectation")
                mean = tree.Call("E", (rest[0],), span=(node.span[0], rest[0].span[1]))
                return [*factors[:place], mean, *reaching(reader, rest[1:])]
            name, (node, *rest) = "E", rest
        call = under_scripts(node)
        name = call.name if isinstance(call, tree.Call) else name * isinstance(call, tree.Bracket)
        more = call is not node or any(isinstance(under_scripts(x), tree.Bracket) or name == "tr" for x in rest[:1])
        if name in ("E", "tr") and more and len(call.parts) == 1 and isinstance(call.parts[0], tree.Addition):
            if reader.choices.other_way("reach"):
                first = swapped(node, call, tree.Bracket("(", call.parts, span=call.span))
                return [*factors[:place], tree.Call(name, (joined([first, *rest]),), span=node.span)]
            reader.presume(WAYS["reach"][0])
    return factors


def _call(reader: SymbolReader, node: tree.Call) -> t.Term:
    if node.name == "diag":
        return diagonal(reader, node)
    if node.name in ("vec", r"\circ", "^{+}", "^{-}", r"^{\dagger}"):
        return _of_matrices(reader, node, [reader.read(argument) for argument in node.arguments])
    if node.name in ("binom", "factorial"):
        counts = [int(x.text) for x in node.arguments if isinstance(x, tree.Number) and x.text.isdigit()]
        if len(counts) == len(node.arguments) == 1 + (node.name == "binom") and max(counts) <= _MOST_COUNTED:
            return t.Constant(t.ONE.value * (comb(*counts) if node.name == "binom" else factorial(*counts)))
    if node.name not in ("rank", "tr", "det", "sqrt", "sin", "cos", "tan", "log", "exp") or len(node.arguments) != 1:
        raise NotUnderstood(node, f"the function {node.name} is not known, or not with these arguments")
    argument = node.arguments[0]
    value = reader.read(argument)
    if node.name == "rank":
        return t.Function("rank", value)
    if node.name in ("tr", "det", "sqrt"):
        what = {"tr": "a trace", "det": "a determinant", "sqrt": "a root"}[node.name]
        value = reader.square(node, (argument, value), f"only a square matrix has {what}")
        return t.Raised(value, t.HALF) if node.name == "sqrt" else t.Function(node.name, value)
    if node.name == "exp":
        return exponential(reader, node, value)
    if value.shape != t.SCALAR:
        raise NotUnderstood(node, f"{node.name} of a vector or a matrix is not understood")
    if node.name == "tan":
        return t.Multiply(t.Function("sin", value), t.Raised(t.Function("cos", value), t.MINUS_ONE))
    return t.Function(node.name, value)


def _of_matrices(reader: SymbolReader, node: tree.Call, values: list[t.Term]) -> t.Term:
    match node.name, values:
        case "vec", [value]:
            reader.sizes.made_of("×", *value.shape[::-1])
            return t.Stacked(value)
        case r"\circ", [a, b] if a.shape != t.SCALAR and reader.sizes.unify_shapes(a.shape, b.shape):
            if any((entry := reader.vocabulary.entry_of(x)) and entry.parameters for x in t.symbols(a, b)):
                raise NotUnderstood(node, "a composition of functions is not understood")
            return entrywise(reader, a, b)
        case "^{-}", [value] if 1 not in value.shape:
            trouble = NotUnderstood(node, f"{node.name} is not known with these arguments")
            reader.unmodelled.append(trouble)
            reader.presume(f"{to_latex(node)}, which is not looked into, is a matrix", trouble)
            return reader.atom(node, value.shape[::-1])
        case "^{+}" | r"^{\dagger}", [value] if 1 not in value.shape:
            turned = node.name != "^{+}" and reader.choices.other_way("dagger")
            if node.name != "^{+}" and not reader.strict:
                reader.presume(WAYS["dagger"][turned])
            return value.T if turned else t.MatrixFunction("pinv", value)
    raise NotUnderstood(node, f"{node.name} is not known with these arguments")


def normal_density(reader: SymbolReader, node: tree.Node, given: tree.Conditioned) -> t.Term:
    """N(x | μ, Σ). Of a number, the last argument is the variance."""
    point, centre, spread = ((x, reader.read(x)) for x in (*given.before, *given.after))
    x, mean = reader.fit(node, point, centre)
    if x.shape[1] != 1 or not reader.sizes.unify_shapes(spread[1].shape, (x.shape[0], x.shape[0])):
        raise NotUnderstood(node, "the shapes in this density are not known to agree")
    scale, gap = t.TWO * t.Pi() * spread[1], x - mean
    volume = scale if x.shape == t.SCALAR else t.Function("det", scale)
    return (volume**t.HALF) ** -1 * t.Function("exp", -(t.HALF * (gap.T * spread[1] ** -1 * gap)))


def uncorrelated(reader: SymbolReader, node: tree.Node, a: t.Term, b: t.Term) -> t.Relation:
    """What is kept of their being independent."""
    if any(1 not in x.shape or t.free_variables(x) for x in (a, b)):
        raise NotUnderstood(node, "independence is understood only of two numbers or vectors")
    for value in a, b:
        _mark_random(reader, value)
    reader.vocabulary.distributed.update(reader.vocabulary.random.intersection(reader.vocabulary.reached(a, b)))
    return t.Relation("=", covariance := _covariance(a, b), t.filled(covariance.shape))


def _covariance(a: t.Term, b: t.Term) -> t.Term:
    a, b = (x - t.Expectation(x) for x in (x if x.shape[1] == 1 else x.T for x in (a, b)))
    return t.Expectation(a * b.T)


def _degree(reader: SymbolReader, term: t.Term) -> int:
    """In the symbols of which only two moments are known. One that is no polynomial has a high one."""
    vocabulary, power = reader.vocabulary, 99
    if isinstance(term, t.Expectation) or vocabulary.distributed.isdisjoint(vocabulary.depended_on(term)):
        return 0
    match term:
        case t.Ref(symbol) if symbol in vocabulary.definitions:
            return _degree(reader, vocabulary.definitions[symbol].value)
        case t.Ref(symbol):
            return 1 if symbol in vocabulary.distributed else power
        case t.Raised(t.Function("norm", body), t.TWO) | t.Raised(body, t.TWO):
            return 2 * _degree(reader, body)
        case t.Multiply(left, right) | t.Kronecker(left, right):
            return _degree(reader, left) + _degree(reader, right)
        case t.Raised() | t.MatrixFunction() | t.Function() if getattr(term, "name", "") != "tr":
            return power
    return max(_degree(reader, child) for child in t.children(term))


def _moment(reader: SymbolReader, node: tree.Call, name: str) -> t.Term:
    """In notes these are as often a sample's as a random variable's. A sample's mean what the text says of them."""
    vocabulary, known = reader.vocabulary, reader.vocabulary.find(reader.text_key(node)[0])
    if known and known.symbol in vocabulary.definitions:
        return reader.atom(node)
    if sum(moment_of(part) in MOMENTS[2:] for part in tree.walk(node)) > _MOST_NESTED:
        raise NotUnderstood(node, f"more than {_MOST_NESTED} variances stand inside one another")
    first = node.arguments[0]
    arguments = first.before if isinstance(first, tree.Conditioned) else node.arguments
    # One formula has one distribution to average over. A moment under any other is an atom.
    under = node.name.partition("_")[2], getattr(first, "after", ())
    if reader.distribution not in (None, under):
        raise NotUnderstood(node, "moments under two distributions are not understood together")
    reader.distribution = under
    if under[1]:
        reader.unmodelled.append(NotUnderstood(node, "a conditional moment is not understood"))
    if any(under):
        reader.presume("these moments are all under one distribution", NotUnderstood(node, "it is conditional"))
    values = [reader.read(argument) for argument in arguments]
    if (name != "E" and any(1 not in x.shape for x in values)) or reader.choices.other_way("moment"):
        own = kind_of(values[0].shape) if name in ("E", "mean") else "matrix" if 1 not in values[0].shape else "scalar"
        reader.presume(f"{to_latex(node)} is a sample's", NotUnderstood(node, f"{name} of a matrix is not understood"))
        return reader.atom(node, vocabulary.habits.kinds.get(Spelling(to_latex(node) + " "), own))
    if len(values) > (1 if name in ("E", "mean", "Var") else 2) or (name == "Corr" and len(values) != 2):
        raise NotUnderstood(node, f"{name} has the wrong number of arguments")
    for value in values:
        _mark_random(reader, value, partly=bool(under[0]))
    whole = values[0] if name in ("E", "mean") else t.Kronecker(values[0], values[-1])
    if vocabulary.distributed and _degree(reader, whole) > 2:
        beyond = NotUnderstood(node, "of normal or independent variables, only means and covariances are understood")
        reader.unmodelled.append(beyond)
        reader.presume("", beyond)
    if name in ("E", "mean"):
        return t.Expectation(values[0])
    if name == "Corr" and values[0].shape != t.SCALAR:
        raise NotUnderstood(node, "a correlation of vectors is not understood")
    result = _covariance(values[0], values[-1])
    for value in values if name == "Corr" else ():
        result = t.Multiply(result, t.Raised(t.Raised(_covariance(value, value), t.HALF), t.MINUS_ONE))
    return result


def _mark_random(reader: SymbolReader, value: t.Term, partly: bool = False) -> None:
    """`partly` says that the moment names what it averages over, so that other random symbols may be held fixed."""
    vocabulary = reader.vocabulary
    plain = [x for x in vocabulary.reached(value) if x not in vocabulary.definitions and x not in vocabulary.constant]
    usual = [symbol for symbol in plain if _letter(symbol) in _USUALLY_RANDOM or symbol.name == "e"]
    whole = isinstance(value, t.Ref) and value.symbol in plain
    design = [
        x for x in usual if _letter(x) in tuple("xXe") and (x in vocabulary.supposed or x not in vocabulary.random)
    ]
    if design and len(design) < len(usual):
        # Beside a response or a noise, a design matrix is usually fixed, and a regressor or an axis e may be.
        fixed = [x for x in design if 1 not in x.shape or reader.choices.other_way("design")]
        usual = [x for x in usual if x not in fixed]
        vocabulary.random.difference_update(fixed)
    known = set() if partly else vocabulary.random - vocabulary.supposed
    outside = set() if whole else _outside(reader).intersection(plain) - known
    doubtful = any(symbol not in usual and symbol not in vocabulary.random for symbol in plain)
    inside = [symbol for symbol in plain if symbol not in outside]
    vocabulary.random -= outside.intersection(vocabulary.supposed).difference(usual) if inside else set()
    if whole or not (usual or vocabulary.random & set(plain)):
        usual = inside or plain
    elif doubtful and reader.choices.other_way("random"):
        usual = plain
    if outside & {*usual, *vocabulary.random} and reader.choices.other_way("outside"):
        usual = [symbol for symbol in usual if symbol not in outside] or inside
        vocabulary.random.difference_update(outside)
    vocabulary.supposed.update(x for x in usual if x not in vocabulary.random and not whole)
    vocabulary.random.update(usual)


def _outside(reader: SymbolReader) -> set[t.Symbol]:
    """The symbols that the formula has where nothing averages over them."""
    pairs = (pair for x in reader.written if isinstance(x, tree.Product) for pair in pairwise(x.factors))
    moments = [*filter(moment_of, reader.written), *(b for a, b in pairs if a == tree.Name("E"))]
    averaged = {id(part) for moment in moments for part in tree.walk(moment)}
    names = (spelled(x) for x in reader.written if id(x) not in averaged)
    found = (each[0].symbol for name in names if name and (each := reader.lookup(name)))
    return set(reader.vocabulary.reached(*map(t.Ref, found)))


def _letter(symbol: t.Symbol) -> str:
    name = symbol.name.partition("_")[0]
    for font in r"\mathbf", r"\boldsymbol", "{", "}", " ":
        name = name.replace(font, "")
    return {r"\epsilon": "ε", r"\varepsilon": "ε", r"\xi": "ξ", r"\eta": "η"}.get(name, name)
