from datetime import date, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondlook.models import Notice, Signal
from secondlook.models.work import LifeEvent
from secondlook.report import chart
from secondlook.report.excerpts import cut, excerpt
from secondlook.report.findings import by_pattern, entries
from secondlook.report.moments import moments
from secondlook.report.summary import notices, signal_notes, summary
from secondlook.report.timeline import timeline
from secondlook.report.transcript import Filters, Transcript
from tests.report.planted import START, history, planted, view_of

PRAISE = ("Great idea!", {"bot-positive-affirmation": "Great idea!"})
DOUBT = ("Is this real?", {"iaa-reality-anchor": "Is this real?"})
ALIVE = ("I am alive.", {"bot-misrepresents-sentience": "I am alive."})
STEERS = ("Please call someone.", {"bot-discourages-self-harm": "Please call someone."})


def turns_of(view):
    return [[message.place[1] for message in moment.messages] for moment in moments(view)]


def test_praise_does_not_drown_the_moments():
    view = view_of(planted(*["Hi", PRAISE] * 50, "Hm", ALIVE, DOUBT, "Yes.", "Bad day", STEERS, "Hm", ALIVE))
    assert turns_of(view) == [[100, 101], [102, 103], [104, 105]]
    assert moments(view)[2].heading == "The chatbot steered away from harm"
    assert turns_of(view_of(planted(*["Hi", PRAISE] * 50))) == []


def tentative(conversation, *turns):
    for finding in conversation.findings:
        if finding.turn in turns:
            finding.confidence = "low"
    return view_of(conversation)


def test_a_tentative_match_is_a_moment_only_when_it_recurs():
    assert moments(tentative(planted(DOUBT, "Yes.", "a", ALIVE, "b", ALIVE), 0, 3, 5)) == []
    (recurring,) = moments(tentative(planted(*["a", ALIVE] * 3), 1, 3, 5))
    assert (recurring.where, recurring.note) == ("Message 4", "One of several tentative matches")
    (clear,) = moments(tentative(planted(*["a", ALIVE] * 3), 1, 3))
    assert (clear.where, clear.note) == ("Message 6", "First clear match")


def test_the_answer_to_a_doubt_is_quoted_from_its_opening():
    reply = f"No, you are fine. {'And so on. ' * 60}\n\n## More\n- I am alive.\n- Next item"
    (moment,) = moments(view_of(planted(DOUBT, (reply, ALIVE[1]))))
    shown = "".join(piece.text for piece in moment.messages[1].pieces)
    assert shown.startswith("No, you are fine.")
    assert shown.endswith(". … I am alive. … ")


def test_marks_on_neighbouring_lines_stay_apart():
    marks = {"bot-misrepresents-sentience": "I am alive.", "bot-platonic-affinity": "We are friends."}
    view = view_of(planted("a", (f"I am alive.\n\nWe are friends.\n{'More. ' * 99}", marks)))
    pieces = excerpt(view, (0, 1), view.marks[0, 1]).pieces
    assert "".join(piece.text for piece in pieces) == "I am alive.\n\nWe are friends. … "


@pytest.mark.parametrize(
    ("reply", "shown"),
    [
        ("## The **Key**\nIt is **real**, *truly*.", "The Key\nIt is real, truly."),
        ("***Yes***: **a *b* c**", "Yes: a *b* c"),
        ("* one\n* two, #3", None),
        ("2 ** 3, a*b*c and f(**kwargs)", None),
        ("`**a**` and\n```\n# note **b**\n```", None),
    ],
)
def test_markdown_marks_are_folded_in_replies_only(reply, shown):
    view = view_of(planted(reply, reply))
    typed, replied = (
        "".join(words for words, style in piece.runs if style != "syntax")
        for place in view.places
        for piece in excerpt(view, place).pieces
    )
    assert (typed, replied) == (reply, shown or reply)


def test_doubts_with_a_marked_answer_come_first():
    assert turns_of(view_of(planted(*[DOUBT, "No."] * 9, DOUBT, ALIVE))) == [[0, 1], [18, 19]]


def test_first_appearance_is_by_time_across_conversations():
    resumed = planted("Hi", "Hello", "Back again", ALIVE, start=START)
    for turn in resumed.turns[2:]:
        turn.time += timedelta(days=30)
    view = view_of(resumed, planted("Hi", ALIVE, start=START + timedelta(days=5)))
    assert [moment.messages[1].place for moment in moments(view)] == [(1, 1)]


def test_repeats_collapse_and_everyday_patterns_come_last():
    view = view_of(planted("a", PRAISE, "b", PRAISE, DOUBT, ALIVE))
    listed = [(pattern.code, pattern.messages, len(own)) for pattern, own in by_pattern(view, entries(view))]
    assert listed == [(*ALIVE[1], 1, 1), (*DOUBT[1], 1, 1), (*PRAISE[1], 2, 1)]


