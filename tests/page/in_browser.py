"""The built page, driven in Chromium: `make page-test`. The tests share one tab, in order, so Python starts twice."""

import io
import json
import re
from fractions import Fraction
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urlencode
from zipfile import ZipFile

import numpy as np
import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from pca_symbolic import exercise
from pca_symbolic.cli.main import main

ROOT = Path(__file__).parents[2]
VIEWS = "check", "solve", "derive", "practise", "class"
MARKUP = "<img src=x onerror=alert(1)>"
PATIENCE = 300_000
expect.set_options(timeout=PATIENCE)


class Host(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if not re.search(self.server.withheld, self.path):
            super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def host():
    """A plain static host, with the page on a sub-path. It hangs up on the paths that match `withheld`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=ROOT / "build")) as server:
        server.asked, server.withheld, server.url = [], "^$", f"http://127.0.0.1:{server.server_port}/page/"
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def tab(browser, host):
    context, faults = browser.new_context(viewport={"width": 1280, "height": 900}, locale="en"), []
    context.set_default_timeout(PATIENCE)
    context.on("request", lambda x: x.url.removeprefix("blob:").startswith(host.url[:-5]) or faults.append(x.url))
    page = context.new_page()
    page.on("pageerror", lambda error: "a test" in error.message or faults.append(error))
    page.on("dialog", lambda dialog: (dialog.type == "confirm" or faults.append(dialog.message), dialog.accept()))
    yield page
    context.close()
    assert not faults


def settled(tab):
    tab.wait_for_selector("main:not(:has([aria-busy=true])) ~ [data-status=idle]", state="attached")


def button(tab, name):
    return tab.get_by_role("button", name=name, exact=True)


def downloaded(tab, name):
    with tab.expect_download() as download:
        button(tab, name).click()
    return download.value.path().read_bytes()


def give(tab, slot, name, content):
    tab.set_input_files(f"input[name={slot}]", {"name": name, "mimeType": "text/plain", "buffer": content})


def drop(tab, target, name, content):
    script = "([name, bytes]) => { const x = new DataTransfer(); x.items.add(new File([new Uint8Array(bytes)], name));"
    target.dispatch_event("drop", {"dataTransfer": tab.evaluate_handle(script + " return x; }", [name, list(content)])})


def write_notes(tab, text):
    tab.locator(".cm-content").focus()
    tab.keyboard.press("ControlOrMeta+a")
    tab.keyboard.insert_text(text)
    settled(tab)


def verdicts(tab):
    return tab.locator(".notes .mark").evaluate_all("marks => marks.map(mark => mark.dataset.verdict)")


def command(capsys, *words):
    main([*map(str, words), "--format", "json"])
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(("lang", "word"), [("en", "Check"), ("ja", "検証"), ("zh", "检查")])
def test_each_view_can_be_read_on_a_phone_without_python(browser, host, monkeypatch, lang, word):
    monkeypatch.setattr(host, "withheld", "pyodide|wheels")
    with browser.new_context(viewport={"width": 340, "height": 700}, locale=lang) as context:
        page = context.new_page()
        for view in VIEWS:
            page.goto(f"{host.url}#{view}")
            expect(page.locator("[aria-current=page]")).to_have_attribute("href", f"#{view}")
            expect(page.locator(".leaf :is(math, table)").first).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") <= 340, view
            unnamed = "x => !(x.labels?.length || x.ariaLabel || x.textContent.trim())"
            assert not page.locator("button, input, select, textarea").evaluate_all(
                f"xs => xs.filter({unnamed}).length"
            )
        expect(page.locator("nav a").first).to_contain_text(word)
        assert bool(re.search("[一-鿿]", page.inner_text(".written h1"))) == (lang != "en")


def test_check_fetches_only_what_it_needs(tab, host):
    host.asked.clear()
    tab.goto(host.url)
    expect(tab.locator(".remark")).to_contain_text("Counterexample")
    write_notes(tab, "Let $a, b \\in \\mathbb{R}^p$. Then\n$$a^T b = b^T a$$\n")
    assert verdicts(tab) == ["proved"]
    wheels = " ".join(path for path in host.asked if path.endswith(".whl"))
    assert "flint" in wheels and not re.search("sympy|numpy|calamine", wheels)


def test_a_repair_and_a_hypothesis_apply_by_keyboard(tab):
    start = "$A, S \\in \\mathbb{R}^{p \\times p}$, $w \\in \\mathbb{R}^p$.\n\n"
    write_notes(tab, start + "𠮷田の式 $$(A w)^T = w^T A$$\n\n$$\\nabla_w (w^T S w) = 2 S w$$\n")
    for fix in "Apply the repair", "Add the hypothesis":
        tab.get_by_role("button", name=fix).first.press("Enter")
        settled(tab)
    assert [x for x in verdicts(tab) if x != "assumed"] == ["proved", "proved"]
    assert re.search(r"𠮷田の式 \$\$\(A w\)\^T = w\^T A\^\{?T\}?\$\$", downloaded(tab, "Save the notes").decode())


def test_steps_are_marked_before_their_section_is_done(tab):
    before = tab.inner_text(".cm-content")
    tab.evaluate("""() => {
      window.counts = new Set();
      const count = () => counts.add(document.querySelectorAll(".notes .mark:not(.stale)").length);
      new MutationObserver(count).observe(document.body, {subtree: true, childList: true});
    }""")
    chain = "(a + 1)^2 = (a + 1) (a + 1) = a^2 + a + a + 1 = a^2 + 2 a + 1 = 1 + a (a + 2)"
    write_notes(tab, f"$$c := 5$$\n\nLet $a \\in \\mathbb{{R}}$. Then\n$${chain}$$")
    assert verdicts(tab) == ["assumed", *["proved"] * 4]
    assert {2, 3, 4} <= set(tab.evaluate("[...counts]"))
    tab.keyboard.press("ControlOrMeta+z")
    settled(tab)
    assert tab.inner_text(".cm-content") == before


def test_notes_are_opened_and_give_the_commands_json(tab, capsys, monkeypatch):
    monkeypatch.chdir(ROOT / "examples")
    monkeypatch.setenv("PCA_SYMBOLIC_NO_CACHE", "1")
    give(tab, "notes", "old.md", "固有値".encode("cp932"))
    expect(tab.get_by_role("alert")).to_contain_text("old.md:1: not UTF-8 text")
    give(tab, "notes", "notes.md", Path("notes.md").read_bytes().replace(b"\n", b"\r\n"))
    expect(tab.locator(".cm-content")).to_contain_text("first principal component")
    assert json.loads(downloaded(tab, "JSON")) == command(capsys, "check", "notes.md")
    button(tab, "Bring it back").click()
    expect(tab.locator(".cm-content")).to_contain_text("𠮷田")


def test_a_links_text_stays_text_and_deep_nesting_is_unread(tab, host):
    deep = "(" * 3000 + "x" + ")" * 3000
    text = f"`{MARKUP}` $\\text{{{MARKUP}}}$ $\\href{{javascript:alert(1)}}{{x}}$\n\n$$y = {deep}$$\n\n{'>' * 500} a"
    tab.goto(f"{host.url}#check?{urlencode({'text': text, 'name': MARKUP + '.md'})}")
    expect(tab.locator(".notes")).to_contain_text("onerror")
    settled(tab)
    assert set(verdicts(tab)) == {"unread"} and not tab.locator("main img[src], main [href]").count()
    button(tab, "Bring it back").click()


def test_solve(tab, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tab.click("nav >> text=Solve")
    # Sums of these do not fit in 32 bits.
    rows = [[3_000_000_000 + 7 * k * k, 2_000_000_000 - k**3] for k in range(9)]
    Path("data").write_text("".join(f"{a}\t{b}\n" for a, b in [[MARKUP, "y"], *rows]))
    tab.fill(".cells", Path("data").read_text())
    expect(tab.locator(".written")).to_contain_text(MARKUP)
    assert tab.locator("figure svg").count() and not tab.locator("main img").count()
    ours, theirs = json.loads(downloaded(tab, "JSON")), command(capsys, "solve", "data")
    assert ours | {"cross_check": None} == theirs | {"cross_check": None}
    for name, sign in ("LaTeX", rb"\documentclass"), ("Markdown", b"$$"), ("HTML", b"<!DOCTYPE html>"):
        assert sign in downloaded(tab, name)
    tab.emulate_media(media="print")
    assert tab.is_visible(".written") and not tab.is_visible(".cells")
    tab.emulate_media(media="screen")

    tab.fill(".cells", "a,b\n1,2\n3,oops\n5,7\n")
    Path("data").write_text(tab.input_value(".cells"))
    assert main(["solve", "data"]) == 2
    expect(tab.get_by_role("alert")).to_have_text(capsys.readouterr().err.removeprefix("pca-symbolic: "))

    book = Workbook()
    for row in ["u", "v"], [-1, -2], [-1, 0], [0, 0], [2, 1], [0, 1]:
        book.active.append(row)
    book.save("book.xlsx")
    drop(tab, tab.locator(".cells"), "book.xlsx", Path("book.xlsx").read_bytes())
    expect(tab.locator(".slot").first).to_contain_text("book.xlsx")
    assert [x["exact"] for x in json.loads(downloaded(tab, "JSON"))["eigenvalues"]] == ["2", "2/5"]


def test_solve_with_a_parameter(tab):
    button(tab, "Remove").click()
    button(tab, "Try a matrix with a parameter").click()
    expect(tab.locator(".written")).to_contain_text("ρ")
    (case,) = json.loads(downloaded(tab, "JSON"))["cases"]
    assert [x["exact"] for x in case["eigenvalues"]] == ["rho + 1", "1 - rho"]


def test_derive_in_the_readers_notation(tab):
    tab.click("nav >> text=Derive")
    tab.locator(".contents button").nth(1).click()
    tab.fill("[name='--symbols']", "S=Omega")
    tab.select_option("[name=lang]", "ja")
    expect(tab.locator(".written h1")).to_have_text("第1主成分")
    expect(tab.locator(".written")).to_contain_text("Ω")
    tab.locator(".written a").first.click()
    assert tab.url.endswith("#derive")
    tab.select_option("[name=lang]", "en")


def test_practise_from_a_link(tab, host):
    rows = np.array(exercise(count=1, seed=77, variables=3).data["s01"])
    tab.goto(f"{host.url}#practise?--seed=77&--variables=3")
    expect(tab.locator(".exercise")).to_have_text("Exercise 77")
    settled(tab)
    cells = tab.locator(".written tbody tr").evaluate_all("rows => rows.map(x => [...x.cells].map(x => x.textContent))")
    assert [list(map(int, row[1:])) for row in cells] == rows.tolist()
    answers = {
        "mean": ", ".join(f"{total}/{len(rows)}" for total in rows.sum(axis=0)),
        "covariance": str(np.cov(rows.T).round(4).tolist()),
    }
    for item, answer in answers.items():
        tab.fill(f".questions [name={item}]", answer)
        tab.keyboard.press("Enter")
    expect(tab.locator(".feedback .mark")).to_have_text(["✓ Correct", "✗ Wrong"])
    assert str(Fraction(int(rows[:, 0].sum()), len(rows))) in tab.locator(".reading").first.text_content()
    expect(tab.locator(".feedback").last).to_contain_text("the divisor here is")
    button(tab, "Copy a link").click()
    assert tab.input_value(".link") == f"{host.url}#practise?lang=en&--variables=3&--seed=77"


def test_a_class_is_set_marked_and_settled(tab):
    tab.click("nav >> text=Class")
    tab.fill("[name='set --count']", "2")
    exercises = ZipFile(io.BytesIO(content := downloaded(tab, "Download the exercises")))
    give(tab, "exercise", "exercises.zip", content)
    mean = np.loadtxt(exercises.open("exercises/exercise-01.csv"), delimiter=",", skiprows=1).mean(axis=0).tolist()
    expect(tab.locator(".tray").last).not_to_contain_text("answers.csv")
    answers = f'student,mean\ns01,{MARKUP}\ns02,"0, 0"\n'
    drop(tab, tab.locator(".tray").last, "answers.csv", answers.encode())
    expect(tab.locator("legend")).to_have_text(f"s01, mean: {MARKUP}")
    tab.fill(".settle [name=read-as]", str(mean))
    marks = downloaded(tab, "Marks (CSV)").decode().splitlines()
    assert [line.split(",")[:2] for line in marks[1:]] == [["s01", "1"], ["s02", "0"]]
    feedback = ZipFile(io.BytesIO(downloaded(tab, "Feedback (zip)")))
    assert {"feedback/feedback-s02.html", "overrides.csv", "report.html"} <= set(feedback.namelist())


def test_offline_a_reload_loses_nothing_and_python_starts_again(tab, host, monkeypatch):
    monkeypatch.setattr(host, "withheld", "")
    tab.context.new_cdp_session(tab).send("Network.clearBrowserCache")
    tab.reload()
    expect(tab.locator(".tray").last).to_contain_text("answers.csv")
    assert tab.input_value(".settle [name=read-as]")
    expect(tab.locator("[data-status=starting]")).to_be_visible()
    button(tab, "Cancel").click()
    expect(tab.get_by_role("alert")).to_contain_text("cancelled")
    with tab.expect_worker() as worker:
        tab.click("nav >> text=Check")
    worker.value.evaluate("setTimeout(() => { throw new Error('a test') })")
    expect(tab.get_by_role("alert")).to_contain_text("Python stopped")
    button(tab, "Try again").click()
    settled(tab)
    assert "𠮷田" in tab.inner_text(".cm-content") and verdicts(tab).count("proved") == 2


def test_stored_work_is_cleared(tab):
    with tab.expect_navigation():
        button(tab, "Clear my stored work").click()
    expect(tab.locator(".cm-content")).to_contain_text("first principal component")
    tab.click("nav >> text=Class")
    expect(tab.locator(".tray").first).to_contain_text("marks.csv")
