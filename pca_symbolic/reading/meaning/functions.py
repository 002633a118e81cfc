"""Named functions, norms and moments."""

from math import comb, factorial

from ...latex import tree
from ...latex.printer import to_latex
from ...terms import terms as t
from .matrices import diagonal
from .names import Spelling
from .symbols import SymbolReader
from .trouble import NotUnderstood
from .vocabulary import kind_of

MOMENTS = ("E", "mean", "Var", "Cov", "Corr")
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
    value = reader.read(node.body)
    matrix = 1 not in value.shape
    if isinstance(node, tree.Bars):
        why = "only a square matrix has a determinant"
        return t.Function("det", reader.square(node, (node.body, value), why)) if matrix else t.Function("norm", value)
    other = NotUnderstood(node, "only the Euclidean and Frobenius norms are understood")
    if node.kind not in ("2", "F") and (node.kind or reader.vocabulary.other_norm):
        raise other
    if matrix and node.kind == "2":
        if reader.choices.other_way("norm"):
            raise other
        reader.presume(r"\|\cdot\|_2 of a matrix means the Frobenius norm", other)
    return t.Function("norm", value)


def _call(reader: SymbolReader, node: tree.Call) -> t.Term:
    if node.name == "diag":
        return diagonal(reader, node)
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
    if value.shape != t.SCALAR:
        raise NotUnderstood(node, f"{node.name} of a vector or a matrix is not understood")
    if node.name == "tan":
        return t.Multiply(t.Function("sin", value), t.Raised(t.Function("cos", value), t.MINUS_ONE))
    return t.Function(node.name, value)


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
        _mark_random(reader, value)
    if name in ("E", "mean"):
        return t.Expectation(values[0])
    if name == "Corr" and values[0].shape != t.SCALAR:
        raise NotUnderstood(node, "a correlation of vectors is not understood")

    def covariance(a: t.Term, b: t.Term) -> t.Term:
        a, b = (t.minus(x, t.Expectation(x)) for x in (x if x.shape[1] == 1 else t.Transposed(x) for x in (a, b)))
        return t.Expectation(t.Multiply(a, t.Transposed(b)))

    result = covariance(values[0], values[-1])
    for value in values if name == "Corr" else ():
        result = t.Multiply(result, t.Raised(t.Raised(covariance(value, value), t.HALF), t.MINUS_ONE))
    return result


def _mark_random(reader: SymbolReader, value: t.Term) -> None:
    vocabulary = reader.vocabulary
    plain = [x for x in vocabulary.reached(value) if x not in vocabulary.definitions and x not in vocabulary.constant]
    usual = [symbol for symbol in plain if _letter(symbol) in _USUALLY_RANDOM or symbol.name == "e"]
    whole = isinstance(value, t.Ref) and value.symbol in plain
    doubtful = any(symbol not in usual and symbol not in vocabulary.random for symbol in plain)
    everything = whole or not (usual or vocabulary.random & set(plain))
    vocabulary.random.update(plain if everything or (doubtful and reader.choices.other_way("random")) else usual)


def _letter(symbol: t.Symbol) -> str:
    name = symbol.name.partition("_")[0]
    for font in r"\mathbf", r"\boldsymbol", "{", "}", " ":
        name = name.replace(font, "")
    return {r"\epsilon": "ε", r"\varepsilon": "ε", r"\xi": "ξ", r"\eta": "η"}.get(name, name)
