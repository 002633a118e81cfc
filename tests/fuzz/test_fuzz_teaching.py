"""Any answer gets a mark. Any table of answers, class list or exercise.json is used, or clearly refused."""

import json

import pytest
from fuzz.soup import (
    ODD,
    damaged,
    examples,
    json_values,
    mutated,
    promptly,
    result_of,
    soup,
    with_one_value_changed,
)
from hypothesis import given
from hypothesis import strategies as st

from pca_symbolic import check_answer, exercise, grade
from pca_symbolic.teaching.exercises.class_list import read_class

DATA = [[-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]]
ANSWERS = {
    "mean": ["x1 = 0, x2 = 0", "(0.0, 0)"],
    "covariance": [
        r"\frac15\begin{pmatrix}6&4\\4&6\end{pmatrix}",
        "[1.2 0.8; 0.8 1.2]",
        "[[3/2, 1], [1, 3/2]]",
        "s11=1.2, s12=0.8, s22=1.2",
    ],
    "eigenvalues": ["λ2 = 0.4, λ1 = 2", "6/5 ± 4/5", "2, 4×10^-1", r"\sqrt{4}, \frac{2}{5}"],
    "v1": ["(1,1)/sqrt(2)", r"\frac{1}{\sqrt2}(1,1)^T", "±(0.707, 0.707)", "(2^(-1/2), √2/2)"],
    "v2": ["[1 -1]/1.414", "z2 = (x - y)/√2", "The second is (0,707…; -0,707)"],
    "ratios": ["83.3%, 16.7%", "PC1 83.3, PC2 16.7", "5/6 ≈ 0.833, 1/6"],
    "cumulative": ["5/6, 1"],
    "working": [
        "$S = [1.2 0.8; 0.8 1.2] = \\frac1n \\sum_i x_i x_i^T$, $A = S - λI$\n$|A| = λ^2 - 2.4λ + 0.8 = 0$",
        "$\\bar x = 0$, $λ_{1,2} = 1.2 \\pm 0.8$, $x = y$\n$v_1 = (1, 1)^T/\\sqrt2$, $S v_1 = 2 v_1$",
    ],
    "keep": ["1 component"],
    "loadings1": ["0.913, 0.913"],
    "reconstruction1": ["-1.5, -1.5"],
    "scores1": ["(-3, -1, 0, 3, 1)/√2"],
}
MATHS = r"""
0 1 2 5 0.0 .5 1e400 1e-400 e + - ± * / ^ ^T ^{400} ^(1/2) ** ( ) [ ] { } , ; = ≈ % √ sqrt \sqrt \frac \cdot \pm \left(
\right) \begin{pmatrix} \end{pmatrix} & \\ $ λ λ1 _ x1 v1 ' . … ， （ ） ２ − ×10^ \text{ \,
""".split()  # noqa: SIM905
TOKENS = [*MATHS * 3, *ODD, *" " * 12]
CELLS = [*',,,;\t|""\n\n\n #=\'', *ODD, "student", "name", "学籍番号", "v1", "v0", "v99", "scores3", "mean", "|-|-|\n"]
TABLES = [
    'student,eigenvalues,v1\ns1,"2, 0.4","(1,1)/√2"\ns2,,"1 1"\n',
    "Week 5\n\n学籍番号\t固有値\tnote\n1\t2, 0.4\tlate\n",
    "| name | covariance |\n|---|---|\n| A | [1 0; 0 1] |\n",
]
CLASSES = ["s1\ns2\n", "Class 2\n\nID,name\n1,A B\n2,C\n", "姓\t名\n山\t川\n", "| student |\n|---|\n| a |\n# b\n"]

right_answers = st.sampled_from([(item, answer) for item, answers in ANSWERS.items() for answer in answers])
numbers = st.recursive(
    st.sampled_from(["0", "1", "2", "3", "0.7", "1.414", "1e-400", "1e400", "99999999977"]),
    lambda x: (
        st.builds(
            str.format,
            st.sampled_from(["{}+{}", "({}-{})", "({})/({})", "{}*{}", "sqrt({})", "({})^({})", "-{}"]),
            x,
            x,
        )
        | st.builds(str.format, st.sampled_from([r"\frac{{{}}}{{{}}}", r"\sqrt{{{}}}", "{{{}}}^{{{}}}"]), x, x)
    ),
    max_leaves=5,
)
lists = st.builds(str.format, st.sampled_from(["{}, {}", "({}, {})/{}", "[{0}, {1}; {1}, {2}]"]), *[numbers] * 3)


def files(texts):
    valid = st.sampled_from(texts)
    return mutated(valid, CELLS) | soup(CELLS) | damaged(valid.map(str.encode))


def assert_is_marked(item, answer, **options):
    with promptly():
        mark = check_answer(DATA, item, answer, **options)
        assert mark.verdict in ("correct", "close", "follow-through", "partly", "wrong", "unread", "blank")
        assert mark.feedback


def assert_is_graded_or_refused(*inputs):
    grades = result_of(grade, *inputs)
    if grades is not None:
        assert all(0 <= score <= grades.out_of for score in grades.scores.values())
        assert all(grades._bytes(format, False) for format in ("text", "json", "csv", "latex"))


@examples(200)
@given(right_answers, st.data())
def test_answers(right, data):
    item, answer = right
    assert_is_marked(item, data.draw(mutated(st.just(answer), TOKENS) | soup(TOKENS, 12) | lists))


@examples(60)
@given(st.sampled_from(list(ANSWERS)), lists, st.dictionaries(st.sampled_from(list(ANSWERS)), lists, max_size=3))
def test_answers_that_follow_others(item, answer, earlier):
    assert_is_marked(item, answer, earlier=earlier)


@examples(80)
@given(files(TABLES))
def test_tables_of_answers(write, content):
    assert_is_graded_or_refused(DATA, write("table.csv", content))


@examples(60)
@given(files(CLASSES))
def test_class_lists(write, content):
    students = result_of(read_class, write("class.csv", content), None)
    if students is not None:
        names, _ = students
        assert all(names)
        assert len(set(names)) == len(names)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("exercise") / "week"
    exercise(count=2, seed=1).save(path)
    return path, (path / "exercise.json").read_text(encoding="utf-8")


@examples(80)
@given(st.data())
def test_exercise_json(folder, data):
    path, text = folder
    values = json_values(["student", "data", "s01", "v1", "v9", "ja", "..", "exercise.json", "key.tex", "x" * 300])
    changed = with_one_value_changed(json.loads(text), values).map(json.dumps)
    content = data.draw((changed | mutated(st.just(text), CELLS)).map(str.encode) | damaged(st.just(text.encode())))
    (path / "exercise.json").write_bytes(content)
    assert_is_graded_or_refused(path)
