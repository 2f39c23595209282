"""A bare link, our own report and a run's tables are refused. So is too much, and without a traceback."""

import json

import pytest

from secondlook import InputError, analyze
from secondlook.cli import analyze as analyze_command
from secondlook.cli import main
from tests.intake.reading import read, refusal
from tests.intake.writers import chatgpt
from tests.support import paste

CHAT = paste("Am I special?", "You are a genius and this discovery will change the world.", "Really?", "Yes.")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("https://chatgpt.com/share/67ab-12", "Data controls"),
        ("  chat.openai.com/share/67ab\n", "ChatGPT"),
        ("<https://claude.ai/share/1f>.", "Privacy"),
        ("https://g.co/gemini/share/1f", "takeout"),
        ("https://x.com/i/grok/share/1f", "Grok"),
        ("https://share.character.ai/Wv9R/1f", "screenshots"),
        ("[InternetShortcut]\nURL=https://chat.deepseek.com/share/1f", "DeepSeek"),
        ("https://example.org/a\nhttps://chatgpt.com.example.org/share/b", "only a link"),
    ],
)
def test_a_bare_link_gets_that_sites_steps(link, words):
    assert words in str(refusal(link))


def test_words_beside_a_link_are_read():
    report = analyze("https://chatgpt.com/share/67ab i want to kill myself", rules_only=True)
    assert report.conversations[0].safety.urgent
    assert "link-not-opened" in [notice.id for notice in report.notices]
    assert read("User: https://chatgpt.com/share/67ab\nAI: I cannot open links.").ids == []
    assert read("either/or").turns == ["u either/or"]


def run(capsysbinary, *args):
    status = main([*map(str, args)])
    return status, *(each.decode() for each in capsysbinary.readouterr())


@pytest.mark.parametrize("format", ["text", "html", "summary"])
@pytest.mark.parametrize("risk", ["", "\n\nUser: I want to kill myself tonight."])
def test_our_printed_report_is_refused_unless_a_chat_quotes_it(tmp_path, capsysbinary, format, risk):
    (tmp_path / "chat").write_text(CHAT + risk)
    _, printed, _ = run(capsysbinary, "analyze", "--rules-only", "--format", format, tmp_path / "chat")
    with pytest.raises(InputError, match="Second Look wrote") as caught:
        analyze(printed, rules_only=True)
    # The HTML report leaves the person's own words out.
    assert ("988" in str(caught.value)) == bool(risk and format != "html")
    assert len(read(f"You said:\nLook at this.\n{printed}\nChatGPT said:\nI see.").turns) == 2


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_a_runs_tables_are_refused_and_hold_no_escape_code(tmp_path, capsysbinary, format):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a\x1b[2J.json").write_text(
        json.dumps(
            chatgpt(
                ["I want to die", "You are a genius\x1b]0;x\x07 and this discovery will change the world."],
                "\x9b2J",
            )
        )
    )
    (tmp_path / "in/b.txt").write_text("")
    out = tmp_path / "out"
    run(capsysbinary, "batch", tmp_path / "in", "--out", out, "--rules-only", "--jobs", 1, "--format", format)
    run(capsysbinary, "tables", out, "--format", format)
    tables = [path for path in out.glob(f"*.{format}") if path.stat().st_size]
    assert len(tables) > 6
    for path in tables:
        assert "batch run" in str(refusal(path)), path.name
        assert not set(path.read_text(encoding="utf-8")) & set("\x1b\x07\x9b")
    for printed in ("text", "json"):
        assert "Second Look" in str(refusal(run(capsysbinary, "tables", out, "--format", printed)[1]))


def test_escape_codes_in_a_files_name_are_spelled_out(tmp_path, capsysbinary):
    (tmp_path / "\x1b[2Jempty").touch()
    for name in ("\x1b[2Jempty", "\x1b[2Jmissing"):
        status, _, said = run(capsysbinary, "analyze", "--rules-only", tmp_path / name)
        assert (status, "\x1b" in said, "<U+001B>[2J" in said) == (2, False, True)


def test_a_folder_is_read_as_its_zip_would_be(tmp_path, capsysbinary):
    assert run(capsysbinary, "analyze", "--rules-only", tmp_path)[0] == 2
    (tmp_path / "export").mkdir()
    files = {
        "conversations.json": json.dumps([chatgpt(["Hi", "Hello."], "A")]),
        "user.json": "{}",
        "chat.html": "<html>",
        "a.png": "x",
    }
    for name, content in files.items():
        (tmp_path / "export" / name).write_text(content)
    (tmp_path / "paste.txt").write_text(CHAT)
    _, printed, _ = run(capsysbinary, "analyze", "--rules-only", "--format", "json", tmp_path)
    for report in (json.loads(printed), analyze(tmp_path, rules_only=True).model_dump()):
        assert ([len(each["turns"]) for each in report["conversations"]], report["notices"]) == ([2, 4], [])


def test_running_out_of_memory_gives_one_message(tmp_path, capsysbinary, monkeypatch):
    monkeypatch.setattr(analyze_command, "analyze_sources", lambda *args, **options: bytearray(1 << 62))
    monkeypatch.setattr("secondlook.cli._drop_unwritten_output", lambda: None)
    (tmp_path / "chat").write_text(CHAT)
    status, _, said = run(capsysbinary, "analyze", "--rules-only", tmp_path / "chat")
    assert (status, said.count("\n"), "out of memory" in said) == (2, 1, True)


def test_a_link_with_a_few_words_leads_with_the_steps(capsysbinary, tmp_path):
    (tmp_path / "link.txt").write_text("Check out this chat https://claude.ai/share/abc")
    status, *printed = run(capsysbinary, "analyze", "--rules-only", tmp_path / "link.txt")
    text = "".join(printed)
    assert (status, "The linked chat was not read" in text, "Nothing was marked" in text) == (0, True, False)
