"""The normal form against numbers, and gradients against SymPy's derivatives of explicit entries."""

import itertools
import math
import random

import pytest
import sympy
from random_terms import GIVEN, SHAPES, SIZES, expression, instance

from pca_symbolic import gradient, prove
from pca_symbolic.kernel.polynomials import DELTA, VALUE
from pca_symbolic.kernel.problem import Problem
from pca_symbolic.review.formulas import Formulas
from pca_symbolic.terms import terms as t


def evaluated(latex, values):
    """Sums the normal form's monomials out, entry by entry."""
    formulas = Formulas()
    for fact in GIVEN:
        formulas.give(fact)
    term = formulas.question(formulas.statements(f"{latex} = {latex}")[0]).claim.left
    problem = Problem([], t.Relation("=", t.filled(term.shape), term), expand=False)
    arrays = {head: values[symbol.name] for symbol, head in problem.heads.items()}

    def factor(head, indices, at):
        if head == VALUE:
            return sympy.Integer(SIZES[indices[0][1:]])
        places = [at[index] for index in indices]
        return int(places[0] == places[1]) if head == DELTA else arrays[head][tuple([*places, 0, 0][:2])]

    def entry(row, column):
        total = 0
        for (factors, ranges), coefficient in problem.goals[0].terms:
            for bound in itertools.product(*(range(SIZES[size[1:]]) for size in ranges)):
                at = {f"#{k}": place for k, place in enumerate(bound)}
                at |= {f"r:_{term.shape[0]}": row, f"c:_{term.shape[1]}": column}
                total += coefficient * math.prod(factor(head, ix, at) ** power for head, ix, power in factors)
        return total

    return sympy.Matrix(*(SIZES[str(size)] for size in term.shape), entry)


def explicit_gradient(formula, name, values):
    entries = sympy.Matrix(*values[name].shape, lambda i, j: sympy.Symbol(f"e{i}{j}"))
    value = formula.value(values | {name: entries})[0]
    return entries.applyfunc(value.diff).subs(dict(zip(entries, values[name], strict=True)))


@pytest.mark.parametrize("seed", range(40))
def test_the_normal_form_has_the_value_of_the_expression(seed):
    draw = random.Random(seed)
    formula, values = expression(draw, draw.choice(["11", "p1", "pp", "np"]), 2), instance(draw)
    assert evaluated(formula.latex, values) == formula.value(values)


@pytest.mark.parametrize("seed", range(40))
def test_gradients_agree_with_sympy_on_explicit_entries(seed):
    draw = random.Random(seed)
    formula, values = expression(draw, "11", 2), instance(draw)
    name = next((name for name in "wAXvyc" if name in formula.latex.replace("operatorname", "")), "w")
    wanted = explicit_gradient(formula, name, values)
    assert evaluated(rf"\nabla_{name} ({formula.latex})", values) == wanted
    declared = [fact.replace("{p ", "{3 ").replace(" p}", " 3}").replace("{n ", "{2 ") for fact in GIVEN]
    tidy = gradient(f"({formula.latex})", name, declared)
    numbers = {s: values[s.name] if s.is_Matrix else values[s.name][0] for s in tidy.free_symbols}
    value = tidy.xreplace({s: sympy.ImmutableMatrix(x) if s.is_Matrix else x for s, x in numbers.items()}).doit()
    assert (sympy.Matrix(value) if SHAPES[name] != "11" else sympy.Matrix([value])) == wanted


@pytest.mark.parametrize("seed", range(40))
def test_a_mutated_step_is_proved_only_if_it_still_holds(seed):
    draw = random.Random(seed)
    formula = expression(draw, draw.choice(["11", "pp"]), 2)
    old, new = draw.choice([("A", "B"), ("w", "v"), ("A", "(A^T)"), ("B", "(B^T)"), ("c", "(c^T)")])
    mutated = formula.latex.replace(old, new) if old in "AB" else formula.latex.replace(f" {old})", f" {new})")
    holds = all(evaluated(mutated, m) == formula.value(m) for m in (instance(draw), instance(draw)))
    verdict = prove(f"{formula.latex} = {mutated}", GIVEN).verdict
    assert verdict == "proved" if holds else verdict in ("refuted", "conditional")
