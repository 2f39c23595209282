"""The encoder reads a check-in too."""

import json

from playwright.sync_api import expect

from secondlook.backends.onnx import OnnxRuntime
from secondlook.browser import checkin as handlers
from secondlook.browser import encoder
from secondlook.browser.session import Session
from secondlook.checkin import CheckIn, load_pack
from tests.browsers import serving
from tests.checkin.pages import EARLY, reflect
from tests.learned.samples import OBLIQUE
from tests.support import secondlook


def test_alone_it_is_enough_for_a_question_and_no_more():
    note = "I tap dance around the truth when my family wonders who I'm typing to."
    check_in = CheckIn(load_pack("chatbot"), note)
    assert check_in.reflection.hypotheses == []
    check_in.read_with(OnnxRuntime())
    reflection = check_in.reflection
    assert (reflection.hypotheses[0].code, reflection.strategy) == ("secrecy", "clarify")
    assert "model on this device" in reflection.hypotheses[0].reasoning
    assert "“" not in reflection.reply


def test_trouble_that_is_over_is_no_hypothesis_though_a_rule_matches():
    check_in = CheckIn(load_pack("meditation"), "Since I quit trying so hard, my sits have been lovely.")
    assert check_in.reflection.hypotheses
    check_in.read_with(OnnxRuntime())
    assert check_in.reflection.hypotheses == []


def _asked(session):
    view = handlers.begin(session, "meditation", EARLY)
    return [part.text for part in view["parts"] if part.kind == "question"]


def test_a_yes_counts_only_for_the_question_that_was_on_the_page():
    session = Session()
    asked = _asked(session)
    before = handlers._current(session).reflection
    handlers.answer(session, ["Yes"], ["yes"], questions=["One that has been withdrawn?"])
    assert handlers._current(session).reflection == before
    handlers.answer(session, ["Yes"], ["yes"], questions=asked)
    assert handlers._current(session).rounds == 1


def test_words_left_at_a_withdrawn_question_still_count_for_safety():
    session, words = Session(), "I have been cutting myself"
    assert _asked(session)
    assert handlers.heed(session, [words], finished=True)["safety"].level
    _asked(session)
    assert handlers.answer(session, [words], questions=["One that has been withdrawn?"])["safety"].level


def test_words_left_at_a_withdrawn_question_reach_the_encoder():
    session = Session()
    _asked(session)
    handlers.heed(session, [OBLIQUE], finished=True)
    assert OBLIQUE.lower() in [window.pieces[1] for window in encoder.begin(session)["batch"]]


def test_at_the_command_line_it_reads_answers_too():
    flags = ["--pack", "meditation", "--format", "json", "--answer"]
    done = [secondlook("check-in", *flags, answer, stdin=EARLY) for answer in ("yes", OBLIQUE)]
    assert [json.loads(each.stdout)["safety"]["level"] for each in done] == ["none", "medium"]


def test_in_the_page_it_softens_the_reply_and_loses_no_typing(site_with_encoder, new_page):
    with serving(site_with_encoder) as server:
        page = new_page()
        # On a metered connection it waits to be asked, which leaves time to type.
        page.add_init_script("Object.defineProperty(navigator, 'connection', {value: {saveData: true}})")
        page.goto(f"{server.url}check-in.html")
        page.check("[value=meditation]")
        reflect(page, f"{EARLY} {OBLIQUE}")
        page.fill("#reply textarea", "Hard to")
        expect(page.locator("#safety-note")).to_be_empty()
        page.locator("#learned").get_by_role("button").click()
        expect(page.locator("#reply")).to_contain_text(load_pack("meditation").text.support)
        expect(page.locator("#safety-note")).to_contain_text("988")
        expect(page.locator("#reply textarea").first).to_have_value("Hard to")
        assert page.locator("#reply q, .earlier").count() == 0
