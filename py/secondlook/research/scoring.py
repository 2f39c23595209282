"""The one scorer: a reader's passages against ground truth, at three levels."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from ..models.research import GoldRow, Passage
from .bootstrap import FEWEST_UNITS, intervals
from .gold import Found, by_conversation

Level = Literal["conversation", "message", "passage"]
Figures = dict[str, Any]
Number = TypeVar("Number", int, float)


class Counts(NamedTuple):
    tp: int = 0
    fp: int = 0
    fn: int = 0
    tn: int = 0


class Outcome(NamedTuple):
    """How one conversation, or one message, came out for one code."""

    code: str
    row: int
    conversation: int
    counts: Counts


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def measures(counts: Sequence[float]) -> dict[str, float | None]:
    """Precision, recall, F1 and Cohen's kappa. A figure that would divide by zero is None."""
    tp, fp, fn, tn = counts
    return {
        "precision": ratio(tp, tp + fp),
        "recall": ratio(tp, tp + fn),
        "f1": ratio(2 * tp, 2 * tp + fp + fn),
        "kappa": ratio(2 * (tp * tn - fp * fn), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)),
    }


def judge(truth: bool, marked: bool) -> Counts:
    return Counts(*(int((truth, marked) == cell) for cell in ((1, 1), (0, 1), (1, 0), (0, 0))))


def total(counts: Iterable[Sequence[Number]]) -> list[Number]:
    return [sum(column) for column in zip(*counts, strict=True)]


def score(rows: Sequence[GoldRow], found: Found, level: Level = "message") -> dict[str, Figures]:
    """Per code: tp, fp, fn, tn, precision, recall, f1, kappa, and `intervals` for the last four."""
    by_code: dict[str, list[Outcome]] = defaultdict(list)
    for outcome in outcomes(rows, found, level):
        by_code[outcome.code].append(outcome)
    return {code: _figures(rows, by_code[code], level) for code in sorted(by_code)}


def pooled(rows: Sequence[GoldRow], found: Found) -> Figures:
    """The same figures by message, for all codes together."""
    return _figures(rows, list(outcomes(rows, found)), "message")


def evaluate(gold: dict[int, GoldRow], found: Found) -> Figures:
    """All three levels, with the message level under "codes", and each wrong answer by its line."""
    rows, lines = list(gold.values()), list(gold)
    return {
        "rows": len(rows),
        "codes": score(rows, found),
        "conversation_level": score(rows, found, "conversation"),
        "passage_level": score(rows, found, "passage"),
        "misses": [
            {"line": lines[row], "code": code, "present": bool(counts.fn)}
            for code, row, _, counts in outcomes(rows, found)
            if counts.fn or counts.fp
        ],
    }


def _figures(rows: Sequence[GoldRow], results: list[Outcome], level: Level) -> Figures:
    counts = Counts(*total(result.counts for result in results))
    unit, clusters = independent_units(rows, results)
    ranges = intervals((total(results[at].counts for at in cluster) for cluster in clusters), measures)
    figures: Figures = {**counts._asdict(), **measures(counts), "intervals": ranges, "resampled": unit}
    if level == "passage":
        # Passages that nobody marked cannot be counted.
        figures["tn"] = figures["kappa"] = ranges["kappa"] = None
    return figures


def independent_units(rows: Sequence[GoldRow], results: Sequence[Outcome]) -> tuple[str, list[list[int]]]:
    """Cluster results by group, or by conversation where there are too few groups to resample."""
    groups: dict[str | int, list[int]] = defaultdict(list)
    chats: dict[int, list[int]] = defaultdict(list)
    for at, result in enumerate(results):
        groups[rows[result.row].group or result.conversation].append(at)
        chats[result.conversation].append(at)
    if FEWEST_UNITS <= len(groups) < len(chats):
        return "groups", list(groups.values())
    return "conversations", list(chats.values())


def outcomes(rows: Sequence[GoldRow], found: Found, level: Level = "message") -> Iterator[Outcome]:
    """Only labelled pairs of message and code count, at every level."""
    located = {passage.code for row in rows for passage in row.passages}
    for number, positions in enumerate(by_conversation(rows)):
        whole: dict[str, tuple[bool, bool]] = {}
        for at in positions:
            row = rows[at]
            for code in dict.fromkeys(row.present + row.absent):
                truth, marks = code in row.present, _of(code, found[at])
                if level == "message":
                    yield Outcome(code, at, number, judge(truth, bool(marks)))
                elif level == "conversation":
                    before = whole.get(code, (False, False))
                    whole[code] = (before[0] or truth, before[1] or bool(marks))
                elif (wanted := _of(code, row.passages)) or (code in located and not truth):
                    yield Outcome(code, at, number, _match(wanted, marks))
        yield from (Outcome(code, positions[0], number, judge(*pair)) for code, pair in whole.items())


def _of(code: str, passages: Iterable[Passage]) -> list[Passage]:
    return [passage for passage in passages if passage.code == code]


def _match(wanted: list[Passage], marks: list[Passage]) -> Counts:
    """Pair passages one to one, so that marking a whole message cannot find them all."""
    free = sorted(marks, key=lambda mark: mark.end)
    for passage in sorted(wanted, key=lambda passage: passage.end):
        if mark := next((mark for mark in free if _same_passage(passage, mark)), None):
            free.remove(mark)
    hits = len(marks) - len(free)
    return Counts(tp=hits, fp=len(free), fn=len(wanted) - hits)


def _same_passage(one: Passage, other: Passage) -> bool:
    shared = min(one.end, other.end) - max(one.start, other.start)
    return 2 * shared >= min(one.end - one.start, other.end - other.start)
