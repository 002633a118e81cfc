"""A name before a bracket: a function that the text defines, one that it leaves unknown, or just a factor."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from ...latex import tree
from ...latex.printer import to_latex
from ...terms import terms as t
from .functions import moment_of, normal_density
from .names import INDEX_LETTERS, Spelled, free_letters, is_plain_argument, letter_of, names_in, spelled, swapped
from .symbols import Found, SymbolReader
from .trouble import NotUnderstood, Trouble
from .vocabulary import closure

_MOST_INLINED = 6


def applied(reader: SymbolReader, head: tree.Node, bracket: tree.Bracket) -> t.Term | None:
    """The value of ``head(...)``, or None if the two are just factors."""
    name = spelled(head)
    if name is None or letter_of(head) in reader.bound:
        return None
    letter, items = name.name.letter, bracket.items
    whole = tree.Product((head, bracket), span=(head.span[0], bracket.span[1]))
    found = reader.lookup(name, applied=True)
    if found and found[0].parameters is not None and bracket.kind != "{":
        if _may_be_a_factor(reader, name, found, bracket) and reader.choices.other_way("call"):
            reader.presume(f"{to_latex(whole)} is a product")
            return None
        return _known(reader, name, found, whole, arguments_of(bracket))
    if derivative := slope(reader, whole):
        reader.presume("a prime on a function is its derivative")
        return reader.read(derivative)
    given = items[0] if isinstance(items[0], tree.Conditioned) else None
    if given and letter == "N" and not name.scripts and (len(given.before), len(given.after)) == (1, 2):
        with suppress(Trouble):
            return normal_density(reader, whole, given)
    if is_an_entry(name, bracket, reader.bound):
        return reader.read(tree.Subscript(head, items, span=whole.span))
    extreme = getattr(name.scripts and name.scripts[0], "letter", "")
    if letter == "λ" and extreme in ("max", "min") and len(items) == 1 and not found:
        matrix = reader.square(bracket, (items[0], reader.read(items[0])), "it has no eigenvalues")
        return t.Function(f"{extreme}-eigenvalue", matrix)
    if letter == "E" and not (found or name.name.accents or name.upper):
        under = f"_{{{','.join(map(to_latex, name.scripts))}}}" * bool(name.scripts)
        if bracket.kind != "(" or not (under or len(items) > 1):
            return reader.read(tree.Call("E" + under, items, span=whole.span))
    habitual = name.spelling(True) in reader.vocabulary.habits.functions and bracket.kind != "{"
    if not found and is_a_variance(reader, name, bracket):
        return reader.read(tree.Call("Var", items, span=whole.span))
    plain = is_plain_argument(bracket) or head in reader.applied or len(letter) > 1 or letter in "fghO"
    if (
        habitual
        or isinstance(items[0], tree.Conditioned)
        or (plain and not found and letter not in reader.sizes.letters)
    ):
        return _unknown(reader, name, whole)
    if _may_be_applied(reader, head, bracket, found):
        reader.presume(f"{to_latex(whole)} is a product")
    return None


def _may_be_a_factor(reader: SymbolReader, name: Spelled, found: Found, bracket: tree.Bracket) -> bool:
    """Authors drop the argument of an objective, whose value may then multiply a bracket."""
    compound = len(bracket.items) == 1 and isinstance(bracket.items[0], tree.Product | tree.Addition)
    return compound and not name.name.letter.islower() and found[0].symbol.shape == t.SCALAR and not reader.strict


def is_an_entry(name: Spelled, bracket: tree.Bracket, bound: Collection[str] = ()) -> bool:
    """Such as ``A(i, j)`` and ``δ(r, j)``. One of the two indices must be a usual one, or be summed over."""
    letters, letter = list(map(letter_of, bracket.items)), name.name.letter
    indices = len(letters) == 2 and all(x in (*bound, *"ijklmnpqrstuv") for x in letters)
    matrix = letter == "δ" or (letter.isupper() and not name.scripts)
    return indices and matrix and not {*letters}.isdisjoint([*bound, *"ijkl"])


def _may_be_applied(reader: SymbolReader, head: tree.Node, bracket: tree.Bracket, found: Found | None) -> bool:
    """Such as a sample ``x[k + 1]``, or a letter that is never declared and never seen without a bracket."""
    letters = {letter_of(x) for x in names_in(bracket)}
    if bracket.kind == "[" and letters and letters <= INDEX_LETTERS | reader.sizes.letters:
        return True
    products = (x.factors for x in reader.written if isinstance(x, tree.Product))
    calls = sum(a == head and isinstance(b, tree.Bracket) for factors in products for a, b in pairwise(factors))
    unknown = not found or found[0].symbol in reader.vocabulary.guessed
    return unknown and 1 < calls == sum(x == head for x in reader.written)


def slope(reader: SymbolReader, node: tree.Node) -> tree.Derivative | None:
    """What f′(x) or f″(x) means, where the text has defined f as a function of that one number."""
    match node:
        case tree.Product((head, tree.Bracket("(", (argument,)) as bracket)):
            name, letter = spelled(head), spelled(argument)
        case _:
            return None
    if not (name and letter and name.primes in (1, 2)) or name.scripts or reader.lookup(name, applied=True):
        return None
    function, variable = reader.lookup(replace(name, primes=0), applied=True), reader.lookup(letter)
    if not (function and variable and function[0].parameters == (t.Ref(variable[0].symbol),)):
        return None
    symbols, defined = (function[0].symbol, variable[0].symbol), reader.vocabulary.definitions
    if [(x.shape, x in defined) for x in symbols] != [(t.SCALAR, True), (t.SCALAR, False)]:
        return None
    value = tree.Product((name.name, bracket), span=node.span)
    return tree.Derivative(value, (argument,) * name.primes, "d", span=node.span)


def is_a_variance(reader: SymbolReader, name: Spelled, bracket: tree.Bracket) -> bool:
    """Japanese books write it V[X], and Chinese ones D(X)."""
    if name not in (Spelled(tree.Name("V")), Spelled(tree.Name("D"))) or bracket.items[1:]:
        return False
    vocabulary, names = reader.vocabulary, list(filter(None, map(spelled, names_in(bracket))))
    inside = (t.Ref(found[0].symbol) for found in map(reader.lookup, names) if found)
    if not vocabulary.random.isdisjoint(vocabulary.depended_on(*inside)):
        return True
    if bracket.kind == "[" and any(map(moment_of, reader.written)):
        return True
    applied = bracket.kind == "[" or name.spelling(True) in vocabulary.habits.functions
    if likely := applied and not reader.strict and any(x.name.letter in "XYZ" for x in names):
        reader.presume(f"{name.name.letter} is the variance")
    return likely


def presume_apart(reader: SymbolReader, body: t.Term, variable: t.Symbol, required: bool = False) -> None:
    """Own up to the symbols of a body that stay as they are when the variable moves, though they may be tied to it.

    They are what it is defined from, its entries, or are said to depend on it. A function's body is `required` to
    have its argument.
    """
    vocabulary = reader.vocabulary
    others = {x: own for x, own in vocabulary.definitions.items() if x is not variable}
    reached, sources = closure(t.symbols(body), others), vocabulary.reached(t.Ref(variable))
    for symbol in (x for x in reached if x is not variable and x not in vocabulary.definitions):
        entry = symbol.shape == t.SCALAR != variable.shape and stem(symbol) == stem(variable)
        tied = entry or symbol in sources or (symbol, variable) in vocabulary.dependent
        if tied or (required and variable not in reached):
            unknown = NotUnderstood(tree.Node(), f"the text does not say how {symbol.name} depends on {variable.name}")
            reader.presume_constant(symbol.name, variable, unknown)


def stem(symbol: t.Symbol) -> str:
    return symbol.name.partition("_")[0]


def parted(bracket: tree.Node) -> int:
    """How many arguments stand before its bar, if it has one."""
    given = next((x for x in bracket.parts if isinstance(x, tree.Conditioned) and x.sign == "|"), None)
    return len(given.before) if given else 0


def arguments_of(bracket: tree.Bracket) -> tuple[tree.Node, ...]:
    items = bracket.items
    while given := next((x for x in items if isinstance(x, tree.Conditioned)), None):
        items = (*items[: items.index(given)], *given.before, *given.after)
    return items


def _unknown(reader: SymbolReader, name: Spelled, whole: tree.Product) -> t.Term:
    head, bracket = whole.factors
    kind, habits = reader.kind_for(name.spelling(True)), reader.vocabulary.habits
    items = head.items if isinstance(head, tree.Subscript) and kind == "scalar" else ()
    for count, wanted in enumerate(("column", "matrix")[: len(items)], 1):
        base = replace(head, items=items[:-count]) if items[count:] else head.parts[0]  # type: ignore[call-arg]
        outer = spelled(base)
        fonts = [replace(outer, name=replace(outer.name, font=font)) for font in ("bold", "")] if outer else []
        if outer and (array := next((x for x in fonts if habits.kinds.get(x.spelling(True)) == wanted), None)):
            base = swapped(base, outer.name, array.name)
            return reader.entry(_unknown(reader, array, tree.Product((base, bracket))), items[-count:], whole)
    reader.presume(f"{to_latex(head)} is a function whose value is a {kind}")
    # All the values of one function have one shape.
    sizes = [
        reader.vocabulary.summed.setdefault(f"{name.name.letter}({axis})", size)
        for axis, size in enumerate(reader.vocabulary.shape_of_kind("matrix"))
    ]
    return reader.atom(
        whole, (sizes[0] if kind in ("column", "matrix") else 1, sizes[1] if kind in ("row", "matrix") else 1)
    )


def _known(
    reader: SymbolReader, name: Spelled, found: Found, whole: tree.Product, items: tuple[tree.Node, ...]
) -> t.Term:
    vocabulary, entry, head = reader.vocabulary, found[0], whole.factors[0]
    parameters = entry.parameters or ()
    if entry.symbol not in vocabulary.definitions:
        value = reader.atom(whole, entry.symbol.shape)
        rest = name.scripts[found[1] + found[2] :]
        return (
            reader.entry(reader.atom(tree.Product((name.name, whole.factors[1])), value.shape), rest, head)
            if rest
            else value
        )
    if len(items) != len(parameters) or entry.parted != parted(whole.factors[1]):
        trouble = NotUnderstood(whole, f"{to_latex(head)} was introduced with {len(parameters)} argument(s)")
        reader.presume(f"{to_latex(whole)} is another function", trouble)
        return _unknown(reader, name, whole)
    own = reader.referred(name, *found, head)
    if not isinstance(own, t.Ref):
        raise NotUnderstood(whole, "an entry of a function's value is not understood")
    members = dict(zip((variable.name for variable in own.symbol.indices), own.indices, strict=True))
    changed = []
    for parameter, item in zip(parameters, items, strict=True):
        argument = reader.read(item)
        if isinstance(argument, t.Ref) and argument.symbol is parameter.symbol:
            pairs = list(zip(parameter.indices, argument.indices, strict=True))
            members |= {slot.name: index for slot, index in pairs if isinstance(slot, t.Variable)}
            if all(isinstance(slot, t.Variable) or slot == index for slot, index in pairs):
                continue
        hidden = (vocabulary.atoms.get(symbol, ()) for symbol in vocabulary.reached(own))
        fits = reader.sizes.unify_shapes(parameter.shape, argument.shape) or argument == t.ZERO
        indexes = entry.written and parameter.symbol.name in free_letters(entry.written[1])
        if entry.written and (parameter.indices or indexes or not fits or any(parameter.symbol in x for x in hidden)):
            return _inlined(reader, entry.symbol, entry.written, (head, *items), whole)
        if name.name.letter in "pPq":
            reader.presume(f"{to_latex(whole)} is the same function")
        presume_apart(reader, own, parameter.symbol, required=True)
        changed.append((parameter.symbol, reader.fit(item, (head, parameter), (item, argument))[1]))
    value = t.Ref(own.symbol, tuple(members.values()))
    return t.At(value, tuple(changed)) if changed else value


def _inlined(
    reader: SymbolReader,
    function: t.Symbol,
    written: tuple[tuple[tree.Node, ...], tree.Node],
    actual: tuple[tree.Node, ...],
    whole: tree.Node,
) -> t.Term:
    """The function's body as it is written, with the arguments put in. Atoms in it then change with them."""
    formal, body = written
    pairs = list(zip(formal[1:], actual[1:], strict=True))
    pairs += zip(getattr(formal[0], "items", ()), getattr(actual[0], "items", ()), strict=False)
    bound = {index for part in tree.walk(body) if isinstance(part, tree.BigOperator) for index in part.indices}
    captured = any(part in bound for _, new in pairs for part in tree.walk(new))
    if captured or function in reader.inlining or len(reader.inlining) >= _MOST_INLINED:
        raise NotUnderstood(whole, "the arguments cannot be put into this function")
    values = {old: new if spelled(new) else tree.Bracket("(", (new,), span=new.span) for old, new in pairs}

    def put(node: tree.Node) -> tree.Node:
        return values.get(node) or replace(tree.with_children(node, put), span=whole.span)

    reader.inlining.append(function)
    try:
        value = reader.read(put(body))
    finally:
        reader.inlining.pop()
    vocabulary = reader.vocabulary
    meant = vocabulary.depended_on(t.Ref(function), *map(reader.read, actual[1:]))
    if any(x not in meant and x not in vocabulary.atoms for x in vocabulary.depended_on(value)):
        reader.presume(f"the letters in the definition of {function.name} still mean what they did there")
    return value
