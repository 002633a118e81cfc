from pathlib import Path

import pytest

from pca_symbolic import InputError, check
from pca_symbolic.report.characters import width

NOTES = r"""Let $A \in \mathbb{R}^{p \times p}$ and $B \in \mathbb{R}^{p \times p}$.

$$(A + B)^T = A^T + B^T$$

したがって、$(A B)^T = A^T B^T$ となる。
"""


@pytest.fixture
def report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a,b.md").write_text(NOTES, encoding="utf-8")
    return check("a,b.md")


def test_by_default_only_the_findings_and_a_summary(report):
    text = report.render()
    assert text.startswith("a,b.md:5  refuted [wrong-order]\n")
    assert "Counterexample:" in text and "Read as" not in text and "a,b.md:3" not in text
    assert text.endswith(": 1 proved, 0 conditional, 0 assumed, 0 unread, 1 refuted. 50% of the claims are proved.\n")


def test_verbose_shows_every_step(report):
    text = report.render(verbose=True)
    assert "a,b.md:3  proved" in text and text.count("Read as") == 2


def test_the_caret_allows_for_wide_characters(report):
    (fault,) = report.faults
    line, carets = report.render().splitlines()[1:3]
    marked = fault._formula.latex[slice(*fault._marked)]
    assert carets.index("^") == width(line[: line.rindex(marked)])


def test_annotations(report):
    annotation, _ = report.render("github").splitlines()
    assert annotation.startswith("::error file=a%2Cb.md,line=5,endLine=5,col=16,endColumn=25,title=refuted::")
    assert "%0ACounterexample" in annotation


@pytest.mark.parametrize("name", ["text", "json", "github", "html", "markdown", "latex"])
def test_save_writes_what_render_gives(report, name):
    report.save("out", format=name, verbose=True, fragment=True)
    assert Path("out").read_text(encoding="utf-8") == report.render(name, verbose=True, fragment=True)


def test_refusals(report):
    with pytest.raises(InputError, match="overwritten"):
        report.save("a,b.md")
    with pytest.raises(InputError, match="no format 'word'"):
        report.render("word")
    with pytest.raises(InputError, match="languages"):
        report.render(lang="xx")


def test_a_notebook_shows_the_fragment(report):
    assert report._repr_html_().startswith('<div class="pca-symbolic')
