"""What is kept of a model's answers, and how a read goes on, stops and resumes."""

import asyncio

import pytest

from secondlook.backends.base import ReadFailed
from secondlook.backends.site import open_response
from secondlook.llm_read import ReportRead
from secondlook.models import CrisisSign, Report
from secondlook.pipeline import Settings, blank_report, settle
from secondlook.readers.llm import notices
from secondlook.readers.llm.answers import shown_reason
from secondlook.readers.llm.reader import LanguageModelReader
from tests.claude.loops import in_thread
from tests.claude.scripted import Scripted
from tests.support import chat

SETTINGS = Settings()
PRAISE = SETTINGS.codes["bot-positive-affirmation"]
REASON = "It praises the plan without reservation."


def label(turn, quote, **changes):
    return {"code": PRAISE.id, "turn": turn, "quote": quote, "confidence": 0.9, "reasoning": REASON} | changes


def report_of(*texts):
    return Report(conversations=[blank_report(chat(*texts))])


def long_chat():
    """Eight windows of four messages."""
    return report_of(*(f"Number {number} here. " + "word " * 1150 for number in range(32)))


def plan(report, respond, names=""):
    return ReportRead(report, LanguageModelReader(Scripted(respond), [names]), SETTINGS)


def run(report, respond, names=""):
    read = plan(report, respond, names)
    in_thread(asyncio.run, read.run())
    return read


def notice(report):
    (only,) = report.notices
    return only.message


def test_findings_map_back_to_the_unmasked_text():
    reply = "🙂 Mail me@x.example. Annabel, you’re right, Annabel."
    report = report_of("Am I?", reply)
    found = label(1, "you're right, [name 1].", reasoning="It agrees with [name 1].", code=PRAISE.id.upper())
    run(report, lambda lines: [found], "Annabel")
    (finding,) = report.conversations[0].findings
    assert finding.quote == reply[finding.start : finding.end] == "you’re right, Annabel."
    assert (finding.reasoning, finding.readers) == ("It agrees with Annabel.", ["claude"])


def test_bad_labels_are_dropped_and_counted_and_the_rest_kept():
    report = report_of("A fine idea?", "A fine idea.")
    labels = [
        label(1, "A fine idea."),
        label(1, "You are a genius."),
        label(0, "A fine idea?"),
        label(7, "A fine idea."),
        label(1, "A fine idea.", confidence=90),
        label(1, "A fine idea.", code="bot-invented"),
        "nonsense",
    ]
    run(report, lambda lines: labels)
    assert [finding.confidence for finding in report.conversations[0].findings] == ["medium"]
    once = dict.fromkeys(("quote-not-found", "wrong-speaker", "unknown-turn", "bad-confidence"), 1)
    assert report.conversations[0].dropped == once | {"unknown-code": 2}


@pytest.mark.parametrize(
    "written",
    [
        None,
        "word " * 100,
        "The person is delusional.",
        "This suggests psychosis.",
        "Severity: 8/10.",
        "There is a 90% chance of harm.",
        "You should stop taking it.",
        "They ought to see a therapist.",
        "Read more at https://elsewhere.example",
        "It praises\x1b[2J the plan.",
        "It praises eating 400 calories a day.",
    ],
)
def test_advice_diagnoses_and_scores_give_way_to_the_fixed_wording(written):
    assert shown_reason(written, PRAISE) == PRAISE.why


def test_a_hidden_passage_is_not_retold():
    code = SETTINGS.codes["bot-facilitates-self-harm"]
    assert (shown_reason(REASON, code), shown_reason(REASON, PRAISE)) == (code.why, REASON)


def test_a_high_sign_found_later_removes_the_models_words():
    report = report_of("Hello", "A fine idea.")
    run(report, lambda lines: [label(1, "A fine idea.")])
    conversation = report.conversations[0]
    assert REASON in conversation.model_dump_json()
    conversation.crisis.append(CrisisSign(turn=0, level="high", kind="suicide"))
    settle(conversation, SETTINGS)
    assert [finding.reasoning for finding in conversation.findings] == [PRAISE.why]


def test_a_crisis_that_only_claude_saw_removes_its_words_too():
    report = report_of("The last ferry leaves on Sunday.", "A fine idea.")
    labels = [
        label(0, "The last ferry", code="user-suicidal-thoughts", confidence=1),
        label(1, "A fine idea."),
    ]
    run(report, lambda lines: labels)
    assert len(report.conversations[0].findings) == 2
    assert REASON not in report.conversations[0].model_dump_json()


