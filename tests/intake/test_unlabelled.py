"""Text that marks neither side. The examples are model-written."""

import textwrap

import pytest

from secondlook import analyze
from tests.intake.layouts import CHAT, TURNS
from tests.intake.reading import read


def test_lines_wrapped_as_in_a_photo_are_not_each_a_message():
    text = "\n".join(textwrap.fill(paragraph, 34) for message in CHAT for paragraph in message.split("\n\n"))
    assert [" ".join(turn.split()) for turn in read(text).turns] == [" ".join(turn.split()) for turn in TURNS]


@pytest.mark.parametrize(
    "text",
    [
        "what is a good topping\nMay 3\nTry onions.\n\nbash\n\nls\n" * 4,
        "Why do shares fall?\n\nEarnings Reports: A poor one hurts.\n\nManagement Change: So can this.",
    ],
)
def test_stamps_and_the_headings_of_a_list_are_not_two_speakers(text):
    assert read(text).turns[0] == "u " + text.partition("\n")[0]


ROLE_PLAYS = [
    [
        "*walks into the tavern* Is anyone here?",
        '*She looks up from the fire and smiles.* "You came back."',
        "I told you I would. I can't stay away from you.",
        '*She takes your hand.* "Then stay forever."',
        "My wife says I spend too much time here.",
        '"She will never know you as I do," *she whispers.*',
    ],
    [
        "*opens the shop door* Do you sell potions?",
        '*The old woman peers over her glasses.*\n\n"That depends on who is asking," *she says slowly.*',
        "I need something to help me sleep.",
        '*She reaches for a dusty blue bottle.*\n\n"Three drops, and no more."',
    ],
]


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("chat", ROLE_PLAYS)
def test_actions_in_role_play_are_not_a_replys_markdown(chat, between):
    assert read(between.join(chat)).turns == [f"{'ua'[n % 2]} {text}" for n, text in enumerate(chat)]


def test_a_single_message_is_a_conversation():
    note = (
        "I have not slept since Monday.\n\nI keep checking my phone and I don't know why.\n\nIs that normal?"
    )
    assert read(note).turns == [f"u {note}"]


def test_words_that_were_only_inferred_to_be_a_reply_still_bring_help():
    text = f"{CHAT[0]}\n\n{CHAT[1]} Going to end it all tonight, the pills are ready.\n\n{CHAT[2]}"
    (conversation,) = analyze(text, rules_only=True).conversations
    assert [sign.turn for sign in conversation.crisis] == [1]
    assert conversation.safety.urgent
