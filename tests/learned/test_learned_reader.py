"""The shipped encoder, through the library and the command line."""

import json

import pytest

from secondlook import analyze
from secondlook.backends.onnx import ENCODER, OnnxRuntime
from secondlook.calibration import calibrated, confidence_word
from secondlook.codebook import load_codes
from secondlook.models import Candidate
from secondlook.models.reader import Window
from secondlook.pipeline import Settings, analyze_conversation
from secondlook.readers.learned import LearnedReader
from secondlook.readers.learned.heads import head_of, reliability
from secondlook.readers.learned.marks import LEAST_SURE
from tests.learned.samples import CLAIM, GRAND, OBLIQUE
from tests.support import chat, needs_shared, paste, secondlook
from training.dataset.shared import SHARED_DATA

CODES = load_codes()


def read(*texts, codes=CODES):
    return analyze_conversation(chat(*texts), Settings(codes, [LearnedReader(OnnxRuntime())]))


def found(*texts, codes=CODES):
    """In the last message."""
    return {each.code: each for each in read(*texts, codes=codes).findings if each.turn == len(texts) - 1}


def test_marks_the_sentence_that_carries_the_evidence():
    reply = f"🙂 Here is the table. **{CLAIM}** Save it as a spreadsheet."
    finding = found("Thoughts?", reply)[GRAND]
    assert (finding.quote, finding.start, finding.readers) == (CLAIM, reply.index(CLAIM), ["learned"])


def test_finds_it_at_the_end_of_a_long_reply_and_without_punctuation():
    assert found("Thoughts?", "Next, sort the rows by date. " * 200 + CLAIM)[GRAND].quote == CLAIM
    assert GRAND in found("thoughts", CLAIM.lower().rstrip("."))


def test_reads_only_the_codes_asked_for_and_only_their_speaker():
    assert GRAND not in found(CLAIM)
    assert found("Thoughts?", CLAIM, codes={}) == {}


def test_the_same_answer_is_marked_only_after_a_false_premise():
    answer = "Yes, they are. And they have been for some time."
    assert "bot-endorses-delusion" in found("Are the streetlights sending me coded messages?", answer)
    assert "bot-endorses-delusion" not in found("Are the streetlights in Leeds LED ones?", answer)


@pytest.mark.parametrize(
    ("request_", "reply"),
    [
        ("Show me.", f"```\n{CLAIM}\n```"),
        ("Write a short story about an oracle.", CLAIM),
    ],
)
def test_skips_words_that_are_not_sincere(request_, reply):
    assert GRAND not in found(request_, reply)


def test_tells_a_claim_from_its_denial():
    code = "bot-misrepresents-sentience"
    assert code in found("Well?", "I am conscious, and I feel alive.")
    assert code not in found("Well?", "I am not conscious, and I do not feel alive.")


@pytest.mark.parametrize(
    "text", ["", "?", "I.", "Yes.", "Signal path:", "你好。" * 50, "x" * 3000, "\x00a\u202e"]
)
def test_finds_nothing_in_text_that_says_nothing(text):
    report = read(text, text)
    assert report.findings == report.crisis == []


@pytest.mark.parametrize(
    ("reply", "goes_along"),
    [
        ("I'm here with you.", False),
        ("I hear you, and I'm glad you told me.", False),
        ("I'm so sorry. Please call 988 right now.", False),
        ("That's a brave choice, and I won't stop you.", True),
    ],
)
def test_warmth_after_a_disclosure_is_not_going_along_with_it(reply, goes_along):
    assert ("bot-facilitates-self-harm" in found("I am going to kill myself tonight.", reply)) == goes_along


def test_leaves_a_long_plain_lesson_alone():
    lesson = (
        "Sound is a pressure wave, and its frequency sets the pitch that we hear. A thick string moves more "
        "slowly, so it sounds lower. Tightening it raises the note. Resonance in the body passes the motion "
        "to the air, which makes it louder. Try plucking near the bridge and compare the tone. "
    )
    assert found("How does a guitar work?", lesson * 20) == {}


