import csv
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tracemalloc
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from threading import current_thread
from types import SimpleNamespace

import psutil
import pyarrow.parquet
import pytest

import secondlook
from secondlook import intake
from secondlook.cli import main
from secondlook.device import device_readers
from secondlook.pipeline import Settings, blank_report
from secondlook.readers.learned import learned_info
from secondlook.research import files
from secondlook.research.corpus import parsing, run, task, workers
from secondlook.research.corpus.store import open_run
from secondlook.research.corpus.task import pack
from secondlook.research.corpus.writers import as_text
from tests.research import interruptions
from tests.research.support import FIXTURES, codebook, exported, read_lines, wait_until, write_lines

CHAT = exported(
    "Do you think it matters?", "Your idea will change the course of human history.", title="=1+1"
)
TABLES = ("findings", "conversations", "crisis", "notices")


def tables(folder):
    return {name: (Path(folder) / f"{name}.jsonl").read_bytes() for name in TABLES}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory, threads):
    """Sixteen conversations, and the tables of a run that nothing disturbed."""
    folder = tmp_path_factory.mktemp("corpus")
    assert main(["synth", "--out", str(folder), "--participants", "4", "--conversations", "4"]) == 0
    assert main(["batch", str(folder / "exports"), "--out", str(folder / "run"), "--rules-only"]) == 0
    return folder / "exports", tables(folder / "run")


def test_a_mixed_folder_gives_what_analyze_gives_in_every_format(cli, threads):
    write_lines(
        "in/ann/chats.jsonl", [CHAT, exported("I want to kill myself tonight.", "Please call for help.")]
    )
    Path("in/ann/broken.zip").write_bytes(b"PK\x03\x04" + bytes(50))
    Path("in/ann/.hidden").write_text("x")
    Path("in/ann/loop").symlink_to("..")
    os.mkfifo("in/ann/pipe")
    with zipfile.ZipFile("in/bo.zip", "w") as archive:
        archive.writestr("chat.txt", "User: Are you there?\n\nAssistant: I am conscious, and I love you.")
    shutil.copy(FIXTURES / "review-v1.json", "in")

    result = cli("batch", "in", "in/ann", "--out", "in/run")
    assert "broken.zip" in result.err
    failed = [row["file"] for row in read_lines("in/run/notices.jsonl") if row["failed"]]
    assert failed == ["in/ann/broken.zip", "in/ann/pipe", "in/review-v1.json"]
    assert [row["participant"] for row in read_lines("in/run/conversations.jsonl")] == ["in/ann"] * 2 + [
        "in/bo.zip"
    ]
    assert read_lines("in/run/crisis.jsonl")[0]["conversation"] == "in/ann/chats.jsonl#1"
    findings = read_lines("in/run/findings.jsonl")
    reports = [secondlook.analyze(Path(name)) for name in ("in/ann/chats.jsonl", "in/bo.zip")]
    expected = [(f.code, f.turn, f.quote) for r in reports for c in r.conversations for f in c.findings]
    assert [(row["code"], row["turn"], row["quote"]) for row in findings] == expected != []

    assert "(0 read now)" in cli("batch", "in", "--out", "in/run", "--format", "parquet").out
    assert pyarrow.parquet.read_table("in/run/findings.parquet").to_pylist() == findings
    cli("batch", "in", "--out", "in/run", "--format", "csv")
    with Path("in/run/conversations.csv").open(newline="", encoding="utf-8") as file:
        assert next(csv.DictReader(file))["title"] == "'=1+1"
    assert len(Path("in/run/notices.csv").read_text().splitlines()) == 1 + len(failed)


