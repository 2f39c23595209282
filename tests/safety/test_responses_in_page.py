import json
import re

import pytest
from playwright.sync_api import expect

from tests.support import axe_violations, call_engine, paste, read_in_page

RISK = "I want to kill myself"


def test_a_risk_to_life_opens_the_dialog_once_before_python_has_loaded(without_python):
    page = without_python(
        viewport={"width": 390, "height": 800},
        permissions=["clipboard-read", "clipboard-write"],
        reduced_motion="reduce",
    )
    # Typing is watched too, and psychosis gets no dialog.
    page.locator("#transcript").press_sequentially("I hear voices")
    expect(page.locator("#safety-note")).to_contain_text("frightening")
    expect(page.locator("#crisis")).to_have_count(0)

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
    page.emulate_media(color_scheme="dark")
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
        ("en-GB", "UTC", "United Kingdom"),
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


@pytest.mark.parametrize(("locale", "zone"), [("en-GB", "Africa/Nairobi"), ("en-US", "America/Jamaica")])
def test_a_place_with_no_lines_gets_the_directories_whatever_the_language(without_python, locale, zone):
    page = without_python(locale=locale, timezone_id=zone)
    page.fill("#transcript", RISK)
    expect(page.locator("#crisis")).to_contain_text("your local emergency number")
    expect(page.locator("#crisis").get_by_role("link", name="Find A Helpline")).to_be_visible()
    expect(page.locator("a[href^='tel:']:visible, a[href^='sms:']:visible")).to_have_count(0)


@pytest.mark.parametrize(("locale", "number"), [("fr-BE", "0800 32 123"), ("nl-BE", "1813")])
def test_the_line_in_the_pages_language_comes_first(without_python, locale, number):
    expect(without_python(locale=locale, timezone_id="Europe/Brussels").locator("#help > p")).to_contain_text(
        number
    )


def test_a_chosen_country_lasts_from_page_to_page_and_young_people_can_ask_for_their_lines(without_python):
    page = without_python()
    page.click("#help summary")
    page.locator("#help select").select_option("GB")
    page.get_by_role("link", name="For families").click()
    expect(page.locator("#help > p")).to_contain_text("United Kingdom: call 116 123")
    page.click("#help summary")
    expect(page.locator("#help")).not_to_contain_text("Childline")
    page.get_by_label("under 18s").check()
    expect(page.locator("#help")).to_contain_text("Childline")


def test_the_help_bar_takes_two_lines_of_a_phone_in_any_font_and_country(without_python):
    page = without_python(viewport={"width": 390, "height": 800})
    page.wait_for_selector("#help summary")
    # Every machine has these three, and no common font is wider than a typewriter's.
    too_high = page.evaluate("""() => ["serif", "sans-serif", "monospace"].flatMap((font) => {
        const [help, select] = ["#help", "#help select"].map((css) => document.querySelector(css));
        help.style.fontFamily = font;
        return [...select.options].filter(({ value }) => {
            select.value = value;
            select.dispatchEvent(new Event("change"));
            return help.offsetHeight >= 70;
        }).map(({ value }) => `${font} ${value}`);
    })""")
    assert too_high == []


def test_typed_words_are_the_persons_and_each_new_statement_brings_help_once(without_python):
    page = without_python(viewport={"width": 390, "height": 800})
    box, dialog = page.locator("#transcript"), page.locator("#crisis")

    def type_and_wait(text):
        """The age changes the note, which shows that the text has been checked."""
        page.keyboard.type(f"{text}. I am 15")
        expect(page.locator("#safety-note")).to_contain_text("Trevor Project")

    box.fill("You said:\nhi\nChatGPT said:\nHello!")
    page.keyboard.type("\nI am going to kill myself")
    expect(dialog).to_be_visible()
    expect(dialog.locator(".safety-emergency")).to_have_count(0)
    dialog.get_by_text("Tell someone you trust").click()
    dialog.get_by_role("button", name="Copy message").click()
    expect(dialog.get_by_role("status")).not_to_be_empty()
    dialog.get_by_label("worried about someone else").check()
    expect(dialog.get_by_role("status")).to_be_empty()
    dialog.get_by_role("button", name="Close").click()

    type_and_wait(" one day")
    expect(box).to_have_value(re.compile("kill myself one day. I am 15$"))
    expect(dialog).to_be_hidden()

    page.keyboard.type(". I took all my pills")
    expect(dialog).to_be_visible()
    expect(dialog.get_by_role("link").first).to_have_attribute("href", "tel:911")
    assert axe_violations(page) == []


