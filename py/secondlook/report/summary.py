"""What was read, what was not, and the signals, in few enough lines for a whole history."""

from collections import Counter
from dataclasses import dataclass

from ..models import Conversation, Notice, Signal
from ..models.work import Place
from ..signals.time_density import time_density
from ..signals.wording import counted
from ..wording import duration
from . import wording
from .excerpts import Excerpt, excerpt
from .view import EVERYDAY, View

_MOST_NOTICES = 8
_MOST_EVIDENCE = 6
_MOST_NAMES = 2
_SIGNAL_TITLES = {
    "time-density": "Time spent",
    "vocabulary-convergence": "Words that crossed over",
    "what-followed": "What followed",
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
    messages, shown = counted(len(view.places), "message"), len(view.conversations)
    total = len(view.report.conversations)
    among = f"{shown:,} of " * (shown < total) + counted(total, "conversation")
    sources = Counter(conversation.source for conversation in view.conversations.values())
    facts = [", ".join(wording.label(source) for source, _ in sources.most_common(4))]
    if view.times:
        dates = {time.date() for time in view.times.values()}
        facts.append(wording.days(min(dates), max(dates)))
        if (hours := sum(view.minutes.values()) / 60) >= 1 / 60:
            facts.append(
                f"about {duration(round(hours) if hours > 10 else hours)} on {counted(len(dates), 'day')}"
            )
    if fiction := len(view.work.fiction & view.conversations.keys()):
        facts.append("marked as fiction" if total == 1 else f"{fiction:,} marked as fiction")
    ranked = list(view.order)
    ends = dict.fromkeys(ranked[:1] + ranked[-1:])
    return Summary(
        f"{messages} in {among}" if total > 1 else messages,
        facts,
        [(view.where(place), excerpt(view, place, room=110)) for place in ends],
    )


def notices(view: View) -> list[Notice]:
    """Each kind of notice once, however many conversations it applies to."""
    kinds: dict[str, list[Notice]] = {}
    for notice in view.report.notices:
        if notice.conversation not in view.work.left_out:
            kinds.setdefault(notice.id, []).append(notice)
    return [Notice(id=id, message=_joined(view, alike)) for id, alike in kinds.items()]


def _joined(view: View, alike: list[Notice]) -> str:
    messages = list(dict.fromkeys(notice.message for notice in alike))
    rest = len(messages) - _MOST_NOTICES
    text = " ".join(messages[:_MOST_NOTICES]) + f" There are {rest:,} more like this." * (rest > 0)
    indexes = sorted({notice.conversation for notice in alike if notice.conversation is not None})
    if not indexes or len(view.report.conversations) == 1:
        return view.clean(text)
    if view.on_paper:
        return view.clean(f"In {counted(len(indexes), 'conversation')}: {text}")
    others = f" and {counted(len(indexes) - 1, 'other')}" * (len(indexes) > 1)
    return f"“{view.title(indexes[0])}”{others}: {text}"


def signal_notes(view: View) -> list[SignalNote]:
    """Each kind of signal, from the longest conversation that has it. Time is counted over all of them."""
    kinds: dict[str, list[tuple[int, Signal]]] = {}
    for index, conversation in sorted(view.conversations.items(), key=lambda pair: -len(pair[1].turns)):
        for signal in conversation.signals:
            if index not in view.work.fiction or signal.id in ("time-density", "length-escalation"):
                kinds.setdefault(signal.id, []).append((index, signal))
    notes = {id: _note(view, *found[0], others=len(found) - 1) for id, found in kinds.items()}
    if len(view.conversations) > 1 and (whole := _time_in_all(view)):
        notes[whole.id] = whole
    return list(notes.values())


def _time_in_all(view: View) -> SignalNote | None:
    timed = [each for each in view.conversations.values() if any(turn.time for turn in each.turns)]
    turns = [turn for each in timed for turn in each.turns]
    signal = time_density(
        Conversation(turns=turns, zone_known=all(each.zone_known for each in timed)), view.zone
    )
    if signal is None:
        return None
    subject = (
        "These conversations" if len(timed) == len(view.conversations) else "The conversations with times"
    )
    text = signal.summary.replace("This conversation was", f"{subject} were")
    return SignalNote(signal.id, _SIGNAL_TITLES[signal.id], text, [])


def _note(view: View, index: int, signal: Signal, others: int) -> SignalNote:
    text = view.clean(signal.summary, index)
    if len(view.conversations) > 1:
        name = "one conversation" if view.on_paper else f"“{view.title(index)}”"
        text = f"In {name}: {text}"
        if others:
            text += f" There is a similar note on {counted(others, 'other conversation')}."
    evidence = [
        (f"“{wording.label(view.clean(term['term'], index))}”, first in your words", (index, term["adopted"]))
        for term in getattr(signal, "terms", [])[:_MOST_EVIDENCE]
    ]
    evidence += [
        (
            _what_followed(view, index, pair["turn"], [reply["turn"] for reply in pair["replies"]]),
            (index, pair["turn"]),
        )
        for pair in getattr(signal, "pairs", [])
        if (index, pair["turn"], pair["code"]) not in view.work.dismissed
    ][:_MOST_EVIDENCE]
    return SignalNote(signal.id, _SIGNAL_TITLES.get(signal.id, "Reply length"), text, evidence)


def _what_followed(view: View, index: int, turn: int, replies: list[int]) -> str:
    codes = dict.fromkeys(finding.code for reply in replies for finding in view.marks.get((index, reply), []))
    names = [view.codes[code].name for code in sorted(codes, key=lambda code: code in EVERYDAY)]
    rest = f"; and {len(names) - _MOST_NAMES} more" * (len(names) > _MOST_NAMES)
    return f"{view.when((index, turn))}, then: {'; '.join(names[:_MOST_NAMES]) or 'nothing marked'}{rest}"
