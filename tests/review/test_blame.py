"""Which row a slip is laid on, which repair is offered, and what a later hypothesis does to an earlier one."""

import pytest

from pca_symbolic.review.verdicts import FINDINGS


def test_of_two_rows_that_disagree_the_one_that_departs_from_the_text_is_mended(last):
    step = last(r"$$\int f = c \, (y - X w)^T v$$ and $$\int g = 2 (y + X w)^T v = 2 y^T v - 2 w^T X^T v$$")
    assert step.code == "wrong-sign" and "(y - X w)" in step.suggestion.replace(r"\left", "").replace(r"\right", "")


def test_a_stray_square_on_a_number_is_no_mistyped_transpose(last):
    step = last(r"Let $\sigma, a \in \mathbb{R}$. Then $$\sigma (a + 1) = \sigma^2 a + \sigma$$")
    assert step.code == "wrong-power"


def test_an_inequality_is_not_mended_by_negating_a_side(last):
    step = last(r"Let $a, b \in \mathbb{R}$. Then $$(a + b)^2 \ge a^2 + b^2$$")
    assert step.verdict in FINDINGS and "-" not in step.suggestion.partition(r"\ge")[2][:8]


def test_a_divisor_is_mended_from_n_less_one_to_n(last):
    step = last(r"$$v = \frac{1}{n} (a + b) = \frac{1}{n} a + \frac{1}{n - 1} b$$")
    assert step.verdict == "refuted" and "n - 1" not in step.suggestion


def test_a_counterexample_has_a_count_that_is_possible(last):
    step = last(r"Let $a, n \in \mathbb{R}$. Then $$n (a + 1) = n a + 1$$")
    assert int(step.counterexample["values"]["n"]) > 1


SQUARE = r"Let $A \in \mathbb{R}^{n \times n}$. "


@pytest.mark.parametrize(
    "text",
    [
        r"Let $a, b \in \mathbb{R}$. Suppose $a + b = 1$. Suppose also that $a + b = 2$. Then $$3 a + 3 b = 3$$",
        SQUARE + r"Suppose $A$ is symmetric. Now $A$ is not symmetric. Then $$A + A^T = 2 A$$",
        r"Let $a \in \mathbb{R}$. If $a = 0$, then $$a^2 + a = 0.$$ In general, $$a^2 = -a$$",
    ],
)
def test_what_a_later_sentence_takes_back_proves_nothing(last, text):
    assert last(text).verdict != "proved"


def test_an_equation_is_no_guess_after_its_opposite(last):
    step = last(SQUARE + r"If $A^T A = I$, all is well. Suppose $A^T A \neq I$. Then $$z = A A^T A = A$$")
    assert not any("line 1" in need for need in step.needs)


def test_numbers_that_go_on_from_a_reported_slip_are_not_reported_again(reviewed):
    report = reviewed("Let $a = 3$ and $b = 4$. Then $$a + b = 8$$", "So $$2 (a + b) = 16$$")
    assert [step.line for step in report.steps if step.verdict in FINDINGS] == [1]


def test_a_name_that_is_worked_out_again_has_a_new_value(reviewed):
    report = reviewed("$$m = (2 + 4) / 2 = 3$$", "For the second class we get $$m = (5 + 9) / 2 = 7$$")
    assert not [step for step in report.steps if step.verdict in FINDINGS]


def test_an_entry_that_is_worked_out_is_a_value(reviewed):
    report = reviewed(r"Let $x \in \mathbb{R}^2$. Centring gives $$x_1 = 20 - 40 = -20$$")
    assert [step.verdict for step in report.steps][-2:] == ["assumed", "proved"]


def test_a_function_of_other_letters_is_a_new_one_even_after_then(last):
    text = r"Let $L(V) = \sum_i \|z_i - V y_i\|^2$. Next. Then we have $$L(x) = x^T A x$$ $$\nabla_x L = (A + A^T) x$$"
    assert last(text).verdict == "conditional"
