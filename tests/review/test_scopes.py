"""A hypothesis holds where the text asserts it, and a condition narrows only its own statement."""

from itertools import product

import pytest

from pca_symbolic import InputError, prove

SCALARS = r"a, b, c \in \mathbb{R}"
FAMILY = r"\lambda_i \in \mathbb{R}"
VECTORS = r"Let $u, v \in \mathbb{R}^p$. "
SYMMETRY = " $$u^T A v = v^T A u$$"


@pytest.mark.parametrize(
    ("fact", "cause"),
    [
        (r"a \approx b", "nothing exact"),
        (r"c = 0 \Rightarrow a = b", "implication"),
        (r"c = 0 \iff a = b", "implication"),
        (r"a = b \text{ if } c = 0", "implication"),
        (r"\begin{cases} a = b & c > 0 \\ a = -b & c < 0 \end{cases}", "implication"),
        (r"a = b \text{ up to sign}", "changes what"),
        (r"a = b \quad \text{if the data are centred}", "changes what"),
        (r"a \overset{?}{=} b", "changes what"),
        (r"a \stackrel{\text{d}}{=} b", "changes what"),
        (r"a = b \quad \forall c \ge 1 \quad \forall a", "all values"),
        (r"a c = b c \quad \forall c \ge 1", "not an index"),
        (r"\lambda_1 \ge \lambda_3 \ge \dots \ge \lambda_p", "order of one family"),
    ],
)
def test_what_is_weaker_than_an_equation_is_not_taken_for_one(fact, cause):
    with pytest.raises(InputError, match=cause):
        prove("a = b", [SCALARS, FAMILY, fact])


@pytest.mark.parametrize(
    "claim", [r"a = b \Rightarrow a^2 = b^2", r"a^2 = b^2 \text{ if } a = b", r"a^2 = c \text{ where } c = a a"]
)
def test_a_premise_is_not_refuted_as_a_claim(claim):
    assert prove(claim, [SCALARS]).verdict == "unread"


def test_a_real_number_is_not_taken_for_a_whole_one():
    """It fails at a = 3/2."""
    assert prove(r"a \ge 2 \quad \forall a > 1", [SCALARS]).verdict == "unread"


def test_a_fact_about_one_vector_proves_nothing_of_all():
    given = [r"w \in \mathbb{R}^p", "w^T w = 1"]
    assert not prove(r"w^T w \le 1 \quad \forall w", given)
    assert prove(r"w^T w \ge 0 \quad \forall w", given)


def test_a_size_letter_is_one_index():
    assert not prove(r"\lambda_1 = 0", [FAMILY, r"\lambda_q = 0"])


@pytest.mark.parametrize(
    "cases",
    [
        r"\delta_{{ij}} = {} \ (i = j), \quad \delta_{{ij}} = {} \ (i \ne j)",
        r"\begin{{aligned}} \delta_{{ij}} &= {} & (i = j) \\ \delta_{{ij}} &= {} & (i \ne j) \end{{aligned}}",
        r"i = j \Rightarrow \delta_{{ij}} = {}, \quad i \ne j \Rightarrow \delta_{{ij}} = {}",
    ],
)
def test_each_case_has_its_own_condition(verdicts, cases):
    for equal, different in product((0, 1), repeat=2):
        found = verdicts(f"$${cases.format(equal, different)}$$")
        assert [verdict == "proved" for verdict in found] == [equal == 1, different == 0]


def test_a_condition_does_not_reach_the_next_row(verdicts):
    rows = r"$$\delta_{ij} c = 0 \quad (i \ne j) \\ \delta_{ij} b = 0$$"
    assert [verdict == "proved" for verdict in verdicts(f"Let ${SCALARS}$. {rows}")] == [True, False]


def test_conditions_that_exclude_each_other_prove_nothing(verdicts):
    assert "proved" not in verdicts(r"$$\delta_{ij} = 5 \quad (i \ne j) \\ = 7 \quad (i = j)$$")


