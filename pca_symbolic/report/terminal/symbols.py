"""The Unicode spelling of LaTeX's symbols."""

import unicodedata
from contextlib import suppress


def _named(names: str, signs: str) -> dict[str, str]:
    return dict(zip(names.split(), signs, strict=True))


RELATIONS = {c: c for c in "=<>"} | _named(
    "approx le leq ge geq ne neq to rightarrow longrightarrow Rightarrow Longrightarrow implies iff Leftrightarrow "
    "Longleftrightarrow leftrightarrow in notin perp sim equiv mapsto mid propto ll gg leftarrow",
    "≈≤≤≥≥≠≠→→⟶⇒⟹⟹⟺⇔⟺↔∈∉⊥∼≡↦|∝≪≫←",
)
OPERATIONS = {"+": "+", "-": "−"} | _named("pm mp times cdot div", "±∓×·÷")
OPENING = {"(": "(", "[": "["} | _named("{ langle lVert lvert lfloor lceil", "{⟨‖|⌊⌈")
CLOSING = {")": ")", "]": "]"} | _named("} rangle rVert rvert rfloor rceil", "}⟩‖|⌋⌉")
ORDINARY = _named(
    "top partial nabla infty dots ldots cdots dotsc dotsb vdots ddots | Vert vert % & # _ $ prime ell circ",
    "ᵀ∂∇∞……⋯…⋯⋮⋱‖‖|%&#_$′ℓ°",
)
OPERATORS = {"sum": "∑", "prod": "∏"} | {
    name: name for name in ("det", "max", "min", "cos", "sin", "tan", "arctan", "log", "ln", "exp", "dim", "ker", "arg")
}
SPACES = {"quad": "  ", "qquad": "    ", ",": " ", ";": " ", ":": " ", " ": " ", "!": ""}
ACCENTS = _named("bar overline hat widehat tilde widetilde vec dot", "\u0304\u0304\u0302\u0302\u0303\u0303\u20d7\u0307")
MATRICES = {"matrix": ("", ""), "pmatrix": ("(", ")"), "bmatrix": ("[", "]"), "vmatrix": ("|", "|"), "cases": ("{", "")}
BLACKBOARD = str.maketrans("RQZNCE", "ℝℚℤℕℂ𝔼")
RAISED = dict(zip("0123456789+−=()Tᵀ′°*ijkmnp", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵀᵀ′°*ⁱʲᵏᵐⁿᵖ", strict=True))
LOWERED = dict(zip("0123456789+−=()aehijklmnoprstuvx,", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ,", strict=True))


def symbol(name: str) -> str:
    """An ordinary symbol or a Greek letter; an unknown command keeps its name, so that nothing is lost."""
    if name in ORDINARY:
        return ORDINARY[name]
    letter = name.removeprefix("var").upper().replace("LAMBDA", "LAMDA")
    with suppress(KeyError):
        return unicodedata.lookup(f"GREEK {'CAPITAL' if name[:1].isupper() else 'SMALL'} LETTER {letter}")
    return f"\\{name} "
