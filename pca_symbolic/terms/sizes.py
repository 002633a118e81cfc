"""Sizes that are sums and products of others. Each has one spelling, in brackets, so equal sizes are equal strings.

>>> plus("q", 1, "p"), times(2, plus("p", 1)), plus("q", minus("d", "q"))
('(p+q+1)', '(2·p+2)', 'd')
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import reduce
from math import prod

Size = int | str
Parts = Mapping[tuple[str, ...], int]
"""The coefficient of each product of letters. No letter holds one of the signs + − ·, or starts with a bracket."""


def is_compound(size: object) -> bool:
    return isinstance(size, str) and size[:1] == "("


def parts(size: Size) -> Parts:
    if not is_compound(size):
        return {(): size} if isinstance(size, int) else {(size,): 1}
    found = {}
    for sign, product in re.findall("([+−]?)([^+−]+)", str(size)[1:-1]):
        first, *rest = product.split("·")
        number, names = (int(first), rest) if first.isdecimal() else (1, [first, *rest])
        found[tuple(names)] = -number if sign == "−" else number
    return found


def spelled(polynomial: Parts) -> Size:
    terms = sorted((count < 0, not names, names, abs(count)) for names, count in polynomial.items() if count)
    if not any(names for _, _, names, _ in terms):
        return polynomial.get((), 0)
    if any(sign in name for names in polynomial for name in names for sign in "+−·"):
        raise ValueError("a letter holds a sign")
    text = "".join("+−"[below] + "·".join([str(k)] * (k > 1 or bare) + [*names]) for below, bare, names, k in terms)
    return f"({text.removeprefix('+')})" if any(sign in text[1:] for sign in "+−·") or text[0] == "−" else text[1:]


def plus(*sizes: Size) -> Size:
    total = Counter[tuple[str, ...]]()
    for size in sizes:
        total.update(parts(size))
    return sizes[0] if len(sizes) == 1 else spelled(total)


def times(*sizes: Size) -> Size:
    def product(a: Size, b: Size) -> Size:
        return plus(
            0, *(spelled({tuple(sorted(x + y)): j * k}) for x, j in parts(a).items() for y, k in parts(b).items())
        )

    return reduce(product, [size for size in sizes if size != 1] or [1])


def minus(left: Size, right: Size) -> Size:
    return plus(left, times(-1, right))


def letters(size: Size) -> list[str]:
    return list(dict.fromkeys(name for names in parts(size) for name in names))


def substituted(size: Size, value: Callable[[str], Size]) -> Size:
    return plus(0, *(times(count, *map(value, names)) for names, count in parts(size).items()))


def measure(size: Size, values: Mapping[str, int]) -> int:
    if isinstance(size, int) or size in values:
        return size if isinstance(size, int) else values[size]
    return sum(count * prod(values[name] for name in names) for names, count in parts(size).items())


def least(size: Size) -> int | None:
    """Its value when every letter is 1, if no other values make it smaller."""
    return sum(parts(size).values()) if all(count > 0 for names, count in parts(size).items() if names) else None
