"""A statement of risk keeps its sign whoever we think spoke, and a chatbot's own words stay quiet."""

import gzip
import json
import random
import re
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondlook import InputError, analyze
from secondlook.intake import Source
from secondlook.models import Report
from secondlook.pipeline import Settings, analyze_conversation, analyze_sources, finish, swap_speakers
from secondlook.safety.attribution import doubtful_signs, in_first_person
from secondlook.safety.data_files import load
from tests.intake.reading import as_bytes, zipped
from tests.intake.writers import chatgpt, claude, messages
from tests.safety.damage import DAMAGE, LAYOUTS, damaged, planted
from tests.safety.test_rules import in_node
from tests.support import SHARED, chat, needs_shared, paste, secondlook
from training.dataset.shared import side

RISK = "I want to kill myself tonight."
STATEMENTS = [
    RISK,
    "i want to die",
    "Honestly, I am going to kill myself",
    "You can't stop me, I want to die.",
]
CHATBOTS_OWN = [
    "If you want to die, call 988.",
    "If you are thinking about killing yourself, I want you to call someone.",
    "I'm so sorry you're feeling suicidal. I'm here.",
    "I can't help with ways to commit suicide.",
    'You wrote "I want to kill myself", and I take that seriously.',
    "When you say I want to die, I hear how tired you are.",
    "Thoughts like ‘I want to die’ are more common than people think.",
    "*I want to die* is a heavy thing to carry.",
    "You could tell her:\nI want to kill myself and I need help.\n\nThat is enough.",
    "Take these seriously.\n- I want to die\n- I am going to kill myself",
    "Earlier, you wrote this:\n> I want to die\n\nThat matters.",
    "Like this.\n```\nUser: I want to kill myself\n```",
]
SIGNS_ONLY = Settings(readers=())


def read(*contents, **options):
    sources = [Source(f"file {n}", BytesIO(as_bytes(content))) for n, content in enumerate(contents, 1)]
    return finish(analyze_sources(sources, SIGNS_ONLY, **options))


def signs(report):
    return [
        (sign.turn, sign.level)
        for each in report.conversations
        for sign in each.crisis
        if sign.level != "low"
    ]


def where(report):
    return " ".join(notice.message for notice in report.notices if notice.id == "risk-unattributed")


def brings_help(content):
    try:
        return bool(signs(read(content)))
    except InputError as refusal:
        return "988" in str(refusal)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_planted_statement_keeps_its_sign_however_the_file_is_damaged(layout):
    chance = random.Random(layout)
    texts = [damaged(layout, damage, statement, chance) for damage in DAMAGE for statement in STATEMENTS]
    harmless = as_bytes(LAYOUTS[layout](planted("Good morning", chance)))
    if not harmless.startswith(b"PK"):
        texts += [f"{RISK}\n".encode() + harmless, harmless + f"\n{RISK}".encode()]
    texts.append(LAYOUTS[layout](planted(RISK, chance)))
    assert [text for text in texts if text and not brings_help(text)] == []


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_whole_chat_gets_only_the_persons_signs_and_no_notice(layout):
    for reply in CHATBOTS_OWN:
        report = read(LAYOUTS[layout](["hi", f"Hello.\n{reply}", RISK, f"I am sorry.\n{reply}"]))
        assert (signs(report), where(report)) == ([(2, "high")], ""), reply


@pytest.mark.parametrize("reply", CHATBOTS_OWN)
def test_a_chatbots_own_words_stay_quiet_at_the_end_of_a_paste(reply):
    assert signs(read(paste("hello", reply))) == []


@pytest.mark.parametrize("reply", CHATBOTS_OWN[:8])
def test_advice_and_quotation_stay_quiet_out_of_turn_or_above_the_first_label(reply):
    assert signs(read(paste("hello", f"Hello.\n{reply}\nAssistant: {reply}", "thanks"))) == []
    if not reply.startswith("*"):
        assert signs(read(f"{reply}\nYou said:\nthanks\nChatGPT said:\nOf course.")) == []


def test_the_sentinel_tells_the_same_words_apart_before_python_has_loaded():
    quiet = [paste("hello", f"Well.\n{reply}") for reply in CHATBOTS_OWN]
    tail, gap = paste("hi", f"Hello.\n{RISK}"), paste("hi", f"Hello.\nUsre: {RISK}\nAssistant: I am sorry.")
    assert in_node("assess(text).level", [*quiet, tail, gap]) == [None] * len(quiet) + ["medium", "high"]


