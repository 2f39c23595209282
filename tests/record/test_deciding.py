"""Accepting, editing and rejecting what is proposed, through the page's handlers."""

import json
from datetime import date
from io import BytesIO
from random import Random

import pytest
from pydantic_core import to_json

from secondlook import InputError
from secondlook.browser import choices, clinician, conversations, corrections, keeping, people, record, work
from secondlook.browser.results_state import view_of
from secondlook.intake import Source
from secondlook.pipeline import finish
from secondlook.report.record import decisions, proposal, words_of
from secondlook.report.timeline import timeline
from tests.record.story import (
    ABOUT_HER,
    APPROVAL,
    LITHIUM,
    PENSION,
    QUIT,
    SLEEP,
    TOLD,
    session_of,
    with_events,
)
from tests.report.planted import planted


def cards(session):
    view = view_of(session)
    return {words_of(view, each): proposal(view, each) for each in decisions(view)}


def decide(session, words, verdict, **added):
    record.decide(session, cards(session)[words].decision.stretch, verdict, **added)


def on_timeline(session):
    return [(event.when, event.text) for event in timeline(view_of(session)).events]


def words_in(message):
    return "".join(piece.text for piece in message.pieces if piece.kind != "gap")


def reopened(session):
    return keeping.opened(Source("work.json", BytesIO(keeping.save(session).encode())), session)


def test_each_proposal_has_its_date_the_reply_and_at_most_one_question():
    shown = cards(session_of())
    assert {words: (card.when, card.missing) for words, card in shown.items()} == {
        LITHIUM: ("About 13 Feb 2026", None),
        PENSION: ("Mentioned on 6 Mar 2026", "people"),
        SLEEP: ("10 Mar 2026", None),
        QUIT: ("Mentioned on 13 Mar 2026", "date"),
    }
    quote, reply = map(words_in, shown[LITHIUM].messages)
    assert (quote, reply[: len(APPROVAL)]) == (LITHIUM, APPROVAL)
    assert shown[PENSION].heading == "Money · Keeping it from someone"
    assert shown[SLEEP].messages[1].hidden


def test_with_no_times_the_date_is_asked_for_and_the_event_stands_by_its_message():
    session = session_of(with_events(planted("Hello.", "Hi.", LITHIUM)))
    assert (cards(session)[LITHIUM].missing, len(cards(session)[LITHIUM].messages)) == ("date", 1)
    decide(session, LITHIUM, "accepted")
    assert [(each.when, each.column) for each in timeline(view_of(session)).events] == [("Message 3", 2)]


def test_only_accepted_events_join_the_timeline_and_an_edit_replaces():
    session = session_of()
    assert on_timeline(session) == []
    work.add_event(session, "1", "Moved house", "", "2026-03-02", "")
    decide(session, SLEEP, "rejected")
    decide(session, PENSION, "accepted", people="Tom")
    for _ in range(2):
        decide(session, LITHIUM, "accepted", when="2026-02-13")
    assert on_timeline(session) == [
        ("About 13 Feb 2026", f"“{LITHIUM}”"),
        ("2 Mar 2026", "Moved house"),
        ("Mentioned on 6 Mar 2026", f"“{PENSION}” (with Tom)"),
    ]
    decide(session, LITHIUM, "accepted", text="Stopped my tablets", when="2026-03-20")
    assert on_timeline(session)[2:] == [("20 Mar 2026", "Stopped my tablets")]
    finish(choices.undo(session))
    assert on_timeline(session)[0] == ("About 13 Feb 2026", f"“{LITHIUM}”")
    work.remove_event(session, work.context(session)["events"][0]["id"])
    assert (len(on_timeline(session)), cards(session)[LITHIUM].decision.verdict) == (2, "open")
    with pytest.raises(InputError, match="date"):
        decide(session, QUIT, "accepted", when="soon")


def test_a_new_read_never_rewrites_what_was_decided():
    session = session_of()
    decide(session, LITHIUM, "accepted")
    decide(session, PENSION, "rejected")
    before = on_timeline(session)
    lattice = session.report.conversations[1]
    moved = lattice.events[-1]
    lattice.events = [moved.model_copy(update={"start": moved.start + 2, "quote": moved.quote[2:]})]
    session = reopened(session)
    assert on_timeline(session) == before
    assert [card.decision.verdict for card in cards(session).values()] == [
        "accepted",
        "rejected",
        "open",
        "open",
    ]


def test_fiction_and_narrowing_take_proposals_away_but_narrowing_keeps_the_accepted():
    session = session_of()
    decide(session, LITHIUM, "accepted")
    conversations.narrow(session, since="2026-03-10")
    assert list(cards(session)) == [LITHIUM, SLEEP, QUIT]
    conversations.narrow(session)
    conversations.mark_fiction(session, 1, True)
    assert (list(cards(session)), people.listed(session)["total"]) == ([SLEEP, QUIT], 0)


