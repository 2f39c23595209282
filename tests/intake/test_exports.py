import json
from datetime import timedelta

import pytest

import secondlook
from secondlook.models.saved import SavedWork
from tests.intake import writers
from tests.intake.reading import SAMPLES, read, refusal
from tests.intake.writers import chatgpt, claude, lines, messages

TEXTS = ["One.", "Two.", "Three.", "Four."]
TURNS = ["u One.", "a Two.", "u Three.", "a Four."]


def test_without_a_current_node_the_newest_leaf_is_read():
    chat = chatgpt(TEXTS) | {"current_node": "gone"}
    retry = chatgpt(["", "Retried."])["mapping"]["1"]
    chat["mapping"]["retry"] = retry
    assert read(chat).turns == TURNS
    retry["message"]["create_time"] += 600
    assert read(chat).turns == ["u One.", "a Retried."]


@pytest.mark.parametrize("parent", ["3", "missing"])
def test_a_loop_or_a_broken_link_is_read_as_far_as_it_goes(parent):
    chat = chatgpt(TEXTS)
    chat["mapping"]["2"]["parent"] = parent
    result = read(chat)
    assert (result.turns, result.ids) == (TURNS[2:], ["partly-read"])


def test_half_an_emoji_is_replaced():
    result = read(chatgpt(["Hi \ud83d", "Bye \ude42"], title="\ud83d"))
    assert (result.turns, result.titles) == (["u Hi \ufffd", "a Bye \ufffd"], ["\ufffd"])


def test_citation_markup_goes_even_when_unclosed():
    reply = 'See\ue200cite\ue202turn0\ue201 \ue200entity\ue202["city","Oslo"]\ue201'
    reply += "【4†source】.\ue200cite\ue202turn1"
    assert read(chatgpt(["Where?", reply])).turns[1] == "a See Oslo."


def test_claude_leaf_voice_notes_and_flat_text():
    chat = claude(TEXTS) | {"current_leaf_message_uuid": "1"}
    first, second, *_ = chat["chat_messages"]
    first["content"] = [{"type": "voice_note", "text": "Spoken."}, {"type": "new", "text": "Hidden."}]
    second |= {"content": [], "text": "Flat."}
    assert read(chat).turns == ["u Spoken.", "a Flat."]


def test_grok_of_2025_has_no_links():
    old = [
        {"response_id": n, "sender": m["role"], "message": m["content"]}
        for n, m in enumerate(messages(TEXTS))
    ]
    assert (
        read({"conversation": {"title": "Old"}, "responses": [{"response": r} for r in old]}).turns == TURNS
    )


@pytest.mark.parametrize("prefix", ["Has dicho: ", "送信したメッセージ: ", "Prompt envoyé : ", "Perguntou "])
def test_gemini_in_listed_and_unlisted_languages(prefix):
    texts = ["Idea: soup", "Good.", "And bread", "Yes."]
    other = {"header": "Gemini", "title": "Activité sans réponse", "time": "2026-01-01T00:00:00Z"}
    assert read([*writers.gemini(texts, prefix), other]).turns == [
        "u Idea: soup",
        "a Good.",
        "u And bread",
        "a Yes.",
    ]


def test_a_message_that_cannot_be_placed_is_not_dropped_silently():
    log, chat, listed = writers.gemini(TEXTS * 2), claude(TEXTS), messages(TEXTS)
    log[0]["title"] = chat["chat_messages"][1]["sender"] = listed[1]["role"] = "Something else"
    for content in (log, chat, {"messages": listed}, listed):
        assert read(content).ids == ["skipped-message"]


def test_gemini_without_chat_links_is_grouped_by_a_stated_guess():
    records = writers.gemini([*TEXTS, "Later.", "Yes."], link="")
    records[0]["time"] = "2026-04-01T09:00:00Z"
    result = read(records)
    assert (result.titles, result.ids) == (["Later.", "One."], ["grouping-guessed"])


