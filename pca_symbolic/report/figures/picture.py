"""Plots as a PNG, SVG or PDF picture, through matplotlib without pyplot's global state."""

import io
import warnings
from collections.abc import Sequence

from matplotlib import patches, style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...errors import InputError
from ..characters import code_point
from ..document import Plot
from .fonts import families_for
from .layout import layout
from .shapes import COLOURS, Dots, Label, Line, Polygon, Shape

_ALIGNMENTS = {0.0: "left", 0.5: "center", 1.0: "right"}
_UNDATED: dict[str, dict[str, None]] = {"png": {"Software": None}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def picture(plots: Sequence[Plot], kind: str, dpi: int = 240) -> bytes:
    drawings = [layout(plot, tall=len(plots) > 1) for plot in plots]
    families, missing = families_for("".join(s.text for d in drawings for s in d.shapes if isinstance(s, Label)))
    if missing and kind != "svg":
        raise InputError(
            f"no installed font has {missing[0]} ({code_point(missing[0])}); install one that does "
            "(Noto Sans CJK for Japanese and Chinese), or write the plot as .svg"
        )
    settings = {
        "font.family": [*families, "sans-serif"],
        "svg.hashsalt": "pca-symbolic",
        # Outlines look the same everywhere; without the glyphs, text is left for the viewer to set.
        "svg.fonttype": "none" if missing else "path",
    }
    # The user's matplotlibrc is set aside: text.usetex, for one, would hand names to TeX unescaped.
    with style.context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        width, height = sum(d.width for d in drawings), max(d.height for d in drawings)
        figure = Figure(figsize=(width / 72, height / 72))
        left = 0.0
        for drawing in drawings:
            axes = figure.add_axes((left / width, 0, drawing.width / width, 1))
            axes.set(xlim=(0, drawing.width), ylim=(0, height))
            axes.set_axis_off()
            for order, shape in enumerate(drawing.shapes):
                _draw(axes, shape, order)
            left += drawing.width
        stream = io.BytesIO()
        figure.savefig(stream, format=kind, dpi=dpi, metadata=_UNDATED[kind])
    return stream.getvalue()


def _draw(axes: Axes, shape: Shape, order: int) -> None:
    colour = f"#{COLOURS[shape.colour]}"
    if isinstance(shape, Polygon):
        axes.add_patch(patches.Polygon(shape.points, facecolor=colour, linewidth=0, zorder=order))
    elif isinstance(shape, Line | Dots):
        xs, ys = [x for x, _ in shape.points], [y for _, y in shape.points]
        if isinstance(shape, Line):
            axes.plot(xs, ys, "--" if shape.dashed else "-", color=colour, linewidth=shape.thickness, zorder=order)
        else:
            axes.plot(xs, ys, "o", color=colour, markersize=2 * shape.radius, markeredgewidth=0, zorder=order)
    else:
        axes.text(
            *shape.at,
            shape.text,
            color=colour,
            fontsize=0.92 * shape.size,  # DejaVu Sans is wider than the faces that the layout allows for.
            horizontalalignment=_ALIGNMENTS[shape.align],
            verticalalignment="center",
            rotation=90 * shape.upright,
            parse_math=False,
            zorder=order,
        )
