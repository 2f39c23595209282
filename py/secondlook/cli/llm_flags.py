"""The flags that choose a language model. Its code is imported only once one is chosen."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ..models import InputError
from ..wording import deferred, t

if TYPE_CHECKING:
    from ..backends.base import Backend

NOTHING_SENT = deferred("Nothing was sent. Add --max-cost DOLLARS to send the text to Anthropic.")
_CONTEXT_TOKENS = 8192
_TIMEOUT_SECONDS = 600


def add_claude(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--claude",
        action="store_true",
        help=t("also send the text to Anthropic's Claude (needs ANTHROPIC_API_KEY)"),
    )


def add_mask(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--mask",
        metavar="NAMES",
        action="append",
        default=[],
        help=t("names to hide from the model, with commas between; emails and phone numbers always are"),
    )


def add_server(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--llm",
        metavar="URL",
        help=t("send the text to this OpenAI-compatible server, such as http://127.0.0.1:11434/v1"),
    )
    parser.add_argument("--llm-model", metavar="NAME", help=t("the model's name on that server"))
    parser.add_argument(
        "--llm-context",
        metavar="TOKENS",
        type=int,
        help=t("the size of its context (default: {size})", size=str(_CONTEXT_TOKENS)),
    )
    parser.add_argument(
        "--llm-timeout",
        metavar="SECONDS",
        type=int,
        help=t("the longest wait for an answer (default: {seconds})", seconds=_TIMEOUT_SECONDS),
    )


def add_spending_limit(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--max-cost",
        metavar="DOLLARS",
        type=amount,
        help=t("the most that Claude may cost in all; without it you get an estimate, and nothing is sent"),
    )


def add_model_options(parser: ArgumentParser) -> None:
    """For `batch` and `tune`."""
    add_claude(parser)
    add_server(parser)
    add_mask(parser)
    add_spending_limit(parser)
    parser.add_argument("--prompt", metavar="FILE", type=Path, help=t("another prompt than ours"))


def chosen_model(args: Namespace) -> "Backend | None":
    backend = chosen_backend(args)
    if args.max_cost is not None and not args.claude:
        raise InputError(t("Spending limits (--max-cost) need --claude."))
    if args.prompt and not backend:
        raise InputError(t("--prompt needs --claude or --llm."))
    return backend


def amount(text: str) -> float:
    if not 0 <= (dollars := float(text)) < math.inf:
        raise ArgumentTypeError(t("must be an amount in US dollars"))
    return dollars


def chosen_backend(args: Namespace) -> "Backend | None":
    """For the commands that take --claude or --llm. Call it first, so that a wrong flag costs no work."""
    if args.claude and args.llm is not None:
        raise InputError(t("Give --claude or --llm, not both."))
    backend = server(args)
    if args.claude:
        from ..backends.anthropic import Anthropic

        backend = Anthropic()
    if args.mask and not backend:
        raise InputError(t("--mask hides names from a language model, so it needs --claude or --llm."))
    return backend


def server(args: Namespace) -> "Backend | None":
    numbers = [each for each in (args.llm_context, args.llm_timeout) if each is not None]
    if args.llm is None:
        if numbers or args.llm_model is not None:
            raise InputError(t("--llm-model, --llm-context and --llm-timeout need --llm URL."))
        return None
    if not (args.llm_model and args.llm_model.strip() and args.llm_model.isprintable()):
        raise InputError(t("--llm needs --llm-model, with the model's name on that server."))
    if not all(0 < each < 10**9 for each in numbers):
        raise InputError(t("--llm-context and --llm-timeout must be from 1 to 999,999,999."))
    from ..backends.openai import OpenAICompatible
    from ..readers.llm.prompt import system_prompt

    context, timeout = args.llm_context or _CONTEXT_TOKENS, args.llm_timeout or _TIMEOUT_SECONDS
    backend = OpenAICompatible(args.llm.strip(), args.llm_model, context, timeout)
    # Refuses a context that the prompt would not fit.
    backend.window_bytes(system_prompt())
    return backend
