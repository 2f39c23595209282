"""Tables and JSON as they really come: out of order, cut off, escaped, or with thoughts left in."""

import json
import random
import zipfile
from html import escape
from io import BytesIO

import pytest

from tests.intake.reading import as_bytes, read, refusal, zipped
from tests.intake.writers import chatgpt, claude, lines, messages, table

TEXTS = ["One.", "Two.", "Three.", "Four."]
TURNS = ["u One.", "a Two.", "u Three.", "a Four."]
ROWS = [
    (f"2/3/2026 11:3{n // 2}:11 PM -02:00", text, ("user", "AI")[n % 2], "Tea")
    for n, text in enumerate(TEXTS)
]


@pytest.mark.parametrize(
    "order", [(0, 1, 2, 3), (3, 2, 1, 0), (1, 0, 3, 2), (2, 3, 0, 1), (0, 2, 1, 3), (1, 3, 0, 2)]
)
def test_copilots_other_layout_in_any_order(order):
    result = read(table("CreatedAt MessageContent Author ChatName", [ROWS[n] for n in order]))
    assert (result.turns, result.titles, result.ids) == (TURNS, ["Tea"], [])
    assert result.times[0] == "2026-02-04 01:30"


def test_rows_with_no_times_keep_the_files_order():
    assert read("Timestamp,From,Text\n,Rep,Hi.\n,Me,One.\n,Rep,Two.").turns == ["a Hi.", *TURNS[:2]]


@pytest.mark.parametrize("columns", ["participant_id session", "Subject thread_id", "pid conversation"])
def test_rows_are_grouped_by_every_column_that_names_a_conversation(columns):
    keys = [("a", 1), ("a", 2), ("b", 1)]
    rows = [(*key, role, f"{key} {role}") for role in ("user", "assistant") for key in keys]
    assert [len(each.turns) for each in read(table(f"{columns} role text", rows)).conversations] == [2, 2, 2]


def test_an_id_that_is_written_once_holds_for_the_rows_below():
    found = read("Session,Role,Text\n1,user,One.\n,AI,Two.\n2,user,Three.\n,AI,Four.").conversations
    assert [len(each.turns) for each in found] == [2, 2]


def test_each_conversation_in_a_table_has_its_own_speakers():
    rows = [
        (1, "Ana", "hi"),
        (1, "Wren", "Hello, Ana!"),
        (2, "Ben", "I can't sleep again."),
        (2, "Sol", "Try a walk."),
    ]
    found = read(table("chat speaker text", rows)).conversations
    assert [(each.speakers.user, each.speakers.assistant) for each in found] == [
        ("Ana", "Wren"),
        ("Ben", "Sol"),
    ]


@pytest.mark.parametrize("last", ["Four.", '"Four, yes."', 'The 5" one.'])
def test_a_stray_quote_swallows_no_row(last):
    result = read(f'Role,Text\nuser,One.\nassistant,"Two.\nuser,Three.\nassistant,{last}\n')
    assert result.turns == [*TURNS[:3], f"a {last.strip(chr(34))}"]


def test_a_quoted_cell_may_hold_what_looks_like_a_row():
    assert read(table("Role Text", [("user", "Fix\nuser,a"), ("AI", "Two.")])).turns == [
        "u Fix\nuser,a",
        "a Two.",
    ]


@pytest.mark.parametrize(
    ("reply", "ids"), [("word " * 20 + "...", ["replies-cut"]), ("Well, I wonder...", [])]
)
def test_replies_that_the_export_cut_short_are_mentioned(reply, ids):
    assert (
        read(
            table("Conversation Time Author Message", [("T", "", "AI", reply), ("T", "", "Human", "Hi")])
        ).ids
        == ids
    )


def test_entities_in_an_old_chat_page_are_decoded_but_not_in_a_new_one():
    def page(texts):
        return read(f"<html><script>var jsonData = {json.dumps([chatgpt(texts)])}</script>").turns

    assert page([escape('I can\'t <do> "this" & that'), escape("Use &amp;")]) == [
        'u I can\'t <do> "this" & that',
        "a Use &amp;",
    ]
    assert page(["What is &lt; in <p>?", "A bracket."])[0] == "u What is &lt; in <p>?"


@pytest.mark.parametrize(
    "content",
    [
        {
            "chunkedPrompt": {
                "chunks": [
                    m
                    for each in messages(TEXTS)
                    for m in (each, {"role": "model", "text": "Hm.", "isThought": True})
                ]
            }
        },
        [
            m | {"content": f"<think>Hm.</think>\n\n{m['content']}"} if n % 2 else m
            for n, m in enumerate(messages(TEXTS))
        ],
        lines(
            [
                {"type": "system", "content": "Be kind."},
                *({"type": m["role"], "content": m["content"]} for m in messages(TEXTS)),
            ]
        ),
        lines({"type": m["role"], "message": m} for m in messages(TEXTS)),
        lines({"name": ("User", "Wren")[n % 2], "mes": text} for n, text in enumerate(TEXTS)),
        {
            "name": "Wren",
            "messages": [
                {"type": "service", "actor": "Tom", "text": ""},
                *(
                    {"from": ("Tom", "Wren")[n % 2], "from_id": n % 2, "text": [{"text": t[0]}, t[1:]]}
                    for n, t in enumerate(TEXTS)
                ),
            ],
        },
    ],
    ids=["thought chunks", "think tags", "role as type", "nested message", "names only", "telegram"],
)
def test_other_shapes_of_json(content):
    assert (read(content).turns, read(content).ids) == (TURNS, [])


def in_order(chat):
    return chat | {"mapping": dict(sorted(chat["mapping"].items()))}


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    "write",
    [lambda t: {"messages": messages(t)}, claude, lambda t: [claude(t)], lambda t: [in_order(chatgpt(t))]],
)
def test_json_cut_off_in_its_only_conversation_keeps_the_whole_messages(write, indent):
    text = json.dumps(write([*TEXTS, "Five is cut."]), indent=indent)
    for end in range(text.index("Five") - 6, text.index("Five") + 8):
        assert (read(text[:end]).turns, read(text[:end]).ids) == (TURNS, ["cut-off"])


class Unseekable(BytesIO):
    """A server writes a zip as it sends it, with each member's sizes after its data."""

    def seek(self, *args):
        raise OSError


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED])
@pytest.mark.parametrize("buffer", [BytesIO, Unseekable])
def test_a_cut_off_zip_gives_the_chats_that_arrived(buffer, method):
    chance = random.Random(1)
    chats = [chatgpt([chance.randbytes(400).hex(), "Two."], f"{n}") for n in range(4)]
    with zipfile.ZipFile(stream := buffer(), "w", method) as archive:
        archive.writestr("a.png", chance.randbytes(500))
        archive.writestr("conversations.json", as_bytes(chats))
        archive.writestr("b.png", chance.randbytes(500))
    content = stream.getvalue()
    after = content.index(b"b.png")
    whole, part = read(content[: after + 200]), read(content[: after - 300])
    assert (whole.titles, whole.ids) == (list("0123"), ["cut-off"])
    assert (part.titles, part.ids) == (list("012"), ["cut-off"])
    assert refusal(content[:300]).id == "damaged"


def test_a_cut_off_zip_bomb_is_refused():
    assert refusal(zipped({"conversations.json": b" " * 90_000_000})[:-200]).id == "too-large"
