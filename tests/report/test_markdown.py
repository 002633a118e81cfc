import html
import re
import string

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from pca_symbolic.report.document import Display, Document, Math, Paragraph, Table
from pca_symbolic.report.output import render


def body(*blocks):
    return render(Document("T", blocks), "markdown", fragment=True).strip()


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(string.punctuation + "a1 数", min_size=1).map(str.strip).filter(bool))
def test_text_reads_back_as_written(name):
    reader = MarkdownIt().enable(["table", "strikethrough"])
    for block, tag in ((Paragraph((name,)), "p"), (Table((("h",),), (((name,),),)), "td")):
        inside = re.search(f"<{tag}[^>]*>(.*)</{tag}>", reader.render(body(block)))[1]
        assert html.unescape(re.sub("</?span>", "", inside)) == name


def test_formulas_survive_markdown_escapes():
    assert body(Paragraph(("長さ", Math(r"\|w\| < 1"), "で"))) == r"長さ $\Vert w\Vert  \lt  1$ で"
    assert body(Paragraph((Math(r"83.3\,\%"),))) == "$83.3$%"


def test_display():
    assert body(Display(("a &= b", "&= c"))) == "$$\n\\begin{aligned}\na &= b \\\\\n&= c\n\\end{aligned}\n$$"


def test_figures_are_embedded(lesson):
    assert render(lesson(), "markdown").count("](data:image/png;base64,iVBOR") == 2
