"""How the layout of a text bounds its hypotheses, and what it says of the formulas in it."""

import random

import pytest

from pca_symbolic.review.verdicts import FAULTS

LET = r"Let $M \in \mathbb{R}^{p \times p}$ and $u, v \in \mathbb{R}^p$."
USED, IF = "Suppose $M = M^T$. Then $M - M^T = 0$.", "If $M = M^T$, the form is simple"
SWAP = "$u^T M v = v^T M u$"
# Two neighbouring blocks.
BLOCKS = [
    ("- %s\n- %s", ".md"),
    ("1. %s\n2. %s", ".md"),
    ("・%s\n・%s", ".md"),
    ("① %s\n② %s", ".md"),
    ("> %s\n\n%s", ".md"),
    ("[^a]: %s\n\n%s", ".md"),
    ("| | |\n|-|-|\n| a | %s |\n| b | %s |", ".md"),
    ("<details><summary>More</summary>\n%s\n</details>\n\n%s", ".md"),
    ("<ul><li>%s</li><li>%s</li></ul>", ".md"),
    ("**Lemma.** %s\n\n*Proof.* Clear.\n\n**Theorem (Swap).** %s", ".md"),
    ("**Q1.** %s\n\n**Q2.** %s", ".md"),
    ("Case 1: %s\n\nCase 2: %s", ".md"),
    ("**Necessity.** %s\n\n**Sufficiency.** %s", ".md"),
    ("【例1】%s\n\n【例2】%s", ".md"),
    ("**定理** %s\n\n**定理** %s", ".md"),
    ("一、对称\n\n%s\n\n二、其他\n\n%s", ".md"),
    (r"\begin{enumerate} \item %s \item %s \end{enumerate}", ".tex"),
    (r"\begin{description} \item[One] %s \end{description} %s", ".tex"),
    (r"\begin{frame}{One} %s \end{frame} \begin{frame}{Two} %s \end{frame}", ".tex"),
    (r"\begin{tcolorbox} %s \end{tcolorbox} %s", ".tex"),
    (r"\begin{tabular}{l} %s \\ %s \end{tabular}", ".tex"),
    (r"It is bilinear.\footnote{%s} %s", ".tex"),
]


@pytest.fixture
def verdict(reviewed):
    return lambda text, suffix=".md": reviewed(LET, text, suffix=suffix).steps[-1].verdict


@pytest.mark.parametrize(("layout", "suffix"), BLOCKS)
def test_a_hypothesis_that_has_been_used_ends_with_its_block(verdict, layout, suffix):
    assert verdict(layout % (USED, f"We get {SWAP}."), suffix) == "conditional"
    assert verdict(layout % (f"{USED} We get {SWAP}.", "That is all."), suffix) == "proved"


@pytest.mark.parametrize(
    ("text", "suffix"),
    [
        ("We make two assumptions.\n\n- Suppose $M = M^T$.\n- Suppose $u^T u = 1$.\n\nThen %s.", ".md"),
        (r"\begin{itemize} \item Suppose $M = M^T$. \item Let $u^T u = 1$. \end{itemize} Then %s.", ".tex"),
        (f"**Setup.** {USED}\n\n**Claim.** We get %s.", ".md"),
        (f"**Lemma.** {USED}\n\n**Proof.** We get %s.", ".md"),
        (f"1. {USED}\n   - First, nothing.\n   - Then %s.", ".md"),
        ("1. If $M = M^T$, then\n\n$%s$", ".md"),
        (r"If $M = M^T$\footnote{As usual. See above.}, then %s.", ".tex"),
    ],
)
def test_a_hypothesis_that_is_meant_for_what_follows_lasts(verdict, text, suffix):
    assert verdict(text % SWAP, suffix) == "proved"


@pytest.mark.parametrize("seed", range(15))
def test_no_nesting_of_blocks_lets_a_hypothesis_out(verdict, seed):
    chance, text = random.Random(seed), USED
    for _ in range(chance.randint(1, 4)):
        name = chance.choice(["itemize", "enumerate", "quote", "lemma"])
        inside = chance.choice([r"\item %s", r"\item %s \item More."]) if name in ("itemize", "enumerate") else "%s"
        text = rf"\begin{{{name}}} {inside % text} \end{{{name}}}"
    assert verdict(f"{text} We get {SWAP}.", ".tex") == "conditional"


@pytest.mark.parametrize(
    ("case", "suffix"),
    [
        ("If $M = M^T$, then $M - M^T = 0.$ ", ".md"),
        ("If $M = M^T$, then $$M - M^T = 0.$$ ", ".md"),
        (r"If $M = M^T$, then $M - M^T = 0\text{.}$ ", ".md"),
        (f"({IF}.) ", ".md"),
        (f"*{IF}.* ", ".md"),
        (f"“{IF}.” ", ".md"),
        (f"{IF}.[3] ", ".md"),
        (f"{IF}.<sup>1</sup> ", ".md"),
        (f"{IF}  \n", ".md"),
        (IF + r".\footnote{See above} ", ".tex"),
        ("若 $M = M^T$，则 $M - M^T = 0$.另外，", ".md"),
        ("$M = M^T$ のとき、形式は簡単になる\n他方 ", ".md"),
    ],
)
def test_a_case_ends_with_its_sentence_however_that_is_typed(verdict, case, suffix):
    assert verdict(f"{case}Always {SWAP}", suffix) != "proved"


