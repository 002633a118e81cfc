"""The time to check a chapter, and ten times that chapter."""

import tempfile
from pathlib import Path

from _measure import side_by_side

from pca_symbolic import check

if __name__ == "__main__":
    notes = sorted((Path(__file__).parent.parent / "tests/checking/notes").glob("*.md"))
    chapter = "\n\n".join(path.read_text(encoding="utf-8") for path in notes)
    with tempfile.TemporaryDirectory() as folder:
        short, long = Path(folder, "short.md"), Path(folder, "long.md")
        short.write_text(chapter, encoding="utf-8")
        long.write_text("\n\n".join([chapter] * 10), encoding="utf-8")
        steps = len(check(short).steps)
        ten, one = side_by_side(lambda: check(long), lambda: check(short), 1)
    print(f"a chapter of {steps} steps: {one:.1f} s; ten times that: {ten:.1f} s, {ten / one:.1f} times as long")
