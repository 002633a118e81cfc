"""A tree as LaTeX. Reading the result gives a parsed tree back, and a built tree back with the brackets it needs."""

from __future__ import annotations

import re

from . import tree, vocabulary, words
from .numerals import is_mixed_number
from .opaque import escaped, letter
from .tree import Node

_WIDE_ACCENTS = {"bar": r"\overline", "hat": r"\widehat", "tilde": r"\widetilde", "dot": r"\dot"}
_BRACKETS = {"(": ("(", ")"), "[": ("[", "]"), "{": (r"\{", r"\}")}
_JOINTS = {
    "⇒": r"\Rightarrow ", "⇔": r"\Leftrightarrow ", "s.t.": r"\text{s.t. } ", "where": r"\text{where } ",
    "if": r"\text{if } ",
    "∀": r"\forall ", "": "",
}  # fmt: skip
_TALL = re.compile(r"\\(?:frac|sum|prod|begin)")

# How tightly a node holds together.
_LIST, _SUM, _SIGNED, _TERM, _PRODUCT, _FACTOR = range(6)
# How much of what follows a node it would take in.
_NOTHING, _REST_OF_TERM, _REST_OF_SIDE = range(3)


def to_latex(node: Node) -> str:
    r"""
    >>> to_latex(tree.Transpose(tree.Product((tree.Name("X"), tree.Name("w", "bold")))))
    '(X \\mathbf{w})^T'
    """
    if "spelling" not in vars(node):
        vars(node)["spelling"] = _printed(node)
    text: str = vars(node)["spelling"]
    return text


