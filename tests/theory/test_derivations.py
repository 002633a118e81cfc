import re
from functools import cache
from pathlib import Path

import numpy
import pytest
import sympy
from typesetting import needs_tex, overfull_widths

from pca_symbolic import Derivation, InputError, StepError, check, derive, solve
from pca_symbolic.cli.main import main
from pca_symbolic.theory.chapter import boards
from pca_symbolic.theory.names import NAMES

FOLDER = Path(__file__).parents[2] / "derivations"
POINTS = [[-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]]
CUBIC = [[1, 0, 3], [4, 2, 2], [0, 5, 1], [7, 7, 9], [2, 1, 1]]
derived = cache(derive)


@pytest.mark.parametrize("name", NAMES)
def test_the_stored_latex_is_current(name):
    stored = (FOLDER / f"{name}.tex").read_text(encoding="utf-8")
    assert derived(name).render("latex") == stored, "run make derivations"


@pytest.mark.parametrize("name", NAMES)
def test_it_checks_when_read_back_and_fails_when_spoiled(name, tmp_path):
    report = check(FOLDER / f"{name}.tex", strict=True)
    assert not report.faults and report.counts["proved"] >= 5
    lines = (FOLDER / f"{name}.tex").read_text(encoding="utf-8").splitlines()
    line = next(step.line for step in report.steps if re.search(r"&= (?!0)", lines[step.line - 1]))
    lines[line - 1] = lines[line - 1].replace("&= ", r"&= 7 \cdot ", 1)
    end = next(k for k in range(line, len(lines)) if lines[k].startswith(r"\end{align"))
    (tmp_path / "spoiled.tex").write_text("\n".join(lines[: end + 1]), encoding="utf-8")
    assert line in [fault.line for fault in check(tmp_path / "spoiled.tex", strict=True).faults]


@needs_tex
@pytest.mark.parametrize("name", NAMES)
def test_another_notation_with_data_compiles_and_checks(name, tmp_path):
    notes = derive(name, samples="columns", ddof=1, transpose="prime", data=CUBIC)
    notes.save(tmp_path / "notes.tex")
    assert max(overfull_widths(tmp_path / "notes.tex"), default=0) < 1
    assert "NumPy gives the same numbers" in (text := notes.render()) and "do not meet" not in text
    assert not check(tmp_path / "notes.tex", strict=True).faults


def test_markdown_checks_too(tmp_path):
    derived("lagrangian").save(tmp_path / "notes.md")
    report = check(tmp_path / "notes.md", strict=True)
    assert not report.faults and report.counts["proved"] == 8


def test_symbols_are_renamed_in_formulas_and_prose():
    latex = derive("lagrangian", symbols={"S": "Sigma", "w": r"\mathbf{a}"}, transpose="T").render("latex")
    assert r"\Sigma \mathbf{a} &= \lambda \mathbf{a}" in latex
    assert "$w$" not in latex and "$S$" not in latex


@pytest.mark.parametrize(
    ("symbols", "words"),
    [({"w": "S"}, "would both be"), ({"Z": "a"}, "not used"), ({"w": r"\input{x}"}, "single letter")],
)
def test_bad_symbols_are_refused(symbols, words):
    with pytest.raises(InputError, match=words):
        derive("lagrangian", symbols=symbols)


def test_the_example_has_the_exact_numbers():
    latex = derive("lagrangian", data=POINTS).render("latex")
    assert r"w^{\top} S w &= 2" in latex and r"\frac{1}{\sqrt{2}}" in latex


def test_the_noise_of_the_probabilistic_model_may_be_a_surd():
    text = " ".join(derive("probabilistic", data=[[0, 0], [2, 1], [4, 5]]).render().split())
    deviation = numpy.linalg.eigvalsh(numpy.cov([[0, 2, 4], [0, 1, 5]], ddof=0))[0] ** 0.5
    assert f"{deviation:.6g}" in text and "NumPy gives the same numbers" in text and "do not meet" not in text


def test_data_that_break_a_hypothesis_are_not_forced_through():
    text = " ".join(derive("diagonalisation", data=[[1, 0], [-1, 0], [0, 1], [0, -1]]).render().split())
    assert "do not meet this hypothesis" in text


