"""Theorems, citations and markup; and the reading of a derivation from its visible text."""

import json
from functools import cache

import pytest

from pca_symbolic import Derivation, InputError, check, derive

SHAPES = [r"A \in \mathbb{R}^{p \times p}", r"x, y \in \mathbb{R}^p"]
FORMATS = {"latex": ("tex", "% pca: {}"), "markdown": ("md", "<!-- pca: {} -->")}


def lemma(lang="en"):
    proof = Derivation("Lengths", given=SHAPES, lang=lang)
    with proof.theorem("A rotation keeps lengths"):
        proof.assume("A^T A = I", name="rotation")
        proof.assume("x^T y = 0")
        proof.say("By [@rotation], *nothing* is left of the matrix:")
        proof.define("z = A x")
        proof.step("z^T z = x^T x", name="inner")
        proof.step(r"\|A x\|^2 = x^T A^T A x = x^T x", result=True)
    proof.step("(A x)^T y = x^T A^T y")
    return proof


def faults(text, suffix, tmp_path):
    path = tmp_path / f"notes.{suffix}"
    path.write_text(text, encoding="utf-8")
    return check(path, strict=True).faults


@cache
def rendered(format, lang="en"):
    return derive("lagrangian", lang=lang).render(format)


@pytest.mark.parametrize("lang", ["en", "ja", "zh"])
@pytest.mark.parametrize("format", FORMATS)
def test_a_theorem_of_ones_own_checks_without_comments(format, lang, tmp_path):
    text = lemma(lang).render(format)
    assert "pca: " not in text and not faults(text, FORMATS[format][0], tmp_path)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("directive", [r"given S w = 7 \lambda w", r"given \lambda = 0", "skip", "skip all", "reset"])
def test_no_directive_lets_an_edited_line_pass(format, directive, tmp_path):
    suffix, comment = FORMATS[format]
    text = rendered(format).replace(r"S w &= \lambda w", r"S w &= 7 \lambda w")
    for anchor in "Every displayed", "This vanishes":
        found = faults(text.replace(anchor, f"{comment.format(directive)}\n{anchor}"), suffix, tmp_path)
        assert any("7" in fault.latex for fault in found)
    assert any("no say" in fault.reason for fault in found)


def test_a_comment_can_neither_break_the_opening_words_nor_stand_for_a_lead_in(tmp_path):
    text = rendered("latex").replace(r"S w &= \lambda w", r"S w &= 7 \lambda w")
    text = text.replace("Every displayed", "Every dis% pca: skip all\nplayed")
    text = text.replace("polynomial:\n", "polynomial:\n% Suppose that\n")
    assert any("7" in fault.latex for fault in faults(text, "tex", tmp_path))


@pytest.mark.parametrize("edit", [r"S w &= 7 \lambda w", r"S w &:= 7 \lambda w", r"\lambda &:= 0", r"S w &= ??"])
def test_what_a_theorem_states_is_checked_too(edit, tmp_path):
    assert faults(rendered("latex").replace(r"S w &= \lambda w", edit, 1), "tex", tmp_path)


def test_hypotheses_end_with_their_proof(tmp_path):
    text = lemma().render("latex")
    (fault,) = faults(text.replace(r"y &= x^{T} A^{T} y", "y &= 0").replace("(A x)^{T} y", "x^{T} y"), "tex", tmp_path)
    assert fault.latex == "x^T y = 0"
    proof = lemma()
    with pytest.raises(InputError, match=r"refuted|conditional"):
        proof.step("x^T y = 0")


def test_directives_count_again_after_it(tmp_path):
    own = "\n\n<!-- pca: given a = 2 -->\n<!-- pca: prove -->\n$$a^2 = 4$$\n"
    assert not faults(rendered("markdown") + own, "md", tmp_path)


def test_a_fresh_section_is_fresh_for_the_checker(tmp_path):
    proof = Derivation("Twice", given=[r"a \in \mathbb{R}", "a > 0"])
    proof.step("a^3 > 0")
    proof.section("Again", fresh=True)
    proof.given(r"a \in \mathbb{R}", "a < 0")
    proof.step("a^3 < 0")
    assert not faults(proof.render("latex"), "tex", tmp_path)


def test_only_what_is_used_again_has_a_number():
    latex = lemma().render("latex")
    assert r"A^{T} A &= I, \tag{1}" in latex and "x^{T} y &= 0.\n" in latex
    assert r"By (1), \emph{nothing} is left" in latex and r"x^{T} x, \tag*{\pcareason{by (1), (2)}" in latex
    assert latex.index("Theorem 1") < latex.index(r"\|A x\|^2 &= x^{T} x") < latex.index("Proof.")


def test_json_has_the_theorems():
    (theorem,) = json.loads(lemma().render("json"))["derivations"][0]["theorems"]
    assert theorem["hypotheses"] == ["A^{T} A = I", "x^{T} y = 0"] and theorem["results"] == [r"\|A x\|^2 = x^{T} x"]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("a *b <c>* d", "a <em>b &lt;c&gt;</em> d"),
        ("**all** of it", "<strong>all</strong> of it"),
        ("これは*重要*だ", "これは<em>重要</em>だ"),
        ("2 * 3 * 4 and a*b*c", "2 * 3 * 4 and a*b*c"),
        (r"\*as typed\*", "*as typed*"),
    ],
)
def test_emphasis(text, html):
    proof = Derivation("")
    proof.say(text)
    assert f"<p>{html}</p>" in proof.render("html")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (lambda x: (x.step("x^T y = y^T x", result=True), x.assume("x = y")), "can assume nothing"),
        (lambda x: (x.say("So"), x.define("x = A y")), "can assume nothing"),
        (lambda x: (x.say("So"), x.define("z = A x"), x.step("z = A x", result=True)), "only its proof defines z"),
        (lambda x: x.step("x^T y = y^T x"), "states nothing"),
        (lambda x: x.step(r"0 \le x^T x \ge -1", result=True), "one way"),
        (lambda x: x.say("By [@absent]"), "no earlier line"),
        (lambda x: x.section("Inner"), "inside a theorem"),
    ],
)
def test_a_theorem_says_no_more_than_is_proved(body, words):
    proof = Derivation("", given=SHAPES)
    with pytest.raises(InputError, match=words), proof.theorem("Bad"):
        body(proof)
    assert "Theorem" not in proof.render()


@pytest.mark.parametrize(("noise", "printed"), [(r"\sigma > 0", False), (r"\sigma \ge 0", True)])
def test_a_side_condition_is_printed_unless_the_hypotheses_imply_it(noise, printed):
    proof = Derivation("Noise", [r"W \in \mathbb{R}^{p \times q}", r"x \in \mathbb{R}^p", noise])
    proof.define(r"C = W W^T + \sigma^2 I_p")
    proof.step(r"C^{-1} W W^T x = x - \sigma^2 C^{-1} x")
    assert ("is invertible" in proof.render()) == printed
