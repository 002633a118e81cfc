"""A hypothesis under conditions on its indices says nothing about the members that they leave out."""

from itertools import permutations, product

import pytest

from pca_symbolic import InputError, prove

ROWS = r"i = 1, \dots, 3"
COLUMNS = r"j = 1, \dots, 3"
BOTH = r"i, j = 1, \dots, 3"
HOLDS = {
    ROWS: lambda i, j: i <= 3,
    COLUMNS: lambda i, j: j <= 3,
    BOTH: lambda i, j: max(i, j) <= 3,
    r"i \le j": lambda i, j: i <= j,
    r"i < j": lambda i, j: i < j,
    r"i \ne j": lambda i, j: i != j,
    r"i \le 2": lambda i, j: i <= 2,
    r"i = 2, \dots, 3": lambda i, j: 2 <= i <= 3,
    r"i = 1, \dots, j": lambda i, j: i <= j,
    r"i = 1, \dots, j - 1": lambda i, j: i < j,
    r"i = j + 1, \dots, 3": lambda i, j: j < i <= 3,
    r"1 \le i \le j": lambda i, j: i <= j,
}
COMPARISONS = [r"i \le j", "i < j", r"i \ne j"]
PAIRS = [(COLUMNS, other) for other in HOLDS if other != COLUMNS] + list(product([ROWS, BOTH], COMPARISONS))
PAIRS += [pair[::-1] for pair in PAIRS]


def zero_entries(conditions, among):
    given = [r"a_{ij} \in \mathbb{R}", ", \\quad ".join(["a_{ij} = 0", *conditions])]
    return {(i, j) for i, j in among if prove(f"a_{{{i},{j}}} = 0", given)}


@pytest.mark.parametrize("conditions", PAIRS, ids=" and ".join)
def test_nothing_is_proved_outside_the_conditions(conditions):
    outside = [pair for pair in product((1, 2, 3), repeat=2) if not all(HOLDS[each](*pair) for each in conditions)]
    assert not zero_entries(conditions, outside)


@pytest.mark.parametrize("conditions", list(permutations([r"i \le j", ROWS, COLUMNS])))
def test_their_order_does_not_matter(conditions):
    assert zero_entries(conditions, [(1, 1), (1, 3), (2, 1)]) == {(1, 1), (1, 3)}


@pytest.mark.parametrize("conditions", list(permutations([r"i = 1, \dots, j - 1", COLUMNS])))
def test_a_range_may_end_at_another_index(conditions):
    assert zero_entries(conditions, [(1, 1), (1, 3), (2, 1)]) == {(1, 3)}


@pytest.mark.parametrize("fact", [r"s_k = \sum_{j=1}^k x_j", r"2 s_k = \sum_{j=1}^k x_j", "s_k = k"])
def test_an_index_that_is_also_a_limit_is_one_variable(fact):
    given = [r"s_k, x_j \in \mathbb{R}", fact + r", \quad k = 1, \dots, 3"]
    assert not prove("s_1 = s_2", given)


@pytest.mark.parametrize("members", ["1, 2", r"2, 4, \dots, n", r"1, \dots, q, q + 2, \dots, n"])
def test_in_notes_a_range_that_was_not_read_is_named(last, members):
    step = last(rf"Suppose $$u_i^T u_i = 1, \quad i = {members}$$ Then $$2 u_3^T u_3 + 1 = 3$$")
    assert step.verdict == "conditional" and "could not be read" in step.needs[0]


@pytest.mark.parametrize(
    ("conditions", "cause"),
    [
        ([ROWS, r"i \le 2"], "two ranges"),
        ([r"i = 1, \dots, j", r"j = 1, \dots, i"], "depends on itself"),
        ([r"i = 1, 3, \dots, 9"], "counts up by one"),
    ],
)
def test_a_range_that_is_not_understood_is_refused(conditions, cause):
    with pytest.raises(InputError, match=cause):
        zero_entries(conditions, [(1, 1)])


NARROWED = [
    r"Let $\lambda_i = 0$ for $i > q$.",
    r"Let $\lambda_i = 0$ ($i > q$).",
    r"For $i = q+1, \dots, p$ we have $\lambda_i = 0$.",
    "For $i > q$ we have\n\n$$\\lambda_i = 0.$$\n\n",
    "Suppose\n\n$$\\lambda_i = 0$$\n\nfor all $i > q$.",
    r"Let $\lambda_i = 1$ for $i \le q$ and $\lambda_i = 0$ for $i > q$.",
    r"$i \le q$ のとき $\lambda_i = 1$、$i > q$ のとき $\lambda_i = 0$ とする。",
    r"$\lambda_i = 0$ とする。ただし $i > q$。",
    r"当 $i > q$ 时，$\lambda_i = 0$。",
    r"$\lambda_i = 0$，其中 $i > q$。",
]
SOME = [
    r"Suppose $\lambda_i = 0$ for some $i$.",
    r"For some $i$, $\lambda_i = 0$.",
    r"There exists an index $i$ such that $\lambda_i = 0$.",
    r"Suppose $$\lambda_i = 0 \quad \text{for odd } i$$",
    r"ある $i$ について $\lambda_i = 0$ とする。",
    r"$\lambda_i = 0$ となる $i$ がある。",
    r"存在 $i$ 使得 $\lambda_i = 0$。",
]


@pytest.mark.parametrize("text", NARROWED + SOME)
def test_a_condition_in_the_prose_is_not_lost(verdicts, text):
    assert verdicts(text + r" Then $$\sum_{i=1}^p \lambda_i^2 = 0$$")[-1] != "proved"


@pytest.mark.parametrize("text", NARROWED)
def test_a_condition_in_the_prose_is_used(verdicts, text):
    supposed = any(cue in text for cue in ("Let", "Suppose", "とする"))
    found = verdicts(text + r" Then $$\sum_{i=q+1}^p \lambda_i^2 = 0$$")[-1]
    assert found == ("proved" if supposed else "conditional")


def test_a_condition_in_another_sentence_is_not_borrowed(verdicts):
    text = r"Let $\lambda_i = 0$ for $i > q$. It is clear that $$2 \lambda_i = 0$$"
    assert verdicts(text)[-1] != "proved"


@pytest.mark.parametrize("bound", "qk")
def test_a_bound_is_one_number_and_not_every_number(bound):
    given = [r"\lambda_i \in \mathbb{R}", rf"\lambda_i = 0, \quad i > {bound}"]
    assert not prove(r"\lambda_5 = 0", given)
    assert prove(rf"\sum_{{i={bound}+1}}^p \lambda_i = 0", given)