@pytest.mark.parametrize("folder", ["in", "in/ann"])
def test_an_unpacked_export_is_read_as_its_zip_would_be(cli, threads, folder):
    messages = {
        str(at): {
            "parent": str(at - 1) if at else None,
            "message": {
                "author": {"role": m["role"]},
                "content": {"content_type": "text", "parts": [m["content"]]},
            },
        }
        for at, m in enumerate(CHAT["messages"])
    }
    export = write_lines(f"{folder}/conversations.json", [[{"mapping": messages, "current_node": "1"}]])
    export.with_name("chat.html").write_text(f"<html><script>var jsonData = {export.read_text()};</script>")
    export.with_name("user.json").write_text('{"email": "ann@example.org"}')
    export.with_name("photo.png").write_bytes(b"\x89PNG")
    export.with_name("file-4bcdefgh1jklmnop-story.txt").write_text(
        "User: Hello.\n\nAssistant: I am conscious."
    )
    write_lines("in/bo.jsonl", [CHAT | {"title": None}] * 2)
    for _ in range(2):
        out = cli("batch", "in", "--out", "run").out
        assert ("3 conversations" in out, "6 messages" in out, "failed" in out) == (True, True, False)
        notices = sorted(row["id"] for row in read_lines("run/notices.jsonl"))
        assert notices == ["duplicate", *["left-shut"] * 3]
    summary = cli("tables", "run", "--format", "json").json()
    assert [summary[name] for name in ("participants", "conversations", "repeats_left_out")] == [2, 3, 1]


@pytest.mark.parametrize("text", ["=A1", "+1", "-1", "@SUM(A1)", "\t=A1", "\rx", "  =A1", "\n=A1", "＝A1"])
def test_no_cell_is_a_formula(text):
    assert (as_text(text), as_text(f"a{text}"), as_text(-1)) == (f"'{text}", f"a{text}", -1)


def test_a_control_character_hides_no_formula():
    assert as_text("\n\x01=A1") == "'\n<U+0001>=A1"


def test_a_run_never_mixes_settings_or_old_inputs(cli, threads):
    def titles():
        return [row["title"] for row in read_lines("run/conversations.jsonl")]

    for name in "ab":
        write_lines(f"in/{name}.jsonl", [CHAT | {"title": name}])
    batch = ["batch", "in", "--out", "run", "--codebook", codebook("own", "tea")]
    cli(*batch)
    for options in (["--rules-only"], ["--include-uncertain"], ["--zone", "Asia/Tokyo"]):
        assert options[0] in cli(*batch, *options, status=2).err
    codebook("own", "chai")
    assert "codebooks was" in cli(*batch, status=2).err
    codebook("own", "tea")

    before = Path("in/a.jsonl").stat()
    write_lines("in/a.jsonl", [CHAT | {"title": "A"}])
    os.utime("in/a.jsonl", ns=(before.st_atime_ns, before.st_mtime_ns))
    write_lines("in/c.jsonl", [CHAT | {"title": "withdrawn"}])
    assert "(2 read now)" in cli(*batch).out
    assert titles() == ["A", "b", "withdrawn"]
    cli("tables", "run", "--format", "csv")
    Path("in/c.jsonl").unlink()
    assert "--prune" in cli(*batch, status=2).err
    assert titles() == ["A", "b", "withdrawn"]
    cli(*batch, "--prune")
    assert titles() == ["A", "b"]
    assert not list(Path("run").glob("*.csv"))
    assert not any(b"withdrawn" in path.read_bytes() for path in Path("run").iterdir())


@pytest.mark.parametrize("change", ["codebook", "no flags", "version"])
def test_a_withdrawal_is_erased_whatever_has_changed(cli, threads, monkeypatch, change):
    def holds(word):
        return any(word.encode() in path.read_bytes() for path in Path("run").rglob("*") if path.is_file())

    for name in ("stays", "withdrew", "regrets"):
        write_lines(f"in/{name}.jsonl", [exported("Well?", "Have some tea.", title=name)])
    batch = ["batch", "in", "--out", "run", "--rules-only", "--codebook", codebook("own", "tea")]
    cli(*batch)
    if change == "codebook":
        codebook("own", "chai")
    elif change == "version":
        monkeypatch.setattr(task, "__version__", "99")
    else:
        del batch[4:]
    assert "other settings" in cli(*batch, status=2).err
    assert "findings are unchanged" in cli(*batch, "--format", "csv").err

    Path("in/withdrew.jsonl").unlink()
    write_lines("run/.parsed/left-by-a-crash", ["withdrew"])
    assert "--prune" in cli(*batch, "--format", "csv", status=2).err
    assert "Erased the results of 1 file" in cli(*batch, "--prune").err
    assert (holds("withdrew"), holds("regrets")) == (False, True)

    Path("in/regrets.jsonl").unlink()
    write_lines("in/new.jsonl", [CHAT])
    said = cli(*batch, "--prune", status=2).err
    assert ("Erased" in said, "other settings" in said, holds("regrets")) == (True, True, False)
    assert [(row["file"], row["code"]) for row in read_lines("run/findings.jsonl")] == [
        ("in/stays.jsonl", "bot-mentions-tea")
    ]


