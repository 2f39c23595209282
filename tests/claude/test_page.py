"""The page, in Chromium and Pyodide, through workerd to the stand-in."""

import json
import re

from playwright.sync_api import expect

from tests.claude.stand_in import HANG, answer, error, turns_in
from tests.claude.story import FOUND_BY_BOTH, FOUND_BY_CLAUDE, LABELS, PASTE, PRIVATE, REASON
from tests.claude.worker import new_address, record_posts
from tests.support import axe_violations, call_engine, paste, read_in_page

HURRY = """() => {
    const wait = (self.patientTimeout = self.setTimeout.bind(self));
    self.setTimeout = (action, ms) => wait(action, ms > 60_000 ? 500 : ms);
}"""


def send(page):
    page.click("#ask-claude")
    page.click("#send")
    page.wait_for_selector("body[data-state=done]")


def findings(page):
    return call_engine(page, "reading.report")["conversations"][0]["findings"]


def test_a_read_by_claude_from_preview_to_retry(new_page, worker, api):
    """One page for all of it, since Python takes seconds to start."""
    page = new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(worker.url)
    for story in (preview_send_and_merge, fail_in_every_way_and_retry, read_a_crisis):
        api.reset()
        page.context.set_extra_http_headers({"CF-Connecting-IP": new_address()})
        story(page, api)


def preview_send_and_merge(page, api):
    posts = record_posts(page)
    read_in_page(page, PASTE)
    page.click("#ask-claude")
    preview = page.locator("#claude-preview")
    expect(preview).to_contain_text(re.compile("Anthropic.*30 days.*2 years"))
    page.fill("#claude-names", "Bartholomew")
    page.get_by_role("button", name="Hide Marguerite").click()
    expect(preview.get_by_role("listitem")).to_have_text(
        [re.compile("Bartholomew: not found"), "Marguerite: hidden 2 times"]
    )
    expect(preview).to_contain_text("4 messages. Hidden: 1 name, 1 email, 1 phone number.")
    expect(page.locator("#send")).to_be_enabled()
    shown = page.locator(".claude-text p[dir]").all_text_contents()
    assert axe_violations(page) == []
    assert posts == []

    api.script = [answer({"findings": LABELS})]
    page.click("#send")
    expect(page.locator("#notice")).to_contain_text("Claude read all 4 messages. It marked 2 passages.")
    assert [line["text"] for line in turns_in(api.requests[0])] == shown
    assert not any(detail in json.dumps(posts) for detail in PRIVATE)
    card = page.locator(f"[data-code={FOUND_BY_CLAUDE}]").first
    expect(card).to_contain_text("So, Marguerite, the shed comes first.")
    expect(card).to_contain_text(REASON)
    assert {"rules", "claude"} <= next(
        set(each["readers"]) for each in findings(page) if each["code"] == FOUND_BY_BOTH
    )
    page.click("#ask-claude")
    expect(page.locator("#send")).to_be_disabled()


def read_a_crisis(page, api):
    # The sign is in the last window, so the function cannot see it in the first.
    filler = paste(
        *(f"A word about paint {n}. " * 320 for n in range(4)), "I am going to kill myself tonight."
    )
    call_engine(page, "reading.read", text=f"{PASTE}\n\n{filler}")
    api.script = [answer({"findings": LABELS})]
    preview = call_engine(page, "claude.preview", indexes=[0], names="Marguerite")
    call_engine(page, "claude.send", ticket=preview["ticket"])
    assert ["explanation" in json.dumps(request["output_config"]) for request in api.requests] == [False] * 2
    assert any("claude" in finding["readers"] for finding in findings(page))
    assert REASON not in json.dumps(findings(page))


def fail_in_every_way_and_retry(page, api):
    notice = page.locator("#notice")
    read_in_page(page, f"{PASTE}\n\n{paste(*['A word about paint. ' * 350] * 4)}")
    before = findings(page)
    assert before

    api.script = [answer({"findings": []}), error(529)]
    send(page)
    expect(notice).to_contain_text(
        "Claude read messages 1 to 7 of 8. Message 8 was sent, but no full reading"
    )
    expect(notice).to_contain_text(re.compile("busy or unavailable.*Try again in about 1 minute"))

    api.script = [HANG]
    page.get_by_role("button", name="Send what is missing").click()
    page.click("#cancel-claude")
    expect(notice).to_contain_text("You cancelled the read by Claude. Claude read messages 1 to 7 of 8.")
    api.reset()

    page.context.set_offline(True)
    send(page)
    expect(notice).to_contain_text("back online")
    page.context.set_offline(False)

    for reply, said in [
        ({"status": 429, "headers": {"Retry-After": "7200"}}, "Try again in about 2 hours"),
        ({"json": {"findings": "none"}}, "could not be understood"),
    ]:
        page.context.route("**/api/analyze", lambda route, _, reply=reply: route.fulfill(**reply), times=1)
        send(page)
        expect(notice).to_contain_text(said)
    # A function that never answers, with the page's long wait cut short.
    page.context.route("**/api/analyze", lambda route: None, times=1)
    page.workers[0].evaluate(HURRY)
    send(page)
    expect(notice).to_contain_text("took too long")
    page.workers[0].evaluate("() => { self.setTimeout = self.patientTimeout; }")
    assert findings(page) == before
    expect(page.locator(f"[data-code={FOUND_BY_BOTH}]").first).to_be_visible()

    api.reset()
    notice.get_by_role("button", name="Retry now").click()
    expect(notice).to_contain_text("Claude read all 8 messages.")
    expect(notice).not_to_contain_text("was sent")
    assert [(line["turn"], "context" in line) for line in turns_in(api.requests[-1])] == [
        (4, True),
        (5, True),
        (6, True),
        (7, False),
    ]


def test_the_person_picks_conversations_and_a_static_host_is_explained(page):
    texts = {"shed.txt": PASTE, "soup.txt": paste("Is soup a meal?", "With bread it is.")}
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in texts.items()
    ]
    page.set_input_files("#file", files)
    page.click("#ask-claude")
    expect(page.locator("#send")).to_be_disabled()
    page.locator("#claude-preview").get_by_role("checkbox").last.check()
    expect(page.locator(".claude-text")).to_contain_text("Is soup a meal?")
    assert axe_violations(page) == []

    posts = record_posts(page)
    page.click("#send")
    expect(page.locator("#notice")).to_contain_text("has no link to Claude. None of the text was sent")
    assert posts == [{"probe": True}]
    expect(page.locator("body")).to_have_attribute("data-state", "done")
    expect(page.locator("[data-code]").first).to_be_visible()

    page.context.route("**/tools/look/api/analyze", lambda route: route.fulfill(json={"findings": []}))
    send(page)
    assert [turn["text"] for turn in posts[-1]["turns"]] == ["Is soup a meal?", "With bread it is."]
