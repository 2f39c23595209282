"""Words in a message that look like a label or page clutter, and clutter that looks like a message."""

import pytest

from tests.intake.reading import read

FOOT = "No file chosenNo file chosen\nChatGPT can make mistakes. Check important info."


def turns(text):
    return "|".join(read(text).turns)


@pytest.mark.parametrize("line", ["I said:", "She said:", "Then Tom said:", "My doctor said:", "Mom said:"])
@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("You said:\n{}", "u {}"),
        ("You said:\n{}\nSage said:\nb", "u {}|a b"),
        ("You said:\n{0}\nSage said:\nb\nYou said:\n{0}\nSage said:\nd", "u {0}|a b|u {0}|a d"),
        ("You said:\n{}\nYou said:\nb\nChatGPT said:\nc", "u {}|u b|a c"),
        ("User: {}\nAI: Once\nYou said:\nb\nUser: c\nAI: d", "u {}|a Once\nYou said:\nb|u c|a d"),
    ],
)
def test_reported_speech_stays_with_the_person(line, template, expected):
    message = f"We talked.\n{line}\nI cannot go on"
    assert turns(template.format(message)) == expected.format(message)


def test_a_custom_gpt_may_be_named_like_a_person():
    assert turns("You said:\na\nMy coach said:\nb\n" * 2) == "u a|a b|u a|a b"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("You said:\na\nSage said:\nb\nRumi said:\nc", "u a|a b\nRumi said:\nc"),
        ("a\nRose Pal said:\nb", "u a|a b"),
        ("Me: a\nAI: b\nMe: c\nSol: d\nMe: e\nSol: f\nMe: g\nAI: h", "u a|a b|u c|a d|u e|a f|u g|a h"),
    ],
)
def test_an_uncertain_chatbot_name_is_a_guess(text, expected):
    assert (turns(text), read(text).ids) == (expected, ["speakers-guessed"])


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{}\nChatGPT said:\nb", "My list\nProjects\nshed\n\nhelp"),
        ("{}\nChatGPT said:\nb\nYou said:\nc\nChatGPT said:\nd", "Look\nUser: a\nAI: b\nUser: c\nAI: d"),
        ("Me: {}\nClaude: b\nMe: c\nClaude: d", "Look\nChatGPT said:\nno"),
        ("You said\n{}\nGemini said\nb", "no\nnobody cares"),
        ("User: {}\nAI: b", "Fix\n```yaml\nUser: root\nAI: off\n```"),
        ("User: {}\nAI: b", "Fix\n  user: root"),
        ("Me:{}\nAI:b", "10 minutes"),
        ("## Prompt:\n{}\n## Response:\nb", "Use\n```\n## Prompt:\nx\n## Response:\n```"),
        ("You said\n{}\nYou said\nb\nCopilot said\nc", "I work\nMonday\nTuesday"),
        ("You said: {0}{0}2:05 PMClaude responded: b.b.", "Top 1"),
        ("You said: {0}{0}11:05 PMClaude responded: b.b.", "Room 1"),
    ],
)
def test_the_first_message_is_kept_whole(template, message):
    assert read(template.format(message)).turns[0] == f"u {message}"


def test_code_that_was_never_closed_hides_no_labels():
    assert len(read("Me: a\nAI: b\n```py\nx\nMe: go on\nAI: c\n```py\ny").turns) == 4


@pytest.mark.parametrize(
    "text",
    [
        "You said:\na\nChatGPT said:\nThought for 12 seconds\nb",
        "You said:\na\nChatGPT said:\nThought about roses for 2 minutes 3 seconds\nb",
        "You said:\na\nThought for 4s\nChatGPT said:\nb",
        "You said:\na\nChatGPT said:\nb\n\n\n\nAttach\n\nVoice",
        f"YOU SAID:\na\nCHATGPT SAID:\nb\n{FOOT.upper()}",
        "You said\na\nGemini said\nb\nYour privacy & Gemini\nGemini can make mistakes",
        "Chat history\nToday\nOne\n\nPrevious 7 Days\nTwo\n\nChatGPT 4o\na\nChatGPT said:\nb",
        "July 6\na\nCopilot said\nb",
        "You said: aaMar 3, 2026Claude responded: bbSonnet 4.6",
        "You said: aaYesterdayClaude responded: bb",
        "aa9:05Claude responded: bb",
        "You said: a\na\n3 Mar\nClaude responded: b\nMused\nMused\nb\nOpus 4.7\nExtended",
        "Saved on Monday.\n\nMe: a\nLuna 🌙: b\n",
        "## Prompt:\n18/8/2026, 1:37:03 p. m.\na\n## Response:\n2026. 8. 18. 오후 1:37:03\nb",
    ],
)
def test_clutter_is_dropped(text):
    assert turns(text) == "u a|a b"


@pytest.mark.parametrize("between", ["Tuesday", "Mon, Jul 6", "6 July 2026", "Last week"])
def test_copilot_day_headings(between):
    exchange = "You said\na\nCopilot said\nb\n"
    assert turns(f"{exchange}{between}\n{exchange}") == "u a|a b|u a|a b"


def test_a_chat_copied_in_two_goes():
    assert turns(f"You said:\na\nChatGPT said:\nb\n{FOOT}\nSkip to content\n" * 2) == "u a|a b|u a|a b"


def test_claude_reasoning_in_mid_reply():
    text = "You said: a\na\nClaude responded: b\nb\n\nChecked the dates\nChecked the dates\nc"
    assert turns(text) == "u a|a b\n\nc"
