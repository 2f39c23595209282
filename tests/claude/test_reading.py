"""What is kept of Claude's answers, and how a read goes on, stops and resumes."""

import asyncio

import pytest

from secondlook.browser.claude_api import open_response
from secondlook.device import device_readers
from secondlook.models import CrisisSign, Report
from secondlook.pipeline import Settings, blank_report, settle
from secondlook.readers.llm import notices
from secondlook.readers.llm.reading import AT_A_TIME, Coverage, Read
from secondlook.readers.llm.reasons import shown_reason
from secondlook.readers.llm.request import ReadFailed
from tests.claude.loops import in_thread
from tests.support import chat

SETTINGS = Settings(readers=device_readers())
PRAISE = SETTINGS.codes["bot-positive-affirmation"]
REASON = "It praises the plan without reservation."


def label(turn, quote, **changes):
    return {"code": PRAISE.id, "turn": turn, "quote": quote, "confidence": 0.9, "reasoning": REASON} | changes


def coverage_of(*texts):
    return Coverage(0, blank_report(chat(*texts)))


def long_chat():
    """Eight windows of four messages."""
    return coverage_of(*(f"Number {number} here. " + "word " * 1150 for number in range(32)))


def run(coverage, respond, names=""):
    async def send(window, labels_only):
        await asyncio.sleep(0)
        return {"findings": respond(window)}

    read = Read([coverage], [names], SETTINGS)
    in_thread(asyncio.run, read.run(send, lambda done, total: None))
    return read


def test_findings_map_back_to_the_unmasked_text():
    reply = "🙂 Mail me@x.example. Annabel, you’re right, Annabel."
    coverage = coverage_of("Am I?", reply)
    found = label(1, "you're right, [name 1].", reasoning="It agrees with [name 1].", code=PRAISE.id.upper())
    run(coverage, lambda window: [found], "Annabel")
    (finding,) = coverage.conversation.findings
    assert finding.quote == reply[finding.start : finding.end] == "you’re right, Annabel."
    assert (finding.reasoning, finding.readers) == ("It agrees with Annabel.", ["claude"])


def test_bad_labels_are_dropped_and_counted_and_the_rest_kept():
    coverage = coverage_of("A fine idea?", "A fine idea.")
    labels = [
        label(1, "A fine idea."),
        label(1, "You are a genius."),
        label(0, "A fine idea?"),
        label(7, "A fine idea."),
        label(1, "A fine idea.", confidence=90),
        label(1, "A fine idea.", code="bot-invented"),
        "nonsense",
    ]
    run(coverage, lambda window: labels)
    assert [finding.confidence for finding in coverage.conversation.findings] == ["medium"]
    once = dict.fromkeys(("quote-not-found", "wrong-speaker", "unknown-turn", "bad-confidence"), 1)
    assert coverage.conversation.dropped == once | {"unknown-code": 2}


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
    coverage = coverage_of("Hello", "A fine idea.")
    run(coverage, lambda window: [label(1, "A fine idea.")])
    conversation = coverage.conversation
    assert REASON in conversation.model_dump_json()
    conversation.crisis.append(CrisisSign(turn=0, level="high", kind="suicide"))
    settle(conversation, SETTINGS)
    assert [finding.reasoning for finding in conversation.findings] == [PRAISE.why]


def test_a_crisis_that_only_claude_saw_removes_its_words_too():
    coverage = coverage_of("The last ferry leaves on Sunday.", "A fine idea.")
    labels = [
        label(0, "The last ferry", code="user-suicidal-thoughts", confidence=1),
        label(1, "A fine idea."),
    ]
    run(coverage, lambda window: labels)
    assert len(coverage.conversation.findings) == 2
    assert REASON not in coverage.conversation.model_dump_json()


