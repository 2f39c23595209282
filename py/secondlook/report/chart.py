"""Draws the timeline, once for both the page and the printed report."""

from collections.abc import Iterable, Sequence

from ..wording import duration, joined, number, t, tn
from .markup import Node, node
from .timeline import QUIET_LANES, Milestone, Timeline

_HOUR_LABELS = ("0:00", "6:00", "12:00", "18:00")
_SHADES = 4
# So that a single message still shows.
_LOWEST_BAR = 0.06


def chart(timeline: Timeline) -> Node:
    columns = timeline.columns
    ticks = (
        [columns[0], columns[len(columns) // 2], columns[-1]]
        if len(columns) > 8
        else [columns[0], columns[-1]]
    )
    ends = node("div.axis", *(node("span", column.label) for column in ticks))
    rows = _time_rows(timeline)
    if timeline.events:
        rows.append(
            _pins(t("Life events"), [(event.letter, event) for event in timeline.events], len(columns))
        )
    rows += _lane_rows(timeline)
    if longest := max(column.reply_words for column in columns):
        bars = _bars([column.reply_words for column in columns], longest, t("Typical reply length"))
        typical = tn("typically up to {count} word", "typically up to {count} words", count=longest)
        rows.append(_row("length", t("Reply length"), typical, bars))
    if timeline.names:
        numbered = [(str(rank), name) for rank, name in enumerate(timeline.names, 1)]
        rows.append(_pins(t("Chatbot’s words, taken up"), numbered, len(columns)))
    return node("div.chart", ends, *rows, ends)


def note(timeline: Timeline) -> str:
    step, undrawn = timeline.step, timeline.undrawn
    if timeline.dated:
        text = tn("Each column is one day.", "Each column is {count} days.", count=step)
    else:
        text = tn("Each column is one message.", "Each column is {count} messages.", count=step)
    left_out = tn(
        "Not drawn, for lack of times: {count} message.",
        "Not drawn, for lack of times: {count} messages.",
        count=undrawn,
    )
    return joined([text, left_out]) if undrawn else text


def _row(kind: str, title: str, note: str, *plot: Node) -> Node:
    heading = node("div.row-title", node("b", title), " ", node("span", note))
    return node(f"div.row.{kind}", heading, node("div.plot", *plot))


def _time_rows(timeline: Timeline) -> list[Node]:
    totals = [sum(column.minutes_by_hour) for column in timeline.columns]
    if not any(totals):
        return []
    most = max(max(column.minutes_by_hour) for column in timeline.columns)
    shades: dict[int, list[str]] = {}
    for x, column in enumerate(timeline.columns):
        for hour, minutes in enumerate(column.minutes_by_hour):
            if minutes:
                shade = min(_SHADES, 1 + int(_SHADES * minutes / most))
                shades.setdefault(shade, []).append(_rectangle(x, hour, 1))
    paths = [node("path", d="".join(cells), opacity=f"{shade / _SHADES}") for shade, cells in shades.items()]
    hours = node("div.hours", *(node("span", label) for label in _HOUR_LABELS), aria_hidden="true")
    time = duration(max(totals) / 60)
    up_to = tn("up to {time} in a day", "up to {time} in {count} days", count=timeline.step, time=time)
    note = up_to if round(max(totals)) else time
    return [
        _row("time", t("Time spent"), note, _bars(totals, max(totals), t("Time spent"))),
        _row(
            "clock",
            t("Time of day"),
            t("shaded by time spent"),
            _svg(paths, len(totals), 24, t("Hours")),
            hours,
        ),
    ]


def _lane_rows(timeline: Timeline) -> list[Node]:
    # One scale for all lanes, so that they can be compared. Everyday praise would flatten the rest.
    counts = {lane: [column.marked[lane] for column in timeline.columns] for lane in timeline.lanes}
    most = max((max(values) for lane, values in counts.items() if lane != "everyday"), default=1)
    rows = []
    for lane, first in timeline.lanes.items():
        note = tn(
            "{count} message, from {when}",
            "{count} messages, from {when}",
            count=sum(counts[lane]),
            when=first.when_inline,
        )
        bars = _bars(counts[lane], max(1, most, *counts[lane]), first.text)
        rows.append(_row("lane.quiet" if lane in QUIET_LANES else "lane", first.text, note, bars))
    return rows


def _bars(values: Sequence[float], most: float, name: str) -> Node:
    heights = [(x, max(_LOWEST_BAR, value / most)) for x, value in enumerate(values) if value]
    path = "".join(_rectangle(x, 1 - height, height) for x, height in heights)
    return _svg([node("path", d=path)], len(values), 1, name)


def _rectangle(x: int, y: float, height: float) -> str:
    return f"M{x + 0.1:g} {y:.3f}h.8v{height:.3f}h-.8z"


def _svg(paths: Iterable[Node], width: int, height: int, name: str) -> Node:
    label = t("{name}, as a chart", name=name)
    box = f"0 0 {width} {height}"
    return node("svg", *paths, viewBox=box, preserveAspectRatio="none", role="img", aria_label=label)


def _pins(title: str, pins: list[tuple[str, Milestone]], width: int) -> Node:
    signs: dict[int, list[str]] = {}
    for sign, milestone in pins:
        if milestone.column is not None:
            signs.setdefault(milestone.column, []).append(sign)
    shapes = []
    for column, own in signs.items():
        x = f"{100 * (column + 0.5) / width:.2f}%"
        shapes += [
            node("circle", cx=x, cy="11", r="9"),
            node("text", own[0] + "+" * (len(own) > 1), x=x, y="15"),
        ]
    key = [
        node("li", node("b", sign), " ", node("bdi", pin.text), " ", node("span", pin.when))
        for sign, pin in pins
    ]
    return _row("pins", title, "", node("svg", *shapes, aria_hidden="true"), node("ul", *key))


def table(timeline: Timeline) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The chart's text equivalent: headings, and the cells of each column that has messages."""
    headings = [
        t("When"),
        t("Messages"),
        *[t("Time spent"), t("Hours")] * timeline.dated,
        t("Words in a typical reply"),
    ]
    headings += [first.text for first in timeline.lanes.values()]
    rows = []
    for x, column in enumerate(timeline.columns):
        if column.messages or any(column.minutes_by_hour):
            time = [duration(sum(column.minutes_by_hour) / 60), _hours(column.minutes_by_hour)]
            marked = [str(column.marked[lane]) for lane in timeline.lanes]
            cells = [number(column.messages), *time * timeline.dated, number(column.reply_words), *marked]
            rows.append((x, [column.label, *cells]))
    return headings, rows


def _hours(minutes: list[float]) -> str:
    runs: list[list[int]] = []
    for hour in (hour for hour in range(24) if minutes[hour]):
        if runs and runs[-1][1] == hour:
            runs[-1][1] += 1
        else:
            runs.append([hour, hour + 1])
    return ", ".join(f"{start:02}:00–{end:02}:00" for start, end in runs)
