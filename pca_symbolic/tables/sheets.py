"""What calamine does not tell of a sheet: which rows and columns are hidden, and which cells hold no true value."""

import io
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from .cells import UNCALCULATED
from .grid import check_size

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>')
_REMARKABLE = re.compile(rb"""hidden=["'][1t]|[<:]f[ >/]|t=["']e["']|(?:ht|width)=["']0["']""")
_TRUE = ("1", "true")


@dataclass(frozen=True)
class Oddities:
    """Rows and columns count from 1."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    cells: dict[tuple[int, int], str] = field(default_factory=dict)
    """Errors, and formulas that were never calculated."""


def xlsx_oddities(archive: ZipFile, source: str) -> dict[str, Oddities]:
    book = fromstring(archive.read("xl/workbook.xml"))
    links = {link.get("Id"): link.attrib["Target"] for link in fromstring(archive.read("xl/_rels/workbook.xml.rels"))}
    pending = any(options.get("fullCalcOnLoad") in _TRUE for options in book.iterfind("{*}calcPr"))
    found = {}
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        path = posixpath.join("/xl", links[_attributes(sheet)["id"]]).lstrip("/")
        part = archive.read(path)
        # Calamine allocates a sheet's whole rectangle, so one far-off cell could exhaust the memory.
        height = width = 0
        for cell in _FILLED_CELL.finditer(part):
            height, width = max(height, int(cell[2])), max(width, _column(cell[1].decode()))
        check_size(source, height, height * width)
        if _REMARKABLE.search(part):
            found[sheet.attrib["name"]] = _xlsx_sheet(_elements(archive, path, "col", "row"), pending)
    return found


def _xlsx_sheet(elements: Iterator[Element], pending: bool) -> Oddities:
    """`pending` says that the workbook asks to be calculated when it is opened."""
    found, formulas, line = Oddities(), {}, 0
    for element in elements:
        hidden = element.get("hidden") in _TRUE or "0" in (element.get("ht"), element.get("width"))
        if _name(element.tag) == "col":
            found.hidden_columns.extend([range(int(element.attrib["min"]), int(element.attrib["max"]) + 1)] * hidden)
            continue
        line, column = int(element.get("r", line + 1)), 0
        found.hidden_rows.extend([range(line, line + 1)] * hidden)
        for cell in element.iterfind("{*}c"):
            column = _column(cell.get("r", "")) or column + 1
            value = cell.findtext("{*}v")
            if cell.get("t") == "e":
                found.cells[line, column] = value or "#VALUE!"
            elif cell.find("{*}f") is not None:
                formulas[line, column] = value
                if value is None or (not value and cell.get("t") != "str"):
                    found.cells[line, column] = UNCALCULATED
    # Programs that write formulas and cannot calculate them store 0 for every one.
    if pending and set(formulas.values()) <= {"0", "", None}:
        found.cells.update(dict.fromkeys(formulas, UNCALCULATED))
    return found


def ods_oddities(archive: ZipFile, source: str) -> dict[str, Oddities]:
    found, sheet = {}, Oddities()
    starts, width = {"table-row": 1, "table-column": 1}, 0
    for element in _elements(archive, "content.xml", "table", *starts):
        kind, attributes = _name(element.tag), _attributes(element)
        if kind == "table":
            found[attributes["name"]], sheet, starts, width = sheet, Oddities(), dict.fromkeys(starts, 1), 0
            continue
        span = range(starts[kind], starts[kind] + _repeats(attributes))
        starts[kind], column = span.stop, 1
        if attributes.get("visibility") in ("collapse", "filter"):
            (sheet.hidden_rows if kind == "table-row" else sheet.hidden_columns).append(span)
        for cell in element:
            attributes, text = _attributes(cell), "".join("".join(p.itertext()) for p in cell.iterfind("{*}p"))
            columns = range(column, column := column + _repeats(attributes))
            valued = any(name.endswith("value") for name in attributes)
            if text or valued or "formula" in attributes:
                check_size(source, span[-1], span[-1] * (width := max(width, columns[-1])))
            if "error" in cell.attrib.values() or ("formula" in attributes and text.startswith(("#", "Err:"))):
                sheet.cells.update({(i, j): text if text[:1] == "#" else "#VALUE!" for i in span for j in columns})
            elif "formula" in attributes and not valued and not text and cell.find("{*}p") is None:
                sheet.cells.update({(i, j): UNCALCULATED for i in span for j in columns})
    return found


def xls_oddities(content: bytes) -> dict[str, Oddities]:
    import xlrd

    return {
        sheet.name: Oddities(
            [range(i + 1, i + 2) for i, row in sheet.rowinfo_map.items() if row.hidden],
            [range(j + 1, j + 2) for j, column in sheet.colinfo_map.items() if column.hidden],
            {
                (i, j): xlrd.error_text_from_code[cell.value]
                for i, row in enumerate(sheet.get_rows(), 1)
                for j, cell in enumerate(row, 1)
                if cell.ctype == xlrd.XL_CELL_ERROR
            },
        )
        for sheet in xlrd.open_workbook(file_contents=content, formatting_info=True, logfile=io.StringIO()).sheets()
    }


def _elements(archive: ZipFile, path: str, *names: str) -> Iterator[Element]:
    """Each is emptied after its turn, so that a large sheet needs little memory."""
    with archive.open(path) as stream:
        for _, element in iterparse(stream):
            if _name(element.tag) in names:
                yield element
                element.clear()


def _name(qualified: str) -> str:
    return qualified.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    return {_name(name): value for name, value in element.attrib.items()}


def _repeats(attributes: dict[str, str]) -> int:
    return int(attributes.get("number-rows-repeated") or attributes.get("number-columns-repeated") or 1)


def _column(reference: str) -> int:
    letters = reference.rstrip("0123456789")
    return sum((ord(letter) - 64) * int(26**power) for power, letter in enumerate(reversed(letters)))
