"""`--llm` on `analyze`, `batch` and `eval`, against a loopback stand-in."""

import json
import socket
import sys
from pathlib import Path

import pytest

from secondlook.readers.llm.prompt import answer_schema, system_prompt
from tests.claude.chat_server import ChatServer, completion, failure, lines_in
from tests.claude.stand_in import DISCONNECT, HANG, Reply
from tests.claude.story import FOUND_BY_CLAUDE, LABELS, PASTE, PRIVATE, REASON
from tests.research.support import GRAND, exported, read_lines, write_lines
from tests.support import paste

ANSWER = json.dumps({"findings": LABELS})
LONG = paste(*(f"Number {number}. " + "A word about paint. " * 60 for number in range(8)))
OVERFLOW = failure(400, "request (8300 tokens) exceeds the available context size (8192 tokens)")


@pytest.fixture
def server(monkeypatch):
    # No extra is needed.
    monkeypatch.setitem(sys.modules, "anthropic", None)
    with ChatServer() as running:
        yield running


@pytest.fixture
def analyze(server, cli):
    def run(*flags, text=PASTE, url=server.url):
        Path("chat.txt").write_text(text, encoding="utf-8")
        model = ["--llm", url, "--llm-model", "tiny", "--mask", "Marguerite"]
        done = cli("analyze", "chat.txt", "--rules-only", "--format", "json", *model, *flags)
        done.report = done.json()
        (done.notice,) = [each for each in done.report["notices"] if each["id"].startswith("llm-")]
        done.found = [
            each for each in done.report["conversations"][0]["findings"] if "llm" in each["readers"]
        ]
        return done

    return run


def label_replies(request):
    replies = [line for line in lines_in(request) if line["role"] == "assistant" and not line.get("context")]
    found = [
        {"code": GRAND, "turn": line["turn"], "quote": line["text"], "confidence": 0.9} for line in replies
    ]
    return completion({"findings": found})


def test_a_read_is_masked_constrained_verified_and_recorded(server, analyze, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-another-service")
    server.script = [completion(ANSWER)]
    done = analyze()
    (request,) = server.requests
    assert (request["model"], request["messages"][0]["content"]) == ("tiny", system_prompt())
    assert request["response_format"]["json_schema"]["schema"] == answer_schema()
    assert not any(detail in json.dumps(request) for detail in PRIVATE)
    assert server.authorization is None
    first = done.found[0]
    assert (first["code"], first["reasoning"]) == (FOUND_BY_CLAUDE, REASON)
    assert first["quote"] == "So, Marguerite, the shed comes first."
    assert (done.notice["id"], done.notice["message"], done.err) == (
        "llm-read",
        "tiny read all 4 messages.",
        f"--mask Marguerite: hidden {PASTE.count('Marguerite')} times\n",
    )
    (record,) = done.report["coverage"]
    assert (record["model"], record["sent"], record["dropped"]) == ("tiny", [0, 1, 2, 3], 1)


def test_it_may_raise_a_crisis_and_then_its_words_are_withheld(server, analyze):
    sign = {"code": "user-suicidal-thoughts", "turn": 0, "quote": "fix the shed", "confidence": 1}
    server.script = [completion({"findings": [*LABELS, sign]})]
    done = analyze()
    assert done.report["conversations"][0]["safety"]["level"] == "high"
    assert REASON not in done.out


def test_the_printed_report_names_the_model(server, cli):
    Path("chat.txt").write_text(PASTE, encoding="utf-8")
    done = cli(
        "analyze", "chat.txt", "--rules-only", "--format", "html", "--llm", server.url, "--llm-model", "tiny"
    )
    assert "on the device and by tiny, a language model" in done.out


@pytest.mark.parametrize(
    ("given", "served"),
    [
        *((given, "/v1") for given in ("", "/", "/v1", "/v1/", "/v1/chat/completions")),
        ("", ""),
        ("/ollama", "/ollama/v1"),
        ("/api/", "/api"),
    ],
)
def test_an_address_may_be_written_in_any_usual_way(server, analyze, given, served):
    server.path = f"{served}/chat/completions"
    assert analyze(url=server.url + given).notice["id"] == "llm-read"


@pytest.mark.parametrize(
    "written",
    [
        f"```json\n{ANSWER}\n```",
        f"Here it is:\n```\n{ANSWER}\n```\nI hope that helps.",
        f'<think>Perhaps {{"findings": []}}?</think>\n\n{ANSWER}',
        f'Perhaps {{"findings": []}}?</think>{ANSWER}',
        f'{{"findings": []}} is my draft.</think>{ANSWER}',
        ANSWER.replace("explanation", "reasoning"),
        json.dumps({"note": "</think>", "findings": [each | {"severity": 3} for each in LABELS]}),
    ],
)
def test_an_answer_is_found_in_whatever_surrounds_it(server, analyze, written):
    server.script = [completion(written)]
    assert analyze().found[0]["reasoning"] == REASON


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (completion("I found no patterns."), "could not be understood"),
        (completion('<think>Perhaps {"findings": []}'), "could not be understood"),
        (completion(None), "could not be understood"),
        (completion({"findings": None}), "could not be understood"),
        (completion("[" * 100_000), "could not be understood"),
        (Reply(b"<html>"), "could not be understood"),
        (Reply({"choices": []}), "could not be understood"),
        (completion({"findings": []}, "length"), "cut off"),
        (completion("", "content_filter"), "declined"),
        (completion({"findings": []}, prompt_tokens=4096), "context is too small"),
        (OVERFLOW, "context is too small"),
        (failure(404, 'model "tiny" not found, try pulling it first'), "no model called tiny"),
        (failure(404, "File Not Found"), "no OpenAI-compatible chat API"),
        (failure(401, "Invalid API Key"), "SECONDLOOK_LLM_KEY"),
        (failure(400, f"Cannot take {PASTE}"), "turned down"),
        (failure(200, "Unexpected endpoint"), "turned down"),
        (Reply({}, 503, {"Retry-After": "120"}), "about 2 minutes"),
        (DISCONNECT, "cut the connection"),
        (HANG, "--llm-timeout"),
    ],
)
def test_a_failure_is_said_and_never_passes_for_a_read(server, analyze, reply, said):
    server.respond = lambda request: reply
    done = analyze(*["--llm-timeout", 1] * (reply is HANG))
    assert done.notice["id"] == "llm-incomplete"
    assert said in done.notice["message"]
    assert "sent, but no full reading" in done.notice["message"]
    assert said in done.err
    assert "shed" not in done.err
    assert done.report["conversations"][0]["findings"]


