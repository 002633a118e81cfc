"""Find installed fonts that between them have every character of some text."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from matplotlib import font_manager

from ..characters import script_of

_PREFERRED = {
    "ja": ("Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic", "Meiryo", "IPAexGothic"),
    "zh": ("Noto Sans CJK SC", "Noto Sans SC", "PingFang SC", "Hiragino Sans GB", "Microsoft YaHei", "SimHei"),
    "zh-Hant": ("Noto Sans CJK TC", "Noto Sans TC", "PingFang TC", "Microsoft JhengHei"),
    "ko": ("Noto Sans CJK KR", "Noto Sans KR", "Apple SD Gothic Neo", "Malgun Gothic"),
}


def families_for(text: str) -> tuple[list[str], str]:
    """The families to try in turn, and the characters that no font has."""
    missing = {c for c in text if unicodedata.category(c) != "Cf" and not "\ufe00" <= c <= "\ufe0f"}
    preferred = ("DejaVu Sans", *_PREFERRED.get(script_of(text) or "", ()), *_PREFERRED["ja"])
    families = []
    for family in _installed(preferred):
        with suppress(OSError, RuntimeError, ValueError):
            path = font_manager.findfont(font_manager.FontProperties(family=[family]), fallback_to_default=False)
            font = font_manager.get_font(path)
            found = {c for c in missing if font.get_char_index(ord(c))}
            if found and font.scalable:
                families.append(family)
                missing -= found
        if not missing:
            break
    return families, "".join(sorted(missing))


def _installed(preferred: tuple[str, ...]) -> Iterator[str]:
    manager = font_manager.fontManager

    def names() -> list[str]:
        # Last Resort "has" every character, as a box; colour emoji fonts have no outlines.
        usable = {f.name for f in manager.ttflist if f.style == "normal" and f.weight in (400, "normal", "regular")}
        others = sorted(n for n in usable if not any(word in n for word in ("Last Resort", "LastResort", "Color")))
        return [*(name for name in preferred if name in usable), *others]

    yield from names()
    # matplotlib lists the fonts once and keeps the list, so it misses a font installed since.
    for path in sorted(set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}):
        with suppress(OSError, RuntimeError, ValueError):
            manager.addfont(path)
    yield from names()
