"""The report in real Chromium."""

import shutil

import pytest

from paramemd.report.page import write_page
from tests.support.home import days_ago

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect
pytestmark = pytest.mark.live

MARKUP = '</script><script>window.ran = 1</script><img src=x onerror="window.ran = 1">'


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert program, "install Chromium"
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def show(home, browser):
    """Opens the report. Any error, and any request but that for the page, fails the test."""
    page, file = browser.new_page(color_scheme="light"), home.path / "report.html"
    events = []
    page.on("pageerror", events.append)
    page.on("console", lambda message: events.append(message.text))
    page.on("request", lambda request: events.append(request.url))

    def open_page():
        write_page(home.call("report"), file)
        page.goto(file.as_uri())
        return page

    yield open_page
    page.close()
    assert events == [file.as_uri()]


@pytest.fixture
def page(home, show):
    source = {"path": "memory/2026-01-10.md", "line": 4, "wording": "He moved to Bern"}
    home.entity(
        "areas/people/jose",
        {"fact": "José lives in Bonn", "status": "superseded", "supersededBy": "jos-002", "created": days_ago(90)},
        {"fact": "José lives in Bern", "source": source, "relatedEntities": ["projects/kiln"]},
        name="José",
    )
    home.entity("projects/kiln", {"fact": "Written in C++", "created": days_ago(60), "lastAccessed": days_ago(60)})
    home.call("add", text="Water the ferns")
    return show()


def test_the_overview_shows_types_links_tiers_and_the_week(page):
    expect(page.locator("#shelves h2")).to_have_text(["People1", "Projects1", "Memories1"])
    expect(page.locator("#graph text")).to_have_text(["José", "Kiln"])
    expect(page.locator("#tiers b")).to_have_text(["1", "0", "1"])
    expect(page.locator("#week-note")).to_have_text("2 learned, 1 replaced")
    expect(page.locator("#week s")).to_have_text("José lives in Bonn")


def test_filtering_narrows_the_cards_and_the_graph(page):
    for words, name in (("JOSE bern", "José"), ("c++", "Kiln"), ("bonn", "José")):
        page.fill("#filter", words)
        expect(page.locator(".card b")).to_have_text([name])
        expect(page.locator("#graph text")).to_have_text([name])
    page.fill("#filter", "walrus (")
    expect(page.locator("#shelves")).to_have_text("Nothing matches.")
    page.fill("#filter", "")
    page.click("#tiers button.cold")
    expect(page.locator(".card b")).to_have_text(["Kiln"])


@pytest.mark.parametrize("opener", [".card.people", "#graph circle.people", ".news.people"])
def test_an_entity_opens_with_its_history_and_source_line(page, opener):
    page.click(opener)
    panel = page.get_by_role("dialog", name="José")
    expect(panel.locator(".earlier")).to_contain_text("José lives in Bonn")
    expect(panel.locator("blockquote")).to_have_text("He moved to Bernmemory/2026-01-10.md:4")
    panel.get_by_role("button", name="Kiln").click()
    expect(page.get_by_role("dialog", name="Kiln")).to_contain_text("Written in C++")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_markup_is_shown_as_text(home, show):
    fact = {"fact": MARKUP, "category": MARKUP, "source": {"path": MARKUP, "wording": f"- {MARKUP}"}}
    home.entity("projects/kiln", fact, name=MARKUP, aliases=[f"{MARKUP}!"])
    home.write("para/projects/kiln/summary.md", MARKUP)
    page = show()
    page.fill("#filter", "<script>")
    page.click(".card")
    for place in ("#panel h2", ".notes", ".fact > p:first-child", "cite", ".card .excerpt", ".news .excerpt"):
        expect(page.locator(place)).to_have_text(MARKUP)
    assert page.evaluate("[window.ran, document.scripts.length, document.images.length]") == [None, 2, 0]


def test_it_follows_the_systems_theme_until_it_is_switched(page):
    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    light = background()
    page.emulate_media(color_scheme="dark")
    assert background() != light
    page.click("#theme")
    assert background() == light


def test_an_empty_store_says_so(show):
    expect(show().locator("#shelves")).to_contain_text("Nothing is remembered yet")


def test_a_thousand_entities_are_all_in_the_graph_and_can_be_found(home, show):
    for number in range(1000):
        home.entity(
            f"projects/p{number}", {"fact": f"Code x{number}x", "relatedEntities": [f"projects/p{number // 9}"]}
        )
    page = show()
    expect(page.locator("#graph circle")).to_have_count(1000)
    page.click("#shelves .more")
    expect(page.locator(".card")).to_have_count(60)
    page.fill("#filter", "x987x")
    expect(page.locator(".card b")).to_have_text(["P987"])
