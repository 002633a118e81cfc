"""What letters customarily stand for, and a hypothesis that rests on no more than that."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from ..latex.terms import relation_latex
from ..reading.facts import Fact, Origin
from ..terms import terms as t

_CUSTOMS = {
    "projector": "H",
    "symmetric": r"[SCKDH]|\\Sigma|\\Lambda|\\Omega|\\Psi|Var|Cov",
    "covariance": r"[SCR]|\\Sigma",
    "orthonormal": "[PQUVWE]",
    "data": "[XYZ]",
    "unit": "[uvweaq]",
    "diagonal": r"D|\\Lambda",
    "rows": "[PW]",
    "mean": r"\\bar|\\mu",
    "expected": r"\\mu",
    "oblong": r"[XU]|\\Phi",
    "weight": "[VRW]",
    "noise": r"\\(?:var)?epsilon",
    "response": "[yYt]",
    "eigenvalue": r"\\lambda",
    "count": "[nN]",
    "sigma": r"\\sigma",
}
_LETTERS = {role: re.compile(rf"(?<![a-zA-Z\\_])(?:{letters})(?![a-zA-Z])") for role, letters in _CUSTOMS.items()}
_HINTS = {"symmetric": "symmetric", "eigenvectors": "eigen"} | dict.fromkeys(("unit", "orthonormal", "rows"), "unit")


@dataclass(frozen=True)
class Hypothesis:
    tag: str
    """The word for it in the table of phrases."""
    about: t.Ref
    words: str
    left: t.Term
    right: t.Term
    usual: bool = False
    likely: bool = True
    """Whether it fits the letters. Where shapes are declared and every fact is given, letters say little."""
    sign: str = "="

    def is_hinted(self, hints: Collection[tuple[str, str]]) -> bool:
        """Whether the author may mean it."""
        always = self.tag in ("centred", "uncorrelated", "diagonal") or looks(self.about, "projector")
        # The word that hints at a basis is about the eigenvectors beside the data.
        if self.tag in ("orthonormal", "rows") and looks(self.about, "data") and 1 not in self.about.shape:
            return False
        return always or is_hinted(self.about.symbol, _HINTS.get(self.tag, ""), hints)

    def fact(self) -> Fact:
        relation = t.Relation(self.sign, self.left, self.right)
        label = f"{self.words}: {relation_latex(relation)}"
        return Fact(relation, label, Origin.USUAL if self.usual else Origin.POSSIBLE, (label,))


def is_hinted(symbol: t.Symbol, kind: str, hints: Collection[tuple[str, str]]) -> bool:
    return any((letter, kind) in hints for letter in re.findall(r"\\[A-Za-z]+|[A-Za-z]", symbol.name))


def looks(member: t.Ref, role: str) -> bool:
    """Judged by its letter, or by that of a variance. What a subscript or an argument says does not count."""
    return _LETTERS[role].search(re.split(r"[_(]|\\frac|\\nabla", member.symbol.name)[0]) is not None


def written_terms(part: t.Term | t.Relation) -> list[t.Term]:
    """Its terms, without looking into definitions."""
    return [term for child in t.children(part) for term in (child, *written_terms(child))]
