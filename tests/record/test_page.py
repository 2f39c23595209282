"""The record and the clinician's page, worked through on a phone."""

from playwright.sync_api import expect

from secondlook.models import Report
from secondlook.models.saved import SavedWork
from tests.page.test_results import check_screen, open_tab
from tests.record.story import ABOUT_HER, APPROVAL, LITHIUM, PENSION, QUIT, RISK, SLEEP, story


def decide_events(page):
    lithium, pension, sleep = (
        page.locator(f"[data-event~={kind}]") for kind in ("medication", "money", "sleep")
    )
    expect(lithium).to_contain_text(APPROVAL)
    lithium.get_by_role("button", name="Accept").dblclick()
    expect(lithium).to_contain_text("It is in your record.")
    pension.get_by_label("Who was involved?").fill("Tom")
    open_tab(page, "Timeline")
    expect(page.locator(".chart .pins li")).to_have_text([f"A “{LITHIUM}” About 13 Feb 2026"])
    open_tab(page, "Overview")
    pension.get_by_role("button", name="Edit").click()
    pension.get_by_label("When did this happen?").fill("2026-03-04")
    check_screen(page)
    pension.get_by_role("button", name="Accept").click()
    expect(pension).to_contain_text("(with Tom)4 Mar 2026")
    sleep.get_by_role("button", name="Reject").click()
    expect(page.locator("#events")).not_to_contain_text(SLEEP)


def draw_people(page):
    open_tab(page, "Notes")
    expect(page.locator(".ring")).to_have_count(0)
    page.locator("[data-person='My sister']").get_by_role("button", name="Accept").click()
    page.get_by_label("The same person as").select_option(label="My sister")
    page.get_by_role("button", name="Merge").click()
    expect(page.locator(".ring button")).to_have_text(["My sister · Anna6 Mar 2026"])
    expect(page.locator(".person")).to_contain_text(ABOUT_HER)
    check_screen(page)
    page.click("text=Undo the choice about a person")
    expect(page.locator("[data-person=Anna]")).to_be_visible()


def make_the_page(page):
    open_tab(page, "Report")
    page.get_by_label("For a clinician").check()
    sheet = page.locator(".sheet.clinician")
    expect(sheet).to_contain_text(RISK)
    page.get_by_role("button", name="Leave out: 13 Mar 2026, 22:00 · Suicide").dblclick()
    expect(page.get_by_role("button", name="Put it back")).to_have_count(1)
    check_screen(page)
    page.get_by_role("button", name="Copy as text").click()
    expect(page.locator("#panel")).to_contain_text("Copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    page.emulate_media(media="print")
    for text in (copied, page.inner_text("body")):
        assert [words for words in (LITHIUM, PENSION, SLEEP, QUIT, RISK, "Leave out") if words in text] == [
            LITHIUM,
            PENSION,
        ]
    page.emulate_media(media="screen")
    page.get_by_label("Include 1 proposed event").check()
    expect(sheet).to_contain_text(QUIT)


def narrow_to_marks(page):
    page.click("text=Choose conversations")
    page.get_by_label("Only those with marks").check()
    expect(page.locator("#read .plain li")).to_contain_text(["1 marked · 2 with an event", "1 marked"])
    page.click("text=Look at these only")
    expect(page.locator("#read h2")).to_contain_text("2 of 3 conversations")


def find_the_risk_outside_the_view(page):
    page.get_by_role("button", name="Put it back").click()
    page.locator("#read .plain li", has_text="Late").get_by_role("checkbox").uncheck()
    sheet, warning = page.locator(".sheet.clinician"), page.locator("#risks-out-of-view")
    expect(warning).to_contain_text("1 message with words about a risk is outside")
    expect(sheet).not_to_contain_text("None were found")
    check_screen(page)
    warning.get_by_role("button", name="Look at all again").click()
    expect(sheet).to_contain_text(RISK)
    expect(warning).to_have_count(0)


def print_another_countrys_helpline(page):
    page.click("#help summary")
    page.locator("#help select").select_option("DE")
    expect(page.locator(".sheet")).to_contain_text("0800 111 0 111")


def open_the_story(page, site_url):
    page.goto(site_url)
    page.add_locator_handler(page.locator("#crisis[open]"), lambda: page.keyboard.press("Escape"))
    saved = SavedWork(report=Report(conversations=story())).model_dump_json()
    page.set_input_files("#file", {"name": "work.json", "mimeType": "text/json", "buffer": saved.encode()})
    page.wait_for_selector("body[data-state=done]")


def test_a_half_typed_edit_is_kept_on_the_device(new_page, site_url):
    page = new_page()
    open_the_story(page, site_url)
    page.get_by_label("Keep my work on this device").check()
    pension = page.locator("[data-event~=money]")
    pension.get_by_role("button", name="Edit").click()
    pension.get_by_label("What happened").fill("Half typ")
    page.evaluate("import('./js/results/kept.js').then((kept) => kept.write())")
    page.reload()
    page.get_by_role("button", name="Open it").click()
    page.wait_for_selector("body[data-state=done]")
    expect(pension.get_by_label("What happened")).to_have_value("Half typ")


def test_from_proposals_to_a_page_for_a_clinician(new_page, site_url):
    page = new_page(
        viewport={"width": 320, "height": 640},
        reduced_motion="reduce",
        permissions=["clipboard-read", "clipboard-write"],
    )
    open_the_story(page, site_url)
    for step in (decide_events, draw_people, make_the_page, narrow_to_marks):
        step(page)
    find_the_risk_outside_the_view(page)
    print_another_countrys_helpline(page)
