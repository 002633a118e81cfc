"""Terms in LaTeX, to show how a formula was understood."""

from fractions import Fraction

from ..terms import terms as t
from ..terms.sizes import is_compound, parts
from .printer import to_latex
from .tree import Name

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_SIGNS = {"=": "=", "≠": r"\ne", "≤": r"\le", "<": "<", "⪯": r"\preceq", "≺": r"\prec"}
_FUNCTIONS = {
    "tr": r"\operatorname{tr}",
    "rank": r"\operatorname{rank}",
    "max-eigenvalue": r"\lambda_{\max}",
    "min-eigenvalue": r"\lambda_{\min}",
}


def relation_latex(relation: t.Relation) -> str:
    return f"{term_latex(relation.left)} {_SIGNS[relation.sign]} {term_latex(relation.right)}"


def index_latex(index: t.Index | None) -> str:
    if isinstance(index, str) and is_compound(index):
        products = (
            "+-"[k < 0] + " ".join([str(abs(k))] * (abs(k) > 1 or not names) + list(map(index_latex, names)))
            for names, k in parts(index).items()
        )
        return "".join(products).removeprefix("+")
    text = index.name.partition("~")[0] if isinstance(index, t.Variable) else str(index)
    return text if text.isascii() else to_latex(Name(text))


def term_latex(term: t.Term, least: int = _SUM) -> str:
    text, level = _written(term)
    return text if level >= least else f"({text})"


def _scripts(indices: tuple[t.Index, ...]) -> str:
    texts = list(map(index_latex, indices))
    return "_{" + ("" if all(len(text) == 1 for text in texts) else ",").join(texts) + "}"


def _number(value: Fraction) -> tuple[str, int]:
    size = str(abs(value)) if value.denominator == 1 else rf"\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
    return ("-" + size, _SUM) if value < 0 else (size, _ATOM if value.denominator == 1 else _POWER)


def _written(term: t.Term) -> tuple[str, int]:
    match term:
        case t.Constant(value):
            return _number(value)
        case t.Pi():
            return r"\pi", _ATOM
        case t.Count(index):
            return f"({index_latex(index)})" if is_compound(index) else index_latex(index), _ATOM
        case t.Indicator("=", a, b):
            return rf"\delta{_scripts((a, b))}", _ATOM
        case t.Indicator(_, a, b):
            return rf"[{index_latex(a)} \le {index_latex(b)}]", _ATOM
        case t.Ref(symbol, indices):
            name = f"{{{symbol.name}}}" if indices and "_" in symbol.name else symbol.name
            return name + (_scripts(indices) if indices else ""), _POWER if "^" in name else _ATOM
        case t.Identity(size):
            return f"I_{{{index_latex(size)}}}", _ATOM
        case t.Build(_, _, t.Constant(value)) if value in (0, 1):
            return rf"\mathbf{{{value}}}", _ATOM
        case t.Build(row, column, body):
            return f"[{term_latex(body)}]{_scripts(tuple(v for v in (row, column) if v.range != 1))}", _ATOM
        case t.Explicit(rows) | t.Blocks(rows):
            body = r" \\ ".join(" & ".join(map(term_latex, row)) for row in rows)  # type: ignore[assignment]
            return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}", _ATOM
        case t.Kronecker(left, right):
            return rf"({term_latex(left, _POWER)} \otimes {term_latex(right, _POWER)})", _ATOM
        case t.Stacked(body):
            return rf"\operatorname{{vec}}({term_latex(body)})", _POWER
        case t.MatrixFunction(name, body):
            return rf"\exp({term_latex(body)})" if name == "exp" else f"{term_latex(body, _ATOM)}^{{+}}", _POWER
        case t.Function("support", body):
            return rf"[{term_latex(body)} \ne 0]", _ATOM
        case t.Entry(body, row, column):
            indices = tuple(index for index, size in zip((row, column), body.shape, strict=True) if size != 1)
            text = term_latex(body)
            plain = isinstance(body, t.Ref) and "_" not in text
            return (text if plain else f"({text})") + _scripts(indices), _ATOM
        case t.Add(terms):
            first, *rest = map(term_latex, terms)
            rest = [f"({x})" if isinstance(part, t.Add) else x for x, part in zip(rest, terms[1:], strict=True)]
            return " ".join([first, *(f"- {x[1:]}" if x[0] == "-" else f"+ {x}" for x in rest)]), _SUM
        case t.Multiply():
            return _product(term)
        case t.Transposed(body):
            return f"{term_latex(body, _ATOM)}^T", _POWER
        case t.Raised(body, t.HALF) if body.shape == t.SCALAR:
            return rf"\sqrt{{{term_latex(body)}}}", _POWER
        case t.Raised(body, t.MINUS_ONE) if body.shape == t.SCALAR:
            return rf"\frac{{1}}{{{term_latex(body)}}}", _POWER
        case t.Raised(body, exponent):
            return f"{term_latex(body, _ATOM)}^{{{term_latex(exponent)}}}", _POWER
        case t.Function("norm", body):
            bar = "|" if body.shape == t.SCALAR else r"\|"
            return f"{bar}{term_latex(body)}{bar}" + "_F" * (1 not in body.shape), _ATOM
        case t.Function("det") if product := t.as_product(term):
            limits = f"_{{{index_latex(product[0])}=1}}^{{{index_latex(product[0].range)}}}"
            return rf"\left(\prod{limits} {term_latex(product[1], _PRODUCT)}\right)", _ATOM
        case t.Function(name, body):
            return _FUNCTIONS.get(name, "\\" + name) + f"({term_latex(body)})", _POWER
        case t.Sum(variable, body):
            return (
                rf"\sum_{{{index_latex(variable)}=1}}^{{{index_latex(variable.range)}}} {term_latex(body, _PRODUCT)}",
                _PRODUCT,
            )
        case t.Expectation(body):
            return rf"\mathbb{{E}}[{term_latex(body)}]", _POWER
        case t.Derivative(body, variable):
            return rf"\frac{{\partial {term_latex(body, _ATOM)}}}{{\partial {term_latex(variable)}}}", _POWER
        case t.At(body, values):
            points = ", ".join(f"{symbol.name} = {term_latex(value)}" for symbol, value in values)
            return rf"\left. {term_latex(body)} \right|_{{{points}}}", _POWER
        case t.Optimum(kind, variables, body):
            names = ", ".join(symbol.name for symbol in variables)
            return rf"\operatorname*{{{kind}}}_{{{names}}} {term_latex(body, _PRODUCT)}", _SUM
    raise TypeError(term)


def _product(term: t.Multiply) -> tuple[str, int]:
    left, right = term.left, term.right
    # A scalar that is itself a product of vectors needs brackets beside a matrix, and so does a sum that others follow.
    inner = right.shape == t.SCALAR != left.shape and isinstance(right, t.Multiply)
    second = term_latex(right, _POWER if inner else _PRODUCT)
    if left == t.MINUS_ONE:
        return f"-{second}", _SUM
    first, level = _written(left)
    if isinstance(left, t.Add) or _ends_in_sum(left):
        first, level = f"({first})", _ATOM
    return first + (r" \cdot " if second[0].isdigit() else " ") + second, min(level, _PRODUCT)


def _ends_in_sum(term: t.Term) -> bool:
    return isinstance(term, t.Sum) or (isinstance(term, t.Multiply) and _ends_in_sum(term.right))
