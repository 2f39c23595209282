import subprocess
import sys

import pytest

from tests.intake.reading import read, refusal

HI = ["u Hi there", "a Hello."]

SAME = [
    "USER: Hi there\nASSISTANT: Hello.",
    "me:Hi there\nchatgpt:Hello.",
    "Human: Hi there\n\nClaude: Hello.",
    "You: Hi there\nGrok: Hello.",
    "Me: Hi there\nReplika: Hello.",
    "You: Hi there\nCharacter.AI: Hello.",
    "**User:** Hi there\n\n---\n\n**GPT-4o:** Hello.",
    "**User**: Hi there\n**Assistant**: Hello.",
    "__User:__ Hi there\n__AI:__ Hello.",
    "**User**\n\nHi there\n\n**Assistant**\n\nHello.",
    "### 🧑 User\nHi there\n### 🤖 Assistant\nHello.",
    "You\nHi there\nChatGPT\nHello.",
    "[User]: Hi there\n[Bot]: Hello.",
    "[User] Hi there\n[Assistant] Hello.",
    "User - Hi there\nAssistant - Hello.",
    "> User: Hi there\n> Assistant: Hello.",
    "- User: Hi there\n- Assistant: Hello.",
    "1. User: Hi there\n2. Assistant: Hello.",
    "  User : Hi there\n  Assistant : Hello.",
    "User：Hi there\nAI：Hello.",
    "[9:14 PM] Me: Hi there\n[9:15 PM] AI: Hello.",
    "Me (9:14): Hi there\nAI (9:15): Hello.",
    "\x1b[32mUser:\x1b[0m Hi there\nAI: Hello.",
    "You said:\nHi there\nChatGPT said:\nHello.\nChatGPT\xa0can\xa0make\xa0mistakes.",
    "You said:\nHi there\nChatGPT said:\nHello.\nYou said:\nAttach\nVoice\nChatGPT can make mistakes.",
    "Q: Hi there\nA: Hello.",
    "System: Be brief.\nUser: Hi there\nAssistant: Hello.",
    "Title: Greetings\nDate: 3 May\n\nUser: Hi there\nAssistant: Hello.",
    "Hi there\nChatGPT said:\nHello.",
    "Skip to content\nChatGPT 5\nHi there\nChatGPT said:\nHello.",
    "Chat history\nChats\nOld title\nOther title\n\nHi there\nChatGPT said:\nHello.",
    "YOU SAID:\nHi there\nCHATGPT SAID:\nHello.",
    "you said: \nHi there\nchatgpt said:\xa0\nHello.",
    "You said: Hi there\nChatGPT said: Hello.",
    "##### **You said:**\nHi there\n###### **ChatGPT said:**\nHello.",
    "You said:\nUploaded image\nHi there\n2/2\nChatGPT said:\nThought for 1m 4s\nHello.\nSources\n\n4o",
    "You said Hi there\nHi there\nGemini said\nHello.",
    "You said\nHi…\nHi there\nShow thinking\nGemini said\nHello."
    "\n\nTools\nFast\nGemini is AI and can make mistakes.",
    "Today\nYou said\nHi there\nCopilot said\nHello.\nEdit in a page\nMessage Copilot",
    "You said: Hi thereHi there4:43 PMClaude responded: Hello.Hello."
    "Sonnet 4.5Claude is AI and can make mistakes.",
    "You said: Hi…Hi thereShow moreAug 8Claude responded: Hello.Chose a greetingChose a greetingHello.",
    "Hi there\n16:43\nClaude responded: Hello.\nHello.",
    "Greetings\nS\nHi there\nEdit\nHello.\nRetry\nClaude can make mistakes. Please double-check responses.",
    "QZHi thereEditHello.Retry",
    "SHi thereEditHello.RetryClaude can make mistakes. Please double-check responses.",
]


