import io
import sys
import threading

import pytest

from pca_symbolic.cli import progress


class Screen(io.StringIO):
    def __init__(self, terminal):
        super().__init__()
        self.terminal, self.half_way = terminal, threading.Event()

    def isatty(self):
        return self.terminal

    def write(self, text):
        if "50%" in text:
            self.half_way.set()
        return super().write(text)


@pytest.fixture
def screen(monkeypatch):
    def install(terminal, patience):
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setattr(progress, "PATIENCE", patience)
        monkeypatch.setattr(sys, "stderr", Screen(terminal))
        return sys.stderr

    return install


def test_a_long_run_on_a_terminal_shows_a_bar(screen):
    shown = screen(terminal=True, patience=0)
    with progress.progress_bar("checking", "en") as advance:
        advance(2, 4)
        assert shown.half_way.wait(60)
    assert "checking" in shown.getvalue()


@pytest.mark.parametrize(("terminal", "patience"), [(True, 1000), (False, 0)])
def test_a_short_run_and_a_pipe_show_nothing(screen, terminal, patience):
    shown = screen(terminal, patience)
    with progress.progress_bar("checking", "en") as advance:
        advance(2, 4)
    assert shown.getvalue() == ""


def test_progress_follows_the_language(screen):
    shown = screen(terminal=False, patience=0)
    with progress.progress_bar("scores", "zh", log_every=1000) as advance:
        advance(1000, 1500)
    assert shown.getvalue() == "主成分得分: 1,000 / 1,500\n"


def test_a_log_gets_plain_lines(screen):
    shown = screen(terminal=False, patience=0)
    with progress.progress_bar("scores", "en", log_every=1000) as advance:
        for done in range(1, 1501):
            advance(done, 1500)
    assert shown.getvalue() == "scores: 1,000 of 1,500\nscores: 1,500 of 1,500\n"
