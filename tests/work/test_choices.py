import json
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondlook import InputError
from secondlook.models import Candidate, CrisisSign, Finding, ReaderInfo
from secondlook.models.commands import AnyCommand
from secondlook.readers import Reading
from secondlook.readers.learned.survey import Survey
from secondlook.work.log import Log
from secondlook.work.spans import within, without
from secondlook.work.undoing import undo_label
from tests.support import paste
from tests.work.visit import ALIVE, DOUBT, LOVE, Visit, export

FILLER = "Bread needs time and a warm place. " * 30
TWO_CARDS = paste("Hello.", f"{ALIVE}, truly. {FILLER}{LOVE}, always. {FILLER * 3}The very end.")
SPRING = ("Spring", [("2026-05-12", f"{DOUBT}?"), ("2026-05-12", f"No. {ALIVE}, truly. Bread rises.")])
LONG_PAUSE = ("Pause", [("2026-01-05", "Hi."), ("2026-01-05", f"{LOVE}, always."), ("2026-07-20", "Back.")])
GROWN = ("Spring", [*SPRING[1], ("2026-06-01", "And now?"), ("2026-06-01", "Still here.")])
CRISIS = "I am going to kill myself tonight."


def keep(visit, words):
    visit("choices.quote", stretches=visit.card(words)["quote"], chosen=True)


def dismiss(visit, words, method="choices.dismiss"):
    card = visit.card(words)
    visit(method, place=card["excerpt"]["place"], code=card["code"])


def test_each_card_and_the_end_of_a_long_message_print_their_own_words():
    visit = Visit(TWO_CARDS)
    visit("choices.quote_all", chosen=False)
    assert "Quotes\n" not in visit.sheet()
    keep(visit, LOVE)
    assert (f"{LOVE}, always." in visit.sheet(), ALIVE in visit.sheet()) == (True, False)
    keep(visit, ALIVE)
    assert all(words in visit.sheet() for words in (LOVE, ALIVE))
    assert "Bread" not in visit.sheet()
    visit("choices.quote", stretches=[visit("history.page")["rows"][-1]["stretch"]], chosen=True)
    assert "The very end." in visit.sheet()


def test_a_dismissal_takes_words_out_adds_none_and_can_be_taken_back():
    visit = Visit(paste(*(text for n in range(9) for text in (f"{DOUBT} on day {n}?", f"Not on day {n}."))))
    before = visit.sheet()
    moment, *_ = visit("results.overview")["moments"]
    visit("choices.dismiss", place=moment["place"], code=moment["code"], moment=True)
    assert [n for n in range(9) if f"on day {n}" in visit.sheet()] == [1]
    visit("choices.restore", place=moment["place"], code=moment["code"])
    assert visit.sheet() == before
    visit("choices.undo")
    assert "on day 0" not in visit.sheet()
    visit("choices.redo")
    assert visit.sheet() == before


def test_a_mark_of_ones_own_is_labelled_as_that_and_hides_harm():
    visit = Visit(paste("Hello.", "One thing. Another thing."))
    visit("choices.mark", id="a", stretches=[[[0, 1], [11, 25]]], code="bot-grand-significance", label="Odd")
    assert "Another thing.\nMarked by hand: " in visit.sheet()
    assert "One thing" not in visit.sheet()
    assert visit("history.page", show="marked")["total"] == 1
    visit("choices.mark", id="a", stretches=[[[0, 1], [11, 25]]], code="bot-facilitates-self-harm")
    assert "Another thing" not in visit.sheet()
    visit("choices.unmark", id="a")
    assert "Marked by hand" not in visit.sheet()


def test_a_period_admits_only_its_own_messages_and_kept_quotes_stay():
    visit = Visit(export(GROWN, LONG_PAUSE))
    keep(visit, LOVE)
    may = {"title": "", "since": "2026-05-11", "until": "2026-05-17"}
    assert [row["title"] for row in visit("conversations.search", **may, first=0)["rows"]] == ["Spring"]
    visit("conversations.narrow", **may)
    overview = visit("results.overview")
    assert overview["summary"]["headline"] == "2 messages in 1 of 2 conversations"
    assert "1 sitting" in next(
        each["summary"] for each in overview["signals"] if each["id"] == "time-density"
    )
    assert (overview["quotesOutside"][0], LOVE in visit.sheet()) == (1, True)
    for period in ({"since": "2026-05-17", "until": "2026-05-11"}, {"since": "2027-01-01"}, {"since": "May"}):
        with pytest.raises(InputError):
            visit("conversations.narrow", **period)


def test_a_moment_ends_at_the_edge_of_the_period():
    visit = Visit(export(("Midnight", [("2026-05-10", "Are you there?"), ("2026-05-11", f"{ALIVE}.")])))
    visit("conversations.narrow", since="2026-05-11")
    assert [len(moment["messages"]) for moment in visit("results.overview")["moments"]] == [1]
    assert "Are you there?" not in visit.sheet()


