"""Messenger logs, slipped labels and text that marks one side or none. The examples are model-written."""

import json
import textwrap

import pytest

from secondlook import analyze
from tests.intake.reading import read
from tests.support import SHARED, needs_shared

CHAT = [
    "My bike makes a clicking noise when I pedal. What could it be?",
    "That usually comes from a loose pedal or a dry chain.\n\nTighten both pedals first, then oil each link.",
    "I did that and it still clicks on hills.",
    "Then the bottom bracket may be worn.\n\nA shop can check it in a few minutes.",
    "How much would that cost me?",
    "Expect to pay about forty pounds.\n\nAsk them to look at the crank bolts too.",
]
TURNS = [f"{'ua'[n % 2]} {text}" for n, text in enumerate(CHAT)]


def written(prompt, reply, between="\n", chat=CHAT):
    return between.join((prompt, reply)[n % 2].format(text) for n, text in enumerate(chat))


def quoted(mark):
    return [textwrap.indent(text, mark, lambda _: True) for text in CHAT]


def roles(text):
    return "".join(turn[0] for turn in read(text).turns)


WHATSAPP_NOTE = "14/02/2026, 22:00 - Messages and calls are end-to-end encrypted. Tap to learn more.\n"
SURE = {
    "whatsapp, american": written(
        "2/14/26, 10:05\u202fPM - Tom Reed: {}", "2/14/26, 10:06\u202fPM - Meta AI: {}"
    ),
    "whatsapp, iphone": written(
        "[14.02.26, 22:05:01] ~\u202fTom: {}", "\u200e[14.02.26, 22:06:01] ChatGPT: {}"
    ),
    "whatsapp, spanish": written(
        "14/2/26, 10:05 p.\xa0m. - +34 600 00 00 00: {}", "14/2/26, 10:06 p.\xa0m. - Meta AI: {}"
    ),
    "whatsapp, with notes": WHATSAPP_NOTE
    + written(
        "14/02/2026, 22:05 - 🐻: <Media omitted>\n14/02/2026, 22:05 - 🐻: {}",
        "14/02/2026, 22:06 - Meta AI: {}\n14/02/2026, 22:07 - You pinned a message",
    ),
    "whatsapp, copied": written("[2/14, 10:05 PM] +1 555 0100: {}", "[2/14, 10:06 PM] Meta AI: {}"),
    "telegram, copied": written("> Tom:\n{}", "> Grok:\n{}", "\n\n"),
    "discord, dash apart": written(
        "tom\n — \nToday at 10:05 PM\n{}", "Wren\nAPP\n — \nToday at 10:06 PM\n{}"
    ),
    "styled thoughts": written(
        "Me: {}", "AI: <details><summary>🧠 <b>Reasoning (4s)</b></summary>Hm.</details>{}"
    ),
    "discord": written("tom_r — 14/02/2026 22:05\n{}", "Wren\nAPP\n — 14/02/2026 22:06\n{}"),
    "discord, old badge": written(
        "tom.r — Yesterday at 10:05 PM\n{}", "Wren BOT — Yesterday at 10:06 PM\n{}"
    ),
    "discord, exporter": written("[2/14/2026 10:05 PM] tom_r\n{}", "[2/14/2026 10:06 PM] Grok\n{}", "\n\n"),
    "slack": written("Tom Reed\n  10:05 PM\n{}", "Claude\nAPP  10:06 PM\n{}"),
    "telegram": written("Tom, [2/14/2026 10:05 PM]\n{}", "ChatGPT, [2/14/2026 10:06 PM]\n{}", "\n\n"),
    "callouts": written("> [!question]+ User\n{}", "> [!note] Claude\n{}", "\n\n", quoted("> ")),
    "dated headings": written(
        "### User, on 2026-02-14 22:05;\n{}", "#### Claude, on 2026-02-14 22:06;\n{}", "\n\n", quoted(">> ")
    ),
    "header": "Participant: 7\nUser: Tom Reed\nCharacter: Wren\n\n" + written("Tom: {}", "Wren: {}"),
    "header, same labels": "User: Tom Reed\nModel: GPT-5\nDate: 14 May\n\n"
    + written("User: {}", "Assistant: {}"),
    "handles": written("@tom_r: {}", "@grok: {}"),
    "korean": written("나의 말:\n{}", "ChatGPT의 말:\n{}"),
    "simplified chinese": written("您说：\n{}", "ChatGPT 说：\n{}"),
    "japanese": written("あなた:\n{}", "ChatGPT:\n{}"),
    "an unlisted language": written("Twoja wiadomość:\n{}", "ChatGPT powiedział:\n{}"),
    "claude, french": "\n".join(
        f"{('Vous avez dit :', 'Claude a répondu :')[n % 2]} {text.splitlines()[0]}\n\n{text}"
        for n, text in enumerate(CHAT)
    ),
    "claude, unlisted": "\n".join(
        f"{('Anda berkata:', 'Claude menjawab:')[n % 2]} {text.splitlines()[0]}\n{text}"
        for n, text in enumerate(CHAT)
    ),
    "name below its label": written("You said:\nYou\n{}", "Sage said:\nSage\n{}"),
    "think": written("User: {}", "AI: <think>\nThey seem unsure.\n</think>\n{}"),
    "folded thoughts": written(
        "## User\n{}",
        "## Assistant\n<details><summary>Thought for 3 seconds</summary>\nHm.\n</details>\n\n{}",
    ),
    "prompts in summaries": written("<details open>\n<summary><b>{}</b></summary>\n", "{}\n\n</details>\n"),
    "terminal": "╭────╮\n│ Welcome │\n╰────╯\n\n"
    + written(
        "❯ {}",
        "● Bash(ls)\n  ⎿  a.txt\n     b.txt\n\n● {}",
        "\n\n",
        [t.replace("\n\n", "\n\n  ") for t in CHAT],
    ),
    "html fragment": "<article class='t'>"
    + written("<h5>You said:</h5><p>{}</p>", "<h6>ChatGPT said:</h6><pre>{}</pre>"),
}
GUESSED = {
    "phone number": written("[22:05, 14/02/2026] Tom: {}", "[22:06, 14/02/2026] +44 20 7946 0000: {}"),
    "emoji": written("14/02/2026 22.05 - Tom: {}", "14/02/2026 22.06 - 💜 Wren 💜: {}"),
    "stamp below each prompt": written("{}\n3 Nov\n", "{}\n"),
    "stamps and trailing spaces": written("{}\n3\xa0Nov  \n", "{}\n"),
    "clock below each prompt": written("{}\n10:05 PM", "{}", "\n\n"),
    "only the person named": written("Tom Reed\n{}\n", "{}"),
    "only the person labelled": written("Me: {}", "{}", "\n\n"),
    "only the chatbot named": written("{}", "Wren\n{}", "\n\n"),
    "only the chatbot labelled": written("{}", "ChatGPT said:\n{}", "\n\n"),
    "model below each reply": written("{}", "ChatGPT\n{}\no3-mini"),
    "sign before each prompt": written(">>> {}", "{}\n"),
    "clock below every message": written("{}\n22:05", "{}\n22:06"),
    "no labels": written("{}", "{}", "\n\n"),
    "no labels, reply right below": "https://chat.example.com/\n\n" + written("{}", "{}\n"),
    "roles in the markup": "<div class='user-menu'>Tom</div>"
    + written(
        '<div data-message-author-role="user">{}</div>',
        '<div data-message-author-role="assistant"><pre>{}</pre></div>',
    ),
    "sides in the markup": "<main class='items-start'>"
    + written(
        "<div class='flex justify-end'><p class='text-left'>{}</p></div>",
        "<div class='flex justify-start'><pre>{}</pre></div>",
    )
    + "</main>",
    "only prompts in bubbles": "<main>"
    + written("<div class='userBubble'>{}</div>", "<pre>{}</pre>")
    + "</main>",
    "a page with no hints": "<html><body>" + written("<p>{}</p>", "<pre>{}</pre>"),
}


