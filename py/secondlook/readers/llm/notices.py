"""Says how a read went: what was sent, what was read, what went wrong and what to do about it."""

from collections.abc import Callable, Collection
from itertools import groupby
from math import ceil

from ...backends.base import ReadFailed
from ...models import ConversationReport
from ...models.llm import Coverage
from ...wording import deferred, joined, listed, number, t, tn
from .windows import turns_left

_SOON = deferred("Try again in a few minutes.")
_TOMORROW = deferred("Try again tomorrow.")
# By failure: what happened, and what to do when the service named no time.
_REASONS: dict[str, tuple[Callable[..., str], Callable[..., str]]] = {
    "unavailable": (deferred("{model} is busy or unavailable."), _SOON),
    "malformed": (deferred("{model}'s answer could not be understood."), _SOON),
    "refused": (
        deferred("{model} declined to read some of the text."),
        deferred("You can try again now; it may decline again."),
    ),
    "invalid": (
        deferred("The request to {model} was turned down as invalid."),
        deferred("The same request would fail again."),
    ),
    "rejected": (deferred("The request to {model} was turned down."), _SOON),
    "cancelled": (
        deferred("You cancelled the read by {model}."),
        deferred("You can try again whenever you like."),
    ),
    "timeout": (deferred("{model} took too long to answer."), _SOON),
    "offline": (
        deferred("{model} could not be reached, or the connection was cut."),
        deferred("Try again when you are back online."),
    ),
    "cut-off": (deferred("{model}'s answer was cut off, even for a short passage."), _SOON),
    # The site's function.
    "allowance": (deferred("You have reached this site's limit on reads by Claude."), _TOMORROW),
    "budget": (deferred("This site has used its budget for Claude for today."), _TOMORROW),
    "not-set-up": (
        deferred("This site's link to Claude is not set up."),
        deferred("Try again once its owner has set it up."),
    ),
    "no-function": (
        deferred("This copy of Second Look has no link to Claude."),
        deferred("Trying again here will not help; everything else works without Claude."),
    ),
    # Anthropic, with the user's own key.
    "no-sdk": (
        deferred("The anthropic package is not installed."),
        deferred("Install the claude extra: pip install '.[claude]'."),
    ),
    "no-key": (deferred("ANTHROPIC_API_KEY is not set."), deferred("Set it to your own key.")),
    "bad-key": (deferred("Anthropic did not accept your API key."), deferred("Check ANTHROPIC_API_KEY.")),
    "forbidden": (
        deferred("Anthropic refused access: your key lacks permission, or it does not serve your region."),
        deferred("Check both in your Anthropic account."),
    ),
    "billing": (
        deferred("Your Anthropic account is out of credit or at its limit."),
        deferred("Add credit, or raise the limit."),
    ),
    "bad-model": (deferred("Anthropic does not offer that model."), deferred("Set CLAUDE_MODEL to another.")),
    "no-batch": (deferred("Anthropic does not know this run's batch."), deferred("Use the same account.")),
    "limit": (deferred("Stopped at the spending limit."), deferred("Raise --max-cost to go on.")),
    # A server named by --llm.
    "no-server": (
        deferred("The server could not be reached, or cut the connection."),
        deferred("Check that it is running at the --llm address."),
    ),
    "slow-server": (deferred("The server took too long to answer."), deferred("Raise --llm-timeout.")),
    "no-chat-api": (
        deferred("The server has no OpenAI-compatible chat API at that address."),
        deferred("Check --llm."),
    ),
    "redirected": (
        deferred("The server redirected the request to another address, which was not followed."),
        deferred("If you trust that address, give it in --llm."),
    ),
    "server-key": (
        deferred("The server refused access."),
        deferred("If it needs a key, set SECONDLOOK_LLM_KEY."),
    ),
    "server-model": (deferred("The server has no model called {model}."), deferred("Check --llm-model.")),
    "too-long": (
        deferred("The server's context is too small for the instructions and a short passage."),
        deferred("Start it with a larger context, and give that size in --llm-context."),
    ),
    "no-room": (
        deferred("{model}'s answer was cut off, even for a short passage."),
        deferred("A model that thinks first needs a larger context, on the server and in --llm-context."),
    ),
}
_RANGES_NAMED = 8


def ids(reader: str) -> tuple[str, str]:
    """Of the notice for a whole read, and for one that is not."""
    return f"{reader}-read", f"{reader}-incomplete"


def explain(model: str, failure: ReadFailed) -> tuple[str, str]:
    """What happened, and what to do."""
    happened, advice = _REASONS[failure.id]
    return happened(model=model), _try_again_in(failure.retry_after) if failure.retry_after else advice()


def failed(model: str, failure: ReadFailed, covered: str) -> str:
    happened, advice = explain(model, failure)
    return joined([happened, covered, t("What was found on this device still stands."), advice])


def covered(model: str, record: Coverage, conversation: ConversationReport) -> str:
    """Messages are numbered from 1, as people see them."""
    total, unread = len(conversation.turns), set(turns_left(conversation.turns, record.read))
    if not record.sent and not record.read:
        return t("None of the text was sent, so {model} has not read it.", model=model)
    read, unanswered, unsent = set(range(total)) - unread, unread & record.sent, unread - record.sent
    said = []
    if not unread:
        said += [
            tn(
                "{model} read the one message.",
                "{model} read all {count} messages.",
                count=total,
                model=model,
            )
        ]
    elif read:
        said += [
            tn(
                "{model} read message {which} of {total}.",
                "{model} read messages {which} of {total}.",
                count=len(read),
                model=model,
                which=_ranges(read),
                total=total,
            )
        ]
    if unanswered:
        said += [
            tn(
                "Message {which} was sent, but no full reading of it came back.",
                "Messages {which} were sent, but no full reading of them came back.",
                count=len(unanswered),
                which=_ranges(unanswered),
            )
        ]
    if unsent:
        said += [
            tn(
                "Not sent and not read: message {which}.",
                "Not sent and not read: messages {which}.",
                count=len(unsent),
                which=_ranges(unsent),
            )
        ]
    if 0 < record.proposed == record.dropped:
        said += [
            t("Nothing that it proposed passed our checks, so its read says nothing about this conversation.")
        ]
    return joined(said)


def _ranges(turns: Collection[int]) -> str:
    grouped = groupby(enumerate(sorted(turns)), lambda pair: pair[1] - pair[0])
    whole = ([turn + 1 for _, turn in run] for _, run in grouped)
    # "1 and 2", not "1 to 2".
    runs = [part for run in whole for part in ([run[:1], run[1:]] if len(run) == 2 else [run])]
    named = [
        t("{first} to {last}", first=run[0], last=run[-1]) if run[1:] else number(run[0])
        for run in runs[:_RANGES_NAMED]
    ]
    if more := sum(map(len, runs[_RANGES_NAMED:])):
        named.append(tn("{count} later one", "{count} later ones", count=more))
    return listed(named)


def _try_again_in(seconds: float) -> str:
    if seconds >= 3600:
        return tn(
            "Try again in about {count} hour.",
            "Try again in about {count} hours.",
            count=ceil(seconds / 3600),
        )
    if seconds >= 60:
        return tn(
            "Try again in about {count} minute.",
            "Try again in about {count} minutes.",
            count=ceil(seconds / 60),
        )
    return tn(
        "Try again in about {count} second.", "Try again in about {count} seconds.", count=ceil(seconds)
    )