def _printed(node: Node) -> str:
    match node:
        case tree.Number(text, cut):
            return text + r"\ldots" * cut
        case tree.Name():
            return _name(node)
        case tree.Subscript() | tree.Sized() | tree.Upper() | tree.Transpose() | tree.Prime() | tree.Power():
            return _scripted(node)
        case tree.Accented("star", body):
            return _raised(body, "*")
        case tree.Accented(accent, body):
            return f"{_WIDE_ACCENTS[accent]}{{{to_latex(body)}}}"
        case tree.Signed(sign, body):
            return _sign(sign) + ("" if sign == "-" else " ") + _operand(body, _SIGNED)
        case tree.Addition(terms):
            return _addition(terms)
        case tree.Product(factors):
            return _product(factors)
        case tree.Times(sign, left, right):
            return f"{_operand(left, _TERM, _NOTHING)} {_sign(sign)} {_right_operand(right)}"
        case tree.Quotient(top, bottom, True):
            return f"{_operand(top, _TERM, _NOTHING)} / {_right_operand(bottom)}"
        case tree.Quotient(top, bottom):
            return rf"\frac{{{to_latex(top)}}}{{{to_latex(bottom)}}}"
        case tree.Bracket(kind, items):
            return _enclosed(_listed(items), *_BRACKETS[kind])
        case tree.Call("sqrt", (argument,)):
            return rf"\sqrt{{{to_latex(argument)}}}"
        case tree.Call("binom", (top, bottom)):
            return rf"\binom{{{to_latex(top)}}}{{{to_latex(bottom)}}}"
        case tree.Call("factorial", (argument,)):
            return _base(argument) + "!"
        case tree.Differential(body):
            return rf"\mathrm{{d}}{_operand(body, _PRODUCT, _NOTHING)}"
        case tree.Call(name, (base,)) if name.startswith("^"):
            return _raised(base, name[2:-1])
        case tree.Call(sign, (left, right)) if sign in vocabulary.SYMBOLS:
            return f"{_operand(left, _TERM, _NOTHING)} {sign} {_right_operand(right)}"
        case tree.Call(full, arguments):
            name = re.split(r"[_^']", full)[0]
            native = name in ("det", "sin", "cos", "tan", "log", "exp")
            head = r"\mathbb{E}" if name == "E" else f"\\{name}" if native else rf"\operatorname{{{name}}}"
            return head + full[len(name) :] + _enclosed(_listed(arguments), *("[]" if name == "E" else "()"))
        case tree.Conditioned(sign, before, after):
            return _listed(before) + {"|": r" \mid ", "‖": r" \| ", ";": "; "}[sign] + _listed(after)
        case tree.Integral(body, variable, lower, upper):
            bounds = "".join(_script(mark, to_latex(x)) for mark, x in (("_", lower), ("^", upper)) if x)
            return rf"\int{bounds} {to_latex(body)} \, \mathrm{{d}}{to_latex(variable)}"
        case tree.Opaque(latex):
            return latex
        case tree.Norm(body, kind):
            return _barred(body, r"\|") + (_script("_", _sign(kind)) if kind else "")
        case tree.Bars(tree.Matrix(rows)):
            return _grid("vmatrix", [[to_latex(cell) for cell in row] for row in rows])
        case tree.Bars(body):
            return _barred(body, "|")
        case tree.Inner(left, right):
            return _enclosed(_listed((left, right)), r"\langle ", r" \rangle")
        case tree.BigOperator():
            return _big_operator(node)
        case tree.Derivative():
            return _derivative(node)
        case tree.Optimum(kind, under, body):
            name = rf"\operatorname*{{arg\,{kind[3:]}}}" if kind.startswith("arg") else f"\\{kind}"
            return f"{name}{_script('_', _listed(under)) if under else ''} {_operand(body, _SUM)}"
        case tree.Dots():
            return r"\dots"
        case tree.Matrix(rows):
            dots = [r"\vdots" if set(row) == {tree.Dots()} else r"\cdots" for row in rows]
            cells = zip(rows, dots, strict=True)
            return _grid("pmatrix", [[own if x == tree.Dots() else to_latex(x) for x in row] for row, own in cells])
        case tree.Cases(rows):
            unknown = r"\text{(condition not read)}"
            return _grid("cases", [[to_latex(value), to_latex(when) if when else unknown] for value, when in rows])
        case tree.Reals(sizes, is_complex):
            return letter("C" if is_complex else "R", "blackboard") + (_script("^", _sizes(sizes)) if sizes else "")
        case tree.Listing(items):
            return _listed(items)
        case tree.Link(relation, right):
            return f"{_sign(relation)} {to_latex(right)}"
        case tree.Chain(first, links):
            return " ".join(map(to_latex, links if first is None else (first, *links)))
        case tree.Clause(joint, chain, prose):
            return _JOINTS[joint] + to_latex(chain) + (rf" \quad {escaped(' ' + prose)}" if prose else "")
        case tree.Unread():
            return r"\text{(unread)}"
    raise TypeError(f"{type(node).__name__} is not a node of a formula")


def _sign(meaning: str) -> str:
    return vocabulary.SPELLING.get(meaning, meaning)


def _tightness(node: Node) -> int:
    match node:
        case tree.Listing() | tree.Chain():
            return _LIST
        case tree.Addition():
            return _SUM
        case tree.Signed():
            return _SIGNED
        case tree.Number(text) if text.startswith("-"):
            return _SIGNED
        case tree.Times() | tree.Quotient(slash=True):
            return _TERM
        case tree.Call(sign, (_, _)) if sign in vocabulary.SYMBOLS:
            return _TERM
        case tree.Product():
            return _PRODUCT
    return _FACTOR


def _reach(node: Node) -> int:
    match node:
        case tree.Optimum():
            return _REST_OF_SIDE
        case tree.BigOperator(body=body) | tree.Derivative(body=body, notation="∇" | "∇²"):
            return max(_REST_OF_TERM, _reach(body))
        case tree.Signed(body=last) | tree.Times(right=last) | tree.Quotient(bottom=last, slash=True):
            return _NOTHING if _tightness(last) <= _SUM else _reach(last)
        case tree.Product((*_, last)):
            return _reach(last) if _tightness(last) >= _PRODUCT else _NOTHING
    return _NOTHING


def _operand(node: Node, tightness: int, reach: int = _REST_OF_SIDE) -> str:
    text = to_latex(node)
    return _enclosed(text) if _tightness(node) < tightness or _reach(node) > reach else text


