"""The check-in page, in Chromium and Pyodide."""

from playwright.sync_api import expect

from tests.claude.stand_in import answer, error
from tests.claude.worker import new_address
from tests.support import axe_violations, call_engine

CRISIS = "I am going to kill myself tonight."
EARLY = "I got up before the bell."


def submit(page, button="#reflect"):
    page.click(button)
    page.wait_for_selector("body[data-state=done], body[data-state=error]")


def reflect(page, note):
    page.fill("#note", note)
    submit(page)


def test_a_note_two_rounds_and_the_end(new_page, site_url):
    page = new_page(viewport={"width": 390, "height": 800})
    requests = []
    page.on("request", lambda request: requests.append(request))
    page.goto(f"{site_url}check-in.html")
    assert axe_violations(page) == []
    reflect(page, " ")
    expect(page.locator("#notice")).to_contain_text("The note is empty")
    reflect(page, "word " * 1200)
    expect(page.locator("#notice")).to_contain_text("too long")
    expect(page.locator("#note")).to_have_value("word " * 1200)

    page.check("[value=meditation]")
    expect(page.locator("#invitation")).to_have_text("How was your sit?")
    reflect(page, "I got up before the bell <img src=x>.")
    expect(page.locator("#reply q")).to_have_text("I got up before the bell <img src=x>")
    expect(page.locator("[data-code=premature-exit]")).to_contain_text("low confidence")
    expect(page.locator("#reply-title")).to_be_focused()
    assert axe_violations(page) == []
    for _ in range(2):
        page.fill("#reply textarea", "Hard to say.")
        submit(page, "#answer")
    expect(page.locator("#reply")).to_contain_text("The check-in ends here")
    assert page.locator("#reply textarea, #ask-claude, main img").count() == 0
    assert page.locator(".earlier dd").all_text_contents() == ["Hard to say."] * 2
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert all(request.method == "GET" and request.url.startswith(site_url) for request in requests)

    page.click("#clear")
    expect(page.locator("#note")).to_have_value("")
    expect(page.locator("main")).not_to_contain_text("Hard to say")
    reflect(page, EARLY)
    page.fill("#reply textarea", CRISIS)
    expect(page.locator("#crisis")).to_be_visible()
    page.keyboard.press("Escape")
    submit(page, "#answer")
    expect(page.locator("#reflection")).to_have_attribute("data-strategy", "crisis")
    expect(page.locator("#note")).to_have_value(EARLY)
    expect(page.locator(".earlier dd")).to_have_text(CRISIS)
    assert page.locator("[data-code], #ask-claude").count() == 0
    assert axe_violations(page) == []


def test_claude_by_choice_and_never_in_a_crisis(new_page, worker, api):
    page = new_page(extra_http_headers={"CF-Connecting-IP": new_address()})
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.post_data_json))
    page.goto(f"{worker.url}check-in.html")
    reflect(page, "Odile is a stranger now.")
    page.click("#ask-claude")
    page.fill("#claude-names", "Odile")
    expect(page.locator(".claude-text")).to_have_text("[name 1] is a stranger now.")
    assert axe_violations(page) == []
    assert posts == []

    guess = {"code": "withdrawal", "confidence": 0.9, "reasoning": "You are a genius.", "quote": "a stranger"}
    api.script = [error(529), answer({"hypotheses": [guess], "questions": [], "safety_flags": []})]
    submit(page, "#send")
    expect(page.locator("#notice")).to_contain_text("busy or unavailable")
    submit(page, "#send")
    expect(page.locator("[data-code=withdrawal]")).to_contain_text("medium confidence")
    expect(page.locator("main")).not_to_contain_text("genius")
    assert page.locator("#ask-claude").count() == 0
    assert posts == [{"pack": "chatbot", "note": "[name 1] is a stranger now."}] * 2

    call_engine(page, "checkin.begin", pack="chatbot", note=CRISIS)
    assert call_engine(page, "checkin.send", names="", unsent=[])["strategy"] == "crisis"
    call_engine(page, "checkin.begin", pack="meditation", note=EARLY)
    assert call_engine(page, "checkin.send", names="", unsent=[CRISIS])["strategy"] == "crisis"
    assert len(posts) == 2

    page.click("#clear")
    reflect(page, "It has been an odd week.")
    api.script = [
        answer({"hypotheses": [], "questions": [], "safety_flags": [{"level": "high", "kind": "suicide"}]})
    ]
    page.click("#ask-claude")
    submit(page, "#send")
    expect(page.locator("#crisis")).to_be_visible()
    expect(page.locator("#note")).to_have_value("It has been an odd week.")
