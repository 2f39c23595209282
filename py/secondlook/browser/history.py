"""Handlers for the timeline and for the conversation itself."""

from dataclasses import dataclass

from ..report import chart
from ..report.moments import quotes_of
from ..report.timeline import MOST_COLUMNS, axis_of, lane_name, lane_of
from ..report.timeline import timeline as timeline_of
from ..report.transcript import PAGE, Filters, Transcript
from .dispatch import handler
from .results_state import view_of
from .session import Session


@dataclass
class _Latest:
    transcript: Transcript | None = None


@handler
def timeline(session: Session, columns: int = MOST_COLUMNS) -> dict[str, object]:
    """`columns` is how many the screen has room for."""
    drawn, axis = timeline_of(view_of(session), columns), axis_of(view_of(session), columns)
    headings, rows = chart.table(drawn)
    return {
        "chart": chart.chart(drawn),
        "note": chart.note(drawn),
        "labels": [column.label for column in drawn.columns],
        "labelsInline": axis.labels_inline,
        "days": [axis.days_of(column) if axis.step > 1 else None for column in range(len(axis.labels))],
        "firsts": list(drawn.lanes.values()),
        "names": drawn.names,
        "headings": headings,
        "rows": rows,
    }


@handler
def filters(session: Session) -> dict[str, object]:
    """What the conversation can be narrowed to, as values and names."""
    view = view_of(session)
    codes = dict.fromkeys(finding.code for marks in view.marks.values() for finding in marks)
    lanes = dict.fromkeys(lane_of(view, code) for code in codes)
    return {
        "families": [(lane, lane_name(lane)) for lane in lanes],
        "patterns": [(code, view.name(code)) for code in codes],
    }


@handler
def page(
    session: Session,
    query: str = "",
    show: str = "all",
    period: int | None = None,
    columns: int = MOST_COLUMNS,
    at: int = -1,
    step: int | None = None,
    place: list[int] | None = None,
) -> dict[str, object]:
    """The page that holds a message (`place`), the part numbered `at`, or the stop a `step` from it."""
    view, latest, wanted = view_of(session), session.state(_Latest), Filters(query, show, period, columns)
    transcript = latest.transcript
    if transcript is None or transcript.view is not view or transcript.filters != wanted:
        transcript = latest.transcript = Transcript(view, wanted)
    if place:
        at = transcript.find((place[0], place[1]))
    elif step is not None:
        at = transcript.step(at, step)
    at = min(at, len(transcript.parts) - 1)
    first, quotes = max(at, 0) // PAGE * PAGE, quotes_of(view)
    return {
        "rows": [
            vars(row) | {"quoted": quotes.holds([row.stretch]), "someQuoted": quotes.holds_some(row.stretch)}
            for row in transcript.rows(first)
        ],
        "at": at,
        "first": first,
        "step": PAGE,
        "total": len(transcript.parts),
        "stops": len(transcript.stops),
        "stop": transcript.stops.index(at) + 1 if at in transcript.stops else None,
        "period": None
        if period is None
        else "".join(axis_of(view, columns).labels_inline[period : period + 1]),
    }
