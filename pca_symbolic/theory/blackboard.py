"""The builder as the built-in derivations use it: in a course's notation, and with sentences from the catalogue."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ..reading.meaning.names import spelled
from ..report.document import Diagram, Figure, Text
from .builder import Derivation
from .notation import Notation
from .script import Citation, Example, Setting, Theorem


class Blackboard(Derivation):
    """Each title, reason and paragraph is the key of a sentence."""

    def __init__(self, name: str, notation: Notation, lang: str) -> None:
        super().__init__(name, lang=lang)
        self.name, self.title = name, self._say.plain(name)
        self._notation = notation
        self.columns = notation.columns

    def _text(self, text: str | Text) -> Text:
        layout = self._say.text("column" if self.columns else "row")
        key_given = isinstance(text, str) and text
        return super()._text(self._say.text(str(text), line=layout) if key_given else text)

    def _cited(self, name: str) -> Citation:
        return Citation(name) if name.startswith(("theorem:", "section:")) else super()._cited(name)

    def _remember(self, latex: str, symbol: Any) -> None:
        """Results are in the course's letters, and not in those of the module."""

    @contextmanager
    def result(self, key: str, setting: Callable[["Blackboard"], None] | None = None) -> Iterator[None]:
        """A theorem, which may start from one of `settings`."""
        name = getattr(setting, "__name__", "")
        shared = Setting((name, self.columns and name != "spectrum"), self._text(f"setting-{name}")) if name else None
        with self._within(Theorem(key, self._text(f"theorem-{key}"), self._text(f"then-{key}"), shared)) as theorem:
            if setting and shared:
                scope, self._into, self._scope = self._scope, shared.items, shared.key
                setting(self)
                self._into, self._scope = theorem.statement, scope
            yield

    def figure(self, key: str, draw: Callable[[Callable[[str], str]], Diagram]) -> None:
        self._add(Figure(draw(self._notation.plain), self._text(key)))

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
            r"X^T = V \Sigma U^T" if self.columns else r"X = U \Sigma V^T",
            "U^T U = I_r",
            "V^T V = I_r",
            r"\sigma_j > 0, \quad j = 1, \dots, r",
        )

    def example(self, roles: dict[str, str], note: str = "") -> None:
        """Which quantity of the user's data each symbol stands for, from here on."""
        names = {}
        for key, role in roles.items():
            name = spelled(self._statements(f"{key.replace('X', 'X^T') if self.columns else key} = 0")[0].left)
            assert name is not None
            family = key.endswith(("_i", "_j"))
            names[name.latex(0) + " family" if family else name.latex(len(name.scripts))] = role
        self._add(Example(names, self._text(note)))
