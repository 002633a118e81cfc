"""The sections of a worked solution, in order."""

from collections.abc import Iterator

from ...pca.cross_check import FULL_MPMATH_SIZE, CrossCheck
from ...report.document import Block, Math, Table, Text
from ...report.numerals import scientific
from .data import covariance_section, samples_section, stated_matrix
from .eigenvalues import Problem, eigenvalue_blocks
from .eigenvectors import eigenvector_blocks
from .explained import error_section, ratio_section
from .figures import figure_section
from .further import keep_section, loadings_section, projected_section, rebuilt_section, whitened_section
from .gram import gram_axes, gram_values
from .lagrangian import lagrangian_section
from .maximum import maximum_section
from .page import Page, Sheet
from .scores import scores_section
from .svd import singular_values, singular_vectors

Sections = dict[str, Iterator[Block]]
"""By the names of the parts. A section does no work until it is read."""


def worked_blocks(page: Page, method: str, parts: frozenset[str]) -> Iterator[Block]:
    if method == "gram":
        values, vectors = gram_values(page), gram_axes(page)
    elif method == "svd" and page.analysis.samples is not None:
        values, vectors = singular_values(page, listed_later="ratios" in parts), singular_vectors(page)
    else:
        values, vectors = _eigenvalues(page, method, "ratios" in parts), _eigenvectors(page)
    sections = {
        "data": samples_section(page),
        "covariance": covariance_section(page),
        "lagrangian": lagrangian_section(page),
        "eigenvalues": values,
        "eigenvectors": vectors,
        "maximum": maximum_section(page),
        "scores": scores_section(page),
    }
    return chosen_blocks(page, sections | answer_sections(page, parts), parts)


def answer_sections(page: Sheet, parts: frozenset[str]) -> Sections:
    return {
        "ratios": ratio_section(page, diagonalised="eigenvectors" in parts),
        "keep": keep_section(page),
        "loadings": loadings_section(page),
        "whitened": whitened_section(page),
        "projected": projected_section(page),
        "reconstruction": rebuilt_section(page),
        "error": error_section(page),
        "figures": figure_section(page),
    }


def chosen_blocks(page: Sheet, sections: Sections, parts: frozenset[str]) -> Iterator[Block]:
    for name, section in sections.items():
        if name in parts or (name == "projected" and page.answers.new.count):
            yield from section
        elif name == "covariance" and parts & {"lagrangian", "eigenvalues", "eigenvectors"}:
            yield from stated_matrix(page)


def _eigenvalues(page: Page, method: str, listed_later: bool) -> Iterator[Block]:
    yield page.say.heading("svd" if method == "svd" else "eigenvalues")
    if method == "svd":
        yield page.say.paragraph("svd-of-matrix", S=Math(page.symbol))
    yield from eigenvalue_blocks(page, Problem(page.symbol, r"\lambda"), listed_later=listed_later)


def _eigenvectors(page: Page) -> Iterator[Block]:
    yield page.say.heading("eigenvectors")
    yield from eigenvector_blocks(page, Problem(page.symbol, r"\lambda"))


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
