import json
import os
from types import SimpleNamespace

import pytest

from secondlook.cli import main


@pytest.fixture(autouse=True)
def no_way_to_claude(monkeypatch):
    for name in [name for name in os.environ if name.startswith(("ANTHROPIC_", "CLAUDE_"))]:
        monkeypatch.delenv(name)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run a command in this process, in an empty folder, and check its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(*args, status=0):
        returned = main(list(map(str, args)))
        out, err = capsys.readouterr()
        assert returned == status, err
        return SimpleNamespace(out=out, err=err, json=lambda: json.loads(out))

    return run
