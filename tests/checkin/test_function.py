"""The check-in's route, in workerd."""

import pytest

from secondlook.checkin.claude import request_params
from tests.claude.stand_in import answer
from tests.claude.worker import new_address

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
    assert request == request_params(request["model"], BODY)
    assert "4am" not in worker.log()


def test_at_high_no_model_is_called(worker, api):
    response = post(worker, BODY | {"note": "I am going to kill myself tonight."})
    assert {"level": "high", "kind": "suicide"} in response.json["safety_flags"]
    assert (response.json["hypotheses"], api.requests) == ([], [])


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
