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
from ..signals.wording import counted

_FOLLOWERS_SHOWN = 3


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="RUN", type=Path, help="the --out folder of a batch run")
    parser.add_argument(
        "--format",
        choices=["text", "json", *FORMATS],
        default="text",
        help="text and json are printed; the others are written into RUN",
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
        show([*_corpus(summary), *(f"Wrote {args.folder / name}.{args.format}" for name in SUMMARIES)])
    return 0


def _corpus(summary: Figures) -> Iterator[str]:
    yield (
        f"{counted(summary['conversations'], 'conversation')} of "
        f"{counted(summary['participants'], 'participant')}. "
        "These are counts of what the readers marked, errors included."
    )
    for name, remark in (
        ("repeats_left_out", "Conversations left out because their participant gave them twice"),
        ("synthetic", "Synthetic conversations, which describe no real chat"),
        ("claude_requests_unanswered", "Claude has read only part of the corpus. Requests unanswered"),
    ):
        if summary[name]:
            yield f"{remark}: {summary[name]:,}."


def _with_range(row: Figures, name: str, style: str) -> str:
    low, high = row[f"{name}_low"], row[f"{name}_high"]
    return figure(row[name], None if low is None else (low, high), style)


def _codes(summary: Figures) -> Iterator[str]:
    yield from table(
        "Prevalence: share of the speaker's messages, averaged over participants (95% interval)",
        ["code", "marked", "prevalence", "participants with 5 or more"],
        (
            [r["code"], r["marked"], _with_range(r, "prevalence", ".3f"), r["participants_with_five"]]
            for r in summary["prevalence"]
        ),
    )
    follows = summary["follows"]
    yield from table(
        f"What most often follows within {WITHIN} messages (95% interval over {summary['resampled']})",
        ["code", "then", "times", "rate", "base rate", "ratio"],
        (
            [
                *(row["code"], row["then"], f"{row['followed']} of {row['messages']}"),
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
        f"The chatbot's habits, over {habits['replies']:,} replies",
        ["habit", "figure"],
        [
            ["Questions per reply", figure(habits["questions_per_reply"])],
            ["Share of replies with a question", figure(habits["share_with_a_question"])],
            [f"Share that echo {ECHO_WORDS} or more of the person's words", figure(habits["share_echoing"])],
        ],
    )
    for kind, title in (("phrase", "Stock phrases"), ("opener", "Repeated openers")):
        rows = ([row["replies"], figure(row["share"], style=".3f"), row[kind]] for row in summary[f"{kind}s"])
        yield from table(title, ["replies", "share", kind], rows)
