"""Tables made by hand or by a study: their order, their conversations and their quotation marks."""

import time

import pytest

from tests.intake.reading import read
from tests.intake.writers import table

TURNS = ["u One.", "a Two.", "u Three.", "a Four.", "u Five.", "a Six."]
SAID = [({"u": "Human", "a": "AI"}[turn[0]], turn[2:]) for turn in TURNS]
BACKWARDS, BY_SPEAKER = (5, 4, 3, 2, 1, 0), (0, 2, 4, 1, 3, 5)


def with_column(name, cells, order=range(6)):
    return read(table(f"{name} role content", [(cells[n], *SAID[n]) for n in order]))


@pytest.mark.parametrize("order", [range(6), BACKWARDS, BY_SPEAKER, (1, 3, 5, 0, 2, 4)])
@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("message_index", range(8, 14)),
        ("Turn", "112233"),
        ("seq", ["0.0", "10.0", "20.0", "30.0", "40.0", "50.0"]),
        ("message_id", ["m7", "m9", "m12", "m20", "m21", "m30"]),
        ("Lfd", "123456"),
        ("Time", ["9:58", "9:59", "10:00", "10:01", "10:02", "10:03"]),
    ],
)
def test_rows_without_times_follow_their_numbers(name, cells, order):
    result = with_column(name, cells, order)
    assert (result.turns, result.ids) == (TURNS, [])


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("id", [71, 13, 55, 20, 94, 2]),
        ("words", [9, 8, 6, 5, 3, 1]),
        ("model", "aabbcc"),
        ("topic", "aabbbb"),
        ("exchange_id", "xxyyzz"),
        ("user_id", "ababab"),
        ("response_id", ["", "r1", "", "r2", "", "r3"]),
        ("sent", [f"2026-03-14 09:0{n // 2}" for n in range(6)]),
        ("Time", ["23:58", "23:58", "23:59", "23:59", "00:01", "00:01"]),
    ],
)
def test_other_columns_change_nothing(name, cells):
    result = with_column(name, cells)
    assert (result.turns, result.ids) == (TURNS, [])


def test_times_overrule_numbers_and_numbers_break_their_ties():
    rows = [(f"2026-03-14 09:0{n}", 6 - n, *SAID[n]) for n in range(6)]
    assert read(table("time index role text", rows)).turns == TURNS
    rows = [(f"2026-03-14 09:0{n // 4}", n, *SAID[n]) for n in (2, 0, 3, 1, 4, 5)]
    assert read(table("time index role text", rows)).turns == TURNS


def test_an_order_that_nothing_explains_is_mentioned():
    assert with_column("notes", [""] * 6, BY_SPEAKER).ids == ["order-unsure"]
    assert with_column("notes", [""] * 6, (0, 2, 1, 3, 4, 5)).ids == []
    restarted = with_column("turn", "123412")
    assert (restarted.turns, restarted.ids) == (TURNS, ["order-unsure"])


@pytest.mark.parametrize("name", ["user_id", "case", "ResponseId", "Teilnehmer", "id_usuario", "id"])
def test_a_column_that_names_whose_chat_it_is_groups_the_rows(name):
    result = with_column(name, "AAAABB")
    assert ([len(each.turns) for each in result.conversations], result.ids) == ([4, 2], [])


@pytest.mark.parametrize(
    ("name", "cells"),
    [("Deelnemer", "AAAABB"), ("ResponseId", "AABBCC"), ("user_id", ["A", "bot", "A", "bot", "B", "bot"])],
)
def test_a_column_that_may_tell_conversations_apart_is_named(name, cells):
    result = with_column(name, cells)
    assert (result.turns, result.ids) == (TURNS, ["grouping-unsure"])
    assert "column 1 " in result.notices[0].message


@pytest.mark.parametrize("names", [("Human", "AI"), ("Priya", "Kai")])
@pytest.mark.parametrize("first", [0, 1])
def test_two_stray_quotes_swallow_no_row(names, first):
    lines = [f"10:0{n},{names[n % 2]},{text}" for n, (_, text) in enumerate(SAID)]
    lines[first] = lines[first].replace(SAID[first][1], f'"{SAID[first][1]}')
    lines[3] += '"'
    result = read("\n".join(["Time,Author,Message", *lines]))
    assert [turn.rstrip('"') for turn in result.turns] == TURNS
    assert "speakers-unsure" in result.ids


def test_two_stray_quotes_among_prompts_and_replies_are_mentioned():
    assert read('Prompt,Response\nOne.,"Two.\nThree.,Four."\nFive.,Six.').ids == ["speakers-unsure"]


@pytest.mark.parametrize(
    "reply", ["Who?\nYou, of course.\nAI, too.", "Here:\nName,Age\nAlice,30", "It is\n1,000"]
)
def test_commas_in_a_message_of_several_lines_are_no_rows(reply):
    result = read(table("Role Text", [("user", "One."), ("AI", reply)]))
    assert (result.turns, result.ids) == (["u One.", f"a {reply}"], [])


@pytest.mark.parametrize("columns", ["Text Role Time", "Time Text Role", "Role Time Text"])
def test_a_message_of_several_lines_in_any_column(columns):
    said = [("user", "One."), ("AI", "Well.\nRed,green,blue, or none.")]
    rows = [[{"Role": role, "Text": text}.get(name, "") for name in columns.split()] for role, text in said]
    result = read(table(columns, rows))
    assert (result.turns, result.ids) == (["u One.", f"a {said[1][1]}"], [])


def test_a_table_full_of_stray_quotes_is_read_once():
    start = time.process_time()
    assert len(read("Role,Text\n" + 'user,a","b\nAI,c","d\n' * 10_000).turns) == 20_000
    assert time.process_time() - start < 5
