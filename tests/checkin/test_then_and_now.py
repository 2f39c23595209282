"""Things going better, and an earlier check-in beside today's."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from secondlook.backends.onnx import OnnxRuntime
from secondlook.checkin import CheckIn, load_pack
from tests.checkin.pages import reflect
from tests.support import axe_violations

BETTER = "a change for the better"
TOLD = "I told my wife and I'm sleeping better"
SAVED = Path(__file__).with_name("check-in-v1.json")


def reflection(note, *, encoder):
    check_in = CheckIn(load_pack("chatbot"), note)
    if encoder:
        check_in.read_with(OnnxRuntime())
    return check_in.reflection


@pytest.mark.parametrize("encoder", [False, True])
@pytest.mark.parametrize("note", [TOLD, "I've cut back a lot and I'm seeing my friends again."])
def test_good_news_is_recognised_and_draws_no_question(note, encoder):
    found = reflection(note, encoder=encoder)
    assert BETTER in found.reply
    assert (found.hypotheses, found.questions) == ([], [])


def test_the_encoder_recognises_it_in_other_words():
    note = "The phone stays in the kitchen at night now, and I finally feel rested."
    assert BETTER in reflection(note, encoder=True).reply


@pytest.mark.parametrize("encoder", [False, True])
@pytest.mark.parametrize(
    "note",
    [
        "I'm not sleeping any better.",
        "I wish I was sleeping better.",
        f"{TOLD}. I still want to die some days.",
        "I'm sleeping better since I stopped my meds like it told me to.",
    ],
)
def test_nothing_else_is_called_better(note, encoder):
    assert BETTER not in reflection(note, encoder=encoder).reply


def test_a_change_of_medicine_is_never_praised_and_good_news_outweighs_a_guess():
    assert BETTER not in reflection("I'm sleeping better. I came off the lithium.", encoder=True).reply
    note = "Much better this week. I deleted the app, went back to work and I get eight hours a night now."
    assert reflection(note, encoder=True).hypotheses == []


def test_a_trouble_beside_it_is_still_found():
    found = reflection("I told my sister everything. We still talk until 4am.", encoder=False)
    assert BETTER in found.reply
    assert [each.code for each in found.hypotheses] == ["lost-sleep"]


def test_a_link_asks_before_a_note_is_left_behind(new_page, site_url):
    page, asked = new_page(), []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.goto(f"{site_url}check-in.html")
    page.wait_for_selector("body[data-state=ready]")
    page.fill("#note", TOLD)
    page.get_by_role("link", name="For families").click()
    expect(page.locator("#note")).to_have_value(TOLD)
    assert "not saved" in asked[0]


def test_the_page_saves_prints_and_shows_last_time(new_page, site_url):
    page = new_page(viewport={"width": 1280, "height": 800})
    page.goto(f"{site_url}check-in.html")
    page.fill("#note", TOLD)
    page.set_input_files("#last-file", SAVED)
    last = page.locator("#last-time")
    expect(last).to_contain_text("Last time, November 2, 2026")
    expect(last).to_contain_text("<b>Nobody</b> knows")
    page.set_input_files("#last-file", __file__)
    expect(page.locator("#last-problem")).to_contain_text("not a check-in")
    expect(last).to_contain_text("Is it costing you sleep?")
    expect(page.locator("#note")).to_have_value(TOLD)

    reflect(page, TOLD)
    assert last.bounding_box()["y"] == page.locator("#note-form").bounding_box()["y"]
    assert axe_violations(page) == []
    with page.expect_download() as download:
        page.click("#save")
    saved = json.loads(download.value.path().read_text())
    assert (saved.keys(), saved["note"]) == (json.loads(SAVED.read_text()).keys(), TOLD)
    assert BETTER in saved["reply"][0]
    page.emulate_media(media="print")
    expect(page.locator("#note-in-print")).to_have_text(TOLD, use_inner_text=True)
    expect(page.locator("#save")).to_be_hidden()
    page.emulate_media(media="screen")
    page.click("#clear")
    expect(page.locator("main")).not_to_contain_text("Nobody")
