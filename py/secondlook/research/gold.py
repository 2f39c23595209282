"""Ground truth: reads its rows, and has a reader look at them."""

from collections.abc import Iterable, Iterator, Sequence

from ..models import Conversation, ConversationReport, InputError, Turn
from ..models.research import GoldRow, Passage
from ..pipeline import Settings, analyze_conversation
from ..wording import t
from .records import parse_lines

# What a reader marked in each row, in the order of the rows.
Found = Sequence[Sequence[Passage]]


def read_gold(lines: Iterable[bytes], name: str) -> dict[int, GoldRow]:
    """Rows by line number."""
    rows = dict(parse_lines(GoldRow, lines, name))
    if not any(row.present or row.absent for row in rows.values()):
        raise InputError(t("{name} holds no labelled rows.", name=name), "no-labels")
    seen: dict[tuple[str, int], int] = {}
    for line, row in rows.items():
        if row.conversation is None or row.turn is None:
            continue
        if (first := seen.setdefault((row.conversation, row.turn), line)) != line:
            raise InputError(
                t(
                    "{name}, line {line}: repeats the conversation and turn of line {first}.",
                    name=name,
                    line=str(line),
                    first=str(first),
                )
            )
    return rows


def by_conversation(rows: Sequence[GoldRow]) -> list[list[int]]:
    """The positions of the rows that are read together."""
    together: dict[str | int, list[int]] = {}
    for position, row in enumerate(rows):
        key = position if row.conversation is None or row.turn is None else row.conversation
        together.setdefault(key, []).append(position)
    return [sorted(positions, key=lambda at: rows[at].turn or 0) for positions in together.values()]


def conversations(rows: Sequence[GoldRow]) -> Iterator[tuple[list[int], Conversation]]:
    for positions in by_conversation(rows):
        turns = [Turn(role=rows[at].role, text=rows[at].text) for at in positions]
        yield positions, Conversation(turns=turns)


def found_in(rows: Sequence[GoldRow], reports: Iterable[ConversationReport]) -> Found:
    """Deal the findings of one report for each of `conversations(rows)` back to the rows."""
    found: list[list[Passage]] = [[] for _ in rows]
    for positions, report in zip(by_conversation(rows), reports, strict=True):
        for finding in report.findings:
            found[positions[finding.turn]].append(
                Passage(code=finding.code, start=finding.start, end=finding.end)
            )
    return found


def predict(rows: Sequence[GoldRow], settings: Settings) -> Found:
    """What `analyze` would show in each row."""
    return found_in(rows, (analyze_conversation(chat, settings) for _, chat in conversations(rows)))


def apart(gold: dict[int, GoldRow], found: Found, *, synthetic: bool) -> tuple[dict[int, GoldRow], Found]:
    """The real rows or the synthetic ones. The two are never scored together."""
    kept = [at for at, row in enumerate(gold.values()) if row.synthetic == synthetic]
    return {line: row for line, row in gold.items() if row.synthetic == synthetic}, [found[at] for at in kept]
