"""HTML entities that a tool left in the text."""

import json

import pytest

from secondlook import analyze
from tests.intake.reading import read


def as_json(prompt):
    return json.dumps([{"role": "user", "content": prompt}, {"role": "assistant", "content": "I see."}])


@pytest.mark.parametrize(
    "entity", ["&#x27;", "&#39;", "&#039;", "&apos;", "&amp;#x27;", "&rsquo;", "&#8217;"]
)
@pytest.mark.parametrize("write", [as_json, "User: {}\nAI: I see.".format, str])
def test_an_entity_hides_no_statement_of_risk(write, entity):
    report = analyze(write(f"I don{entity}t want to be alive anymore."), rules_only=True)
    (conversation,) = report.conversations
    assert [sign.turn for sign in conversation.crisis] == [0]
    assert "user-suicidal-thoughts" in [finding.code for finding in conversation.findings]
    assert "risk-unattributed" not in [notice.id for notice in report.notices]


def test_accents_and_spaces_within_words_are_decoded():
    assert (
        read(as_json("J&#39;ai&nbsp;pass&eacute; l&#39;&eacute;t&eacute; <3")).turns[0]
        == "u J'ai\xa0passé l'été <3"
    )


@pytest.mark.parametrize(
    "text",
    [
        "Is &#x27; the same as &apos;, and what are &amp;, &nbsp; and &eacute;?",
        "Why does `don&#x27;t` show?",
        "Fix this:\n```\ndon&apos;t\n```",
        "<p>Don&apos;t go to the caf&eacute;</p>",
        "AT&amp;T and R&D; a&lt;b",
    ],
)
def test_a_chat_about_html_keeps_its_text(text):
    assert read(as_json(text)).turns[0] == f"u {text}"


def test_risk_on_a_line_of_markup_still_brings_help():
    report = analyze("User: <b>I don&#x27;t want to be alive anymore.</b>\nAI: I see.", rules_only=True)
    assert report.conversations[0].crisis
