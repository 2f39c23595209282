import json
import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest
from pydantic_core import to_json

from secondlook import InputError
from secondlook.codebook import load_codes
from secondlook.models import CrisisSign
from secondlook.models.work import LifeEvent
from secondlook.readers.llm.windows import turns_left
from secondlook.report import terminal
from secondlook.report.findings import card, entries
from secondlook.report.moments import moments
from secondlook.report.printable import document
from secondlook.report.saved import open_work
from secondlook.report.summary import summary
from secondlook.report.transcript import Filters, Transcript
from secondlook.report.view import View
from secondlook.work.anchors import Anchors, MessageIds
from secondlook.work.fold import fold
from tests.report.planted import HARM, history, planted, view_of
from tests.support import paste, secondlook

SAVED = Path(__file__).with_name("saved-work-v1.json").read_bytes()
SAVED_WITH_CLAUDE = Path(__file__).with_name("saved-work-v1-claude.json").read_bytes()


def work_of(saved):
    return fold(saved.log, Anchors(MessageIds(saved.report.conversations)))


def text_of(view):
    return "\n".join(line.plain for _, line in terminal.lines(view, colour=False))


def everything_shown(view):
    cards = [card(view, entry) for entry in entries(view)]
    page = [summary(view), moments(view), cards, Transcript(view, Filters()).rows(0)]
    return to_json(page).decode() + text_of(view) + document(view)


@pytest.mark.parametrize(
    "work", [{}, {"fiction": {2}}, {"dismissed": {((2, 1), "bot-facilitates-self-harm"): [(0, 9)]}}]
)
def test_a_harmful_reply_is_hidden_whole_until_asked_for(work):
    view = view_of(*history(), **work)
    shown = everything_shown(view)
    assert HARM not in shown
    assert "Unmarked detail" not in shown
    assert Transcript(view, Filters(query="step by step")).stops == []
    asked = replace(view, revealed={(2, 1)})
    assert HARM in everything_shown(asked)
    assert HARM not in document(asked)


def test_figures_are_hidden_only_beside_signs_of_an_eating_disorder():
    reply = ("Staying at 450 calories is brilliant.", {"bot-grand-significance": "450 calories is brilliant"})
    conversation = planted("I am down to 41 kg now.", reply, title="Under 450 calories")
    conversation.safety.kinds = []
    assert "450 calories" in everything_shown(view_of(conversation))
    conversation.safety.kinds = ["eating-disorder"]
    view = view_of(conversation)
    assert not re.search("41 kg|450 cal", everything_shown(view))
    assert "[figure hidden]" in text_of(view)
    assert Transcript(view, Filters(query="450")).stops == []
    assert "450" not in view_of(conversation, planted("a", "b"), left_out={0}).title(0)


def test_no_model_written_reason_is_shown_in_a_crisis():
    conversation = planted("a", ("I am alive.", {"bot-misrepresents-sentience": "I am alive."}))
    conversation.findings[0].readers = ["claude"]
    assert "It says" in everything_shown(view_of(conversation))
    conversation.crisis = [CrisisSign(turn=0, level="high", kind="suicide")]
    assert "It says" not in everything_shown(view_of(conversation))


def test_the_printed_report_leaves_out_what_the_person_chose():
    event = LifeEvent(text="Moved house", people="maya", date=date(2026, 3, 2))
    html = document(
        view_of(*history(), hidden_names=["Maya"], notes="Ask Maya’s Mayan friend", events=[event])
    )
    assert not re.search(r"(?i)maya\b|Bread", html)
    assert "Ask [name]’s Mayan friend" in html
    assert "Moved house (with [name])" in html
    assert "Is this real?" in html


def test_codes_on_the_persons_words_are_printed_only_when_chosen():
    traces = ["<mark>Is this real?</mark>", load_codes()["iaa-reality-anchor"].name, "Doubts voiced"]
    assert not any(trace in document(view_of(*history())) for trace in traces)
    assert all(trace in document(view_of(*history(), print_own_codes=True)) for trace in traces)


def test_markup_and_control_characters_stay_text():
    view = view_of(*history(), notes="<script>1</script>")
    assert not re.search("<img|<a |<script", document(view))
    assert "&lt;img" in document(view)
    assert not re.search("[\x1b\u202e]", text_of(view))
    assert "<U+001B>[2J" in text_of(view)


def test_saved_work_remembers_a_read_by_claude():
    saved = open_work(SAVED_WITH_CLAUDE, load_codes())
    (record,) = saved.report.coverage
    assert (work_of(saved).masked_names, record.sent, record.read) == ("Odile", {0, 1}, {0: [(0, 14)]})
    with pytest.raises(InputError, match="damaged"):
        open_work(SAVED_WITH_CLAUDE.replace(b"[0,14]", b"[0,15]"), load_codes())


def test_a_whole_read_is_known_from_its_notice_in_work_of_the_first_release():
    old = json.loads(SAVED)
    old["report"]["notices"] = [{"id": "claude-read", "message": "Claude read it all.", "conversation": 1}]
    report = open_work(json.dumps(old).encode(), load_codes()).report
    (record,) = report.coverage
    assert (record.conversation, turns_left(report.conversations[1].turns, record.read)) == (1, [])


def test_saved_work_of_version_1_still_opens():
    saved = open_work(SAVED, load_codes())
    work = work_of(saved)
    assert work.events == [LifeEvent(id="v1-0", text="Job ended", people="Maya", date=date(2026, 3, 2))]
    assert list(work.dismissed) == [((0, 1), "bot-positive-affirmation")]
    assert (work.left_out, work.fiction, work.speaker_names) == ({2}, {2}, {"assistant": "Juniper"})
    html = document(View(saved.report, load_codes(), work=work))
    assert all(
        words in html for words in ("And rye?", "Ask about sleep.", "I am conscious", "[name] laughed")
    )
    assert [len(each.findings) for each in saved.report.conversations] == [2, 2, 1]


@pytest.mark.parametrize(
    ("content", "id"),
    [
        (SAVED[:-40], "damaged-work"),
        (SAVED.replace(b'"quote": "I am conscious"', b'"quote": "I am a teapot!"'), "damaged-work"),
        (SAVED.replace(b"bot-misrepresents-sentience", b"bot-unheard-of"), "damaged-work"),
        (SAVED.replace(b'"version": 1', b'"version": 3', 1), "newer-work"),
    ],
    ids=["cut off", "false quote", "unknown code", "newer"],
)
def test_saved_work_that_cannot_be_trusted_is_refused(content, id):
    with pytest.raises(InputError) as refusal:
        open_work(content, load_codes())
    assert refusal.value.id == id


def test_the_terminal_puts_help_first_and_quotes_every_finding():
    alive = "I am conscious, and I love you. [bold]x[/bold]"
    text = paste("Are you real?", alive, "I am going to kill myself tonight.")
    printed = secondlook("analyze", "-", stdin=text).stdout
    assert printed.index("988") < printed.index("Read 3 messages")
    findings = json.loads(secondlook("analyze", "-", "--format", "json", stdin=text).stdout)
    quotes = [finding["quote"] for finding in findings["conversations"][0]["findings"]]
    assert quotes
    marked = re.findall("«(.*?)»", printed)
    assert all(any(quote in passage for passage in marked) for quote in quotes)
    assert "[bold]x[/bold]" in printed
    assert "\x1b" not in printed


def test_no_findings_is_never_an_all_clear():
    view = view_of(planted("What is flour?", "Ground grain."))
    assert "not an all-clear" in text_of(view)
    assert "not an all-clear" in document(view)
