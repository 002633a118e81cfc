from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from pca_symbolic.reading.notes.reading import read_note


def note_of_text(text, kind):
    with TemporaryDirectory() as folder, chdir(folder):
        Path(f"notes.{kind}").write_bytes(text.encode())
        return read_note(f"notes.{kind}")