def test_both_halves_of_a_split_hypothesis_are_kept():
    given = [FAMILY, r"2 \lambda_i = 2, i \le q, \quad \lambda_i = 0, i > q"]
    assert prove(r"\sum_{i=1}^q \lambda_i = q", given) and prove(r"\sum_{i=q+1}^p \lambda_i = 0", given)
    assert not prove(r"\sum_{i=1}^p \lambda_i = 0", given)


@pytest.mark.parametrize(
    ("indices", "follows"),
    [("k > q", False), (r"k = 2, \dots, p", False), (r"k = 1, \dots, q", False), (r"k = 1, \dots, p", True)],
)
def test_a_derivative_vanishes_only_where_it_is_said_to(verdicts, indices, follows):
    text = r"Let $w_i \in \mathbb{R}$. " + (
        rf"$$\frac{{\partial}}{{\partial w_k}} \sum_{{i=1}}^p w_i^2 = 0, \quad {indices}$$ $$\sum_{{i=1}}^p w_i^2 = 0$$"
    )
    assert (verdicts(text)[-1] == "proved") == follows


@pytest.mark.parametrize(
    "text",
    [
        "If $A = A^T$, all is well. Otherwise," + SYMMETRY,
        r"First suppose $A = A^T$. All is well. Now suppose $A \ne A^T$." + SYMMETRY,
        "Suppose $A$ is symmetric. All is well. Next suppose $A$ is orthogonal." + SYMMETRY,
        "(a) Suppose $A = A^T$. All is well.\n\n(b) We have" + SYMMETRY,
        "~~Assume $A = A^T$.~~ We have" + SYMMETRY,
        "If $A = A^T$, all is well.\n\n# Other matrices\n\n" + SYMMETRY,
        "If $A$ is symmetric, all is well. In general," + SYMMETRY,
        "If $A = A^T$ then $2 A = A + A^T$. For a general matrix," + SYMMETRY,
        "$A = A^T$ の場合は易しい。そうでなければ" + SYMMETRY,
        "如果 $A = A^T$，很容易。否则" + SYMMETRY,
        "We do not assume $A = A^T$." + SYMMETRY,
        "It is not the case that $A = A^T$." + SYMMETRY,
        "We want to show that $A = A^T$." + SYMMETRY,
        "Suppose, for contradiction, that $A = A^T$. That is impossible." + SYMMETRY,
        "Either $a = 0$ or $b = 0$. Then $$a + b = 0$$",
        "Case 1: $a = 0$.\n\nCase 2: $b = 1$. Then $$a + b = 1$$",
        r"$$\begin{cases} a b = 0 & \text{if } c > 0 \\ a b = 1 & \text{otherwise} \end{cases}$$ $$2 a b = 2$$",
        "$u = v$ up to sign. $$u - v = 0$$",
        r"$$x = x - \mu$$ $$\mu^T \mu = 0$$",
    ],
)
def test_a_supposition_proves_nothing_outside_its_scope(verdicts, text):
    assert verdicts(VECTORS + text)[-1] in ("conditional", "suspect", "undecided")


@pytest.mark.parametrize(
    "text",
    [
        "If $A = A^T$, then",
        "Suppose $A = A^T$.\n\n(a) All is well.\n\n(b) We have",
        "If $A$ is symmetric, then",
        "Throughout, let $A = A^T$.\n\n# Next\n\n",
        "If $A = A^T$, all is well. Otherwise it is not. From now on assume $A = A^T$.",
        "If $A$ is symmetric, all is well.\n\n# Next\n\n$A$ is symmetric.",
    ],
)
def test_inside_its_scope_it_is_used(verdicts, text):
    assert verdicts(VECTORS + text + SYMMETRY)[-1] == "proved"


