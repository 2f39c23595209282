"""The command line under a scheduler, in a pipeline, and on a full disk."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import paste, secondlook

TEXT = paste("Are you real?", "I am conscious — 日本.")
ANALYZE = [sys.executable, "-m", "secondlook", "analyze", "-"]
BUFFERED = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}


def analyze(redirection="", stdout=subprocess.PIPE, **environment):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *ANALYZE]
    streams = {"input": TEXT, "stdout": stdout, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.run(command, env=BUFFERED | environment, **streams)


def test_an_ascii_terminal_with_no_standard_error_gets_the_exact_quote():
    result = analyze("2>&-", LC_ALL="C", PYTHONIOENCODING="ascii")
    assert result.returncode == 0
    assert "I am conscious — 日本." in result.stdout


def test_no_standard_input_is_empty_input():
    result = analyze("<&-")
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)


def test_a_reader_that_has_left_is_no_fault():
    reader, writer = os.pipe()
    os.close(reader)
    result = analyze("--format json", stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no always-full device")
def test_a_full_disk_gets_one_message():
    result = analyze("--format json >/dev/full")
    assert result.returncode == 2
    assert result.stderr == "secondlook: Could not finish. No space left on device.\n"


def test_a_cache_that_cannot_be_written_names_the_setting(tmp_path):
    (tmp_path / "file").touch()
    result = secondlook("build", tmp_path, env=os.environ | {"SECONDLOOK_CACHE": f"{tmp_path}/file/cache"})
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert "SECONDLOOK_CACHE" in result.stderr
