"""Says what happened to a read by Claude, which messages it covered and when to try again."""

from collections.abc import Callable, Sequence
from itertools import groupby
from math import ceil

from ...models import Notice, Report
from . import READER
from .reading import Coverage
from .request import ReadFailed

_SOON = "Try again in a few minutes."
_TOMORROW = "Try again tomorrow."
# By failure: what happened, and what to do when the service named no time.
REASONS = {
    "allowance": ("You have reached this site's limit on reads by Claude.", _TOMORROW),
    "budget": ("This site has used its budget for Claude for today.", _TOMORROW),
    "not-set-up": ("This site's link to Claude is not set up.", "Try again once its owner has set it up."),
    "no-function": (
        "This copy of Second Look has no link to Claude, so none of your text was sent.",
        "Trying again here will not help; everything else works without Claude.",
    ),
    "unavailable": ("Claude is busy or unavailable.", _SOON),
    "timeout": ("Claude took too long to answer.", _SOON),
    "offline": ("Claude could not be reached.", "Try again when you are back online."),
    "malformed": ("Claude's answer could not be understood.", _SOON),
    "cut-off": ("Claude's answer was cut off, even for a short passage.", _SOON),
    "refused": ("Claude declined to read some of the text.", "You can try again now; it may decline again."),
    "rejected": ("The request to Claude was turned down.", _SOON),
    "cancelled": ("You cancelled the read by Claude.", "You can try again whenever you like."),
    "no-sdk": (
        "The anthropic package is not installed.",
        "Install the claude extra: pip install '.[claude]'.",
    ),
    "no-key": ("ANTHROPIC_API_KEY is not set.", "Set it to your own key and try again."),
    "bad-key": ("Anthropic did not accept your API key.", "Check ANTHROPIC_API_KEY and try again."),
    "billing": ("Your Anthropic account is out of credit or at its limit.", "Try again once that is raised."),
    "bad-model": ("Anthropic does not offer that model.", "Set CLAUDE_MODEL to another and try again."),
}
_RANGES_NAMED = 8


def explain(failure: ReadFailed) -> tuple[str, str]:
    """What happened, and when to try again."""
    happened, advice = REASONS[failure.id]
    return (
        happened,
        f"Try again in about {_duration(failure.retry_after)}." if failure.retry_after else advice,
    )


def describe_coverage(coverage: Coverage) -> str:
    """Messages are numbered from 1, as people see them."""
    total, missing = len(coverage.conversation.turns), coverage.missing()
    if not missing:
        return f"Claude read all {total:,} messages." if total > 1 else "Claude read the one message."
    read = sorted(set(range(total)) - set(missing))
    begun = [turn for turn in missing if turn in coverage.spans]
    covered = (
        f"Claude read {_ranges(read)} of {total:,}." if read else f"Claude read 0 of {total:,} messages."
    )
    in_part = f" It read only part of {_ranges(begun)}." if begun else ""
    return f"{covered} Not read by Claude: {_ranges(missing)}.{in_part}"


def describe_all(coverages: Sequence[Coverage], title: Callable[[int], str]) -> str:
    if len(coverages) == 1:
        return describe_coverage(coverages[0])
    unfinished = [coverage for coverage in coverages if coverage.missing()]
    whole = (
        f"Claude read {len(coverages) - len(unfinished):,} of the {len(coverages):,} conversations in full."
    )
    begun = [
        f"In “{title(coverage.index)}”, {describe_coverage(coverage)}"
        for coverage in unfinished
        if coverage.spans
    ]
    untouched = len(unfinished) - len(begun)
    return " ".join([whole, *begun, *([f"It read nothing of the other {untouched:,}."] if untouched else [])])


def describe_findings(coverages: Sequence[Coverage]) -> str:
    findings = (finding for coverage in coverages for finding in coverage.conversation.findings)
    count = sum(READER in finding.readers for finding in findings)
    if count == 0:
        return "None of the findings is Claude's. That is not an all-clear."
    return f"It marked {count:,} {'passage' if count == 1 else 'passages'}."


def record(report: Report, coverages: Sequence[Coverage], failure: ReadFailed | None) -> None:
    """Leave one notice for each conversation in the report, in place of an earlier read's."""
    indexes = {coverage.index for coverage in coverages}
    report.notices = [
        notice
        for notice in report.notices
        if not (notice.id.startswith("claude-") and notice.conversation in indexes)
    ]
    for coverage in coverages:
        id, message = "claude-read", describe_coverage(coverage)
        if failure and coverage.missing():
            id, message = "claude-incomplete", failure_message(failure, message)
        report.notices.append(Notice(id=id, message=message, conversation=coverage.index))


def failure_message(failure: ReadFailed, covered: str) -> str:
    happened, advice = explain(failure)
    return f"{happened} {covered} What was found on this device still stands. {advice}"


def _ranges(turns: Sequence[int]) -> str:
    runs = [
        [turn + 1 for _, turn in run] for _, run in groupby(enumerate(turns), lambda pair: pair[1] - pair[0])
    ]
    named = [f"{run[0]:,}" if len(run) == 1 else f"{run[0]:,} to {run[-1]:,}" for run in runs[:_RANGES_NAMED]]
    if more := sum(map(len, runs[_RANGES_NAMED:])):
        named.append(f"{more:,} later ones")
    listed = f"{', '.join(named[:-1])} and {named[-1]}" if len(named) > 1 else named[0]
    return f"message {listed}" if len(turns) == 1 else f"messages {listed}"


def _duration(seconds: float) -> str:
    unit, length = ("hour", 3600) if seconds >= 3600 else ("minute", 60) if seconds >= 60 else ("second", 1)
    count = ceil(seconds / length)
    return f"{count} {unit}" if count == 1 else f"{count} {unit}s"