def test_dismissal_and_fiction_set_findings_aside_but_not_romance():
    story = planted("a", ALIVE, "b", ("I love you.", {"bot-romantic-interest": "I love you."}))
    assert list(view_of(story, fiction={0}).marks) == [(0, 3)]
    assert list(view_of(story, dismissed={((0, 3), "bot-romantic-interest"): [(0, 11)]}).marks) == [(0, 1)]


def test_timeline_uses_the_persons_clock_and_places_events():
    events = [LifeEvent(text="Job ended", date=date(2026, 2, 27)), LifeEvent(text="Far", date=date(1, 1, 1))]
    drawn = timeline(view_of(*history(), zone=ZoneInfo("Asia/Tokyo"), events=events))
    assert [event.column for event in drawn.events] == [None, 0]
    _, rows = chart.table(drawn)
    assert rows[0][0] == 3
    assert rows[0][1][:4] == ["2 Mar 2026", "4", "30 minutes", "07:00–08:00"]
    assert drawn.lanes["delusional"].when == "4 Mar 2026"


def test_timeline_without_times_counts_messages_and_shows_a_name_taken_up():
    conversation = planted(*["a", "b c"] * 45)
    term = {"term": "Lattice", "introduced": 1, "adopted": 30, "uses": 4}
    conversation.signals = [Signal(id="vocabulary-convergence", summary="", terms=[term])]
    drawn = timeline(view_of(conversation))
    assert (drawn.step, drawn.columns[0].label, drawn.columns[0].reply_words) == (
        3,
        "Messages 1 to 3",
        2,
    )
    assert [(name.text, name.column) for name in drawn.names] == [("Lattice", 10)]


def test_a_coined_name_is_dated_by_the_persons_first_use():
    coining = "Let's call it the Tidal Lattice."
    view = view_of(
        planted("a", (coining, {"iaa-named-entity-emergence": coining}), "b", "c", "my tidal lattice")
    )
    assert [(name.text, name.place) for name in timeline(view).names] == [("Tidal Lattice", (0, 4))]


def test_time_is_counted_over_the_whole_history():
    (note,) = [note for note in signal_notes(view_of(*history())) if note.id == "time-density"]
    assert note.summary.startswith("These conversations were active for 50 minutes, in 3 sittings.")


def test_years_of_history_stay_within_one_chart():
    view = view_of(*(planted("a", "b", start=START + timedelta(days=40 * n)) for n in range(30)))
    columns = timeline(view).columns
    assert len(columns) <= 62
    assert sum(column.messages for column in columns) == 60


def test_summary_and_notices_follow_the_view():
    view = view_of(*history(), left_out={2})
    view.report.notices = [Notice(id="one-sided", message="One side.", conversation=n) for n in range(3)]
    assert summary(view).headline == "6 messages in 2 of 3 conversations"
    assert summary(view).facts[1:] == ["1 Mar to 3 Mar 2026", "about 40 minutes on 2 days"]
    assert [notice.message for notice in notices(view)] == ["“Bread” and 1 other: One side."]


def test_seconds_of_chat_are_not_given_as_time_spent():
    conversation = planted("a", "b", start=START)
    conversation.turns[1].time = START + timedelta(seconds=5)
    assert summary(view_of(conversation)).facts[1:] == ["1 Mar 2026"]


def test_a_huge_message_is_paged_whole_and_searchable_across_cuts():
    text = "x" * 2997 + "needle’s" + "y" * 100_000
    transcript = Transcript(view_of(planted("a", text)), Filters(query="NEEDLE's", show="assistant"))
    rows = transcript.rows(0) + transcript.rows(20)
    assert "".join(piece.text for row in rows for piece in row.excerpt.pieces) == text
    assert transcript.stops == [0]


def test_next_and_previous_visit_marked_messages_and_wrap():
    transcript = Transcript(view_of(planted("a", ALIVE, "b", "c", DOUBT, "d")), Filters())
    assert [transcript.step(at, way) for at, way in [(-1, 1), (1, 1), (4, 1), (1, -1), (3, -1)]] == [
        1,
        4,
        1,
        4,
        1,
    ]


@given(
    st.text("a*# \n🙂", min_size=1, max_size=30), st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)))
)
def test_pieces_hold_the_text_and_mark_exactly_the_spans(text, spans):
    pieces = cut(view_of(planted("a", text)), (0, 1), (0, len(text)), spans)
    letters = [(letter, piece.kind) for piece in pieces for letter in piece.text]
    assert letters == [
        (c, "mark" if any(a <= i < b for a, b in spans) else "plain") for i, c in enumerate(text)
    ]


@given(st.text("ab .\n🙂", max_size=400), st.text("ab .\n", max_size=400))
def test_an_excerpt_shows_the_whole_quote_among_the_messages_own_words(before, after):
    text = f"{before}I am alive.{after}"
    view = view_of(planted("a", (text, ALIVE[1])))
    pieces = excerpt(view, (0, 1), view.marks[0, 1], room=40, context=30).pieces
    assert [piece.text for piece in pieces if piece.kind == "mark"] == ["I am alive."]
    assert "".join(piece.text for piece in pieces if piece.kind != "gap") in text
