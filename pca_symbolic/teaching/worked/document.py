"""The sections of a worked solution, in order."""

from collections.abc import Iterator

from ...pca.cross_check import FULL_MPMATH_SIZE, CrossCheck
from ...report.document import Block, Math, Table, Text
from ...report.numerals import scientific
from .data import data_section
from .eigenvalues import Problem, eigenvalue_blocks
from .eigenvectors import eigenvector_blocks
from .explained import ratio_section, reconstruction_section
from .figures import figure_section
from .lagrangian import lagrangian_section
from .maximum import maximum_section
from .page import Page
from .scores import scores_section
from .svd import svd_sections


def worked_blocks(page: Page, method: str) -> Iterator[Block]:
    yield from data_section(page)
    yield from lagrangian_section(page)
    if method == "svd" and page.analysis.samples is not None:
        yield from svd_sections(page)
    else:
        problem = Problem(page.symbol, r"\lambda")
        yield page.say.heading("svd" if method == "svd" else "eigenvalues")
        if method == "svd":
            yield page.say.paragraph("svd-of-matrix", S=Math(page.symbol))
        yield from eigenvalue_blocks(page, problem)
        yield page.say.heading("eigenvectors")
        yield from eigenvector_blocks(page, problem)
    yield from maximum_section(page)
    yield from scores_section(page)
    yield from ratio_section(page)
    yield from reconstruction_section(page)
    yield from figure_section(page)


def cross_check_blocks(page: Page, check: CrossCheck) -> Iterator[Block]:
    say = page.say
    yield say.heading("cross-check")
    residuals = ["cross-check-residuals"] * (page.analysis.p > FULL_MPMATH_SIZE)
    yield say.paragraph("cross-check-why", *residuals, S=Math(page.symbol))

    def cell(gap: float | None) -> Text:
        return say.text("out-of-range") if gap is None else (scientific(gap),)

    precise = say.text("method-digits", method=check.mpmath.method, digits=check.mpmath_digits)
    names = (check.eigh.method,), (check.svd.method,), precise
    yield Table(
        tuple(map(say.text, ("method", "column-eigenvalues", "column-axes"))),
        tuple((name, cell(c.eigenvalues), cell(c.axes)) for name, c in zip(names, check.comparisons, strict=True)),
    )
    verdict = "floating-point-off" if check.floating_point_is_off else "all-agree"
    verdict = verdict if check.mpmath.agrees else "mpmath-unsettled"
    yield say.paragraph("largest-difference", verdict, difference=scientific(check.largest_difference))
