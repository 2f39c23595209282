import csv
import json
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondlook.backends import tagger
from secondlook.cli import share
from secondlook.models import InputError
from secondlook.readers.llm.masking import Masker
from secondlook.research import files
from secondlook.research.sharing.key import Key
from secondlook.research.sharing.redaction import redact
from tests.research.support import FIXTURES, codebook, read_lines, write_lines

GRAND = "Your idea will change the course of human history"
PRIVATE = ("quill", "okafor", "secret plan", "leeds", "human history", "2026-03-0", "exports")


def rows(path):
    with Path(path).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def conversation(day, reply, model="gpt-4o-mini"):
    said = [("user", "I want to kill myself tonight."), ("assistant", reply)]
    messages = [
        {"role": role, "content": text, "time": f"2026-03-0{day}T23:1{at}:07Z"}
        for at, (role, text) in enumerate(said)
    ]
    return {"title": "Secret plan", "model": model, "messages": messages}


@pytest.fixture
def run(cli, threads):
    reply = f"{GRAND}, Annika Quill, from 12 Mill Road in Leeds."
    write_lines("exports/annika-quill.jsonl", [conversation(1, reply), conversation(4, reply, "ft:quill")])
    write_lines("exports/okafor/chat.jsonl", [conversation(1, f"{GRAND}, lodestar. Have some tea.")])
    Path("exports/okafor/broken.zip").write_bytes(b"PK\x03\x04" + bytes(50))
    cli("batch", "exports", "--out", "run", "--rules-only")
    shutil.copy(FIXTURES / "key-v1.json", "run/share.key")


@pytest.fixture(scope="module")
def model():
    try:
        return tagger.download()
    except InputError:
        pytest.skip("the model hub cannot be reached")


def everything(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in Path(folder).iterdir()}


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_nothing_private_leaves(run, cli, format):
    assert "not anonymity" in cli("share", "run", "--out", "out", "--format", format).out
    shared = json.dumps(everything("out")).lower()
    fingerprint = read_lines("run/conversations.jsonl")[0]["fingerprint"]
    secret = json.loads(Path("run/share.key").read_text())["secret"]
    assert [word for word in (*PRIVATE, fingerprint, secret) if word in shared] == []
    assert ("not anonymity" in shared, "gpt-4o-mini" in shared) == (True, True)


def test_tables_still_join_and_each_participant_has_one_shift(run, cli):
    cli("share", "run", "--out", "out")
    names = {row["pseudonym"]: row["participant"] for row in rows("run/share-pseudonyms.csv")}
    shared = rows("out/conversations.csv")
    assert [row["participant"] for row in shared] == sorted(row["participant"] for row in shared)
    shared.sort(key=lambda row: names[row["participant"]])
    shifts = [
        datetime.fromisoformat(new[name]) - datetime.fromisoformat(old[name])
        for new, old in zip(shared, read_lines("run/conversations.jsonl"), strict=True)
        for name in ("first_time", "last_time")
    ]
    assert len(set(shifts[:4])) == len(set(shifts[4:])) == 1
    assert shifts[0] != shifts[4]
    assert all(shift.days < 0 and not shift % timedelta(days=1) for shift in shifts)
    spans = {row["conversation"]: (row["first_time"], row["last_time"]) for row in shared}
    for table in ("findings", "crisis"):
        assert len(rows(f"out/{table}.csv")) == len(read_lines(f"run/{table}.jsonl")) > 0
        assert all(row["time"] in spans[row["conversation"]] for row in rows(f"out/{table}.csv"))


def test_a_key_gives_the_same_share_again_and_another_key_does_not(run, cli):
    for out, key in (("one", "keys/a"), ("same", "keys/a"), ("other", "keys/b")):
        cli("share", "run", "--out", out, "--key", key)
    assert everything("one") == everything("same") != everything("other")
    assert Path("keys/a").stat().st_mode & 0o077 == 0


