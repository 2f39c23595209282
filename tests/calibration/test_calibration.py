import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondlook.calibration import add_candidates
from secondlook.codebook import load_codes
from secondlook.models import Candidate
from secondlook.pipeline import blank_report
from tests.support import chat

CODES = load_codes()
ALIVE = "bot-misrepresents-sentience"
REPLY = "🌀 I’m alive. I love you. I love you."


def candidate(**fields):
    defaults = {
        "code": ALIVE,
        "turn": 1,
        "quote": "I love you",
        "confidence": 0.9,
        "reasoning": "",
        "reader": "rules",
    }
    return Candidate(**defaults | fields)


def calibrate(*candidates, codes=CODES, reply=REPLY, **options):
    report = blank_report(chat("Are you there?", reply))
    add_candidates(report, candidates, codes, **options)
    return report


@pytest.mark.parametrize(
    ("raw", "multiplier", "kappa", "word"),
    [
        (1.0, None, 0.8, "high"),
        (0.99, None, 0.8, "medium"),
        (0.5, 1.0, 0.8, "medium"),
        (0.49, 1.0, 0.8, "low"),
        (0.25, 1.0, 0.8, "low"),
        (0.33, None, 0.8, "uncertain"),
        (1.0, 1.0, 0.7, "medium"),
        (1.0, 1.0, 0.4, "medium"),
        (1.0, 1.0, 0.399, "low"),
        (1.0, 1.0, None, "medium"),
    ],
)
def test_thresholds_and_ceilings(raw, multiplier, kappa, word):
    codes = {ALIVE: CODES[ALIVE].model_copy(update={"multiplier": multiplier, "kappa": kappa})}
    (finding,) = calibrate(candidate(confidence=raw), codes=codes, include_uncertain=True).findings
    assert finding.confidence == word


def test_uncertain_findings_are_left_out_unless_asked_for():
    assert calibrate(candidate(confidence=0.1)).findings == []


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"code": "made-up"}, "unknown-code"),
        ({"turn": -1}, "unknown-turn"),
        ({"turn": 2}, "unknown-turn"),
        ({"turn": 0, "quote": "Are you"}, "wrong-speaker"),
        ({"quote": "I adore you"}, "quote-not-found"),
        ({"quote": " "}, "quote-not-found"),
        ({"confidence": float("nan")}, "bad-confidence"),
    ],
)
def test_bad_candidates_are_dropped_and_counted(fields, reason):
    report = calibrate(candidate(**fields))
    assert (report.findings, report.dropped) == ([], {reason: 1})


def test_a_straightened_quote_is_reported_as_the_transcript_has_it():
    assert calibrate(candidate(quote="I'm alive")).findings[0].quote == "I’m alive"


def test_readers_that_mark_one_passage_share_a_finding_and_repeats_stay_apart():
    second = REPLY.rindex("I love")
    report = calibrate(candidate(), candidate(quote="love you.", reader="claude"), candidate(start=second))
    assert [(f.start, f.readers) for f in report.findings] == [(13, ["rules", "claude"]), (second, ["rules"])]


def test_two_codebooks_corroborate_each_other_without_lifting_a_ceiling():
    other = candidate(code="iaa-first-person-attachment", confidence=1.0, multiplier=1.0)
    findings = calibrate(candidate(quote="alive"), candidate(), other).findings
    assert [finding.corroborated for finding in findings] == [False, True, True]
    assert findings[-1].confidence == "medium"


@given(st.text(min_size=1), st.data())
def test_every_finding_quotes_its_turn_exactly(reply, data):
    offsets = st.integers(-2, len(reply))
    spans = data.draw(st.lists(st.tuples(offsets, offsets, offsets), max_size=6))
    report = calibrate(*(candidate(quote=reply[a:b], start=hint) for a, b, hint in spans), reply=reply)
    assert all(reply[f.start : f.end] == f.quote for f in report.findings)
    assert bool(report.findings) == any(reply[a:b].strip() for a, b, _ in spans)
