"""Seeded random matrix expressions, each as LaTeX and as a function of explicit matrices."""

from collections.abc import Callable
from dataclasses import dataclass

from sympy import Matrix

SHAPES = {"A": "pp", "B": "pp", "X": "np", "w": "p1", "v": "p1", "y": "n1", "c": "11"}
SIZES = {"p": 3, "n": 2, "1": 1}
GIVEN = [rf"{name} \in \mathbb{{R}}^{{{rows} \times {columns}}}" for name, (rows, columns) in SHAPES.items()]


@dataclass
class Expression:
    latex: str
    value: Callable
    """Of a dict of SymPy matrices."""


def expression(random, shape, depth):
    rows, columns = shape
    names = [name for name, own in SHAPES.items() if own == shape]
    kinds = ["add", "subtract", "product", "product", "transpose", "scale"] + ["trace", "norm"] * (shape == "11")
    if depth <= 0 and names:
        name = random.choice(names)
        return Expression(name, lambda m: m[name])
    kind = random.choice(kinds) if depth > 0 else "transpose" if shape[::-1] in SHAPES.values() else "product"
    inner = random.choice("pn") if depth > 0 else "p"
    shapes = {
        "product": (rows + inner, inner + columns),
        "transpose": (columns + rows,),
        "scale": ("11", shape),
        "trace": (inner + inner,),
        "norm": (inner + random.choice("p1"),),
    }.get(kind, (shape, shape))
    a, b = ([expression(random, own, depth - 1) for own in shapes] * 2)[:2]
    return {
        "add": Expression(f"({a.latex} + {b.latex})", lambda m: a.value(m) + b.value(m)),
        "subtract": Expression(f"({a.latex} - 2 {b.latex})", lambda m: a.value(m) - 2 * b.value(m)),
        "product": Expression(f"({a.latex} {b.latex})", lambda m: a.value(m) * b.value(m)),
        "transpose": Expression(f"({a.latex}^T)", lambda m: a.value(m).T),
        "scale": Expression(f"({a.latex} {b.latex})", lambda m: a.value(m)[0] * b.value(m)),
        "trace": Expression(rf"(\operatorname{{tr}}({a.latex}))", lambda m: Matrix([a.value(m).trace()])),
        "norm": Expression(rf"(\|{a.latex}\|^2)", lambda m: Matrix([sum(x * x for x in a.value(m))])),
    }[kind]


def instance(random):
    return {
        name: Matrix(SIZES[rows], SIZES[columns], lambda *_: random.randint(-9, 9))
        for name, (rows, columns) in SHAPES.items()
    }
