"""A document as PDF, through the user's TeX."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from ..errors import InputError
from .characters import code_point, script, strings
from .document import Document
from .latex import latex
from .signals import unwinding

SECONDS = 300
_OTHERWISE = "or write .html, which needs no TeX and prints well"
_ABSENT = re.compile(r"Missing character: There is no (\S)|No glyph for U\+([0-9A-F]+)")
# The right-to-left and Indic scripts, whose letters must be reordered or joined.
_SHAPED = re.compile("[\u0590-\u0dff\u0f00-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]+")


def pdf(document: Document) -> bytes:
    if word := _SHAPED.search(" ".join(strings(document))):
        raise InputError(f"TeX would set the letters of {word[0]} unjoined or out of order; romanise it, {_OTHERWISE}")
    source = latex(document)
    installed = [engine for engine in ("pdflatex", "xelatex", "lualatex") if shutil.which(engine)]
    if not installed:
        raise InputError(f"a PDF needs TeX, and none is on the PATH; install TeX Live, MacTeX or MiKTeX, {_OTHERWISE}")
    if script(document):
        installed = [engine for engine in installed if engine != "pdflatex"]
    elif source.startswith("% !TeX program = xelatex"):
        installed.sort(key=lambda engine: engine == "pdflatex")
    if not installed:
        raise InputError(f"a PDF with CJK text needs xelatex or lualatex; install one of them, {_OTHERWISE}")
    # An engine may be on the PATH without its packages, so the next gets a turn; the first complaint is the best.
    complaints = []
    for engine in installed:
        try:
            return _compile(engine, source)
        except InputError as error:
            complaints.append(error)
        except subprocess.TimeoutExpired:
            raise InputError(f"{engine} did not finish in {SECONDS} s; write .tex to compile, {_OTHERWISE}") from None
    raise complaints[0]


def _compile(engine: str, source: str) -> bytes:
    command = [shutil.which(engine) or engine, "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error"]
    # Long log lines keep messages whole; asking for an absent font must not start Metafont.
    environment = os.environ | {"max_print_line": "1000", "MKTEXTFM": "0"}
    try:
        with unwinding(), tempfile.TemporaryDirectory(prefix="pca-symbolic-") as name:
            tex = Path(name, "document.tex")
            tex.write_text(source, encoding="utf-8")
            # The contents need a second run for their page numbers.
            for _ in range(1 + (r"\pageref{pca:" in source)):
                done = subprocess.run(
                    [*command, tex.name],
                    cwd=name,
                    env=environment | {"TMPDIR": name},
                    stdin=subprocess.DEVNULL,
                    capture_output=True,
                    timeout=SECONDS,
                )
            log = tex.with_suffix(".log")
            messages = (log.read_bytes() if log.exists() else done.stdout + done.stderr).decode(errors="replace")
            if done.returncode or not tex.with_suffix(".pdf").exists():
                raise InputError(_failure(engine, messages))
            _require_glyphs(engine, messages)
            return tex.with_suffix(".pdf").read_bytes()
    except OSError as error:
        raise InputError(f"cannot run {engine} ({error.strerror or error}); repair TeX, {_OTHERWISE}") from None


def _failure(engine: str, log: str) -> str:
    if absent := re.search(r"File `([^']+)' not found", log):
        return f"{engine} lacks {absent[1]}; install the TeX package that has it, {_OTHERWISE}"
    errors = [line[1:].strip(" .") for line in log.splitlines() if line.startswith("!")]
    cause = errors[0] if errors else log.strip().rpartition("\n")[2] or "no message"
    return f"{engine} failed ({cause}); write .tex and compile it to see more, {_OTHERWISE}"


def _require_glyphs(engine: str, log: str) -> None:
    """An emoji may stand as its code point, but a name must not lose its letters."""
    for dropped, code in _ABSENT.findall(log):
        character = dropped or chr(int(code, 16))
        if dropped or character.isalpha():
            remedy = "install xelatex" if engine == "pdflatex" else "install a font that does"
            raise InputError(f"{engine} has no font with {character} ({code_point(character)}); {remedy}, {_OTHERWISE}")
