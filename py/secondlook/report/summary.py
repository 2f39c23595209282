"""What was read, what was not, and the signals, in few enough lines for a whole history."""

from collections import Counter
from dataclasses import dataclass

from ..models import Conversation, Notice, Signal
from ..models.work import Place
from ..readers.unread import UNREAD, unread_notices
from ..signals.time_density import time_density
from ..wording import days, deferred, duration, joined, retold, t, tn
from . import phrases
from .excerpts import Excerpt, excerpt
from .view import View

_MOST_NOTICES = 8
_MOST_EVIDENCE = 6
_MOST_NAMES = 2
_REPLY_LENGTH = deferred("Reply length")
_SIGNAL_TITLES = {
    "time-density": deferred("Time spent"),
    "vocabulary-convergence": deferred("Words that crossed over"),
    "what-followed": deferred("What followed"),
}


@dataclass(frozen=True)
class Summary:
    headline: str
    # Sources, dates and hours, as far as they are known.
    facts: list[str]
    first_and_last: list[tuple[str, Excerpt]]


@dataclass(frozen=True)
class SignalNote:
    id: str
    title: str
    summary: str
    evidence: list[tuple[str, Place]]


def summary(view: View) -> Summary:
    total = len(view.report.conversations)
    sources = Counter(conversation.source for conversation in view.conversations.values())
    facts = [", ".join(phrases.source_name(source) for source, _ in sources.most_common(4))]
    if view.times:
        dates = {time.date() for time in view.times.values()}
        facts.append(days(min(dates), max(dates)))
        if (hours := sum(view.minutes.values()) / 60) >= 1 / 60:
            time = duration(round(hours) if hours > 10 else hours)
            facts.append(
                tn("about {time} on {count} day", "about {time} on {count} days", time=time, count=len(dates))
            )
    if fiction := len(view.work.fiction & view.conversations.keys()):
        facts.append(
            t("marked as fiction")
            if total == 1
            else tn("{count} marked as fiction", "{count} marked as fiction", count=fiction)
        )
    ranked = list(view.order)
    ends = dict.fromkeys(ranked[:1] + ranked[-1:])
    return Summary(
        _headline(view),
        facts,
        [(view.where(place), excerpt(view, place, room=110)) for place in ends],
    )


def _headline(view: View) -> str:
    messages = phrases.message_count(len(view.places))
    shown, total = len(view.conversations), len(view.report.conversations)
    if shown < total:
        return tn(
            "{messages} in {shown} of {count} conversation",
            "{messages} in {shown} of {count} conversations",
            messages=messages,
            shown=shown,
            count=total,
        )
    if total == 1 and len(view.places) < (count := len(view.report.conversations[0].turns)):
        return tn(
            "{shown} of {count} message", "{shown} of {count} messages", shown=len(view.places), count=count
        )
    return (
        tn(
            "{messages} in {count} conversation",
            "{messages} in {count} conversations",
            messages=messages,
            count=total,
        )
        if total > 1
        else messages
    )


def notices(view: View) -> list[Notice]:
    """Each kind of notice once, however many conversations it applies to."""
    kinds: dict[str, list[Notice]] = {}
    for notice in view.report.notices:
        if notice.conversation is None or notice.conversation in view.conversations:
            kinds.setdefault(notice.id, []).append(notice)
    # Counted afresh, since more readers may have read since. Older reports have no languages to count.
    if any(turn.language for each in view.conversations.values() for turn in each.turns):
        kinds.pop(UNREAD, None)
    stored = [Notice(id=id, message=_joined(view, alike)) for id, alike in kinds.items()]
    # How to copy a linked chat matters more than how the few words beside the link were read.
    stored.sort(key=lambda notice: notice.id != "link-not-opened")
    return stored + unread_notices(language for place, language in view.unread.items() if place in view.order)


