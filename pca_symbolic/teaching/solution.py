"""`solve`: the options are checked, the table is read, and it goes to the analysis that its entries need."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from ..errors import InputError, check_ddof
from ..numbers.typed.rationals import NumberError, parse_number
from ..pca.analysis import analyse
from ..report.catalogue import Catalogue
from ..report.numerals import Numerals
from ..report.saving import sources
from ..tables.dataset import Dataset
from ..tables.new_samples import check_mean, read_mean, read_new_samples
from ..tables.reading import read_dataset
from ..tables.written import FormulaError, Written, as_written
from .solution_values import Solution as Solution
from .solution_work import RationalWork
from .worked.page import Page
from .worked.parts import Request, chosen_parts

MOST_DIGITS = 1000
MOST_GRAM_SAMPLES = 256


def solve(
    data: Any,
    *,
    covariance: bool = False,
    mean: Any = None,
    given: Any = (),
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
) -> Solution:
    """The exact PCA of a file, nested lists, a NumPy array, a SymPy matrix or a data frame.

    The arguments are the options of ``pca-symbolic solve``. Bad input raises `InputError`.

    >>> solve([[-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]]).eigenvalues
    [2, 2/5]
    """
    check_ddof(ddof)
    if method not in ("eigen", "svd", "gram"):
        raise InputError(f"--method {method}: use eigen, svd or gram.")
    if method == "gram" and covariance:
        raise InputError("--method gram needs samples, and --covariance gives none. Leave out one of the two.")
    check_mean(mean, covariance=covariance, project=project)
    shown = chosen_parts(parts, samples=not covariance)
    if not isinstance(digits, int) or not 1 <= digits <= MOST_DIGITS:
        raise InputError(f"--digits {digits}: use a whole number from 1 to {MOST_DIGITS}.")
    if components is not None and variance is not None:
        raise InputError("--components and --variance both say how many components to keep. Give one of them.")
    target = None if variance is None else _share(variance)
    say = Catalogue(lang, "solve")
    conditions = list(given) if isinstance(given, list | tuple) else [] if given is None else [given]
    table = _read(
        read_dataset,
        data,
        covariance=covariance,
        variables_in_rows=variables_in_rows,
        columns=columns,
        drop_missing=drop_missing,
        all_rows=all_rows,
        encoding=encoding,
        sheet=sheet,
    )
    if components is not None and components not in range(1, table.p + 1):
        raise InputError(f"--components {components}: {table.source} has {table.p} variables, so use 1 to {table.p}.")
    request = Request(say, digits, method, shown, theory, int(ddof), components and int(components), target)
    if method == "gram":
        _check_gram_size(table.source, table.n)
    layout = {"in_rows": variables_in_rows, "encoding": encoding}
    new = None if project is None else _read(read_new_samples, project, table.variables, **layout)
    centre = None if mean is None else _read(read_mean, mean, table.variables)
    notices, inputs = [*table.notices, *(new.notices if new else ())], sources(data, project)
    if isinstance(table, Written) or isinstance(new, Written) or isinstance(centre, Written):
        from ..pca.formulas.problem import Problem
        from .solution_formulas import formula_solution

        problem = Problem(
            as_written(table),
            covariance=covariance,
            ddof=int(ddof),
            standardize=standardize,
            given=conditions,
            mean=as_written(centre) if centre else None,
        )
        return formula_solution(problem, as_written(new) if new else None, request, notices, inputs)
    if conditions:
        raise InputError(f"--given {conditions[0]}: {table.source} has no parameters. Leave that option out.")
    analysis = analyse(
        table, covariance=covariance, ddof=int(ddof), standardize=standardize, mean=centre.row(0) if centre else ()
    )
    kept = request.components if target is None else analysis.components_reaching(target)
    numerals = Numerals(digits, decimals=table.in_decimals)
    page = Page(analysis, request.say, numerals, kept, target, new=new, terse=request.terse)
    return Solution(RationalWork(page, request), notices, inputs)


def _read(reader: Callable[..., Dataset], *arguments: Any, **options: Any) -> Dataset | Written:
    try:
        return reader(*arguments, **options)
    except FormulaError as error:
        return error.table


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