@pytest.mark.parametrize("text", [f"{IF}. We have %s.", "Two facts: (1) if $M = M^T$, then $M - M^T = 0$, and (2) %s."])
def test_a_new_assertion_is_outside_the_case(verdict, text):
    assert verdict(text % SWAP) == "conditional"


@pytest.mark.parametrize("inside", [r"\bar{y}_{i.}", "b_1, b_2, ...", "i.i.d.", r"\left\{ b \right."])
def test_other_dots_do_not_end_it(verdict, inside):
    assert verdict(f"If $M = M^T$, with ${inside}$ as before, then {SWAP}.") == "proved"


@pytest.mark.parametrize("words", ["For symmetric $M$,", "対称な $M$ に対して"])
def test_a_property_before_a_letter_is_a_case(verdict, words):
    assert verdict(f"{words} ${SWAP}$") == "proved"
    assert verdict(f"{words} ${SWAP}$\n\nNext, $$u^T M = (M u)^T$$") != "proved"


@pytest.mark.parametrize(
    "text",
    [
        "By the symmetry of $M$, $%s$",
        "In the symmetric case, $%s$",
        "对于对称矩阵，有 $%s$",
        "$%s$ for symmetric $M$.",
        "**Symmetric case.** $%s$",
        "| Property | Rule |\n|-|-|\n| symmetric | %s |",
        r"$$u^T M v = v^T M u \quad (M \text{ symmetric}) %.0s$$",
        r"$$(M + M^T)^2 = M^2 + 2 M M^T + (M^T)^2 \quad (\text{they commute}) %.0s$$",
        "All of these are false:\n\n- $u^T v = 2 v^T u$\n- %s",
        "## Common mistakes\n\nMany write\n\n$%s$",
        "| Right | Wrong |\n|-|-|\n| $u^T v = v^T u$ | %s |",
        "❌ %s",
        "誤：%s",
        "Which of the following holds?\n\nA. $u^T v = v^T u$\n\nB. %s",
        "下列等式正确的是\n\nA. $u^T v = v^T u$\n\nB. %s",
    ],
)
def test_what_the_words_around_it_qualify_or_dispute_is_no_fault(verdict, text):
    assert verdict(text % SWAP) not in (*FAULTS, "proved")


@pytest.mark.parametrize(
    "text",
    [
        "These are false:\n\n- $u^T v = 2 v^T u$\n\nIt is always so that $%s$",
        "## Common mistakes\n\nThere are some.\n\n## Rules\n\n" + LET + " Then $%s$",
        r"$$u^T (M + M^T) u = -2 u^T M u \quad (\text{by symmetry}) %.0s$$",
    ],
)
def test_a_mistake_beyond_those_words_is_one(verdict, text):
    assert verdict(text % SWAP) == "refuted"


@pytest.mark.parametrize("rest", [" divided by $p$", ", scaled by $1/p$", " + noise", " + $M$", "\n$+ M$", " 加上 $M$"])
def test_a_definition_that_goes_on_outside_its_formula_is_not_cut_short(verdict, rest):
    assert verdict(f"Let $G = M^T M$. Now let $G = M M^T${rest}. Then $G - M M^T = 0$.") != "proved"
    assert verdict(f"Let $G = M^T M$. Now let $G = M M^T${rest}. Then $G - M^T M = 0$.") != "proved"


@pytest.mark.parametrize(
    "text",
    [
        "So $(u + v)^T (u + v) = u^T u + 2 u^T v$\n$+ v^T v$.",
        "So $2 u^T v$ + $u^T u + v^T v = (u + v)^T (u + v)$.",
        r"The sizes are $(4 \times 3) \cdot (3 \times 2) = (4 \times 2)$.",
        r"At 60 degrees, $\cos(60) = 0.5$.",
        r"In bits, $-\log \frac{1}{4} = 2$.",
        "The share is $1/4 = 25$ percent.",
        "合計は $25000 + 15000 = 4$ 万円。",
        "So $7 / 2 = 3$ remainder 1.",
        r"$$\mu_1 = 4 + 1 = 5 ~~ \mu_2 = 4 - 1 = 3$$",
        "$$\nr = 1 + 1 = 2\ns = 2 + 3 = 5\n$$",
        "- Biased: $G = M^T M / p$\n- Unbiased: $G = M^T M / (p - 1)$",
    ],
)
def test_everyday_layouts_raise_no_alarm(reviewed, text):
    assert not [step for step in reviewed(LET, text).steps if step.code]


def test_two_cases_that_differ_by_a_sign_are_no_fault(reviewed):
    cases = "If it is positive, it satisfies $w - z + c = 0$. If it is negative, it satisfies $w - z - c = 0$."
    assert not reviewed(cases).faults


@pytest.mark.parametrize(("lead", "verdict"), [("Some results.", "suspect"), ("We need two conditions.", "assumed")])
def test_an_item_that_is_only_an_equation_is_a_claim_unless_it_is_a_condition(last, lead, verdict):
    projector = r"Let $X \in \mathbb{R}^{n \times p}$ and $H = X (X^T X)^{-1} X^T$."
    items = "- Square: $H H = H$\n- Trace: $\\operatorname{tr}(I_n - H) = n - p - 1$"
    assert last(f"{projector} {lead}\n\n{items}").verdict == verdict
