"""The output of `derive`, read from its visible text alone.

It runs from the sentence that opens it to the one that closes it. In between, a comment has no say: a formula is given
if a fixed lead-in stands before it, or if it defines a new letter with ``:=``, and every other display must be proved.
A theorem's hypotheses end with its proof, and what it states is judged there.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...latex import tree
from ...latex.parser import parse
from .passages import Directive, Formula, Passage, Prose

# The words of report/languages/*/derive.toml, without spaces, and with ¶ before each paragraph.
_MARKS = re.compile(
    r"(?P<opens>Everydisplayedformulabelowisproved|以下に別行で示す式は、定義|以下单独成行的公式，除注明)"
    r"|(?P<closes>Thekernelhasprovedeachofthe|証明カーネルが証明したものである|均已由证明内核根据)"
    r"|(?P<fresh>Fromhereon,allsymbolsarenew|ここから記号をすべて改める|从这里起，所有符号重新约定)"
    r"|(?P<theorem>¶(?:Theorem|定理)[\d.]+[(（])|¶(?:Setting|設定|设定)(?P<setting>\d+)[(（]"
    r"|(?P<cites>[Ii]nSetting\d+[,.]|設定\d+のもとで|在设定\d+下)|(?P<proof>¶(?:Proof\.|証明．|证明：))"
    r"|(?P<example>¶(?:Withyourdata(?::|,at)|Inthenumericalexample,|数値例[：（で]|代入所给数据(?:：|，当)|在数值算例中))"
)
_LET = re.compile(r"(?:[¶.]Let|,let|ここでは|[¶。，]设)$")
_MORE = re.compile(r"[,、，]|,?and")
_GIVES = re.compile(r"(?:[¶.,][Dd]efine|[¶.,][Ss]upposethat|次のように定める。|次を仮定する。|[¶。，](?:定义|假设))¶?$")
_EXISTS = re.compile(r"(?:canbechosensothat|次を満たすように選べる。|可以选取它们，使得)¶?$")
_CONDITIONS = re.compile(r"¶(?:Sideconditions:|付帯条件：|附加条件：)[^¶]*$")
_WRAPPED = re.compile(r"\\begin\{aligned\}(.*)\\end\{aligned\}", re.S)
_REASON = re.compile(r"&&\s*\\text\{[^{}]*\}")
_TOKENS = re.compile(r"\\(?:begin|end)\b|(?P<row>\\\\(?!\s*&))|\\.|[{}]")
_REFUSAL = "a comment has no say in a derivation: state the hypothesis in the text, or remove the directive"


def unsealed(passages: Sequence[Passage]) -> tuple[Passage, ...]:
    """The passages, with each derivation among them turned into the directives that its text amounts to."""
    reader = _Reader()
    for passage in passages:
        reader.take(passage)
    reader.finish()
    return tuple(reader.found)


def letters_in(*nodes: tree.Node) -> set[tree.Name]:
    return {part for node in nodes for part in tree.walk(node) if isinstance(part, tree.Name)}


def head_of(chain: tree.Chain) -> tree.Name | None:
    """The letter that it would define."""
    return next((x for x in tree.walk(chain.first) if isinstance(x, tree.Name)), None) if chain.first else None


def outcome(chain: tree.Chain) -> tree.Chain:
    """What it says of its first and last sides, if its links all lead one way. Otherwise the chain itself."""
    signs = {link.relation for link in chain.links} - {"=", ":="}
    if not chain.links or not any(signs <= set(way) for way in ("<≤", ">≥")):
        return chain
    return tree.Chain(chain.first, (tree.Link(min(signs, default="="), chain.links[-1].right),))


def _said_by(formula: Formula, whole: bool = False) -> list[object]:
    """The first clause may be a chain, and the others are conditions on its indices."""
    first, *others = parse(formula.latex) or [tree.Node()]
    return [
        replace(first, chain=outcome(first.chain)) if isinstance(first, tree.Clause) and not whole else first,
        *others,
    ]


def _chains(formula: Formula) -> Iterator[Formula]:
    """A row that starts with its relation carries on the one above."""
    latex = _REASON.sub(lambda reason: " " * len(reason[0]), formula.latex)
    start, end = wrapped.span(1) if (wrapped := _WRAPPED.fullmatch(latex)) else (0, len(latex))
    depth, cuts = 0, [start]
    for token in _TOKENS.finditer(latex, start, end):
        depth += (token[0] in ("{", r"\begin")) - (token[0] in ("}", r"\end"))
        cuts += token.span() if token["row"] and not depth else ()
    for a, b in zip(cuts[::2], [*cuts[1::2], end], strict=True):
        if latex[a:b].strip():
            starts, ends = (replace(x, offsets=x.offsets[a:b]) for x in (formula.starts, formula.ends))
            yield replace(formula, latex=latex[a:b], starts=starts, ends=ends)


def _directive(word: str, formula: Formula | None = None) -> Directive:
    return Directive(word, formula or Formula.of(""), formula.extent((0, 1))[0].line if formula else 0)


class _Reader:
    def __init__(self) -> None:
        self.found: list[Passage] = []
        self._sealed = self._stating = self._listing = self._example = False
        self._said, self._scanned = "¶", 0
        """The words so far of this paragraph and the last, and how far they have been searched for marks."""
        self._prose: list[Passage] = []
        self._standing: list[Formula] = []
        self._settings: dict[str, list[Formula]] = {}
        self._kept = self._standing
        """Where what is given now is remembered."""
        self._stated: list[Formula] = []
        """The results of this theorem that no chain of its proof has reached."""
        self._letters: set[tree.Name] = set()

    def take(self, passage: Passage) -> None:
        if isinstance(passage, Prose):
            self._words(passage)
        elif not self._sealed:
            self.found.append(passage)
        elif isinstance(passage, Directive):
            place = passage.argument.starts.lines[passage.line - 1 : passage.line] or [0]
            starts, ends = (
                replace(x, offsets=[place[0] + x.ends]) for x in (passage.argument.starts, passage.argument.ends)
            )
            self.found.append(Formula(f"pca: {passage.word}", passage.argument.source, starts, ends, True, _REFUSAL))
        else:
            self._formula(passage)
        if isinstance(passage, Formula):
            self._said = self._said[-400:] + "@" if self._sealed and not passage.display else "¶"
            self._scanned = len(self._said) - 1

    def _words(self, prose: Prose) -> None:
        if self._sealed:
            self._prose = [*self._prose, prose] if "\n\n" not in prose.text else [prose]
        else:
            self.found.append(prose)
        text = f"¶{prose.text}¶" if prose.heading or prose.opens or prose.closes else prose.text.replace("\n\n", "¶")
        self._said = re.sub("¶+", "¶", self._said + "".join(text.split()))
        for mark in _MARKS.finditer(self._said, self._scanned):
            self._scanned = mark.end()
            if self._sealed or mark["opens"]:
                self._mark(mark)
        self._scanned = max(self._scanned, len(self._said) - 60)

    def _mark(self, mark: re.Match[str]) -> None:
        self._example = mark.lastgroup == "example"
        match mark.lastgroup:
            case "example":
                pass
            case "cites":
                for formula in self._settings.get(re.sub(r"\D", "", mark[0]), ()):
                    self._give(formula)
            case "proof":
                self._stating = False
            case kind:
                self._standing = self._standing if kind in ("theorem", "setting") else []
                self._restart()
                self._sealed, self._stating = kind != "closes", kind == "theorem"
                if kind in ("theorem", "setting"):
                    self._kept = self._settings[mark["setting"] or ""] = []

    def finish(self) -> None:
        self.found += (x for formula in self._stated for x in (_directive("prove"), formula))
        self._stated = []

    def _restart(self) -> None:
        self.finish()
        self.found.append(_directive("reset"))
        self._kept, self._letters, self._stating = [], set(), False
        for formula in self._standing:
            self._give(formula)
        self._kept = self._standing

    def _give(self, formula: Formula) -> None:
        self._kept.append(formula)
        self._letters |= letters_in(*parse(formula.latex))
        self.found.append(_directive("given", formula))

    def _formula(self, formula: Formula) -> None:
        said, prose, self._prose = self._said, self._prose, []
        if formula.latex == r"\square":
            self._restart()
        elif self._example or (not formula.display and _CONDITIONS.search(said)):
            self._example &= not formula.display
        elif formula.display:
            for chain in _chains(formula):
                self._display(chain, bool(_GIVES.search(said) or _EXISTS.search(said)))
        else:
            related = any(isinstance(x, tree.Clause) and x.chain.links for x in parse(formula.latex))
            more = self._listing and _MORE.fullmatch(said.rpartition("@")[2])
            self._listing = related and bool(more or _LET.search(said))
            if self._listing:
                self._give(formula)
            elif related:
                # An author's own sentence, which is read as in any notes.
                self.found += *prose, formula, Prose("\n\n")

    def _display(self, formula: Formula, given: bool) -> None:
        clauses = parse(formula.latex)
        chains = [x.chain for x in clauses if isinstance(x, tree.Clause)]
        # A comma may be followed by the range of an index, which has dots.
        links = [link for chain in chains for link in chain.links if not isinstance(link.right, tree.Listing)]
        head = head_of(chains[0]) if chains and [link.relation for link in links] == [":="] else None
        if given or (head and head not in self._letters | letters_in(links[0].right)):
            self._give(formula)
            return
        self._letters |= letters_in(*clauses)
        if self._stating:
            self._stated.append(formula)
        else:
            self._stated = [x for x in self._stated if _said_by(x, whole=True) != _said_by(formula)]
            self.found += _directive("prove"), formula
