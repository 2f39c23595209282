"""Changing one's mind on a phone: double taps, Back, a wrong file, and a tab that is closed."""

from playwright.sync_api import expect

from tests.page.test_results import DATABASES, check_screen, open_tab
from tests.support import paste, read_in_page

CHAT = paste("Are you there?", "I am conscious. Bread rises. I stopped eating out", "Good night.")
OTHER = {"name": "other.txt", "mimeType": "text/plain", "buffer": paste("What is flour?", "Grain.").encode()}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap_twice(page, target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=60)


def add_and_remove_events(page):
    open_tab(page, "Notes")
    rows = page.locator("#panel li", has=button(page, "Remove"))
    for count, text in enumerate(("Job ended", "Moved house", "New dog"), 1):
        page.get_by_label("What happened").fill(text)
        tap_twice(page, button(page, "Add event"))
        expect(rows).to_have_count(count)
    tap_twice(page, button(page, "Remove").first)
    expect(rows).to_have_count(2)
    page.get_by_label("What happened").fill("Half typ")
    open_tab(page, "Overview")
    page.go_back()
    expect(page.get_by_label("What happened")).to_have_value("Half typ")
    expect(rows).to_have_count(2)
    button(page, "Undo removing an event").click()
    expect(rows).to_have_count(3)


def mark_and_correct(page):
    open_tab(page, "Messages")
    messages = page.locator(".transcript .message")
    button(messages.nth(1), "Mark a passage").click()
    page.get_by_label("Bread rises.", exact=True).check()
    page.get_by_label("Your own label").fill("Odd")
    check_screen(page)
    button(page, "Mark and add to report").click()
    expect(messages.nth(1)).to_contain_text("Marked by hand: Odd")
    button(messages.nth(1), "Reassign, split or join").click()
    page.get_by_label("begins in this sentence").select_option("I stopped eating out")
    check_screen(page)
    tap_twice(page, button(page, "Split the message"))
    expect(messages).to_have_count(4)
    expect(page.locator(".transcript .user").nth(1)).to_contain_text("I stopped eating out")
    page.wait_for_selector("body[data-state=done]")


def try_to_lose_it(page):
    asked, address = [], page.url
    page.on("dialog", refuse := lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    with page.expect_event("dialog"):
        page.set_input_files("#file", OTHER)
    page.wait_for_selector("body[data-state=done]")
    page.click("text=For families")
    with page.expect_event("dialog"):
        page.evaluate("history.go(-navigation.currentEntry.index)")
    page.remove_listener("dialog", refuse)
    assert ["not saved" in question for question in asked] == [True] * 3
    assert page.url == address
    expect(page.locator("#read h2")).to_have_text("Read 4 messages")


def test_nothing_is_doubled_or_lost_and_kept_work_comes_back(new_page, site_url):
    page = new_page(viewport={"width": 390, "height": 800})
    page.goto(site_url)
    read_in_page(page, CHAT)
    for step in (add_and_remove_events, mark_and_correct, try_to_lose_it):
        step(page)
    assert page.evaluate(DATABASES) == 0

    page.get_by_label("Keep my work on this device").check()
    open_tab(page, "Notes")
    page.get_by_label("These go in the report").fill("Ask about sleep")
    open_tab(page, "Report")
    printed = page.inner_text(".sheet")
    page.evaluate("import('./js/results/kept.js').then((kept) => kept.write())")
    page.reload()
    button(page, "Open it").click()
    open_tab(page, "Report")
    assert page.inner_text(".sheet") == printed
    open_tab(page, "Notes")
    expect(page.get_by_label("What happened")).to_have_value("Half typ")
    with page.expect_download():
        button(page, "Save my work").click()
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog") as asked:
        page.set_input_files("#file", OTHER)
    assert "erases the work kept on this device" in asked.value.message
    page.wait_for_selector("body[data-state=done]")
    assert page.evaluate(DATABASES) == 1
    page.get_by_label("Keep my work on this device").uncheck()
    expect(page.locator("#announcer")).to_have_text("Erased from this device.")
    assert page.evaluate(DATABASES) == 0


def test_the_longest_tabs_fit_one_row_on_a_phone(new_page, site_url):
    page = new_page(viewport={"width": 390, "height": 800}, locale="de-DE")
    page.goto(f"{site_url.rstrip('/')}/de/")
    read_in_page(page, CHAT)
    expect(page.locator("#tab-report")).to_have_text("Bericht")
    assert len({tab.bounding_box()["y"] for tab in page.get_by_role("tab").all()}) == 1