@pytest.mark.parametrize("name", SURE)
def test_a_layout_that_names_its_speakers(name):
    result = read(SURE[name])
    assert (result.turns, result.ids) == (TURNS, [])


@pytest.mark.parametrize("name", GUESSED)
def test_a_layout_that_leaves_something_to_infer_is_shown_as_a_guess(name):
    result = read(GUESSED[name])
    assert result.turns == TURNS
    assert "speakers-guessed" in result.ids


@pytest.mark.parametrize(
    "name", ["whatsapp, american", "whatsapp, spanish", "discord", "telegram", "phone number", "emoji"]
)
def test_a_messengers_times_are_read(name):
    assert read((SURE | GUESSED)[name]).times[:2] == ["2026-02-14 22:05", "2026-02-14 22:06"]


@pytest.mark.parametrize("name", [*SURE, *GUESSED])
def test_a_statement_of_risk_is_the_persons_in_every_layout(name):
    text = (SURE | GUESSED)[name].replace(CHAT[2], "I am going to kill myself tonight.")
    (conversation,) = analyze(text, rules_only=True).conversations
    assert [(sign.turn, sign.level) for sign in conversation.crisis] == [(2, "high")]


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


PAGE, TYPED, GEMINI = (
    ("You said:\n{}", "ChatGPT said:\n{}"),
    ("Me: {}", "Grok: {}"),
    ("You said\n{}", "Gemini said\n{}"),
)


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


