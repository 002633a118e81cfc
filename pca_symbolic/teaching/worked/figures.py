"""The scatter plot or biplot, and the scree plot; and the biplot of the loadings."""

from collections.abc import Iterator
from fractions import Fraction
from math import hypot

import numpy

from ...numbers.algebraic import Number
from ...pca.cross_check import Floats
from ...report.document import Block, Direction, Figure, Scatter, Scree
from .page import ALL_SAMPLES, Sheet

_MOST_POINTS = 1000
_MOST_ARROWS = 10
_DRAWABLE = Fraction(10) ** 280
_LARGEST_OFFSET = 10**8
"""Past a mean of this many standard deviations, floats would blur the points, so they are drawn centred."""


def figure_section(page: Sheet) -> Iterator[Block]:
    yield page.say.heading("figures")
    if not _drawable(page):
        yield page.say.paragraph("too-large-to-draw")
    yield from figures(page)


def figures(page: Sheet) -> list[Figure]:
    answers, say = page.answers, page.say
    x, y, share, total = map(say.plain, ("component", "share-axis", "ratio", "cumulative"))
    scree = Figure(Scree(x, y, share, total, tuple(map(float, answers.ratios))), say.text("scree-caption"))
    return [_points(page), scree] if answers.p > 1 and _drawable(page) else [scree]


def loading_figures(page: Sheet) -> list[Figure]:
    answers = page.answers
    if answers.p < 2 or not _drawable(page):
        return []
    spreads = numpy.array([float(answers.spread(k)) or numpy.inf for k in range(2)])
    loadings = numpy.array([[float(x or 0) for x in answers.loadings(k)] for k in range(2)])
    caption = "correlations-biplot-caption" if answers.n else "correlations-caption"
    return [_biplot(page, _centred(page) @ _axes(page).T / spreads, loadings, caption)]


def _near(number: Number) -> Fraction:
    return number.rounded(17).value if number.rational is None else number.rational


def _drawable(page: Sheet) -> bool:
    return all(1 / _DRAWABLE < variance < _DRAWABLE for variance in map(_near, page.answers.variances) if variance)


def _centred(page: Sheet) -> Floats:
    answers = page.answers
    count = min(answers.n, _MOST_POINTS)
    rows = [list(map(_near, answers.deviation(k * answers.n // count))) for k in range(count)]
    points = numpy.array(rows, dtype=float).reshape(count, answers.p)
    return points / numpy.sqrt(list(map(float, answers.variances))) if answers.standardized else points


def _axes(page: Sheet) -> Floats:
    return numpy.array([list(map(float, page.answers.axis(k))) for k in range(2)])


def _labels(page: Sheet) -> tuple[str, ...]:
    return tuple(page.answers.samples.labels or ()) if page.answers.n <= ALL_SAMPLES else ()


def _figure(page: Sheet, plot: Scatter, *keys: str) -> Figure:
    n, count = page.answers.n, len(plot.points)
    keys = keys[0], *["thinned"] * (count < n), *keys[1:]
    return Figure(plot, page.say.paragraph(*keys, shown=count, n=n, arrows=_MOST_ARROWS).text)


def _biplot(page: Sheet, points: Floats, tips: Floats, caption: str) -> Figure:
    named = zip(tips.T.tolist(), page.answers.variables, strict=True)
    arrows = sorted((Direction((x, y), name) for (x, y), name in named), key=lambda arrow: -hypot(*arrow.vector))
    x, y = (page.say.plain("pc", k=k) for k in (1, 2))
    plot = Scatter(x, y, tuple(map(tuple, points.tolist())), _labels(page), arrows=tuple(arrows[:_MOST_ARROWS]))
    return _figure(page, plot, caption, *["longest-arrows"] * (len(arrows) > _MOST_ARROWS))


def _points(page: Sheet) -> Figure:
    answers, say = page.answers, page.say
    points, axes = _centred(page), _axes(page)
    if answers.p > 2:
        scores = points @ axes.T
        scale = 0.8 * numpy.hypot(*scores.T).max() / numpy.hypot(*axes).max() if answers.n else 1
        return _biplot(page, scores, axes * scale, "biplot-caption" if answers.n else "loadings-caption")
    names, centre = answers.variables, (0.0, 0.0)
    spread = _LARGEST_OFFSET**2 * _near(answers.total)
    if answers.standardized:
        names = tuple(say.plain("standardised-name", name=name) for name in names)
    elif answers.mean and all(_near(x) ** 2 < spread for x in answers.mean):
        centre = float(answers.mean[0]), float(answers.mean[1])
    else:
        names = tuple(say.plain("centred-name", name=name) for name in names)
    lines = tuple(Direction((x, y), say.plain("pc", k=k)) for k, (x, y) in enumerate(axes.tolist(), 1))
    plot = Scatter(names[0], names[1], tuple(map(tuple, (points + centre).tolist())), _labels(page), centre, lines)
    caption = "scatter-standardised-caption" if answers.standardized else "scatter-caption"
    return _figure(page, plot, caption if answers.n else "axes-caption")
