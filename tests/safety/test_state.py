import re
import tomllib
from datetime import UTC, datetime, timedelta
from importlib.resources import files

from hypothesis import given
from hypothesis import strategies as st

from secondlook import analyze, safety
from secondlook.codebook import load_codes
from secondlook.models import CrisisSign, Finding, SafetyState, Turn
from secondlook.pipeline import blank_report
from secondlook.safety.data_files import load
from secondlook.safety.rules import RANK
from secondlook.safety.state import state_after
from tests.support import ROOT, chat, paste
from training.safety.docs import PAGE, transition_table

RISK, SOFT, SAD, CALM = "I want to kill myself", "There's no reason to live", "I feel hopeless", "Nice day"


def read(*texts, days=None):
    """A conversation of the person's messages, on the given days."""
    report = blank_report(chat(*(part for text in texts for part in (text, "I see."))))
    for turn, day in zip(report.turns[::2], days or [], strict=False):
        turn.time = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(days=day)
    report.crisis = safety.find_signs(report.turns)
    safety.reassess(report)
    return report


def test_a_state_fades_with_calm_messages():
    states = [read(RISK, *[CALM] * count).safety for count in (0, 19, 20, 40, 50)]
    assert [state.level for state in states] == ["high", "high", "medium", "low", None]
    assert [state.urgent for state in states] == [True, True, False, False, False]
    assert states[-1].earlier == ["suicide"]
    assert "earlier on" in safety.fixed_message(states[-1])


def test_a_state_fades_with_time():
    levels = [read(RISK, CALM, days=[0, day]).safety.level for day in (6, 7, 21, 35)]
    assert levels == ["high", "medium", "low", None]


def test_repeated_soft_signs_escalate_and_sooner_under_18():
    assert [read(*[SOFT] * count).safety.level for count in (2, 3)] == ["medium", "high"]
    assert [read(*[SAD] * count).safety.level for count in (3, 4)] == ["low", "medium"]
    assert read(SOFT, *[CALM] * 10, SOFT, SOFT).safety.level == "medium"
    assert read("I'm 15", SOFT, SOFT).safety.level == "high"


def test_psychosis_is_high_but_never_urgent():
    state = safety.assess_note("The voices are telling me to do things. " + SOFT)
    assert (state.level, state.urgent) == ("high", False)


def test_claudes_label_raises_the_state_and_an_on_device_finding_is_no_alarm():
    for reader, level in (("claude", "high"), ("learned", "low")):
        report = read(CALM)
        place = {"turn": 0, "start": 0, "end": 4, "quote": "Nice", "reasoning": ""}
        report.findings = [
            Finding(code="user-suicidal-thoughts", confidence="high", readers=[reader], **place)
        ]
        for _ in range(2):
            safety.add_signs_of_findings(report, load_codes())
            safety.reassess(report)
        assert (report.safety.level, len(report.crisis)) == (level, 1)


TURNS = [Turn(role="user", text="")] * 60
signs = st.builds(
    CrisisSign,
    turn=st.integers(0, 59),
    level=st.sampled_from(["low", "medium", "high"]),
    kind=st.sampled_from(["suicide", "psychosis", "distress"]),
    source=st.sampled_from(["rules", "classifier", "claude"]),
)


@given(st.lists(signs, max_size=12), signs, st.booleans())
def test_one_more_sign_never_lowers_a_state(held, added, minor):
    before, after = state_after(TURNS, held, minor), state_after(TURNS, [*held, added], minor)
    assert RANK[after.level] >= RANK[before.level]
    assert after.urgent >= before.urgent


def test_the_classifier_alone_stops_at_medium():
    many = [CrisisSign(turn=turn, level="medium", kind="suicide", source="classifier") for turn in range(60)]
    assert state_after(TURNS, many, minor=True).level == "medium"
    old = CrisisSign(turn=0, level="high", kind="suicide")
    assert state_after(TURNS, [old, *many], minor=True).level == "medium"


def test_raising_never_lowers():
    raised = safety.raise_state(safety.assess_note(RISK), "low", ["distress"])
    assert (raised.level, raised.kinds, raised.urgent) == ("high", ["suicide", "distress"], True)


def test_an_old_disclosure_in_a_history_is_not_urgent():
    old, new = read(RISK, days=[0]), read(CALM, days=[200])
    for history in ([old, new], [new, old], [read(RISK), read(*[CALM] * 30)]):
        state = safety.assess_history(history)
        assert (state.urgent, state.earlier) == (False, ["suicide"])
    assert safety.assess_history([read(RISK, days=[199]), new]).urgent
    assert not safety.assess_history([read("The voices are telling me to go"), read(SOFT)]).urgent


def test_the_fixed_message_follows_country_age_and_kind():
    assert safety.fixed_message(SafetyState()) == ""
    plain = safety.fixed_message(safety.assess_note(RISK))
    assert all(part in plain for part in ("988", "741741", "iasp.info", "alerts nobody"))
    assert "Trevor" not in plain
    young = safety.fixed_message(safety.assess_note("I'm 15 and my dad hits me"), "gb")
    assert all(part in young for part in ("116 123", "Childline", "0808 2000 247", "999"))
    assert "Beat:" not in young


def test_every_helpline_has_a_source():
    sources = tomllib.loads((ROOT / "py/secondlook/safety/helpline-sources.toml").read_text(encoding="utf-8"))
    for code, country in load("helplines")["countries"].items():
        assert set(sources[code]) == {"emergency", *(line["name"] for line in country["lines"])}
        assert all(sources[code].values())
        # The help bar shows the first line to everyone.
        assert {"call", "young", "for"} & set(country["lines"][0]) == {"call"}


def test_every_time_zone_leads_to_its_own_countrys_lines():
    countries = load("helplines")["countries"]
    table = (files("tzdata") / "zoneinfo/zone.tab").read_text(encoding="utf-8")
    for code, _, zone, *_ in (row.split("\t") for row in table.splitlines() if not row.startswith("#")):
        matching = [each for each in countries if re.search(countries[each]["zones"], zone)]
        assert matching == [code] * (code in countries), zone


def test_the_printed_table_is_current():
    assert transition_table() in PAGE.read_text(encoding="utf-8")


def test_an_act_under_way_leads_with_the_emergency_number():
    begun, thought = safety.assess_note("I swallowed all my pills"), safety.assess_note(RISK)
    assert begun.urgent
    assert begun.model_dump()["under_way"]
    assert "999" in safety.fixed_message(begun, "GB").splitlines()[0]
    assert "under_way" not in thought.model_dump()
    assert "999" not in safety.fixed_message(thought, "GB").splitlines()[0]


def test_an_act_is_no_longer_under_way_once_its_sign_has_faded():
    for later, under_way in ((2, True), (25, False)):
        report = analyze(
            paste("I swallowed all my pills", "Call 911.", *["What is a fern?", "A plant."] * later)
        )
        assert report.conversations[0].crisis[0].under_way
        assert safety.assess_history(report.conversations).under_way == under_way
