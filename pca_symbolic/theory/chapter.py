"""`derive`, and the derivations that it knows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any

from ..errors import InputError, check_ddof
from ..report.document import Block, Document, Heading
from ..report.saving import sources
from . import lecture
from .blackboard import Blackboard
from .builder import Derivation
from .names import NAMES
from .notation import Notation
from .script import Item

_IN_COLUMNS = ("diagonalisation",)
"""These are taught with samples in columns, unless the user says otherwise."""


class Chapter(Derivation):
    """One or more of the built-in derivations, and perhaps a numerical example of each step."""

    def __init__(self, boards: Sequence[Blackboard], lang: str, quantities: Any = None) -> None:
        super().__init__(boards[0].title, lang=lang)
        self._boards, self._quantities = boards, quantities
        self._notation = boards[0]._notation
        self.notices = list(quantities.analysis.samples.notices) if quantities else []
        if len(boards) > 1:
            self.title = self._say.plain("all")
        for name, board in zip(NAMES, boards, strict=False):
            self._results |= {f"{name}: " * (len(boards) > 1) + key: value for key, value in board._results.items()}

    def blocks(self, headings: bool) -> Iterator[Block]:
        for board in self._boards:
            if headings:
                yield Heading((board.title,))
            example = self._quantities and self._illustrator(board)
            yield from lecture.blocks(board._items, board._notation, self._say, example)

    def _illustrator(self, board: Blackboard) -> Callable[[Item | None], Iterator[Block]]:
        from .example import Illustrator

        return Illustrator(self._quantities, board._notation, self._say)

    def _document(self) -> Document:
        own = lecture.blocks(self._items, self._notation, self._say) if self._items else ()
        return Document(self.title, (*self.blocks(len(self._boards) > 1), *own), self._say.lang)

    def render(self, format: str = "text", *, fragment: bool = False) -> str:
        if format == "json":
            return lecture.as_json([(board.title, board._items) for board in self._boards], self._notation)
        return super().render(format, fragment=fragment)


def boards(
    names: Sequence[str], symbols: Mapping[str, str], transpose: str, samples: str | None, ddof: int, lang: str
) -> list[Blackboard]:
    if samples not in (None, "rows", "columns"):
        raise InputError(f"--samples {samples}: use rows or columns.")
    found = []
    for name in names:
        columns = samples == "columns" if samples else name in _IN_COLUMNS
        found.append(Blackboard(name, Notation.chosen(symbols, transpose, columns, ddof), lang))
        import_module(f"{__package__}.derivations.{name.replace('-', '_')}").derive(found[-1])
    used = set().union(*(board._letters for board in found))
    for old in found[0]._notation.symbols:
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
    return Chapter(boards(names, {}, "top", "rows", ddof, lang), lang).blocks(headings=True)
