"""The ways in which authors define macros."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .excerpts import Excerpt

DEFINER = (
    r"\\(?P<definer>(?:new|renew|provide)(?:robustcmd|command)|DeclareRobustCommand|[gex]?def|let"
    r"|DeclareMathOperator|DeclarePairedDelimiter|(?:New|Renew|Declare)DocumentCommand)(?![A-Za-z])\*?"
)
_DEFINER = re.compile(DEFINER)
_NAME = re.compile(r"\s*(?:\{\s*(\\[A-Za-z@]+|\\.)\s*\}|(\\[A-Za-z@]+|\\.))")
_PARAMETERS = re.compile(r"[^{}\n]{0,60}")
_MEANING = re.compile(r"\s*+=?\s*(\\[A-Za-z@]+|\\.|\S)")
_BOLD_BOX = re.compile(r"\\(?:[mh]box|text)\s*\{\s*\\boldmath\s*(?:\$([^$]*)\$|\{\$([^$]*)\$\})\s*\}")
_SETTING = re.compile(
    r"""(?<![\w\\])["']?\\{0,2}(?P<name>[A-Za-z]+)["']?[ \t]*:[ \t]*\[?"""
    r"""(?P<quote>["'])(?P<body>[^\n]{0,300}?)(?P=quote)"""
)


@dataclass(frozen=True)
class Macro:
    name: str
    """With its backslash."""
    body: str
    arity: int = 0
    default: str | None = None
    """Of the first argument, if that is optional."""
    kind: Literal["plain", "provided", "alias", "paired", "unsupported"] = "plain"


def definition_at(excerpt: Excerpt, at: int) -> tuple[Macro | None, int] | None:
    """The definition that starts here and its end. One that only concerns TeX's internals gives no macro."""
    definer = _DEFINER.match(excerpt.text, at)
    named = definer and _NAME.match(excerpt.text, definer.end())
    if not definer or not named:
        return None
    found = _rest(definer, named[1] or named[2], excerpt, named.end())
    return (None, found[1]) if found and "@" in found[0].name + found[0].body else found


def _rest(definer: re.Match[str], name: str, excerpt: Excerpt, at: int) -> tuple[Macro, int] | None:
    word = definer["definer"]
    if word == "let":
        meaning = _MEANING.match(excerpt.text, at)
        return (Macro(name, meaning[1], kind="alias"), meaning.end()) if meaning else None
    arity, default, supported = 0, None, True
    if word.endswith("def") and (parameters := _PARAMETERS.match(excerpt.text, at)):
        arity, at = parameters[0].count("#"), parameters.end()
        supported = re.fullmatch(r"\s*(?:#\d\s*)*", parameters[0]) is not None
    elif word.endswith("DocumentCommand") and (signature := excerpt.group(at)):
        shape, at = re.fullmatch(r"\s*(?:O\{([^{}]*)\})?([m\s]*)", signature[0].text), signature[1]
        supported = shape is not None
        if shape:
            arity, default = shape[2].count("m") + (shape[1] is not None), shape[1]
    else:
        count, at = excerpt.option(at)
        if count is not None and re.fullmatch(r"\s*[0-9]\s*", count):
            arity = int(count)
            default, at = excerpt.option(at)
    if not (first := excerpt.argument(at)):
        return None
    body, at = first[0].text, first[1]
    if word == "DeclareMathOperator":
        return Macro(name, rf"\operatorname{'*' * definer[0].endswith('*')}{{{body}}}"), at
    if word == "DeclarePairedDelimiter":
        second = excerpt.argument(at)
        return second and (Macro(name, rf"\left{body} #1 \right{second[0].text}", 1, kind="paired"), second[1])
    body = _BOLD_BOX.sub(lambda box: rf"\boldsymbol{{{box[1] or box[2] or ''}}}", body)
    if not supported:
        return Macro(name, body, kind="unsupported"), at
    return Macro(name, body, arity, default, "provided" if word.startswith("provide") else "plain"), at


def definitions_in(excerpt: Excerpt) -> Iterator[tuple[Macro | None, int, int]]:
    """Each definition, with its start and its end."""
    at = 0
    while match := _DEFINER.search(excerpt.text, at):
        found = definition_at(excerpt, match.start())
        at = found[1] if found else match.end()
        if found:
            yield found[0], match.start(), at


def configured_macros(text: str) -> Iterator[Macro]:
    """The macros in front matter, a script or a code cell: TeX's definitions, and MathJax's or KaTeX's tables."""
    if re.search(r"\\\\(?:(?:re)?newcommand|def|DeclareMathOperator)\{?\\\\", text):
        text = text.replace("\\\\", "\\")
    yield from (macro for macro, _, _ in definitions_in(Excerpt.whole(text)) if macro)
    if table := re.search(r"(?i)\b(?:macros|math)[\"']?\s*:", text):
        for setting in _SETTING.finditer(text, table.end()):
            body = re.sub(r"\\\\(?=\S)", r"\\", setting["body"])
            if re.search(r"\\[A-Za-z]", body):
                yield Macro("\\" + setting["name"], body, max(map(int, re.findall(r"#([1-9])", body)), default=0))