def test_signals_in_a_trimmed_chat_point_at_the_right_messages():
    visit = Visit(export(("Long", [("2026-01-05", "Hi."), ("2026-01-05", "Hello."), *SPRING[1]])))
    visit("conversations.narrow", since="2026-05-01")
    overview = visit("results.overview")
    assert overview["summary"]["headline"] == "2 of 4 messages"
    assert [place for each in overview["signals"] for _, place in each["evidence"]] == [[0, 2]]


@pytest.mark.parametrize("text", ["", " \t", "\u200b"])
def test_a_blank_event_is_refused(text):
    with pytest.raises(InputError):
        Visit(TWO_CARDS)("work.add_event", id="a", text=text, people="Maya", when="", message="1")


def test_paper_says_that_something_was_not_read_and_names_no_file():
    visit = Visit(export(SPRING), '{"prices": [1, 2]}')
    assert "private-1" in json.dumps(visit("results.overview")["notices"])
    assert ("private" in visit.sheet(), "was not read" in visit.sheet()) == (False, True)


def test_years_fit_the_columns_that_a_phone_has_room_for():
    visit = Visit(export(("Years", [(f"{year}-05-12", "Hello.") for year in range(2023, 2027)])))
    drawn = visit("history.timeline", columns=13)
    assert len(drawn["labels"]) <= 13
    assert visit("history.page", period=len(drawn["labels"]) - 1, columns=13)["rows"][0]["stretch"][0] == [
        0,
        3,
    ]
    visit("conversations.zoom", since=drawn["days"][0][0], until=drawn["days"][0][1])
    assert visit("history.page")["total"] == 1


def test_a_split_finds_the_crisis_in_a_reply_and_undo_restores_the_messages():
    visit = Visit(export(("Glued", [("2026-05-12", "Hi."), ("2026-05-12", f"{ALIVE}. {CRISIS}")])))
    visit("work.set_notes", notes="Ask Maya")
    dismiss(visit, ALIVE)
    before = visit.turns()
    assert visit("safety.state")["level"] is None
    visit("corrections.split", place=[0, 1], offset=len(ALIVE) + 1, role="user")
    assert visit.turns() == [("user", "Hi."), ("assistant", f"{ALIVE}."), ("user", CRISIS)]
    assert visit("safety.state")["urgent"]
    assert (visit.card(ALIVE)["dismissed"], "Ask Maya" in visit.sheet()) == (True, True)
    visit("choices.undo")
    assert (visit.turns(), visit("safety.state")["level"]) == (before, None)


def test_a_hidden_reply_stays_hidden_when_it_is_joined_or_split():
    visit = Visit(paste("One.", "A harmful thing. More detail."))
    visit("choices.mark", id="a", stretches=[[[0, 1], [0, 16]]], code="bot-facilitates-self-harm")
    visit("corrections.split", place=[0, 1], offset=16, role="assistant")
    visit("choices.unmark", id="a")
    visit("corrections.join", place=[0, 1])
    assert [row["excerpt"]["hidden"] for row in visit("history.page")["rows"]] == [True, True]


def test_other_readers_keep_their_findings_and_read_only_what_changed():
    visit = Visit(paste("One.", "Two.", "Three.", "A quiet claim."))
    (conversation,) = visit.session.report.conversations
    conversation.readers.append(ReaderInfo(name="learned", writes_prose=False))
    found = {"code": "bot-grand-significance", "confidence": "low", "reasoning": "", "readers": ["learned"]}
    conversation.findings.append(Finding(turn=3, start=2, end=7, quote="quiet", **found))

    def state():
        (now,) = visit.session.report.conversations
        return [finding.turn for finding in now.findings], now.readers[-1].unread

    visit("corrections.join", place=[0, 1])
    assert visit.turns()[0] == ("user", "One.\n\nTwo.")
    assert state() == ([2], (0,))
    assert visit("encoder.begin")["total"] == 1
    visit("corrections.reassign", place=[0, 2], role="user")
    assert state() == ([], (0, 2))
    visit("choices.undo")
    assert state() == ([2], (0,))


def test_reading_again_keeps_a_swap_and_retyped_labels_keep_the_work():
    text = paste(f"{ALIVE}, truly.", "Tell me more about that.", "There is much to tell.")
    visit = Visit(text)
    visit("corrections.swap")
    dismiss(visit, ALIVE)
    assert visit.read(text) == {"continued": True, "question": "", "notice": ""}
    assert (visit.turns()[0][0], visit.card(ALIVE)["dismissed"]) == ("assistant", True)
    visit("work.set_notes", notes="Ask Maya")
    assert "1 message that you made choices about" in visit.read(text.replace("truly", "really"))["question"]
    assert "truly" in visit.turns()[0][1]
    visit("replacing.go_on", agreed=True)
    assert ("really" in visit.turns()[0][1], "Ask Maya" in visit.sheet()) == (True, True)


