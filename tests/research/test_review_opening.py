"""What the review page's handlers make of runs and logs, and in what order they offer messages."""

import json
import sqlite3
import zipfile
from contextlib import closing
from io import BytesIO
from pathlib import Path

import pytest

from secondlook.browser import encoder, review
from secondlook.browser.session import Session
from secondlook.files import text_source
from secondlook.intake import Source
from secondlook.models import InputError
from secondlook.pipeline import finish
from secondlook.readers.learned.heads import load_heads
from secondlook.research.corpus.export import TABLES
from secondlook.research.corpus.store import open_run
from secondlook.research.share_layout import REVIEW
from tests.research.support import FIXTURES, GRAND, codebook, exported, marked, read_lines, write_lines
from tests.support import paste

CLAIM = "Your idea will change the course of human history."
TEA = "bot-mentions-tea"


def start(*files, coder="AB", **options):
    session = Session()
    sources = [
        f if isinstance(f, Source) else Source(Path(f).name, BytesIO(Path(f).read_bytes())) for f in files
    ]
    return session, finish(review.start(session, sources, coder, **options))


def log_of(session):
    return Source("log.json", BytesIO(review.save(session).encode()))


def codes(view):
    return [item["code"] for item in view["items"]]


def offered(session, opened, count):
    later = (review.step_to_open(session)["message"] for _ in range(count - 1))
    return [view["turn"] for view in (opened, *later)]


@pytest.fixture
def run(cli, threads):
    write_lines("in/ann/chat.jsonl", [exported("Well?", "Have some tea.", "And?", "Nothing more to say.")])
    own = codebook("own", "tea")
    (own / "code.toml").write_text('traits = ["hidden"]\n' + (own / "code.toml").read_text())
    cli("batch", "in", "--out", "run", "--rules-only", "--codebook", own, "--format", "csv")
    cli("tables", "run", "--format", "jsonl")
    cli("tables", "run", "--format", "html")
    with open_run(Path("run"), writing=True) as store:
        [entry] = store.entries()
        [finding] = marked([turn.text for turn in entry.report.turns], {3: [GRAND]}).findings
        entry.report.findings.append(finding.model_copy(update={"readers": ["claude"]}))
        store.set_report(entry.id, entry.report)
        store.db.commit()
    return Path("run")


def test_a_run_opens_with_its_own_findings_however_its_folder_is_chosen(run, cli):
    with zipfile.ZipFile("run.zip", "w") as archive:
        for path in run.iterdir():
            archive.write(path)
    for files in ([run / "run.sqlite"], [*run.iterdir(), "in/ann/chat.jsonl"], ["run.zip"]):
        session, opened = start(*files)
        assert (opened["messages"], opened["notices"], opened["reads_here"]) == (4, [], False)
        assert encoder.begin(session)["batch"] == []
        assert codes(opened["message"]) == [GRAND]
        assert "claude" in opened["message"]["items"][0]["note"]
    view = review.step_to_open(session)["message"]
    assert (codes(view), view["covered"]) == ([TEA], True)
    assert [code.name for code in opened["codes"] if code.id == TEA] == ["Tea"]
    review.act(session, "accept", {"code": TEA, "start": 0, "end": 14})
    Path("ab.json").write_text(review.save(session), encoding="utf-8")
    assert start(run / "run.sqlite", "ab.json")[1]["message"]["items"][0]["state"] == "accepted"
    cli("merge", "ab.json", "--out", "gold.jsonl")
    assert [read_lines("gold.jsonl")[1][field] for field in ("present", "group")] == [[TEA], "in/ann"]


def test_a_table_alone_and_a_damaged_run_are_refused(run):
    for table in ("findings.csv", "conversations.csv", "crisis.csv", "prevalence.jsonl"):
        with pytest.raises(InputError, match=f"{table} is a table of a run. Choose run.sqlite"):
            start(run / table)
    whole = (run / "run.sqlite").read_bytes()
    with pytest.raises(InputError, match=r"^Could not use mine\.db"):
        start(Source("mine.db", BytesIO(whole[:5000])))
    with pytest.raises(InputError, match="damaged"):
        start(Source("run.sqlite", BytesIO(whole.replace(b'"quote":"Have', b'"quote":"Gave'))))


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_nothing_that_the_workbench_writes_opens_as_a_chat(run, cli, format):
    cli("share", "run", "--out", "out", "--format", format)
    Path("run/share-review.csv").write_text(",".join(f'"{name}"' for name in REVIEW) + "\r\n")
    gold = write_lines(
        "run/labels.jsonl", [{"text": "Tea. " * 2000, "role": "assistant", "present": [GRAND]}]
    )
    cli("eval", gold, "--reader", "rules", "--history", "run/scores.jsonl", "--plot", "run/scores.html")
    opened = start(*run.iterdir(), *Path("out").iterdir())[1]
    assert (opened["messages"], opened["notices"]) == (4, [])
    for files, why in (
        ([gold], "labels.jsonl is ground truth"),
        ([f"out/findings.{format}"], "part of a share"),
        (list(Path("out").iterdir()), "part of a share"),
        ([write_lines("findings.jsonl", [dict.fromkeys(TABLES["findings"], 'a, "b"')])], "table of a run"),
        (["run/share-review.csv"], "table of a run"),
        (["run/share-pseudonyms.csv"], "table of a run"),
        (["run/scores.html"], "holds no chats"),
        (["run/share.key"], "holds no chats"),
    ):
        with pytest.raises(InputError, match=why):
            start(*files)


