"""A formula as MathML Core, which is the part of MathML that Chromium implements.

latex2mathml writes for full MathML, so its tree is mended where the two differ.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import unescape
from itertools import zip_longest
from xml.etree.ElementTree import Element, fromstring, tostring

from latex2mathml.converter import convert_to_element

from .characters import spelt_out, width

_FENCES = {"p": ("(", ")"), "b": ("[", "]"), "v": ("|", "|")}
_SCRIPTS = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
_TALL = ("mfrac", "mtable", "munderover", "munder")
_OPENING = "([{⟨"
_LEADING = "=≈<>≤≥≠,;+−±×·⋅→⟶⇒⟹⟺" + _OPENING


def tree(latex: str, *, display: bool = False) -> Element:
    # A bracket stretches to its whole row, so each matrix needs a row of its own.
    latex = re.sub(r"\\begin\{([pbv])matrix\}", lambda m: rf"{{\left{_FENCES[m[1]][0]}\begin{{matrix}}", latex)
    latex = re.sub(r"\\end\{([pbv])matrix\}", lambda m: rf"\end{{matrix}}\right{_FENCES[m[1]][1]}}}", latex)
    latex = re.sub(r"(?<!\\left)(?<!\\right)\\[lr]Vert(?![a-zA-Z])", r"\\|", latex)
    latex = latex.replace(r"\operatorname*", r"\operatorname").replace(":=", "≔")
    root = convert_to_element(latex.strip() or "{}", display="block" if display else "inline")
    for element in root.iter():
        element.text = element.text and unescape(element.text)
        if element.text == "≔":
            element.tag, element.text, element.attrib = "mo", ":=", {"lspace": ".28em", "rspace": ".28em"}
    return root


@lru_cache(maxsize=4096)
def mathml(latex: str, *, display: bool = False) -> str:
    root = tree(latex, display=display)
    root.attrib = {"displaystyle": "true"} if display else {}
    for element in list(root.iter()):
        _mend(element)
    for element in root.iter():
        if element.tag in _SCRIPTS:
            # TeX puts no space around the signs in a script.
            for sign in (sign for script in element[1:] for sign in script.iter("mo")):
                sign.attrib |= {"lspace": "0", "rspace": "0"}
    return tostring(root, encoding="unicode", short_empty_elements=False)


def ems(rows: Iterable[Iterable[str]]) -> int:
    """About how wide a grid of HTML cells is set, erring on the wide side."""
    return 1 + round(_across((fromstring(f"<td>{spelt_out(cell)}</td>") for cell in row) for row in rows))


def _across(rows: Iterable[Iterable[Element]]) -> float:
    return sum(map(max, zip_longest(*([_ems(cell) + 1.3 for cell in row] for row in rows), fillvalue=0)))


def _ems(element: Element) -> float:
    if element.tag == "mtable":
        return _across(element)
    text = "".join([element.text or "", *(child.tail or "" for child in element)])
    inner = max(map(_ems, element)) if element.tag == "mfrac" else sum(map(_ems, element))
    return inner + (0.9 if element.tag == "mo" else 0.55) * width(text)


def _nucleus(element: Element) -> Element:
    return _nucleus(element[0]) if element.tag in _SCRIPTS else element


def _mend(element: Element) -> None:
    text = element.text or ""
    if element.tag in ("mi", "mo") and text in ("±", "∓", "⟶"):
        element.tag, element.attrib = "mo", {"lspace": "0.25em", "rspace": "0.25em", "stretchy": "false"}
    elif element.tag == "mi" and len(text) == 1 and "Α" <= text <= "Ω":
        element.set("mathvariant", "normal")
    elif element.tag == "mo" and text in ("⊤", "/", "∂", "∇", "…", "⋮", "⋱", "⋯"):
        element.tag, element.attrib = "mi", {} if text == "∂" else {"mathvariant": "normal"}
    elif element.tag == "mo" and text in ("‖", "|") and element.get("stretchy") != "true":
        element.attrib = {"stretchy": "false", "lspace": "0", "rspace": "0"}
    elif element.tag == "mover" and element[1].tag == "mo":
        element.set("accent", "true")
        element[1].set("stretchy", "false")
    elif element.tag == "mover" and element[1].tag == "mpadded":
        # The label of \xrightarrow, over an arrow that stretches only as a direct child.
        element[0] = Element("mo", stretchy="true", lspace="0.28em", rspace="0.28em")
        element[0].text = "→"
        element[1].attrib = {"lspace": "0"}
        element[1].insert(0, Element("mspace", width="0.4em"))
        element[1].append(Element("mspace", width="0.4em"))
    elif element.tag == "msub" and element[0].text in ("max", "min"):
        element.tag = "munder"
        element[0].set("movablelimits", "true")
    elif element.tag == "mtable" and element.find(".//mfrac") is not None:
        element.set("class", "roomy")
    if element.tag in ("mrow", "mtd", "mstyle"):
        _space(element)
        # Chromium gives a stretchy bracket the width of its largest size, however small it is drawn.
        if not any(inner.tag in _TALL for inner in element.iter()):
            for bracket in element.findall("mo[@fence='true']"):
                bracket.set("stretchy", "false")


def _space(row: Element) -> None:
    """Set signs and the names of functions as TeX does."""
    solid = [child for child in row if child.tag != "mspace"]
    for k, child in enumerate(solid):
        sign, before = _nucleus(child), solid[k - 1] if k else None
        if sign.tag != "mo" or not sign.text:
            continue
        leading = before is None or (before.tag in ("mo", "mi") and (before.text or "x") in _LEADING)
        if sign.text in "−+±" and leading:
            sign.attrib |= {"form": "prefix", "lspace": "0", "rspace": "0"}
        elif sign.text.isalpha() and sign.text.isascii():
            bracket = k + 1 < len(solid) and (solid[k + 1].text or "x") in _OPENING
            sign.attrib |= {"lspace": "0" if leading else "0.17em", "rspace": "0" if bracket else "0.17em"}
