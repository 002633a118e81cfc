"""`solve`, and the solution that it returns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from ..errors import InputError, check_ddof
from ..numbers.algebraic import Number, Radical
from ..numbers.typed.rationals import NumberError, parse_number
from ..pca.analysis import Analysis, analyse
from ..pca.cross_check import CrossCheck, cross_check
from ..report import output
from ..report.catalogue import Catalogue
from ..report.document import Document
from ..report.numerals import Numerals
from ..report.saving import Content, save, sources
from ..report.spreadsheet import BYTE_ORDER_MARK
from ..tables.reading import read_dataset
from .solution_data import score_lines, solution_record
from .worked.document import cross_check_blocks, worked_blocks
from .worked.figures import figures
from .worked.page import Page

MOST_DIGITS = 1000

FilePath = str | PathLike[str]


def solve(
    data: Any,
    *,
    covariance: bool = False,
    variables_in_rows: bool = False,
    ddof: int = 0,
    standardize: bool = False,
    columns: Sequence[str] | None = None,
    drop_missing: bool = False,
    all_rows: bool = False,
    components: int | None = None,
    variance: float | Fraction | str | None = None,
    method: str = "eigen",
    theory: bool = False,
    digits: int = 6,
    encoding: str | None = None,
    sheet: str | int | None = None,
    lang: str = "en",
) -> "Solution":
    """The exact PCA of a file, nested lists, a NumPy array, a SymPy matrix or a data frame.

    The arguments are the options of ``pca-symbolic solve``. Bad input raises `InputError`.

    >>> solve([[-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]]).eigenvalues
    [2, 2/5]
    """
    check_ddof(ddof)
    if method not in ("eigen", "svd"):
        raise InputError(f"--method {method}: use eigen or svd.")
    if not isinstance(digits, int) or not 1 <= digits <= MOST_DIGITS:
        raise InputError(f"--digits {digits}: use a whole number from 1 to {MOST_DIGITS}.")
    if components is not None and variance is not None:
        raise InputError("--components and --variance both say how many components to keep. Give one of them.")
    target = None if variance is None else _share(variance)
    say = Catalogue(lang, "solve")
    dataset = read_dataset(
        data,
        covariance=covariance,
        variables_in_rows=variables_in_rows,
        columns=columns,
        drop_missing=drop_missing,
        all_rows=all_rows,
        encoding=encoding,
        sheet=sheet,
    )
    if components is not None and components not in range(1, dataset.p + 1):
        raise InputError(
            f"--components {components}: {dataset.source} has {dataset.p} variables, so use 1 to {dataset.p}."
        )
    analysis = analyse(dataset, covariance=covariance, ddof=int(ddof), standardize=standardize)
    kept = components if target is None else analysis.components_reaching(target)
    page = Page(analysis, say, Numerals(digits), kept and int(kept), target)
    return Solution(page, method, theory, dataset.notices, sources(data))


def _share(variance: float | Fraction | str) -> Fraction:
    try:
        share = parse_number(str(variance))
    except NumberError:
        share = Fraction()
    if not 0 < share <= 1:
        raise InputError(f"--variance {variance}: give a share above 0 and at most 1, such as 0.95 or 95%.")
    return share


class Solution:
    """The result of `solve`. Its values are exact SymPy objects, made when first asked for."""

    def __init__(self, page: Page, method: str, theory: bool, notices: Iterable[str], inputs: Sequence[Path]) -> None:
        self._page, self._method, self._theory, self._inputs = page, method, theory, inputs
        self._analysis: Analysis = page.analysis
        self.variables: list[str] = list(page.analysis.variables)
        self.kept: int = page.kept or page.analysis.p
        self.notices: list[str] = list(notices)

    @cached_property
    def mean(self) -> Any:
        """A column; None where the covariance was given."""
        return _matrix([Radical(x)] for x in self._analysis.mean) if self._analysis.mean else None

    @cached_property
    def matrix(self) -> Any:
        """The covariance or correlation matrix."""
        return _matrix(self._analysis.matrix)

    @cached_property
    def eigenvalues(self) -> list[Any]:
        return [_sympy(component.eigenvalue) for component in self._analysis.components]

    @cached_property
    def components(self) -> Any:
        """One unit axis a row, all p of them."""
        return _matrix(component.axis for component in self._analysis.components)

    @cached_property
    def explained_ratio(self) -> list[Any]:
        return [_sympy(ratio) for ratio in self._analysis.ratios]

    @cached_property
    def cumulative_ratio(self) -> list[Any]:
        return [_sympy(ratio) for ratio in self._analysis.cumulative_ratios]

    @cached_property
    def scores(self) -> Any:
        """One sample a row and one kept component a column; None where the covariance was given."""
        analysis = self._analysis
        return _matrix(analysis.scores(i, self.kept) for i in range(analysis.n)) if analysis.samples else None

    @cached_property
    def reconstruction_error(self) -> Any:
        """The sum of the eigenvalues that are not kept."""
        return _sympy(self._analysis.dropped_variance(self.kept))

    def render(self, format: str = "text", *, fragment: bool = False) -> str:
        """The worked solution as text, latex, markdown, html or json."""
        if format == "json":
            record = solution_record(self._analysis, self.kept, self._page.numerals.digits, self._cross_check)
            return output.json_line(record | {"notices": self.notices})
        return output.render(self._document, format, fragment=fragment)

    def save(
        self,
        path: FilePath | None = None,
        *,
        format: str | None = None,
        fragment: bool = False,
        scores: FilePath | None = None,
        plot: FilePath | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> None:
        """Write the worked solution, the scores as CSV and the figures: all that are asked for, or none.

        `progress` is called now and then with the number of samples scored so far, and the number of all.
        """
        files = self._extras(scores, plot, progress)
        if path is not None:
            files.append((Path(path), self._bytes(format or output.format_of(path), fragment)))
        save(files, inputs=self._inputs)

    def _extras(
        self, scores: FilePath | None, plot: FilePath | None, progress: Callable[[int, int], None] | None
    ) -> list[tuple[Path, Content]]:
        files: list[tuple[Path, Content]] = []
        if scores is not None:
            if self._analysis.samples is None:
                raise InputError("--scores needs samples, and --covariance gives none. Leave out one of the two.")
            files.append((Path(scores), self._score_bytes(progress)))
        if plot is not None:
            files.append((Path(plot), output.plot_bytes([figure.plot for figure in figures(self._page)], plot)))
        return files

    def _bytes(self, format: str, fragment: bool) -> bytes:
        if format == "json":
            return self.render(format).encode()
        return output.render_bytes(self._document, format, fragment=fragment)

    def _score_bytes(self, progress: Callable[[int, int], None] | None) -> Iterator[bytes]:
        assert self._analysis.samples is not None
        if not all(map(str.isascii, self._analysis.samples.labels or ())):
            yield BYTE_ORDER_MARK.encode()
        yield from map(str.encode, score_lines(self._analysis, self.kept, self._page.numerals.digits, progress))

    @cached_property
    def _cross_check(self) -> CrossCheck:
        return cross_check(self._analysis)

    @cached_property
    def _document(self) -> Document:
        page = self._page
        blocks = *worked_blocks(page, self._method), *cross_check_blocks(page, self._cross_check)
        if self._theory:
            from ..theory.chapter import groundwork

            blocks = *groundwork(self._method, self._analysis.ddof, page.say.lang), *blocks
        return Document(page.say.plain("title"), blocks, page.say.lang)

    def _repr_html_(self) -> str:
        return self.render("html", fragment=True)

    def __repr__(self) -> str:
        values = ", ".join(str(component.eigenvalue.rounded(6)) for component in self._analysis.components)
        return f"<Solution with eigenvalues {values}>"


def _sympy(number: Number) -> Any:
    from ..pca.symbolic import as_sympy

    return as_sympy(number)


def _matrix(rows: Iterable[Iterable[Number]]) -> Any:
    import sympy

    return sympy.ImmutableMatrix([[_sympy(number) for number in row] for row in rows])