def _right_operand(node: Node) -> str:
    body = node
    while isinstance(body, tree.Signed):
        body = body.body
    return _enclosed(to_latex(node)) if _tightness(body) < _PRODUCT else to_latex(node)


def _enclosed(text: str, left: str = "(", right: str = ")") -> str:
    return rf"\left{left}{text}\right{right.strip()}" if _TALL.search(text) else f"{left}{text}{right}"


def _barred(body: Node, bar: str) -> str:
    text = to_latex(body)
    if "|" not in text and not _TALL.search(text):
        return f"{bar}{text}{bar}"
    # Two single bars with nothing between them would be a norm.
    gap = r"\," if bar == "|" and text.startswith(r"\left|") else ""
    return rf"\left{bar}{gap} {text} \right{bar}"


def _listed(items: tuple[Node, ...]) -> str:
    return ", ".join(map(to_latex, items))


def _sizes(sizes: tuple[Node, ...]) -> str:
    return r" \times ".join(_operand(size, _PRODUCT if len(sizes) > 1 else _SUM) for size in sizes)


def _grid(name: str, rows: list[list[str]]) -> str:
    body = r" \\ ".join(" & ".join(row) for row in rows)
    # A square bracket after a row's end would be taken for its optional height.
    body = body.replace(r"\\ [", r"\\ {}[")
    width = max(map(len, rows), default=0)
    if width > 10:
        # amsmath's own matrices stop at ten columns.
        left, right = "||" if name == "vmatrix" else "()"
        return rf"\left{left}\begin{{array}}{{{'c' * width}}} {body} \end{{array}}\right{right}"
    return rf"\begin{{{name}}} {body} \end{{{name}}}"


def _name(name: tree.Name) -> str:
    text = name.letter
    if len(text) > 1 and not text.startswith("\\"):
        text = rf"\mathrm{{{text}}}" if text in vocabulary.LABELS else rf"\text{{{text}}}"
    text = letter(text, name.font)
    for position, accent in enumerate(name.accents):
        if accent != "star":
            text = rf"\{accent}{{{text}}}"
        else:
            text = f"{{{text}}}^*" if name.accents[position - 1 : position] == ("star",) else f"{text}^*"
    return text


def _addition(terms: tuple[Node, ...]) -> str:
    parts: list[str] = []
    for position, term in enumerate(terms):
        reach = _REST_OF_SIDE if position == len(terms) - 1 else _REST_OF_TERM
        if parts and isinstance(term, tree.Signed):
            parts.append(f"{_sign(term.sign)} {_operand(term.body, _SIGNED, reach)}")
        else:
            parts.append(("+ " if parts else "") + _operand(term, _SIGNED, reach))
    return " ".join(parts)


def _product(factors: tuple[Node, ...]) -> str:
    parts: list[str] = []
    for position, factor in enumerate(factors):
        text = _operand(factor, _PRODUCT, _REST_OF_SIDE if position == len(factors) - 1 else _NOTHING)
        if parts:
            previous = factors[position - 1]
            while isinstance(previous, tree.Product) and previous.factors:
                previous = previous.factors[-1]
            digits = isinstance(previous, tree.Number) and text[:1] in tuple("0123456789.")
            if digits or is_mixed_number(previous, tree.factors(factor)[0]):
                text = _enclosed(text)
            elif getattr(previous, "letter", "") == "E" and text.startswith(("[", r"\left[")):
                # Without the space this would be an expectation.
                text = r"\," + text
        parts.append(text)
    return " ".join(parts)


def _script(mark: str, text: str) -> str:
    return mark + (text if len(text) == 1 else f"{{{text}}}")


def _slots(node: Node) -> str:
    """The scripts that the node's LaTeX ends with."""
    match node:
        case tree.Subscript(base) | tree.Sized(base):
            return "_^" if _takes_subscript(base) and "^" in _slots(base) else "_"
        case tree.Upper() | tree.Transpose() | tree.Power() | tree.Accented("star") | tree.Reals((_, *_)):
            return "^"
        case tree.Call(name) if name.startswith("^"):
            return "^"
        case tree.Prime():
            return "'"
        case tree.Name(accents=(*_, "star")):
            return "^"
        case tree.Norm(kind=kind) if kind:
            return "_"
    return ""