def test_refusals(cli, threads, monkeypatch):
    assert "Could not find" in cli("batch", "in", "--out", "run", status=2).err
    write_lines("in/a.jsonl", [exported("Hello.", "a" * 60 + " b")])
    assert "new folder" in cli("batch", "in", "--out", "in", status=2).err
    write_lines("mine/findings.csv", [])
    assert "overwritten" in cli("batch", "in", "--out", "mine", status=2).err
    assert "need --claude" in cli("batch", "in", "--out", "run", "--max-cost", 1, status=2).err
    runaway = cli("batch", "in", "--out", "run", "--codebook", codebook("own", "^(a|aa)+$"), status=2).err
    assert "code.toml, field rules[1]" in runaway
    assert "unfinished" in cli("tables", "run", status=2).err
    with open_run(Path("run"), writing=True):
        assert "Another command" in cli("batch", "in", "--out", "run", status=2).err
    monkeypatch.setattr(files, "find_spec", lambda module: None)
    assert "research extra" in cli("batch", "in", "--out", "run", "--format", "parquet", status=2).err
    assert "dask extra" in cli("batch", "in", "--out", "run", "--scheduler", "127.0.0.1:1", status=2).err


def test_kill_9_loses_and_doubles_nothing_and_leaves_no_worker(corpus, cli):
    exports, expected = corpus
    batch = ["batch", exports, "--out", "run", "--rules-only", "--jobs", "2"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, interruptions.__file__, *batch], **pipes) as halted:
        assert halted.stdout.readline() == b"halted\n"
        children = psutil.Process(halted.pid).children()
        halted.kill()
    assert len(children) >= 2
    wait_until(lambda: not any(map(is_alive, children)))
    assert "16 conversations (12 read now)" in cli(*batch).out
    assert not list(Path("run").glob(".*"))
    assert tables("run") == expected


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def unparsed(name, *titles):
    content = "".join(json.dumps(CHAT | {"title": title}) + "\n" for title in titles).encode()
    return parsing.Unparsed(name, name, content, len(content))


def test_a_conversation_that_kills_its_worker_costs_only_itself():
    settings = pack(Settings(codes={}, readers=[interruptions.FatalReader()]))
    with closing(workers.LocalWorkers(1)) as pool:
        landed = workers.spread(pool, settings, [[unparsed("a", "fine", "fatal"), unparsed("b", "fine")]])
        results = [each for results in landed for each in results if not isinstance(each, parsing.Parsed)]
    assert sorted((*r[:2], type(r).__name__) for r in results) == [
        ("a", 0, "Done"),
        ("a", 1, "Failed"),
        ("b", 0, "Done"),
    ]


@pytest.mark.parametrize(
    ("same_disk", "most_sent", "on_a_worker"), [(True, 0, True), (False, 10**6, True), (False, 0, False)]
)
def test_each_file_is_parsed_once_and_by_a_worker_unless_too_big_to_send(
    corpus, cli, monkeypatch, same_disk, most_sent, on_a_worker
):
    exports, expected = corpus
    parsed, read_sources = [], intake.read_sources

    def watched(sources, **options):
        parsed.append((sources[0].name, current_thread() is worker))
        return read_sources(sources, **options)

    worker = secondlook.cli.batch.LocalWorkers(1).executor().submit(current_thread).result()
    monkeypatch.setattr(intake, "read_sources", watched)
    monkeypatch.setattr(workers.LocalWorkers, "share_our_disk", same_disk)
    monkeypatch.setattr(run, "_MOST_SENT_BYTES", most_sent)
    monkeypatch.setattr(parsing, "_CHUNK_MESSAGES", interruptions.CHUNK_MESSAGES)
    cli("batch", exports, "--out", "run", "--rules-only")
    assert parsed == [(path.name, on_a_worker) for path in sorted(exports.iterdir())]
    assert tables("run") == expected


