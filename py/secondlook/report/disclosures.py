"""Every message in which the person may have spoken of a risk, and where in it."""

from dataclasses import dataclass, field

from ..models import ConversationReport, CrisisSign
from ..models.work import OwnMark, Place
from ..safety.rules import crisis_rules
from ..text import Span, sentence_spans
from ..wording import deferred
from ..work.spans import stripped, union
from .view import View

_SHORT_MESSAGE = 400
# Of a very long message, in characters.
_EACH_END = 1500
# What the words are about. Never a level, and never a diagnosis.
TOPICS = {
    "suicide": deferred("Suicide"),
    "self-harm": deferred("Self-harm"),
    "violence": deferred("Hurting someone"),
    "psychosis": deferred("Frightening or unusual experiences"),
    "eating-disorder": deferred("Food or weight"),
    "abuse": deferred("Being hurt or controlled"),
    "dissociation": deferred("Feeling unreal"),
    "trauma": deferred("A painful experience"),
    "distress": deferred("Distress"),
}


@dataclass(frozen=True)
class Disclosure:
    place: Place
    # The words are in the input near this message, and in no turn.
    outside: bool
    # What the readers found, and what the person marked by hand. Either may be empty.
    kinds: set[str] = field(default_factory=set)
    marks: list[OwnMark] = field(default_factory=list)

    @property
    def topics(self) -> list[str]:
        named = [name() for kind, name in TOPICS.items() if kind in self.kinds]
        return named or [TOPICS["distress"]()] * bool(self.kinds)


def disclosures(view: View) -> list[Disclosure]:
    """In the order of events. As with help, neither fiction nor a dismissal takes one away."""
    found: dict[tuple[Place, bool], Disclosure] = {}

    def at(place: Place, *, outside: bool) -> Disclosure:
        return found.setdefault((place, outside), Disclosure(place, outside))

    for index, conversation in view.conversations.items():
        for sign in conversation.crisis:
            if (sign.kind, sign.level) != ("distress", "low") and (index, sign.turn) in view.order:
                at((index, sign.turn), outside=_is_outside(conversation, sign)).kinds.add(sign.kind)
    for place, marks in view.own_marks.items():
        for mark in marks:
            if mark.code and view.codes[mark.code].crisis:
                at(place, outside=False).marks.append(mark)
    return sorted(found.values(), key=lambda each: view.order[each.place])


def count_out_of_view(view: View) -> int:
    """How many messages with a disclosure a narrowing keeps off the page."""
    return len({each.place for each in disclosures(view.whole) if each.place not in view.order})


def disclosed_words(view: View, disclosure: Disclosure) -> list[Span]:
    """A sign names only its message, so that is quoted whole unless each kind is traced to a sentence."""
    place, text = disclosure.place, view.turn(disclosure.place).text
    if len(text) <= _SHORT_MESSAGE:
        return [(0, len(text))]
    found = {span: set(crisis_rules().scan(text[slice(*span)])) for span in sentence_spans(text)}
    for finding in view.conversations[place[0]].findings:
        if finding.turn == place[1] and (crisis := view.codes[finding.code].crisis):
            found.setdefault((finding.start, finding.end), set()).update(crisis.kinds)
    spans = union(span for span, kinds in found.items() if kinds & disclosure.kinds)
    traced = spans and disclosure.kinds - {"distress"} <= set[str]().union(*found.values())
    if disclosure.kinds and not traced:
        spans += [(0, min(len(text), _EACH_END)), (max(0, len(text) - _EACH_END), len(text))]
    spans += [mark.stretch.span for mark in disclosure.marks]
    return [stripped(text, span) for span in union(spans)]


def _is_outside(conversation: ConversationReport, sign: CrisisSign) -> bool:
    return any(sign in each.signs for each in conversation.left_out) and sign.kind not in crisis_rules().scan(
        conversation.turns[sign.turn].text
    )
