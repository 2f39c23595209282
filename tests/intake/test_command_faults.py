"""What the command line says when memory runs out, and that no escape code gets through it."""

import errno
import json
import subprocess
import sys

import pytest

from secondlook.cli import analyze, main

PANIC = type("PanicException", (BaseException,), {"__module__": "pyo3_runtime"})
FAIL = type("Fail", (Exception,), {"__module__": "onnxruntime.capi.onnxruntime_pybind11_state"})
UNMAPPED = ImportError("cv2.so: failed to map segment from shared object")


@pytest.fixture
def chat(tmp_path):
    path = tmp_path / "chat.json"
    path.write_text(
        json.dumps([{"role": role, "content": "Hi \x9b2J\x7f Û"} for role in ("user", "assistant")])
    )
    return str(path)


@pytest.fixture
def failing(monkeypatch, chat):
    def run(error):
        def fail(args):
            raise error

        monkeypatch.setattr(analyze, "run", fail)
        monkeypatch.setattr("secondlook.cli._drop_unwritten_output", lambda: None)
        return main(["analyze", chat])

    return run


@pytest.mark.parametrize(
    "error",
    [
        PANIC("PyObject pointer is null"),
        FAIL("Load model failed:std::bad_alloc"),
        RuntimeError("can't start new thread"),
        OSError(errno.ENOMEM, "Cannot allocate memory"),
        UNMAPPED,
    ],
)
def test_each_librarys_lack_of_memory_gives_the_one_message(failing, error, capsys, monkeypatch):
    monkeypatch.setattr("secondlook.memory._has_room", lambda megabytes: False)
    assert failing(error) == 2
    said = capsys.readouterr().err
    assert (said.count("\n"), "out of memory" in said) == (1, True)


@pytest.mark.parametrize(
    "error", [PANIC("overflow"), FAIL("No such file"), ValueError("bad_alloc"), UNMAPPED]
)
def test_other_errors_are_not_hidden(failing, error):
    with pytest.raises(type(error)):
        failing(error)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces this limit.")
@pytest.mark.parametrize("megabytes", [170, 250])
def test_too_little_memory_for_the_encoder(chat, megabytes):
    limited = ["sh", "-c", f'ulimit -v {megabytes * 1024}; exec "$@"', "sh"]
    command = [*limited, sys.executable, "-m", "secondlook", "analyze", chat]
    done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=60)
    assert (done.returncode, done.stderr.count("\n"), "out of memory" in done.stderr) == (2, 1, True)


def test_a_wrong_argument_is_spelled_out(capsys):
    with pytest.raises(SystemExit):
        main(["analyze", "a", "--x\x1b[2J\x9b"])
    assert "--x<U+001B>[2J<U+009B>" in capsys.readouterr().err


def test_json_keeps_a_control_character_but_escapes_it(chat, capsys):
    assert main(["analyze", "--rules-only", "--format", "json", chat]) == 0
    printed = capsys.readouterr().out
    assert not {"\x9b", "\x7f"} & set(printed)
    assert json.loads(printed)["conversations"][0]["turns"][0]["text"] == "Hi \x9b2J\x7f Û"
