"""Compiles LaTeX as a user would."""

import re
import shutil
import subprocess

import pytest

needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")


def overfull_widths(source):
    """Compile the file with pdflatex; how many points too wide each overfull line is."""
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", source.name]
    done = subprocess.run(command, cwd=source.parent, capture_output=True, encoding="latin-1")
    assert done.returncode == 0, done.stdout[-1500:]
    return [float(width) for width in re.findall(r"Overfull \\hbox \(([\d.]+)pt", done.stdout)]
