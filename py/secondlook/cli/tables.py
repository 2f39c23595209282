"""`secondlook tables`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ..research.corpus.store import open_run
from ..research.corpus.writers import FORMATS, check_format, table_writer
from ..research.printing import figure, show, show_json, table
from ..research.scoring import Figures
from ..research.tables.follows import WITHIN
from ..research.tables.habits import ECHO_WORDS
from ..research.tables.summary import SUMMARIES, summarise
from ..wording import joined, t, tn

_FOLLOWERS_SHOWN = 3


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="RUN", type=Path, help=t("the --out folder of a batch run"))
    parser.add_argument(
        "--format",
        choices=["text", "json", *FORMATS],
        default="text",
        help=t("text and json are printed; the others are written into RUN"),
    )


def run(args: Namespace) -> int:
    check_format(args.format)
    with open_run(args.folder) as store:
        summary = summarise(store)
    if args.format == "json":
        show_json(summary)
    elif args.format == "text":
        show([*_corpus(summary), *_codes(summary), *_habits(summary)])
    else:
        for name, columns in SUMMARIES.items():
            with table_writer(args.folder, name, args.format, columns) as write:
                for row in summary[name]:
                    write(row)
        show(
            [
                *_corpus(summary),
                *(t("Wrote {file}", file=args.folder / f"{name}.{args.format}") for name in SUMMARIES),
            ]
        )
    return 0


def _corpus(summary: Figures) -> Iterator[str]:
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


def _with_range(row: Figures, name: str, style: str) -> str:
    low, high = row[f"{name}_low"], row[f"{name}_high"]
    return figure(row[name], None if low is None else (low, high), style)


def _codes(summary: Figures) -> Iterator[str]:
    yield from table(
        t("Prevalence: share of the speaker's messages, averaged over participants (95% interval)"),
        [
            t("column|code"),
            t("column|marked"),
            t("column|prevalence"),
            t("column|participants with 5 or more"),
        ],
        (
            [r["code"], r["marked"], _with_range(r, "prevalence", ".3f"), r["participants_with_five"]]
            for r in summary["prevalence"]
        ),
    )
    follows = summary["follows"]
    yield from table(
        t("What most often follows within {within} messages (95% interval over participants)", within=WITHIN)
        if summary["resampled"] == "participants"
        else t(
            "What most often follows within {within} messages (95% interval over conversations)",
            within=WITHIN,
        ),
        [
            t("column|code"),
            t("column|then"),
            t("column|times"),
            t("column|rate"),
            t("column|base rate"),
            t("column|ratio"),
        ],
        (
            [
                *(
                    row["code"],
                    row["then"],
                    t(
                        "{followed} of {messages}",
                        followed=str(row["followed"]),
                        messages=str(row["messages"]),
                    ),
                ),
                *(
                    _with_range(row, "rate", ".2f"),
                    figure(row["base_rate"]),
                    _with_range(row, "ratio", ".1f"),
                ),
            ]
            for at, row in enumerate(follows)
            if at < _FOLLOWERS_SHOWN or follows[at - _FOLLOWERS_SHOWN]["code"] != row["code"]
        ),
    )


def _habits(summary: Figures) -> Iterator[str]:
    (habits,) = summary["habits"]
    yield from table(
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
        rows = ([row["replies"], figure(row["share"], style=".3f"), row[kind]] for row in summary[kind + "s"])
        yield from table(title, [t("column|replies"), t("column|share"), column], rows)
