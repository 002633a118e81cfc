"""Any formula gives a verdict. A step that is both proved and refuted raises, and so fails too."""

from fuzz.formulas import GIVEN, STEPS, TOKENS, arguments, expressions, relations
from fuzz.soup import examples, mutated, promptly, result_of, soup
from hypothesis import given
from hypothesis import strategies as st

from pca_symbolic import gradient, prove
from pca_symbolic.latex.parser import parse
from pca_symbolic.latex.printer import to_latex
from pca_symbolic.review.verdicts import VERDICTS


def assert_has_a_verdict(claim, facts):
    verdict = result_of(prove, claim, facts)
    if verdict is not None:
        assert verdict.verdict in VERDICTS
        assert verdict.reason or verdict.verdict not in ("unread", "ill-shaped")


@examples(250)
@given(soup(TOKENS, glue=" ") | soup(TOKENS) | mutated(arguments, TOKENS))
def test_parsing(source):
    with promptly():
        for clause in parse(source):
            assert isinstance(to_latex(clause), str)
            assert 0 <= clause.span[0] <= clause.span[1] <= len(source)


@examples(100)
@given(arguments, st.lists(relations, max_size=1), st.booleans())
def test_grammatical_steps(claim, facts, declared):
    assert_has_a_verdict(claim, GIVEN * declared + facts)


@examples(100)
@given(st.sampled_from(STEPS), st.data())
def test_steps_with_a_slip(step, data):
    lines, slipped = list(step), -data.draw(st.integers(1, len(step)))
    lines[slipped] = data.draw(mutated(st.just(lines[slipped]), TOKENS, most=2))
    assert_has_a_verdict(lines[-1], lines[:-1])


@examples(30)
@given(expressions, st.sampled_from(["w", "S", r"\lambda", "x_i"]))
def test_gradients(expression, variable):
    result = result_of(gradient, expression, variable, GIVEN)
    assert result is None or str(result)