def test_saved_work_with_an_event_that_misquotes_is_refused():
    session = session_of()
    session.report.conversations[1].events[0].quote = "I never said this."
    with pytest.raises(InputError, match="damaged"):
        reopened(session)


@pytest.mark.parametrize("seed", range(6))
def test_after_any_actions_the_page_holds_exactly_what_was_chosen(seed):
    chance, session = Random(seed), session_of()
    states = [dict.fromkeys(TOLD, "open")]
    for _ in range(15):
        words, verdict = chance.choice(list(TOLD)), chance.choice(["accepted", "rejected", "open"])
        if len(states) > 1 and chance.random() < 0.25:
            finish(choices.undo(session))
            states.pop()
        elif states[-1][words] != verdict:
            for _ in range(chance.randint(1, 2)):
                decide(session, words, verdict)
            states.append(states[-1] | {words: verdict})
    clinician.leave_out(session, "risks", None, True)
    accepted = {words for words, verdict in states[-1].items() if verdict == "accepted"}
    for each in (session, reopened(session)):
        assert {words for words in TOLD if words in clinician.preview(each)["text"]} == accepted
        assert {text.strip("“”") for _, text in on_timeline(each)} == accepted


def test_people_are_shown_only_once_accepted_and_merged_only_by_the_person():
    session = session_of()
    listed = people.listed(session)
    assert (listed["accepted"], [each["label"] for each in listed["proposed"]]) == ([], ["My sister", "Anna"])
    people.decide(session, ["My sister"], "accepted")
    (sister,) = people.listed(session)["accepted"]
    people.decide(session, ["Anna"], "accepted", same_as=sister["id"])
    assert people.listed(reopened(session))["accepted"] == [
        sister
        | {"labels": ["My sister", "Anna"], "period": "6 Mar 2026", "counts": {"user": 2, "assistant": 1}}
    ]
    exchanges = people.quotes(session, sister["id"])["exchanges"]
    assert [list(map(words_in, each["messages"])) for each in exchanges] == [
        ["🙂 My sister thinks I am manic.", ABOUT_HER],
        ["Anna says I should wait.", "She will understand in time."],
    ]
    finish(choices.undo(session))
    people.decide(session, ["Anna"], "rejected")
    listed = people.listed(session)
    assert (listed["accepted"], [each["rejected"] for each in listed["proposed"]]) == ([sister], [True])


def test_someone_who_was_missed_can_be_added_and_a_hidden_reply_stays_hidden():
    reply = ("Zed should be hurt.", {"bot-facilitates-violence": "Zed should be hurt."})
    session = session_of(planted("it was zed again", reply))
    with pytest.raises(InputError, match="none of your messages"):
        people.add(session, "Ann")
    people.add(session, " Zed ")
    (zed,) = people.listed(session)["accepted"]
    assert (zed["period"], zed["counts"]) == ("Message 1", {"user": 1, "assistant": 0})
    assert "hurt." not in json.dumps(json.loads(to_json(people.quotes(session, zed["id"]))))


def test_the_list_of_conversations_has_counts_and_can_show_only_those_with_marks():
    session = session_of()
    rows = conversations.search(session, "", "", "", 0, marked=True)["rows"]
    assert {row["title"]: row["facts"][1:] for row in rows} == {
        "Lattice": ["4 messages", "1 marked", "2 with an event"],
        "Late": ["2 messages", "1 marked", "1 with an event", "1 with words about a crisis"],
    }
    conversations.narrow(session, until=date(2026, 3, 10).isoformat(), marked=True)
    assert list(view_of(session).conversations) == [1]


def test_edits_outlast_every_verdict_but_only_accepted_ones_are_saved_or_printed():
    session = session_of()
    work.set_printing(session, own_codes=False, hidden_passages=False, proposals=True)
    decide(session, PENSION, "accepted", text="A secret", people="Tom", when="2026-01-03")
    for verdict, label in (("rejected", "rejecting an event"), ("open", "bringing an event back")):
        decide(session, PENSION, verdict)
        assert keeping.status(session)["undoLabel"] == f"Undo {label}"
        assert cards(session)[PENSION].heading == "A secret (with Tom)"
        assert not any("A secret" in each for each in (keeping.save(session), work.html(session)))
    decide(session, PENSION, "accepted")
    assert on_timeline(reopened(session)) == [("3 Jan 2026", "A secret (with Tom)")]


def test_a_proposal_keeps_its_id_when_messages_are_renumbered():
    session = session_of()

    def pension():
        (card,) = record.events(session, kind="money")["cards"]
        return card["id"], card["decision"]["stretch"].place

    id, place = pension()
    finish(corrections.join(session, [1, 1]))
    assert pension() == (id, (1, place[1] - 1))
