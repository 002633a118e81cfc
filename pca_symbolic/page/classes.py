"""One student's practice, and a teacher's class. Both go through the folder that `exercise` writes."""

import csv
import json
from collections.abc import Iterable, Sequence
from pathlib import Path

import pca_symbolic

from ..errors import InputError
from .requests import Reply, Request, download, zipped

_OVERRIDES = ("student", "question", "answer", "read as", "points", "comment")


def _write_table(path: Path, rows: Iterable[Sequence[str]]) -> None:
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        csv.writer(file).writerows(rows)


def _shown(path: Path) -> str:
    """The body of a whole HTML file."""
    return path.read_text(encoding="utf-8").partition("<body>")[2].rpartition("</body>")[0]


def practise(request: Request) -> Reply:
    """The sheet and its key, and a mark for each answer in the field `answers`."""
    folder, answers = Path("exercise"), json.loads(request.fields.get("answers") or "{}")
    request.run("exercise", output=str(folder), count="1", format="html")
    roster = json.loads((folder / "exercise.json").read_text(encoding="utf-8"))
    items, (student,) = roster["items"], roster["students"]
    _write_table(
        folder / "answers.csv", [["student", *items], [student["student"], *(answers.get(x, "") for x in items)]]
    )
    grades = pca_symbolic.grade(folder)
    marks = [
        {"item": item, "answer": answers.get(item, ""), "verdict": mark.verdict, "readAs": mark.read_as}
        | {"html": mark._repr_html_()}
        for item, mark in grades.marks[student["student"]].items()
    ]
    return {
        "sheet": _shown(folder / "sheet.html"),
        "key": _shown(folder / "key.html"),
        "marks": marks,
        "score": f"{float(grades.scores[student['student']]):.3g} / {grades.out_of}",
        "data": download(student["data"], (folder / student["data"]).read_bytes())["download"],
    }


def set_exercises(request: Request) -> Reply:
    folder = Path("exercises")
    notices = request.run("exercise", output=str(folder))
    return download("exercises.zip", zipped(folder.iterdir(), Path())) | {"notices": notices}


def mark(request: Request) -> Reply:
    """The field `overrides` holds the teacher's rows. They come back with one more for each answer that is unread."""
    data, out = _exercise(request), Path(".marked")
    out.mkdir()
    overrides, save = out / "overrides.csv", request.fields.get("save")
    own = json.loads(request.fields["overrides"]) if request.fields.get("overrides") else []
    kept = [row for row in _overrides_in(data / "overrides.csv") if row[:3] not in [x[:3] for x in own]]
    _write_table(overrides, [_OVERRIDES, *kept, *own])
    options = {"overrides": str(overrides), "marks": str(out / "marks.csv"), "output": str(out / "report.html")}
    if request.files.get("--working"):
        options["working"] = str(request.folder("--working", "workings"))
    if save == "zip":
        options["feedback"] = str(out / "feedback")
    elif save == "json":
        options["output"] = str(out / "marks.json")
    namesake = any(Path(file["name"]).exists() for file in request.files.get("answers", ()))
    notices = request.run("grade", str(data), *request.paths("answers", "answers" if namesake else "."), **options)
    notices = [notice for notice in notices if "--overrides" not in notice]
    if save == "zip":
        return download("feedback.zip", zipped(out.rglob("*"), out))
    if save:
        return download(f"marks.{save}", (out / f"marks.{save}").read_bytes())
    return {"html": _shown(out / "report.html"), "overrides": _overrides_in(overrides), "notices": notices}


def _exercise(request: Request) -> Path:
    """The folder that `exercise` wrote, zipped or as its files, or else one data file."""
    folder = request.folder("exercise", "set")
    folders, files = sorted(folder.rglob("exercise.json")), [x for x in folder.rglob("*") if x.is_file()]
    if len(folders) == 1:
        return folders[0].parent
    if len(files) != 1:
        raise InputError("give the zip of one set of exercises, all the files of its folder, or one data file.")
    return files[0].rename(files[0].name)


def _overrides_in(path: Path) -> list[list[str]]:
    from ..tables.files import read_grid

    if not path.is_file():
        return []
    grid = read_grid(path, is_header=lambda row: "question" in map(str.casefold, row.cells))
    header, *rows = (row.cells for row in grid.rows)
    records = (dict(zip(map(str.casefold, header), row, strict=False)) for row in rows)
    return [[record.get(name, "") for name in _OVERRIDES] for record in records]
