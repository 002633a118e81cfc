"""Derivatives, in the layouts that authors use."""

from itertools import pairwise

from ...latex import tree
from ...latex.printer import to_latex
from ...terms import terms as t
from .names import spelled
from .products import entrywise
from .symbols import SymbolReader
from .trouble import NotUnderstood
from .vocabulary import kind_of


def read(reader: SymbolReader, node: tree.Derivative) -> t.Term:
    value = reader.read(node.body)
    variables = [reader.read(variable) for variable in node.variables]
    variables = variables or [_implied(reader, node)] * (1 + (node.notation == "∇²"))
    unknown = _is_unknown(reader, value)
    reached = reader.vocabulary.reached(value)
    # The θ of h_θ(x) may be the vector whose entry θ_j is.
    hidden = {_letter(x) for x in reader.vocabulary.depended_on(value).difference(reached)}
    unsaid = [x for x in t.symbols(*variables) if x not in reached and (unknown or _letter(x) in hidden)]
    for variable in reversed(variables):
        value = _by(reader, node, value, variable, only=len(variables) == 1)
    if not unsaid:
        return value
    trouble = NotUnderstood(node, f"the text does not say how {to_latex(node.body)} depends on {unsaid[0].name}")
    reader.unmodelled.append(trouble)
    reader.presume(f"{to_latex(node)}, which is not looked into, is a {kind_of(value.shape)}", trouble)
    return reader.atom(node, value.shape)


def _letter(symbol: t.Symbol) -> str:
    return symbol.name.partition("_")[0]


def _is_unknown(reader: SymbolReader, term: t.Term) -> bool:
    return isinstance(term, t.Ref) and term.symbol not in reader.vocabulary.definitions


def differential(reader: SymbolReader, node: tree.Differential) -> t.Term:
    """The sum of the derivatives by each symbol that varies, times that symbol's own differential."""
    vocabulary, body = reader.vocabulary, reader.read(node.body)
    free = [x for x in vocabulary.reached(body) if x not in vocabulary.definitions]
    hidden = any(x in vocabulary.atoms or x.indices for x in free)
    if hidden or not free or node not in reader.written:
        trouble = NotUnderstood(node, "this differential is not understood")
        reader.unmodelled.append(trouble)
        reader.presume(f"{to_latex(node)} is a differential", trouble)
        if hidden or not free:
            return reader.atom(node, body.shape)
    lone = [x.body for x in reader.written if isinstance(x, tree.Differential)]
    lone += [
        b for x in reader.written if isinstance(x, tree.Product) for a, b in pairwise(x.factors) if a == tree.Name("d")
    ]
    shown = {found[0].symbol for x in lone if (name := spelled(x)) and (found := reader.lookup(name))}
    moving = [x for x in free if x in shown or x in vocabulary.differentials] or free
    if constant := [x.name for x in free if x not in moving]:
        reader.presume(f"{', '.join(constant)} {'do' if len(constant) > 1 else 'does'} not vary")
    parts = []
    for symbol in moving:
        step = t.Ref(vocabulary.differentials.setdefault(symbol, t.Symbol(rf"\mathrm{{d}}{symbol.name}", symbol.shape)))
        if body == t.Ref(symbol):
            return step
        row, column = map(reader.helper, body.shape)
        slope = t.Derivative(body if body.shape == t.SCALAR else t.Entry(body, row, column), t.Ref(symbol))
        change = t.Function("tr", slope.T * step)
        parts.append(change if body.shape == t.SCALAR else t.Build(row, column, change))
    return t.Add(tuple(parts))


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
    unclear, latest = (
        NotUnderstood(node, "it is not clear which variable this gradient is taken by"),
        reader.vocabulary.varying,
    )
    if latest is None or latest.symbol not in reader.vocabulary.reached(reader.read(node.body)):
        raise unclear
    reader.presume(f"it is {latest.symbol.name} that varies", unclear)
    return latest


def _by_function(reader: SymbolReader, node: tree.Derivative, body: t.Term, variable: t.Term, only: bool) -> t.Term:
    """By σ², log σ, Σ⁻¹ or vec X: the chain rule, through the one symbol in it."""
    turned = isinstance(variable, t.Transposed)
    match variable.body if isinstance(variable, t.Transposed) else variable:
        case t.Raised(t.Ref() as symbol, t.Constant()) | t.Function("log", t.Ref() as symbol) if (
            symbol.shape == t.SCALAR
        ):
            return t.Derivative(variable, symbol) ** -1 * _by(reader, node, body, symbol, only)
        case t.Raised(t.Ref() as symbol, t.MINUS_ONE) if body.shape == t.SCALAR and not turned:
            _by(reader, node, body, symbol, only=False)
            return _by_symmetric(reader, -(symbol.T * t.Derivative(body, symbol) * symbol.T))
        case t.Stacked(t.Ref() as symbol) as whole if body.shape[1] == 1:
            row, column = reader.helper(body.shape[0]), reader.helper(whole.shape[0])
            part = body if body.shape == t.SCALAR else t.Entry(body, row, 1)
            _by(reader, node, part, symbol, only=False)
            jacobian = t.Build(row, column, t.Entry(t.Stacked(t.Derivative(part, symbol)), column, 1))
            flipped = body.shape == t.SCALAR or reader.choices.other_way("jacobian")
            return jacobian.T if flipped and not turned else jacobian
    raise NotUnderstood(node, "a derivative must be taken by a symbol, an entry of one, or a power of one")


def _by_symmetric(reader: SymbolReader, gradient: t.Term) -> t.Term:
    """The two other conventions for a symmetric variable, from the gradient by its free entries."""
    if reader.choices.other_way("tied"):
        return gradient + gradient.T - entrywise(reader, gradient, t.Identity(gradient.shape[0]))
    return t.HALF * (gradient + gradient.T) if reader.choices.other_way("symmetrised") else gradient


def _by(reader: SymbolReader, node: tree.Derivative, body: t.Term, variable: t.Term, only: bool) -> t.Term:
    whole = variable.body if isinstance(variable, t.Entry | t.Transposed) else variable
    if not isinstance(whole, t.Ref):
        return _by_function(reader, node, body, variable, only)
    reader.vocabulary.varying = None if whole.indices else whole
    if whole.symbol not in reader.vocabulary.reached(body) and not _is_unknown(reader, body):
        reader.presume(f"{to_latex(node.body)} does not depend on {whole.symbol.name}")
    if isinstance(variable, t.Entry):
        row, column = map(reader.helper, body.shape)
        part = body if body.shape == t.SCALAR else t.Entry(body, row, column)
        entry = t.Entry(t.Derivative(part, whole), variable.row, variable.column)
        return entry if body.shape == t.SCALAR else t.Build(row, column, entry)
    if whole.shape == t.SCALAR:
        return t.Derivative(body, whole)
    if body.shape == t.SCALAR:
        gradient: t.Term = t.Derivative(body, whole)
        if 1 not in whole.shape and len(set(reader.shape(whole))) == 1:
            gradient = _by_symmetric(reader, gradient)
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