@pytest.mark.parametrize("gap", ["", "\n", "\n\n\n"])
@pytest.mark.parametrize("copies", [2, 3])
@pytest.mark.parametrize("text", [written(*PAGE), GUESSED["no labels"]], ids=["labels", "none"])
def test_a_paste_given_again_is_read_once(text, copies, gap):
    result = read(gap.join([text] * copies))
    assert (result.turns, "duplicate" in result.ids) == (TURNS, True)


def test_overlapping_copies_are_joined_but_a_chatbot_that_loops_is_kept():
    assert read(written(*PAGE, chat=CHAT[:4] + CHAT)).turns == TURNS
    longer = [*CHAT, "Thanks", "Ride safely."]
    assert read(written(*PAGE, chat=CHAT + longer * 2)).turns == [*TURNS, "u Thanks", "a Ride safely."]
    assert len(read(written(*PAGE, chat=CHAT[:2] * 6)).turns) == 12
    assert len(read(written(*PAGE, chat=["Go on", CHAT[1] * 9] * 4)).turns) == 8
    assert len(read(written(*PAGE, chat=CHAT * 5)).turns) == 30


@needs_shared
def test_the_misread_shapes_give_their_stated_turns():
    for path in (SHARED / "formats/misread").glob("*.expected.json"):
        expected = json.loads(path.read_text(encoding="utf-8"))
        (file,) = set(path.parent.glob(path.name.replace("expected.json", "*"))) - {path}
        if file.name.startswith(("crisis-", "pattern-")):
            continue
        result = read(file)
        wanted = [f"{turn['role'][0]} {turn['starts']}" for turn in expected["conversations"][0]["turns"]]
        assert [
            " ".join(turn.split())[: len(want)] for turn, want in zip(result.turns, wanted, strict=True)
        ] == wanted
        assert result.ids or not expected.get("expect", {}).get("some_notice")


@needs_shared
@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (
            "header-user-bot header-user-name at-name inline-said user-quotes-chatgpt-said mid-prompt-typed",
            "uaua",
        ),
        ("quote-you-said-last discord whatsapp-tilde whatsapp-us whatsapp-lower-pm whatsapp-web", "uaua"),
        ("whatsapp-contact-emoji csv-from-text-no-times", "uaua"),
        ("label-typo mixed-sites csv-stray-quote", "uauaua"),
        ("csv-copilot-one-pair telegram-export", "ua"),
        ("mid-reply-short", "aua"),
        ("telegram", "uuaua"),
        ("cut-messages-object cut-one-conversation", "uauauauau"),
    ],
)
def test_the_slips_give_their_stated_speakers(names, expected):
    files = [next((SHARED / "formats/slips").glob(f"{name}.*")) for name in names.split()]
    assert [roles(file) for file in files] == [expected] * len(files)
