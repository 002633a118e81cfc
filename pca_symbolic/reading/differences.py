"""What changes from one side of a relation to the other."""

from ..latex import tree
from .meaning.functions import moment_of
from .meaning.names import blank, parts_of, spelled, unbracketed

_MOST_NAMES = 3
Pair = tuple[tree.Node, tree.Node]


def cores(left: tree.Node, right: tree.Node) -> list[Pair]:
    """Ever smaller parts, outside which the two sides are the same. If two parts are equal, so are the sides."""
    found = []
    while pair := _inside(left, right):
        found.append(pair)
        left, right = pair
    return found


def substitutions(left: tree.Node, right: tree.Node) -> dict[tree.Node, tree.Node]:
    """What names must stand for, if the sides differ only in that they take the place of expressions."""
    found: dict[tree.Node, tree.Node] = {}

    def match(a: tree.Node, b: tree.Node) -> bool:
        a, b = unbracketed(a), unbracketed(b)
        if a == b:
            return True
        for name, value, other in (a, b, right), (b, a, left):
            named = spelled(name) or (moment_of(name) and not any(map(moment_of, tree.walk(value))))
            if named and not spelled(value) and name not in (*tree.walk(other), left, right):
                return found.setdefault(name, value) == value
        if pair := _inside(a, b):
            return match(*pair)
        alike = type(a) is type(b) and not spelled(a) and len(a.parts) == len(b.parts) > 0
        return alike and blank(a) == blank(b) and all(map(match, a.parts, b.parts))

    return found if match(left, right) and len(found) <= _MOST_NAMES else {}


def _is_raised(node: tree.Node) -> bool:
    """As in ``f(x)^2``, where the script is on the function's value, and not on the bracket."""
    return isinstance(getattr(node, "base", None), tree.Bracket)


def _group(kind: type[tree.Addition | tree.Product], parts: list[tree.Node]) -> tree.Node:
    return parts[0] if len(parts) == 1 else kind(tuple(parts), span=(parts[0].span[0], parts[-1].span[1]))


def _inside(left: tree.Node, right: tree.Node) -> Pair | None:
    # Two expressions that are equal at a point need not have the same derivative there.
    if type(left) is not type(right) or spelled(left) or isinstance(left, tree.Derivative | tree.Opaque):
        return None
    a, b = parts_of(left), parts_of(right)
    if isinstance(left, tree.Addition | tree.Product):
        size = len(a)
        while len(a) > 1 < len(b) and a[0] == b[0] and not (spelled(a[0]) and any(map(_is_raised, (a[1], b[1])))):
            a, b = a[1:], b[1:]
        while len(a) > 1 < len(b) and a[-1] == b[-1]:
            a, b = a[:-1], b[:-1]
        return (_group(type(left), a), _group(type(left), b)) if len(a) < size else None
    changed = [(x, y) for x, y in zip(a, b, strict=False) if x != y]
    if len(changed) != 1 or blank(left) != blank(right) or changed[0][0] is not getattr(left, "body", changed[0][0]):
        return None
    return changed[0]
