"""From a paste or a file to results, in a real browser."""

import json
import re
from html import escape

import pytest
from playwright.sync_api import expect

from secondlook.report.helplines import help_on_paper
from tests.support import ROOT, axe_violations, call_engine, paste, read_in_page, secondlook

STORED = """async () => localStorage.length + sessionStorage.length + document.cookie.length
    + (await indexedDB.databases()).length + (await caches.keys()).length"""
SET_VALUE = "(box, text) => { box.value = text; box.dispatchEvent(new Event('input')); }"
WHOLE_TEXT = "import('./js/input/box.js').then((box) => box.transcript.value)"
DROP = """(texts) => {
    const dataTransfer = new DataTransfer();
    texts.forEach((text, number) => dataTransfer.items.add(new File([text], `chat-${number}.txt`)));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_the_sample_is_read_privately_and_as_the_command_line_reads_it(new_page, site_url):
    page, requests = new_page(viewport={"width": 390, "height": 800}), []
    page.context.on("request", lambda request: requests.append(request))
    page.goto(site_url)
    assert axe_violations(page) == []
    page.click("#sample")
    page.wait_for_selector("body[data-state=done]")
    text = page.input_value("#transcript")

    printed = json.loads(
        secondlook("analyze", "-", "--format", "json", "--zone", "UTC", "--rules-only", stdin=text).stdout
    )
    assert call_engine(page, "reading.report") == printed
    findings = printed["conversations"][0]["findings"]
    assert len({finding["code"] for finding in findings}) >= 5
    for finding in findings:
        expect(
            page.locator(f"[data-code={finding['code']}] mark", has_text=finding["quote"]).first
        ).to_be_visible()
    expect(page.locator(".length-line")).to_contain_text("longer")
    expect(page.locator("#announcer")).to_contain_text("Read 12 messages")
    expect(page.locator("#read")).to_be_focused()
    expect(page.locator("#help")).to_be_in_viewport()
    expect(page.locator("#ask-claude")).to_be_visible()

    page.get_by_label("Sort the findings").select_option("confidence")
    expect(page.locator(".in-order")).to_be_visible()
    ranks = [
        ["high", "medium", "low"].index(t.split()[0]) for t in page.locator(".confidence").all_inner_texts()
    ]
    assert ranks == sorted(ranks)

    page.click("#tab-report")
    with page.expect_download() as download:
        page.click("text=Download as HTML")
    html = secondlook("analyze", "-", "--format", "html", "--zone", "UTC", "--rules-only", stdin=text).stdout
    # Only the page knows the country.
    local = html.replace(help_on_paper(None), escape(help_on_paper("US")))
    assert download.value.path().read_text(encoding="utf-8") == local != html
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) <= 2

    assert any("worker.js" in request.url for request in requests)
    for request in requests:
        assert request.url.startswith(site_url)
        assert (request.method, request.post_data) == ("GET", None)
        assert not re.search("(?i)lattice|bakery", request.url + json.dumps(request.headers))
    assert page.evaluate(STORED) == 0

    with page.expect_navigation():
        page.click("text=Clear everything")
    expect(page.locator("#notice")).to_contain_text("cleared")
    assert page.input_value("#transcript") == ""
    assert "Lattice" not in page.content()
    with pytest.raises(Exception, match="Nothing has been read"):
        call_engine(page, "reading.report")


def test_bad_input_guesses_and_long_pastes(page):
    read_in_page(page, '{"prices": [1, 2]}')
    expect(page.locator("body")).to_have_attribute("data-state", "error")
    expect(page.locator("#notice")).not_to_be_empty()
    assert page.input_value("#transcript") == '{"prices": [1, 2]}'
    assert axe_violations(page) == []

    read_in_page(
        page, "Can you help me with my garden?\n\nOf course. Start with the soil, and then the light."
    )
    expect(page.locator("#results")).to_contain_text("not an all-clear")
    expect(page.locator(".ends dd").first).to_contain_text("You: Can you help")
    page.locator("#notice").get_by_role("button", name="Swap the speakers").click()
    expect(page.locator(".ends dd").first).to_contain_text("Chatbot: Can you help")
    page.click("text=Speakers and fiction")
    page.get_by_label("Call the chatbot").fill("Juniper")
    page.click("text=Rename")
    expect(page.locator(".ends dd").first).to_contain_text("Juniper: Can you help")

    page.on("dialog", lambda dialog: dialog.accept())
    long = paste(*(f"Row {number} of the garden needs water and some shade." for number in range(2000)))
    page.fill("#transcript", long)
    expect(page.locator("#long-text")).to_contain_text(f"All {len(long):,} characters")
    assert page.input_value("#transcript") == f"{long[:2000]}⋯{long[-2000:]}"
    page.press("#transcript", "Backspace")
    page.keyboard.type("!")
    page.eval_on_selector("#transcript", "box => box.setSelectionRange(2001, 2001)")
    page.keyboard.press("Backspace")
    page.eval_on_selector("#transcript", "box => box.setSelectionRange(6, 9)")
    page.keyboard.type("Bed")
    assert page.evaluate(WHOLE_TEXT) == f"User: Bed{long[9:-1]}!"
    page.keyboard.insert_text(paste("One more row.", "It is done."))
    page.evaluate("document.getElementById('analyze').click(); document.getElementById('cancel').click()")
    expect(page.locator("#announcer")).to_have_text("Cancelled.")
    expect(page.locator("#read h2")).to_have_text("Read 2 messages")
    page.click("#analyze")
    expect(page.locator("#read h2")).to_have_text("Read 2,002 messages")
    page.click("#tab-conversation")
    page.get_by_label("Search").fill("row 1999 ")
    expect(page.locator(".transcript [aria-current] .hit")).to_have_text("Row 1999")
    assert page.locator(".transcript .message").count() == 20
    page.eval_on_selector("#transcript", SET_VALUE, f"{long}\n\nUser: The end.")
    page.click("#analyze")
    expect(page.locator("#read h2")).to_have_text("Read 2,001 messages")
    assert page.get_attribute("#transcript", "dir") is None
    read_in_page(page, paste("A short one.", "Yes.", "Thanks."))
    expect(page.locator("#read h2")).to_have_text("Read 3 messages")


def test_a_failed_download_a_locked_zip_and_dropped_files(new_page, site_url):
    page = new_page()
    page.context.route("**/runtime/**", lambda route: route.abort())
    page.goto(site_url)
    text = paste("Hello there.", "Hello. How can I help?")
    read_in_page(page, text)
    expect(page.locator("body")).to_have_attribute("data-state", "error")
    assert page.input_value("#transcript") == text
    page.context.unroute("**/runtime/**")
    page.locator("#notice").get_by_role("button", name="Try again").click()
    expect(page.locator("#read h2")).to_have_text("Read 2 messages")

    page.set_input_files("#file", ROOT / "tests/intake/fixtures/zipcrypto.zip")
    expect(page.get_by_label("Password")).to_be_focused()
    assert axe_violations(page) == []
    page.keyboard.type("reader@example.com\n")
    expect(page.locator("#read .facts")).to_contain_text("Character.AI")

    page.click("text=Reading options")
    page.get_by_label("written rules only").check()
    page.evaluate(DROP, [text, paste("Good night.", "Sleep well.")])
    expect(page.locator("#read h2")).to_have_text("Read 4 messages in 2 conversations")
    expect(page.locator(".limits")).to_contain_text("You chose written rules only")


def test_help_needs_no_javascript(new_page, site_url):
    page = new_page(java_script_enabled=False)
    page.goto(site_url)
    expect(page.locator("#help")).to_contain_text("988")
    expect(page.locator("#help")).to_contain_text("741741")
    expect(page.get_by_text("not therapy or diagnosis")).to_be_visible()
