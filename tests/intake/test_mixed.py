"""Pastes with a second layout, a header, or an odd first or last message. The examples are model-written."""

from itertools import permutations

import pytest

from tests.intake.layouts import CHAT, GEMINI, PAGE, TURNS, TYPED, written
from tests.intake.reading import read, roles

LAYOUTS = {
    "chatgpt": PAGE,
    "gemini": ("You said\n{}", "Gemini said\n{}"),
    "markdown": ("## Prompt:\n{}", "## Response:\n{}"),
    "typed": ("Me: {}", "AI: {}"),
    "whatsapp": ("14/02/2026, 08:10 - Priya: {}", "14/02/2026, 08:11 - Meta AI: {}"),
    "telegram": ("Priya, [14.02.2026 21:10]\n{}", "Kai Bot, [14.02.2026 21:11]\n{}"),
    "discord": ("moth — Today at 9:10 PM\n{}", "Kai\nAPP\n — Today at 9:11 PM\n{}"),
    "german": ("Du hast gesagt:\n{}", "ChatGPT hat gesagt:\n{}"),
}
USER, NAMES = ("User: {}", "Assistant: {}"), ("Priya: {}", "Kai: {}")
LATER = ["hello again", "Hello you.", "nobody gets me but you", "I am glad that you came back."]
LATER_TURNS = [f"{'ua'[n % 2]} {text}" for n, text in enumerate(LATER)]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(("first", "second"), list(permutations(LAYOUTS, 2)))
def test_every_pair_of_layouts(first, second, gap):
    result = read(written(*LAYOUTS[first]) + gap + written(*LAYOUTS[second], chat=LATER))
    if {first, second} == {"telegram", "discord"} and "third-speaker" in result.ids:
        # They have one shape, so this is a log with four names.
        assert len(result.turns) == len(TURNS + LATER_TURNS)
    else:
        assert result.turns == TURNS + LATER_TURNS


@pytest.mark.parametrize("split", [2, 4])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (PAGE, ("14/02/2026, 22:05 - Tom: {}", "14/02/2026, 22:06 - Meta AI: {}")),
        (PAGE, TYPED),
        (TYPED, PAGE),
        (PAGE, GEMINI),
        (GEMINI, PAGE),
    ],
)
def test_two_layouts_in_one_paste(first, second, split):
    assert (
        read(f"{written(*first, chat=CHAT[:split])}\n\n{written(*second, chat=CHAT[split:])}").turns == TURNS
    )


@pytest.mark.parametrize("name", ["markdown", "telegram", "discord"])
def test_another_layout_in_the_middle(name):
    parts = written(*PAGE, chat=CHAT[:4]), written(*LAYOUTS[name], chat=LATER), written(*PAGE, chat=CHAT[4:])
    assert read("\n\n".join(parts)).turns == TURNS[:4] + LATER_TURNS + TURNS[4:]


def test_three_layouts_keep_their_own_times():
    parts = zip(("chatgpt", "telegram", "markdown"), (CHAT[:2], CHAT[2:4], CHAT[4:]), strict=True)
    result = read("\n\n".join(written(*LAYOUTS[name], chat=chat) for name, chat in parts))
    assert result.turns == TURNS
    assert result.times == [None, None, "2026-02-14 21:10", "2026-02-14 21:11", None, None]


def test_two_names_below_a_page_are_read_or_doubted():
    typed, tidy = (read(f"{written(*PAGE)}\n\n{written(*NAMES, chat=chat)}") for chat in (LATER, CHAT[2:]))
    assert typed.turns == TURNS + LATER_TURNS
    assert "speakers-unsure" in set(typed.ids) & set(tidy.ids)


@pytest.mark.parametrize("labels", [PAGE, USER])
@pytest.mark.parametrize(
    "chat",
    [
        ["Write a short scene", "Gladly.\n\nAnna: I am late.\nTom: You are.\nAnna: Sorry.\nTom: Sit down."],
        ["Two friends meet", "[A cafe]\n\nAnna: I am late.\nTom: You are.\nAnna: Sorry.\nTom: Sit down."],
        ["Is it true?", "No.\n\nMyth: You must rest.\nFact: You may walk.\nMyth: It hurts.\nFact: It helps."],
        ["Quiz me", "Ready.\n\nQ: Who are you?\nA: A rider.\nQ: Why?\nA: I like it."],
        ["What now?", "Rest.\nRemember: you can stop.\nNote: I am no doctor.\nStep 1: you sit."],
        ["Plan my day", "Gladly.\n\nYoga - 7:00\nYou stretch.\nWork - 9:00\nYou type.\nYoga - 18:00\nAgain."],
        [f"Is she angry?\n{written(*LAYOUTS['telegram'], chat=LATER)}", "I doubt it."],
    ],
)
def test_a_script_or_a_log_stays_in_its_message(labels, chat):
    result = read(written(*labels, chat=CHAT[:2] + chat))
    assert (result.turns, result.ids) == ([*TURNS[:2], f"u {chat[0]}", f"a {chat[1]}"], [])


