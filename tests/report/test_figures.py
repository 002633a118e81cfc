import math
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pca_symbolic.errors import InputError
from pca_symbolic.report.document import Direction, Scatter, Scree
from pca_symbolic.report.figures.layout import layout
from pca_symbolic.report.figures.shapes import Dots, Label, length
from pca_symbolic.report.figures.ticks import ticks
from pca_symbolic.report.output import format_of, plot_bytes, render

SCREE = Scree("k", "variance", "share", "total", (0.7, 0.3))
points = st.tuples(st.floats(), st.floats())


@settings(derandomize=True, deadline=None)
@given(st.lists(points, max_size=5), points, points)
def test_everything_is_drawn_inside_the_figure(data, centre, vector):
    named = (Direction(vector, "v"),)
    drawing = layout(Scatter("x", "y", tuple(data), centre=centre, axes=named, arrows=named))
    for shape in drawing.shapes:
        for x, y in [shape.at] if isinstance(shape, Label) else shape.points:
            assert 0 <= x <= drawing.width
            assert 0 <= y <= drawing.height


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_both_axes_have_one_scale(scale):
    drawing = layout(Scatter("x", "y", ((0, 0), (4 * scale, 0), (0, 3 * scale))))
    a, b, c = next(shape for shape in drawing.shapes if isinstance(shape, Dots)).points
    assert math.dist(a, b) / math.dist(a, c) == pytest.approx(4 / 3, rel=1e-3)


@pytest.mark.parametrize(
    ("low", "step", "labels", "note"),
    [
        ("-0.5", "0.5", ["−0.5", "0.0", "0.5"], ""),
        ("1000000001", "1", ["1", "2", "3"], "+ 1000000000"),
        ("-1000000001", "1", ["99", "100", "101"], "− 1000000100"),
        ("0", "2e-200", ["0", "2", "4"], "×10⁻²⁰⁰"),
    ],
)
def test_ticks(low, step, labels, note):
    marks, remark = ticks(Fraction(low), Fraction(low) + 2 * Fraction(step), Fraction(step))
    assert ([label for _, label in marks], remark) == (labels, note)


def test_labels_of_coincident_arrows_do_not_overlap():
    arrows = tuple(Direction((1, 1), f"name {k}") for k in range(30))
    shapes = layout(Scatter("x", "y", ((-1, -1),), arrows=arrows)).shapes
    labels = [s for s in shapes if isinstance(s, Label) and s.text.startswith("name")]
    boxes = [(s.at[0] + (0.5 - s.align) * length(s.text), s.at[1], length(s.text)) for s in labels]
    assert len(boxes) == 30
    assert all(abs(x - u) >= (w + z) / 2 or abs(y - v) >= 8 for (x, y, w), (u, v, z) in combinations(boxes, 2))


@pytest.mark.parametrize(("name", "start"), [("a.PNG", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.pdf", b"%PDF")])
def test_pictures_repeat_and_names_are_not_formulas(name, start):
    plots = [Scatter(r"$\nosuch{$", "数学", ((1, 2),)), SCREE]
    assert plot_bytes(plots, name).startswith(start)
    assert plot_bytes(plots, name) == plot_bytes(plots, name)


def test_a_missing_glyph_is_refused_unless_the_viewer_sets_the_text():
    plots = [Scatter("\U0010fffd", "y", ())]
    with pytest.raises(InputError, match=r"a.png: no installed font has . \(U\+10FFFD\)"):
        plot_bytes(plots, "a.png")
    assert "\U0010fffd</text>" in plot_bytes(plots, "a.svg").decode()


def test_extensions():
    assert [format_of(name) for name in ("a.TeX", "b.htm", "c.d.json")] == ["latex", "html", "json"]
    with pytest.raises(InputError, match=r"a\.docx: the name gives no format"):
        format_of("a.docx")
    with pytest.raises(InputError, match=r"a\.gif: the name gives no picture format"):
        plot_bytes([SCREE], "a.gif")


@pytest.mark.parametrize("format", ["text", "latex", "markdown", "html"])
def test_output_repeats(lesson, format):
    assert render(lesson(), format) == render(lesson(), format)
