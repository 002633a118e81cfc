"""A spreadsheet to a grid, through calamine."""

import io
import re
import zipfile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ..errors import InputError
from .grid import Grid, Row, check_size, listed, quoted
from .limits import MAX_FILE_BYTES

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>')
_ERROR_CELL = re.compile(rb'(<c [^<>]*?\bt=)"e"')
_UNCALCULATED_CELL = re.compile(rb'<c (r="\w+")(?: s="[0-9]+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def workbook_grid(content: bytes, source: str, wanted: str | int | None) -> Grid:
    """The first visible sheet with more than one row and column, so that a cover note is passed over."""
    try:
        if content.startswith(b"PK"):
            _check_unpacked_size(content, source)
            content = _with_errors_as_text(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        visible = (
            book.get_sheet_by_name(sheet.name)
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        )
        sheets = [sheet for sheet in visible if sheet.height]
        first = next((sheet for sheet in sheets if sheet.height > 1 and sheet.width > 1), next(iter(sheets), None))
        if wanted is not None:
            numbered = {str(k): name for k, name in enumerate(book.sheet_names, 1)}
            name = (numbered | {name: name for name in book.sheet_names}).get(str(wanted))
            if name is None:
                offer = listed(list(map(quoted, book.sheet_names)))
                raise InputError(f"{source}: there is no sheet {quoted(str(wanted))}. Name one with --sheet: {offer}.")
            sheets = [first := book.get_sheet_by_name(name)]
        others = [quoted(sheet.name) for sheet in sheets if sheet is not first]
    except InputError:
        raise
    except Exception as error:  # A damaged archive fails in zipfile, zlib or calamine, each in its own way.
        reason = error if isinstance(error, CalamineError) else "the archive is damaged"
        raise InputError(
            f"{source}: I could not open this as a workbook ({reason}). Save it as .xlsx or CSV, with no password."
        ) from error
    if first is None:
        return Grid(source, (), unit="row")
    check_size(source, first.total_height, first.total_height * first.total_width)
    rows = (
        Row(line, tuple(map(_text, values))) for line, values in enumerate(first.to_python(skip_empty_area=False), 1)
    )
    notice = f"{source}: read the sheet {quoted(first.name)} and not {listed(others)}. --sheet names another."
    return Grid(source, tuple(row for row in rows if any(row.cells)), unit="row", notices=(notice,) if others else ())


def _text(value: object) -> str:
    """Dates and truth values become text that is no number, rather than the number that stores them."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return str(value).upper() if isinstance(value, bool) else str(value).strip()


def _with_errors_as_text(content: bytes) -> bytes:
    """Calamine gives #NAME?, and a formula that has no value yet, as an empty cell: an answer would pass for none."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(copy := io.BytesIO(), "w") as rewritten:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            if name.startswith("xl/worksheets/"):
                part = _UNCALCULATED_CELL.sub(rb'<c \1 t="str"><v>#VALUE!</v></c>', _ERROR_CELL.sub(rb'\1"str"', part))
            rewritten.writestr(name, part)
    return copy.getvalue()


def _check_unpacked_size(content: bytes, source: str) -> None:
    """Calamine allocates a sheet's whole rectangle, so one far-off cell could exhaust the memory."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
            raise InputError(f"{source}: unpacks to more than the limit of {MAX_FILE_BYTES >> 20} MiB. Save it as CSV.")
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                height = width = 0
                for cell in _FILLED_CELL.finditer(archive.read(name)):
                    column = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(cell[1])))
                    height, width = max(height, int(cell[2])), max(width, column)
                check_size(source, height, height * width)