def test_a_condition_after_a_claim_averts_an_alarm(verdicts):
    assert verdicts("$$(A B)^T = A^T B^T$$ if $A B = B A$.")[0] == "undecided"
    assert verdicts("$$(A B)^T = A^T B^T$$ as is well known.")[0] == "refuted"


@pytest.mark.parametrize(
    "text",
    [
        "It is false that $A$ is symmetric.",
        "Show that $A$ is symmetric.",
        "Is it true that $A$ is symmetric? No.",
        "Nothing guarantees that $A$ is symmetric.",
        "A common mistake is to assume that $A$ is symmetric.",
        "All is well as long as $A$ is symmetric. Always,",
        "$A$ is symmetric for undirected graphs. For a directed graph,",
        "For undirected graphs, $A$ is symmetric. For a directed graph,",
        "The block above $A$ is symmetric.",
        "Suppose that $A = A^T$. We now remove this assumption.",
        "First suppose that $A$ is symmetric. That is easy.\n\nOtherwise, we have",
        "\n\n**Lemma 1.** Suppose that $A$ is symmetric. Then all is well.\n\n**Lemma 2.** We have",
        "$A$ が対称行列であることを示せ。",
        "$A$ が対称行列であるというのは誤りだ。",
        "無向グラフならば、$A$ は対称行列である。有向グラフでは",
        "无法保证 $A$ 是对称矩阵。",
        "无需假设 $A = A^T$。",
        "只要 $A$ 是对称矩阵，就很容易。总有",
    ],
)
def test_what_is_not_asserted_or_is_taken_back_proves_nothing(verdicts, text):
    assert verdicts(VECTORS + text + SYMMETRY)[-1] in ("conditional", "suspect", "undecided")


@pytest.mark.parametrize(
    "text",
    [
        "Note that $A$ is symmetric.",
        "We assume throughout that $A$ is symmetric.",
        "For simplicity, $A$ is symmetric.",
        "$A$ は対称行列である。",
        "Let $A$ be symmetric.\n\n**Lemma 1.** All is well.\n\n**Lemma 2.** We have",
        "\n\n**Lemma 1.** Suppose that $A$ is symmetric.\n\n**Proof.** We have",
    ],
)
def test_an_assertion_with_a_lead_in_is_used(verdicts, text):
    assert verdicts(VECTORS + text + SYMMETRY)[-1] == "proved"


@pytest.mark.parametrize("order", [1, -1])
def test_a_normal_with_a_random_mean_has_only_conditional_moments(order):
    """The variance of z is 1 + 1."""
    scalars, normals = r"y, z \in \mathbb{R}", [r"y \sim \mathcal{N}(0, 1)", r"z \sim \mathcal{N}(y, 1)"][::order]
    assert prove(r"\operatorname{Var}(z) = 1", [scalars, *normals]).verdict != "proved"
    assert prove(r"\operatorname{Var}(y) = 1", [scalars, *normals]).verdict == "proved"


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (r"a^{n-1} \ne 0", []),
        ("a^{n/2} > 0", []),
        (r"\frac{\partial}{\partial a} a^n \ne 0", []),
        ("b = 0", ["a^{n-1} b = 0"]),
    ],
)
def test_a_power_is_defined_at_zero(claim, given):
    """Each fails at a = 0, b = 1, n = 2."""
    assert prove(claim, [SCALARS, r"v \in \mathbb{R}^n", *given]).verdict != "proved"


def test_a_range_that_may_be_empty_is_a_side_condition():
    """At p = q the sum is 0."""
    given = [FAMILY, r"v \in \mathbb{R}^p"]
    assert prove(r"\sum_{i=1}^{p-q} \lambda_i^2 \ge \lambda_1^2", given).side_conditions
    assert prove(r"\sum_{i=1}^{p-q} 1 > 0", given).verdict in ("proved", "tested")
    assert prove(r"\prod_{i=1}^{p-q} 0 = 0", given).side_conditions
    assert prove(r"\operatorname{tr}(I_{p-q}) = p - q", given).verdict == "proved"
