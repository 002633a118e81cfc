"""Named functions, norms, moments, and the functions that a text defines."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...latex import tree
from ...latex.printer import to_latex
from ...terms import terms as t
from .names import Spelled, spelled
from .trouble import NeedsScalars, NotUnderstood
from .vocabulary import kind_of

if TYPE_CHECKING:
    from .expressions import ExpressionReader

MOMENTS = ("E", "mean", "Var", "Cov", "Corr")
_MOST_NESTED = 4
_USUALLY_RANDOM = frozenset("xyzXYZεξη")


def read(reader: ExpressionReader, node: tree.Norm | tree.Bars | tree.Call) -> t.Term:
    if isinstance(node, tree.Call):
        return _moment(reader, node) if node.name in MOMENTS else _call(reader, node)
    value = reader.read(node.body)
    matrix = 1 not in value.shape
    if isinstance(node, tree.Bars):
        why = "only a square matrix has a determinant"
        return t.Function("det", reader.square(node, (node.body, value), why)) if matrix else t.Function("norm", value)
    if node.kind not in ("", "2", "F") or (matrix and node.kind == "2" and not reader.lenient):
        raise NotUnderstood(node, "only the Euclidean and Frobenius norms are understood")
    if matrix and node.kind == "2":
        if reader.choices.other_way("spectral norm"):
            return reader.named(node)
        reader.presumed.append(r"\|\cdot\|_2 of a matrix means the Frobenius norm")
    return t.Function("norm", value)


def _call(reader: ExpressionReader, node: tree.Call) -> t.Term:
    from .matrices import diagonal

    if node.name == "diag":
        return diagonal(reader, node)
    if len(node.arguments) != 1:
        raise NotUnderstood(node, f"{node.name} takes one argument")
    argument = node.arguments[0]
    value = reader.read(argument)
    if node.name == "rank":
        return t.Function("rank", value)
    if node.name in ("tr", "det", "sqrt"):
        what = {"tr": "a trace", "det": "a determinant", "sqrt": "a root"}[node.name]
        value = reader.square(node, (argument, value), f"only a square matrix has {what}")
        return t.Raised(value, t.HALF) if node.name == "sqrt" else t.Function(node.name, value)
    if value.shape != t.SCALAR:
        raise NeedsScalars(node, f"{node.name} of a vector or a matrix is not understood")
    if node.name == "tan":
        return t.Multiply(t.Function("sin", value), t.Raised(t.Function("cos", value), t.MINUS_ONE))
    return t.Function(node.name, value)


def _moment(reader: ExpressionReader, node: tree.Call) -> t.Term:
    """In notes these are as often the sample's as the population's, so there they mean what the text says of them."""
    vocabulary = reader.vocabulary
    if vocabulary.find(reader.text_key(node)[0]):
        return reader.named(node)
    if sum(isinstance(part, tree.Call) and part.name in MOMENTS[2:] for part in tree.walk(node)) > _MOST_NESTED:
        raise NotUnderstood(node, f"more than {_MOST_NESTED} variances stand inside one another")
    values = [reader.read(argument) for argument in node.arguments]
    # Once the text has taken an expectation, its variances are those of random variables too.
    population = (node.name == "E" or bool(vocabulary.random)) and all(node.name == "E" or 1 in x.shape for x in values)
    if reader.lenient and reader.choices.same_way("moment") == population:
        kind = kind_of(values[0].shape)
        spread = (
            "matrix"
            if kind == "matrix"
            or (
                kind == "column"
                and isinstance(values[0], t.Ref)
                and not vocabulary.definition(values[0].symbol)
                and len(values) == 1
            )
            else "scalar"
        )
        # The moment of a plain symbol is one more constant. That of an expression hides what it depends on.
        lone = all(isinstance(value, t.Ref) and not vocabulary.definition(value.symbol) for value in values)
        return reader.named(node, kind if node.name in ("E", "mean") else spread, opaque=not lone)
    if len(values) > (1 if node.name in ("E", "mean", "Var") else 2) or (node.name == "Corr" and len(values) != 2):
        raise NotUnderstood(node, f"{node.name} has the wrong number of arguments")
    for value in values:
        plain = [symbol for symbol in vocabulary.reached(value) if vocabulary.definition(symbol) is None]
        usual = [symbol for symbol in plain if _letter(symbol) in _USUALLY_RANDOM or symbol.name == "e"]
        whole = isinstance(value, t.Ref) and value.symbol in plain
        vocabulary.random.update(plain if whole or not (usual or vocabulary.random & set(plain)) else usual)
    if node.name in ("E", "mean"):
        return t.Expectation(values[0])
    if any(1 not in value.shape for value in values) or (node.name == "Corr" and values[0].shape != t.SCALAR):
        raise NotUnderstood(node, f"{node.name} of a matrix is not understood")

    def covariance(a: t.Term, b: t.Term) -> t.Term:
        a, b = (t.minus(x, t.Expectation(x)) for x in (x if x.shape[1] == 1 else t.Transposed(x) for x in (a, b)))
        return t.Expectation(t.Multiply(a, t.Transposed(b)))

    result = covariance(values[0], values[-1])
    for value in values if node.name == "Corr" else ():
        result = t.Multiply(result, t.Raised(t.Raised(covariance(value, value), t.HALF), t.MINUS_ONE))
    return result


def _letter(symbol: t.Symbol) -> str:
    name = symbol.name.partition("_")[0]
    for font in r"\mathbf", r"\boldsymbol", "{", "}", " ":
        name = name.replace(font, "")
    return {r"\epsilon": "ε", r"\varepsilon": "ε", r"\xi": "ξ", r"\eta": "η"}.get(name, name)


def application(reader: ExpressionReader, head: tree.Node, bracket: tree.Node) -> t.Term | None:
    """The value of ``head(...)``, or None if the two are just factors."""
    name = spelled(head)
    if name is None or not isinstance(bracket, tree.Bracket) or bracket.kind == "{":
        return None
    found = reader.lookup(name)
    if found is None:
        return _unknown_function(reader, name, head, bracket)
    parameters = found[0].parameters
    if parameters is None:
        return None
    value = reader.referred(name, *found, head)
    arguments = [reader.read(item) for item in bracket.items]
    if len(arguments) != len(parameters) or not isinstance(value, t.Ref):
        raise NotUnderstood(bracket, f"{to_latex(head)} was introduced with {len(parameters)} argument(s)")
    members = dict(zip((variable.name for variable in value.symbol.indices), value.indices, strict=True))
    changed = []
    for parameter, argument, item in zip(parameters, arguments, bracket.items, strict=True):
        if isinstance(argument, t.Ref) and argument.symbol is parameter.symbol:
            pairs = list(zip(parameter.indices, argument.indices, strict=True))
            members |= {own.name: index for own, index in pairs if isinstance(own, t.Variable)}
            if all(isinstance(own, t.Variable) or own == index for own, index in pairs):
                continue
        if parameter.indices:
            raise NotUnderstood(item, f"{to_latex(head)} was introduced for another argument")
        changed.append((parameter.symbol, reader.fit(item, (head, parameter), (item, argument))[1]))
    value = t.Ref(value.symbol, tuple(members.values()))
    if changed and reader.vocabulary.definition(value.symbol) is None:
        return reader.named(tree.Product((head, bracket), span=(head.span[0], bracket.span[1])))
    return t.At(value, tuple(changed)) if changed else value


def is_plain_argument(node: tree.Node) -> bool:
    return isinstance(node, tree.Bracket) and node.kind == "(" and all(map(spelled, node.items))


def _unknown_function(reader: ExpressionReader, name: Spelled, head: tree.Node, bracket: tree.Bracket) -> t.Term | None:
    letter = name.name.letter
    extreme = {"max": "max-eigenvalue", "min": "min-eigenvalue"}.get(
        getattr(name.scripts and name.scripts[0], "letter", "")
    )
    if letter == "λ" and extreme and len(bracket.items) == 1:
        matrix = reader.read(bracket.items[0])
        if 1 not in matrix.shape:
            return t.Function(extreme, reader.square(bracket, (bracket.items[0], matrix), "it has no eigenvalues"))
    if letter == "E" and not name.scripts and not name.name.accents and bracket.kind == "(":
        return _moment(reader, tree.Call("E", bracket.items, span=(head.span[0], bracket.span[1])))
    applied = is_plain_argument(bracket) or head in reader.applied
    if len(letter) > 1 or applied or (letter in "fgh" and letter not in reader.sizes.letters):
        return reader.named(tree.Product((head, bracket), span=(head.span[0], bracket.span[1])))
    return None