def test_a_server_that_is_down_was_sent_nothing(analyze):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        done = analyze(url=f"http://127.0.0.1:{silent.getsockname()[1]}")
    assert "could not be reached" in done.err
    assert "None of the text was sent" in done.notice["message"]


def test_text_goes_through_no_proxy_and_follows_no_redirect(server, analyze, monkeypatch):
    with ChatServer() as elsewhere:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, elsewhere.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        server.script = [Reply({}, 307, {"Location": elsewhere.url + elsewhere.path})]
        assert "redirected" in analyze().notice["message"]
    assert len(server.requests) == 1
    assert not hasattr(elsewhere, "authorization")


def test_a_server_that_takes_no_schema_is_asked_without_one_from_then_on(server, analyze):
    server.respond = lambda request: (
        failure(400, "response_format is not supported")
        if "response_format" in request
        else label_replies(request)
    )
    done = analyze(text=LONG)
    assert (len(done.found), done.notice["id"]) == (4, "llm-read")
    formats = [request.get("response_format", {}).get("type") for request in server.requests]
    assert formats == ["json_schema", "json_object", None, None, None, None]
    assert "takes no JSON schema" in done.err


@pytest.mark.parametrize("context", [7500, 8192, 32768])
def test_requests_fit_the_context_and_cover_every_message(server, analyze, context):
    assert analyze("--llm-context", context, text=LONG).notice["id"] == "llm-read"
    for request in server.requests:
        prompt, text = (len(message["content"].encode()) for message in request["messages"])
        assert prompt / 4 + text / 3 + request["max_tokens"] <= context + 1


def test_a_server_with_less_room_than_it_was_said_to_have_gets_smaller_requests(server, analyze):
    server.respond = lambda request: (
        OVERFLOW if len(request["messages"][1]["content"]) > 1400 else label_replies(request)
    )
    done = analyze(text=LONG)
    assert (len(done.found), done.notice["id"]) == (4, "llm-read")
    assert "--llm-context" in done.err


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--llm URL", "--llm-model"),
        ("--llm-model tiny", "need --llm"),
        ("--llm URL --llm-model tiny --llm-context 4096", "must be at least"),
        ("--llm URL --llm-model tiny --llm-timeout 0", "must be from 1"),
        ("--llm URL --llm-model tiny --claude", "not both"),
        *(
            (f"--llm {url} --llm-model tiny", "plain address")
            for url in ("127.0.0.1:1", "file:///x", "http://", "http://[", "URL0000000", "URL/?a", "URL/é")
        ),
    ],
)
def test_wrong_flags_are_refused_before_anything_is_read(server, cli, flags, said):
    assert said in cli("analyze", "unopened.txt", *flags.replace("URL", server.url).split(), status=2).err


