"""The scores of one version of a reader after another, and their plot."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from ..models.research import GoldRow, HistoryEntry, Score
from ..report.markup import Node, node
from ..wording import t, tn
from .corpus.task import digest
from .files import opened
from .gold import Found
from .plots import Point, line_plot, page, plain_axis, section
from .printing import SYNTHETIC, Table, figure
from .records import parse_lines
from .scoring import Figures, pooled, score

_MEASURES = ("kappa", "f1", "precision", "recall")
# Characters across a narrow plot. Longer labels give way to their numbers in the table.
_ROOM_FOR_LABELS = 32


def read_history(path: Path) -> list[HistoryEntry]:
    if not path.exists():
        return []
    with opened(path) as lines:
        return [entry for _, entry in parse_lines(HistoryEntry, lines, str(path))]


def entry_for(rows: Sequence[GoldRow], found: Found, label: str, reader: str, time: datetime) -> HistoryEntry:
    def kept(figures: Figures) -> dict[str, Score]:
        return {name: Score(value=figures[name], interval=figures["intervals"][name]) for name in _MEASURES}

    return HistoryEntry(
        format="secondlook-history",
        version=1,
        time=time.replace(microsecond=0),
        label=label,
        reader=reader,
        gold=digest(sorted([row.role, row.text, sorted(row.present), sorted(row.absent)] for row in rows)),
        rows=len(rows),
        synthetic=rows[0].synthetic,
        pooled=kept(pooled(rows, found)),
        codes={code: kept(figures) for code, figures in score(rows, found).items()},
    )


def append(path: Path, entry: HistoryEntry) -> None:
    """In one write, so that two commands at once lose nothing."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b") as file:
        file.seek(max(0, file.tell() - 1))
        # An editor may have dropped the last line's end.
        start = b"" if file.read() in (b"", b"\n") else b"\n"
        file.write(start + entry.model_dump_json().encode() + b"\n")


def as_page(history: Sequence[HistoryEntry]) -> str:
    """The entries on the same ground truth as the newest. Scores on other rows or labels do not compare."""
    newest = history[-1]
    entries = [entry for entry in history if entry.gold == newest.gold]
    notes = [tn("Scored on {count} row.", "Scored on {count} rows.", count=newest.rows)]
    notes += [SYNTHETIC()] * newest.synthetic
    if others := len(history) - len(entries):
        notes.append(t("Scores left out because their ground truth differs: {number}.", number=others))
    table = Table(
        t("All codes pooled, by message (95% bootstrap intervals)"),
        ["#", t("column|version"), t("column|reader"), t("column|date"), *_MEASURES],
        [
            [
                *(number, entry.label, entry.reader, entry.time.date()),
                *(_shown(entry.pooled.get(name)) for name in _MEASURES),
            ]
            for number, entry in enumerate(entries, 1)
        ],
    )
    overall = _plots(entries, {t("Kappa by version"): [entry.pooled for entry in entries]})
    by_code = _plots(
        entries, {code: [entry.codes.get(code, {}) for entry in entries] for code in newest.codes}
    )
    return page(
        t("Agreement with the ground truth, by version"),
        *(node("p", note) for note in notes),
        section(table, node("div", *overall)),
        node("h2", t("Kappa for each code")),
        node("div.small", *by_code),
    )


def _shown(score: Score | None) -> str | None:
    return figure(score.value, score.interval) if score else None


def _plots(entries: Sequence[HistoryEntry], series: dict[str, list[dict[str, Score]]]) -> list[Node]:
    """All on one scale."""

    def point(entry: HistoryEntry, kappa: Score | None) -> Point | None:
        return Point(entry.label, kappa.value, kappa.interval) if kappa and kappa.value is not None else None

    lines = {
        name: [point(entry, scores.get("kappa")) for entry, scores in zip(entries, each, strict=True)]
        for name, each in series.items()
    }
    axis = plain_axis([Point("", 1), *(each for line in lines.values() for each in line if each)])
    labels = [entry.label for entry in entries]
    if len(labels) * max(map(len, labels)) > _ROOM_FOR_LABELS:
        labels = [f"#{number + 1}" for number in range(len(entries))]
    return [line_plot(line, labels, axis, name) for name, line in lines.items() if any(line)]