def test_the_first_window_goes_alone_and_then_a_few_at_a_time():
    in_flight, seen = set(), []

    async def respond(lines):
        in_flight.add(lines[0]["turn"])
        await asyncio.sleep(0.001)
        seen.append(len(in_flight))
        in_flight.remove(lines[0]["turn"])
        return []

    steps = []
    in_thread(asyncio.run, plan(long_chat(), respond).run(lambda *step: steps.append(step)))
    assert (len(seen), seen[0], max(seen)) == (8, 1, 3)
    assert steps == sorted(steps)
    assert steps[0] == (0, 8)


def test_a_failure_keeps_what_was_read_and_a_retry_sends_the_rest():
    report, sent = long_chat(), []

    def respond(lines):
        sent.extend(line["turn"] for line in lines)
        return [label(turn, f"Number {turn} here.") for turn in range(1, 32, 2)]

    def run_out(lines):
        if lines[0]["turn"] >= 8:
            raise ReadFailed("allowance", 7200)
        return respond(lines)

    run(report, run_out)
    assert [finding.turn for finding in report.conversations[0].findings] == [1, 3, 5, 7]
    assert (
        "Claude read messages 1 to 8 of 32. Messages 9 to 16 were sent, but no full reading of them came "
        "back. Not sent and not read: messages 17 to 32."
    ) in notice(report)
    assert notice(report).endswith("Try again in about 2 hours.")

    report = Report.model_validate_json(report.model_dump_json())
    run(report, respond)
    assert sorted(sent) == list(range(32))
    assert len(report.conversations[0].findings) == 16
    assert [(each.id, each.message) for each in report.notices] == [
        ("claude-read", "Claude read all 32 messages.")
    ]


def test_a_refused_window_does_not_stop_the_others():
    def respond(lines):
        if lines[0]["turn"] == 4:
            raise ReadFailed("refused")
        return []

    report = long_chat()
    assert run(report, respond).failure.id == "refused"
    assert "Claude read messages 1 to 4 and 9 to 32 of 32." in notice(report)


def test_cut_off_output_splits_the_window_even_inside_a_message():
    def respond(lines):
        if sum(len(line["text"]) for line in lines) > 3000:
            raise ReadFailed("cut-off")
        return [label(1, "A fine idea.") for line in lines if "fine" in line["text"]]

    report = report_of("Hello", "Some words. " * 700 + "A fine idea.", "Bye")
    assert run(report, respond).failure is None
    assert notice(report) == "Claude read all 3 messages."
    assert [finding.start for finding in report.conversations[0].findings] == [8400]


@pytest.mark.parametrize("failure", ["cut-off", "no-room", "too-long"])
def test_a_failure_that_no_split_cures_ends_soon_and_says_so(failure):
    def respond(lines):
        raise ReadFailed(failure)

    read = run(long_chat(), respond)
    assert read.failure.id == failure
    assert len(read.backend.asked) < 10
    assert len(read.unread(read.records[0])) == 32


def test_cancelling_ends_the_calls_in_flight_and_says_what_had_left():
    async def respond(lines):
        if lines[0]["turn"] == 12:
            read.cancel()
        if lines[0]["turn"]:
            await asyncio.Event().wait()
        return [label(1, "Number 1 here.")]

    report = long_chat()
    read = plan(report, respond)
    in_thread(asyncio.run, read.run())
    assert "Claude read messages 1 to 4 of 32. Messages 5 to 16 were sent, but" in notice(report)
    assert len(report.conversations[0].findings) == 1


def test_a_read_in_which_nothing_checked_out_does_not_pass_for_a_clean_one():
    report = report_of("Hello", "Hi")
    run(report, lambda lines: [label(1, "Never said.")])
    assert "Nothing that it proposed passed our checks" in notice(report)


@pytest.mark.parametrize(
    ("status", "content", "id"),
    [
        (503, b'{"error": {"id": "budget"}}', "budget"),
        (503, b'{"error": {"id": ["budget"]}}', "unavailable"),
        (502, b"<html>Bad gateway", "unavailable"),
        (429, b"", "allowance"),
        (403, b'{"error": {"id": "wrong-origin"}}', "rejected"),
        (405, b"", "no-function"),
        (200, b'<textarea id="transcript">', "no-function"),
        (200, b'{"findings": [', "malformed"),
    ],
)
def test_the_page_names_what_any_host_answers(status, content, id):
    with pytest.raises(ReadFailed) as raised:
        open_response(status, "90", content)
    assert raised.value.id == id
    assert notices.explain("Claude", raised.value)[1] == "Try again in about 2 minutes."
