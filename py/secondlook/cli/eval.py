"""`secondlook eval`."""

from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from ..codebook import load_codes
from ..device import device_readers
from ..models import InputError
from ..models.research import GoldRow, HistoryEntry
from ..pipeline import Settings
from ..research import history, versions
from ..research.files import load_gold, refuse_overwriting, require_writable, write_gold, write_text
from ..research.gold import Found, apart
from ..research.printing import SYNTHETIC, figure, printable, say, show, show_json, table
from ..research.scoring import Figures, evaluate
from ..wording import deferred, t, tn
from . import llm_flags
from .options import add_finding_options

_LEVELS = {
    "conversation_level": deferred("Pattern found in the conversation"),
    "codes": deferred("On the right message"),
    "passage_level": deferred("On the right passage"),
}
UNKNOWN_CODES = deferred("Our readers do not know these codes, so cannot find them: {unknown}.")
_LINES_NAMED = 12
_QUOTED_CHARACTERS = 200


def add_gold_options(parser: ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", type=Path, help=t("ground truth, as JSON Lines"))
    parser.add_argument("--format", choices=["text", "json"], default="text")
    parser.add_argument("--quotes", action="store_true", help=t("list every row concerned, with its text"))
    llm_flags.add_server(parser)
    llm_flags.add_mask(parser)
    llm_flags.add_spending_limit(parser)
    add_finding_options(parser)


def add_arguments(parser: ArgumentParser) -> None:
    add_gold_options(parser)
    parser.add_argument("--reader", help=versions.choices())
    parser.add_argument(
        "--save", metavar="FILE", type=Path, help=t("keep the reader's output, for `compare`")
    )
    parser.add_argument("--history", metavar="FILE", type=Path, help=t("add the scores to this file"))
    parser.add_argument("--label", metavar="NAME", help=t("this version's name in the history"))
    parser.add_argument("--plot", metavar="FILE", type=Path, help=t("plot the history, as an HTML page"))


def read_with(readers: list[str], gold: dict[int, GoldRow], args: Namespace) -> dict[str, Found]:
    settings = Settings(
        codes=load_codes(*args.codebook), readers=device_readers(), include_uncertain=args.include_uncertain
    )
    models = [
        reader for reader in dict.fromkeys(readers) if reader.partition(":")[0] in versions.LANGUAGE_MODELS
    ]
    server, names = llm_flags.server(args), {reader.partition(":")[0] for reader in models}
    if bool(server) != ("llm" in names):
        raise InputError(t("The reader llm needs --llm and --llm-model, and no other reader takes them."))
    if args.mask and not models:
        raise InputError(t("--mask needs the reader claude or llm."))
    if args.max_cost is not None and "claude" not in names:
        raise InputError(t("--max-cost needs the reader claude."))
    labelled = {code for row in gold.values() for code in row.present + row.absent}
    if set(readers) & set(versions.NAMES) and (unknown := labelled - settings.codes.keys()):
        say(UNKNOWN_CODES(unknown=", ".join(sorted(unknown))))
    # Language models go last, so that a mistake in another reader costs nothing.
    found = {reader: versions.find(reader, gold, settings) for reader in readers if reader not in models}
    if models:
        from .llm import read_gold

        answers = read_gold(models, list(gold.values()), server, settings, args)
        found.update(zip(models, answers, strict=True))
    return found


def run(args: Namespace) -> int:
    gold = load_gold(args.gold)
    if (args.plot or args.label) and not args.history:
        raise InputError(t("--label and --plot need --history."))
    reader = args.reader or ("default" if args.llm is None else "llm")
    _check_outputs(reader, args)
    # Read first, so that a faulty history costs no reading.
    earlier = history.read_history(args.history) if args.history else []
    found = read_with([reader], gold, args)[reader]
    if args.save:
        write_gold(args.save, versions.as_rows(list(gold.values()), found))
    if args.history:
        _add_to_history(earlier, gold, found, reader, args)
    real, synthetic = (evaluate(*apart(gold, found, synthetic=side)) for side in (False, True))
    if args.format == "json":
        show_json(real | ({"synthetic": synthetic} if synthetic["rows"] else {}))
        return 0
    lines = [*_text(real, gold, args.quotes)] if real["rows"] else []
    show([*lines, *(["", SYNTHETIC(), *_text(synthetic, gold, args.quotes)] if synthetic["rows"] else [])])
    return 0


def _check_outputs(reader: str, args: Namespace) -> None:
    """Before the reading, which may be long and paid for."""
    taken = [args.gold, *versions.files_of(reader)]
    taken += [file for folder in args.codebook for file in folder.glob("*.toml")]
    for output in filter(None, (args.save, args.history, args.plot)):
        require_writable(output, appending=output is args.history)
        refuse_overwriting(output, taken)
        taken.append(output)


def _add_to_history(
    earlier: list[HistoryEntry], gold: dict[int, GoldRow], found: Found, reader: str, args: Namespace
) -> None:
    """The real rows' scores, if any are labelled."""
    synthetic = all(row.synthetic for row in gold.values() if row.present or row.absent)
    rows, found = apart(gold, found, synthetic=synthetic)
    label = printable(args.label or f"v{len(earlier) + 1}")
    named = printable(f"{reader} {args.llm_model or ''}")
    entry = history.entry_for(list(rows.values()), found, label, named, datetime.now(UTC))
    history.append(args.history, entry)
    if args.plot:
        write_text(args.plot, history.as_page([*earlier, entry]))
        say(t("Wrote {file}", file=args.plot))


def _text(result: Figures, gold: dict[int, GoldRow], quotes: bool) -> Iterator[str]:
    yield tn(
        "{count} row. In brackets: 95% bootstrap intervals. A dash: undefined.",
        "{count} rows. In brackets: 95% bootstrap intervals. A dash: undefined.",
        count=result["rows"],
    )
    counts, measures = ["tp", "fp", "fn", "tn"], ["precision", "recall", "f1", "kappa"]
    for key, title in _LEVELS.items():
        if key == "conversation_level" and all(row.turn is None for row in gold.values()):
            yield from ("", title(), "  " + t("Each row stands alone, so this equals the next table."))
        elif key == "passage_level" and not result[key]:
            yield from ("", title(), "  " + t("The ground truth marks no passages."))
        else:
            rows = (
                [code, *(f[name] for name in counts), *(figure(f[m], f["intervals"][m]) for m in measures)]
                for code, f in result[key].items()
                if f["f1"] is not None
            )
            yield from table(title(), [t("column|code"), *counts, *measures], rows)
    if unused := sum(f["f1"] is None for f in result["codes"].values()):
        yield from (
            "",
            tn(
                "Not listed: {count} code that neither side marked anywhere.",
                "Not listed: {count} codes that neither side marked anywhere.",
                count=unused,
            ),
        )
    yield from list_rows(t("Misses"), result["misses"], (t("false alarm"), t("missed")), gold, quotes)


def list_rows(
    title: str, entries: list[Figures], words: tuple[str, str], gold: dict[int, GoldRow], quotes: bool
) -> list[str]:
    """`words` name an entry whose code is absent, and one whose code is present."""
    if quotes:
        rows = (
            [e["line"], e["code"], words[e["present"]], printable(gold[e["line"]].text)[:_QUOTED_CHARACTERS]]
            for e in entries
        )
        return table(title, [t("column|line"), t("column|code"), t("column|what"), t("column|text")], rows)
    lines: dict[tuple[str, str], list[str]] = defaultdict(list)
    for entry in entries:
        lines[entry["code"], words[entry["present"]]].append(str(entry["line"]))
    return table(
        t("{title} (--quotes lists them all, with their text)", title=title),
        [t("column|code"), t("column|what"), t("column|rows"), t("column|lines")],
        (
            [*key, len(at), " ".join(at[:_LINES_NAMED]) + " ..." * (len(at) > _LINES_NAMED)]
            for key, at in sorted(lines.items())
        ),
    )
