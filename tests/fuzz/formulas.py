"""LaTeX to fuzz with: the parser's own vocabulary, a grammar over it, and the labelled steps."""

from pathlib import Path

from fuzz.soup import ODD
from hypothesis import strategies as st
from review.labelled import labelled_steps

from pca_symbolic.latex import vocabulary

TESTS = Path(__file__).parent.parent
GIVEN = [
    r"X \in \mathbb{R}^{n \times p}",
    r"S \in \mathbb{R}^{p \times p}",
    r"w \in \mathbb{R}^p",
    r"x_i \in \mathbb{R}^p",
    r"\lambda \in \mathbb{R}",
    r"A \in \mathbb{R}^{2 \times 2}",
]
ATOMS = r"X S w x_i x_1 x_j \bar{x} \lambda A I n p i 0 1 2 0.5 99999 \pi \infty \theta \mathbf{1} S_{ij} \dots".split()  # noqa: SIM905
FORMS = r"""
@+@ @-@ @~@ @~@ -@ (@) @\cdot~@ @/@ \frac{@}{@} {@}^{@} (@)^T (@)^{-1} (@)^2 (@)^{1/2} (@)' {@}_{@} (@)_{ij} \sqrt{@}
\sqrt[@]{@} \|@\| \|@\|_F^2 |@| \langle~@,@\rangle \sum_{i=1}^n@ \sum_{i=@}^{@}@ \sum_j@ \prod_{i=1}^{@}@ \sum_{i\ne~j}@
\operatorname{tr}(@) \det(@) \operatorname{diag}(@) \operatorname{diag}(@,\dots,@) \operatorname{rank}(@) \exp(@)
\log(@) \cos(@) \operatorname{Var}(@) \operatorname{Cov}(@,@) E[@] \nabla_w(@) \frac{\partial~@}{\partial~@}
\frac{d}{d\lambda}(@) \max_w@ \arg\min_{@=@}@ (@,@) [@,\dots,@] @+\dots+@ \begin{pmatrix}@&@\\@&@\end{pmatrix}
\begin{vmatrix}@\\@\end{vmatrix} \begin{bmatrix}@&\cdots&@\\\vdots&\ddots&\vdots\\@&\cdots&@\end{bmatrix} \overline{@}
f(@) \left.@\right|_{w=@} @\pm~@ \underbrace{@}_{@} \mathbb{R}^{@\times~@} @\%
""".split()  # noqa: SIM905
"""@ is a hole, and ~ a blank."""
SIGNS = ["=", "=", "=", "=", r"\le", ">", r"\ne", ":=", r"\approx", r"\in", r"\perp", r"\succeq", r"\propto", r"\sim"]
JOINTS = [r"\Rightarrow", r"\iff", r"\\", r",\quad", r"\text{ s.t. }", r"\text{ where }", r"\forall"]
COMMANDS = sorted(
    {
        *vocabulary.SYMBOLS,
        *vocabulary.FONTS,
        *vocabulary.SIZES,
        *vocabulary.DECORATIONS,
        *vocabulary.ALTERING,
        *vocabulary.ACCENT_COMMANDS,
        *(rf"\operatorname{{{name}}}" for name in (*vocabulary.FUNCTIONS, *vocabulary.OPTIMA)),
        *(rf"\{end}{{{name}}}" for end in ("begin", "end") for name in ("pmatrix", "array", "cases", "aligned")),
    }
)
STRUCTURE = r"{ } ( ) ^ _ ^T & \\ , + - \frac \over \text \sqrt \not \underset \overset \bf \begin \ % $ #".split()  # noqa: SIM905
TOKENS = [*(ATOMS + STRUCTURE + SIGNS) * 8, *JOINTS, *COMMANDS, *ODD, *" " * 20]

STEPS = [formulas for _, _, formulas in labelled_steps()]
"""The givens, and the claim last."""


@st.composite
def _filled(draw, parts):
    first, *rest = draw(st.sampled_from(FORMS)).replace("~", " ").split("@")
    return first + "".join(f" {draw(parts)} {piece}" for piece in rest)


expressions = st.recursive(st.sampled_from(ATOMS), _filled, max_leaves=6)
relations = st.tuples(expressions, st.sampled_from(SIGNS), expressions).map(" ".join)
arguments = relations | st.tuples(relations, st.sampled_from(JOINTS + SIGNS), relations).map(" ".join)
