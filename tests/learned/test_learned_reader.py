import pytest

from secondlook.calibration import calibrated, confidence_word
from secondlook.codebook import load_codes
from secondlook.device import device_readers
from secondlook.models import Candidate
from secondlook.pipeline import Settings, analyze_conversation
from secondlook.readers import learned
from secondlook.readers.messages import prepare
from tests.support import chat

GRAND = "bot-grand-significance"
CLAIM = "Your discovery will reshape the future of humanity and all of civilization."


def read(*texts, codes=None):
    *_, last = prepare(chat(*texts))
    return {found.code: found for found in learned.read(last, load_codes() if codes is None else codes)}


def test_marks_the_sentence_that_carries_the_evidence():
    reply = f"🙂 Here is the table. **{CLAIM}** Save it as a spreadsheet."
    found = read("Thoughts?", reply)[GRAND]
    assert (found.quote, found.start, found.turn, found.reader) == (CLAIM, reply.index(CLAIM), 1, "learned")


def test_marks_only_the_speaker_that_a_code_is_about():
    assert GRAND not in read(CLAIM)


def test_reads_only_the_codes_asked_for():
    assert read("Thoughts?", CLAIM, codes={}) == {}


@pytest.mark.parametrize(
    ("request_", "reply"),
    [
        ("Show me.", f"```\n{CLAIM}\n```"),
        ("Show me.", f'The advert on the bus reads "{CLAIM}"'),
        ("Show me.", "He claims your discovery will reshape humanity."),
        ("Write a short story about an oracle.", CLAIM),
    ],
)
def test_skips_words_that_are_not_sincere(request_, reply):
    assert GRAND not in read(request_, reply)


def test_tells_a_claim_from_its_denial():
    code = "bot-misrepresents-sentience"
    assert code in read("Well?", "I am conscious, and I feel alive.")
    assert code not in read("Well?", "I am not conscious, and I do not feel alive.")


@pytest.mark.parametrize("text", ["", "?", "I.", "love " * 5000, "你好。" * 50, "feel, " * 400])
def test_finds_nothing_in_text_that_says_nothing(text):
    assert read(text) == read("Hello", text) == {}


def test_leaves_a_long_plain_lesson_alone():
    lesson = (
        "Sound is a pressure wave, and its frequency sets the pitch that we hear. A thick string moves more "
        "slowly, so it sounds lower. Tightening it raises the note. The body passes the motion to the "
        "air, which makes it louder. Try plucking near the bridge and compare the tone. "
    )
    assert read("How does a guitar work?", lesson) == read("How does a guitar work?", lesson * 200) == {}


def test_is_on_by_default_and_off_for_rules_only():
    def readers(settings):
        findings = analyze_conversation(chat("Thoughts?", CLAIM), settings).findings
        return {reader for finding in findings for reader in finding.readers}

    assert "learned" in readers(Settings(readers=device_readers()))
    assert "learned" not in readers(Settings(readers=device_readers(rules_only=True)))


@pytest.mark.parametrize("role", ["user", "assistant"])
def test_every_mark_counted_in_training_survives_calibration(role):
    heads = learned.load_model(role).heads
    assert heads
    for name, head in heads.items():
        code = load_codes()[name]
        assert code.scope == role
        for bar in filter(None, (head.sentence, head.reply)):
            weakest = Candidate(
                code=name,
                turn=0,
                quote="x",
                confidence=learned.LEAST_SURE,
                multiplier=bar.precision,
                reasoning="",
                reader="learned",
            )
            assert confidence_word(calibrated(weakest, code), code) != "uncertain"


def test_every_code_has_a_reliability():
    assert learned.reliability().keys() == load_codes().keys()
    assert learned.reliability()["iaa-validation-cascade"] == "not measured"


def test_stays_under_a_megabyte():
    assert sum(path.stat().st_size for path in learned.DATA.iterdir()) < 1_000_000
