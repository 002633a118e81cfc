"""The scatter plot or biplot, and the scree plot."""

from collections.abc import Iterator
from fractions import Fraction
from math import hypot

import numpy

from ...report.document import Block, Direction, Figure, Scatter, Scree
from .page import ALL_SAMPLES, Page

_MOST_POINTS = 1000
_MOST_ARROWS = 10
_DRAWABLE = Fraction(10) ** 280
_LARGEST_OFFSET = 10**8
"""Past a mean of this many standard deviations, floats would blur the points, so they are drawn centred."""


def figure_section(page: Page) -> Iterator[Block]:
    yield page.say.heading("figures")
    if not _drawable(page):
        yield page.say.paragraph("too-large-to-draw")
    yield from figures(page)


def figures(page: Page) -> list[Figure]:
    analysis, say = page.analysis, page.say
    x, y, share, total = map(say.plain, ("component", "share-axis", "ratio", "cumulative"))
    scree = Figure(Scree(x, y, share, total, tuple(map(float, analysis.ratios))), say.text("scree-caption"))
    return [_points(page), scree] if analysis.p > 1 and _drawable(page) else [scree]


def _drawable(page: Page) -> bool:
    variances = (row[j] for j, row in enumerate(page.analysis.covariance))
    return all(1 / _DRAWABLE < variance < _DRAWABLE for variance in variances if variance)


def _points(page: Page) -> Figure:
    analysis, say = page.analysis, page.say
    count = min(analysis.n, _MOST_POINTS)
    drawn = [k * analysis.n // count for k in range(count)]
    points = numpy.array([analysis.deviation(i) for i in drawn], dtype=float).reshape(count, analysis.p)
    if analysis.standardized:
        points /= numpy.sqrt([float(row[j]) for j, row in enumerate(analysis.covariance)])
    axes = numpy.array([[float(x) for x in component.axis] for component in analysis.components[:2]])
    labels = analysis.samples.labels if analysis.samples and analysis.samples.labels and count <= ALL_SAMPLES else ()
    pcs = [say.plain("pc", k=k) for k in (1, 2)]
    notes = ["thinned"] * (count < analysis.n)
    if analysis.p == 2:
        names, centre = analysis.variables, (0.0, 0.0)
        spread = _LARGEST_OFFSET**2 * analysis.total_variance
        if analysis.standardized:
            names = tuple(say.plain("standardised-name", name=name) for name in names)
        elif analysis.mean and all(x * x < spread for x in analysis.mean):
            centre = float(analysis.mean[0]), float(analysis.mean[1])
        else:
            names = tuple(say.plain("centred-name", name=name) for name in names)
        lines = tuple(Direction((x, y), name) for (x, y), name in zip(axes.tolist(), pcs, strict=True))
        plot = Scatter(names[0], names[1], tuple(map(tuple, (points + centre).tolist())), labels, centre, lines)
        caption = "scatter-standardised-caption" if analysis.standardized else "scatter-caption"
        caption = caption if count else "axes-caption"
    else:
        scores = points @ axes.T
        scale = 0.8 * numpy.hypot(*scores.T).max() / numpy.hypot(*axes).max() if count else 1
        named = zip((axes.T * scale).tolist(), analysis.variables, strict=True)
        arrows = sorted((Direction((x, y), name) for (x, y), name in named), key=lambda arrow: -hypot(*arrow.vector))
        plot = Scatter(pcs[0], pcs[1], tuple(map(tuple, scores.tolist())), labels, arrows=tuple(arrows[:_MOST_ARROWS]))
        caption = "biplot-caption" if count else "loadings-caption"
        notes += ["longest-arrows"] * (len(arrows) > _MOST_ARROWS)
    return Figure(plot, say.paragraph(caption, *notes, shown=count, n=analysis.n, arrows=_MOST_ARROWS).text)
