"""The check-in page, in Chromium and Pyodide."""

from playwright.sync_api import expect

from tests.checkin.pages import CRISIS, EARLY, reflect, submit
from tests.support import axe_violations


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
    reflect(page, "I got up before the bell. <img src=x>")
    expect(page.locator("#reply q")).to_have_text("I got up before the bell")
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
    expect(page.locator("#reflection")).to_have_attribute("data-strategy", "crisis")
    expect(page.locator("#note")).to_have_value(EARLY)
    expect(page.locator(".earlier dd")).to_have_text(CRISIS)
    assert page.locator("[data-code], #ask-claude").count() == 0
    assert axe_violations(page) == []


def test_buttons_a_change_of_mind_and_a_warning_sign(new_page, site_url):
    page = new_page(viewport={"width": 390, "height": 800})
    page.goto(f"{site_url}check-in.html")
    page.check("[value=meditation]")
    reflect(page, EARLY)
    for name in ("Yes", "Yes", "No", "Not sure"):
        page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator("[aria-pressed=true]")).to_have_text("Not sure")
    assert axe_violations(page) == []
    submit(page, "#answer")
    assert page.locator("[aria-pressed=true]").count() == 0
    page.get_by_role("button", name="Yes").click()
    page.fill("#reply textarea", "When the flashbacks start.")
    submit(page, "#answer")
    assert page.locator(".earlier dd").all_text_contents() == ["Not sure", "Yes. When the flashbacks start."]
    expect(page.locator("#reply")).to_contain_text("suggests no practice")
    expect(page.locator("main")).not_to_contain_text("urge to get up")


def test_a_typed_crisis_stops_it_at_once_even_during_a_request(new_page, site_url):
    page = new_page(service_workers="block")
    held = []
    page.context.route("**/api/check-in", lambda route: held.append(route))
    page.goto(f"{site_url}check-in.html")
    page.check("[value=meditation]")
    reflect(page, EARLY)
    page.click("#ask-claude")
    page.click("#send")
    expect(page.locator("body")).to_have_attribute("data-state", "working")
    expect(page.locator("#claude-names")).to_be_hidden()
    page.fill("#reply textarea", CRISIS)
    expect(page.locator("#reflection")).to_have_attribute("data-strategy", "crisis")
    expect(page.locator("body")).to_have_attribute("data-state", "done")
    expect(page.locator(".earlier dd")).to_have_text(CRISIS)
    assert page.locator("[data-code], #send").count() == 0
    assert [route.request.post_data_json for route in held] == [{"probe": True}]
