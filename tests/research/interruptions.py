"""Stops a batch at a set point in its work, so that no test has to race it.

As a script, this is `secondlook`, which halts in the middle of a transaction and waits to be killed.
"""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from secondlook.cli import main
from secondlook.research.corpus import run, task, workers

# Two conversations of the tests' corpus.
CHUNK_MESSAGES = 48


def work_or_die(grave, packed, jobs):
    """The first worker to get a participant's last conversation is killed while it holds it."""
    if any(job.position == 3 for job in jobs):
        with suppress(FileExistsError):
            Path(grave).touch(exist_ok=False)
            os.kill(os.getpid(), signal.SIGKILL)
    return task.work(packed, jobs)


def spread_and_halt(*args):
    def halfway(results):
        yield results[0]
        print("halted", flush=True)
        sys.stdin.read()

    chunks = workers.spread(*args)
    yield from (next(chunks), next(chunks), halfway(next(chunks)))


if __name__ == "__main__":
    run._CHUNK_MESSAGES, run.spread = CHUNK_MESSAGES, spread_and_halt
    main()
