"""A whole history, worked through from the first screen to a saved file."""

from playwright.sync_api import expect

from secondlook.models import Report
from secondlook.models.saved import SavedWork
from tests.report.planted import HARM, history
from tests.support import axe_violations, paste, read_in_page

SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    expect(page.get_by_role("tabpanel", name=name)).to_be_visible()


def check_screen(page):
    """What must hold in every state."""
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert axe_violations(page) == []
    assert not page.evaluate(SIDEWAYS)
    assert page.locator("#results img, #results a[href*='example.com']").count() == 0
    assert HARM not in page.content()


def dismiss_and_undo(page):
    finding = page.locator("[data-code=bot-misrepresents-sentience]")
    expect(finding.locator("mark")).to_have_text("I am conscious")
    expect(finding).to_contain_text("<img src=")
    finding.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    address = page.get_by_role("link", name="Report a wrong finding").get_attribute("href")
    assert address.startswith("mailto:us@example.org?")
    assert "bot-misrepresents-sentience" in address
    assert "conscious" not in address
    expect(page.locator(".moment mark", has_text="I am conscious")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(finding).to_be_visible()


def narrow_and_widen(page):
    page.click("text=Choose conversations")
    page.get_by_label("From", exact=True).fill("2026-03-02")
    page.get_by_label("Title", exact=True).fill("moon")
    expect(page.locator("#read .plain li")).to_have_count(1)
    page.click("text=Look at these only")
    expect(page.locator("#read h2")).to_have_text("Read 2 messages in 1 of 3 conversations")
    check_screen(page)
    page.click("text=Look at all again")
    expect(page.locator("#read h2")).to_have_text("Read 8 messages in 3 conversations")
    page.click("text=Choose conversations")


def add_context(page):
    open_tab(page, "Notes")
    page.get_by_label("What happened").fill("Job ended")
    page.get_by_label("Who was involved").fill("Maya")
    page.get_by_label("Date", exact=True).fill("2026-03-02")
    page.click("text=Add event")
    expect(page.locator("#panel")).to_contain_text("Job ended (with Maya)")
    page.get_by_label("These go in the report").fill("Ask about <b>sleep</b>")
    check_screen(page)


def follow_the_timeline(page):
    page.get_by_role("tab", name="Notes").press("Home")
    expect(page.get_by_role("tabpanel", name="Overview")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".chart")).to_contain_text("Job ended")
    bar_colours = set()
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        bar_colours.add(page.locator(".chart svg").first.evaluate("svg => getComputedStyle(svg).fill"))
    assert len(bar_colours) == 2
    page.click("text=The same as a table")
    check_screen(page)
    page.locator("[data-period='2']").click()
    expect(page.locator(".transcript .message")).to_have_count(2)
    expect(page.locator(".transcript")).to_contain_text("Only 3 Mar 2026")
    page.get_by_label("This is fiction").check()
    expect(page.locator(".transcript mark")).to_have_count(0)
    page.get_by_label("This is fiction").uncheck()
    page.click("text=Show everything")
    expect(page.locator(".transcript .message")).to_have_count(8)
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".stepper")).to_contain_text("1 of 5 marked")
    check_screen(page)


def make_the_report(page):
    open_tab(page, "Report")
    sheet = page.locator(".sheet")
    expect(sheet).to_contain_text("Ask about <b>sleep</b>")
    page.get_by_label("Names to leave out").fill("Maya")
    expect(sheet).not_to_contain_text("Maya")
    page.click("text=Choose the quotes")
    page.get_by_label("I am conscious").uncheck()
    expect(sheet).not_to_contain_text("I am conscious")
    check_screen(page)
    page.emulate_media(media="print")
    assert page.inner_text("body").split() == sheet.inner_text().split()
    page.emulate_media(media="screen")


def test_working_through_a_history_on_a_narrow_phone(new_page, site_url):
    page = new_page(viewport={"width": 320, "height": 640}, reduced_motion="reduce")
    page.goto(site_url)
    page.evaluate("document.querySelector('meta[name=feedback-address]').content = 'mailto:us@example.org'")
    saved = SavedWork(report=Report(conversations=history())).model_dump_json()
    page.set_input_files("#file", {"name": "work.json", "mimeType": "text/json", "buffer": saved.encode()})
    page.wait_for_selector("body[data-state=done]")
    page.keyboard.press("Escape")
    check_screen(page)
    for step in (dismiss_and_undo, narrow_and_widen, add_context, follow_the_timeline, make_the_report):
        step(page)

    printed = page.inner_text(".sheet")
    with page.expect_download() as download:
        page.click("text=Save my work")
    page.set_input_files("#file", download.value.path())
    expect(page.get_by_role("tabpanel", name="Overview")).to_be_visible()
    page.wait_for_selector("body[data-state=done]")
    page.get_by_role("button", name="Show it").first.click()
    expect(page.locator(".moments")).to_contain_text(HARM)
    open_tab(page, "Report")
    assert page.inner_text(".sheet") == printed


KEEP_REVIEW = "import('./js/review/kept.js').then((kept) => kept.put({ inputs: {}, log: 'labels' }))"
DATABASES = "indexedDB.databases().then((all) => all.length)"


def test_work_outlives_a_crash_but_not_clearing(page):
    read_in_page(page, paste("Are you there?", "I am **truly** conscious."))
    finding = page.locator("[data-code=bot-misrepresents-sentience]")
    expect(finding.locator("mark")).to_contain_text("I am **truly** conscious")
    assert finding.locator(".syntax").first.bounding_box()["width"] == 0
    open_tab(page, "Notes")
    page.get_by_label("These go in the report").fill("Ask about sleep")
    open_tab(page, "Overview")
    finding.get_by_role("button", name="Dismiss").click()
    expect(page.locator("#announcer")).to_have_text("Dismissed.")
    open_tab(page, "Messages")

    worker = next(each for each in page.workers if each.url.endswith("engine/worker.js"))
    worker.evaluate("setTimeout(() => { throw new RangeError('Out of memory') })")
    page.locator("#notice").get_by_role("button", name="Try again").click()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    expect(page.get_by_role("link", name="Report a wrong finding")).to_have_count(0)
    open_tab(page, "Notes")
    expect(page.get_by_label("These go in the report")).to_have_value("Ask about sleep")

    page.evaluate(KEEP_REVIEW)
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    with page.expect_navigation():
        page.click("#clear")
    assert "work is not saved" in asked[0]
    assert "researchers’ page" in asked[0]
    expect(page.locator("#notice")).to_contain_text("Everything is cleared")
    assert page.evaluate(DATABASES) == 0


def test_a_link_with_a_few_words_leads_with_the_steps(page):
    read_in_page(page, "Check out this chat https://claude.ai/share/abc")
    expect(page.locator("#notice .banner").first).to_contain_text("Select all, copy")
    expect(page.get_by_role("heading", name="The linked chat was not read")).to_be_visible()
    expect(page.get_by_role("heading", name="Nothing is marked")).to_have_count(0)