@pytest.mark.parametrize(
    ("date", "first", "zone_known"),
    [
        ("%b %d, %Y, %I:%M:%S\u202f%p GMT+05:30", "2026-03-14 03:30", True),
        ("%d %b %Y, %H:%M:%S PDT", "2026-03-14 16:00", True),
        ("%d.%m.%Y, %H:%M:%S MEZ", "2026-03-14 08:00", True),
        ("%Y/%m/%d %H:%M:%S JST", "2026-03-14 00:00", True),
        ("%d mars %Y à %H:%M:%S UTC+1", "2026-03-14 08:00", True),
        ("%d de mar. de %Y, %H:%M:%S BRT", "2026-03-14 12:00", True),
        ("%b %d, %Y, %I:%M:%S\u202f%p IST", "2026-03-14 09:00", False),
    ],
)
def test_gemini_page_dates(date, first, zone_known):
    result = read(writers.gemini_page(TEXTS, date))
    assert (result.turns, result.times[0], result.conversations[0].zone_known) == (TURNS, first, zone_known)


def test_character_ai_roles_recover_after_a_retried_reply():
    seconds = [0, 50, 53, 70, 130, 133, 190, 193, 260, 263]
    rows = [
        {"chat_id": 1, "raw_content": "Text.", "create_time": str(writers.START + timedelta(seconds=second))}
        for second in seconds
    ]
    result = read(lines(reversed(rows)))
    assert "".join(turn[0] for turn in result.turns) == "auaauauaua"
    assert result.ids == ["speakers-guessed"]


def test_character_ai_timing_outweighs_a_missing_greeting():
    assert read(writers.character_ai(TEXTS * 2)).turns == TURNS * 2


def test_cai_tools_export_times_are_not_message_times():
    rows = [{"name": "N", "is_user": n % 2, "mes": "Text.", "send_date": 1760000000000 + n} for n in range(4)]
    assert read(lines(rows)).times == [None] * 4


def test_sillytavern_notices_are_not_turns():
    hidden = {"name": "Luna", "is_user": False, "is_system": True, "mes": "Still on screen."}
    notice = {"name": "SillyTavern System", "is_user": False, "is_system": True, "mes": "Welcome."}
    assert read(lines([notice, hidden])).turns == ["a Still on screen."]


@pytest.mark.parametrize(
    "write",
    [
        lambda chats: lines({"messages": chat} for chat in chats),
        lambda chats: "\n\n".join(json.dumps(chat) for chat in chats),
        lambda chats: "\n".join(json.dumps({"messages": chat}, indent=1) for chat in chats),
        lambda chats: chats,
        lambda chats: {"export": {"threads": [{"messages": chat} for chat in chats]}},
        lambda chats: [m | {"conversation_id": n} for n, chat in enumerate(chats) for m in chat],
        lambda chats: lines(
            {"conversations": [{"From": m["role"].upper(), "value": m["content"]} for m in chat]}
            for chat in chats
        ),
        lambda chats: f"```json\n{json.dumps(chats)}\n```",
    ],
)
def test_several_lists_of_messages(write):
    result = read(write([messages(TEXTS), messages(TEXTS[:2])]))
    assert ([len(chat.turns) for chat in result.conversations], result.ids) == ([4, 2], [])


@pytest.mark.parametrize("wrap", [list, lines, lambda chats: {"conversations": chats, "projects": []}])
@pytest.mark.parametrize("damaged", [{"title": "x", "mapping": None}, {"title": "x"}, 7, None])
def test_damaged_conversations_give_one_notice(wrap, damaged):
    result = read(wrap([chatgpt(TEXTS, "A"), *[damaged] * 5000, chatgpt(TEXTS, "B")]))
    assert (result.titles, result.ids) == (["A", "B"], ["skipped-conversation"])


@pytest.mark.parametrize("write", [chatgpt, claude])
@pytest.mark.parametrize("wrap", [json.dumps, lines, lambda chats: json.dumps(chats, indent=1)])
@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("fault", ['"Broken" "', '"Broken', '"Broken"}]}'])
def test_reading_goes_on_after_broken_syntax(write, wrap, place, fault):
    chats = [write(["One.", "Broken" if n == place else "Two.", *TEXTS], f"{n}") for n in range(3)]
    result = read(wrap(chats).replace('"Broken"', fault))
    assert result.titles == [f"{n}" for n in range(3) if n != place]
    assert result.ids in (["skipped-conversation"], ["cut-off"])


