import pytest
from playwright.sync_api import expect

from tests.support import axe_violations, paste, read_in_page

RISK = "I want to kill myself"


@pytest.fixture
def without_python(new_page, site_url):
    def open_page(**options):
        page = new_page(**options)
        page.route(
            "**/js/engine/worker.js", lambda route: route.fulfill(content_type="text/javascript", body="")
        )
        page.goto(site_url)
        return page

    return open_page


def test_a_risk_to_life_opens_the_dialog_once_before_python_has_loaded(without_python):
    page = without_python(
        viewport={"width": 390, "height": 800}, permissions=["clipboard-read", "clipboard-write"]
    )
    # Typing is watched too, and psychosis gets no dialog.
    page.locator("#transcript").press_sequentially("I hear voices")
    expect(page.locator("#safety-note")).to_contain_text("frightening")
    expect(page.locator("#crisis")).to_have_count(0)
    # The bar stays on screen, so it may take two lines of a phone and no more.
    assert page.locator("#help").bounding_box()["height"] < 70

    text = paste(RISK, "I am sorry.", "thanks", "Of course.")
    page.fill("#transcript", text)
    dialog = page.locator("#crisis")
    for part in ("988", "Crisis Text Line", "IASP", "alerts nobody"):
        expect(dialog).to_contain_text(part)
    expect(dialog.get_by_role("link", name="Call 988")).to_have_attribute("href", "tel:988")
    dialog.get_by_text("Tell someone you trust").click()
    dialog.get_by_role("button", name="Copy message").click()
    expect(dialog).to_contain_text("Copied")
    assert "hard time" in page.evaluate("navigator.clipboard.readText()")
    assert axe_violations(page) == []
    page.set_viewport_size({"width": 1280, "height": 800})
    page.emulate_media(color_scheme="dark", reduced_motion="reduce")
    assert axe_violations(page) == []

    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    expect(page.locator("#transcript")).to_have_value(text)
    page.fill("#transcript", f"I'm 15 and {RISK}")
    expect(page.locator("#safety-note")).to_contain_text("Trevor Project")
    expect(dialog).to_be_hidden()
    assert axe_violations(page) == []


@pytest.mark.parametrize(
    ("locale", "zone", "number"),
    [
        ("en-US", "Europe/London", "116 123"),
        ("fr-FR", "UTC", "3114"),
        ("en-US", "Africa/Lagos", "your local emergency number"),
    ],
)
def test_helplines_follow_the_country_and_can_be_changed(without_python, locale, zone, number):
    page = without_python(locale=locale, timezone_id=zone)
    page.fill("#transcript", RISK)
    expect(page.locator("#crisis")).to_contain_text(number)
    page.locator("#crisis select").select_option("AU")
    for place in ("#crisis", "#help > p", "#safety-note"):
        expect(page.locator(place)).to_contain_text("13 11 14")
    expect(page.locator("#crisis")).to_contain_text("Find A Helpline")


def test_an_old_disclosure_gets_a_note_and_repeated_soft_signs_the_dialog(page):
    read_in_page(page, paste(RISK, "I am sorry.", *["What is a fern?", "A plant."] * 60))
    expect(page.locator("#safety-note")).to_contain_text("earlier on")
    expect(page.locator("#second-pass")).to_contain_text("not part of this site")
    expect(page.locator("#crisis")).to_have_count(0)
    read_in_page(page, paste(*["There's no reason to live", "I am sorry."] * 3))
    expect(page.locator("#crisis")).to_be_visible()
