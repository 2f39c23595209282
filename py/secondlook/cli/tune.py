"""`secondlook tune`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ..backends.anthropic import Anthropic
from ..backends.base import Backend, ReadFailed
from ..codebook import load_codes
from ..models import InputError
from ..models.research import GoldRow
from ..readers.llm.notices import explain
from ..research.comparing import compare
from ..research.files import load_gold, require_writable, write_text
from ..research.gold import by_conversation
from ..research.printing import SYNTHETIC, figure, say, show, show_json
from ..research.scoring import Figures
from ..research.tuning.loop import Loop, Round, agreement
from ..research.tuning.parts import Gold, Parts, split
from ..wording import deferred, joined, t, tn
from . import llm, llm_flags
from .compare import table_of_changes
from .eval import UNKNOWN_CODES
from .tune_model import BackendModel

# What is set aside for the two readings of the held-out rows, against what they should cost.
_MARGIN = 1.5
_STOPS = {
    "rounds": deferred("Stopped after the last round."),
    "plateau": deferred("Stopped, since agreement no longer rises."),
    "no-errors": deferred("Stopped, since no error is left to learn from."),
    "limit": deferred("Stopped at the spending limit."),
    "failure": deferred("Stopped, since the model could not be asked."),
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", type=Path, help=t("ground truth, as JSON Lines"))
    parser.add_argument(
        "--out", metavar="FILE", type=Path, help=t("for the best prompt (default: a new tuned-prompt-N.md)")
    )
    for name, default, what in (
        ("rounds", 8, t("the most revisions to try")),
        ("patience", 3, t("stop after so many in a row without a gain")),
        ("seed", 0, t("decides how the ground truth is split")),
    ):
        help = t("{what} (default: {default})", what=what, default=default)
        parser.add_argument(f"--{name}", metavar="N", type=int, default=default, help=help)
    parser.add_argument("--format", choices=["text", "json"], default="text")
    llm_flags.add_model_options(parser)


def run(args: Namespace) -> int:
    backend = _backend(args)
    gold, prompt = _usable(load_gold(args.gold)), llm.chosen_prompt(args.prompt)
    parts, model = split(gold, args.seed), BackendModel(backend, args.mask)
    out = args.out or next(path for n in count(1) if not (path := Path(f"tuned-prompt-{n}.md")).exists())
    if out.exists():
        raise InputError(t("{file} already exists. Name a new file.", file=out))
    require_writable(out)
    llm.say_masked(args.mask, (row.text for row in gold.values()))
    if isinstance(backend, Anthropic):
        say(t("Each round reads up to 70% of the rows. The estimate is for one reading of them all."))
        llm.require_limit([model.reading(prompt, list(gold.values()))], backend, args.max_cost)
    try:
        result = _tune(model, backend, parts, prompt, out, args)
    finally:
        llm.say_remarks(backend)
    result["synthetic"] = any(row.synthetic for row in gold.values())
    if args.format == "json":
        show_json(result)
    else:
        show(_text(result))
    return 0 if result["held_out"] and result["stopped"] != "failure" else 1


def _backend(args: Namespace) -> Backend:
    backend = llm_flags.chosen_model(args)
    if not backend:
        raise InputError(t("Name the model: --claude, or --llm with --llm-model."))
    for name in ("rounds", "patience"):
        if getattr(args, name) < 1:
            raise InputError(t("--{name} must be {least} or more.", name=name, least=1))
    return backend


def _usable(gold: Gold) -> Gold:
    """Real rows if there are any, with the labels that a language model can give."""
    known, real = load_codes().keys(), {line: row for line, row in gold.items() if not row.synthetic}
    if unknown := {code for row in gold.values() for code in row.present + row.absent} - known:
        say(UNKNOWN_CODES(unknown=", ".join(sorted(unknown))))
    return {
        line: row.model_copy(
            update={side: [c for c in getattr(row, side) if c in known] for side in ("present", "absent")}
        )
        for line, row in (real or gold).items()
    }


def _tune(
    model: BackendModel, backend: Backend, parts: Parts, prompt: str, out: Path, args: Namespace
) -> Figures:
    shown, deciding, held_out = (list(part.values()) for part in parts)
    first = model.reading(prompt, deciding)
    llm.run(first)
    first.require_scorable()
    loop = Loop(model, shown, deciding, prompt, start := agreement(deciding, first.found()), args.seed)

    def after_round(round: Round) -> None:
        write_text(out, loop.prompt)
        say(_about_round(len(loop.rounds), round))

    write_text(out, prompt)
    say(
        t(
            "Kappa on the deciding rows starts at {kappa}. The best prompt is kept in {file}.",
            kappa=figure(start),
            file=out,
        )
    )
    if isinstance(backend, Anthropic):
        backend.limit -= 2 * _MARGIN * backend.spent() * _times_as_much(held_out, deciding)
    try:
        stopped = loop.run(args.rounds, args.patience, after_round)
    except ReadFailed as failure:
        stopped = "limit" if failure.id == "limit" else "failure"
        if stopped == "failure":
            say(joined(explain(backend.title, failure)))
    if isinstance(backend, Anthropic):
        backend.limit = args.max_cost
    return {
        "prompt": str(out),
        "stopped": stopped,
        "lines": {name: list(part) for name, part in parts._asdict().items()},
        "deciding_kappa": {"before": start, "after": loop.kappa},
        "rounds": [each._asdict() for each in loop.rounds],
        "held_out": _on_held_out(model, backend, parts.held_out, prompt, loop.prompt),
    }


def _times_as_much(rows: list[GoldRow], others: list[GoldRow]) -> float:
    """Cost grows with the number of requests, and with their text."""
    texts = [max(1, sum(len(row.text) for row in each)) for each in (rows, others)]
    return max(len(by_conversation(rows)) / len(by_conversation(others)), texts[0] / texts[1])


def _on_held_out(
    model: BackendModel, backend: Backend, gold: Gold, before: str, after: str
) -> Figures | None:
    try:
        found = {prompt: model.read(prompt, list(gold.values())) for prompt in dict.fromkeys((before, after))}
    except ReadFailed as failure:
        say(joined(explain(backend.title, failure)))
        return None
    old, new = found[before], found[after]
    return None if old is None or new is None else compare(gold, old, new)


def _about_round(number: int, round: Round) -> str:
    if round.kappa is None:
        return t("Round {number}: the model gave no revision that could be used.", number=number)
    codes, kappa = ", ".join(round.codes), figure(round.kappa)
    if round.kept:
        return t(
            "Round {number}: kept, with kappa {kappa} ({codes}).", number=number, kappa=kappa, codes=codes
        )
    return t(
        "Round {number}: dropped, with kappa {kappa} ({codes}).", number=number, kappa=kappa, codes=codes
    )


def _text(result: Figures) -> Iterator[str]:
    if result["synthetic"]:
        yield SYNTHETIC()
    kept = sum(each["kept"] for each in result["rounds"])
    outcome = tn("{count} revision was kept.", "{count} revisions were kept.", count=kept)
    yield joined([_STOPS[result["stopped"]](), outcome, t("Wrote {file}", file=result["prompt"])])
    if kept:
        yield t("Read it before you share it: the model may have copied words from the messages.")
    if not result["held_out"]:
        yield t("The held-out rows could not be read, so the prompt is unmeasured.")
        return
    pooled = result["held_out"]["pooled"]
    yield tn(
        "On {count} row that the loop never saw, kappa went from {before} to {after}: {change}.",
        "On {count} rows that the loop never saw, kappa went from {before} to {after}: {change}.",
        count=len(result["lines"]["held_out"]),
        before=figure(pooled["before"]["kappa"]),
        after=figure(pooled["after"]["kappa"]),
        change=figure(pooled["difference"]["kappa"], pooled["intervals"]["kappa"], "+.2f"),
    )
    if kept:
        yield from table_of_changes(result["held_out"], t("the first prompt"), result["prompt"])
