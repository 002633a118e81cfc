"""What each view opens on. The build works these out with the code that the worker runs."""

import json
from pathlib import Path
from typing import Any

from pca_symbolic import exercise, solve
from pca_symbolic.page.tasks import answer
from pca_symbolic.report.catalogue import Catalogue
from pca_symbolic.theory.names import NAMES

_FOLDER = Path(__file__).parent.parent / "examples"
_AMBIGUOUS = 's05,"65, 67",[106.7 53; 53 51],"138.7, 19.0","(0.856, 1/2√5)","0.88, 0.12"\n'


def _text(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def worked(lang: str) -> dict[str, Any]:
    """For each view, its fields, its files as text, and the reply to them; and the titles of the chapter."""
    # The mean is right, and the covariance has the other divisor.
    slipped = solve(exercise(count=1, seed=1).data["s01"], ddof=1)
    answers = {"mean": str(tuple(slipped.mean)), "covariance": str(slipped.matrix.tolist())}
    views: dict[str, tuple[str, dict[str, str], dict[str, tuple[str, str]]]] = {
        "check": ("check", {"name": "notes.md", "text": _text("notes.md")}, {}),
        "solve": ("solve", {"text": _text("marks.csv").replace(",", "\t")}, {}),
        "derive": ("derive", {"name": NAMES[0]}, {}),
        "practise": ("practise", {"--seed": "1", "answers": json.dumps(answers, separators=(",", ":"))}, {}),
        "class": (
            "mark",
            {},
            {
                "exercise": ("marks.csv", _text("marks.csv")),
                "answers": ("answers.csv", _text("answers.csv") + _AMBIGUOUS),
            },
        ),
    }
    found = {}
    for view, (task, fields, files) in views.items():
        sent = {slot: [{"name": name, "bytes": text.encode()}] for slot, (name, text) in files.items()}
        reply = json.loads(answer({"task": task, "lang": lang, "fields": fields, "files": sent}))
        if "error" in reply:
            raise RuntimeError(f"the example of {view}: {reply['error']}")
        found[view] = {"fields": fields, "files": files, "reply": reply}
    say = Catalogue(lang, "derive")
    return {"views": found, "chapter": [[name, say.plain(name)] for name in (*NAMES, "all")]}
