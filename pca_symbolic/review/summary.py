"""One line that says how much was verified, so that silence is not taken for approval, and how to verify more."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations

from ..report.catalogue import Catalogue
from .findings import place, visible
from .givens import givens
from .steps import CheckedFile, Step
from .verdicts import VERDICTS
from .wording import say

_ALWAYS = "proved", "conditional", "assumed", "unread"
_MOST_CANDIDATES = 12


def summary(files: Sequence[CheckedFile], lang: str = "en") -> str:
    words, steps = Catalogue(lang, "check"), [step for file in files for step in file.steps]
    tally, unreadable = Counter(step.verdict for step in steps), sum(bool(file.error) for file in files)
    listed = (x for x in VERDICTS if tally[x] or x in _ALWAYS)
    counts = words.joined(words.text("summary-count", n=tally[x], verdict=say(x, lang)) for x in listed)
    parts = [words.text(f"summary-{('none', 'step', 'steps')[min(len(steps), 2)]}", n=len(steps), counts=counts)]
    if claims := len(steps) - tally["assumed"]:
        parts.append(words.text("summary-share", percent=100 * tally["proved"] // claims))
    gain, lines = max((best_givens(file.steps) for file in files), key=lambda x: x[0], default=(0, {}))
    if gain:
        own = (words.text("summary-line", directive=f"pca: given {x}", place=place(step)) for x, step in lines.items())
        parts.append(words.text("summary-advice", n=gain, lines=words.joined(own, "summary-and")))
    if silenced := sum(bool(step.silenced) for step in steps):
        parts.append(words.text("summary-silenced", n=silenced))
    if unreadable:
        parts.append(words.text("summary-file" + "s" * (unreadable > 1), n=unreadable))
    return visible("".join(map(str, words.joined(parts, "sentence-gap"))))


def best_givens(steps: Sequence[Step]) -> tuple[int, dict[str, Step]]:
    """The one or two lines that leave the most steps with nothing more to need, each with the first that needs it."""
    lines, first, wanted = dict[str, str](), dict[str, Step](), defaultdict[frozenset[str], int](int)
    for step in (step for step in steps if step.verdict == "conditional"):
        lines = givens(step) | lines
        for need in (need for need in step.needs if need in lines):
            first.setdefault(lines[need], step)
        if step.needs and all(need in lines for need in step.needs):
            wanted[frozenset(lines[need] for need in step.needs)] += 1
    often = sorted(first, key=lambda line: -sum(n for own, n in wanted.items() if line in own))[:_MOST_CANDIDATES]

    def gain(chosen: Sequence[str]) -> int:
        return sum(n for own, n in wanted.items() if own <= set(chosen))

    best = max([*combinations(often, 1), *combinations(often, 2)], key=gain, default=())
    return gain(best), {line: step for line, step in first.items() if line in best}
