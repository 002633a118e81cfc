"""How its sentence presents a formula."""

import re
from dataclasses import dataclass, replace

from .phrases import alternatives, pattern, says, starts_with

_LIST = re.compile(r"(?:\s*(?:[,，、と]|かつ|および|且|和)?\s*@)*")
_MOST_QUOTED = 40


@dataclass(frozen=True)
class Cue:
    stance: str = ""
    """One of "define", "where", "suppose", "constraint", "case", "cite", "conclude" and "mention"; or empty."""
    words: str = ""
    adjacent: bool = False
    """Whether the words are surely about this formula, and not about something between."""
    plain: bool = True
    """Whether the sentence asserts it without a hedge."""

    @property
    def introduces(self) -> bool:
        return self.stance in ("define", "where", "suppose", "constraint", "case")


def cue_of(before: str, after: str, display: bool) -> Cue:
    cue = _nearest(before, after, display)
    # "Such that" supposes nothing by itself: it may be part of a definition, a goal or an "if".
    if cue.introduces and starts_with("attaches", cue.words):
        own = before + "@" + after
        return replace(cue, plain=cue.plain and says("governs", own) and not has_an_if(before))
    return cue


def has_an_if(before: str) -> bool:
    opens = any(x.lastgroup == "case" and says("if", x[0]) for x in alternatives("before").finditer(before))
    return opens or says("ends-an-if", before)


def _nearest(before: str, after: str, display: bool) -> Cue:
    if says("mentions-before", before) or starts_with("mentions-after", after):
        return Cue("mention", " ".join(before[-_MOST_QUOTED:].split()[-2:]) or after[:_MOST_QUOTED].strip(), True)
    plain = not says("hedge", before) and not says("hedge", after.partition("@")[0][:_MOST_QUOTED])
    # In "@ のとき @、@ のとき @", the second formula is no item of a list of cases.
    listed = None if says("follows-a-case", before) else _LIST.match(after)
    start = listed.end() if listed else 0
    verb = pattern("holds").match(after, start)
    if verb and (found := pattern("sought").match(after, verb.end())):
        return Cue("constraint", after[start : found.end()].strip(), True, plain)
    found = verb and alternatives("after").match(after, verb.end())
    found = found if found and found.lastgroup != "cite" else alternatives("after").match(after, start)
    # In "したがって … より", what is displayed is still a conclusion.
    if found and not (display and found.lastgroup == "cite"):
        return Cue(str(found.lastgroup), found[0].strip(), True, plain)
    for found in reversed(list(alternatives("before").finditer(before))):
        stance, gap = str(found.lastgroup), before[found.end() :]
        # "The outer product satisfies" asserts, and "let A satisfy" supposes.
        if display and found[0] in ("满足", "滿足") and "已知" not in before:
            earlier = {x.lastgroup for x in alternatives("before").finditer(before[: found.start()])}
            if not earlier or (earlier.isdisjoint(("define", "suppose", "where")) and "conclude" in earlier):
                break
        if found[0] == "satisfies" and (verb := pattern("supposes-that").search(before[: found.start()])):
            return Cue("case" if says("if", verb[1]) else "suppose", verb[1], True, plain)
        if stance == "conclude":
            return Cue(stance, found[0], True, plain)
        # "If a = b, @" states a consequence, and "if a = b and @" a second condition.
        consequence = (
            stance in ("case", "cite", "constraint")
            and gap.rstrip().endswith((",", "，"))
            and (display or "@" not in gap)
        )
        finished = display and "@" in gap and "and" not in gap.rpartition("@")[2]
        if starts_with("tight", gap) and not consequence and not finished:
            return Cue(stance, found[0], True, plain)
        if finished and not gap.rpartition("@")[2].strip():
            break
        if stance in ("define", "where") or (stance == "suppose" and found[0].lower() != "with"):
            return Cue(stance, found[0], not display and starts_with("loose", gap), plain)
    return Cue(plain=plain)
