"""The result of `solve`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..numbers.algebraic import Number
from ..report import output
from ..report.document import Document
from ..report.saving import Content, save
from ..report.spreadsheet import BYTE_ORDER_MARK
from .solution_data import score_lines
from .solution_work import NumberWork, Work

FilePath = str | PathLike[str]


class Solution:
    """The result of `solve`. Its values are exact SymPy objects, made when first asked for."""

    parameters: Sequence[Any] = ()
    cases: Sequence[Any] = ()
    domain: Any = None
    characteristic_polynomial: Any = None
    unsolved: str | None = None

    def __init__(self, work: NumberWork, notices: Iterable[str], inputs: Sequence[Path]) -> None:
        self._work: Work = work
        self._numbers, self._answers, self._inputs = work, work.page.answers, inputs
        self.variables: list[str] = list(self._answers.variables)
        self.kept: int = work.page.kept or self._answers.p
        self.notices: list[str] = list(notices)

    @cached_property
    def mean(self) -> Any:
        """A column; None where the covariance was given."""
        return _matrix([x] for x in self._answers.mean) if self._answers.mean else None

    @cached_property
    def matrix(self) -> Any:
        """The covariance or correlation matrix."""
        return _matrix(self._answers.matrix)

    @cached_property
    def eigenvalues(self) -> list[Any]:
        return list(map(_sympy, self._answers.eigenvalues))

    @cached_property
    def components(self) -> Any:
        """One unit axis a row, all p of them."""
        return _matrix(map(self._answers.axis, range(self._answers.p)))

    @cached_property
    def explained_ratio(self) -> list[Any]:
        return list(map(_sympy, self._answers.ratios))

    @cached_property
    def cumulative_ratio(self) -> list[Any]:
        return list(map(_sympy, self._answers.cumulative_ratios))

    @cached_property
    def kept_by_ratio(self) -> int:
        """How many components reach the share `variance`, or 80% if none was given."""
        return self._answers.kept_by_ratio(self._numbers.page.share)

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
        return _matrix(self._numbers.gram()[0]) if self._work.request.method == "gram" else None

    @cached_property
    def gram_vectors(self) -> Any:
        """Its unit eigenvectors, one a row, for the eigenvalues that are not 0."""
        return _matrix(self._numbers.gram()[1]) if self._work.request.method == "gram" else None

    @cached_property
    def reconstruction_error(self) -> Any:
        """The sum of the eigenvalues that are not kept."""
        return _sympy(self._answers.dropped_variance(self.kept))

    def render(self, format: str = "text", *, fragment: bool = False) -> str:
        """The worked solution as text, latex, markdown, html or json."""
        if format == "json":
            return output.json_line(self._work.record() | {"notices": self.notices})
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
            if self.parameters or not self._answers.n:
                raise InputError("--scores needs samples, and --covariance gives none. Leave out one of the two.")
            files.append((Path(scores), self._score_bytes(progress)))
        if plot is not None:
            drawn = self._work.figures()
            files.append((Path(plot), output.plot_bytes([figure.plot for figure in drawn], plot)))
        return files

    def _bytes(self, format: str, fragment: bool) -> bytes:
        if format == "json":
            return self.render(format).encode()
        return output.render_bytes(self._document, format, fragment=fragment)

    def _score_bytes(self, progress: Callable[[int, int], None] | None) -> Iterator[bytes]:
        samples = self._answers.samples
        if not all(map(str.isascii, samples.labels or ())):
            yield BYTE_ORDER_MARK.encode()
        yield from map(str.encode, score_lines(samples, self.kept, self._numbers.rounded_scores(self.kept), progress))

    @cached_property
    def _document(self) -> Document:
        request, blocks = self._work.request, tuple(self._work.blocks())
        if request.theory:
            from ..theory.chapter import groundwork

            blocks = (
                *groundwork("eigen" if request.method == "eigen" else "svd", request.ddof, request.say.lang),
                *blocks,
            )
        return Document(request.say.plain("title"), blocks, request.say.lang)

    def _repr_html_(self) -> str:
        return self.render("html", fragment=True)

    def __repr__(self) -> str:
        values = ", ".join(str(value.rounded(6)) for value in self._answers.eigenvalues)
        return f"<Solution with eigenvalues {values}>"


def _sympy(number: Number | None) -> Any:
    from sympy import nan

    from ..pca.symbolic import as_sympy

    return nan if number is None else as_sympy(number)


def _matrix(rows: Iterable[Iterable[Number | None]]) -> Any:
    import sympy

    return sympy.ImmutableMatrix([[_sympy(number) for number in row] for row in rows])