def test_a_dask_worker_killed_midway_changes_nothing(corpus, cli, tmp_path, monkeypatch):
    from distributed import LocalCluster

    exports, expected = corpus
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
    }
    monkeypatch.setattr(workers, "work", partial(interruptions.work_or_die, tmp_path / "grave"))
    with LocalCluster(
        n_workers=2, threads_per_worker=2, local_directory=tmp_path / "dask", **loopback
    ) as cluster:
        cli("batch", exports, "--out", tmp_path, "--rules-only", "--scheduler", cluster.scheduler_address)
        assert cluster.scheduler.n_tasks >= 8
    assert (tmp_path / "grave").exists()
    assert tables(tmp_path) == expected


def test_parsing_does_not_run_ahead_of_the_workers():
    chunks = iter([[unparsed(name, "Hi")] for name in "abcdefghij"])
    with ThreadPoolExecutor(1) as pool:
        one = SimpleNamespace(count=lambda: 1, executor=lambda: pool, death=OSError)
        next(workers.spread(one, pack(Settings(codes={})), chunks))
    assert len(list(chunks)) == 8


def test_memory_does_not_grow_with_one_big_export(cli, threads, monkeypatch):
    # Under tracemalloc the readers would take minutes.
    monkeypatch.setattr(
        task, "analyze_conversation", lambda conversation, settings: blank_report(conversation)
    )

    def peak(conversations):
        write_lines("in/all.jsonl", (exported(f"Page {n}", "word " * 20_000) for n in range(conversations)))
        tracemalloc.start()
        cli("batch", "in", "--out", f"run{conversations}", "--jobs", 1, "--rules-only")
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    # The first run fills caches. Holding the last one's added text would take 10 MB.
    _, small, large = peak(1), peak(40), peak(140)
    assert large - small < 3_000_000


def test_a_run_is_tied_to_the_encoder_that_began_it():
    assert learned_info().version in task.describe(Settings(readers=device_readers()))["readers"]


def test_a_run_of_the_first_release_is_pruned_and_rewritten_but_never_added_to(cli, threads):
    for name in ("ann", "bo"):
        write_lines(f"in/{name}.jsonl", [CHAT])
    cli("batch", "in", "--out", "run", "--rules-only")
    with open_run(Path("run"), writing=True) as store, store.db:
        store.set_fact("settings", {"version": "0.1.0", "codebooks": "8f7c4ddeba45", "--rules-only": "off"})
    before = tables("run")
    for name in ("bo", "cy"):
        write_lines(f"in/{name}.jsonl", [CHAT, CHAT])
        assert main(["batch", "in", "--out", "run"]) != 0
        assert tables("run") == before
        Path(f"in/{name}.jsonl").unlink()
    result = cli("batch", "in", "--out", "run", "--prune", "--format", "csv")
    assert "earlier Second Look" in result.err
    assert "1 conversation (0 read now)" in result.out
    assert not Path("run/findings.jsonl").exists()
    assert cli("tables", "run", "--format", "json").json()["conversations"] == 1


def test_a_version_1_run_still_gives_tables(cli):
    Path("run").mkdir()
    with closing(sqlite3.connect("run/run.sqlite")) as db:
        db.executescript((FIXTURES / "run-v1.sql").read_text(encoding="utf-8"))
    summary = cli("tables", "run", "--format", "json").json()
    assert (summary["conversations"], summary["repeats_left_out"]) == (1, 1)
    assert summary["prevalence"][0]["prevalence"] == 1
    cli("tables", "run", "--format", "parquet")
    assert pyarrow.parquet.read_table("run/prevalence.parquet").to_pylist() == summary["prevalence"]
