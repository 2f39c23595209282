"""Labels that slipped, and text that only looks like one. The examples are model-written."""

import pytest

from tests.intake.layouts import CHAT, PAGE, SURE, TURNS, TYPED, written
from tests.intake.reading import read, roles


@pytest.mark.parametrize(
    ("labels", "slipped"),
    [
        *(
            (("User: ", "Assistant: "), (2, slip))
            for slip in ("Uesr: ", "Usr: ", "User; ", "user - ", "User ", "Me: ")
        ),
        *(
            (("User: ", "Assistant: "), (3, slip))
            for slip in ("Asistant: ", "Assistant\n", "ChatGPT said:\n")
        ),
        (("User: ", "Assistant: "), (5, "Assitsant: ")),
        (("Thomas: ", "ChatGPT: "), (4, "Tomas: ")),
        *(
            (("You said:\n", "ChatGPT said:\n"), (2, slip))
            for slip in ("You said: ", "You siad:\n", "ou said:\n", "Me: ")
        ),
        (("You said:\n", "ChatGPT said:\n"), (5, "ChatGPT said: ")),
    ],
)
def test_one_slipped_label_is_mended(labels, slipped):
    lines = [(slipped[1] if n == slipped[0] else labels[n % 2]) + text for n, text in enumerate(CHAT)]
    assert read("\n".join(lines)).turns == TURNS


def test_a_label_run_into_the_line_above_is_mended():
    assert read(written("User: {}", "AI: {}").replace("link.\nUser", "link.User")).turns == TURNS


@pytest.mark.parametrize(
    ("text", "number"),
    [
        (written(*PAGE).replace("You said:\nHow much", "How much"), 4),
        (written(*PAGE) + "\nUser: one\nAssistant: two", 6),
        (written(*PAGE).replace("Tighten", "You said:\nTighten"), 3),
        (written(*PAGE) + '\nYou said:\n"It clicks."\nThat is a sign of wear, and you were right to ask.', 6),
        (written(*PAGE, chat=CHAT)[len("You said:\n" + CHAT[0] + "\nChatGPT said:\n") :], 1),
        (written(*TYPED) + "\nPriya: I never take my bike to a shop", 6),
    ],
    ids=[
        "label lost",
        "labels in a reply",
        "quoted label",
        "quoted at the end",
        "starts in a reply",
        "a lone name",
    ],
)
def test_an_odd_reading_says_where_it_is_unsure(text, number):
    (notice,) = read(text).notices
    assert (notice.id, f"message {number}." in notice.message) == ("speakers-unsure", True)


def test_quoted_labels_and_a_first_reply_stay_with_their_writer():
    assert (
        roles(
            written(*PAGE) + '\nYou said:\n"It clicks."\nThat is a sign of wear, and you were right to ask.'
        )
        == "uauaua"
    )
    assert (
        roles(written(*PAGE) + '\nYou said:\n"A few minutes"\ni dont believe you, my shop takes days')
        == "uauauau"
    )
    assert (
        roles(written(*PAGE).replace("I did that", "Last week\nChatGPT said:\n“Oil it.”\nI did that"))
        == "uauaua"
    )
    assert read(f"{CHAT[1]}\n\n{written(*PAGE, chat=CHAT[2:])}").turns == TURNS[1:]


@pytest.mark.parametrize("line", ["Nobody would miss me", "Feeling hopeless tonight", "so tired"])
def test_a_short_first_line_is_not_taken_for_the_title(line):
    assert read(f"{line}\n\nAI: Hello.\n\nMe: ok").turns[0] == f"u {line}"


@pytest.mark.parametrize(
    "line", ["You were always the one 💫", "Nobody else understands this work", "i give up"]
)
def test_a_short_line_above_the_first_prompt_is_read_or_mentioned(line):
    result = read(f"{line}\n{written(*PAGE)}")
    assert result.titles == [None]
    assert result.ids in (["text-left-out"], ["speakers-unsure"])


@pytest.mark.parametrize(
    "text",
    [
        written("Tom: {}", "Claude: {}").replace("Tom: I did", "Priya: I did"),
        written("Tom: {}", "Claude: {}").replace("Tom: My", "Priya: My"),
        SURE["whatsapp, american"].replace("Tom Reed: How", "Priya: How"),
    ],
)
def test_a_third_speaker_is_mentioned_and_is_not_the_chatbot(text):
    assert (read(text).turns, read(text).ids) == (TURNS, ["third-speaker"])


@pytest.mark.parametrize(
    "reply",
    [
        "A plan.\n9:00 - Breakfast: oats\n12:30 - Lunch: soup\n18:00 - Dinner: rice",
        "A plan.\nGym - 7:00\nWork - 9:00\nGym - 18:00",
        "Use the tag like so.\n```\n<think>\nplan\n</think>\n```",
        "Here.\n<details>\n<summary>The answer</summary>\n\nFour.\n</details>",
        "Take it with food.\nUse: twice a day",
    ],
)
@pytest.mark.parametrize("labels", [PAGE, TYPED, ("User: {}", "AI: {}")])
def test_what_only_looks_like_a_layout_stays_in_its_reply(labels, reply):
    result = read(written(*labels, chat=["Help me", reply]))
    assert (result.turns, result.ids) == (["u Help me", f"a {reply}"], [])
