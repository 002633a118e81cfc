"""The questions that an exercise can ask, by the names that head the columns of an answers table."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from ..errors import InputError
from ..tables.grid import quoted

KINDS = (
    *("mean", "covariance", "eigenvalues", "v", "ratios", "cumulative", "keep"),
    *("scores", "loadings", "reconstruction", "projected", "working"),
)
"""In the order of working, so that an answer can only depend on those before it."""
NUMBERED = ("v", "scores", "loadings", "reconstruction", "projected")
NAMES = (
    "mean, covariance, eigenvalues, v1, v2, ..., ratios, cumulative, keep, scores1, ..., loadings1, ..., "
    "reconstruction1, ..., projected1, ..., working"
)
VARIANCE = Fraction(4, 5)
"""The share of the variance that `keep` must reach, unless the teacher sets another."""

_OTHER_NAMES = {
    "mean": "means meanvector 平均 平均ベクトル 均值 均值向量",
    "covariance": "cov covariancematrix 共分散 共分散行列 分散共分散行列 协方差 协方差矩阵 "
    "correlation correlationmatrix 相関行列 相关矩阵",
    "eigenvalues": "eigenvalue 固有値 特征值",
    "v": "w axis eigenvector 主軸 主成分軸 主轴 固有ベクトル 特征向量",
    "ratios": "ratio contributionratios explainedratio 寄与率 贡献率",
    "cumulative": "cumulativeratio cumulativeratios 累積寄与率 累计贡献率 累积贡献率",
    "scores": "score 主成分得点 得点 主成分得分 得分",
    "keep": "主成分数 主成分个数",
    "loadings": "loading 負荷量 主成分負荷量 因子負荷量 载荷 主成分载荷",
    "reconstruction": "再構成 主成分までの再構成 重构 主成分重构",
    "projected": "射影 主成分への射影 投影 主成分投影",
    "working": "derivation 計算過程 導出 解题过程 推导",
}
_KIND_OF = {name: kind for kind, names in _OTHER_NAMES.items() for name in (kind, *names.split())}


@dataclass(frozen=True)
class Question:
    kind: str
    component: int = 0
    """From 1, for the kinds in `NUMBERED`. A reconstruction uses so many components."""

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
    if not match or (kind := _KIND_OF.get(match[1])) is None:
        return None
    component = int(match[2] or kind in ("loadings", "reconstruction", "projected"))
    return Question(kind, component) if bool(component) == (kind in NUMBERED) else None


def named_questions(names: str | Iterable[str], *, skipped: str | None = None) -> list[Question | None]:
    """The value of --questions, with None for each name that is `skipped`."""
    given = [name.strip() for name in (names.split(",") if isinstance(names, str) else names) if name.strip()]
    for name in given:
        if name != skipped and question_named(name) is None:
            raise InputError(f"--questions: there is no question called {quoted(name)}. Choose from {NAMES}.")
    questions = list(map(question_named, given))
    if skipped and (twice := next((x for x in questions if x and questions.count(x) > 1), None)):
        raise InputError(f"--questions: {twice.name} is named twice. Write {skipped} for a column to pass over.")
    return questions
