"""Derivatives, in the layouts that authors use."""

from ...latex import tree
from ...latex.printer import to_latex
from ...terms import terms as t
from .names import spelled
from .symbols import SymbolReader
from .trouble import NotUnderstood


def read(reader: SymbolReader, node: tree.Derivative) -> t.Term:
    value = reader.read(node.body)
    variables = [reader.read(variable) for variable in node.variables] or [_implied(reader, node)]
    for variable in reversed(variables * 2 if node.notation == "∇²" else variables):
        value = _by(reader, node, value, variable, only=len(variables) == 1 and node.notation != "∇²")
    return value


def differential(reader: SymbolReader, node: tree.Differential) -> t.Term:
    trouble = NotUnderstood(node, "a differential is not understood")
    reader.unmodelled.append(trouble)
    reader.presume(f"{to_latex(node)} is a differential", trouble)
    return reader.atom(node, reader.read(node.body).shape)


def _implied(reader: SymbolReader, node: tree.Derivative) -> t.Term:
    """The variable of a bare ∇: the argument of the function, if there is just one."""
    head, *rest = node.body.factors if isinstance(node.body, tree.Product) else [node.body]
    found = (name := spelled(head)) and reader.lookup(name, applied=bool(rest))
    if len(rest) == 1 and isinstance(rest[0], tree.Bracket) and len(rest[0].items) == 1:
        point = reader.read(rest[0].items[0])
        if found and found[0].parameters and isinstance(point, t.Ref):
            whole = reader.vocabulary.reached(t.Ref(found[0].symbol))
            if point.symbol is not found[0].parameters[0].symbol and point.symbol in whole:
                raise NotUnderstood(node, "a gradient at a point that the function also depends on is not understood")
        return point
    if found and not rest and len(found[0].parameters or ()) == 1:
        return (found[0].parameters or ())[0]
    raise NotUnderstood(node, "it is not clear which variable this gradient is taken by")


def _by(reader: SymbolReader, node: tree.Derivative, body: t.Term, variable: t.Term, only: bool) -> t.Term:
    whole = variable.body if isinstance(variable, t.Entry | t.Transposed) else variable
    if not isinstance(whole, t.Ref):
        raise NotUnderstood(node, "a derivative must be taken by a symbol, or by one of its entries")
    if whole.symbol not in reader.vocabulary.reached(body):
        if isinstance(body, t.Ref) and body.symbol not in reader.vocabulary.definitions:
            raise NotUnderstood(node, f"the text does not say how {to_latex(node.body)} depends on {whole.symbol.name}")
        reader.presume(f"{to_latex(node.body)} does not depend on {whole.symbol.name}")
    if isinstance(variable, t.Entry):
        row, column = map(reader.helper, body.shape)
        part = body if body.shape == t.SCALAR else t.Entry(body, row, column)
        entry = t.Entry(t.Derivative(part, whole), variable.row, variable.column)
        return entry if body.shape == t.SCALAR else t.Build(row, column, entry)
    if whole.shape == t.SCALAR:
        return t.Derivative(body, whole)
    if body.shape == t.SCALAR:
        gradient = t.Derivative(body, whole)
        turned = only and reader.choices.other_way("layout")
        if turned and (node.notation == "∇" or not reader.is_vector(whole)):
            reader.presume("", NotUnderstood(node, "this derivative has the shape of its variable"))
        return t.Transposed(gradient) if turned != isinstance(variable, t.Transposed) else gradient
    if not reader.is_vector(body) or whole.shape[1] != 1:
        raise NotUnderstood(node, "a derivative with more than two indices is not understood")
    jacobian = t.Derivative(body if body.shape[1] == 1 else t.Transposed(body), whole)
    settled = isinstance(variable, t.Transposed) or body.shape[1] != 1 or not only
    turned = body.shape[1] != 1 if settled else reader.choices.other_way("jacobian")
    return t.Transposed(jacobian) if turned else jacobian
