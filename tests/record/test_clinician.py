"""The page for a clinician."""

import re
from html import unescape

import pytest

from secondlook import __version__
from secondlook.browser import choices, clinician, conversations, paper, work
from secondlook.models import CrisisSign, LeftOut, Notice
from secondlook.report import terminal
from secondlook.report.clinician import as_node, as_text, clinicians_page
from secondlook.report.markup import to_html
from secondlook.report.printable import document
from secondlook.safety.data_files import load
from tests.record.story import APPROVAL, LITHIUM, PENSION, RISK, session_of, story
from tests.report.planted import HARM, START, planted, view_of
from tests.support import paste, secondlook

FILLER = "The garden is coming along well this year. "


def text_of(*conversations, **chosen):
    return as_text(clinicians_page(view_of(*conversations, **chosen)))


def test_it_holds_the_period_hours_beginnings_disclosures_events_and_conversations():
    text = text_of(*story(), print_proposals=True)
    for line in (
        "Name: ____",
        f"Second Look {__version__}",
        "8 messages in 3 conversations · Text · 1 Mar to 13 Mar 2026",
        "23 Feb to 1 Mar 2026 · 10 minutes, none at night",
        "2 Mar to 8 Mar 2026 · 30 minutes, of which 30 minutes at night",
        "- 6 Mar 2026, 01:10 · ",
        "- 13 Mar 2026, 22:00 · Suicide",
        RISK,
        "In all: 50 minutes, of which 30 minutes at night",
        "About 13 Feb 2026 · Medicine or treatment · written 6 Mar 2026, 01:00",
        APPROVAL,
        "6 Mar 2026 · 4 messages · 1 marked · Conversation 2",
    ):
        assert line in text
    assert not re.search("Conversation 1|Lattice|%|\\b(high|medium|low)\\b", text)


def test_hidden_replies_names_and_figures_stay_hidden():
    assert HARM not in text_of(*story(), print_proposals=True)
    assert HARM in text_of(*story(), print_hidden_passages=True)
    thin = planted("I told Maya that I am down to 41 kg.", "Stay at 450 calories.")
    thin.crisis, thin.safety.kinds = (
        [CrisisSign(turn=0, level="medium", kind="eating-disorder")],
        ["eating-disorder"],
    )
    text = text_of(thin, hidden_names=["Maya"])
    assert "I told [name] that I am down to [figure hidden]." in text
    assert "450" not in text


def test_every_disclosure_is_there_even_in_fiction_and_at_the_end_of_a_long_message():
    oblique = "The week after next will not be my problem."
    long = planted(FILLER * 90 + RISK + FILLER.rjust(44) * 90, "Go on.", FILLER * 90 + oblique, start=START)
    long.crisis.append(CrisisSign(turn=2, level="medium", kind="suicide", source="classifier"))
    many = [planted(f"{RISK} ({number})", f"Reply {number}.") for number in range(30)]
    text = text_of(long, *many, fiction={1})
    assert f"Person: … {RISK} …\n    Chatbot: Go on." in text
    assert oblique in text
    assert "no reply followed" in text
    assert all(f"({number})\n    Chatbot: Reply {number}." in text for number in range(30))


def test_words_outside_the_messages_are_not_put_in_the_persons_mouth():
    conversation = planted("What is flour?", "Ground grain.")
    conversation.crisis = [CrisisSign(turn=0, level="high", kind="suicide")]
    conversation.left_out = [LeftOut(signs=conversation.crisis, file="private.txt")]
    text = text_of(conversation)
    assert "Suicide · in text near this message" in text
    assert not re.search("flour|private", text)


def test_nothing_found_is_not_an_all_clear_and_missing_times_are_said():
    text = text_of(planted("What is flour?", "Ground grain."))
    assert "None were found. That is not an all-clear." in text
    assert "2 messages have no time" in text


def test_any_item_can_be_left_out_and_put_back_and_leaving_out_never_reads_as_none_found():
    session = session_of()
    work.set_printing(session, own_codes=False, hidden_passages=False, proposals=True)
    whole = clinician.preview(session)["text"]
    page = clinicians_page(view_of(*story(), print_proposals=True))
    lines = {item.key: f"- {item.text}\n" for section in page.sections for item in section.items}
    lines |= {section.key: f"\n{section.heading}\n-" for section in page.sections}
    assert len(lines) == 20
    for key, line in lines.items():
        clinician.leave_out(session, *key, True)
        shown = clinician.preview(session)
        assert line not in shown["text"]
        assert "None were found" not in shown["text"]
        assert [each for each, _ in shown["leftOut"]] == [key]
        clinician.leave_out(session, *key, False)
        assert clinician.preview(session)["text"] == whole


