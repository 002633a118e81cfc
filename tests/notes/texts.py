from pca_symbolic.reading.notes.reading import read_note


def note_of_text(text, kind):
    return read_note(f"notes.{kind}", text=text)
