"""What students add to an answer that is no part of it. Its numbers must not be taken for entries or for factors."""

import re

from .sentences import MEANINGFUL

_VALUE = r"[0-9]+(?:\.[0-9]+)?(?:/[0-9]+)?(?![0-9./])"
_SIZE = rf"(?<![a-zA-Z])[nN] *= *{_VALUE}"
_ROOT = rf"(?:λ|\\?lambda)_?\{{?[0-9]?\}}? *= *{_VALUE}"
_COUNT = re.compile(
    r"(?<![0-9.,/^*=:])(?<![=:] )\b[0-9]+ ?(?:(?:samples|observations|variables|eigenvalues|significant figures"
    r"|decimal places|sig(?:\.|nificant)? (?:figs?|digits))\b|[sd]\.? ?[fp]\b\.?|つの|個の)"
)
_REMARK = re.compile(r"(?<=[0-9)\]}%T'])\s*\(([^()]*)\)[\s.]*$")
_SPELT = ("one|一", "two|both|[二两]", "three|三", "four|四", "five|五")
_NAMED = re.compile(r"(?:pc ?|第 ?|[λv]_?)([0-9]+)|\b(first)\b|第([一二三])")
_REVERSING = re.compile(
    r"\b(?:drop|discard|remov|delet|omit|eliminat|fewer|less\b|under\b)|去掉|[删刪舍丢捨削除]|落と|少于|未満",
    re.IGNORECASE,
)
_DASHED = re.compile(r"(?:^|[,;、\n] *)(?:[^\W\d]\w*-(?=[0-9.])|(?<![,;、])(?<![,;、] )- )")


def without_asides(text: str, kind: str) -> str:
    """
    >>> without_asides("(0.6, 0.8) (λ1 = 12.5)", "v")
    '(0.6, 0.8)'
    """
    given = f"(?:{_SIZE}|{_ROOT})" if kind == "v" else _SIZE
    bare = re.sub(rf"\( *{given} *\)|^{given} *[,;:]|(?:[,;]|\b(?:for|with|when)) *{given}(?=[\s.]*$)", "", text)
    bare = re.sub(r"\( *\)", "", _COUNT.sub("", bare))
    return bare.strip() if re.search("[0-9]", bare) else text


def remark(text: str) -> re.Match[str] | None:
    """A last bracket with words or a named number in it."""
    found = _REMARK.search(text)
    named = found and re.fullmatch(rf" *[^\W\d][\w{{}}]* *= *{_VALUE} *", found[1])
    worded = found and re.match(r" *(?:sum|total|trace|cumulative|length|norm|合計|累積)", found[1], re.IGNORECASE)
    return found if named or worded else None


def has_dashes(text: str, size: int) -> bool:
    """Whether each entry has a dash that joins it to its label, or is a bullet, as likely as a minus.

    >>> has_dashes("PC1-88%, PC2-12%", 2), has_dashes("- 2\\n- 1", 2), has_dashes("x=-1, y=-2", 2)
    (True, True, False)
    """
    return size > 1 and len(_DASHED.findall(text)) == size


def counts_the_rest(text: str) -> bool:
    """Whether its number may be that of the components which are not kept."""
    return bool(_REVERSING.search(re.split(r"[,;、，(]| (?:as|since|because|and) ", text)[0]))


def count_in(text: str, most: int) -> str | None:
    """The one number of components that it names, apart from the shares that are its reasons.

    >>> count_in("Two of 3, as PC1 explains only 70%", 3), count_in("PC1 and PC2", 3)
    ('2', '2')
    """
    text = re.sub(rf"[0-9.]+ *\\?%|(?<![0-9])0?\.[0-9]+|(?:\bof|/) *{most}\b", " ", text.casefold())
    if MEANINGFUL.search(text.replace("主成分", " ")) or re.search(
        r"[-+*/^.]\s*[0-9]|[0-9]\s*[-+*/^]|\\|second|third|last", text
    ):
        return None
    named = {int(x[1] or "〇一二三".index(x[3] or "一")) for x in _NAMED.finditer(text)}
    text = _NAMED.sub(" ", text)
    counts = {*map(int, re.findall("[0-9]{1,9}", text))}
    counts |= {k for k, words in enumerate(_SPELT, 1) if re.search(rf"(?<![a-z])(?:{words})(?![a-z])", text)}
    plain = not re.sub(r"\b(?:keep|only|the|just|and|principal|components?)\b|主成分|のみ|だけ|[\s,.、と和]", "", text)
    if not counts and len(named) == 1 and re.fullmatch(r"\s*(?:up to|主成分まで)[\s.。]*", text):
        counts = named
    if not counts and plain and named and max(named) == len(named):
        counts = {len(named)}
    return str(*counts) if len(counts) == 1 else None
