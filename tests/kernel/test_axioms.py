"""Every law is true of numbers, and the manual lists them all."""

import tomllib
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy
import pytest

import pca_symbolic
from pca_symbolic.evaluate.examination import examine, numeric_value
from pca_symbolic.kernel import axioms
from pca_symbolic.kernel.axioms import AXIOMS, LAWS, OPTIMA, instance, introduced
from pca_symbolic.kernel.polynomials import OutOfReach
from pca_symbolic.latex.terms import relation_latex
from pca_symbolic.terms import terms as t

UNIVERSAL = [name for name, (axiom, law) in LAWS.items() if not law.witnesses and axiom is not OPTIMA]


@pytest.mark.parametrize("name", UNIVERSAL)
def test_a_law_holds_on_random_instances(name):
    law = LAWS[name][1]
    for conclusion in law.conclusions:
        found = examine(law.premises, conclusion, trials=12)
        assert found.held and not found.counterexample, found


def explicit(array):
    return t.Explicit(tuple(tuple(t.Constant(Fraction(x)) for x in row) for row in numpy.atleast_2d(array).tolist()))


def columns(array):
    """The family of a matrix's columns."""
    rows, size = array.shape
    row, member = t.Variable("row", rows), t.Variable("member", size)
    column = t.Build(row, t.Variable("column", 1), t.Entry(explicit(array), row, member))
    return t.Ref(t.Symbol("column", column.shape, (member,), column), (member,))


def eigenbasis(square):
    values, vectors = numpy.linalg.eigh(square + square.T)
    return {"A": explicit(square + square.T), "u": columns(vectors[:, ::-1]), r"\lambda": columns(values[None, ::-1])}


def singular_values(square):
    data = numpy.vstack([square, square[:1]])[:, :2] @ square[:2]
    left, values, right = numpy.linalg.svd(data)
    return {"X": explicit(data), "U": explicit(left[:, :2]), "V": explicit(right[:2].T)} | {
        r"\sigma": columns(values[None, :2])
    }


WITNESSES = {
    "regular": lambda square: {"A": explicit(square), "G": explicit(numpy.linalg.inv(square))},
    "Gram matrix": lambda x: {"A": explicit(x @ x.T), "G": explicit(numpy.linalg.cholesky(x @ x.T).T)},
    "eigenbasis": eigenbasis,
    "singular values": singular_values,
}


def nearly_holds(relation):
    free, gap = t.free_variables(relation), relation.right - relation.left
    for point in product(*(range(1, variable.range + 1) for variable in free)):
        there = gap
        for variable, index in zip(free, point, strict=True):
            there = t.Sum(variable, t.Indicator("=", variable, index) * there)
        value = numpy.array([[float(x) for x in row] for row in numeric_value(there)])
        tests = {"=": abs(value).max() < 1e-9, "≠": value.any(), "≤": value.min() >= 0, "<": value.min() > 0}
        if not (numpy.linalg.eigvalsh(value).min() >= 0 if relation.sign == "⪯" else tests[relation.sign]):
            return False
    return True


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", [name for name, (_, law) in LAWS.items() if law.witnesses])
def test_numpy_finds_what_a_law_says_exists(name, seed):
    square = numpy.random.default_rng(seed).integers(-50, 50, (3, 3)).astype(float)
    law = instance(LAWS[name][1], WITNESSES[name](square))
    assert all(map(nearly_holds, law.premises + law.conclusions))


def on_a_finite_set(term, values):
    """The objectives are arrays, with an entry for each point of the set."""
    parts = [on_a_finite_set(child, values) for child in t.children(term)]
    match term:
        case t.Optimum(kind):
            best = parts[0].max() if kind.endswith("max") else parts[0].min()
            return parts[0] == best if kind.startswith("arg") else best
        case t.Ref(symbol):
            return values[symbol.name]
    return (
        term.value if isinstance(term, t.Constant) else sum(parts) if isinstance(term, t.Add) else parts[0] * parts[1]
    )


@pytest.mark.parametrize("name", OPTIMA.laws)
def test_a_law_about_optima_holds_on_finite_sets(name):
    law, draw, tried = OPTIMA.laws[name], numpy.random.default_rng(0), 0

    def holds(relation):
        compare = {"=": numpy.equal, "≤": numpy.less_equal, "<": numpy.less}[relation.sign]
        return numpy.all(compare(on_a_finite_set(relation.left, values), on_a_finite_set(relation.right, values)))

    for _ in range(200):
        values = {x.name: draw.integers(-4, 5, 3 if x.opaque else ()) for x in t.symbols(*law.conclusions)}
        if all(map(holds, law.premises)):
            tried += 1
            assert all(map(holds, law.conclusions))
    assert tried > 10


def row(axiom):
    def listed(relations):
        return ", ".join(f"${relation_latex(relation)}$".replace("|", r"\vert ") for relation in relations)

    def stated(law):
        some = f"for some {', '.join(f'${symbol.name}$' for symbol in law.witnesses)}: " * bool(law.witnesses)
        return f"If {listed(law.premises)}, then " * bool(law.premises) + some + listed(law.conclusions)

    return f"| {axiom.name}{' (basic)' * axiom.basic} | {'<br>'.join(map(stated, axiom.laws.values()))} |"


def test_the_manual_lists_every_axiom():
    table = "\n".join(["| Name | Laws |", "|---|---|", *map(row, AXIOMS)]) + "\n\n"
    manual = (Path(__file__).parents[2] / "docs" / "proofs.md").read_text(encoding="utf-8")
    assert table in manual, f"docs/proofs.md should hold this table:\n{table}"


@pytest.mark.parametrize("language", ["en", "ja", "zh"])
def test_a_derivation_can_name_every_axiom(language):
    path = Path(pca_symbolic.__file__).parent / "report" / "languages" / language / "derive.toml"
    assert {axiom.name for axiom in AXIOMS if not axiom.basic} <= tomllib.loads(path.read_text("utf-8")).keys()


def test_no_two_laws_share_a_name():
    assert len(LAWS) == sum(len(axiom.laws) for axiom in AXIOMS)


S, R = (t.Ref(t.Symbol(name, ("d", "d"))) for name in "SR")


def test_a_law_of_existence_names_only_new_symbols():
    assert introduced("Gram matrix", {"A": S, "G": R}, []).conclusions == (t.Relation("=", S, R.T * R),)
    for witness, facts in (S, []), (R, [t.Relation("=", R, R.T)]), (R.T, []):
        with pytest.raises(OutOfReach, match="new symbols"):
            introduced("Gram matrix", {"A": S, "G": witness}, facts)


def test_an_instance_keeps_the_shapes_of_its_law():
    with pytest.raises(OutOfReach, match="shapes"):
        instance(LAWS["left inverse"][1], {"A": axioms.X, "B": axioms.X.T})