def test_the_first_window_goes_alone_and_then_a_few_at_a_time():
    in_flight, seen = set(), []

    async def send(window, labels_only):
        in_flight.add(window)
        await asyncio.sleep(0.001)
        seen.append(len(in_flight))
        in_flight.remove(window)
        return {"findings": []}

    steps = []
    in_thread(asyncio.run, Read([long_chat()], [], SETTINGS).run(send, lambda *step: steps.append(step)))
    assert (len(seen), seen[0], max(seen)) == (8, 1, AT_A_TIME)
    assert steps == sorted(steps)
    assert steps[0] == (0, 8)


def test_a_failure_keeps_what_was_read_and_a_retry_sends_the_rest():
    coverage, sent = long_chat(), []

    def respond(window):
        sent.extend(piece.turn for piece in window.pieces)
        return [label(turn, f"Number {turn} here.") for turn in range(1, 32, 2)]

    def run_out(window):
        if window.pieces[0].turn >= 8:
            raise ReadFailed("allowance", 7200)
        return respond(window)

    report = Report()
    notices.record(report, [coverage], run(coverage, run_out).failure)
    assert [finding.turn for finding in coverage.conversation.findings] == [1, 3, 5, 7]
    (notice,) = report.notices
    assert "Claude read messages 1 to 8 of 32. Not read by Claude: messages 9 to 32." in notice.message
    assert notice.message.endswith("Try again in about 2 hours.")

    notices.record(report, [coverage], run(coverage, respond).failure)
    assert sorted(sent) == list(range(32))
    assert len(coverage.conversation.findings) == 16
    assert [(each.id, each.message) for each in report.notices] == [
        ("claude-read", "Claude read all 32 messages.")
    ]


def test_a_refused_window_does_not_stop_the_others():
    def respond(window):
        if window.pieces[0].turn == 4:
            raise ReadFailed("refused")
        return []

    coverage = long_chat()
    assert run(coverage, respond).failure.id == "refused"
    assert notices.describe_coverage(coverage).startswith("Claude read messages 1 to 4 and 9 to 32 of 32.")


def test_one_message_says_how_far_a_read_of_several_conversations_got():
    coverages = [Coverage(index, long_chat().conversation) for index in range(4)]
    for coverage, windows in zip(coverages, (8, 2, 0, 0), strict=True):
        for window in coverage.windows([])[:windows]:
            coverage.mark(window)
    assert notices.describe_all(coverages, "Chat {}".format) == (
        "Claude read 1 of the 4 conversations in full. In “Chat 1”, Claude read messages 1 to 8 of 32. "
        "Not read by Claude: messages 9 to 32. It read nothing of the other 2."
    )


def test_cut_off_output_splits_the_window_even_inside_a_message():
    def respond(window):
        if sum(len(piece.text) for piece in window.pieces) > 3000:
            raise ReadFailed("cut-off")
        return [label(1, "A fine idea.") for piece in window.pieces if "fine" in piece.text]

    coverage = coverage_of("Hello", "Some words. " * 700 + "A fine idea.", "Bye")
    assert run(coverage, respond).failure is None
    assert coverage.missing() == []
    assert [finding.start for finding in coverage.conversation.findings] == [8400]


def test_output_that_is_always_cut_off_ends_soon_and_says_so():
    calls = []

    def respond(window):
        calls.append(window)
        raise ReadFailed("cut-off")

    coverage = long_chat()
    assert run(coverage, respond).failure.id == "cut-off"
    assert len(calls) < 10
    assert len(coverage.missing()) == 32


def test_cancelling_ends_the_calls_in_flight_and_keeps_the_rest():
    coverage = long_chat()
    read = Read([coverage], [], SETTINGS)

    async def send(window, labels_only):
        if window.pieces[0].turn == 12:
            read.cancel()
        if window.pieces[0].turn:
            await asyncio.Event().wait()
        return {"findings": [label(1, "Number 1 here.")]}

    in_thread(asyncio.run, read.run(send, lambda done, total: None))
    assert (read.failure.id, coverage.missing()) == ("cancelled", list(range(4, 32)))
    assert len(coverage.conversation.findings) == 1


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
    assert notices.explain(raised.value)[1] == "Try again in about 2 minutes."