def test_results_are_sympy_objects():
    p, lam = sympy.Symbol("p", integer=True, positive=True), sympy.Symbol("lambda")
    S, w = sympy.MatrixSymbol("S", p, p), sympy.MatrixSymbol("w", p, 1)
    notes = derived("lagrangian")
    assert notes["gradient"] == 2 * S * w - 2 * lam * w
    assert notes["eigenequation"].args == (S * w, lam * w)


@pytest.mark.parametrize("name", NAMES)
def test_every_named_result_converts(name):
    notes = derived(name)
    assert all(isinstance(notes[key], sympy.Basic) for key in notes.names())


def test_a_false_step_raises_with_its_counterexample():
    proof = Derivation("Slip", given=[r"A, B \in \mathbb{R}^{p \times p}"])
    with pytest.raises(StepError) as caught:
        proof.step("(A B)^T = A^T B^T")
    values = {
        name: sympy.Matrix(sympy.sympify(text)) for name, text in caught.value.verdict.counterexample["values"].items()
    }
    assert values["A"] * values["B"] != values["B"] * values["A"]
    assert "A^T B^T" not in proof.render("latex")


def test_the_spectral_theorem_needs_symmetry_and_new_letters():
    proof = Derivation("", given=[r"S \in \mathbb{R}^{p \times p}"])
    with pytest.raises(StepError):
        proof.spectral()
    proof.given("S = S^T", r"u_j \in \mathbb{R}^p")
    with pytest.raises(InputError, match="in use already"):
        proof.spectral()


def test_an_authors_text_stays_text():
    proof = Derivation(r"\input{a}")
    proof.say(r"50% of $\input{b}$")
    assert r"\input{" not in proof.render("latex")


def test_theory_comes_before_the_numbers():
    text = solve(POINTS, theory=True).render()
    assert text.index("The Rayleigh quotient") < text.index("The covariance matrix\n")


def test_saving_never_overwrites_the_data(tmp_path):
    data = tmp_path / "t.txt"
    data.write_text("1 2\n3 5\n4 4\n")
    with pytest.raises(InputError, match="also an input"):
        derive("variance", data=data).save(data)
    assert data.read_text() == "1 2\n3 5\n4 4\n"


def test_the_chapter_states_each_setting_once_and_every_link_has_a_target():
    page = derived("all").render("html")
    assert page.count("<strong>Setting") == 3 and page.count('href="#pca-setting-2"') > 5
    anchors = re.findall(r'id="(pca-[^"]+)"', page)
    links = set(re.findall(r'href="#([^"]+)"', page))
    assert len(anchors) == len(set(anchors)) and links <= set(anchors)
    assert {x for x in anchors if x.startswith(("pca-equation", "pca-section"))} <= links
    assert page.count("<figure>") == 2 and "pca-theorem-3.1" in links


def test_in_a_chapter_a_sections_own_letter_gives_way():
    lda = boards(["lagrangian", "lda"], {"w": "v", "S": "B"}, "T", None, 0, "en")[1]
    assert str(lda["eigenequation"]) == "Eq(B*v, lambda*W*v)" and "g &:= W^{-1} d" in lda.render("latex")


@pytest.mark.parametrize("name", ["whitening", "kernel", "lda", "cca"])
@pytest.mark.parametrize("data", [POINTS, [[1, 2, 3], [2, 4, 6]]], ids=["surds", "singular"])
def test_an_example_agrees_with_numpy_or_says_that_it_has_none(name, data):
    text = " ".join(derive(name, data=data).render().split())
    assert "NumPy gives the same numbers" in text and ":=" in text
    assert ("do not meet" in text) == (data != POINTS and name != "kernel")


def test_the_command_replays_the_proofs_that_it_found_before(tmp_path, monkeypatch):
    monkeypatch.setenv("PCA_SYMBOLIC_NO_CACHE", "0")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path)
    assert main(["derive", "whitening", "-o", str(tmp_path / "found.tex")]) == 0
    monkeypatch.setattr("pca_symbolic.logic.decision._decided", None)
    assert main(["derive", "whitening", "-o", str(tmp_path / "replayed.tex")]) == 0
    assert (tmp_path / "found.tex").read_text() == (tmp_path / "replayed.tex").read_text()