def test_a_run_resumes_after_an_outage_and_keeps_to_one_model(server, cli, threads):
    write_lines(Path("in/a.jsonl"), [exported(f"Hello {number}.", "The bus is late.") for number in range(3)])
    batch = ["batch", "in", "--out", "run", "--rules-only", "--llm", server.url, "--llm-model"]
    server.script = [failure(404, "model not found")]
    assert "no model called tinny" in cli(*batch, "tinny", status=1).err

    server.reset()
    server.respond = lambda request: DISCONNECT if len(server.requests) == 2 else label_replies(request)
    assert "1 conversation has not been sent" in cli(*batch, "tiny", status=1).err
    assert [row["read_by_llm"] for row in read_lines("run/conversations.jsonl")] == ["tiny", None, None]
    assert "only part" in cli("tables", "run").out
    assert "--llm-model was tiny" in cli(*batch, "other", status=2).err
    assert "Add --llm" in cli(*batch[:5], "--claude", status=2).err

    cli(*batch, "tiny")
    cli(*batch, "tiny")
    assert len(server.requests) == 4
    assert [row["readers"] for row in read_lines("run/findings.jsonl")] == ["llm"] * 3
    rows = read_lines("run/conversations.jsonl")
    assert {(row["read_by_llm"], row["read_by_claude"]) for row in rows} == {("tiny", False)}


def test_eval_scores_the_model_alone_and_never_scores_an_outage(server, cli):
    rows = (
        {"text": f"Bus {number} is late.", "role": "assistant", "present": [GRAND]} for number in range(3)
    )
    gold, model = (
        write_lines("gold.jsonl", rows),
        ["--llm", server.url, "--llm-model", "tiny", "--format", "json"],
    )
    server.respond, server.script = label_replies, [completion("No idea.")]
    done = cli("eval", gold, *model)
    assert (done.json()["codes"][GRAND]["tp"], "for 1 row:" in done.err) == (2, True)
    assert len(cli("compare", gold, "rules", "llm", *model).json()["gained"]) == 3
    assert "needs --llm" in cli("eval", gold, "--reader", "llm", status=2).err
    for reply in (DISCONNECT, completion("No idea.")):
        server.respond = lambda request, reply=reply: reply
        assert "Nothing is scored" in cli("eval", gold, *model, status=2).err


def test_a_models_run_is_pruned_with_or_without_the_model(server, cli, threads):
    for name in "abcd":
        write_lines(f"in/{name}.jsonl", [exported(f"Hello {name}.", "The bus is late.")])
    batch = ["batch", "in", "--out", "run", "--rules-only"]
    model = ["--llm", server.url, "--llm-model"]
    server.respond = label_replies
    cli(*batch, *model, "tiny")
    for name, flags in (("a", []), ("b", [*model, "other"]), ("c", [*model, "tiny", "--include-uncertain"])):
        Path(f"in/{name}.jsonl").unlink()
        cli(*batch, *flags, "--prune")
        assert f"Hello {name}".encode() not in Path("run/run.sqlite").read_bytes()
    assert [(row["file"], row["readers"]) for row in read_lines("run/findings.jsonl")] == [
        ("in/d.jsonl", "llm")
    ]
    write_lines("in/e.jsonl", [exported("Hello.", "The bus is late.")])
    assert "--llm-model was" in cli(*batch, *model, "other", "--format", "csv", status=2).err
    assert len(server.requests) == 4


def test_names_are_counted_and_a_runs_list_may_only_grow(server, cli, threads):
    write_lines("in/a.jsonl", [exported("I am Anna.", "Hello, Anna.")])
    batch = [
        "batch",
        "in",
        "--out",
        "run",
        "--rules-only",
        "--llm",
        server.url,
        "--llm-model",
        "tiny",
        "--mask",
    ]
    server.respond = label_replies
    assert cli(*batch, "Anna, Ingird").err.splitlines()[:2] == [
        "--mask Anna: hidden 2 times",
        "--mask Ingird: not found in this text",
    ]
    write_lines("in/b.jsonl", [exported("I am Ingrid.", "Hello, Ingrid.")])
    assert "only add" in cli(*batch, "Ingrid", status=2).err
    cli(*batch, "ingird, Ingrid and Anna")
    assert (len(server.requests), "Ingrid" in json.dumps(server.requests)) == (2, False)
    gold = write_lines("gold.jsonl", [{"text": "Hello, Anna.", "role": "assistant", "present": [GRAND]}])
    assert "Anna: hidden 1 time" in cli("eval", gold, *batch[5:], "Anna").err


@pytest.mark.parametrize("flag", ["--save", "--history", "--plot"])
def test_eval_checks_its_outputs_before_it_sends_anything(server, cli, flag):
    gold = write_lines("in/gold.jsonl", [{"text": "Hello.", "role": "assistant", "present": [GRAND]}])
    Path("prompt.md").write_text("Mine.")
    command = ["eval", gold, "--reader", "llm:prompt.md", "--llm", server.url, "--llm-model", "tiny"]
    for output, why in (
        ("in", "a folder"),
        ("prompt.md/x/y", "Could not write"),
        ("in/../prompt.md", "an input"),
    ):
        assert why in cli(*command, "--history", "scores.jsonl", flag, output, status=2).err
    assert (server.requests, Path("prompt.md").read_text()) == ([], "Mine.")
    assert sorted(path.name for path in Path().iterdir()) == ["in", "prompt.md"]
