"""Every example of the page on notation is proved, by `prove` and by `check`."""

import re
from pathlib import Path

import pytest

from pca_symbolic import prove

PAGE = (Path(__file__).parents[2] / "docs" / "notation.md").read_text(encoding="utf-8")
DECLARATIONS = re.findall(r"^\| `([^`]+)` \|", PAGE, re.MULTILINE)
EXAMPLES = re.findall(r"^\| [^`|]+ \| `([^`]+)` \|(?: `([^`]+)`)? \|$", PAGE, re.MULTILINE)


def test_no_row_is_passed_over():
    rows = [line for line in PAGE.splitlines() if line.startswith("|") and "`" in line]
    assert DECLARATIONS and EXAMPLES and len(DECLARATIONS) + len(EXAMPLES) == len(rows)


@pytest.mark.parametrize(("example", "hypothesis"), EXAMPLES)
def test_the_example_is_proved(verdicts, example, hypothesis):
    given = [*DECLARATIONS, hypothesis] if hypothesis else DECLARATIONS
    assert prove(example, given).verdict == "proved"
    notes = "".join(f"<!-- pca: given {fact} -->\n" for fact in given) + f"\n$${example}$$\n"
    assert set(verdicts(notes)) == {"proved"}
