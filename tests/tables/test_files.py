import datetime
import io
import re
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction as F

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pca_symbolic.errors import InputError
from pca_symbolic.tables.files import read_grid
from pca_symbolic.tables.grid import Row
from pca_symbolic.tables.reading import read_dataset

VALUES = [(F(3, 2), -2), (4, F(21, 4)), (7, 9)]
NAMED, UNNAMED = ("a", "b"), ("x1", "x2")


def rows(data):
    return [data.row(i) for i in range(data.n)]


def workbook(*sheets):
    book = openpyxl.Workbook()
    for cells in sheets:
        sheet = book.create_sheet()
        for row in cells:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a,b\n1.5,-2\n4,5.25\n7,9", NAMED),
        ("1.5, -2,\r4, 5.25,\r7, 9,\r", UNNAMED),
        ("\ufeffTerm 2, final;;\r\n;;\r\nwho;a;b\r\nP;1,5;-2\r\nQ;4;5,25\r\nR;7;9\r\n;;\r\n", NAMED),
        ("Results, final\n\na,b\n1.5,-2\n4,5.25\n7,9", NAMED),
        ("Class,2,\nDate,today,\nwho,a,b\nP,1.5,-2\nQ,4,5.25\nR,7,9", NAMED),
        ("sep=;\na;b\n1,5;-2\n4;5,25\n7;9\n", NAMED),
        ("a\tb\n3/2\t−2\n4\t525e-2\n7\t9\n", NAMED),
        ("Table 1 of marks\n a   b\n 1.5  -2\n 4  5.25\n 7  9\n", NAMED),
        ("1,5 -2,0\n4,0 5,25\n7,0 9,0\n", UNNAMED),
        ('"a" "b"\n"1" 1.5 -2\n"2" 4 5.25\n"3" 7 9\n', NAMED),
        ("a,b\nP,1.5,-2\nQ,4,5.25\nR,7,9\n", NAMED),
        (",a,b\n0,1.5,-2\n1,4,5.25\n2,7,9\n", NAMED),
        (",0,1\n0,1.5,-2\n1,4,5.25\n2,7,9\n", ("0", "1")),
        ("town,2020,2021\nP,1.5,-2\nQ,4,5.25\nR,7,9\n", ("2020", "2021")),
        ("Class 1,1.5,-2\nClass 2,4,5.25\nClass 3,7,9\n", UNNAMED),
        ("a，b\n１．５，－２\n4,5.25\n７，９\n", NAMED),
        ("a\u3000b\n1.5\u3000-2\n4\u30005.25\n7\u30009\n", NAMED),
        ("```csv\na,b\n1.5,-2\n4,5.25\n7,9\n```\n", NAMED),
        ("# Marks\n\n| **a** | b |\n|--:|:-:|\n| $\\frac{3}{2}$ | -2 |\n| 4 | 5.25 |\n| 7 | 9 |\n\nEnd.", NAMED),
        ("$X = \\frac{1}{4}\\begin{bmatrix} 6 & -8 \\\\ % first\n 16 & 21 \\\\[2pt] 28 & 36 \\end{bmatrix}$.", UNNAMED),
        ("\\begin{tabular}{r|r} a & b \\\\ \\hline 1.5 & $-2$ \\\\ 4 & 5.25 \\\\ 7 & 9 \\\\ \\end{tabular}", NAMED),
    ],
)
def test_one_table_in_many_forms(read, text, names):
    data = read(text, "table.txt")
    assert (data.variables, rows(data)) == (names, VALUES)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n\n", "empty"),
        ("a,b\n", "no numbers below"),
        ("a,b\n1,2\n", "line 2: this is the only sample"),
        ("a,b\n1,2\n\n3\n5,6\n", 'line 4: "3" has 1 cell'),
        ("a,b\n1,2\n3,4,5\n5,6\n", "line 3"),
        ("a\n1,5\n2,5\n", "line 1"),
        ('"a\nb",c\n1,2\n3,NA\n', 'line 4, column "c": "NA" marks a missing value'),
        ("1,oops\n3,4\n5,6\n", 'line 1, column "x2": "oops"'),
        ("P,1\nQ,2\nR,ill\nS,4\n", 'line 3, column "x1": "ill"'),
        ("who,a,b\nP,ill,away\nQ,1,2\nR,3,4\n", 'line 2, column "a": "ill"'),
        ('a,b\n"1,234",2\n"2,500",4\n', '"1,234" is ambiguous'),
        ("a;b\n1.234;2\n2.500;4\n", '"1.234" is ambiguous'),
        ("a;b\n1,5;2\n2.5;4\n", "one decimal mark"),
        ("a,b\n5%,2\n6,4\n", '"6" has no percent sign'),
        ("a,b\n$5,2\n$6,4\n", '"$5" is not a number'),
        ("a,b\n√2,2\n√3,4\n", "rational"),
        ("a,a\n1,2\n3,4\n", '"a" is used 2 times'),
        ("2019,2020\n1,2\n3,4\n", "names of the columns or a sample"),
        ('a,b\n"1,2\n3,4\n', "line 2"),
        (r"\begin{pmatrix}1&2\\3&4\end{pmatrix}^T", '"^T"'),
        (r"\frac{1}{\sqrt2}\begin{pmatrix}1&2\\3&4\end{pmatrix}", "rational"),
        (r"1+2\begin{pmatrix}1&2\\3&4\end{pmatrix}", "single factor"),
        ("国語,理科\n1,2\n3,4\n".encode("cp932"), "--encoding"),
        ("a,b\n1,2\n3,4\n".encode("utf-16-le"), "utf-16"),
        (b"PK\x03\x04 broken", "workbook"),
        (("1," * 300 + "1\n") * 2, "limit is 256"),
        ("".join(f"1/{10**60 + k}\n" for k in range(30)), "common denominator"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_refusals_name_the_file_and_the_cause(read, text, message):
    with pytest.raises(InputError, match=rf"table\.csv.*{re.escape(message)}"):
        read(text)


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("Marks\na,b\n1,2\n3,4\n", 'skipped "Marks"'),
        ("who,a\nP,1\nQ,2\n", '"who" holds text'),
        ("| 10 | 20 |\n|-|-|\n| 1 | 2 |\n", "as a sample"),
        ("a,b\n1,2\n,\n3,4\n", "line 3"),
        ("1,5,3\n4,5,6\n", "transposed"),
        ("出席番号,a,b\n3,2,1\n9,4,7\n", "identifies the samples, so it is left out"),
        ("who,a\nP,1\nQ,2\n平均,1.5\n", "is a mean of other rows, so it is left out"),
        ("a,b\n5%,2\n6%,4\n", "1/20"),
        ('a,b\n"1,234",2.5\n6,4\n', "thousands"),
    ],
)
def test_notices(read, text, notice):
    assert any(notice in given for given in read(text).notices)


