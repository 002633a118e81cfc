"""Each figure of docs/limits.md is the real limit: one step past it is refused, by name and cheaply."""

import json
import re
import resource
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import sympy

PAGE = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
STATED = {what: int(figure.replace(",", "")) for what, figure in re.findall(r"^\| (.+?) \| (\d[\d,]*)", PAGE, re.M)}
CASES = {}
MEMORY, SECONDS = 2**30, 30


def run(*arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    command = [sys.executable, "-m", "pca_symbolic", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)


def refusal(*arguments):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    return done.stderr.splitlines()[-1]


def file(name, text):
    Path(name).write_text(text)
    return name


def sparse(name, size):
    with open(name, "wb") as stream:
        stream.truncate(size)
    return name


def refused_cell(cell):
    return refusal("solve", file("data.tsv", f"a\tb\n1\t2\n3\t{cell}\n4\t7\n"))


def unread_formula(formula, macros=""):
    done = run("check", file("notes.tex", f"{macros}\n$${formula}$$\n\n$$1 + 1 = 2$$\n"), "--format", "json")
    first, second = json.loads(done.stdout)["files"][0]["steps"]
    assert (first["verdict"], second["verdict"]) == ("unread", "proved")
    return first["reason"]


def unread_answer(answer, item="eigenvalues", data="1,0\n-1,0\n0,2\n0,-2\n"):
    table = file("answers.tsv", f"student\t{item}\ns1\t{answer}\n")
    done = run("grade", file("data.csv", data), table, "--format", "json")
    (mark,) = json.loads(done.stdout)["students"][0]["items"]
    assert mark["verdict"] == "unread"
    return mark["feedback"]


def letters(k):
    return "m" + "".join(chr(ord("a") + int(digit)) for digit in str(k))


def case(what, says=None):
    """The message gives the figure, unless it `says` something else."""
    return lambda step_past: CASES.setdefault(what, (step_past, says))


@case("Variables")
def variables(limit):
    return refusal("solve", file("data.csv", "".join(",".join([x] * (limit + 1)) + "\n" for x in "135")))


@case("Rows")
def rows(limit):
    return refusal("solve", file("data.csv", "1,2\n" * (limit + 1)))


@case("A file, or an unpacked workbook")
def file_size(limit):
    with (
        zipfile.ZipFile("data.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("xl/a", "w") as part,
    ):
        for _ in range(limit + 1):
            part.write(bytes(2**20))
    assert f"{limit} MiB" in refusal("solve", "data.xlsx")
    return refusal("solve", sparse("data.csv", limit * 2**20 + 1))


@case("Cells, outside [the fast path](data-files.md#large-files)")
def cells(limit):
    return refusal("solve", file("data.csv", (",".join(["1e1"] * 200) + "\n") * (limit // 200 + 1)))


@case("The length of a number")
def number_length(limit):
    return refused_cell("1" * (limit + 1))


@case("An exponent, up or down")
def exponent(limit):
    assert str(limit) in refused_cell(f"1e-{limit + 1}") and str(limit) in refused_cell("1e999999999999")
    return refused_cell(f"1e{limit + 1}")


@case("Nested brackets in a LaTeX entry")
def entry_depth(limit):
    return refused_cell(r"\frac{1}{" * (limit + 1) + "2" + "}" * (limit + 1))


@case("The common denominator of a column")
def denominator(limit):
    return refusal("solve", file("data.csv", "".join(f"1/{p},1\n" for p in sympy.primerange(limit * 3))))


@case("`--digits`")
def digits(limit):
    return refusal("solve", file("data.csv", "1,2\n3,5\n4,4\n"), "--digits", limit + 1)


@case("A file, or a notebook's Markdown")
def notes_size(limit):
    return refusal("check", file("notes.md", "a" * (limit + 1)))


@case("A notebook with its outputs")
def notebook_size(limit):
    return refusal("check", sparse("notes.ipynb", limit + 1))


@case("A document with all that it includes")
def document_size(limit):
    parts = [file(f"part{k}.tex", "Some words.\n" * (limit // 100)) for k in range(10)]
    return refusal("check", file("notes.tex", "".join(rf"\input{{{part}}}" for part in parts)))


@case("Included files")
def included_files(limit):
    parts = [file(f"part{k}.tex", "Words.") for k in range(limit + 1)]
    return refusal("check", file("notes.tex", "".join(rf"\input{{{part}}}" for part in parts)))


@case("Files included in one another")
def included_depth(limit):
    for k in range(limit + 1):
        file(f"part{k}.tex", rf"\input{{part{k + 1}}}")
    file(f"part{limit + 1}.tex", "Words.")
    return refusal("check", "part0.tex")


@case("The length of a formula")
def formula_length(limit):
    return unread_formula("y = x" + "+x" * (limit // 2))


@case("The depth of a formula")
def formula_depth(limit):
    return unread_formula("y = " + "(" * (limit + 1) + "x" + ")" * (limit + 1))


@case("A number in a formula")
def formula_number(limit):
    return unread_formula("y = " + "1" * (limit + 1))


@case("Macros that call one another")
def macro_depth(limit):
    macros = "".join(rf"\def\{letters(k)}{{{{\{letters(k + 1)}}} x}}" for k in range(limit + 1))
    return unread_formula(rf"y = \{letters(0)}", macros)


@case("What macros add to a document")
def macro_total(limit):
    macro = r"\def\long{" + "x+" * 2000 + "}"
    return refusal("check", file("notes.tex", macro + r"$\long x$ " * (limit // 4000 + 1)))


@case("What macros add to a formula")
def macro_growth(limit):
    macros = "".join(rf"\def\{letters(k)}{{\{letters(k + 1)}\{letters(k + 1)}}}" for k in range(35))
    return unread_formula(rf"y = \{letters(0)}", macros)


@case("Students in an exercise")
def variants(limit):
    return refusal("exercise", "--count", limit + 1, "-o", "week")


@case("Samples in an exercise")
def samples(limit):
    return refusal("exercise", "--samples", limit + 1, "-o", "week")


@case("Students in a table of answers")
def students(limit):
    table = file("answers.csv", "student,v1\n" + "".join(f"s{k},1 0\n" for k in range(limit + 1)))
    return refusal("grade", file("data.csv", "1,2\n3,5\n4,4\n"), table)


@case("The length of an answer", says="too long")
def answer_length(limit):
    return unread_answer("1" * (limit + 1))


@case("The length of a working", says="too long")
def working_length(limit):
    return unread_answer("1" * (limit + 1), "working")


@case("Variables, where working is marked", says="too intricate")
def working_variables(limit):
    return unread_answer(
        "$1 = 1$", "working", "".join(f"{','.join(str(k * j % 11) for j in range(2, limit + 3))}\n" for k in (3, 7, 5))
    )


@case("The depth of an answer", says="too deeply")
def answer_depth(limit):
    return unread_answer("2, " + "sqrt(" * (limit + 1) + "1" + ")" * (limit + 1))


@case("Operations in one number", says="too long")
def answer_operations(limit):
    return unread_answer("2, 1" + "*1" * (limit + 1))


@case("The size of a number, at each step", says="too large")
def answer_size(limit):
    return unread_answer(f"2, (2^100)^{limit // 100 + 1}")


@case("The multiplicity of an eigenvalue whose axes are marked", says="too intricate")
def multiplicity(limit):
    p = limit + 1
    data = "".join(",".join(str(sign * (i == j)) for j in range(p)) + "\n" for i in range(p) for sign in (1, -1))
    return unread_answer(", ".join(["0.333"] * p), "v1", data)


@case("Samples, with `--method gram`")
def gram_samples(limit):
    return refusal("solve", file("data.csv", "x,y\n" + "1,2\n" * limit + "5,3\n"), "--method", "gram", "--all-rows")


@case("Samples of `--project`")
def new_samples(limit):
    new = file("new.csv", "1,2\n" * (limit + 1))
    return refusal("solve", file("data.csv", "1,2\n5,3\n4,9\n"), "--project", new)


@case("Cells, in a table of samples with square roots")
def root_cells(limit):
    return refusal("solve", file("data.csv", "x\n" + "1\n" * limit + "sqrt(2)\n"), "--all-rows")


def matrix(size, entry):
    rows = (",".join(entry(i, j) for j in range(size)) for i in range(size))
    return "solve", file("matrix.csv", "\n".join(rows)), "--covariance", "--format", "json"


@case("Parameters")
def parameters(limit):
    return refusal(*matrix(limit + 1, lambda i, j: f"a{i}" if i == j else "0"))


@case("An entry's degree in the parameters")
def parameter_degree(limit):
    return refusal(*matrix(2, lambda i, j: f"r^{limit + 1}" if i == j else "0"))


@case("Work on factors and cases", says="limits of time")
def long_search(limit):
    return json.loads(run(*matrix(60, lambda i, j: f"{i * j % 7}a + {abs(i - j)}b")).stdout)["unsolved"]


@case("Cases", says="too many cases|limits of time")
def many_cases(limit):
    # Five variances can be ordered in 541 ways, ties included.
    assert limit < 541
    return json.loads(run(*matrix(5, lambda i, j: f"a{i}" if i == j else "0")).stdout)["unsolved"]


@pytest.mark.parametrize("what", STATED)
def test_one_step_past_a_limit(what, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    limit, (step_past, says) = STATED[what], CASES[what]
    message = step_past(limit)
    assert re.search(says or rf"\b({limit}|{limit:,}|{limit / 10**6:g} (MB|million))\b", message), message