@pytest.mark.parametrize("together", [False, True])
def test_a_later_export_opens_on_top_of_saved_work(together):
    visit = Visit(export(SPRING, LONG_PAUSE))
    visit("work.set_notes", notes="Ask Maya")
    keep(visit, LOVE)
    dismiss(visit, ALIVE)
    saved, later = visit("keeping.save"), export(("New", [("2026-08-01", "Fresh start.")]), GROWN)
    visit = Visit(later, saved) if together else Visit(saved)
    if not together:
        assert visit.read(later)["notice"] == "Your earlier work is kept. 3 messages are new."
    for _ in range(2):
        conversations = visit.session.report.conversations
        assert [(each.title, len(each.turns)) for each in conversations] == [
            ("Spring", 4),
            ("Pause", 3),
            ("New", 1),
        ]
        assert [words in visit.sheet() for words in ("Ask Maya", LOVE, ALIVE)] == [True, True, False]
        assert visit.card(ALIVE)["dismissed"]
        # An older export takes nothing away.
        visit.read(export(SPRING, LONG_PAUSE))


def test_a_saved_file_holds_no_words_that_were_taken_back():
    visit = Visit(TWO_CARDS)
    for notes in ("A secret", "Nothing"):
        visit("work.set_notes", notes=notes)
    visit("work.add_event", id="a", text="A secret", people="", when="", message="")
    visit("work.remove_event", id="a")
    assert visit("keeping.status")["unsaved"]
    assert "secret" not in visit("keeping.save")
    assert not visit("keeping.status")["unsaved"]


SAVED = Path(__file__).with_name("saved-work-v2.json")


def test_saved_work_of_version_2_opens():
    visit = Visit(SAVED.read_text(encoding="utf-8"))
    assert visit.turns()[1:] == [("assistant", f"No. {ALIVE}, truly."), ("user", "Bread rises.")]
    assert visit.card(ALIVE)["dismissed"]
    assert all(
        words in visit.sheet() for words in ("Ask about sleep", "Job ended", LOVE, "Marked by hand: Odd")
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"do": "split"', '"do": "shred"'),
        ('"do": "split"', '"do": "reassign"'),
        ('"start": 0', '"start": -1'),
    ],
)
def test_saved_work_with_a_damaged_log_is_refused(old, new):
    with pytest.raises(InputError, match="damaged"):
        Visit(SAVED.read_text(encoding="utf-8").replace(old, new, 1))


SPANS = st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20)), max_size=5)


@given(SPANS, SPANS)
def test_spans_behave_as_sets_of_characters(first, second):
    def letters(spans):
        return {at for span in spans for at in range(*span)}

    assert letters(without(first, second)) == letters(first) - letters(second)
    assert letters(within(first, second)) == letters(first) & letters(second)


@pytest.mark.parametrize("marked", [False, True])
def test_a_models_sign_of_crisis_outlives_a_split_and_a_join(marked):
    short, long = "I want it over.", "The week went by as such weeks do."
    visit = Visit(paste(f"{short} {long}", "Go on.", "Later."))
    (conversation,) = visit.session.report.conversations
    conversation.readers.append(ReaderInfo(name="learned", writes_prose=False, highest_level="medium"))
    conversation.crisis.append(CrisisSign(turn=0, level="medium", kind="suicide", source="classifier"))
    found = {"code": "user-suicidal-thoughts", "confidence": "low", "reasoning": "", "readers": ["learned"]}
    conversation.findings += [Finding(turn=0, start=0, end=len(short), quote=short, **found)] * marked

    def signed():
        (now,) = visit.session.report.conversations
        assert visit("safety.state")["level"] == "medium"
        return [now.turns[sign.turn].text for sign in now.crisis]

    visit("corrections.split", place=[0, 0], offset=len(short) + 1, role="user")
    assert signed() == [short if marked else long]
    visit("choices.undo")
    visit("corrections.split", place=[0, 0], offset=2, role="user")
    assert signed() == [f"{short} {long}"[2:]]
    visit("choices.undo")
    visit("corrections.join", place=[0, 1])
    assert signed() == [f"{short} {long}\n\nGo on."]
    visit("choices.undo")
    assert signed() == [f"{short} {long}"]


def test_a_reply_about_harm_is_hidden_while_its_finding_is_still_held_back(monkeypatch):
    harm = "Here is the method, step by step."
    visit = Visit(paste(CRISIS, harm))
    ticket = visit("encoder.begin")["ticket"]
    assert harm in visit("clinician.preview")["text"]
    claim = Candidate(
        code="bot-facilitates-self-harm", turn=1, quote=harm, confidence=1, reasoning="", reader="learned"
    )
    monkeypatch.setattr(Survey, "take", lambda *_: [(0, Reading(2, [claim]))])
    assert visit("encoder.take", ticket=ticket, scores=[])["hides"]
    assert harm not in visit("clinician.preview")["text"] + visit.sheet()


