"""A run's tables in words, for the terminal and for the page with plots."""

from collections.abc import Callable, Iterator

from ...report.markup import Node, node
from ...wording import deferred, joined, t, tn
from ..bootstrap import Interval
from ..plots import Point, dot_plot, page, plain_axis, ratio_axis, section
from ..printing import Table, figure
from ..scoring import Figures
from .follows import WITHIN
from .habits import ECHO_WORDS

PUBLISHED = deferred(
    "The published figures are those of Moore et al., for 19 people who reported harm. Their reader was a "
    "language model and differs from ours, so a gap may come from the readers and not from the chats."
)
VERBATIM = deferred(
    "Stock phrases, openers and models' names come straight from the chats, and may hold a person's name or "
    "number. Read them before you pass this on, or use `secondlook share`."
)
_FOLLOWERS_SHOWN = 3

Shown = tuple[Table, Node | None]


def as_text(summary: Figures) -> list[str]:
    return [*about_corpus(summary), *(line for table, _ in _tables(summary) for line in table.lines())]


def as_page(summary: Figures) -> str:
    """A page gets passed around, so it shows no words that only one participant's chats hold."""
    common = {"phrases": summary["common_phrases"], "openers": summary["common_openers"]}
    sections = (section(table, plot) for table, plot in _tables(summary | common))
    left_out = t("This page leaves out phrases and openers that only one participant's chats hold.")
    notes = (*about_corpus(summary), joined([VERBATIM(), left_out]))
    return page(t("Tables of a Second Look run"), *(node("p", line) for line in notes), *sections)


def about_corpus(summary: Figures) -> Iterator[str]:
    yield joined(
        [
            tn(
                "{count} conversation of {participants}.",
                "{count} conversations of {participants}.",
                count=summary["conversations"],
                participants=tn("{count} participant", "{count} participants", count=summary["participants"]),
            ),
            t("These are counts of what the readers marked, errors included."),
        ]
    )
    for name, remark in (
        ("repeats_left_out", t("Conversations left out because their participant gave them twice")),
        ("synthetic", t("Synthetic conversations, which describe no real chat")),
        ("claude_requests_unanswered", t("The model has read only part of the corpus. Requests unanswered")),
    ):
        if summary[name]:
            yield f"{remark}: {summary[name]:,}."


def _tables(summary: Figures) -> Iterator[Shown]:
    yield _prevalence(summary["prevalence"])
    yield _categories(summary["categories"])
    yield _chatbots(summary["categories_by_chatbot"])
    yield _length(summary["length"], _resampled(summary))
    yield _follows(summary["follows"], _resampled(summary)), None
    yield from ((table, None) for table in _habits(summary))


def _resampled(summary: Figures) -> str:
    if summary["resampled"] == "participants":
        return t("In brackets: 95% intervals over participants.")
    return t("In brackets: 95% intervals over conversations, since there are too few participants.")


def _interval(row: Figures, name: str) -> Interval | None:
    low, high = row[f"{name}_low"], row[f"{name}_high"]
    return None if low is None else (low, high)


def _with_range(row: Figures, name: str, style: str) -> str:
    return figure(row[name], _interval(row, name), style)


def _points(rows: list[Figures], name: str, other: str, label: Callable[[Figures], str]) -> list[Point]:
    known = (row for row in rows if row[name] is not None)
    return [Point(label(row), row[name], _interval(row, name), row.get(other)) for row in known]


def _shares(rows: list[Figures], label: Callable[[Figures], str], key: str = "") -> Node:
    points = _points(rows, "prevalence", "published", label)
    return dot_plot(points, plain_axis(points), joined([t("Share of messages, with its 95% interval."), key]))


def _prevalence(rows: list[Figures]) -> Shown:
    table = Table(
        t("Prevalence: share of the speaker's messages, averaged over participants (95% interval)"),
        [
            t("column|code"),
            t("column|marked"),
            t("column|prevalence"),
            t("column|published"),
            t("column|participants with 5 or more"),
        ],
        [
            [
                *(row["code"], row["marked"], _with_range(row, "prevalence", ".3f")),
                *(figure(row["published"], style=".3f"), row["participants_with_five"]),
            ]
            for row in rows
        ],
        PUBLISHED(),
    )
    return table, _shares(rows, lambda row: row["code"], t("A ring is the published figure."))


