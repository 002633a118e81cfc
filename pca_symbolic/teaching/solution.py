"""`solve`, and the solution that it returns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, partial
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
from ..tables.new_samples import read_new_samples
from ..tables.reading import read_dataset
from .solution_data import score_lines, solution_record
from .worked.document import cross_check_blocks, worked_blocks
from .worked.figures import figures, loading_figures
from .worked.page import Page
from .worked.parts import chosen_parts

MOST_DIGITS = 1000
MOST_GRAM_SAMPLES = 256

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
    project: Any = None,
    parts: Sequence[str] | None = None,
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
    if method not in ("eigen", "svd", "gram"):
        raise InputError(f"--method {method}: use eigen, svd or gram.")
    for option, used in ("--method gram", method == "gram"), ("--project", project is not None):
        if used and covariance:
            raise InputError(f"{option} needs samples, and --covariance gives none. Leave out one of the two.")
    shown = chosen_parts(parts, samples=not covariance)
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
    if method == "gram":
        _check_gram_size(dataset.source, dataset.n)
    new = None
    if project is not None:
        new = read_new_samples(project, dataset.variables, in_rows=variables_in_rows, encoding=encoding)
    analysis = analyse(dataset, covariance=covariance, ddof=int(ddof), standardize=standardize)
    kept = components if target is None else analysis.components_reaching(target)
    page = Page(analysis, say, Numerals(digits), kept and int(kept), target, new=new, terse="lagrangian" not in shown)
    notices = dataset.notices + (new.notices if new else ())
    return Solution(page, method, shown, theory, notices, sources(data, project))


def _check_gram_size(source: str, n: int) -> None:
    if n > MOST_GRAM_SAMPLES:
        raise InputError(
            f"{source}: {n:,} samples, and the limit for a Gram matrix is {MOST_GRAM_SAMPLES}. "
            "Use --method eigen or svd, which give the same results."
        )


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

    def __init__(
        self,
        page: Page,
        method: str,
        parts: frozenset[str],
        theory: bool,
        notices: Iterable[str],
        inputs: Sequence[Path],
    ) -> None:
        self._page, self._method, self._theory, self._inputs = page, method, theory, inputs
        self._analysis: Analysis = page.analysis
        self._answers, self._parts = page.answers, parts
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
    def kept_by_ratio(self) -> int:
        """How many components reach the share `variance`, or 80% if none was given."""
        return self._answers.kept_by_ratio(self._page.share)

    @cached_property
    def kept_by_kaiser(self) -> int:
        """How many eigenvalues exceed their average."""
        return self._answers.kept_by_kaiser()

    @cached_property
    def loadings(self) -> Any:
        """One kept component a row: its correlation with each variable, or nan if that is constant."""
        return _matrix(map(self._answers.loadings, range(self.kept)))

    @cached_property
    def communalities(self) -> list[Any]:
        return list(map(_sympy, self._answers.communalities(self.kept)))

    @cached_property
    def scores(self) -> Any:
        """One sample a row and one kept component a column; None where the covariance was given."""
        return self._by_sample(self._answers.scores, self._answers.n)

    @cached_property
    def whitened(self) -> Any:
        """The scores over the roots of their eigenvalues, or nan if that is 0."""
        return self._by_sample(self._answers.whitened, self._answers.n)

    @cached_property
    def projected(self) -> Any:
        """The scores of the samples of `project`."""
        return self._by_sample(partial(self._answers.scores, new=True), self._answers.new.count)

    @cached_property
    def reconstruction(self) -> Any:
        """Each sample rebuilt from the kept components, in the data's own units."""
        return self._by_sample(self._answers.reconstruction, self._answers.n)

    def _by_sample(self, row: Callable[[int, int], Iterable[Number | None]], count: int) -> Any:
        return _matrix(row(i, self.kept) for i in range(count)) if count else None

    @cached_property
    def gram(self) -> Any:
        """``X Xᵀ`` of the centred samples; None unless the method is gram."""
        return _matrix(self._page.gram.matrix) if self._method == "gram" else None

    @cached_property
    def gram_vectors(self) -> Any:
        """Its unit eigenvectors, one a row, for the eigenvalues that are not 0."""
        return _matrix(self._page.gram.vectors) if self._method == "gram" else None

    @cached_property
    def reconstruction_error(self) -> Any:
        """The sum of the eigenvalues that are not kept."""
        return _sympy(self._analysis.dropped_variance(self.kept))

    def render(self, format: str = "text", *, fragment: bool = False) -> str:
        """The worked solution as text, latex, markdown, html or json."""
        if format == "json":
            record = solution_record(self._page, self._method, self._cross_check)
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
            drawn = figures(self._page) + (loading_figures(self._page) if "loadings" in self._parts else [])
            files.append((Path(plot), output.plot_bytes([figure.plot for figure in drawn], plot)))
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
        blocks = tuple(worked_blocks(page, self._method, self._parts))
        if "cross-check" in self._parts:
            blocks += tuple(cross_check_blocks(page, self._cross_check))
        if self._theory:
            from ..theory.chapter import groundwork

            blocks = (
                *groundwork("eigen" if self._method == "eigen" else "svd", self._analysis.ddof, page.say.lang),
                *blocks,
            )
        return Document(page.say.plain("title"), blocks, page.say.lang)

    def _repr_html_(self) -> str:
        return self.render("html", fragment=True)

    def __repr__(self) -> str:
        values = ", ".join(str(component.eigenvalue.rounded(6)) for component in self._analysis.components)
        return f"<Solution with eigenvalues {values}>"


def _sympy(number: Number | None) -> Any:
    from sympy import nan

    from ..pca.symbolic import as_sympy

    return nan if number is None else as_sympy(number)


def _matrix(rows: Iterable[Iterable[Number | None]]) -> Any:
    import sympy

    return sympy.ImmutableMatrix([[_sympy(number) for number in row] for row in rows])
