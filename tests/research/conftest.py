import json
import os
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from secondlook.cli import batch, main
from secondlook.research.corpus.workers import LocalWorkers
from tests.claude.loops import in_thread


@pytest.fixture(autouse=True)
def no_way_to_claude(monkeypatch):
    for name in [name for name in os.environ if name.startswith(("ANTHROPIC_", "CLAUDE_"))]:
        monkeypatch.delenv(name)


@pytest.fixture(scope="module")
def threads():
    """For tests that are not about processes, which are slow to start."""
    with ThreadPoolExecutor(1) as pool, pytest.MonkeyPatch.context() as patch:
        patch.setattr(batch, "LocalWorkers", lambda count: InThread(pool))
        yield


class InThread(LocalWorkers):
    def __init__(self, pool):
        super().__init__(1)
        self.executor = lambda: pool


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run a command in this process, in an empty folder, and check its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(*args, status=0):
        returned = in_thread(main, list(map(str, args)))
        out, err = capsys.readouterr()
        assert returned == status, err
        return SimpleNamespace(out=out, err=err, json=lambda: json.loads(out))

    return run