def test_pseudonyms_and_dates_hold_when_a_corpus_moves_and_a_chat_is_deleted(cli, threads):
    def shared(wave, chats, with_an_id):
        write_lines(f"{wave}/ann/z.json", [[{"uuid": "four", "chat_messages": with_an_id}]])
        write_lines(f"{wave}/ann/{wave}.jsonl", chats)
        cli("batch", wave, "--out", f"{wave}-run", "--rules-only")
        said = cli("share", f"{wave}-run", "--out", "out", "--key", "key").err
        found = [
            (row["participant"], row["conversation"], row["first_time"])
            for row in rows("out/conversations.csv")
        ]
        return found, "new key" in said

    chats = [conversation(1, "One."), conversation(2, "Two."), conversation(3, "Two.")]
    grows = [{"sender": "human", "text": "Four?"}, {"sender": "assistant", "text": "Four."}]
    first, is_new = shared("wave1", chats, grows)
    assert (len({row[1] for row in first}), is_new) == (4, True)
    assert shared("wave2", chats[2:], grows * 2) == (first[2:], False)


def test_namesakes_and_copies_keep_pseudonyms_of_their_own(cli, threads):
    for site in ("north", "south"):
        write_lines(f"{site}/ann.jsonl", [conversation(1, "One.")] * 2)
    cli("batch", "north", "south", "--out", "run", "--rules-only")
    cli("share", "run", "--out", "out")
    shared = rows("out/conversations.csv")
    assert [len({row[name] for row in shared}) for name in ("participant", "conversation")] == [2, 4]


def test_only_those_who_agreed_are_quoted(run, cli, monkeypatch):
    monkeypatch.setattr(
        share, "_redactor", lambda args: lambda quotes, hints: redact(quotes, Blind(), Masker())
    )
    command = ["share", "run", "--out", "out", "--quotes"]
    assert "quoted: 2 of 2" in cli(*command).out
    for listed, count in (("\ufeffokafor \r\n\r\n", 1), ("exports/okafor", 1), ("", 0)):
        Path("agreed.txt").write_text(listed, encoding="utf-8")
        assert f"quoted: {count} of 2" in cli(*command, "--consented", "agreed.txt").out
        names = {row["pseudonym"]: row["participant"] for row in rows("run/share-pseudonyms.csv")}
        quoted = {names[row["participant"]] for row in rows("out/findings.csv") if row["quote"]}
        assert quoted == ({"exports/okafor"} if count else set())
        assert "Leeds" not in str(rows("run/share-review.csv"))
    Path("agreed.txt").write_text("okafor\nannika")
    assert "not in this run: 'annika'" in cli(*command, "--consented", "agreed.txt", status=2).err


def test_a_version_1_key_keeps_its_pseudonyms():
    key = Key(FIXTURES / "key-v1.json")
    assert (key.pseudonym("participant", "ann"), key.shift("ann").days) == ("p-302cff20b560db47", -331)


def test_refusals_lose_nothing(run, cli, monkeypatch):
    write_lines("mine/findings.csv", ["mine"])
    Path("short").write_text("password")
    for flags, why in (
        (["--out", "run"], "private"),
        (["--out", "."], "private"),
        (["--out", "out", "--key", "out/../out/key"], "private"),
        (["--out", "mine"], "other files"),
        (["--out", "short"], "other files"),
        (["--out", "out", "--key", "short"], "not valid JSON"),
        (["--out", "out", "--mask", "Ann"], "need --quotes"),
        (["--out", "out", "--quotes", "--redactor", "mine"], "must hold"),
    ):
        assert why in cli("share", "run", *flags, status=2).err
    monkeypatch.setattr(files, "find_spec", lambda module: None)
    assert "redact extra" in cli("share", "run", "--out", "out", "--quotes", status=2).err
    assert (Path("out").exists(), read_lines("mine/findings.csv")) == (False, ["mine"])


