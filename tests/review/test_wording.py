import json
import re
from pathlib import Path

import pytest

from pca_symbolic import check
from pca_symbolic.reading.meaning.choices import WAYS
from pca_symbolic.review.verdicts import CODES, MEANINGS, VERDICTS
from pca_symbolic.review.wording import say

SHAPES = r"Let $A \in \mathbb{R}^{n \times p}$, $x \in \mathbb{R}^p$ and $y \in \mathbb{R}^p$. Then" + "\n\n"
SLIPS = [
    r"\det(A) = \det(A^T)",
    r"\operatorname{tr}(A) = 1",
    r"A^{-1} x = y",
    r"x^T y = \frac{1}{y}",
    r"\frac{1}{3} = 0.35",
    r"\bar{z} = \sum_{i=1}^n z_i",
    r"\sum_{i=1}^n z_j = 0",
]
LANGUAGES = pytest.mark.parametrize("lang", ["ja", "zh"])


@pytest.fixture(scope="module")
def report():
    return check(Path(__file__).parent / "notes", text="\n\n# Next\n\n".join(f"{SHAPES}$${x}$$" for x in SLIPS))


@LANGUAGES
def test_every_finding_is_translated(report, lang):
    findings = [step for step in report.steps if step.code]
    english = {x for step in findings for x in (step.reason, step.note, *step.readings, *step.needs) if x}
    english |= {*CODES.values(), *MEANINGS.values(), *VERDICTS, *(way for ways in WAYS.values() for way in ways)}
    assert len(findings) > 10 and not [text for text in english if say(text, lang) == text]


@LANGUAGES
@pytest.mark.parametrize("format", ["text", "github", "sarif", "html", "markdown", "latex"])
def test_each_format_follows_the_language(report, lang, format):
    text = report.render(format, lang=lang)
    assert {"ja": "両辺が一致しません", "zh": "两边不相等"}[lang] in text
    assert not re.search("two sides|Counterexample|Left side|claims are", text)


def test_json_keeps_its_english_for_programs():
    (step,) = json.loads(check(text="$$A (B + C) = A B - A C$$").render("json", lang="ja"))["files"][0]["steps"]
    assert (step["verdict"], step["reason"], step["message"]) == (
        "refuted",
        "the two sides differ",
        "両辺が一致しません",
    )


def test_a_sentence_is_translated_whole_or_not_at_all():
    assert say("the two sides differ, unless the moon is full", "ja") == "the two sides differ, unless the moon is full"
    assert say(r"U_{\text{is reduced}} is n×k (line 5)", "zh") == r"U_{\text{is reduced}} 是 n×k（第 5 行）"