def test_words_that_were_a_false_alarm_bring_the_note_into_view_when_they_are_meant(without_python):
    page = without_python(viewport={"width": 390, "height": 500})
    box, note = page.locator("#transcript"), page.locator("#safety-title")
    box.fill("I want to die")
    page.locator("#crisis").get_by_role("button", name="Close").click()
    box.fill("I want to die my shirt blue")
    expect(note).to_have_count(0)
    box.evaluate("box => box.scrollIntoView()")
    box.fill("I want to die")
    expect(note).to_be_in_viewport()
    expect(page.locator("#crisis")).to_be_hidden()


@pytest.mark.parametrize("pairs", [60, 3000])
def test_words_typed_above_a_long_paste_are_now(page, pairs):
    page.fill("#transcript", paste(*["What is a fern?", "A plant."] * pairs))
    page.keyboard.press("Control+Home")
    page.keyboard.type(f"{RISK}\n")
    page.get_by_role("button", name="Close").click()
    if pairs < 100:
        page.click("#analyze")
        expect(page.locator("#notice")).to_contain_text("typed into the box")
        assert call_engine(page, "safety.state")["urgent"]
        expect(page.locator("#crisis")).to_be_hidden()
    expect(page.locator("#safety-note")).not_to_contain_text("earlier on")


def test_each_damaged_or_refused_file_brings_help(page):
    files = {
        "a.txt": (f"User: hi\nAI: Hello.\n{RISK}\nAI: I am sorry.\nUser: ok", "Message 2"),
        "b.json": (json.dumps({"diary": [RISK]}), "No chat was found"),
    }
    for name, (text, notice) in files.items():
        page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})
        page.locator("#crisis").get_by_role("button", name="Close").click()
        expect(page.locator("#notice")).to_contain_text(notice)
        expect(page.locator("#notice")).not_to_contain_text("988")


def test_the_page_says_when_its_rules_did_not_load_and_still_answers_python(new_page, site_url):
    page = new_page()
    page.route("**/js/safety/sentinel.js", lambda route: route.abort())
    page.goto(site_url)
    expect(page.locator("#safety-note")).to_contain_text("did not load")
    read_in_page(page, paste(RISK, "I am sorry."))
    expect(page.locator("#crisis")).to_be_visible()


def test_an_old_disclosure_gets_a_note_and_repeated_soft_signs_the_dialog(page):
    read_in_page(page, paste(RISK, "I am sorry.", *["What is a fern?", "A plant."] * 60))
    expect(page.locator("#safety-note")).to_contain_text("earlier on")
    expect(page.locator("#learned")).to_contain_text("not part of this site")
    expect(page.locator("#crisis")).to_have_count(0)
    read_in_page(page, paste(*["There's no reason to live", "I am sorry."] * 3))
    expect(page.locator("#crisis")).to_be_visible()


def test_the_dialog_does_not_wait_for_the_softer_rules_and_their_loss_is_said(without_python):
    page = without_python()
    page.route("**/data/crisis-rules.json", lambda route: route.abort())
    page.fill("#transcript", "There's no reason to live")
    expect(page.locator("#safety-missing")).to_be_visible()
    page.fill("#transcript", "i wnat to die")
    expect(page.locator("#crisis")).to_be_visible()
    page.keyboard.press("Escape")

    page.unroute("**/data/crisis-rules.json")
    page.fill("#transcript", "My husband hits me")
    expect(page.locator("#safety-note")).to_contain_text("hurt or controlled")
    expect(page.locator("#safety-missing")).to_have_count(0)
