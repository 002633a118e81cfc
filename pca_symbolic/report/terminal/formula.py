"""Spell a formula in Unicode, from the same MathML tree that HTML shows."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from xml.etree.ElementTree import Element

from ..mathml import tree
from .atoms import Atom, Kind, bracketed, is_product, join, pieces, unit
from .boxes import Box, beside, fenced, grid, line, stacked

_SIGNS: dict[Kind, str] = {
    "relation": "=<>≈≤≥≠→⟶⇒⟹⟺⇔↔∈∉⊥∼≡↦∣∝≪≫←≺≻⪯⪰",
    "operation": "+−±∓×·÷⊗⊙",
    "open": "([{⟨⌊⌈",
    "close": ")]}⟩⌋⌉",
    "comma": ",;:",
    "operator": "∑∏",
}
_KINDS = {sign: kind for kind, signs in _SIGNS.items() for sign in signs}
_KINDS[":="] = "relation"
_PLAINER = str.maketrans({"⊤": "ᵀ", "⟂": "⊥", "~": "∼", "″": "′′", "‴": "′′′", "\u00a0": " "})
_ACCENTS = dict(zip("¯―^~→˙", "\u0304\u0304\u0302\u0303\u20d7\u0307", strict=True))
_SMALL = {
    "^": dict(zip("0123456789+−=()Tᵀ′°*ijkmnp", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵀᵀ′°*ⁱʲᵏᵐⁿᵖ", strict=True)),
    "_": dict(zip("0123456789+−=()aehijklmnoprstuvx,", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ,", strict=True)),
}
_MARKS = {"msub": "_", "munder": "_", "msup": "^", "msubsup": "_^", "munderover": "_^"}


@lru_cache(maxsize=4096)
def formula(latex: str) -> list[Box]:
    """The formula in pieces, between which a line may break."""
    if re.fullmatch(r"-?[\d.]+", latex):
        return [line(latex.replace("-", "−"))]
    return pieces(_atoms(tree(latex)))


def _atoms(elements: Iterable[Element]) -> list[Atom]:
    atoms: list[Atom] = []
    for element in elements:
        # The base of a script may be just the closing bracket, so it joins the row before the script is set.
        base, *scripts = list(element) if element.tag in _MARKS else [element]
        read = _read(base)
        atoms += [Atom(join(read))] if scripts and len(read) != 1 else read
        brackets = [k for k, atom in enumerate(atoms) if atom.kind in ("open", "close")][-2:]
        if len(brackets) == 2 and (atoms[start := brackets[0]].kind, atoms[-1].kind) == ("open", "close"):
            # A short bracket is one factor; a long one stays in pieces so that its line can break.
            inside = join(atoms[start + 1 : -1])
            if inside.width < 40 or inside.tall:
                atoms[start:] = [Atom(fenced(atoms[start].box.lines[0], inside, atoms[-1].box.lines[0]))]
        for mark, script in zip(_MARKS.get(element.tag, ""), scripts, strict=True):
            atoms.append(_script(atoms.pop(), _read(script), mark))
    return atoms


def _script(base: Atom, script: list[Atom], mark: str) -> Atom:
    if base.kind in ("fraction", "root"):
        base = bracketed(base)
    text = " ".join(join(script, tight=True).lines)
    if all(c in _SMALL[mark] for c in text):
        text = "".join(_SMALL[mark][c] for c in text)
    else:
        text = mark + (text if len(text) == 1 or text.isalnum() else f"({text})")
    rest = [" " * line(text).width] * (len(base.box.lines) - 1)
    column = Box((text, *rest) if mark == "^" else (*rest, text), base.box.baseline)
    return Atom(beside((base.box, column)), base.kind, scripted=True)


def _read(element: Element) -> list[Atom]:
    parts = list(element)
    match element.tag:
        case "mi" | "mn" | "mo" | "mtext":
            return [_sign(element)]
        case "mspace":
            ems = float(em[1]) if (em := re.fullmatch(r"([\d.]+)em", element.get("width", ""))) else 0
            return [Atom(line(" " * max(ems > 0, int(2 * ems))), "gap")]
        case "mfrac" if element.get("linethickness") == "0":
            return [Atom(stacked(grid([[join(_read(part))] for part in parts])))]
        case "mfrac":
            top, bottom = map(_read, parts)
            signless = top[1:] if top and top[0].kind == "operation" else top
            above = join(top) if is_product(signless) else unit(top)
            below = join(bottom) if len(bottom) == 2 and bottom[0].box.lines == ("∂",) else unit(bottom)
            return [Atom(beside((above, line("/"), below)), "fraction")]
        case "msqrt" | "mroot":
            degree = _script(Atom(line("")), _read(parts.pop()), "^").box if element.tag == "mroot" else line("")
            inside = _atoms(parts)
            scripted = len(inside) == 1 and inside[0].scripted
            radicand = bracketed(inside[0]).box if scripted else unit(inside, roots=False)
            root = Atom(beside((degree, line("√"), radicand)), "root")
            return [bracketed(root) if degree.width else root]
        case "mover" if parts[1].text in _ACCENTS and not (box := join(_read(parts[0]))).tall:
            return [Atom(line(re.sub(r"[^\W\d₀-ₜ]", rf"\g<0>{_ACCENTS[parts[1].text]}", box.lines[0])))]
        case "mover":
            base, label = join(_read(parts[0])), _read(parts[1])
            if base.lines == ("→",):
                return [Atom(line(f"─[{' '.join(join(label).lines)}]→"), "relation")]
            return [_script(Atom(base), label, "^")]
        case "mtable":
            return [Atom(stacked(grid([[join(_atoms(cell)) for cell in row] for row in parts])))]
        case "mphantom":
            return []
    if parts and parts[0].get("form") == "prefix":
        right = parts.pop().text if parts[-1].get("form") == "postfix" else ""
        return [Atom(fenced(parts[0].text or "", join(_atoms(parts[1:])), right or ""))]
    if parts and all(part.tag == "mi" and part.get("mathvariant") == "normal" for part in parts):
        return [Atom(join(_atoms(parts)))]
    return _atoms([element] if element.tag in _MARKS else parts)


def _sign(element: Element) -> Atom:
    # Few terminals have the bold, italic and other mathematical alphabets.
    text = re.sub("(?!𝔼)[𝐀-𝟿]", lambda letter: unicodedata.normalize("NFKC", letter[0]), element.text or "")
    text = text.translate(_PLAINER)
    if element.tag == "mtext":
        return Atom(line(text), "gap" if text == " " else "plain")
    named = re.fullmatch(r"[A-Za-z][A-Za-z\s]*" if element.tag == "mo" else "[a-z]{2,}", text)
    return Atom(line(text), "operator" if named else _KINDS.get(text, "plain"))
