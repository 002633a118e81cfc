"""`solve` for tables that hold square roots or parameters."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, product, starmap
from pathlib import Path
from typing import Any, TypeVar

import numpy
import sympy

from ..numbers.decimals import Rounded
from ..pca.answers import Row, Samples
from ..pca.cross_check import Comparison
from ..pca.formulas.problem import CAUSES, Problem, entries_of
from ..pca.formulas.results import Formulas, compared, formulas, near
from ..pca.formulas.root_answers import RootAnswers
from ..pca.formulas.writing import conjunction
from ..report.document import Block, Figure
from ..report.numerals import Numerals
from ..tables.written import Written
from .solution_data import check_record, minimal_polynomial
from .solution_values import Solution
from .solution_work import NumberWork, Work
from .worked.cases import case_blocks, eigenvalue_figures
from .worked.formulas import Working
from .worked.page import USUAL_SHARE
from .worked.parts import Request
from .worked.roots import RootSheet, root_blocks, root_check_blocks

Result = TypeVar("Result")


def formula_solution(
    problem: Problem, new: Written | None, request: Request, notices: list[str], inputs: Sequence[Path]
) -> Solution:
    if not problem.symbols:
        if request.method == "svd" and problem.samples:
            notices.append(f"{problem.source}: with square roots, the route shown is that of --method eigen.")
        return Solution(RootWork(problem, new, request), notices, inputs)
    if problem.unsolved:
        notices.append(
            f"{problem.source}: {CAUSES[problem.unsolved]}, so the solution gives only what is known. Narrow the "
            "parameters with --given, or give each a value."
        )
    if any(x.is_integer or x.is_rational for x in problem.reader.own):
        notices.append(f"{problem.source}: of the symbols' assumptions, only their signs narrow the cases.")
    return CaseSolution(CaseWork(problem, new, request), notices, inputs)


def _within_limits(method: Callable[[Any], Result]) -> Callable[[Any], Result]:
    def bounded(self: Any) -> Result:
        with self.problem.writing():
            return method(self)

    return bounded


class RootWork(NumberWork):
    page: RootSheet

    def __init__(self, problem: Problem, new: Written | None, request: Request) -> None:
        answers = RootAnswers(problem, entries_of(new, problem.reader), new.labels) if new else RootAnswers(problem)
        kept = request.components if request.target is None else answers.kept_by_ratio(request.target)
        self.page = RootSheet(answers, request.say, Numerals(request.digits), kept, request.target, request.terse)
        self.problem, self.request, self._working = problem, request, Working(problem, request.say, terse=request.terse)

    @cached_property
    def _check(self) -> Comparison:
        answers = self.page.answers
        axes = map(answers.axis, range(answers.p))
        values, *rest = numpy.array([list(map(float, row)) for row in (answers.eigenvalues, *answers.matrix, *axes)])
        return compared(numpy.array(rest[: answers.p]), values, numpy.array(rest[answers.p :]))

    @_within_limits
    def blocks(self) -> Iterator[Block]:
        blocks = list(root_blocks(self.page, self._working, self.request.method, self.request.parts))
        if "cross-check" in self.request.parts:
            blocks += root_check_blocks(self._working, self._check)
        return iter(blocks + [self.request.say.paragraph("omitted")] * self._working.omitted)

    @_within_limits
    def record(self) -> dict[str, Any]:
        record, answers = super().record(), self.page.answers
        for k, value in enumerate(record["eigenvalues"]):
            value["minimal_polynomial"] = minimal_polynomial(answers.minimal_factor(k))
        return record | {"cross_check": check_record([self._check], not self._check.agrees)}

    def gram(self) -> tuple[Sequence[Row], Sequence[Row]]:
        return self.page.answers.gram()

    def rounded_scores(self, kept: int) -> Iterator[list[Rounded]]:
        answers = self.page.answers
        return ([score.rounded(self.request.digits) for score in answers.scores(i, kept)] for i in range(answers.n))


class CaseWork(Work):
    def __init__(self, problem: Problem, new: Written | None, request: Request) -> None:
        self.problem, self.request, self._new = problem, request, new
        self.cases, self.parts = self._cases()
        counts = {kept for kept, _ in self.parts} or {request.components or len(problem.variables)}
        self.kept = counts.pop() if len(counts) == 1 else None
        self._working = Working(problem, request.say, terse=request.terse)

    @_within_limits
    def _cases(self) -> tuple[list[Formulas], list[tuple[int, Formulas]]]:
        """The cases, and their parts in which the same components are kept."""
        problem, request, p = self.problem, self.request, len(self.problem.variables)
        new = entries_of(self._new, problem.reader) if self._new else ()
        cases = formulas(problem, request.target or USUAL_SHARE, new)
        if request.target is None:
            return cases, [(request.components or p, case) for case in cases]
        parts = [part for case in cases for part in case.by_ratio]
        problem.ring.spend(100 * p * p * (len(parts) - len(cases)))
        return cases, parts

    @_within_limits
    def blocks(self) -> Iterator[Block]:
        labels = Samples(self._new.n, self._new.labels) if self._new else Samples()
        return iter(list(case_blocks(self._working, self.cases, self.request, labels)))

    @_within_limits
    def figures(self) -> list[Figure]:
        return eigenvalue_figures(self._working)

    @_within_limits
    def record(self) -> dict[str, Any]:
        problem, source = self.problem, cache(str)
        unasked = () if "keep" in self.request.parts else ("kept_by_ratio", "kept_by_kaiser")

        def number(value: Any) -> Any:
            if isinstance(value, list):
                return list(map(number, value))
            return None if value is None else {"exact": source(value), "decimal": None}

        def case(kept: int, each: Formulas) -> dict[str, Any]:
            points = [
                dict(zip(map(str, problem.symbols), (float(near(point[k])) for k in sorted(point)), strict=True))
                for point, _ in each.checks
            ]
            check = check_record([c for _, c in each.checks], not all(c.agrees for _, c in each.checks))
            values = {name: None if name in unasked else number(value(kept)) for name, value in each.fields.items()}
            return {
                "when": str(conjunction(each.clauses)),
                "kept": kept,
                **values,
                "cross_check": check | {"points": points},
            }

        return {
            "n": None,
            "ddof": problem.ddof,
            "standardized": problem.standardized,
            "variables": list(problem.variables),
            "parameters": list(map(str, problem.symbols)),
            "mean": number(list(map(problem.writer.formula, problem.mean))) or None,
            "matrix": number([list(map(problem.writer.formula, row)) for row in problem.matrix]),
            "domain": None if problem.domain is None else str(conjunction(problem.domain)),
            "unknown": str(problem.unknown),
            "characteristic_polynomial": str(problem.polynomial) if problem.factors else None,
            "unsolved": CAUSES.get(problem.unsolved or ""),
            "kept": self.kept,
            "cases": list(starmap(case, self.parts)),
        }


class Case:
    """The results for the parameters' values that meet `when`. Each is worked out when first asked for."""

    def __init__(self, kept: int, found: Formulas) -> None:
        self._found, self.kept = found, kept
        self.when: Any = found.problem.own(conjunction(found.clauses))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._found.fields:
            raise AttributeError(name)
        problem = self._found.problem
        with problem.writing():
            value = self._found.fields[name](self.kept)
        if name in ("components", "loadings", "projected"):
            value = value and sympy.ImmutableMatrix(problem.own(value))
        else:
            value = problem.own(value)
        setattr(self, name, value)
        return value

    def __dir__(self) -> list[str]:
        return ["when", "kept", *self._found.fields]

    def __repr__(self) -> str:
        return f"<Case {self.when} with eigenvalues {self.eigenvalues}>"


