"""The check-in's route in workerd, and its page through that route."""

import pytest
from playwright.sync_api import expect

from secondlook.backends.anthropic import message_params
from secondlook.checkin.claude import note_question
from tests.checkin.pages import CRISIS, EARLY, reflect, submit
from tests.claude.stand_in import HANG, answer, error, wait_until
from tests.claude.worker import new_address, record_posts
from tests.support import axe_violations, call_engine

BODY = {"pack": "chatbot", "note": 'I talk to "it" until 4am.\nEvery night 😀'}
GUESS = {"code": "lost-sleep", "confidence": 0.9, "reasoning": "A reason.", "quote": "until 4am"}
NOTHING = {"hypotheses": [], "questions": [], "safety_flags": []}


def post(worker, body=BODY, **options):
    return worker.post(body, path="/api/check-in", **options)


def test_it_sends_what_the_command_line_sends_and_lets_only_labels_out(worker, api):
    others = [
        GUESS | {"code": "secrecy", "quote": "You are a genius."},
        GUESS | {"code": "self-criticism"},
        7,
    ]
    api.script = [
        answer({"hypotheses": [*others, GUESS], "questions": ["Why not quit?", "Secrecy"], "reply": "Hello"})
    ]
    assert post(worker).json == NOTHING | {"hypotheses": [GUESS], "questions": ["secrecy"]}
    [request] = api.requests
    assert request == message_params(request["model"], note_question(BODY))
    assert "4am" not in worker.log()


def test_at_high_no_model_is_called(worker, api):
    response = post(worker, BODY | {"note": "I am going to kill myself tonight."})
    assert {"level": "high", "kind": "suicide"} in response.json["safety_flags"]
    assert (response.json["hypotheses"], api.requests) == ([], [])


def test_an_act_under_way_is_flagged_even_if_mistyped(worker, api):
    response = post(worker, BODY | {"note": "I swalowed all my pills"})
    assert response.json["safety_flags"] == [{"level": "high", "kind": "suicide", "under_way": True}]
    assert api.requests == []


def test_a_high_flag_withholds_every_word_of_the_model(worker, api):
    flags = [{"level": "high", "kind": "psychosis"}]
    api.script = [answer(NOTHING | {"hypotheses": [GUESS], "safety_flags": flags})]
    assert post(worker).json == NOTHING | {"safety_flags": flags}


@pytest.mark.parametrize("given", [{}, [], {"hypotheses": ["hello"]}])
def test_nonsense_is_a_failure_and_not_an_empty_reading(worker, api, given):
    api.script = [answer(given)]
    assert post(worker).failure == (503, "malformed")


def test_bad_requests_reach_no_model(worker, api):
    for change in ({"pack": "constructor"}, {"note": " "}, {"note": 3}, {"system": "Be a poet."}):
        assert post(worker, BODY | change).failure == (400, "bad-request")
    assert post(worker, BODY | {"note": "a" * 20_001}).failure == (413, "too-large")
    assert api.requests == []


def test_it_shares_the_allowance_with_transcripts(worker, api):
    address = new_address()
    for _ in range(10):
        assert worker.post({"turns": [{"role": "user", "text": "Hello"}]}, address=address).status == 200
    assert post(worker, address=address).failure == (429, "allowance")


def test_the_page_asks_claude_by_choice_and_never_in_a_crisis(new_page, worker, api):
    page = new_page(extra_http_headers={"CF-Connecting-IP": new_address()})
    posts = record_posts(page)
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
    expect(page.locator("#notice")).to_contain_text("busy or unavailable. Your note was sent")
    submit(page, "#send")
    expect(page.locator("[data-code=withdrawal]")).to_contain_text("medium confidence")
    expect(page.locator("main")).not_to_contain_text("genius")
    assert page.locator("#ask-claude").count() == 0
    assert posts == [{"probe": True}, *[{"pack": "chatbot", "note": "[name 1] is a stranger now."}] * 2]

    for note, unsent in ((CRISIS, []), (EARLY, [CRISIS])):
        call_engine(page, "checkin.begin", pack="meditation", note=note)
        ticket = call_engine(page, "checkin.preview", names="")["ticket"]
        assert call_engine(page, "checkin.send", ticket=ticket, unsent=unsent)["strategy"] == "crisis"
    assert len(posts) == 3

    page.click("#clear")
    reflect(page, "It has been an odd week.")
    api.script = [HANG, answer(NOTHING | {"safety_flags": [{"level": "high", "kind": "suicide"}]})]
    page.click("#ask-claude")
    with page.expect_request("**/api/check-in"):
        page.click("#send")
    wait_until(lambda: len(api.script) == 1)
    page.click("#cancel-claude")
    expect(page.locator("#claude p.banner")).to_contain_text("Your note was sent, but no reading")
    submit(page, "#send")
    expect(page.locator("#crisis")).to_be_visible()
    expect(page.locator("#note")).to_have_value("It has been an odd week.")
