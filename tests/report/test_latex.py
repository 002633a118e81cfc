import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pca_symbolic.errors import InputError
from pca_symbolic.report import pdf
from pca_symbolic.report.characters import is_cjk
from pca_symbolic.report.document import Display, Document, Heading, Paragraph, Table
from pca_symbolic.report.output import render, render_bytes
from pca_symbolic.report.tex_text import escape


@pytest.fixture
def compiled(program, tmp_path, pdf_text):
    def run(source, engine="pdflatex"):
        (tmp_path / "main.tex").write_text(source, encoding="utf-8")
        options = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "-recorder"]
        done = subprocess.run([program(engine), *options, "main.tex"], cwd=tmp_path, capture_output=True)
        log = (tmp_path / "main.log").read_text(encoding="latin-1")
        assert done.returncode == 0, log[-1500:]
        assert "Overfull" not in log
        assert "Missing character" not in log
        return pdf_text((tmp_path / "main.pdf").read_bytes())

    return run


def test_names_print_as_written_in_fonts_that_every_tex_has(lesson, compiled, tmp_path):
    name = r"a_b&5%$#{x}\input~^<i>|--"
    text = compiled(render(lesson(name, "µ°C m² é 😀"), "latex"))
    assert name in text.replace(" ", "")
    assert "[U+1F600]" in text
    used = (tmp_path / "main.fls").read_text()
    assert not any(word in used for word in ("/lm/", "cm-super", "/jknappen/", "pk\n"))


def test_nothing_runs_off_the_page(oversized, compiled):
    text = compiled(render(oversized, "latex"))
    assert text.count("row89") == 2
    assert "c39" in text
    assert text.count("variable") == 30


@pytest.mark.parametrize("columns", [3, 10])
def test_a_long_table_repeats_its_header_whether_it_shrinks_or_not(compiled, columns):
    table = Table((("heading",),) * columns, ((("1234567890",),) * columns,) * 120)
    pages = compiled(render(Document("T", (table,)), "latex")).split("\f")[:-1]
    assert len(pages) > 1
    assert [page.count("heading") for page in pages] == [columns] * len(pages)
    assert sum(page.count("1234567890") for page in pages) == 120 * columns


def test_any_text_compiles(compiled):
    random = Random(0)
    alphabet = [c for c in map(chr, [*range(0x530), *range(0x1E00, 0x2700), 0xD800, 0x1F600]) if not is_cjk(c)]
    names = ["".join(alphabet[k : k + 30]) for k in range(0, len(alphabet), 30)]
    names += ["".join(random.choices([*alphabet[:128], "\u0301", "\u0308", "é"], k=25)) for _ in range(60)]
    blocks = [b for n in names for b in (Heading((n,)), Paragraph((n,)), Table(((n,),), (((n,),),)))]
    compiled(render(Document("[x]", tuple(blocks)), "latex"))


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_escaped_text_is_ascii_but_for_cjk(text):
    assert all(c.isascii() or is_cjk(c) or c in "“”‘’—…" for c in escape(text))


def test_a_fragment_can_be_input_twice(lesson, oversized, compiled, tmp_path):
    document = Document("T", lesson("é 😀").blocks + oversized.blocks[2:8])
    fragment = render(document, "latex", fragment=True)
    (tmp_path / "part.tex").write_text(fragment, encoding="utf-8")
    packages = fragment.splitlines()[1].lstrip("% ")
    source = rf"\documentclass{{article}}{packages}\begin{{document}}\input{{part}}\input{{part}}\end{{document}}"
    assert compiled(source).count("The shares.") == 2


def test_each_row_of_a_display_is_a_source_line():
    assert "\na &= b \\\\\n&= c\n" in render(Document("T", (Display(("a &= b", "&= c")),)), "latex")


@pytest.mark.parametrize(
    ("lang", "names"), [("en", ("数学", "英語")), ("ja", ("国語", "语文")), ("zh", ("语文", "數學"))]
)
def test_cjk_names_are_set_in_text_and_figures(lesson, program, pdf_text, lang, names):
    program("xelatex")
    document = lesson(*names, lang)
    assert render(document, "latex").startswith("% !TeX program = xelatex")
    # Once each in the paragraph, the list, the table and the figure.
    assert pdf_text(render_bytes(document, "pdf")).count(names[1]) == 4


def test_lualatex_sets_the_same_file(lesson, compiled):
    assert compiled(render(lesson("数学", "英語"), "latex"), "lualatex").count("英語") == 4


def test_other_scripts_find_a_font(lesson, program, pdf_text):
    program("xelatex")
    assert pdf_text(render_bytes(lesson("x", "Рост"), "pdf")).count("Рост") == 4


def test_a_letter_that_no_font_has_is_refused(program):
    program("pdflatex")
    with pytest.raises(InputError, match=r"has no font with 𓀀 \(U\+13000\)"):
        render_bytes(Document("𓀀", ()), "pdf")


def test_no_tex(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="a PDF needs TeX"):
        render_bytes(Document("T", ()), "pdf")


def test_no_engine_for_cjk(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name: name if name == "pdflatex" else None)
    with pytest.raises(InputError, match="needs xelatex or lualatex"):
        render_bytes(Document("数学", ()), "pdf")


def test_tex_that_never_ends_is_stopped(program, monkeypatch):
    program("pdflatex")
    monkeypatch.setattr(pdf, "SECONDS", 0.2)
    with pytest.raises(InputError, match="did not finish"):
        render_bytes(Document("T", (Display((r"\def\x{\x}\x",)),)), "pdf")


def test_latex_imports_nothing_heavy():
    code = "import sys, pca_symbolic.report.output as o;o.render(o.Document('T', ()), 'latex'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"matplotlib", "rich", "latex2mathml"} & set(modules)


@pytest.mark.parametrize("name", ["محمد علي", "שרה כהן", "किरण"])
def test_a_name_that_tex_would_garble_is_refused(name):
    with pytest.raises(InputError, match="unjoined or out of order"):
        render_bytes(Document(name, ()), "pdf")


@pytest.mark.parametrize(("name", "engine"), [("José α", "pdflatex"), ("Иван", "xelatex")])
def test_the_file_asks_for_an_engine_that_has_its_letters(name, engine):
    assert render(Document(name, ()), "latex").startswith(f"% !TeX program = {engine}\n")
