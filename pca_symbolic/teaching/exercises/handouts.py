"""A PDF of the sheet for each student."""

import io
from dataclasses import replace

from ...report import output
from ..roster import file_stems
from .assignment import Paper
from .sheet import sheet_blocks


def own_sheets(paper: Paper, whole: bytes) -> dict[str, bytes]:
    """Cut from the class's PDF, since a run of TeX for each takes far longer. A longer sheet needs its own run."""
    from pypdf import PdfReader, PdfWriter

    pages, files = PdfReader(io.BytesIO(whole)).pages, {}
    stems = file_stems("sheet", (assignment.student for assignment in paper.assignments))
    for k, (stem, assignment) in enumerate(zip(stems, paper.assignments, strict=True)):
        if len(pages) == len(stems):
            writer, stream = PdfWriter(), io.BytesIO()
            writer.add_page(pages[k])
            writer.write(stream)
            files[f"{stem}.pdf"] = stream.getvalue()
        else:
            alone = replace(paper, assignments=(assignment,)).document("sheet-title", sheet_blocks)
            files[f"{stem}.pdf"] = output.render_bytes(alone, "pdf")
    return files
