"""Properties of reading and printing, on generated formulas."""

import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from latex2sympy2 import LatexCalculator

from pca_symbolic.latex import tree as t
from pca_symbolic.latex.parser import parse
from pca_symbolic.latex.printer import to_latex

names = st.builds(
    t.Name, st.sampled_from("abwxEXλΣ"), st.sampled_from(["", "bold"]), st.sampled_from([(), ("bar",), ("star",)])
)
numbers = st.sampled_from(["1", "2", "12", "0.50"]).map(t.Number)
index = st.sampled_from("ijk").map(t.Name)


def compounds(inner):
    several = st.lists(inner, min_size=2, max_size=3).map(tuple)
    return st.one_of(
        *(st.builds(kind, inner) for kind in (t.Transpose, t.Prime, t.Bars)),
        *(st.builds(kind, several) for kind in (t.Addition, t.Product)),
        st.builds(t.Subscript, names, st.lists(index, min_size=1, max_size=3).map(tuple)),
        st.builds(t.Upper, names, index),
        st.builds(t.Power, inner, numbers | index),
        st.builds(t.Signed, st.sampled_from("-±"), inner),
        st.builds(t.Times, st.sampled_from("·×⊗"), inner, inner),
        st.builds(t.Quotient, inner, inner, st.booleans()),
        st.builds(t.Bracket, st.sampled_from("([{"), several),
        st.builds(t.Call, st.sampled_from(["tr", "sqrt", "E", "cos"]), st.tuples(inner)),
        st.builds(t.Norm, inner, st.sampled_from(["", "2", "∞"])),
        st.builds(t.Inner, inner, inner),
        st.builds(t.BigOperator, st.just("sum"), st.tuples(index), st.none() | numbers, index, st.none(), inner),
        st.builds(t.Derivative, inner, st.tuples(names), st.sampled_from("∂d∇")),
        st.builds(t.Optimum, st.sampled_from(["min", "argmax"]), st.tuples(names), inner),
        st.builds(t.Matrix, st.tuples(several, several)),
    )


trees = st.recursive(names | numbers, compounds, max_leaves=8)


def ungrouped(node):
    """The tree without the brackets that only group, and with nested products spread."""
    node = t.with_children(node, ungrouped)
    if isinstance(node, t.Bracket) and node.kind == "(" and len(node.items) == 1:
        return node.items[0]
    if isinstance(node, t.Product):
        return t.Product(tuple(f for part in node.factors for f in getattr(part, "factors", (part,))))
    return node


@settings(max_examples=300)
@given(trees)
def test_print_then_parse(node):
    (clause,) = parse(to_latex(node))
    assert ungrouped(clause.chain.first) == ungrouped(node)
    assert parse(to_latex(clause)) == (clause,)


def arithmetic(inner):
    forms = ["{} + {}", "{} - {}", r"{} \cdot {}", r"{} \times ({})", r"\frac{{{}}}{{({})^2 + 1}}", "(-({})^2 + {})"]
    return st.builds(str.format, st.sampled_from(forms), inner, inner)


def value(node):
    match node:
        case t.Number(text):
            return sympy.Rational(text)
        case t.Addition(terms):
            return sum(map(value, terms))
        case t.Signed("-", body):
            return -value(body)
        case t.Times(_, left, right):
            return value(left) * value(right)
        case t.Quotient(top, bottom):
            return value(top) / value(bottom)
        case t.Power(base, exponent):
            return value(base) ** value(exponent)
        case t.Bracket(_, (item,)):
            return value(item)
    raise AssertionError(node)


@settings(max_examples=40)
@given(st.recursive(st.integers(0, 30).map(str), arithmetic, max_leaves=6))
def test_arithmetic_agrees_with_latex2sympy(source):
    assert value(parse(source)[0].chain.first) == sympy.simplify(LatexCalculator().parse(source))


PIECES = r"""
x T d E 1 2 . , : ; + - = < > ( ) [ ] { } ^ _ ' | \| & \\ / * % $ \% \frac \sum \max \arg \text \mathbf \left
\right \begin{cases} \end{cases} \begin{matrix} \end{matrix} \begin{aligned} \end{aligned} \partial \nabla
\quad \over \forall \in R \dots \cos \underset \overset \underbrace \bar \operatorname \not \to \text{by} 其中 ²
： \bf \sqrt \foo \int \lim \circ ① \textcircled {}^t \mathop \mid \infty \sim \cancel
"""


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=14).map("".join))
def test_any_string_gives_a_result(source):
    for item in parse(source):
        to_latex(item)
        assert all(0 <= node.span[0] <= node.span[1] <= len(source) for node in t.walk(item))


MEANINGFUL = ["x", "A", "2", "-", "=", "(", ")", "^T", "_i", "'", r"\|", r"\cdot", r"\sum_j", r"\det", r"\bar y", "/"]


@settings(max_examples=300)
@given(trees.map(to_latex), st.sampled_from(MEANINGFUL), trees.map(to_latex))
def test_deleting_a_meaningful_token_changes_the_result(left, token, right):
    shorter = parse(f"{left} {right}")
    if not any(isinstance(item, t.Unread) for item in shorter):
        assert parse(f"{left} {token} {right}") != shorter
