"""What a solution is written from. Tables of rationals, of square roots and of parameters each have their own."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from ..numbers.decimals import Rounded
from ..pca.answers import Row
from ..pca.cross_check import CrossCheck, cross_check
from ..pca.scores import rounded_scores
from ..report.document import Block, Figure
from .solution_data import answers_record, check_record, minimal_polynomial, number_record
from .worked.document import cross_check_blocks, worked_blocks
from .worked.figures import figures, loading_figures
from .worked.page import Page, Sheet
from .worked.parts import Request


class Work(ABC):
    request: Request

    @abstractmethod
    def blocks(self) -> Iterator[Block]: ...

    @abstractmethod
    def record(self) -> dict[str, Any]: ...

    @abstractmethod
    def figures(self) -> list[Figure]: ...


class NumberWork(Work):
    page: Sheet

    @abstractmethod
    def gram(self) -> tuple[Sequence[Row], Sequence[Row]]:
        """The matrix and its vectors."""

    @abstractmethod
    def rounded_scores(self, kept: int) -> Iterator[list[Rounded]]: ...

    def figures(self) -> list[Figure]:
        return figures(self.page) + (loading_figures(self.page) if "loadings" in self.request.parts else [])

    def record(self) -> dict[str, Any]:
        record = answers_record(self.page)
        if self.request.method == "gram":
            for name, rows in zip(("gram", "gram_vectors"), self.gram(), strict=True):
                record[name] = [[number_record(x, self.request.digits) for x in row] for row in rows]
        return record


class RationalWork(NumberWork):
    page: Page

    def __init__(self, page: Page, request: Request) -> None:
        self.page, self.request = page, request

    @cached_property
    def _check(self) -> CrossCheck:
        return cross_check(self.page.analysis)

    def blocks(self) -> Iterator[Block]:
        yield from worked_blocks(self.page, self.request.method, self.request.parts)
        if "cross-check" in self.request.parts:
            yield from cross_check_blocks(self.page, self._check)

    def record(self) -> dict[str, Any]:
        record, analysis = super().record(), self.page.analysis
        polynomials = {factor: minimal_polynomial(factor) for factor in analysis.spectrum.eigenspaces}
        for value, component in zip(record["eigenvalues"], analysis.components, strict=True):
            value["minimal_polynomial"] = polynomials[component.root.factor]
        return record | {"cross_check": check_record(self._check.comparisons, self._check.floating_point_is_off)}

    def gram(self) -> tuple[Sequence[Row], Sequence[Row]]:
        return self.page.gram.matrix, self.page.gram.vectors

    def rounded_scores(self, kept: int) -> Iterator[list[Rounded]]:
        return rounded_scores(self.page.analysis, kept, self.request.digits)
