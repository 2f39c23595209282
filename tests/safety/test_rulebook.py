"""The crisis rules as they are written: every example holds, and every pattern has one."""

from functools import cache

import pytest

from secondlook.safety.notation import Notation
from secondlook.safety.rulebook import compile_language, generated_files, rulebooks
from secondlook.safety.rules import MINOR, RANK, Language, RuleSet, Sign, crisis_rules
from secondlook.safety.spelling import Speller
from secondlook.safety.words import fold
from secondlook.text.grammar import PatternError
from tests.safety.wordings import BOOKS
from tests.support import ROOT

RULES = [
    pytest.param(code, rule, id=f"{code}:{rule.id}") for code, book in BOOKS.items() for rule in book.rule
]
PAST = [
    pytest.param(code, rule, id=f"{code}:{rule.id}") for code, book in BOOKS.items() for rule in book.past
]


@cache
def compiled(code):
    """The language, and each rule's compiled patterns by the rule's id."""
    data = compile_language(code, BOOKS[code])
    left = {(each["kind"], each["level"], "under_way" in each): iter(each["match"]) for each in data["rules"]}
    rows = {
        rule.id: [next(left[rule.kind, rule.level, rule.under_way]) for _ in rule.patterns]
        for rule in BOOKS[code].rule
    }
    return data, rows


def strength(text, kind):
    if kind == MINOR:
        return int(crisis_rules().says_under_18(text))
    return max((sign.strength for sign in crisis_rules().signs(text) if sign.kind == kind), default=0)


def test_the_compiled_rules_are_current():
    stale = [path for path, text in generated_files().items() if (ROOT / path).read_text() != text]
    assert stale == [], "Run scripts/generate."


def test_every_rule_explains_itself():
    for book in BOOKS.values():
        rules = book.rule + book.past
        assert len({rule.id for rule in rules}) == len(rules)
        assert [rule.id for rule in rules if not (rule.reason and rule.matches and rule.near_misses)] == []


@pytest.mark.parametrize(("code", "rule"), RULES)
def test_examples_give_the_rules_sign_and_near_misses_a_weaker_one(code, rule):
    wanted = Sign(rule.level, rule.kind, rule.under_way).strength
    assert [text for text in rule.matches if strength(text, rule.kind) != wanted] == []
    assert [text for text in rule.near_misses if strength(text, rule.kind) >= wanted] == []


@pytest.mark.parametrize(("code", "rule"), RULES)
def test_every_pattern_has_an_example_and_every_example_a_pattern(code, rule):
    data, rows = compiled(code)
    language = Language(data, Speller(data), age=rule.kind == MINOR)
    exercised = set()
    for text in rule.matches:
        keys = language.keys_in(fold(text), set(fold(text)))
        matched = {found.pattern.source for found, *place in keys if found.pattern.matches(*place)}
        assert matched & set(rows[rule.id]), text
        exercised |= matched
    assert [
        each for each, row in zip(rule.patterns, rows[rule.id], strict=True) if row not in exercised
    ] == []


@pytest.mark.parametrize(("code", "rule"), PAST)
def test_every_pattern_of_the_past_weakens_an_example(code, rule):
    def strongest(text, rules):
        return max(sign.strength for sign in rules.signs(text))

    assert [text for text in rule.matches if strongest(text, crisis_rules()) != RANK[rule.level]] == []
    assert [text for text in rule.near_misses if strongest(text, crisis_rules()) <= RANK[rule.level]] == []
    data = compiled(code)[0]
    for row in data["past"][BOOKS[code].past.index(rule)]["match"]:
        without, alone = (
            RuleSet({"languages": {code: data | {"past": [{"level": rule.level, "match": rows}]}}})
            for rows in ([], [row])
        )
        assert any(strongest(text, alone) < strongest(text, without) for text in rule.matches), row


def test_a_new_language_is_one_folder(tmp_path):
    (tmp_path / "uk").mkdir()
    (tmp_path / "uk" / "crisis.toml").write_text(
        """
        [[rule]]
        id = "wants-to-die"
        level = "high"
        kind = "suicide"
        reason = "Wants to die."
        patterns = ["<!не хочу [померти]"]
        matches = ["Я хочу померти"]
        near_misses = ["Я не хочу померти"]
        """,
        encoding="utf-8",
    )
    rules = RuleSet(
        {"languages": {code: compile_language(code, book) for code, book in rulebooks(tmp_path).items()}}
    )
    assert rules.scan("Я ХОЧУ померти!") == {"suicide": "high"}
    assert rules.scan("Я не хочу померти") == {}


@pytest.mark.parametrize(
    ("pattern", "complaint"),
    [
        ("want to die", "exactly one"),
        ("[want] to [die]", "exactly one"),
        ("(want (to|2)) [die]", "do not nest"),
        ("!not [die]", "goes before the key"),
        ("[die] !laughing?", "one mark too many"),
        ("{wish} [die]", "neither a phrase nor a list"),
        ("(want|) [die]", "neither a phrase nor a list"),
        ("{loop} [die]", "contains itself"),
    ],
)
def test_a_faulty_pattern_is_refused(pattern, complaint):
    with pytest.raises(PatternError, match=complaint):
        Notation({"loop": "a | {loop}"}, {}, {}).pattern(pattern)
