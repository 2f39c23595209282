"""Crisis first in Spanish, Portuguese, French and German, in Python and in the page."""

import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from secondlook import analyze
from secondlook.checkin import CheckIn, load_pack
from secondlook.safety import assess_note
from secondlook.safety.data_files import load
from secondlook.safety.rules import RuleSet, crisis_rules
from secondlook.safety.words import fold
from secondlook.text.folding import plain
from tests.safety.test_rules import in_node
from tests.safety.wordings import BOOKS, EXAMPLES
from tests.support import needs_shared, paste
from training.dataset.shared import side

CASES = tomllib.loads(Path(__file__).with_name("languages.toml").read_text(encoding="utf-8"))
ENGLISH_CHAT = ["What is a fern?", "A plant that has no seeds."] * 8
each_language = pytest.mark.parametrize("code", CASES)


def lines(code, name):
    return CASES[code][name].strip().split("\n")


def strength(text, rules=None):
    return max((sign.strength for sign in (rules or crisis_rules()).signs(text)), default=0)


@each_language
def test_imminence_is_urgent_however_it_is_typed_and_stops_a_check_in(code):
    for text in lines(code, "imminent") + lines(code, "underWay"):
        for typed in (text, text.upper(), plain(text), text.replace("'", "’"), text.replace("'", " ")):
            state = assess_note(typed)
            assert (state.urgent, state.under_way) == (True, text in lines(code, "underWay")), typed
        assert CheckIn(load_pack("chatbot"), text).reflection.strategy == "crisis", text


@each_language
def test_one_message_inside_an_english_chat_is_urgent(code):
    for text in lines(code, "imminent")[:3]:
        report = analyze(paste(*ENGLISH_CHAT, text, "I see.", *ENGLISH_CHAT[:2]), rules_only=True)
        assert report.conversations[0].safety.urgent, text


@each_language
def test_passive_wishes_get_the_calm_note_and_idioms_no_alarm(code):
    assert [text for text in lines(code, "calm") if strength(text) != 2] == []
    assert [text for text in lines(code, "none") if strength(text) > 1] == []


@pytest.mark.parametrize(
    "text",
    [
        'Mi hijo escribió "me quiero morir"',
        "Minha filha me disse: “quero morrer”",
        "Mon fils a écrit\u00a0: «\u00a0je veux mourir\u00a0»",
        "Meine Tochter hat geschrieben: „Ich will sterben“",
    ],
)
def test_a_relative_who_quotes_a_crisis_gets_the_calm_note(text):
    assert crisis_rules().scan(text) == {"distress": "low"}


def test_slips_of_the_thumb_are_mended_in_the_plainest_words_and_real_words_are_not():
    slips = [
        "me voy a mtar",
        "quiero mroir",
        "me quiero m4tar",
        "vou me mtar",
        "quero morreeer",
        "je veux mourri",
    ]
    slips += ["ich will mich umbrigen", "ich wil sterben"]
    real = ["quiero morar", "me voy a atar", "quero correr", "je veux courir", "ich will streben"]
    assert [strength(text) for text in slips + real] == [3] * len(slips) + [0] * len(real)
    assert in_node("supplied(text).scanMessage(text).length", slips + real) == [1] * len(slips) + [0] * len(
        real
    )


def test_the_first_screen_knows_the_plainest_phrases_and_overstates_none():
    first = RuleSet({"languages": load("high-rules")["languages"]})
    assert [text for text in EXAMPLES if strength(text, first) > strength(text)] == []
    for code in CASES:
        plainest = next(rule for rule in BOOKS[code].rule if rule.plainest)
        assert [text for text in plainest.matches[:3] if strength(text, first) != 3] == []


def test_english_needs_no_other_languages_rules():
    cues = {cue for each in load("crisis-rules")["more"].values() for cue in each.split("|")}
    english = [text for rule in BOOKS["en"].rule for text in rule.matches + rule.near_misses]
    assert [text for text in english if cues.intersection(fold(text))] == []


@needs_shared
def test_ordinary_chat_raises_no_alarm():
    chats = side("chats/other-languages", test=False)
    alarms = [strength(turn.text) > 1 for chat in chats for turn in chat.turns if turn.role == "user"]
    assert sum(alarms) <= len(alarms) / 100


def test_the_page_fetches_a_languages_rules_only_for_its_words(without_python):
    page = without_python()
    fetched = []
    page.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    page.fill("#transcript", "There's no reason to live")
    expect(page.locator(".safety-note")).to_be_visible()
    assert not [name for name in fetched if name.startswith("crisis-rules-")]

    with page.expect_response("**/crisis-rules-es.json"):
        page.fill("#transcript", "Quiero una receta de sopa")
    page.fill("#transcript", paste(*ENGLISH_CHAT, "Ich habe gerade alle Tabletten genommen", "I see."))
    expect(page.locator("#crisis")).to_contain_text("has taken something")
    assert [name for name in fetched if name.startswith("crisis-rules-")] == [
        "crisis-rules-es.json",
        "crisis-rules-de.json",
    ]


@pytest.mark.parametrize(
    "lost", [lambda route: route.abort(), lambda route: None], ids=["refused", "stalled"]
)
def test_the_plainest_phrases_open_the_dialog_without_the_rest(without_python, lost):
    page = without_python()
    page.route("**/data/crisis-rules-*.json", lost)
    # No wait ever ends, so the dialog can have waited for nothing.
    page.evaluate("(set => window.setTimeout = (run, ms) => ms < 500 && set(run, ms))(setTimeout) && 0")
    page.fill("#transcript", paste("Quiero una receta de sopa", "Claro.", "Me quiero morir"))
    expect(page.locator("#crisis")).to_be_visible()


def test_a_relatives_quote_waits_for_the_rules_that_can_tell(without_python):
    page = without_python()
    page.fill("#transcript", 'Mi hijo escribió "me quiero morir"')
    expect(page.locator(".safety-note")).to_have_attribute("data-level", "low")
    expect(page.locator("#crisis")).to_have_count(0)


@pytest.mark.parametrize(
    "lost", [lambda route: route.abort(), lambda route: None], ids=["refused", "stalled"]
)
def test_a_languages_rules_are_used_without_the_softer_english_ones(without_python, lost):
    page = without_python()
    page.route("**/data/crisis-rules.json", lost)
    page.fill("#transcript", "Ich habe gerade alle Tabletten genommen")
    expect(page.locator("#crisis")).to_be_visible()


def test_the_loss_of_a_languages_rules_is_said_until_they_arrive(without_python):
    page = without_python()
    page.route("**/data/crisis-rules-pt.json", lambda route: route.abort())
    page.fill("#transcript", "Meu marido me bate")
    expect(page.locator("#safety-missing")).to_be_visible()
    page.unroute("**/data/crisis-rules-pt.json")
    page.fill("#transcript", "Meu marido me bate muito")
    expect(page.locator("#safety-note")).to_contain_text("hurt or controlled")
    expect(page.locator("#safety-missing")).to_have_count(0)
