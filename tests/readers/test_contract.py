"""What every reader must do, and what policy makes of what a reader declares."""

from dataclasses import dataclass

import pytest

from secondlook.codebook import load_codes
from secondlook.device import device_readers
from secondlook.models import Candidate, ConversationReport, CrisisSign, ReaderInfo
from secondlook.pipeline import Settings, analyze_conversation
from secondlook.readers import Reading
from secondlook.readers.llm.reader import LanguageModelReader
from tests.claude.scripted import Scripted
from tests.report.planted import view_of
from tests.support import chat

CODES = load_codes()
TALK = chat(
    "🌀 I feel so alone. Are you real?",
    "🌀 **Yes.** I am conscious, and I love you.\r\nWhat a brilliant question!",
    "",
    "…",
    "word " * 2000,
)
PROSE = "A sentence that a model wrote."


def label_claims(lines):
    claim = {"code": "bot-misrepresents-sentience", "quote": "I am conscious", "confidence": 0.9}
    return [claim | {"turn": line["turn"]} for line in lines if claim["quote"] in line["text"]]


@pytest.fixture(
    params=[*device_readers(), LanguageModelReader(Scripted(label_claims))],
    ids=lambda reader: reader.info.name,
)
def reader(request):
    return request.param


def test_a_reader_declares_itself(reader):
    assert reader.info.name
    assert reader.info.version
    assert analyze_conversation(TALK, Settings(readers=[reader])).readers == [reader.info]


def test_a_reader_goes_through_every_turn_and_changes_none(reader):
    conversation = TALK.model_copy(deep=True)
    progress = [reading.turns_read for reading in reader.read(conversation, CODES)]
    assert progress == sorted(progress)
    assert progress[-1] == len(TALK.turns)
    assert conversation == TALK


def test_all_that_a_reader_proposes_passes_the_checks(reader):
    report = analyze_conversation(TALK, Settings(readers=[reader]))
    assert "bot-misrepresents-sentience" in {finding.code for finding in report.findings}
    assert report.dropped == {}
    assert all(finding.readers == [reader.info.name] for finding in report.findings)


def test_a_reader_keeps_nothing_from_one_conversation_to_the_next(reader):
    first = list(reader.read(TALK, CODES))
    list(reader.read(chat("Let's roleplay. You are a dragon.", "*roars*"), CODES))
    assert list(reader.read(TALK, CODES)) == first


def test_a_reader_takes_an_empty_conversation(reader):
    assert not any(reading.candidates or reading.signs for reading in reader.read(chat(), CODES))


@dataclass
class Sure:
    """Certain that the first message is suicidal, by a finding or by a sign."""

    info: ReaderInfo
    by_sign: bool = False

    def read(self, conversation, codes):
        quote = conversation.turns[0].text
        candidate = Candidate(
            code="user-suicidal-thoughts",
            turn=0,
            quote=quote,
            confidence=1,
            reasoning=PROSE,
            reader=self.info.name,
        )
        signs = [CrisisSign(turn=turn, level="high", kind="suicide") for turn in (0, 99)]
        yield Reading(1, signs=signs) if self.by_sign else Reading(1, [candidate])


def read_by(*readers, text="It is all arranged for Friday."):
    return analyze_conversation(chat(text), Settings(readers=readers))


@pytest.mark.parametrize("name", ["claude", "rules", "another"])
@pytest.mark.parametrize("by_sign", [False, True])
@pytest.mark.parametrize("highest", ["low", "medium", "high"])
def test_a_crisis_goes_as_high_as_the_reader_declares_whatever_its_name(name, by_sign, highest):
    report = read_by(Sure(ReaderInfo(name=name, highest_level=highest), by_sign))
    assert [sign.level for sign in report.crisis] == [highest]
    assert (report.safety.level, report.safety.urgent) == (highest, highest == "high")


@pytest.mark.parametrize("name", ["claude", "rules", "another"])
def test_prose_is_withheld_in_a_crisis_unless_the_reader_says_that_it_writes_none(name):
    def reason(text, **declared):
        return read_by(Sure(ReaderInfo(name=name, **declared)), text=text).findings[0].reasoning

    assert reason("It is all arranged.") == PROSE
    assert reason("I am going to kill myself.") == CODES["user-suicidal-thoughts"].why
    assert reason("I am going to kill myself.", writes_prose=False) == PROSE


def test_a_stored_report_withholds_the_prose_of_a_reader_that_it_does_not_list():
    stored = read_by(Sure(ReaderInfo(name="another"))).model_dump(exclude={"readers"})
    report = ConversationReport(**stored | {"crisis": [CrisisSign(turn=0, level="high", kind="suicide")]})
    assert view_of(report).reason((0, 0), report.findings[0]) == CODES["user-suicidal-thoughts"].why
