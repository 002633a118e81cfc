"""An answer inside a sentence. Words are dropped unless they could change a value, or say where one belongs."""

import re

_CJK = "\u3040-\u30fa\u3400-\u9fff"
_PIECE = re.compile(
    r"(?P<place>第 ?[0-9]+|[0-9]+ ?(?:番目|つ目)|[0-9](?:st|nd|rd|th)\b|主成分[0-9](?= |[はの:=为是])"
    r"|(?i:(?:pc|component|axis|part|sample) ?|(?:\\?lambda|\\?mu|eigenvalue|[a-zλμ])_?)"
    r"(?:[0-9]{1,2}(?![0-9]|[.,][0-9]|%|/)|\{[0-9]+\}))"
    r"|(?P<kept>\\(?:begin|end) *\{[a-zA-Z*]+\}(?:\{[lcr |]+\})?|\\(?!lambda|mu|Sigma)(?:[a-zA-Z]+|.)|ルート|根号"
    r"|[0-9.]*[0-9]\.?(?:[eE][+-]?[0-9]+)?|(?:(?:np|math)\.)?(?:(?i:sqrt)|(?:array|Matrix|float64|c)(?=\())"
    r"|\^ *\{?[Tt]\}?|[ᵀ¼-¾⅐-⅞]|[xX](?= *10 *\^))"
    rf"|(?:(?!ルート|根号|第 ?[0-9]|主成分[0-9][ はの:=为是])(?:[{_CJK}]|ー(?![0-9])))+"
    rf"|\\?[^\W\d_¼-¾⅐-⅞{_CJK}]+(?:['-][a-z]+)*\u0304?"
)
_RUN = re.compile(r"(?:[\s,、;。!]|\.(?=\s))*(?:\0(?:[\s,、;。!:=≈]|\.(?![0-9]))*)+")
MEANINGFUL = re.compile(
    r"\b(?:not?|never|n?or|n?either|than|between|minus|negat\w+|plus|times|over|divided|multipl\w+|root|squared?"
    r"|cubed?|half|twice|double|triple|repeated|inverse|reciprocal|normali[sz]\w+|scaled|hundred|thousand|million"
    r"|pi|sin|cos|tan|log|ln|exp)\b|n't|[π不非没或負负倍乗重割万千]|ない|なく|ません|または|か(?![らっ])|マイナス"
    r"|分[の之]|平方|(?<![征有])根|正規化|[位一]化"
)
_ORDINALS = ("first|第一", "second|第二", "third|第三", "fourth|第四")


def without_prose(text: str, shape: tuple[int, ...], places: dict[str, int]) -> str | None:
    """`places` gives each variable's position.

    >>> without_prose("The smaller one is 0.4, and the larger is 2.", (2,), {})
    'at2 = 0.4, at1 = 2.'
    """
    words: list[str] = []

    def masked(match: re.Match[str]) -> str:
        if match["kept"]:
            return match[0]
        words.append(match[0])
        return "\0"

    text = re.sub(r" *(?:per ?cent|パーセント)", "%", re.sub(r"\\text *\{([^{}]*)\}", r" \1 ", text.replace("\0", "?")))
    # A Latin word that touches a number or a bracket is a factor or a function, as in 2i and f(1).
    if re.search(r"[0-9](?![eE][+-]?[0-9]|st|nd|rd|th|sqrt|x *10)[a-zA-Z]|\b(?!c\()[a-z]\(", text):
        return None
    text = re.sub(r"\(((?:\0[ ,]*)+)\)", r" \1 ", _PIECE.sub(masked, text))
    values, runs = _RUN.split(text), []
    for run in _RUN.findall(text):
        runs.append(" ".join(words[: run.count("\0")]).casefold())
        del words[: run.count("\0")]
    marks = [_marks(run, shape[0], places) for run in runs]
    title = [not value.strip("([ ") for value in values[:-1]]
    inner = (run for run, mark, opens in zip(runs, marks, title, strict=True) if not (mark or opens))
    lone_letter = any(len(run) == 1 and run < "\u3000" for run in inner)
    dashed = any(re.match(r"[-+] ", value) for value in values[1:])
    if not runs or lone_letter or dashed or MEANINGFUL.search(" ".join(runs)):
        return None
    before = [mark for mark, value in zip(marks, values[1:], strict=True) if value.strip(")]. ")]
    after = [mark for mark, opens in zip(marks, title, strict=True) if not opens]
    parts = [value for value in values if value.strip("()[]. ")]
    if len(parts) > 1 and len(shape) == 1:
        for found, end in (before, -1), (after, 0):
            if len(found) == len(parts) and all(found):
                labels = iter(f"at{mark[end] + 1} = " for mark in found)
                return ", ".join(next(labels) + _balanced(part) for part in parts)
    if any(mark != sorted(mark) for mark in marks) or any(before[1:]) or (len(parts) > 1 and len(shape) > 1):
        return None
    return ", ".join(map(_balanced, parts))


def _balanced(part: str) -> str:
    """Without the bracket of a list that the words were inside."""
    excess = sum(map(part.count, "([")) - sum(map(part.count, ")]"))
    return re.sub(r"^ *[(\[]", "", part) if excess > 0 else re.sub(r"[)\]][. ]*$", "", part) if excess else part


def _marks(run: str, size: int, places: dict[str, int]) -> list[int]:
    """The positions that these words name, in their order."""
    patterns = {rf"(?<![a-z\\]){re.escape(name)}(?![a-z0-9_])": j for name, j in places.items()}
    patterns |= {ordinal: j for j, ordinal in enumerate(_ORDINALS)}
    found = {match.start(): j for pattern, j in patterns.items() for match in re.finditer(pattern, run)}
    found |= {match.start(): int(match[0]) - 1 for match in re.finditer("[0-9]{1,3}", run)}
    if not found:
        extremes = {"large|bigg|great|high|最大|大き|较大": 0, "small|least|lowe|最小|小さ|较小": size - 1}
        found = {match.start(): j for pattern, j in extremes.items() for match in re.finditer(pattern, run)}
    return [found[start] for start in sorted(found)]
