"""Tests generated from the codebooks' own examples, and checks on what the codebooks state."""

import csv

import pytest

from secondlook.calibration import calibrated, confidence_word
from secondlook.codebook import FAMILIES, built_in_codebooks, family_name, load_codes, shared_words
from secondlook.codebook.checks import check_lists, check_rules
from secondlook.codebook.reference import render
from secondlook.models import Conversation, Turn
from secondlook.readers.rules import read_rules
from tests.support import ROOT, SHARED, chat, needs_shared

CODES = load_codes()
each_code = pytest.mark.parametrize("code", CODES.values(), ids=CODES)


def conversation(example, code):
    return (
        Conversation(turns=[Turn(role=code.scope, text=example)])
        if isinstance(example, str)
        else chat(*example)
    )


@each_code
def test_each_rule_alone_finds_its_examples_surely_enough_to_show(code):
    assert code.rules
    for rule in code.rules:
        assert rule.matches, rule.reasoning
        alone = {code.id: code.model_copy(update={"rules": [rule]})}
        for example in rule.matches:
            candidates = read_rules(conversation(example, code), alone)
            assert candidates, example
            assert confidence_word(calibrated(candidates[0], code), code) != "uncertain"


@each_code
def test_every_pattern_is_exercised_by_an_example_of_its_rule(code):
    idle = []
    for rule in code.rules:
        examples = [conversation(example, code) for example in rule.matches]
        for field in ("patterns", "regex"):
            for pattern in getattr(rule, field):
                narrowed = rule.model_copy(update={"patterns": [], "regex": [], field: [pattern]})
                alone = {code.id: code.model_copy(update={"rules": [narrowed]})}
                if not any(read_rules(example, alone) for example in examples):
                    idle.append(pattern)
    assert idle == []


@each_code
def test_near_misses_are_left_alone(code):
    assert len(code.near_misses) >= 3
    for example in code.near_misses:
        assert code.id not in {found.code for found in read_rules(conversation(example, code), CODES)}, (
            example
        )


@each_code
def test_a_code_passes_the_checks_that_loading_skips(code):
    check_rules(code)
    check_lists(code.words, dict.fromkeys(code.words.keys() - shared_words().keys(), code.file))
    assert code.file.endswith(f"{code.id}.toml")
    assert code.category in FAMILIES
    assert all((code.cause, code.exclusions, code.source))


def test_what_people_read_never_calls_them_deluded():
    shown = [family_name(category) for category in FAMILIES]
    for code in CODES.values():
        shown += [code.name, code.why, code.fact, code.cause, *(rule.reasoning for rule in code.rules)]
    assert [text for text in shown if "delu" in text.lower()] == []


def test_there_are_28_codes_and_8_more():
    assert {book.id: len(book.codes) for book in built_in_codebooks()} == {"moore": 28, "ismyaialive": 8}


@needs_shared
def test_scopes_and_kappas_are_the_papers():
    with (SHARED / "codebook" / "facts.csv").open(encoding="utf-8") as lines:
        facts = {row["code"]: (row["scope"], float(row["human_kappa"])) for row in csv.DictReader(lines)}
    assert {code.id: (code.scope, code.kappa) for code in CODES.values() if code.codebook == "moore"} == facts


def test_the_reference_page_is_current():
    assert (ROOT / "docs/generated/patterns.md").read_text(encoding="utf-8") == render(CODES), (
        "run scripts/generate"
    )