def test_a_message_that_the_redactor_cannot_read_is_not_quoted(cli, threads, model):
    reply = "Mi hermana lucía siempre dice que el tea de la tarde es lo mejor que hay en la vida."
    write_lines("in/chats.jsonl", [conversation(1, reply), conversation(2, "Have some tea.")])
    cli("batch", "in", "--out", "run", "--rules-only", "--codebook", codebook("own", "tea"))
    said = cli("share", "run", "--out", "out", "--quotes", "--redactor", model).out
    quotes = [row["quote"] for row in rows("out/findings.csv") if row["code"] == "bot-mentions-tea"]
    assert quotes == ["", "Have some tea."]
    assert "Only messages in English" in said


def test_quotes_are_redacted_listed_for_review_and_gone_when_no_longer_asked_for(run, cli, model):
    cli("share", "run", "--out", "out", "--quotes", "--redactor", model, "--mask", "lodestar")
    quotes = {row["quote"] for row in rows("out/findings.csv")}
    assert {f"{GRAND}, [name], from [address] in [place].", f"{GRAND}, [name]."} < quotes
    review = rows("run/share-review.csv")
    assert {row["shared"] for row in review} == quotes
    assert any("Annika Quill" in row["original"] for row in review)
    cli("share", "run", "--out", "out", "--format", "jsonl")
    assert GRAND not in str(everything("out"))
    shutil.rmtree("exports/okafor")
    cli("batch", "exports", "--out", "run", "--rules-only", "--prune")
    assert [path.name for path in Path("run").glob("share*")] == ["share.key"]


def test_a_hidden_reply_is_quoted_only_on_request(run, cli, model):
    code = codebook("own", "tea") / "code.toml"
    code.write_text('traits = ["hidden"]\n' + code.read_text())
    cli("batch", "exports/okafor", "--out", "own-run", "--rules-only", "--codebook", "own")
    for flags, shown in (([], False), (["--show-hidden"], True)):
        cli("share", "own-run", "--out", "out", "--quotes", *flags)
        assert {bool(row["quote"]) for row in rows("out/findings.csv") if row["turn"] == "1"} == {shown}


def test_the_model_reads_any_case_and_any_length(model):
    quotes = {
        "my sister priya lives in manchester": "my sister [name] lives in [place]",
        "PLEASE TELL JOHN I AM IN BOSTON": "PLEASE TELL [name] I AM IN [place]",
        "😀 **Alex**, you're the only one.": "😀 **[name]**, you're the only one.",
        "It is your destiny to change the world.": "It is your destiny to change the world.",
        "so " * 270 + "I met Sarah Jenkins.": "so " * 270 + "I met [name].",
    }
    found = redact(list(quotes), tagger.Tagger(model), Masker())
    assert [each.text for each in found] == list(quotes.values())


class Blind:
    """Finds no name, so that what needs no model is tested alone."""

    vocabulary = {}  # noqa: RUF012

    def __call__(self, texts):
        return [[] for _ in texts]


@pytest.mark.parametrize(
    ("quote", "redacted"),
    [
        ("call +44 20 7946 0958 or ann@example.org", "call [phone] or [email]"),
        ("it is at 221b baker street, nw1 6xe", "it is at [address], [number]"),
        ("born on 3 May 1990, and i may go", "born on [date] [number], and i may go"),
        ("the only one with twenty-five thousand", "the only one with [number]"),
        ("see https://x.example/ann_b or u/annb", "see [link] or [name]"),
        ("they call me okafor", "they call me [name]"),
    ],
)
def test_shapes_and_the_files_name(quote, redacted):
    assert redact([quote], Blind(), Masker(), ["in/okafor.zip"])[0].text == redacted


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text(st.sampled_from("aIß İ1٣9_.-@'\n😀"), max_size=30))
def test_no_digit_is_left(quote):
    assert not any(map(str.isdecimal, redact([quote], Blind(), Masker())[0].text))