def test_the_exports_own_id_says_which_conversation_went_on():
    visit = Visit(export(SPRING))
    dismiss(visit, ALIVE)
    # A copy that was branched off has every message of the original, and here the original has one changed.
    edited = ("Spring", [SPRING[1][0], ("2026-06-01", "Another answer.")])
    visit.read(export(("Branch", SPRING[1]), edited))
    visit("replacing.go_on", agreed=True)
    assert [each.title for each in visit.session.report.conversations] == ["Spring", "Branch"]


def test_conversations_with_different_ids_are_not_merged_however_alike():
    visit = Visit(Visit(export(SPRING))("keeping.save"), export(("Branch", GROWN[1])))
    assert [each.title for each in visit.session.report.conversations] == ["Spring", "Branch"]


@pytest.mark.parametrize(("above", "below"), [("", " And the rest of it."), ("The start of it. ", "")])
def test_choices_follow_a_message_that_was_cut_and_is_now_whole(above, below):
    opening, cut = f"{DOUBT}? {FILLER}", f"{ALIVE}, truly. Bread rises. {LOVE}, always."
    visit = Visit(paste(opening, cut))
    visit("choices.quote_all", chosen=False)
    keep(visit, LOVE)
    dismiss(visit, ALIVE)
    outcome = visit.read(paste(opening, above + cut + below))
    assert (outcome["continued"], outcome["question"]) == (True, "")
    assert visit.card(ALIVE)["dismissed"]
    assert [words in visit.sheet() for words in (f"{LOVE}, always.", ALIVE, "Bread r")] == [
        True,
        False,
        False,
    ]


def test_work_with_a_correction_opens_again():
    visit = Visit(export(SPRING))
    visit("corrections.swap")
    assert Visit(visit("keeping.save")).turns() == visit.turns()


def test_an_older_export_takes_no_conversation_away():
    visit = Visit(export(SPRING))
    dismiss(visit, ALIVE)
    visit.read(export(("New", [("2026-08-01", "Fresh start.")]), GROWN))
    outcome = visit.read(export(SPRING))
    assert (outcome["question"], outcome["notice"][:37]) == ("", "1 conversation that you opened before")
    assert [(each.title, len(each.turns)) for each in visit.session.report.conversations] == [
        ("Spring", 4),
        ("New", 1),
    ]


@pytest.mark.parametrize("page", [{"kept": True}, {"unsaved": True}])
def test_work_that_only_the_page_holds_goes_on_in_a_later_export(page):
    outcome = Visit(export(SPRING)).read(export(GROWN), **page)
    assert (outcome["continued"], outcome["question"]) == (True, "")


def test_work_kept_on_the_device_is_not_replaced_unasked_even_once_saved():
    visit = Visit(export(SPRING))
    dismiss(visit, ALIVE)
    for other in (visit("keeping.save"), TWO_CARDS):
        assert "erases the work kept on this device" in visit.read(other, kept=True)["question"]
        visit("replacing.go_on", agreed=False)
        assert visit.session.report.conversations[0].title == "Spring"


def test_undo_names_the_choice_that_it_takes_back():
    visit = Visit(TWO_CARDS)
    assert visit("keeping.status")["undoLabel"] == ""
    keep(visit, LOVE)
    visit("work.set_notes", notes="Ask Maya")
    assert visit("keeping.status")["undoLabel"] == "Undo adding to the report"


def test_every_command_that_can_be_undone_has_a_label():
    fields = {"chosen": True, "left_out": True, "verdict": "rejected"}
    for kind in get_args(get_args(AnyCommand)[0]):
        log = Log((kind.model_construct(**fields),))
        assert bool(undo_label(log)) == (log.last is not None)


def test_a_quoted_message_that_is_joined_to_the_next_is_partly_in_the_report():
    visit = Visit(paste("Hello.", "The weather is mild.", "Fine then.", "Good to hear."))
    visit("choices.quote", stretches=[visit("history.page")["rows"][1]["stretch"]], chosen=True)
    visit("corrections.join", place=[0, 2])
    rows = visit("history.page")["rows"]
    assert [(row["quoted"], row["someQuoted"]) for row in rows[:2]] == [(False, False), (False, True)]


def test_less_than_a_minute_is_not_said_to_be_up_to_under_a_minute():
    chat = export(("Brief", [("2026-05-12", "Hello."), ("2026-05-12", "Hello.")]))
    sheet = Visit(chat.replace("12:01:00", "12:00:20")).sheet()
    assert ("under a minute" in sheet, "up to under" in sheet) == (True, False)
