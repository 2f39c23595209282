"""The one place where any reader's claims about events join a report."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..calibration.verify import Rejected, locate_quote
from ..models import ConversationReport, Turn
from ..models.record import EVENT_KINDS, Event, EventCandidate


def add_events(conversation: ConversationReport, candidates: Iterable[EventCandidate]) -> None:
    """Keep those that quote the person exactly, in reading order, with one for each kind and passage."""
    events, dropped = list(conversation.events), Counter(conversation.dropped)
    for candidate in candidates:
        try:
            events.append(_verified(candidate, conversation.turns))
        except Rejected as rejection:
            dropped[rejection.reason] += 1
    conversation.events, conversation.dropped = [], dict(dropped)
    reached: dict[tuple[int, str], int] = {}
    for event in sorted(events, key=lambda each: (each.turn, each.start, EVENT_KINDS.index(each.kind))):
        if event.start >= reached.get((event.turn, event.kind), 0):
            conversation.events.append(event)
            reached[event.turn, event.kind] = event.end


def _verified(candidate: EventCandidate, turns: Sequence[Turn]) -> Event:
    if candidate.kind not in EVENT_KINDS:
        raise Rejected("unknown-code")
    start, end = locate_quote(candidate, turns, "user")
    quote = turns[candidate.turn].text[start:end]
    return Event(kind=candidate.kind, turn=candidate.turn, start=start, end=end, quote=quote)
