"""Any data file gives a table or a clear refusal."""

from fractions import Fraction

from fuzz.soup import ODD, damaged, examples, mutated, result_of, soup
from hypothesis import given
from hypothesis import strategies as st

from pca_symbolic.tables.reading import read_dataset

NUMBER = r"""
0 1 2 12 1,234 2020 . , - + − / e E e400 e-401 % \% $ ( ) { } ^ ^2 ^{-1} ^{400} \frac \frac12 \dfrac{1}{3} \sqrt
\sqrt{4} \pi \times \cdot \left( \right) \, ~ * ×10^ ½ １ ． ' inf NA
""".split()  # noqa: SIM905
LAYOUT = r"""
, ; | " & \\ \\[2pt] # : --- |-|-| ``` ** sep= sep=; ， 、 ； x name ID total 点 cm 年 = \[ \] \hline \text{ \cr {cc}
\begin{pmatrix} \end{pmatrix} \begin{array} \end{array} \begin{tabular} \end{tabular}
""".split()  # noqa: SIM905
TOKENS = [*NUMBER, *LAYOUT, *ODD, *" \t\n" * 6]
FORMS = {
    "csv": ("", ",", "\n", ""),
    "tsv": ("", "\t", "\r\n", "\r\n"),
    "dat": ("Marks\n\n", ";", "\n", "\n"),
    "txt": ("", " ", "\n", "\n"),
    "md": ("| a | b |\n|---|--:|\n| ", " | ", " |\n| ", " |\n"),
    "tex": ("$S = \\frac{1}{1}\\begin{pmatrix}\n", " & ", " \\\\\n", "\n\\end{pmatrix}$\n"),
}
CELLS = st.sampled_from(["1", "-2", "0", "30", "0.5", "-1.25", "1e3", "2/3"])
ROWS = st.lists(st.tuples(CELLS, CELLS), min_size=2, max_size=4)
SUFFIXES = st.sampled_from(list(FORMS))
OPTIONS = st.just({}) | st.fixed_dictionaries(
    dict.fromkeys(["covariance", "variables_in_rows", "drop_missing"], st.booleans())
    | {"columns": st.sampled_from([None, None, ["a"], ["x2", "x1"], ["a", "a"], [""]])}
)
ENCODINGS = st.sampled_from([None, "cp932", "gbk", "utf-16", "utf-7", "idna", "unicode_escape", "hex", ""])


def spelled(rows, suffix):
    start, between_cells, between_rows, end = FORMS[suffix]
    return start + between_rows.join(map(between_cells.join, rows)) + end


SHORT = st.builds(spelled, ROWS, SUFFIXES)
LONG = st.builds(lambda rows, suffix: spelled(rows * 35, suffix), ROWS, SUFFIXES)
"""Long enough for the fast path."""


def assert_is_read_or_refused(path, **options):
    data = result_of(read_dataset, path, **options)
    if data is not None:
        assert data.numerators.shape == (data.n, data.p)
        assert min(data.denominators) > 0
        assert "".join((*data.variables, *(data.labels or ()), *data.notices)).encode()


@examples(400)
@given(soup(TOKENS, 30) | mutated(SHORT | LONG, TOKENS), SUFFIXES, OPTIONS)
def test_text(write, text, suffix, options):
    assert_is_read_or_refused(write(f"data.{suffix}", text), **options)


@examples(150)
@given(st.binary() | damaged((SHORT | LONG).map(str.encode)) | st.just(rb"+2AA-\ud800,b" + b"\n1,2\n3,5"), ENCODINGS)
def test_bytes(write, content, encoding):
    assert_is_read_or_refused(write("data.csv", content), encoding=encoding)


@examples(200)
@given(soup(NUMBER, 8))
def test_one_cell(write, cell):
    assert_is_read_or_refused(write("data.tsv", f"a\tb\n1\t2\n{cell}\t5\n"))


@examples(40)
@given(ROWS, SUFFIXES, st.sampled_from([1, 35]))
def test_the_seeds_are_read_exactly(write, rows, suffix, copies):
    data = read_dataset(write(f"data.{suffix}", spelled(rows * copies, suffix)))
    assert list(map(data.row, range(data.n))) == [tuple(map(Fraction, row)) for row in rows * copies]
