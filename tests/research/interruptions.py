"""Stops a batch at a set point in its work, so that no test has to race it.

As a script, this is `secondlook`, which halts in the middle of a transaction and waits to be killed.
"""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from secondlook.cli import main
from secondlook.readers.rules import RulesReader
from secondlook.research.corpus import parsing, run, task, workers

# Two conversations of the tests' corpus.
CHUNK_MESSAGES = 48


class FatalReader(RulesReader):
    """Ends its worker, as running out of memory would."""

    def read(self, conversation, codes):
        return os._exit(1) if conversation.title == "fatal" else iter(())


def work_in_small_chunks(*args):
    with patch.object(parsing, "_CHUNK_MESSAGES", CHUNK_MESSAGES):
        return task.work(*args)


def work_or_die(grave, packed, jobs, only_parse):
    """The first worker to get a participant's last conversation is killed while it holds it."""
    parsing._CHUNK_MESSAGES = CHUNK_MESSAGES
    if any(3 in getattr(job, "wanted", ()) for job in jobs):
        with suppress(FileExistsError):
            Path(grave).touch(exist_ok=False)
            os.kill(os.getpid(), signal.SIGKILL)
    return task.work(packed, jobs, only_parse)


def spread_and_halt(*args):
    def halfway(results):
        yield results[0]
        print("halted", flush=True)
        sys.stdin.read()

    stored = 0
    for results in workers.spread(*args):
        yield halfway(results) if stored == 4 else results
        stored += sum(isinstance(result, task.Done) for result in results)


if __name__ == "__main__":
    workers.work, run.spread = work_in_small_chunks, spread_and_halt
    main()