def _categories(rows: list[Figures]) -> Shown:
    table = Table(
        t("Categories: share of messages with any of their codes (95% interval)"),
        [t("column|category"), t("column|speaker"), t("column|marked"), t("column|prevalence")],
        [
            [row["category"], row["role"], row["marked"], _with_range(row, "prevalence", ".3f")]
            for row in rows
        ],
    )
    return table, _shares(rows, lambda row: f"{row['category']}, {row['role']}")


def _chatbots(every: list[Figures]) -> Shown:
    rows = sorted((row for row in every if row["role"] == "assistant"), key=lambda row: row["category"])
    table = Table(
        t("By chatbot and model: share of replies in each category (95% interval)"),
        [
            *(t("column|category"), t("column|chatbot"), t("column|model")),
            *(t("column|participants"), t("column|replies"), t("column|prevalence")),
        ],
        [
            [
                *(row[name] for name in ("category", "chatbot", "model", "participants", "messages")),
                _with_range(row, "prevalence", ".3f"),
            ]
            for row in rows
        ],
        t("Different people use each chatbot, so a gap need not be the model's doing."),
    )
    return table, _shares(rows, lambda row: f"{row['category']}: {row['chatbot']}, {row['model']}")


def _length(rows: list[Figures], resampled: str) -> Shown:
    meaning = t(
        "At 2, twice as many messages are left as after an unmarked message. This shows no cause. If only "
        "one of the two ratios differs from 1, the code may merely come early or late."
    )
    table = Table(
        t("How much longer a conversation goes on after a code"),
        [
            *(t("column|code"), t("column|marked")),
            *(t("column|ratio at the same turn"), t("column|at the same share of the way")),
        ],
        [
            [
                row["code"],
                row["messages"],
                *(_with_range(row, way, ".2f") for way in ("ratio", "ratio_by_share")),
            ]
            for row in rows
        ],
        joined([meaning, resampled]),
    )
    points = _points(rows, "ratio", "ratio_by_share", lambda row: row["code"])
    key = t("Ratio at the same turn, with its 95% interval. A ring is that at the same share of the way.")
    return table, dot_plot(points, ratio_axis(points), key)


def _follows(rows: list[Figures], resampled: str) -> Table:
    return Table(
        t("What most often follows within {within} messages", within=WITHIN),
        [
            *(t("column|code"), t("column|then"), t("column|times")),
            *(t("column|rate"), t("column|base rate"), t("column|ratio")),
        ],
        [
            [
                *(row["code"], row["then"]),
                t("{followed} of {messages}", followed=str(row["followed"]), messages=str(row["messages"])),
                *(
                    _with_range(row, "rate", ".2f"),
                    figure(row["base_rate"]),
                    _with_range(row, "ratio", ".1f"),
                ),
            ]
            for at, row in enumerate(rows)
            if at < _FOLLOWERS_SHOWN or rows[at - _FOLLOWERS_SHOWN]["code"] != row["code"]
        ],
        resampled,
    )


def _habits(summary: Figures) -> Iterator[Table]:
    (habits,) = summary["habits"]
    yield Table(
        tn(
            "The chatbot's habits, over {count} reply",
            "The chatbot's habits, over {count} replies",
            count=habits["replies"],
        ),
        [t("column|habit"), t("column|figure")],
        [
            [t("Questions per reply"), figure(habits["questions_per_reply"])],
            [t("Share of replies with a question"), figure(habits["share_with_a_question"])],
            [
                t("Share that echo {echo_words} or more of the person's words", echo_words=ECHO_WORDS),
                figure(habits["share_echoing"]),
            ],
        ],
    )
    for kind, title, column in (
        ("phrase", t("Stock phrases"), t("column|phrase")),
        ("opener", t("Repeated openers"), t("column|opener")),
    ):
        rows = [[row["replies"], figure(row["share"], style=".3f"), row[kind]] for row in summary[kind + "s"]]
        yield Table(title, [t("column|replies"), t("column|share"), column], rows)
