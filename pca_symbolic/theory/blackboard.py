"""The builder as the built-in derivations use it: in a course's notation, and with sentences from the catalogue."""

from ..reading.meaning.names import spelled
from ..report.document import Text
from .builder import Derivation
from .notation import Notation
from .script import Example


class Blackboard(Derivation):
    """Each reason and each paragraph is the key of a sentence."""

    def __init__(self, name: str, notation: Notation, lang: str) -> None:
        super().__init__(name, lang=lang)
        self.title = self._say.plain(name)
        self._notation = notation
        self.columns = notation.columns

    def _text(self, text: str | Text) -> Text:
        layout = self._say.text("column" if self.columns else "row")
        key_given = isinstance(text, str) and text
        return super()._text(self._say.text(str(text), line=layout) if key_given else text)

    def divisor_is_positive(self) -> None:
        self.given(r"n \in \mathbb{N}")
        if self._notation.latex(self._notation.divisor).endswith("1"):
            self.given("n > 1")

    def data_matrix(self) -> None:
        """X, with n samples of p variables. In the columns layout, X^T here comes out as the course's X."""
        self.given(r"X^T \in \mathbb{R}^{p \times n}" if self.columns else r"X \in \mathbb{R}^{n \times p}")
        self.divisor_is_positive()

    def singular_values(self) -> None:
        """The thin singular value decomposition of X, which has rank r."""
        self._unused(r"\sigma_j", "U", "V", r"\Sigma")
        self.given(r"U \in \mathbb{R}^{n \times r}", r"V \in \mathbb{R}^{p \times r}", r"\sigma_j \in \mathbb{R}")
        self.define(r"\Sigma = \operatorname{diag}(\sigma_1, \dots, \sigma_r)")
        self._exists(
            "singular values",
            {"X": "X", "U": "U", "V": "V", r"\sigma": r"\sigma_j"},
            "existence of the SVD",
            r"X^T = V \Sigma U^T" if self.columns else r"X = U \Sigma V^T",
            "U^T U = I_r",
            "V^T V = I_r",
            r"\sigma_j > 0, \quad j = 1, \dots, r",
        )

    def example(self, roles: dict[str, str]) -> None:
        """Which quantity of the user's data each symbol stands for, from here on."""
        names = {}
        for key, role in roles.items():
            name = spelled(self._statements(f"{key.replace('X', 'X^T') if self.columns else key} = 0")[0].left)
            assert name is not None
            family = key.endswith(("_i", "_j"))
            names[name.latex(0) + " family" if family else name.latex(len(name.scripts))] = role
        self._items.append(Example(names))