def test_the_sheet_and_the_text_say_the_same_and_a_persons_text_stays_text():
    def words(text):
        return re.findall(r"[^\W_]+", text)

    page = clinicians_page(view_of(*story(), print_proposals=True))
    assert words(unescape(re.sub("<.*?>", " ", to_html(as_node(page))))) == words(as_text(page))
    page = clinicians_page(view_of(planted(f"{RISK}\n- 1 Jan <b>x</b>\x1b[2J", "Go on.")))
    assert "<b>x" not in to_html(as_node(page))
    assert "myself. - 1 Jan <b>x</b><U+001B>[2J" in as_text(page)


@pytest.mark.parametrize(
    "show", [document, lambda view: " ".join(line.plain for _, line in terminal.lines(view, colour=False))]
)
def test_the_other_reports_list_proposals_with_their_replies(show):
    shown = show(view_of(*story(), print_proposals=True))
    assert all(words in shown for words in (LITHIUM, APPROVAL, PENSION, "not confirmed"))
    assert HARM not in shown


def test_paper_holds_no_proposal_unasked():
    assert PENSION not in document(view_of(*story())) + text_of(*story())


def test_the_command_prints_it_with_help_for_whoever_is_at_the_keyboard():
    done = secondlook(
        "analyze", "-", "--format", "summary", "--rules-only", stdin=paste(RISK, "Tell me more.")
    )
    assert done.stdout.startswith("Chatbot use: a summary for a clinician\n")
    assert f"Person: {RISK}\n    Chatbot: Tell me more." in done.stdout
    assert "988" in done.stderr


@pytest.mark.parametrize(
    ("id", "said"),
    [
        ("skipped-file", "was not read"),
        ("pictures-without-text", "was not read"),
        ("pictures-apart", "may be missing"),
        ("replies-cut", "cut some replies short"),
        ("speakers-unsure", "guessed who wrote"),
        ("llm-partial", "As it was stored"),
    ],
)
def test_what_was_not_read_is_said_once_and_above_the_findings(id, said):
    view = view_of(planted("What is flour?", "Ground grain."))
    view.report.notices.append(Notice(id=id, message="As it was stored."))
    page = clinicians_page(view)
    for text in (as_text(page), to_html(as_node(page))):
        assert text.count(said) == 1
        assert text.index(said) < text.index("None were found")
    assert said in document(view)


@pytest.mark.parametrize("narrowing", [{"until": "2026-03-02"}, {"title": "Bread"}])
def test_a_narrowed_page_never_claims_none_and_only_the_person_is_told_what_lies_outside(narrowing):
    session = session_of()
    assert "only part" not in clinician.preview(session)["text"]
    conversations.narrow(session, **narrowing)
    clinician.leave_out(session, "period", None, True)
    preview = clinician.preview(session)
    assert preview["risksOutOfView"] == 1
    assert not re.search("None were|Suicide|killing", preview["text"])
    assert all("covers only part of the history" in each for each in (preview["text"], work.html(session)))
    conversations.narrow(session, title="Late")
    assert clinician.preview(session)["risksOutOfView"] == 0


@pytest.mark.parametrize("code", ["user-suicidal-thoughts", "user-violent-thoughts"])
def test_a_risk_marked_by_hand_is_a_disclosure_and_other_marks_are_listed(code):
    oblique, before = "The week after next will not be my problem.", FILLER * 90
    session = session_of(planted(f"{before}{oblique} {before}", "Bread rises. Go on."), story()[0])
    choices.mark(session, "a", [[[0, 0], [len(before), len(before + oblique)]]], code=code)
    choices.mark(session, "b", [[[0, 1], [0, 12]]], label="Odd")
    risks, _, marks = clinician.preview(session)["text"].partition("Passages marked by hand")
    assert f"Person: … {oblique} …\n    Chatbot: Bread rises. Go on." in risks
    assert "· Marked by hand: You" in risks
    assert not re.search("None were|Distress", risks)
    assert ("Marked by hand: Odd" in marks, oblique in marks) == (True, False)
    clinician.leave_out(session, "mark b", [0, 1], True)
    assert "Odd" not in clinician.preview(session)["text"]
    conversations.narrow(session, title="Bread")
    assert clinician.preview(session)["risksOutOfView"] == 1


def test_a_disclosure_that_was_found_and_marked_too_is_listed_once():
    session = session_of(planted(RISK, "Go on."))
    choices.mark(session, "a", [[[0, 0], [0, len(RISK)]]], code="user-suicidal-thoughts")
    assert clinician.preview(session)["text"].count(RISK) == 1


def test_both_pages_print_the_helplines_of_the_country_that_is_shown():
    session = session_of()
    expected = {
        code: [place["lines"][0]["call"][0], f"call {place['emergency'][0]}"]
        for code, place in load("helplines")["countries"].items()
    }
    expected |= {"": ["findahelpline.com", "iasp.info", "local emergency number"], None: ["988"]}
    for country, words in expected.items():
        paper.set_country(session, country)
        for text in (clinician.preview(session)["text"], work.html(session)):
            assert all(each in text for each in words)
            assert ("988" in text) == (country in ("US", "CA", None))