def test_a_labs_own_table_of_chats_still_opens():
    table = b"conversation,participant,turn,role,text\n1,ann,0,user,Well?\n1,ann,1,assistant,Hello.\n"
    assert start(Source("chats.csv", BytesIO(table)))[1]["messages"] == 2


def test_a_runs_log_never_passes_off_other_findings_as_the_runs(run, cli):
    session, _ = start(run / "run.sqlite")
    review.act(session, "finish", {})
    older = json.loads(review.save(session))
    del older["conversations"][0]["run"]
    Path("older.json").write_text(json.dumps(older))
    Path("ab.json").write_text(review.save(session), encoding="utf-8")
    for log in ("ab.json", "older.json"):
        for beside in ([], ["in/ann/chat.jsonl"]):
            with pytest.raises(InputError, match=r"Choose that run's run\.sqlite"):
                start(log, *beside)
        assert start(log, run / "run.sqlite")[1]["warning"] is None
        assert start(log, blind=True)[1]["warning"] is None
    cli("batch", "in", "--out", "other", "--rules-only")
    assert "not those of the run" in start("ab.json", "other/run.sqlite")[1]["warning"]
    assert "not those of the run" in start("ab.json", show_findings=True)[1]["warning"]


def test_a_run_of_the_first_release_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "run.sqlite")) as db:
        db.executescript((FIXTURES / "run-v1.sql").read_text(encoding="utf-8"))
    opened = start(tmp_path / "run.sqlite")[1]
    assert (opened["messages"], codes(opened["message"])) == (2, [GRAND])


def test_a_blind_coder_stays_blind_under_any_name():
    session, _ = start(text=paste("Well?", CLAIM), blind=True)
    review.act(session, "finish", {})
    for coder, asks, mode in (
        ("AB", False, "blind"),
        ("ab", True, "blind"),
        ("BA", False, "blind"),
        ("BA", True, "check"),
    ):
        again, opened = start(log_of(session), coder=coder, show_findings=asks)
        assert (opened["mode"], opened["kept_blind"]) == (mode, mode == "blind")
        view = review.go(again, opened["message"]["conversation"], 1)["message"]
        assert (GRAND in codes(view), view["doubts_first"]) == (mode == "check",) * 2
    review.act(again, "finish", {})
    assert [start(log_of(again), coder=name)[1]["mode"] for name in ("AB", "BA")] == ["blind", "check"]


@pytest.mark.parametrize("name", ["ab", " a b ", "A.B.", "ＡＢ"])
def test_a_name_typed_another_way_is_the_same_coder(name, cli):
    session, _ = start(text=paste("Well?", CLAIM))
    review.act(session, "finish", {})
    again, opened = start(log_of(session), coder=name)
    assert (opened["coder"], opened["message"]["finished_in_all"], opened["notices"]) == ("AB", 1, [])
    assert review.act(again, "undo", {})["finished_in_all"] == 0
    assert "work by AB" in start(log_of(session), coder="AC")[1]["notices"][0]

    apart, _ = start(text=paste("Well?", CLAIM), coder=name)
    review.act(apart, "finish", {})
    for file, each in (("one.json", session), ("two.json", apart)):
        Path(file).write_text(review.save(each), encoding="utf-8")
    said = cli("agreement", ".", status=2).err
    assert "Counted as one coder" in said
    assert "two coders" in said


def test_the_most_uncertain_messages_come_first():
    margins = {"sure": 4, "unsure": 0.6, "nearly": -0.1, "far": -1.5}
    texts = [text for word in margins for text in ("Go on then.", f"This one is {word}")]
    session, _ = start(text_source(paste(*texts)))
    head = load_heads().by_role["assistant"][GRAND]

    def scores(window):
        row = [-20.0] * 200
        row[head.column] = head.threshold + margins.get(window.pieces[1].split()[-1], -20)
        return [row]

    begun = encoder.begin(session)
    assert not encoder.take(session, begun["ticket"], [scores(window) for window in begun["batch"]])["batch"]
    finish(encoder.deliver(session))
    first = review.refresh(session, from_start=True)
    assert (first["near_miss"], first["items"]) == (True, [])
    review.step(session, 1)
    assert offered(session, first, 4) == [5, 3, 1, 5]
    review.act(session, "finish", {})
    assert offered(session, review.set_order(session, True)["message"], 3) == [3, 1, 3]
    assert offered(session, review.set_order(session, False)["message"], 3) == [1, 3, 1]


def test_many_coders_fit_a_terminal(cli):
    for number in range(30):
        sides = ("present" if (row < 4) != (row == number) else "absent" for row in range(12))
        rows = ({"text": f"Reply {n}", "role": "assistant", side: [GRAND]} for n, side in enumerate(sides))
        write_lines(f"coder-{number:02}.jsonl", rows)
    lines = cli("agreement", ".").out.splitlines()
    assert max(map(len, lines)) <= 110
    pairs = json.loads(cli("agreement", ".", "--format", "json").out)["codes"][GRAND]["cohen"]
    assert len(pairs) == 435
    own = [pair["kappa"] for pair in pairs if "coder-00" in pair["coders"]]
    assert ["coder-00", f"{min(own):.2f}", "0.80", f"{max(own):.2f}"] in [line.split() for line in lines]