def test_options(read):
    text = "who,Art,Music,Sport\nP,1,2,\nQ,x,4,1\nR,5,6,2\n"
    data = read(text, columns=["music", "ART"], drop_missing=True)
    assert (data.variables, data.labels, rows(data)) == (("Music", "Art"), ("P", "R"), [(2, 1), (6, 5)])
    assert "line 3" in data.notices[0]
    with pytest.raises(InputError, match='Choose from "Art"'):
        read(text, columns=["Dance"])
    data = read(",P,Q,R\n国語,1.5,4,7\n理科,-2,5.25,9\n".encode("cp932"), variables_in_rows=True, encoding="cp932")
    assert (data.variables, data.labels, rows(data)) == (("国語", "理科"), ("P", "Q", "R"), VALUES)


def test_covariance(read):
    data = read(",a,b,c\na,4,1,2\nb,1,5,0\nc,2,0,6\n", covariance=True, columns=["c", "a"])
    assert (data.variables, rows(data)) == (("c", "a"), [(6, 2), (2, 4)])
    assert read("a,2,1\nb,1,2\n", covariance=True).variables == NAMED
    with pytest.raises(InputError, match="square"):
        read("1,2\n3,4\n5,6\n", covariance=True)
    with pytest.raises(InputError, match="same order"):
        read(",a,b\nb,1,2\na,2,1\n", covariance=True)


def test_workbook(read):
    day = datetime.date(2024, 4, 1)
    table = [[], [None, "day", "a", "b", "ok"], *([None, day, float(a), float(b), True] for a, b in VALUES)]
    data = read(workbook([["A cover note"]], table), "marks.xlsx")
    assert (data.variables, rows(data)) == (NAMED, VALUES)
    assert "read the sheet" in data.notices[0]
    with pytest.raises(InputError, match='row 3, column "b": "2024-04-01'):
        read(workbook([NAMED, [1, 2], [3, day]]), "marks.xlsx")
    with pytest.raises(InputError, match="limit"):
        read(workbook([[1], *[[]] * 2000, {"XFD": 1}]), "marks.xlsx")


def test_standard_input_and_a_missing_file(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"1.5 -2\n4 5.25\n7 9\n")))
    assert rows(read_dataset("-")) == VALUES
    with pytest.raises(InputError, match="Check its path"):
        read_dataset(tmp_path / "absent.csv")


def test_a_grid_keeps_latex_in_cells_as_text(tmp_path):
    cell = r"\begin{pmatrix}1\\2\end{pmatrix}"
    (path := tmp_path / "answers.csv").write_text(f'student,v1,mean\n\nP,{cell},"1, 2"\n')
    assert read_grid(path).rows[1] == Row(3, ("P", cell, "1, 2"))


def test_a_csv_file_needs_no_heavy_import(tmp_path):
    (path := tmp_path / "table.csv").write_text("a,b\n1/2,2\n3,4\n")
    code = (
        "import sys; from pca_symbolic.tables.reading import read_dataset; read_dataset(sys.argv[1]);"
        "assert not {'sympy', 'pandas', 'python_calamine'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, path], check=True)


TOKENS = [*'1230,,;\t \n\n\n"a.-|&#', "\\\\", "|-|\n", "2020", r"\begin{pmatrix}", r"\end{pmatrix}", "sep=", "NA"]


@settings(derandomize=True, deadline=None, max_examples=400, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(TOKENS), max_size=30), st.booleans(), st.booleans(), st.booleans())
def test_any_file_gives_data_or_a_message(read, tokens, covariance, in_rows, drop):
    with suppress(InputError):
        data = read("".join(tokens), covariance=covariance, variables_in_rows=in_rows, drop_missing=drop)
        assert data.numerators.shape == (data.n, data.p)