def _takes_subscript(base: Node) -> bool:
    """Whether a subscript after the base would apply to all of it."""
    return not _slots(base) or isinstance(base, tree.Name) or (isinstance(base, tree.Upper) and not _slots(base.base))


def _base(node: Node) -> str:
    return _operand(node, _FACTOR, _NOTHING)


def _raised(base: Node, text: str) -> str:
    written = _base(base)
    return (f"{{{written}}}" if set(_slots(base)) & {"^", "'"} else written) + _script("^", text)


def _scripted(node: tree.Subscript | tree.Sized | tree.Upper | tree.Transpose | tree.Prime | tree.Power) -> str:
    base = node.base
    match node:
        case tree.Transpose():
            return _raised(base, "T")
        case tree.Prime():
            return f"{{{_base(base)}}}'" if "^" in _slots(base) else _base(base) + "'"
        case tree.Upper(tree.Name(), tree.Name(word) as label) if len(word) > 1:
            return _raised(base, to_latex(label))
        case tree.Upper(_, index):
            return _raised(base, f"({to_latex(index)})")
        case tree.Power(tree.Call("sin" | "cos" | "tan" as name, arguments), tree.Number("2")):
            return f"\\{name}^2{_enclosed(_listed(arguments))}"
        case tree.Power(_, exponent):
            return _raised(base, _exponent(exponent))
        case tree.Sized(_, rows, columns):
            lower = _sizes((rows, columns))
        case tree.Subscript(_, items):
            lower = _indices(items)
    written = _base(base)
    if not _takes_subscript(base):
        regroups = "_" in _slots(base) or isinstance(node, tree.Sized) or len(node.items) > 1
        written = f"{{{written}}}" if regroups else _enclosed(written)
    return written + _script("_", lower)


def _exponent(exponent: Node) -> str:
    text = to_latex(exponent)
    # A lone t or T would be a transpose, and a lone round bracket an upper index.
    if text in ("t", "T", "-t", "-T"):
        return f"[{text}]"
    if isinstance(exponent, tree.Bracket) and exponent.kind == "(" and not text.startswith(("(-", r"\left(-")):
        return to_latex(tree.Bracket("[", exponent.items))
    return text


def _indices(items: tuple[Node, ...]) -> str:
    texts = [to_latex(item) for item in items]
    joined = "".join(texts)
    if len(joined) == len(items) == 2 and words.run(joined, "", whole=True, upright=False, script=True) is None:
        return joined
    return ",".join(texts)


def _big_operator(node: tree.BigOperator) -> str:
    under = [",".join(map(to_latex, node.indices))] if node.indices else []
    if node.lower is not None:
        under = ["=".join([*under, to_latex(node.lower)])]
    if node.condition is not None:
        implied = node.lower is None and node.indices == (node.condition.first,) and len(node.condition.links) == 1
        under = [*([] if implied and node.condition.links[0].relation != "≤" else under), to_latex(node.condition)]
    text = r"\sum" if node.kind == "sum" else r"\prod"
    text += _script("_", ", ".join(under)) if under else ""
    text += _script("^", to_latex(node.upper)) if node.upper is not None else ""
    return f"{text} {_operand(node.body, _SIGNED)}"


def _derivative(node: tree.Derivative) -> str:
    body = _operand(node.body, _SIGNED)
    if node.notation.startswith("∇"):
        under = _script("_", to_latex(node.variables[0])) if node.variables else ""
        return rf"\nabla{under}{'^2' if node.notation == '∇²' else ''} {body}"
    sign = r"\partial" if node.notation == "∂" else "d"
    below = r" \, ".join(f"{sign} {_base(variable)}" for variable in node.variables)
    order = f"^{len(node.variables)}" if len(node.variables) > 1 else ""
    return rf"\frac{{{sign}{order} {body}}}{{{below}}}"