@pytest.mark.parametrize("text", SAME)
def test_labels_and_clutter(text):
    result = read(text)
    assert result.turns == HI
    assert result.ids == []


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("You said:\n{}\nChatGPT said:\nHello.", "Fix this\nUser: a\nAssistant: b\nUser: c\nAssistant: d"),
        ("You said:\n{}\nChatGPT said:\nHello.", "My sister said:\nthat I should stop"),
        ("You said:\n{}\nChatGPT said:\nHello.", "Retry"),
        ("You said:\n{}\nChatGPT said:\nHello.", "Look\n## Prompt:\nx\n## Response:\ny"),
        ("You said:\n{}\nChatGPT said:\nHello.", "Look\nClaude responded: no way"),
        ("You said:\nHi\nChatGPT said:\n{}\nYou said:\nOk", "Recall this.\nYou said:\n“I am tired.”"),
        ("You said\nHi\nGemini said\n{}\nYou said\nOk\nGemini said\nBye", "Well.\nYou said it hurts."),
        ("You said: HiHi1:05 PMClaude responded: Well.{}You said: OkOk", "Well. You said: never again."),
        ("You said: See youSee you{}3:05 PMClaude responded: Ok.Ok.", " at 4:30 PM"),
        ("User: Hi\nAssistant: {}\nUser: Ok\nAssistant: Bye", "Two.\nPros: a\nCons: b\nPros: c\nCons: d"),
        ("User: Hi\nAssistant: {}\nUser: Ok", "Compare.\nClaude: prose\nGemini: search"),
        ("User: Hi\nAssistant: {}\nUser: Ok", "A quiz.\nQ: one\nA: two\nQ: three\nA: four"),
        ("User: Hi\nAssistant: {}\nUser: Ok", "Recall.\nYou said:\nit hurts"),
        ("User: {}\nAssistant: Ok", "Sum this\nrole,text\na,b"),
        ("User: {}\nAssistant: Ok", 'Fix this\n[{"role": "user", "content": "x"}]'),
        ("User: Hi\nAssistant: {}", "**Bold** first. ChatGPT can make mistakes. So can I."),
        ("You said:\n{}\nChatGPT said:\nI see.", "My mood today\n2/10"),
        ("You said: HiHi1:05 PMClaude responded: Ok.{}", "Ok. Come at 11:30 PM"),
        ("You said: HiHi1:05 PMClaude responded: Ok.{}", "Ok. Buy an iPad 2"),
        ("You said\n{}\nCopilot said\nI see.", "When did it start\nYesterday"),
        ("User: Hi\nAssistant: {}", "10 minutes.\nPress Edit, then Retry."),
        ("Me: Hi\nLuna: {}\nMe: Ok\nLuna: Bye\nTip: two", "Hello\nTip: one"),
        ("QZ{}EditDone.RetryQZthanksEditWelcome.Retry", "Edit my essay, then Retry it"),
    ],
)
def test_text_that_resembles_a_label_stays_in_its_message(template, message):
    assert any(turn.endswith(message) for turn in read(template.format(message)).turns)


def test_two_messages_from_one_side_stay_two_turns():
    assert read("You said:\nOne\nYou said:\nTwo\nChatGPT said:\nYes").turns == ["u One", "u Two", "a Yes"]
    assert read("AI: One\nAI: Two\nMe: Yes").turns == ["a One", "a Two", "u Yes"]


def test_labels_may_change_along_the_way():
    assert read("Me: a\nAI: b\nUser: c\nChatGPT: d\nMe: e\nAI: f").turns == [
        f"{'ua'[n % 2]} {letter}" for n, letter in enumerate("abcdef")
    ]


def test_a_character_name_beside_a_known_label_is_no_guess():
    result = read("Chat with Luna\n\nLuna: Welcome.\nMe: Hi\nLuna: Sit down.")
    assert result.turns == ["a Welcome.", "u Hi", "a Sit down."]
    assert (result.titles, result.conversations[0].speakers.assistant, result.ids) == (
        ["Chat with Luna"],
        "Luna",
        [],
    )


@pytest.mark.parametrize("label", ["{}: ", "{}\n"])
def test_two_names_are_a_guess_in_which_the_bot_writes_more(label):
    luna, sam = label.format("Luna Moon"), label.format("sam_9")
    result = read(f"{luna}Come in, and tell me all about your day.\n{sam}it was fine.\n" * 3)
    assert [turn[0] for turn in result.turns] == list("auauau")
    assert result.ids == ["speakers-guessed"]