def _joined(view: View, alike: list[Notice]) -> str:
    messages = list(dict.fromkeys(retold(notice.message, notice.wording) for notice in alike))
    rest = len(messages) - _MOST_NOTICES
    more = (
        tn("There is {count} more like this.", "There are {count} more like this.", count=rest)
        if rest > 0
        else ""
    )
    text = joined([*messages[:_MOST_NOTICES], more])
    indexes = sorted({notice.conversation for notice in alike if notice.conversation is not None})
    if not indexes or len(view.report.conversations) == 1:
        return view.clean(text)
    if view.on_paper:
        return view.clean(
            tn(
                "In {count} conversation: {text}",
                "In {count} conversations: {text}",
                count=len(indexes),
                text=text,
            )
        )
    title = view.title(indexes[0])
    if others := len(indexes) - 1:
        return tn(
            "“{title}” and {count} other: {text}",
            "“{title}” and {count} others: {text}",
            title=title,
            count=others,
            text=text,
        )
    return t("“{title}”: {text}", title=title, text=text)


def signal_notes(view: View) -> list[SignalNote]:
    """Each kind of signal, from the longest conversation that has it. Time is counted over all of them."""
    kinds: dict[str, list[tuple[int, Signal]]] = {}
    for index, conversation in sorted(view.trimmed.items(), key=lambda pair: -len(pair[1].turns)):
        for signal in conversation.signals:
            if index not in view.work.fiction or signal.id in ("time-density", "length-escalation"):
                kinds.setdefault(signal.id, []).append((index, signal))
    notes = {id: _note(view, *found[0], others=len(found) - 1) for id, found in kinds.items()}
    if len(view.conversations) > 1 and (whole := _time_in_all(view)):
        notes[whole.id] = whole
    return list(notes.values())


def _time_in_all(view: View) -> SignalNote | None:
    timed = [each for each in view.trimmed.values() if any(turn.time for turn in each.turns)]
    turns = [turn for each in timed for turn in each.turns]
    whole = Conversation(turns=turns, zone_known=all(each.zone_known for each in timed))
    signal = time_density(whole, view.zone, "all" if len(timed) == len(view.conversations) else "timed")
    return SignalNote(signal.id, _SIGNAL_TITLES[signal.id](), signal.summary, []) if signal else None


def _note(view: View, index: int, signal: Signal, others: int) -> SignalNote:
    text = view.clean(retold(signal.summary, signal.wording), index)
    if len(view.conversations) > 1:
        if view.on_paper:
            text = t("In one conversation: {text}", text=text)
        else:
            text = t("In “{title}”: {text}", title=view.title(index), text=text)
        if others:
            text = joined(
                [
                    text,
                    tn(
                        "There is a similar note on {count} other conversation.",
                        "There is a similar note on {count} other conversations.",
                        count=others,
                    ),
                ]
            )
    evidence = [
        (
            t("“{term}”, first in your words", term=phrases.label(view.clean(term["term"], index))),
            (index, term["adopted"]),
        )
        for term in getattr(signal, "terms", [])[:_MOST_EVIDENCE]
    ]
    evidence += [
        (
            _what_followed(view, index, pair["turn"], [reply["turn"] for reply in pair["replies"]]),
            (index, pair["turn"]),
        )
        for pair in getattr(signal, "pairs", [])
        if ((index, pair["turn"]), pair["code"]) not in view.work.dismissed
    ][:_MOST_EVIDENCE]
    return SignalNote(signal.id, _SIGNAL_TITLES.get(signal.id, _REPLY_LENGTH)(), text, evidence)


def _what_followed(view: View, index: int, turn: int, replies: list[int]) -> str:
    codes = dict.fromkeys(finding.code for reply in replies for finding in view.marks.get((index, reply), []))
    names = [view.name(code) for code in sorted(codes, key=lambda code: view.has(code, "everyday"))]
    when, patterns = view.when((index, turn)), "; ".join(names[:_MOST_NAMES])
    if (rest := len(names) - _MOST_NAMES) > 0:
        return tn(
            "{when}, then: {patterns}; and {count} more",
            "{when}, then: {patterns}; and {count} more",
            count=rest,
            when=when,
            patterns=patterns,
        )
    if names:
        return t("{when}, then: {patterns}", when=when, patterns=patterns)
    return t("{when}, then: nothing marked", when=when)
