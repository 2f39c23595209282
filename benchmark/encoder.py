"""The full read on the command line, and what its gate costs and saves."""

import time
from collections.abc import Iterator, Sequence

from secondlook import analyze
from secondlook.backends.onnx import OnnxRuntime
from secondlook.codebook import load_codes
from secondlook.models.reader import Window
from secondlook.readers.learned.survey import Runtime, Scores, Survey
from secondlook.readers.learned.windows import plain, sentences_of

from .command_line import cost_of, word_scan_seconds
from .table import Row, ratio
from .text import ORDINARY, conversation

WORDS = 200_000


def _ungated(windows: Sequence[Window]) -> list[Scores]:
    return [each.scores.tolist() for each in OnnxRuntime().features(windows)]


def full_read() -> Iterator[Row]:
    scan = word_scan_seconds(conversation(WORDS))
    seconds = cost_of(WORDS, 1, full=True).seconds
    yield "The full read, 200,000 words, against one word scan", "120 times", ratio(seconds, scan)
    if ORDINARY.exists():
        seconds = cost_of(WORDS, 1, full=True, source=ORDINARY).seconds
        yield (
            "The same for ordinary chat",
            "",
            ratio(seconds, word_scan_seconds(conversation(WORDS, ORDINARY))),
        )
    (chat,) = analyze(conversation(WORDS), rules_only=True).conversations
    alone = [
        Window(turn.role, ("", plain(turn.text[start:end])))
        for turn in chat.turns
        for start, end in sentences_of(turn.text)
    ]
    _ungated(alone[:1])
    start = time.perf_counter()
    _ungated(alone)
    seconds = time.perf_counter() - start
    yield (
        "Plain onnxruntime, all twelve layers on each sentence alone, against one word scan",
        "",
        ratio(seconds, scan),
    )


def gate() -> Iterator[Row]:
    chats = analyze(conversation(WORDS // 4), rules_only=True).conversations

    def marks(runtime: Runtime) -> set[tuple[str, int, int | None]]:
        readings = (reading for found in Survey(chats, load_codes()).run(runtime) for _, reading in found)
        return {(each.code, each.turn, each.start) for reading in readings for each in reading.candidates}

    every = marks(_ungated)
    kept = len(every & marks(OnnxRuntime()))
    share = f"{kept / len(every):.1%} ({kept:,} of {len(every):,})"
    yield "Findings that the gate keeps, of those from reading everything", "97%", share
