"""Read a LaTeX formula with pylatexenc, and spell it in Unicode."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from pylatexenc import latexwalker, macrospec

from . import symbols
from .atoms import Atom, Kind, bracketed, is_product, join, pieces, unit
from .boxes import Box, beside, fenced, grid, line, stacked

_FRACTIONS = ("frac", "tfrac", "dfrac")
_WORDS = ("text", "textrm", "textbf", "textit", "mbox")
_STYLES = ("mathbf", "mathrm", "mathsf", "mathit", "mathcal", "mathbb", "boldsymbol", "operatorname")
_SILENT = re.compile(r"(display|text)style|(no)?limits|[bB]igg?[lr]?|middle")
_KINDS: tuple[tuple[Kind, dict[str, str]], ...] = (
    ("relation", symbols.RELATIONS),
    ("operation", symbols.OPERATIONS),
    ("open", symbols.OPENING),
    ("close", symbols.CLOSING),
    ("operator", symbols.OPERATORS),
    ("gap", symbols.SPACES),
)


def formula(latex: str) -> list[Box]:
    """The formula in pieces, between which a line may break."""
    if re.fullmatch(r"-?[\d.]+", latex):
        return [line(latex.replace("-", "−"))]
    nodes = latexwalker.LatexWalker(latex, latex_context=_context()).get_latex_nodes()[0]
    return pieces(_atoms(nodes))


@cache
def _context() -> Any:
    arguments = {
        **dict.fromkeys(_FRACTIONS, "{{"),
        **dict.fromkeys((*_WORDS, *_STYLES, *symbols.ACCENTS, "phantom"), "{"),
        **dict.fromkeys(("sqrt", "xrightarrow"), "[{"),
        "operatorname": "*{",
        "\\": "[",
    }
    context = macrospec.LatexContextDb()
    context.add_context_category("formulas", macros=[macrospec.MacroSpec(*item) for item in arguments.items()])
    context.set_unknown_macro_spec(macrospec.MacroSpec(""))
    context.set_unknown_environment_spec(macrospec.EnvironmentSpec(""))
    return context


def _tokens(nodes: Iterable[Any]) -> Iterator[Any]:
    """Nodes, with each run of characters cut into numbers and single characters."""
    for node in nodes:
        if isinstance(node, latexwalker.LatexCharsNode):
            yield from re.findall(r"(?<![_^])\d+(?:\.\d+)?|\S", node.chars)
        elif node is not None:
            yield node


def _atoms(nodes: Iterable[Any]) -> list[Atom]:
    return _sequence(deque(_tokens(nodes)))


def _sequence(tokens: deque[Any]) -> list[Atom]:
    """Read up to the end, or up to the \\right that closes this sequence."""
    atoms: list[Atom] = []
    while tokens and (name := getattr(tokens[0], "macroname", None)) != "right":
        token = tokens.popleft()
        if name == "left":
            left, inside = _delimiter(tokens), join(_sequence(tokens))
            if tokens:
                tokens.popleft()
            atoms.append(Atom(fenced(left, inside, _delimiter(tokens))))
        elif _is(token, "^_") and tokens:
            atoms.append(_script(atoms.pop() if atoms else Atom(line("")), _read(tokens.popleft()), token))
        elif (read := _read(token)) and _takes_script(tokens) and len(read) > 1 and name is None:
            atoms.append(Atom(join(read)))
        elif read and read[-1].kind == "close" and (start := _opening(atoms)) is not None:
            inside = join(atoms[start + 1 :])
            # A short bracket is one factor; a long one stays in pieces so that its line can break.
            if inside.width < 40 or inside.tall:
                atoms[start:] = [Atom(fenced(atoms[start].box.lines[0], inside, read[-1].box.lines[0]))]
            else:
                atoms += read
        else:
            atoms += read
    return atoms


def _is(token: Any, signs: str) -> bool:
    # pylatexenc's nodes raise when compared with a string.
    return isinstance(token, str) and token in signs


def _takes_script(tokens: deque[Any]) -> bool:
    return bool(tokens) and _is(tokens[0], "^_")


def _opening(atoms: list[Atom]) -> int | None:
    """The bracket that the next one closes, unless a long bracket lies between them."""
    last = next((k for k in reversed(range(len(atoms))) if atoms[k].kind in ("open", "close")), None)
    return last if last is not None and atoms[last].kind == "open" else None


def _delimiter(tokens: deque[Any]) -> str:
    sign = join(_read(tokens.popleft())).lines[0] if tokens else "."
    return "" if sign == "." else sign


def _script(base: Atom, script: list[Atom], mark: str) -> Atom:
    if base.kind in ("fraction", "root"):
        base = bracketed(base)
    text, small = " ".join(join(script, tight=True).lines), symbols.RAISED if mark == "^" else symbols.LOWERED
    if all(c in small for c in text):
        text = "".join(small[c] for c in text)
    else:
        text = mark + (text if len(text) == 1 or text.isalnum() else f"({text})")
    rest = [" " * line(text).width] * (len(base.box.lines) - 1)
    column = Box((text, *rest) if mark == "^" else (*rest, text), base.box.baseline)
    return Atom(beside((base.box, column)), base.kind, scripted=True)


def _read(token: Any) -> list[Atom]:
    if isinstance(token, latexwalker.LatexGroupNode):
        return _atoms(token.nodelist)
    if isinstance(token, latexwalker.LatexEnvironmentNode):
        return [_matrix(token)]
    if isinstance(token, latexwalker.LatexCharsNode):
        return _atoms([token])
    if isinstance(token, latexwalker.LatexMacroNode):
        arguments = token.nodeargd.argnlist if token.nodeargd else []
        if arguments and token.macroname != "\\":
            return _command(token.macroname, arguments)
        return [] if _SILENT.fullmatch(token.macroname) else [_sign(token.macroname, symbols.symbol(token.macroname))]
    if not isinstance(token, str):
        return []
    if token in (",", ";", ":"):
        return [Atom(line(token), "comma")]
    return [_sign(" " if token == "~" else token, token.replace("'", "′"))]


def _sign(name: str, otherwise: str) -> Atom:
    return next((Atom(line(table[name]), kind) for kind, table in _KINDS if name in table), Atom(line(otherwise)))


def _command(name: str, arguments: list[Any]) -> list[Atom]:
    if name in _WORDS:
        return [Atom(line(re.sub(r"\\(\W)|[{}$]", lambda m: m[1] or "", arguments[-1].latex_verbatim())))]
    last = _read(arguments[-1])
    if name in _FRACTIONS:
        top = _read(arguments[0])
        signless = top[1:] if top and top[0].kind == "operation" else top
        above = join(top) if is_product(signless) else unit(top)
        below = join(last) if len(last) == 2 and last[0].box.lines == ("∂",) else unit(last)
        return [Atom(beside((above, line("/"), below)), "fraction")]
    if name == "sqrt":
        degree = _script(Atom(line("")), _read(arguments[0]), "^").box.lines[0] if arguments[0] else ""
        radicand = bracketed(last[0]).box if len(last) == 1 and last[0].scripted else unit(last, roots=False)
        root = Atom(beside((line(degree + "√"), radicand)), "root")
        return [bracketed(root) if degree else root]
    if name == "xrightarrow":
        notes = "; ".join(" ".join(join(_read(note)).lines) for note in reversed(arguments) if note)
        return [Atom(line(f"─[{notes}]→"), "relation")]
    if name == "phantom":
        return []
    box = join(last)
    if name in symbols.ACCENTS and not box.tall:
        return [Atom(line(re.sub(r"[^\W\d₀-ₜ]", lambda m: m[0] + symbols.ACCENTS[name], box.lines[0])))]
    if name == "mathbb":
        return [Atom(line(box.lines[0].translate(symbols.BLACKBOARD)))]
    if name == "operatorname":
        return [Atom(box, "operator")]
    return [Atom(box)] if is_product(last) and name == "mathrm" else last


def _matrix(node: Any) -> Atom:
    rows: list[list[deque[Any]]] = [[deque()]]
    for token in _tokens(node.nodelist):
        if _is(token, "&"):
            rows[-1].append(deque())
        elif getattr(token, "macroname", None) == "\\":
            rows.append([deque()])
        else:
            rows[-1][-1].append(token)
    if len(rows) > 1 and not any(rows[-1]):
        rows.pop()
    left, right = symbols.MATRICES.get(node.environmentname, ("", ""))
    return Atom(fenced(left, stacked(grid([[join(_sequence(cell)) for cell in row] for row in rows])), right))
