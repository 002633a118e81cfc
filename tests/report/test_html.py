import pytest

from pca_symbolic.report.output import render


@pytest.fixture
def opened(browser, tmp_path):
    page = browser.new_page(viewport={"width": 420, "height": 800})

    def visit(source):
        path, requests = tmp_path / "page.html", []
        path.write_text(source, encoding="utf-8")
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        assert requests == [path.as_uri()]
        return page

    yield visit
    page.close()


def test_names_are_text(lesson, opened):
    name = '<b>&amp;"$x$</style>'
    page = opened(render(lesson(name, "英語", "ja"), "html"))
    assert page.title() == page.inner_text("h1") == f"On {name}"
    assert page.locator("b").count() == 0
    assert {name, "英語"} <= set(page.locator("svg text").all_text_contents())
    assert page.get_attribute("html", "lang") == "ja"


def test_brackets_stretch_and_rows_align(lesson, opened):
    page = opened(render(lesson(), "html"))
    assert "\\" not in page.inner_text("body")
    heights = page.locator("mtable").evaluate_all(
        "all => all.map(m => m.previousSibling.getBoundingClientRect().height / m.getBoundingClientRect().height)"
    )
    assert heights == pytest.approx([1, 1, 1], abs=0.25)
    signs = page.locator(".pca-rows > :nth-child(even)").evaluate_all(
        "all => all.map(cell => cell.querySelector('mo').getBoundingClientRect().x)"
    )
    assert signs == pytest.approx([signs[0]] * 4, abs=0.5)


def test_wide_things_scroll_in_their_own_box(oversized, opened):
    page = opened(render(oversized, "html"))
    assert page.evaluate("document.documentElement.scrollWidth") == 420
    assert page.locator(".pca-wide").first.evaluate("box => box.scrollWidth > box.clientWidth")


def test_a_fragment_leaves_its_host_alone(lesson, opened):
    fragment = render(lesson(), "html", fragment=True)
    assert "<body" not in fragment
    page = opened(f"<!DOCTYPE html><meta charset=utf-8><h1>Host</h1>{fragment}")
    assert page.locator("h1").evaluate_all("all => all.map(h => getComputedStyle(h).textAlign)") == ["start", "center"]


def test_on_paper_wide_things_shrink_to_fit(oversized, opened):
    page = opened(render(oversized, "html"))
    page.set_viewport_size({"width": 640, "height": 900})
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") == 640