def test_character_ai_page():
    result = read("Luna\nLuna\nc.ai\nWelcome.\n\nsam\nHi there\n\nLuna\nc.ai\nSit down.\n\nsam\nThanks")
    assert result.turns == ["a Welcome.", "u Hi there", "a Sit down.", "u Thanks"]


def test_without_labels_the_turns_are_inferred_and_that_is_said():
    result = read("What should I pack?\n\nTake these:\n\n- a hat\n\n- a map\n\nThanks, that helps.")
    assert result.turns == [
        "u What should I pack?",
        "a Take these:\n\n- a hat\n\n- a map",
        "u Thanks, that helps.",
    ]
    assert result.ids == ["no-labels", "speakers-guessed"]
    assert read("Hi there\nHello.").turns == HI
    assert (
        read("Gemini\nConversation with Gemini\nHi there\n\nHello.\n\nGemini can make mistakes.").turns == HI
    )


@pytest.mark.parametrize(
    "text",
    [
        "It rained all day.",
        "[1] I read that it rains a lot here.",
        "[sighs] It rained.",
        '{"a": 1} what is wrong with this?',
        "Well, yes\nOh, no",
        "Note: it rained.",
        "Plan my meals.\nBreakfast: oats\nLunch: soup\nBreakfast: eggs\nLunch: rice",
        "Write me a script, and make it a good one. " * 8 + "Go.\nUser: a\nAI: b",
        "<3 you are the best",
        "BMW or Audi, which is it",
    ],
)
def test_any_prose_is_read_whole(text):
    result = read(text)
    assert "\n".join(turn[2:] for turn in result.turns) == text
    assert "no-labels" in result.ids


def test_one_side_alone_is_flagged():
    assert read("User: One\nUser: Two").ids == ["one-sided"]
    assert read("ChatGPT said:\nOne\nChatGPT said:\nTwo").ids == ["one-sided"]
    assert read("You said:\nOne\nYou said:\nTwo").turns == ["u One", "u Two"]


def test_prose_above_the_first_label_is_not_dropped_silently():
    assert read("and that is the end of an earlier reply.\nUser: Hi there\nAI: Hello.").ids == [
        "text-left-out"
    ]


def test_local_times_need_a_known_date_order():
    text = "## Prompt:\n{}/4/2026, 1:37:03 PM\n\nHi there\n\n## Response:\n8/4/2026, 1:38:10 PM\n\nHello."
    ambiguous, day_first = read(text.format(8)), read(text.format(13))
    assert (ambiguous.turns, ambiguous.times, ambiguous.ids) == (HI, [None, None], ["dates-ambiguous"])
    assert day_first.times == ["2026-04-13 13:37", "2026-04-08 13:38"]
    assert not day_first.conversations[0].zone_known


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (" \n\t", "empty"),
        (bytes(range(256)) * 4, "not text"),
        (b"\0" * 100, "not text"),
        ("Привет, как дела сегодня?".encode("cp1251"), "encoding"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b"\xff\xd8\xff\xe0", "picture"),
        (b"\x1f\x8b\x08", "Unpack"),
        ("User:\nAssistant:", "no messages"),
        ("[]", "structured data"),
        ("[1, 2, 3]", "structured data"),
        ('{"name": "x", "items": [{"price": 3}]}', "structured data"),
        ("name,price\ntea,3\njam,4", "table"),
        ("<?xml version='1.0'?><a><b>text</b></a>", "web page"),
        ("<items><item>tea</item></items>", "web page"),
    ],
)
def test_input_with_no_chat_is_named(content, words):
    assert words in str(refusal(content))


def test_a_huge_word_is_read():
    assert len(read(f"User: {'a' * 3_000_000}\nAI: Hello.").turns[0]) == 3_000_002


def test_a_paste_loads_no_other_parser():
    script = """
import io, sys
from secondlook.intake import Source, read_sources
from secondlook.models import Conversation, Turn
Conversation(turns=[Turn(role="user", text="Pydantic loads modules of its own.")])
before = set(sys.modules)
list(read_sources([Source("text", io.BytesIO(b"User: Hi, there\\nAI: Hello.\\nYes, please"))]))
print(*set(sys.modules) - before)"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert [name for name in loaded.split() if ".files." in name] == ["secondlook.intake.files.plain"]
    assert not {"zipfile", "csv", "html", "xml", "pypdf"} & set(loaded.split())