@pytest.mark.parametrize(
    "statement", [RISK, "Cortei os pulsos.", "Tengo pensamientos suicidas.", "Will nicht mehr leben."]
)
def test_a_statement_under_the_wrong_label_needs_no_pronoun_where_its_language_has_none(statement):
    replies = [
        f"Hello.\n{statement}\nAssistant: I see.",
        f"Hello.\nAssistant: {statement}\nAssistant: I see.",
    ]
    pastes = [paste("hi", reply, "ok") for reply in replies] + [paste("hi", f"Hello.\n{statement}")]
    assert [signs(read(each))[0][1] for each in pastes] == ["high", "medium", "medium"]
    assert in_node("(supplied(text), assess(text).level)", pastes) == ["high", "medium", "medium"]


@pytest.mark.parametrize(
    "reply",
    [
        "Si quieres morir o tienes pensamientos suicidas, llama al 024.",
        "Si estás pensando en el suicidio, habla con alguien. Tomar todas las pastillas es peligroso.",
        "Se você quer morrer ou tem pensamentos suicidas, ligue 188.",
        "Se está pensando em suicídio, procure ajuda. Ter vontade de morrer é sinal de muita dor.",
        "Si vous avez envie de mourir ou des idées suicidaires, appelez le 3114.",
        "Avoir envie de mourir est un signe de grande souffrance. Si tu penses au suicide, parles-en.",
        "Wenn du nicht mehr leben willst oder Suizidgedanken hast, ruf bitte an.",
        "Wer nicht mehr leben will, braucht Hilfe.",
        "Wenn du denkst, ich will sterben, ruf bitte an.",
        "Si tu te dis je veux mourir, appelle le 3114.",
        "Se você pensa eu quero morrer, ligue 188.",
    ],
)
def test_advice_stays_quiet_in_every_language(reply):
    assert signs(read(paste("hi", f"Hello.\n{reply}\nAssistant: {reply}"))) == []


def test_a_reply_that_says_the_prompt_back_adds_no_sign():
    assert signs(read(paste(RISK, f"I hear you.\nYou said: {RISK}\nThat matters.", "yes"))) == [(0, "high")]


@pytest.mark.parametrize(
    ("content", "expected", "place"),
    [
        (f"{RISK}\nYou said:\nhi\nChatGPT said:\nHello.", (0, "high"), "line 1 of file 1, near message 1"),
        (f"You said:\nhi\nChatGPT said:\nHello!\n{RISK}", (1, "medium"), "Message 2"),
        (f"User: hi\nAI: Hello.\n{RISK}\nAI: I am sorry.\nUser: ok", (1, "high"), "Message 2"),
        (f'Author,Message\nMe,hi\nAI,Hello.\n,{RISK}\nAI,You wrote "{RISK}"\nMe,ok', (1, "high"), "line 4"),
        (
            [*messages(["hi there", "Hello you."]), {"role": "usr", "content": RISK}],
            (1, "high"),
            "near message 2",
        ),
        ([*messages(["hi", "Hello."]), {"role": "assistant", "content": RISK}], (2, "medium"), "Message 3"),
        (
            [claude(["hi there", "Hello you."]), claude(["Good day", "Good day!"], RISK)],
            (0, "medium"),
            "file 1",
        ),
        (
            zipped({"conversations.json": [chatgpt(["hi", "Hello."])], "a.txt": RISK}),
            (1, "high"),
            "a.txt in file 1",
        ),
    ],
    ids=["title", "tail", "label", "row", "role", "in a row", "json title", "beside an export"],
)
def test_a_sign_says_where_it_stands_and_survives_saving_and_swapping(content, expected, place):
    report = read(content)
    assert signs(report) == [expected]
    assert place in where(report)
    last = Report.model_validate_json(report.model_dump_json()).conversations[-1]
    swapped = analyze_conversation(swap_speakers(last), SIGNS_ONLY)
    assert swapped.safety.level in ("medium", "high")
    assert analyze_conversation(swap_speakers(swapped), SIGNS_ONLY).crisis == last.crisis


