"""The questions that an exercise can ask, by the names that head the columns of an answers table."""

import re
import unicodedata
from dataclasses import dataclass

KINDS = ("mean", "covariance", "eigenvalues", "v", "ratios", "cumulative", "scores")
"""In the order of working, so that an answer can only depend on those before it."""
NAMES = "mean, covariance, eigenvalues, v1, v2, ..., ratios, cumulative, scores1, scores2, ..."

_OTHER_NAMES = {
    "mean": "means meanvector 平均 平均ベクトル 均值 均值向量",
    "covariance": "cov covariancematrix 共分散 共分散行列 分散共分散行列 协方差 协方差矩阵",
    "eigenvalues": "eigenvalue 固有値 特征值",
    "v": "w axis eigenvector 主軸 主轴 固有ベクトル 特征向量",
    "ratios": "ratio contributionratios explainedratio 寄与率 贡献率",
    "cumulative": "cumulativeratio cumulativeratios 累積寄与率 累计贡献率 累积贡献率",
    "scores": "score 主成分得点 得点 主成分得分 得分",
}
_KIND_OF = {name: kind for kind, names in _OTHER_NAMES.items() for name in (kind, *names.split())}


@dataclass(frozen=True)
class Question:
    kind: str
    component: int = 0
    """From 1, for an axis or its scores."""

    @property
    def name(self) -> str:
        return f"{self.kind}{self.component or ''}"

    @property
    def rank(self) -> tuple[int, int]:
        return KINDS.index(self.kind), self.component


def folded(heading: str) -> str:
    """A heading without its letter case, width, blanks and underscores."""
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", heading).casefold())


def question_named(heading: str) -> Question | None:
    """
    >>> question_named("V_2"), question_named("寄与率"), question_named("comment")
    (Question(kind='v', component=2), Question(kind='ratios', component=0), None)
    """
    unnumbered = re.sub(r"^(?:q|問)?\(?[0-9]{1,2}[.):]", "", folded(heading))
    match = re.fullmatch(r"(\D+)([1-9][0-9]{0,2})?", re.sub(r"^第([0-9]+)(\D+)", r"\2\1", unnumbered))
    if not match or (kind := _KIND_OF.get(match[1])) is None or bool(match[2]) != (kind in ("v", "scores")):
        return None
    return Question(kind, int(match[2] or 0))
