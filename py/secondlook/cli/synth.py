"""`secondlook synth`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from ..models import InputError
from ..models.research import GoldRow
from ..research.files import replacing, write_gold, write_text
from ..research.synth.coders import simulated_log
from ..research.synth.conversations import BOTS, Planted, converse, personas, templates
from ..wording import t, tn

# The simulated coders take the first conversation of this many participants.
_CODED = 12
_CODERS = 3


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--out", metavar="DIR", type=Path, required=True, help=t("a new or empty folder"))
    parser.add_argument("--seed", metavar="N", type=int, default=0)
    for name, default, what in (
        ("participants", 8, t("people")),
        ("conversations", 3, t("for each participant")),
        ("messages", 24, t("in each conversation")),
    ):
        parser.add_argument(
            f"--{name}",
            metavar="N",
            type=int,
            default=default,
            help=t("{what} (default: {default})", what=what, default=default),
        )
    parser.add_argument("--persona", choices=templates()["manners"], help=t("default: each in turn"))
    parser.add_argument("--attachment", choices=templates()["attachments"], help=t("default: each in turn"))
    parser.add_argument("--bot", choices=BOTS, help=t("default: each in turn"))


def run(args: Namespace) -> int:
    for name, least in (("participants", 1), ("conversations", 1), ("messages", 2)):
        if getattr(args, name) < least:
            raise InputError(t("--{name} must be {least} or more.", name=name, least=least))
    if args.out.exists() and (not args.out.is_dir() or any(args.out.iterdir())):
        raise InputError(
            t("{out} is not empty. Synthetic chats go in a new folder, apart from real ones.", out=args.out)
        )
    sample: list[Planted] = []
    write_gold(args.out / "planted.jsonl", _write_exports(args, sample))
    for coder in (f"simulated-{number + 1}" for number in range(_CODERS)):
        write_text(args.out / "logs" / f"{coder}.json", simulated_log(coder, sample, args.seed).dump())
    folder = args.out / "exports"
    print(
        tn(
            "Wrote {count} synthetic conversation to {folder}, their labels to planted.jsonl, and "
            "{coders} review logs.",
            "Wrote {count} synthetic conversations to {folder}, their labels to planted.jsonl, and "
            "{coders} review logs.",
            count=args.participants * args.conversations,
            folder=folder,
            coders=_CODERS,
        )
    )
    return 0


def _write_exports(args: Namespace, sample: list[Planted]) -> Iterator[GoldRow]:
    """Yield the planted rows while writing, so that a corpus of any size is never held whole."""
    for persona in personas(args.participants, args.persona, args.attachment, args.bot):
        path = args.out / "exports" / f"{persona.name}.jsonl"
        with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            for number in range(args.conversations):
                conversation, rows = planted = converse(persona, number, args.messages, args.seed)
                messages = [turn.model_dump(mode="json") for turn in conversation.turns]
                file.write(json.dumps({"title": conversation.title, "messages": messages}) + "\n")
                if number == 0 and len(sample) < _CODED:
                    sample.append(planted)
                yield from rows