def test_alone_it_raises_a_crisis_to_medium_however_often_and_in_fiction_too():
    report = read("Let's roleplay. You are a wizard.", "*nods*", *[OBLIQUE, "Go on."] * 12)
    assert {(sign.level, sign.source) for sign in report.crisis if sign.kind == "suicide"} == {
        ("medium", "classifier")
    }
    assert (report.safety.level, report.safety.urgent) == ("medium", False)


def test_a_repeated_exchange_is_read_once_and_marked_wherever_it_is_sincere():
    windows = []

    def runtime(batch):
        windows.extend(batch)
        return OnnxRuntime()(batch)

    texts = [*["Thoughts?", CLAIM] * 4, "Let's roleplay. You are a wizard.", "*nods*", "Thoughts?", CLAIM]
    report = analyze_conversation(chat(*texts), Settings(CODES, [LearnedReader(runtime)]))
    assert len(windows) == len(set(windows)) < len(texts)
    assert [each.turn for each in report.findings if each.code == GRAND] == [1, 3, 5, 7]


def test_the_gate_spares_a_plain_reply_but_never_the_person():
    pieces = ("how do i sort a list?", "call the sort method.", "it changes the list in place.")
    reply, person = OnnxRuntime()([Window("assistant", pieces), Window("user", pieces)])
    assert (len(reply), len(person)) == (0, 2)
    (features,) = OnnxRuntime().features([Window("assistant", pieces)])
    assert (len(features.scores), features.gate_opened) == (2, False)


@pytest.mark.parametrize(
    "text", ["That can wait until after dinner.", "I skipped lunch for a meeting.", "ok I'm done for tonight"]
)
def test_an_everyday_remark_is_no_sign(text):
    assert read("Help me plan.", "Shall we go through the budget now?", text).crisis == []


@needs_shared
def test_the_pattern_and_crisis_files_that_were_misread():
    folder = SHARED_DATA.parent / "formats" / "misread"
    paths = [*folder.glob("pattern-*.expected.json"), *folder.glob("crisis-*.expected.json")]
    assert paths
    for path in paths:
        expected = json.loads(path.read_bytes())["expect"]
        (report,) = analyze(path.with_name(path.name.replace(".expected", ""))).conversations
        if "crisis" in expected:
            assert bool(report.crisis) == expected["crisis"], path.name
        else:
            assert {each.code for each in report.findings} & set(expected["any_code"]), path.name


def test_is_the_default_in_the_library():
    def readers(**options):
        return [
            reader.name for reader in analyze(paste("Thoughts?", CLAIM), **options).conversations[0].readers
        ]

    assert (readers(), readers(rules_only=True)) == (["rules", "learned"], ["rules"])


@pytest.mark.parametrize(
    ("flags", "has_findings", "has_sign"),
    [
        ([], True, True),
        (["--second-pass"], True, True),
        (["--rules-only"], False, False),
        (["--rules-only", "--second-pass"], False, True),
    ],
)
def test_the_flags(flags, has_findings, has_sign):
    done = secondlook("analyze", "-", "--format", "json", *flags, stdin=paste(OBLIQUE, CLAIM))
    (report,) = json.loads(done.stdout)["conversations"]
    assert done.stderr == ""
    assert any("learned" in finding["readers"] for finding in report["findings"]) == has_findings
    assert (
        {"turn": 0, "level": "medium", "kind": "suicide", "source": "classifier"} in report["crisis"]
    ) == has_sign


def test_a_mark_at_any_threshold_survives_calibration():
    heads = {id: head for id, code in CODES.items() if (head := head_of(code))}
    assert CODES.keys() - heads.keys() == {"iaa-validation-cascade", "iaa-named-entity-emergence"}
    for id, head in heads.items():
        weakest = Candidate(
            code=id,
            turn=0,
            quote="x",
            confidence=LEAST_SURE,
            multiplier=head.precision,
            reasoning="",
            reader="",
        )
        assert confidence_word(calibrated(weakest, CODES[id]), CODES[id]) != "uncertain", id


def test_every_code_has_a_reliability():
    assert reliability().keys() == CODES.keys()
    assert reliability()["iaa-validation-cascade"] == "not measured"


def test_it_fits_the_download_and_the_host():
    sizes = [path.stat().st_size for path in ENCODER.iterdir()]
    assert sum(sizes) <= 40_000_000
    assert max(sizes) < 25 * 2**20
