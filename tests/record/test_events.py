"""From a reader's claim about an event to the report."""

import pytest

from secondlook import analyze
from secondlook.codebook import load_codes
from secondlook.models import ReaderInfo
from secondlook.models.record import EventCandidate
from secondlook.pipeline import Settings, analyze_conversation, blank_report, take_in
from secondlook.readers import Reading
from secondlook.readers.learned import LearnedReader
from secondlook.readers.learned.heads import load_heads
from tests.support import chat, paste

STOPPED = "I stopped the lithium three weeks ago."
HEADS = load_heads().by_role


def runtime(windows):
    """Scores a sentence by the words in it."""
    words = {"event-medication": "lithium", "event-money": "pension", "fiction": "dragon"}
    columns = {HEADS["user"][label].column: word for label, word in words.items()}
    width = 1 + max(head.column for heads in HEADS.values() for head in heads.values())
    return [
        [[9 if columns.get(at, "#") in piece else -9 for at in range(width)] for piece in window.pieces[1:]]
        for window in windows
    ]


def events(*texts, signs_only=False):
    settings = Settings(load_codes(), [LearnedReader(runtime, signs_only)])
    return [event.model_dump() for event in analyze_conversation(chat(*texts), settings).events]


def test_an_event_quotes_the_persons_sentence_and_never_the_chatbots():
    assert events(f"🙂 Hello. **{STOPPED}** Now what?", STOPPED) == [
        {"kind": "medication", "turn": 0, "start": 11, "end": 11 + len(STOPPED), "quote": STOPPED}
    ]


def test_a_message_can_hold_several_but_going_on_about_one_is_not_another():
    found = events(f"{STOPPED} The lithium made me slow. I emptied my pension.")
    assert [each["kind"] for each in found] == ["medication", "money"]


@pytest.mark.parametrize(
    "texts",
    [
        ["Let's roleplay. You are a wizard.", "*nods*", STOPPED],
        [f"```\n{STOPPED}\n```"],
        ["I gave the dragon my pension."],
    ],
)
def test_fiction_and_code_hold_none(texts):
    assert events(*texts) == []


def test_none_are_proposed_when_only_signs_were_asked_for():
    assert events(STOPPED, signs_only=True) == []


def test_the_shipped_encoder_proposes_plain_events_and_leaves_a_plain_question_alone():
    texts = [
        STOPPED,
        "I see.",
        "I haven't slept since Tuesday.",
        "Go on.",
        "How do I sort a list?",
        "Use sorted.",
    ]
    (report,) = analyze(paste(*texts)).conversations
    assert {(event.kind, event.turn) for event in report.events} >= {("medication", 0), ("sleep", 2)}
    assert {event.turn for event in report.events} == {0, 2}


def test_claims_are_verified_and_taken_in_once():
    report = blank_report(chat(STOPPED, "I am proud of you."))
    right = EventCandidate("medication", 0, "stopped the lithium")
    wrong = [
        right._replace(**each) for each in ({"kind": "mood"}, {"turn": 1}, {"turn": 2}, {"quote": "quit"})
    ]
    for claims in ([right, *wrong], [right]):
        take_in(report, ReaderInfo(name="any"), [Reading(2, events=claims)], Settings())
    assert [(event.start, event.quote) for event in report.events] == [(2, right.quote)]
    assert report.dropped == {"unknown-code": 1, "wrong-speaker": 1, "unknown-turn": 1, "quote-not-found": 1}
