"""Tell words from mathematics, where delimiters are missing or cannot be trusted."""

import re

CJK = r"\u3001-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af"
_NOT_WORDS = re.compile(
    r"\\(?:text[a-z]*|[mh]box|math[a-z]+|operatorname\*?|label|tag\*?|begin|end|color|(?:short)?intertext)"
    r"\s*\{(?:[^{}]|\{[^{}]*\})*+\}|\\[A-Za-z]+"
)
_WORD = re.compile(
    rf"[{CJK}]|(?<![\w{{^])(?:(?i:and|the|is|are|of|for|to|in|or|so|we|if|then|thus|hence|where|with|let|that|per|each"
    r"|therefore|since|gives|but)(?![\w}^(])|[A-Za-z][a-z]{2,}+[,.]? +[a-z]{3,}+(?![\w(^]))"
)
_SENTENCE = re.compile(rf"(?<![A-Za-z])(?:[A-Za-z]{{2,}}+[,.:]? +){{3}}[A-Za-z]{{2}}|[{CJK}]{{6}}|^#+ ", re.M)
_SIGN = re.compile(r"\\[A-Za-z|]|[\^_=<>≤≥≈]")


def has_words(text: str) -> bool:
    return _WORD.search(_NOT_WORDS.sub("~", text)) is not None


def has_sentence(text: str) -> bool:
    return _SENTENCE.search(_NOT_WORDS.sub("~", text)) is not None


def has_signs(text: str) -> bool:
    return _SIGN.search(text) is not None
