"""Sums and integrals. One whose range is not modelled is still linear: a sum with weights that nothing is known of."""

from dataclasses import replace

from ...latex import tree
from ...latex.printer import to_latex
from ...terms import terms as t
from .choices import WAYS
from .classes import SAMPLES, class_of
from .indices import product
from .names import free_letters, letter_of, letters_in, spelled, swapped
from .sizes import is_unknown
from .symbols import SymbolReader
from .trouble import NotUnderstood


def gathered(reader: SymbolReader, parts: list[tree.Node]) -> list[tree.Node]:
    """The terms of an addition, where a sum without brackets runs on over the later ones that use its index."""
    for place, part in enumerate(parts[:-1]):
        last = tree.factors(part.body if isinstance(part, tree.Signed) else part)[-1]
        if isinstance(last, tree.BigOperator):
            letters = {letter_of(index) for index in last.indices} - set(reader.bound)
            reach = max((k for k in range(place + 1, len(parts)) if letters & free_letters(parts[k])), default=0)
            if 0 < reach < len(parts) - 1 and not reader.strict and reader.choices.other_way("tail"):
                reader.presume(WAYS["tail"][1])
                reach = len(parts) - 1
            if reach:
                longer = replace(last, body=tree.Addition((last.body, *parts[place + 1 : reach + 1])))
                return [*parts[:place], swapped(part, last, longer), *gathered(reader, parts[reach + 1 :])]
    return parts


def big_operator(reader: SymbolReader, node: tree.BigOperator) -> t.Term:
    elements = {x: reader.read(x).shape for x in node.indices if _is_an_element(reader, x, node)}
    letters = [to_latex(x) if x.accents and x in elements else letter_of(x) or "" for x in node.indices]
    letters = letters or _likely_indices(reader, node)
    link = node.condition.links[-1] if node.condition else None
    other = letter_of(link.right) if link and link.relation != "∈" else None
    if link and other and other not in (*letters, *reader.bound, *reader.sizes.letters):
        letters += [other] * (link.relation != "≠" or reader.choices.other_way("pair"))
    outer = dict(reader.bound), dict(reader.running)
    try:
        variables, guards = _range(reader, node, letters)
        for (element, shape), variable in zip(elements.items(), variables, strict=False):
            reader.bound[to_latex(element)], reader.running[element] = variable, t.ZERO
            reader.running[element] = reader.atom(tree.Bracket("[", (element,)), shape)
        value = reader.read(node.body)
        if node.kind == "sum":
            value = product([*guards, value])
        elif value.shape != t.SCALAR or not all(map(_is_a_guard, guards)):
            raise NotUnderstood(node, "only a product of numbers, over a range that is known, is understood")
        elif guards:
            value = t.ONE + product([*guards, value - t.ONE])
    finally:
        reader.bound, reader.running = outer
    for variable in reversed(variables):
        assert variable.range is not None
        if is_unknown(reader.sizes.find(variable.range)):
            reader.sizes.unify(variable.range, reader.vocabulary.summed.get(variable.name, variable.range))
        if reader.vocabulary.summed.get(variable.name, 1) == reader.vocabulary.summed.get(SAMPLES):
            reader.sizes.unify(reader.vocabulary.summed[SAMPLES], variable.range)
        reader.vocabulary.summed[variable.name] = variable.range
        value = t.Sum(variable, value) if node.kind == "sum" else t.product_over(variable, value)
    return value


def _is_an_element(reader: SymbolReader, index: tree.Name, node: tree.BigOperator) -> bool:
    """In a sum over x ∈ C, the x is a sample, and no number that counts them."""
    links = node.condition.links if node.condition and len(node.indices) == 1 else ()
    sample = index.letter in tuple("xyzXYZ") or index.font == "bold"
    return sample and [link.relation for link in links] == ["∈"] and index not in reader.running


def _is_a_guard(factor: t.Term) -> bool:
    return isinstance(factor, t.Function) or not t.symbols(factor)


def _range(reader: SymbolReader, node: tree.BigOperator, letters: list[str]) -> tuple[list[t.Variable], list[t.Term]]:
    variables, guards = [], []
    try:
        if found := class_of(reader, node):
            reader.bound[found[0].name] = found[0]
            return [found[0]], [found[1]]
        for letter in letters:
            variable, own = reader.span_of(letter, node.lower, node.upper)
            variables.append(variable)
            guards += own
            reader.bound[letter] = variable
        return variables, guards + ([reader.guard(node.condition)] if node.condition else [])
    except NotUnderstood as trouble:
        head = replace(node, indices=(), body=tree.Dots())
        reader.unmodelled.append(trouble)
        reader.presume("sums with the same limits run over the same finite set", trouble)
    limits = [x for x in (node.lower, node.upper, node.condition and node.condition.links[-1].right) if x]
    indices = {*reader.bound, *reader.free} - set(letters)
    if node.condition is None and not any(letters_in(limit) & indices for limit in limits):
        size = r" \dots ".join(map(to_latex, limits)).replace(":", "").replace("+", "＋")
        reader.bound |= {letter: t.Variable(letter, f"|{size}|") for letter in letters}
        return [t.Variable(letter, f"|{size}|") for letter in letters], []
    variables = [t.Variable(letter, r"n_{\text{all}}") for letter in letters]
    reader.bound |= dict(zip(letters, variables, strict=True))
    member = tree.Subscript(tree.Bracket("[", (head,)), tuple(map(tree.Name, letters)))
    return variables, [reader.atom(member)]


def _likely_indices(reader: SymbolReader, node: tree.BigOperator) -> list[str]:
    letters = sorted(free_letters(node.body) & set("ijkn") - set(reader.bound) - reader.sizes.letters)
    summed = {id(x) for part in reader.written if isinstance(part, tree.BigOperator) for x in part.below}
    outside = {letter for x in reader.written if spelled(x) and id(x) not in summed for letter in free_letters(x)}
    letters = [x for x in letters if x not in outside] or letters
    if len(letters) != 1 and "i" not in letters:
        raise NotUnderstood(node, "it is not clear which index this sum runs over")
    return letters[:1]


def integral(reader: SymbolReader, node: tree.Integral) -> t.Term:
    name, trouble = spelled(node.variable), NotUnderstood(node, "an integral is not understood")
    if name is None or node.variable in reader.running:
        raise trouble
    reader.unmodelled.append(trouble)
    reader.presume("each integral exists, and is linear in what is integrated", trouble)
    letter, value = to_latex(node.variable), reader.read(node.variable)
    point = t.Variable(name.name.letter, r"n_{\text{points}}")
    with reader.binding(letter, point):
        reader.running[node.variable] = value
        try:
            measure = replace(node, body=tree.Number("1"))
            weight = reader.atom(measure)
            reader.running[node.variable] = reader.atom(tree.Bracket("[", (measure,)), value.shape)
            body = reader.read(node.body)
        finally:
            place = reader.running.pop(node.variable)
    # A symbol that is defined from the variable moves with it.
    if isinstance(value, t.Ref) and not value.indices and value.symbol in reader.vocabulary.reached(body):
        body = t.At(body, ((value.symbol, place),))
    return t.Sum(point, t.Multiply(weight, body))
