"""Which key each student is marked against: one for all, or their own variant from an exercise folder."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...errors import InputError, check_ddof
from ...pca.analysis import analyse
from ...tables.dataset import Dataset
from ...tables.files import read_grid
from ...tables.grid import listed, quoted
from ...tables.new_samples import check_mean, read_mean, read_new_samples
from ...tables.reading import read_dataset
from ..questions import VARIANCE, Question, folded
from ..roster import FILE_NAME, Roster, Student, share_of
from . import derived
from .key import Key
from .submissions import Script, latest
from .table import Answers


def read_key(
    data: Any,
    ddof: int,
    standardize: bool,
    project: Any = None,
    variance: object = VARIANCE,
    mean: Any = None,
    **table: Any,
) -> tuple[Key, Dataset]:
    check_ddof(ddof)
    check_mean(mean, covariance=(covariance := table.get("covariance", False)), project=project)
    dataset = read_dataset(data, **table)
    centre = () if mean is None else read_mean(mean, dataset.variables).row(0)
    analysis = analyse(dataset, covariance=covariance, ddof=int(ddof), standardize=standardize, mean=centre)
    layout = {"in_rows": table.get("variables_in_rows", False), "encoding": table.get("encoding")}
    new = None if project is None else read_new_samples(project, dataset.variables, **layout)
    return Key(analysis, new, share_of("--variance", variance)), dataset


def own_key(folder: Path, roster: Roster, student: Student) -> Key:
    options: dict[str, Any] = {"all_rows": True, "covariance": roster.covariance}
    # Every column is a variable, even if the teacher has called it "Year" or "Rank".
    options["columns"] = next((row.cells for row in read_grid(folder / student.data).rows), None)
    return read_key(
        folder / student.data, roster.ddof, roster.standardize, student.new or None, roster.variance, **options
    )[0]


def check_questions(questions: Iterable[Question], key: Key, source: str, *, exact: bool = False) -> None:
    analysis = key.analysis
    roots = [component.root for component in analysis.components]
    for question in questions:
        kind, k = question.kind, question.component
        if k > analysis.p:
            raise InputError(
                f"{source}: {question.name} is asked, but the data have {analysis.p} variables. Remove that "
                "question, or check whether the data need --variables-in-rows."
            )
        if kind in ("mean", "scores", "reconstruction") and not analysis.n:
            raise InputError(f"{source}: {question.name} needs samples, and --covariance gives none. Remove it.")
        if kind == "projected" and not key.new:
            raise InputError(f"{source}: {question.name} needs a new sample. Give it with --project.")
        if kind == "loadings" and not all(row[j] for j, row in enumerate(analysis.covariance)):
            raise InputError(f"{source}: a constant variable has no loadings. Remove {question.name}.")
        tied = roots[k - 1] in roots[k:] if kind == "reconstruction" else roots.count(roots[k - 1]) > 1
        if kind in derived.KINDS and tied:
            raise InputError(f"{source}: {question.name} is not unique, as its eigenvalue is repeated. Remove it.")
        needed = roots[k - 1 : k] if k else roots * (kind in ("eigenvalues", "ratios", "cumulative"))
        if exact and any(root.factor.degree not in (1, 2, 4) for root in needed):
            raise InputError(f"{source}: square roots cannot write {question.name} exactly. Leave out --exact.")


def check_matrix(answers: Answers, key: Key) -> None:
    unit = all(row[j] == 1 for j, row in enumerate(key.analysis.covariance))
    if answers.correlations and not (key.analysis.standardized or unit):
        raise InputError(
            f"{answers.source}: {quoted(answers.correlations)} names the correlation matrix, but the key is for the "
            "covariance matrix. Add --standardize, or change the heading."
        )


def own_variants(folder: Path, roster: Roster, answers: Answers) -> tuple[list[Script], list[str]]:
    """A script for each student of the roster, in order, and notices about strangers and those who gave none."""
    find = finder({student.name: student.aliases for student in roster.students})
    named = [(find(x.student, *x.aliases) if x.student else None, x) for x in answers.scripts]
    for name, script in named:
        if name and script.name and (other := find(script.name)) not in (None, name):
            raise InputError(
                f"{script.place}: in {folder / FILE_NAME}, {quoted(script.name)} is {quoted(str(other))} and not "
                f"{quoted(name)}. Correct the row."
            )
    scripts = {x.student: x for x in latest([replace(script, student=name) for name, script in named if name])}
    notices = [
        f"{x.place}: {quoted(x.student) if x.student else 'an empty name'} is not in {folder / FILE_NAME}, so I cannot "
        "tell which data they had. To have the row marked, spell the name as it is there."
        for name, x in named
        if not name
    ]
    if notices and not scripts:
        raise InputError(notices[0])
    # A stranger's row may be that of a student who seems to have given none.
    unread = dict.fromkeys(answers.questions if notices else (), "stranger")
    if absent := [student.name for student in roster.students if student.name not in scripts]:
        scripts |= {name: Script(name, dict.fromkeys(answers.questions, ""), unread=unread) for name in absent}
        fate = "left unread" if unread else "marked blank"
        notices.append(f"{answers.source}: no row for {listed(list(map(quoted, absent)))}; {fate}.")
    return [replace(scripts[x.name], aliases=(*scripts[x.name].aliases, *x.aliases)) for x in roster.students], notices


def finder(aliases: Mapping[str, Sequence[str]]) -> Callable[..., str | None]:
    """A function from the names in a row to the one student whom they mean, if there is one."""
    index: dict[str, set[str]] = {}
    for student, others in aliases.items():
        for spelling in (spelling for name in (student, *others) for spelling in _spellings(name)):
            index.setdefault(spelling, set()).add(student)

    def find(*names: str) -> str | None:
        if names[0] in aliases:
            return names[0]
        matches = (index.get(spelling, set()) for name in names for spelling in _spellings(name))
        return next((min(students) for students in matches if len(students) == 1), None)

    return find


def _spellings(name: str) -> list[str]:
    """A spreadsheet turns 007 into 7, a family name may come first or last, and an address may hold the number."""
    spellings = name, " ".join(sorted(name.casefold().replace(",", " ").split())), name.partition("@")[0]
    return [folded(spelling).lstrip("0") for spelling in spellings]
