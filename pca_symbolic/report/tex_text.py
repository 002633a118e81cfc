"""Users' text as LaTeX that prints it and does nothing else.

Only the Computer Modern and AMS outline fonts are used, because every TeX has them: T1 and TS1 symbols
would need lmodern or cm-super. CJK characters stay as they are. Any other character becomes \\pcaglyph,
which sets it where the engine and a font can, and prints its code point where not.
"""

import unicodedata
from functools import cache

from .characters import is_cjk, printable


def _pairs(characters: str, spellings: str, template: str) -> dict[str, str]:
    return {c: template % spelling for c, spelling in zip(characters, spellings.split(), strict=True)}


_SPELLINGS = {
    **{c: "\\" + c for c in "#%&"},
    # The typewriter font is the one OT1 font with real glyphs for these, so they can be searched and copied.
    **{c: rf"\texttt{{\char{ord(c)}}}" for c in '\\^_~"'},
    **_pairs("$`[]*", r"\char36 \char18 [ ] *", "{%s}"),
    **_pairs("ßæÆœŒøØłŁı¡¿…", "ss ae AE oe OE o O l L i textexclamdown textquestiondown dots", r"{\%s}"),
    **_pairs("–—‘’“”‐‑\u00a0\u00ad", r"-- --- ` ' `` '' - - ~ \-", "{%s}"),
    **_pairs("<>|{}−°′″℃℉", r"< > | \{ \} - ^\circ ' '' ^\circ\mathrm{C} ^\circ\mathrm{F}", r"\ensuremath{{%s}}"),
    **_pairs(
        "αβγδεζηθικλμµνξπρςστυφχψωϵϕΓΔΘΛΞΠΣΥΦΨΩ",
        "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu mu nu xi pi rho varsigma sigma tau "
        "upsilon varphi chi psi omega epsilon phi Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega",
        r"\ensuremath{\%s}",
    ),
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)),
    **_pairs(
        "±∓×÷·•≈≠≤≥∞√∂∇∑∈→←↑↓↔⇒†‡§¶£¥®✓ℓ¬∆⋮⋯⋱★○△□",
        "pm mp times div cdot bullet approx ne le ge infty surd partial nabla Sigma in to leftarrow uparrow "
        "downarrow leftrightarrow Rightarrow dagger ddagger mathsection mathparagraph mathsterling yen circledR "
        "checkmark ell neg Delta vdots cdots ddots bigstar bigcirc triangle square",
        r"\ensuremath{{\%s}}",
    ),
    **_pairs("½⅓⅔¼¾", "12 13 23 14 34", r"\ensuremath{\frac%s}"),
    "€": r"{\leavevmode\ooalign{C\cr\kern-.05em\raise.1ex\hbox{\scalebox{.7}[.8]{=}}\cr}}",
    "‰": r"\%\textsubscript{0}",
    **dict.fromkeys("\u2002\u2003\u2009\u202f", r"\,"),
    # Joiners and variation selectors have no ink of their own.
    **dict.fromkeys("\u200b\u200c\u200d\ufe0e\ufe0f\ufeff", "{}"),
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c", "`'^~=u.\"rHv", strict=True))
_BELOW = {"\u0323": "d", "\u0327": "c", "\u0331": "b"}
_LIGATURES = {"--", "''", ",,"}
_LONGEST_RUN = 20


def escape(text: str) -> str:
    text = printable(text)
    # Chinese uses the Western quotation marks and dashes, but at full width.
    wide = "“”‘’—…" if any(map(is_cjk, text)) else ""
    pieces: list[str] = []
    for word in text.split(" "):
        letters: list[str] = []
        for k, c in enumerate(word):
            if c in _ACCENTS and k and word[k - 1].isascii() and word[k - 1].isalpha():
                letters[-1] = rf"\{_ACCENTS[c]}{{{letters[-1]}}}"
                continue
            if len(word) > _LONGEST_RUN and k and k % 4 == 0 and not is_cjk(c) and not is_cjk(word[k - 1]):
                letters.append(r"\pcabreak{}")
            if word[k - 1 : k + 1] in _LIGATURES:
                letters.append(r"\kern0pt{}")
            letters.append(c if c in wide else _character(c))
        pieces.append("".join(letters))
    return " ".join(pieces)


@cache
def _character(c: str) -> str:
    if c in _SPELLINGS:
        return _SPELLINGS[c]
    if c.isascii() or is_cjk(c):
        return c
    kind, plain = unicodedata.decomposition(c).partition(" ")[0], unicodedata.normalize("NFKC", c)
    if kind in ("<super>", "<sub>"):
        return rf"\text{kind[1:-1]}script{{{''.join(map(_character, plain))}}}"
    if kind == "<compat>" and plain.isascii() and plain.isalnum():
        return plain
    return rf"\pcaglyph{{{ord(c):04X}}}" if (accented := _accented(c)) is None else accented


def _accented(c: str) -> str | None:
    base, *marks = list(unicodedata.normalize("NFD", c))
    if not marks or not base.isalpha() or not all(mark in _ACCENTS or mark in _BELOW for mark in marks):
        return None
    if base.isascii() and sum(mark in _ACCENTS for mark in marks) <= 1:
        letter = "\\" + base if base in "ij" and marks[-1] in _ACCENTS and len(marks) == 1 else base
        for mark in reversed(marks):
            letter = rf"\{(_ACCENTS | _BELOW)[mark]}{{{letter}}}"
        return letter
    if marks == ["\u0301"] and base in _SPELLINGS:
        return rf"\ensuremath{{\acute{{{_SPELLINGS[base]}}}}}"
    return None
