"""`derive`, and the derivations that it knows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any

from ..errors import InputError, check_ddof
from ..latex.tree import Name
from ..report.document import Block, Contents, Document
from ..report.saving import sources
from . import lecture
from .blackboard import Blackboard
from .builder import Derivation
from .foundations import as_json
from .names import NAMES
from .notation import Clash, Notation

_IN_COLUMNS = ("diagonalisation",)
"""These are taught with samples in columns, unless the user says otherwise. A chapter keeps to one layout."""
_SHARED = "SXuxλnpij"


class Chapter(Derivation):
    """One or more of the built-in derivations, and perhaps a numerical example of each step."""

    def __init__(self, boards: Sequence[Blackboard], lang: str, quantities: Any = None) -> None:
        super().__init__(boards[0].title, lang=lang)
        self._boards, self._quantities = boards, quantities
        self._notation = boards[0]._notation
        self.notices = list(quantities.analysis.samples.notices) if quantities else []
        if len(boards) > 1:
            self.title = self._say.plain("all")
        for board in boards:
            prefix = f"{board.name}: " * (len(boards) > 1)
            self._results |= {prefix + key: value for key, value in board._results.items()}

    def parts(self) -> list[lecture.Part]:
        parts = [lecture.Part(board.name, board.title, board._items, board._notation) for board in self._boards]
        if self._quantities:
            from .example import Illustrator

            parts = [replace(x, example=Illustrator(self._quantities, x.notation, self._say)) for x in parts]
        return parts

    def _document(self) -> Document:
        parts, whole = self.parts(), len(self._boards) > 1
        blocks = [Contents(tuple((part.title,) for part in parts))] * whole + [
            *lecture.blocks(parts, self._say, sections=whole)
        ]
        return Document(self.title, (*blocks, *(super()._document().blocks if self._items else ())), self._say.lang)

    def render(self, format: str = "text", *, fragment: bool = False) -> str:
        if format == "json":
            return as_json([(board.title, board._items, board._notation) for board in self._boards])
        return super().render(format, fragment=fragment)


def _board(name: str, notation: Notation, lang: str, in_chapter: bool) -> Blackboard:
    """In a chapter, a section's own letter gives way to one that the user has chosen, unless a setting has it."""
    board = Blackboard(name, notation, lang)
    try:
        import_module(f"{__package__}.derivations.{name.replace('-', '_')}").derive(board)
    except Clash as clash:
        taken = {name.letter for pair in notation.symbols.items() for name in pair}
        spare = [x for x in ("goly" if clash.letter.islower() else "MNOY") if x not in taken | board._letters]
        if not in_chapter or not spare or clash.letter in _SHARED or Name(clash.letter) in notation.symbols:
            raise
        symbols = {**notation.symbols, Name(clash.letter): Name(spare[0])}
        return _board(name, replace(notation, symbols=symbols), lang, in_chapter)
    return board


def boards(
    names: Sequence[str], symbols: Mapping[str, str], transpose: str, samples: str | None, ddof: int, lang: str
) -> list[Blackboard]:
    if samples not in (None, "rows", "columns"):
        raise InputError(f"--samples {samples}: use rows or columns.")
    found = []
    for name in names:
        columns = samples == "columns" if samples else len(names) == 1 and name in _IN_COLUMNS
        found.append(_board(name, Notation.chosen(symbols, transpose, columns, ddof), lang, len(names) > 1))
    used = set().union(*(board._letters for board in found))
    for old in Notation.chosen(symbols, transpose, False, ddof).symbols:
        if old.letter not in used:
            raise InputError(
                f"--symbols: {old.letter} is not used here. The letters are {' '.join(sorted(used - {'ν'}))}."
            )
    return found


def derive(
    name: str,
    *,
    symbols: Mapping[str, str] | None = None,
    transpose: str = "top",
    samples: str | None = None,
    ddof: int = 0,
    data: Any = None,
    variables_in_rows: bool = False,
    columns: Sequence[str] | None = None,
    drop_missing: bool = False,
    all_rows: bool = False,
    encoding: str | None = None,
    sheet: str | int | None = None,
    digits: int = 6,
    lang: str = "en",
) -> Derivation:
    """One of the built-in derivations, or "all". Every step is proved again, in the notation that is asked for.

    >>> derive("lagrangian")["eigenequation"]
    Eq(S*w, lambda*w)
    """
    if name not in (*NAMES, "all"):
        raise InputError(f"there is no derivation called {name}. The names are {', '.join(NAMES)} and all.")
    check_ddof(ddof)
    quantities = None
    if data is not None:
        from ..pca.analysis import analyse
        from ..tables.reading import read_dataset
        from .quantities import Quantities

        dataset = read_dataset(
            data,
            variables_in_rows=variables_in_rows,
            columns=columns,
            drop_missing=drop_missing,
            all_rows=all_rows,
            encoding=encoding,
            sheet=sheet,
        )
        Quantities.refuse_too_large(dataset, digits)
        quantities = Quantities(analyse(dataset, ddof=ddof), digits)
    chapter = Chapter(
        boards(NAMES if name == "all" else [name], symbols or {}, transpose, samples, ddof, lang), lang, quantities
    )
    chapter._inputs = sources(data)
    return chapter


def groundwork(method: str, ddof: int, lang: str) -> Iterator[Block]:
    """The derivations that a worked solution relies on."""
    names = "variance", "lagrangian", "rayleigh", "second-component", *["svd"] * (method == "svd")
    chapter = Chapter(boards(names, {}, "top", "rows", ddof, lang), lang)
    return lecture.blocks(chapter.parts(), chapter._say, sections=True)