def _by_case(name: str) -> Any:
    def joined(cases: Sequence[Case], values: Sequence[Any]) -> Any:
        if (first := values[0]) is None:
            return None
        if isinstance(first, list):
            return [joined(cases, each) for each in zip(*values, strict=True)]
        if isinstance(first, sympy.MatrixBase):
            # Where a component is not kept, its entries are nan.
            shape = max(matrix.shape for matrix in values)
            places = list(product(*map(range, shape)))
            entries = [[x[i, j] if i < x.rows and j < x.cols else sympy.nan for i, j in places] for x in values]
            return sympy.ImmutableMatrix(*shape, joined(cases, entries))
        if len(set(values)) == 1:
            return first
        pieces = (
            x.args if isinstance(x, sympy.Piecewise) else [(x, case.when)]
            for x, case in zip(values, cases, strict=True)
        )
        return sympy.Piecewise(*chain(*pieces), evaluate=False)

    return cached_property(
        lambda self: joined(self.cases, [getattr(x, name) for x in self.cases]) if self.cases else None
    )


class CaseSolution(Solution):
    """Where a value differs between the cases, it is a `Piecewise`."""

    eigenvalues, components = _by_case("eigenvalues"), _by_case("components")
    explained_ratio, cumulative_ratio = _by_case("explained_ratio"), _by_case("cumulative_ratio")
    loadings, communalities = _by_case("loadings"), _by_case("communalities")
    reconstruction_error, projected = _by_case("reconstruction_error"), _by_case("projected")
    kept_by_ratio, kept_by_kaiser = _by_case("kept_by_ratio"), _by_case("kept_by_kaiser")

    def __init__(self, work: CaseWork, notices: list[str], inputs: Sequence[Path]) -> None:
        problem = work.problem
        self._work, self._inputs, self.notices = work, inputs, notices
        self.variables, self.parameters = list(problem.variables), list(problem.reader.own)
        self.cases = list(starmap(Case, work.parts))
        self.kept = work.kept or _by_case("kept").func(self)
        self.matrix = sympy.ImmutableMatrix(
            problem.own([list(map(problem.writer.formula, row)) for row in problem.matrix])
        )
        self.domain = None if problem.domain is None else problem.own(conjunction(problem.domain))
        self.characteristic_polynomial = problem.own(problem.polynomial) if problem.factors else None
        self.unsolved = CAUSES.get(problem.unsolved or "")
        self.mean = sympy.ImmutableMatrix(list(map(problem.writer.formula, problem.mean))) if problem.mean else None
        self.scores = self.whitened = self.reconstruction = self.gram = self.gram_vectors = None

    def __repr__(self) -> str:
        outcome = self.unsolved or f"{len(self.cases)} case{'s' * (len(self.cases) > 1)}"
        return f"<Solution in {', '.join(map(str, self.parameters))}: {outcome}>"
