"""Which column answers which question, where a heading holds the whole question or only its number."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache

from ...errors import InputError
from ...report.catalogue import languages, sentences
from ...tables.grid import listed, quoted
from ..questions import NUMBERED, Question, named_questions, question_named
from ..student_columns import is_student_heading

_RESPONSE = re.compile(r"(?:response|antwort|réponse|respuesta|解答|回答|答案|作答) ?([0-9]+)")
_PROMPT = re.compile(r"(?:question|frage|pregunta|問題|问题|试题) ?([0-9]+)")
TIME = re.compile(
    r"timestamp|(?:completion|submission|last modified) (?:time|date)|completed|submitted(?: at| on)?|date|time"
    r"|タイムスタンプ|完了時刻|受験完了|完了日時|提出日時|时间戳记?|完成时间|完成于|提交(?:答卷)?时间"
)
_BOOKKEEPING = re.compile(
    r"(?:total |quiz )?(?:score|points|grade|feedback)(?: ?/ ?[0-9.,]+)?|state|status|started(?: on)?|start time"
    r"|time taken|duration|grade posted time|institution|department|groups?|section|class|right answer [0-9]+"
    r"|(?:points|feedback|点数|フィードバック|分数|反馈) - .*|.* \[(?:score|feedback|スコア|フィードバック|得分|反馈)\]"
    r"|.*(?:comments?\b|remarks?\b|感想|コメント|備考|备注).*|notes?|スコア|総得点|合計点数|開始(?:時刻|日時)|最終変更時刻"
    r"|状態|ステータス|所要時間|継続時間|評点.*|正解 ?[0-9]+|クイズのフィードバック|总分|开始时间|状态|成绩.*|所用时间"
)
_ASKING = re.compile(r"\b(?:find|compute|calculate|give|what|list|how|show|write|enter|determine)\b|求|答え|示|计算")
_COVARIANCE = "covariance|共分散|协方差"
_CORRELATION = "correlation ?matrix|相関行列|相关(?:系数)?矩阵"
_TOPICS = {
    "working": r"working|derivation|your work|計算過程|導出|途中式|过程|推导",
    "keep": r"how many|number of (?:principal )?components|いくつ|何個|主成分の?個?数|多少个|几个|个数",
    "cumulative": r"cumulative|累積|累[计积]",
    "ratios": r"\bratios?\b|proportion|(?:percent\w*|share|fraction) of|explained|寄与率|贡献率",
    "loadings": r"loading|負荷量|载荷",
    "reconstruction": r"reconstruct|再構成|復元|重[构建]",
    "projected": r"\bnew (?:sample|data|point|observation)|新しい|新的?样本",
    "scores": r"\bscores?\b|得[点分]",
    "v": r"eigenvector|\baxis\b|direction|固有ベクトル|主(?:成分)?[軸轴]|特征向量",
    "eigenvalues": r"eigenvalue|固有値|特征[值根]",
    "covariance": f"{_COVARIANCE}|{_CORRELATION}",
    "mean": r"\bthe (?:sample )?means?\b|\bmean (?:vector|of)|^means?\b|平均|均值",
}
"""A question mentions what it starts from, so the topics latest in the working come first."""
_ORDINALS = {"first": 1, "largest": 1, "leading": 1, "second": 2, "third": 3, "fourth": 4, "一": 1, "二": 2, "三": 3}
_COMPONENT = re.compile(
    r"\b(first|largest|leading|second|third|fourth)(?:[ -]largest)? (?=principal|component|eigen|axis|unit|pc)"
    r"|第 ?([0-9]|[一二三])|(?:\b(?:pc|axis|component) ?|(?<![a-z])[vwzλ]\}?_?\{?)([1-9])(?![0-9])"
    r"|\b([1-4])(?:st|nd|rd|th)"
)


def plainly(heading: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", heading[:2000]).casefold().split())


def asks_for_correlations(heading: str) -> bool:
    text = plainly(heading)
    return bool(re.search(_CORRELATION, text)) and not re.search(_COVARIANCE, text)


def is_response(heading: str) -> bool:
    return _RESPONSE.fullmatch(plainly(heading)) is not None


def may_hold_answers(heading: str) -> bool:
    text = plainly(heading)
    return bool(text) and not (is_student_heading(heading) or TIME.fullmatch(text) or _BOOKKEEPING.fullmatch(text))


def question_in(heading: str, wording: Mapping[str, str] = {}) -> Question | None:
    """`wording` holds the teacher's own words for each question.

    >>> question_in("Q4. Find the eigenvector of the largest eigenvalue.").name, question_in("寄与率(%)").name
    ('v1', 'ratios')
    """
    text = plainly(heading)
    if not may_hold_answers(heading):
        return None
    own = [name for name, words in wording.items() if _letters(words) and _letters(words) in _letters(text)]
    label = re.split(r": |:(?![ -~])", re.sub(r"^(?:q|問)? ?\(?[0-9]+[.):]? ", "", text))[0]
    if question := question_named(max(own, key=lambda name: len(wording[name])) if own else label):
        return question
    parts = re.split(r"(?<=[.?!])\s|[。?]", text)
    asked = [*filter(_ASKING.search, parts), text]
    ours = (kind for words, kind in _sheets_wording() if words in _letters(text))
    topics = (
        kind for part in asked for kind, words in _TOPICS.items() if re.search(words, re.sub(r"\(.*?\)", "", part))
    )
    components = [_ORDINALS.get(word) or int(word) for word in map("".join, _COMPONENT.findall(text))]
    kind = next(ours, None) or next(topics, "v" if re.search("principal component|主成分", text) else "")
    if kind in NUMBERED:
        return Question(kind, components[0]) if len(set(components) - {0}) == 1 else question_named(kind)
    # "The ratio of the first component" asks for one number, and these questions for all of them.
    return None if not kind or (len(set(components)) == 1 and kind not in ("keep", "working")) else Question(kind)


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, plainly(text)))


@cache
def _sheets_wording() -> list[tuple[str, str]]:
    """The longest stretch of each question that holds no formula."""
    asks = ((key, text) for lang in languages() for key, text in sentences(lang, "exercise").items())
    found = (
        (re.split(r"\$.*?\$|<<\w+>>", text), key[4:]) for key, text in asks if key[4:] in _TOPICS and key[:4] == "ask-"
    )
    return [(words, kind) for parts, kind in found if len(words := max(map(_letters, parts), key=len)) > 12]


def answer_columns(
    header: Sequence[str],
    first: Sequence[str],
    given: str | Sequence[str] | None,
    expected: Sequence[Question],
    wording: Mapping[str, str],
) -> dict[Question, int]:
    """`first` is a row of cells, `given` is --questions, and `expected` is what the exercise asked."""
    responses = [j for j, heading in enumerate(header) if is_response(heading)]
    candidates = responses or [j for j, heading in enumerate(header) if may_hold_answers(heading)]
    if given is not None:
        questions = named_questions(given, skipped="-")
        if len(questions) != len(candidates):
            raise InputError(
                f"--questions names {len(questions)}, but {len(candidates)} columns may hold answers: "
                f"{listed([quoted(header[j]) for j in candidates])}. Name each in order, with - for one to pass over."
            )
        return {question: j for question, j in zip(questions, candidates, strict=True) if question}
    # Moodle can put the text of each question beside its response.
    prompts = {
        x[1]: cell for cell, heading in zip(first, header, strict=False) if (x := _PROMPT.fullmatch(plainly(heading)))
    }
    found: dict[Question, list[int]] = {}
    for j, heading in enumerate(header):
        text = prompts.get(re.sub(r"\D", "", plainly(heading)), "") if j in responses else heading
        if question := (question_named(text) if may_hold_answers(text) else None) or question_in(text, wording):
            found.setdefault(question, []).append(j)
    if not found and len(responses) == len(expected):
        return dict(zip(expected, responses, strict=True))
    columns = {}
    for question, places in found.items():
        named = [j for j in places if question_named(header[j])]
        if len(named) > 1:
            raise InputError(f"two columns are both {question.name}. Keep one of them.")
        if len(named or places) == 1:
            columns[question] = (named or places)[0]
    return columns