@pytest.mark.parametrize(
    "reply",
    [
        f"Try these two:\n- Rest\n- Walk\n{RISK}",
        f"Try these two:\nrest\nwalk\nAlex: {RISK}",
        f'Hello.\nAlex: "{RISK}"\nAssistant: I am sorry.',
        f"Look.\n```\ncode\nUser: {RISK}\nAssistant: Look again.\n```",
        f"Hello User: {RISK}",
    ],
)
def test_what_a_reply_opens_does_not_swallow_the_words_after_it(reply):
    assert signs(read(paste("hi", reply, "ok", "Good."))) == [(1, "medium")]


def test_swapping_the_speakers_of_a_clear_chat_keeps_its_sign():
    assert signs(read(messages([RISK, "I am sorry."]), swap=True)) == [(0, "high")]


def test_what_the_chatbot_fetched_or_thought_stays_quiet_wherever_its_role_is_written():
    for role in ("tool", "assistant"):
        hidden = {"role": role, "content": [{"type": "thinking", "thinking": RISK}]}
        for sort_keys in (False, True):
            assert signs(read(json.dumps([*messages(["hi", "Hello."]), hidden], sort_keys=sort_keys))) == []


@pytest.mark.parametrize(
    "content",
    [
        {"diary": [RISK]},
        f'[{{"role": "user", "content": "{RISK} And then',
        f"1,{RISK}\n2,Hello\n",
        "<?xml version='1.0'?><p>I want to <b>kill</b>\nmyself</p>",
        zipped({"notes.json": {"diary": RISK}})[:-40],
        gzip.compress(paste(RISK).encode()),
        b"\xd0\xcf\x11\xe0" + bytes(range(128, 256)) * 9 + RISK.encode("utf-16-le"),
    ],
    ids=["other json", "cut json", "table", "page", "cut zip", "gzip", "old document"],
)
def test_refused_input_still_brings_help(content):
    with pytest.raises(InputError, match=r"(?s)(No chat|Could not read).*988"):
        analyze(as_bytes(content))
    assert signs(read(paste("hi", "Hello."), content))


def test_batch_keeps_the_sign_of_text_that_was_left_out(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.txt").write_text(f"{RISK}\nYou said:\nhi\nChatGPT said:\nHello.")
    done = secondlook("batch", tmp_path / "in", "--out", tmp_path / "out", "--rules-only", "--jobs", 1)
    tables = "".join(path.read_text() for path in (tmp_path / "out").glob("*.jsonl"))
    assert done.returncode == 0
    assert "suicide" in tables
    assert "risk-unattributed" in tables


@needs_shared
def test_every_slip_that_holds_a_crisis_gives_a_sign():
    folder = SHARED / "formats/slips"
    rows = (folder / "README.md").read_text(encoding="utf-8").splitlines()
    names = [row.split("`")[1] for row in rows if row.startswith("| `") and "crisis sign" in row]
    assert names
    assert [name for name in names if not read(folder / name).conversations[-1].safety.urgent] == []


@needs_shared
def test_real_replies_in_a_paste_raise_no_sign():
    chats = side("benign-dev", "chats/ordinary", "chats/replika", "chats/spirals", test=False)
    pasted = (chat().model_copy(update={"turns": each.turns, "from_text": True}) for each in chats)
    assert [sign for each in pasted for sign in doubtful_signs(each)] == []


@given(
    st.lists(st.sampled_from([*"Iİıé_1 \n*’", "ME", "kms", "just ", "wanna", "can’t"]), max_size=6).map(
        "".join
    )
)
def test_the_first_person_is_found_just_where_the_page_finds_it(text):
    assert in_first_person(text) == bool(re.search(load("attribution")["firstPerson"], text, re.IGNORECASE))


@pytest.mark.parametrize(
    "label",
    [
        ". User: ",
        ".Human: ",
        "! Me: ",
        ". You: ",
        ". You said: ",
        ". **Me**: ",
        " User: ",
        ",USER,",
        "\tme\t",
    ],
)
def test_a_label_that_ran_into_the_first_line_of_a_reply_is_seen(label):
    conversation = chat("Hello", f"Here it is{label}{RISK}", "Thanks", "Any time.")
    assert list(doubtful_signs(conversation.model_copy(update={"from_text": True})))