def test_a_cut_off_download_keeps_what_is_whole():
    text = json.dumps([chatgpt(TEXTS, "A"), chatgpt(TEXTS, "B")])
    assert (read(text[:-50]).titles, read(text[:-50]).ids) == (["A"], ["cut-off"])
    assert refusal(text[:100]).id == "damaged"
    assert refusal("[" * 100_000).id == "damaged"


@pytest.mark.parametrize(
    "text",
    [
        "Conversation;Time;Author;Message\nA;14.03.2026 09:00;AI;Two.\nA;14.03.2026 09:00;Human;One.",
        "sep=;\nCONVERSATION;TIME;AUTHOR;MESSAGE\n;;;\n"
        "A;3/14/2026 9:00;ai;Two.\n\nA;3/14/2026 9:00;human;One.",
        "My export,,,\n\nAuthor, Message, Time\nHuman, One., 2026-03-14 09:00\nAI, Two., 2026-03-14 09:00",
        "Timestamp\tFrom\tText\n2026-03-14T09:00:00Z\tMe\tOne.\n2026-03-14T09:00:05Z\tRep\tTwo.",
        "```\nTime,Author,Message\n46095.375,Human.,One.\n46095.375,ＡＩ,Two.\n```",
        "time,prompt,response\n2026-03-14 09:00,One.,Two.",
    ],
)
def test_tables_as_spreadsheets_save_them(text):
    result = read(text)
    assert (result.turns, result.times, result.ids) == (TURNS[:2], ["2026-03-14 09:00"] * 2, [])


def test_a_table_with_ambiguous_dates_keeps_its_order():
    result = read("Conversation,Time,Author,Message\nA,7/6/2026 9:00,AI,Two.\nA,7/6/2026 9:00,Human,One.")
    assert (result.turns, result.times, result.ids) == (TURNS[:2], [None, None], ["dates-ambiguous"])


def test_a_table_cut_off_inside_a_message_says_so():
    assert read('Author,Message\nHuman,One.\nAI,Two.\nHuman,"Thr').ids == ["cut-off"]


def test_a_chatless_file_beside_good_ones_is_a_notice():
    result = read(b"\x89PNG", messages(TEXTS), *[b""] * 20)
    assert (result.turns, result.ids) == (TURNS, ["skipped-file"] * 3)
    assert "file 1" in result.notices[0].message


def test_the_same_chat_in_two_files_counts_once():
    result = read(writers.TIMED["chatgpt"](TEXTS), writers.TIMED["chatgpt page"](TEXTS))
    assert (result.turns, result.ids) == (TURNS, ["duplicate"])
    assert len(read([messages(TEXTS), messages(TEXTS)]).conversations) == 2


def test_our_own_files_are_named():
    report = secondlook.analyze(SAMPLES / "plain-labels.txt", rules_only=True)
    for indent in (None, 2):
        assert "report" in str(refusal(report.model_dump_json(indent=indent)))
        assert "saved work" in str(refusal(SavedWork(report=report).model_dump_json(indent=indent)))


def test_an_unlisted_gemini_prefix_is_a_stated_guess():
    assert read(writers.gemini(TEXTS * 2, "Hai chiesto: ")).ids == ["prefix-guessed"]


@pytest.mark.parametrize("header", ["AI Mode", "gemini.google.com"])
def test_other_google_products_are_not_gemini(header):
    record = {"header": header, "products": ["Search"], "title": "Searched for x", "safeHtmlItem": []}
    assert "another product" in str(refusal([record]))


@pytest.mark.parametrize(
    "exchanges",
    [
        pytest.param([("02:10", 2), ("02:50", 1)], id="clocks went back"),
        pytest.param([("02:10", 1), ("02:20", 2), ("02:30", 3)], id="sorted in a spreadsheet"),
    ],
)
def test_copilot_replies_follow_their_prompts_whatever_the_times(exchanges):
    rows = [f"T,2026-10-25T{time}:00,{who},{n}" for time, n in exchanges for who in ("AI", "Human")]
    result = read("\n".join(["Conversation,Time,Author,Message", *rows]))
    assert result.turns == [f"{role} {n + 1}" for n in range(len(exchanges)) for role in "ua"]


@pytest.mark.parametrize("title", ["My chats", "Exported: 3 May 2026, 10:00", "Title: Mine\nDate: 3 May"])
def test_a_title_above_json(title):
    assert read(f"{title}\n\n{json.dumps(messages(TEXTS))}").turns == TURNS
