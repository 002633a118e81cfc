"""The page in Chromium: the verdict on an edit against importing SymPy, and its JSON against the command's."""

import json
import os
import shutil
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from threading import Thread

from _measure import process, seconds, side_by_side
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).parent.parent
SECTION = r"""## Part <k>

Let $X_<k> \in \mathbb{R}^{n \times p}$ and $w \in \mathbb{R}^p$, with $w^T w = 1$, and let $x \in \mathbb{R}^p$.

$$
\begin{aligned}
\|X_<k> w\|^2 + <k> &= (X_<k> w)^T (X_<k> w) + <k> \\
&= w^T X_<k>^T X_<k> w + <k> \\
&= \operatorname{tr}(w^T X_<k>^T X_<k> w) + <k> \\
&= \operatorname{tr}(X_<k>^T X_<k> w w^T) + <k> \\
&= \operatorname{tr}(X_<k> w w^T X_<k>^T) + <k> w^T w
\end{aligned}
$$

$$
\begin{aligned}
\|x - <k> (w^T x) w\|^2 &= (x - <k> (w^T x) w)^T (x - <k> (w^T x) w) \\
&= x^T x - 2 \cdot <k> (w^T x)^2 + <k>^2 (w^T x)^2 w^T w \\
&= x^T x - 2 \cdot <k> (w^T x)^2 + <k>^2 (w^T x)^2 \\
&= x^T x + <k> (<k> - 2) (w^T x)^2
\end{aligned}
$$

"""
NOTES = "".join(SECTION.replace("_<k>", f"_{{{k}}}").replace("<k>", str(k)) for k in range(1, 11))
TIMED = """line => new Promise(done => {
  let start, stale;
  addEventListener("beforeinput", () => start = performance.now(), {once: true, capture: true});
  new MutationObserver((_, observer) => {
    const mark = document.querySelector(`.notes .mark[data-line="${line}"]:not(.stale)`);
    stale ||= !mark;
    if (stale && mark) observer.disconnect(), done([(performance.now() - start) / 1000, mark.dataset.verdict]);
  }).observe(document.body, {subtree: true, childList: true, attributes: true});
})"""
_NEW = count(2)


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def settled(tab: Page) -> None:
    tab.wait_for_selector("main:not(:has([aria-busy=true])) ~ [data-status=idle]", state="attached")


def edit(tab: Page, line: int) -> float:
    """From the keystroke to the mark. Each edit adds a zero that Python has not seen before."""
    tab.evaluate(f"line => void (window.timed = ({TIMED})(line))", line)
    tab.keyboard.insert_text(f"+{(k := next(_NEW))}-{k}")
    time, verdict = tab.evaluate("timed")
    assert verdict == "proved", verdict
    settled(tab)
    return time


def edits(tab: Page) -> None:
    tab.locator(".cm-content").focus()
    tab.keyboard.press("ControlOrMeta+a")
    first = seconds(lambda: (tab.keyboard.insert_text(NOTES), settled(tab)))
    print(f"{tab.locator('.notes .mark').count()} steps, checked afresh in {first:.1f} s")
    last_rows = [k for k, line in enumerate(NOTES.splitlines()) if line == r"\end{aligned}"]
    for place, line in ("first", last_rows[0]), ("middle", last_rows[9]), ("last", last_rows[-1]):
        tab.click(f".notes .mark[data-line='{line}']")
        tab.get_by_role("button", name=f"line {line}", exact=True).click()
        tab.keyboard.press("ArrowRight")
        ours, peer = side_by_side(partial(edit, tab, line), lambda: process("-c", "import sympy").seconds, rounds=5)
        print(f"an edit in the {place} section: {ours:.2f} s, {ours / peer:.2f} of importing SymPy ({peer:.2f} s)")


def differences(ours: object, theirs: object, place: str = "") -> list[str]:
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        return [x for key in ours for x in differences(ours[key], theirs[key], f"{place}/{key}")]
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        return differences(dict(enumerate(ours)), dict(enumerate(theirs)), place)
    return [f"{place}: {ours!r:.60} for {theirs!r:.60}"] * (ours != theirs)


def same_json(tab: Page) -> bool:
    runs = [
        ("check", {"notes": "notes.md"}, []),
        ("check", {"notes": "tour.ipynb"}, []),
        ("solve", {"data": "marks.csv"}, []),
        ("solve", {"data": "marks-ja.csv"}, []),
        ("solve", {"data": "covariance.tex"}, ["--covariance"]),
        ("solve", {"data": "equal-correlations.tex"}, ["--covariance"]),
        ("grade", {"exercise": "marks.csv", "answers": "answers.csv"}, []),
    ]
    examples, found = ROOT / "examples", []
    assert {x.name for x in examples.iterdir() if x.is_file()} == {x for _, files, _ in runs for x in files.values()}
    for command, files, flags in runs:
        tab.click(f"nav [href='#{command.replace('grade', 'class')}']")
        for slot, name in files.items():
            tab.set_input_files(f"input[name={slot}]", examples / name)
            tab.wait_for_timeout(1000)
            settled(tab)
        for flag in flags:
            tab.check(f"[name='{flag}']")
        with tab.expect_download() as download:
            tab.get_by_role("button", name="JSON").click()
        words = [sys.executable, "-m", "pca_symbolic", command, *files.values(), *flags, "--format", "json"]
        native = subprocess.run(
            words, cwd=examples, capture_output=True, env=os.environ | {"PCA_SYMBOLIC_NO_CACHE": "1"}
        )
        found.append(differences(json.loads(download.value.path().read_bytes()), json.loads(native.stdout)))
        print(f"{command} {' '.join(files.values())}: {'; '.join(found[-1]) or 'the same JSON'}")
    # The cross-check reports the rounding errors of NumPy, which is another build in the browser.
    return all("/cross_check/" in place for places in found for place in places)


if __name__ == "__main__":
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=ROOT / "build" / "page"))
    Thread(target=host.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        tab = browser.new_page(locale="en")
        tab.set_default_timeout(600_000)
        tab.goto(f"http://127.0.0.1:{host.server_port}/")
        tab.wait_for_selector("[data-status=starting]")
        print(f"Python is ready after {seconds(lambda: settled(tab)):.1f} s")
        edits(tab)
        sys.exit(not same_json(tab))