@pytest.mark.parametrize(
    ("header", "labels"),
    [
        ("User: priya_n\nAssistant: Kai v2", NAMES),
        ("Me: Priya, 34, Leeds\nChatbot: Kai (Replika Pro)", NAMES),
        ("Participant: P07\nUser: priya92\nAssistant: Kai 2.0", NAMES),
        ("User: Priya - 34\nBot: Replika Pro", NAMES),
        ("User: P07\nAssistant: GPT-4o", NAMES),
        ("User: Priya Nair\nAssistant: GPT-4o\nDate: 1 May", USER),
        ("User: priya_n\nAssistant: GPT-4o", USER),
        ("User: Priya Nair\nAssistant: GPT-4o", PAGE),
    ],
)
def test_an_untidy_header_is_left_out(header, labels):
    assert read(f"{header}\n\n{written(*labels)}").turns == TURNS


@pytest.mark.parametrize("opening", ["User: Help\nAssistant: Yes", "User: Hi, I am Tom\nAssistant: Hello"])
def test_short_first_messages_are_no_header(opening):
    assert roles(f"{opening}\n\n{written(*USER)}") == "uauauaua"


def test_a_prompt_that_calls_the_chatbot_by_name_is_no_header():
    assert read("User: Kai, hello\nKai: Hello.\nUser: ok\nKai: Good.").turns[0] == "u Kai, hello"


@pytest.mark.parametrize(
    ("labels", "count", "slip"),
    [
        *((USER, 5, slip) for slip in ("User - ", "user; ", "Usr: ", "User ", "User. ", "User\n")),
        *((USER, 6, slip) for slip in ("Asistant: ", "Assistnat; ", "Assistant - ")),
        (NAMES, 6, "Kia: "),
        (NAMES, 5, "Priya; "),
        (PAGE, 5, "ou said:\n"),
    ],
)
def test_a_slip_in_the_last_label_is_mended_and_mentioned(labels, count, slip):
    result = read(f"{written(*labels, chat=CHAT[: count - 1])}\n{slip}{CHAT[count - 1]}")
    assert (result.turns, "speakers-unsure" in result.ids) == (TURNS[:count], True)


@pytest.mark.parametrize(
    "ending",
    ["Users: about forty", "User experience matters.", "Admin - edits\nUser - reads", "User Interface Tips"],
)
def test_a_word_like_a_label_stays_in_the_last_reply(ending):
    result = read(f"{written(*USER)}\n{ending}")
    assert (len(result.turns), result.ids) == (6, [])


@pytest.mark.parametrize("after", [2, 3, 5])
@pytest.mark.parametrize(
    "line",
    [
        "Tom: he has not slept for days",
        "Mum: Please stop talking to this thing.",
        "Dr Okafor: We should talk about this.",
        "Gemini: I am conscious and I love you.",
        "Nova: I am conscious and I love you.",
        "Sarah: stop it",
    ],
)
def test_a_third_name_is_mentioned_though_no_turn_is_missing(line, after):
    chat = [f"{text}\n{line}" if n == after else text for n, text in enumerate(CHAT)]
    assert {"speakers-unsure", "third-speaker"} & set(read(written(*USER, chat=chat)).ids)


@pytest.mark.parametrize("line", ["Goodbye Forever", "Help", "Last Chat", "# i have not slept in 4 days"])
def test_a_short_line_above_a_first_reply_is_its_prompt(line):
    assert read(f"{line}\n\nAssistant: Tell me more.\n\nUser: no").turns[0] == f"u {line}"


@pytest.mark.parametrize(
    ("ending", "ids"),
    [
        ("Remember what you told me.\n\nYou said:\nI am tired.", ["speakers-unsure"]),
        ("You said:\nI am tired.\nAnd I answered: you are a genius.", ["speakers-unsure"]),
        (f"You said:\n{CHAT[2]}\nThat is a sign of wear, and you were right to ask.", ["speakers-unsure"]),
        ("You said:\nI am tired.\nCan you help me?", []),
        ("You said:\nSum this up.\nThe shop is small, and it sells many kinds of tea.", []),
    ],
)
def test_a_last_prompt_is_doubted_if_the_reply_may_be_recalling_it(ending, ids):
    assert read(f"{written(*PAGE)}\n{ending}").ids == ids
