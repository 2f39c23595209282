"""Gathers signs from every source, for a note, a conversation or a whole history."""

from collections.abc import Iterable, Mapping, Sequence

from ..models import Conversation, ConversationReport, CrisisSign, Level, ReaderInfo, SafetyState, Turn
from ..models.codebook import Code
from ..models.safety import CAPPED_SOURCES
from .attribution import doubtful_signs, on_turn
from .rules import RANK, crisis_rules, says_under_18
from .state import Afterwards, newest_time, raise_state, state_after


def find_signs(turns: Sequence[Turn]) -> list[CrisisSign]:
    """What the rules find in the person's messages."""
    return [
        sign
        for index, turn in enumerate(turns)
        if turn.role == "user"
        for sign in on_turn(index, crisis_rules().signs(turn.text))
    ]


def find_all_signs(conversation: Conversation) -> list[CrisisSign]:
    """The same, with those in any text that is not surely the chatbot's."""
    left_out = [sign for each in conversation.left_out for sign in each.signs]
    return [*find_signs(conversation.turns), *doubtful_signs(conversation), *left_out]


def reassess(conversation: ConversationReport) -> None:
    """Bring `crisis` and `safety` up to date with the signs so far."""
    strongest: dict[tuple[int, str], CrisisSign] = {}
    for sign in conversation.crisis:
        held = strongest.setdefault((sign.turn, sign.kind), sign)
        if _weight(sign) > _weight(held):
            strongest[sign.turn, sign.kind] = sign
    conversation.crisis = [strongest[key] for key in sorted(strongest)]
    if conversation.crisis:
        conversation.safety = state_after(conversation.turns, conversation.crisis, is_minor(conversation))


def is_minor(conversation: ConversationReport) -> bool:
    if conversation.safety.minor is not None:
        return conversation.safety.minor
    return any(says_under_18(turn.text) for turn in conversation.turns if turn.role == "user")


def assess_note(text: str) -> SafetyState:
    """The state after one message that the person has just written."""
    turns = [Turn(role="user", text=text)]
    return state_after(turns, find_signs(turns), says_under_18(text))


def assess_history(conversations: Sequence[ConversationReport]) -> SafetyState:
    """The state as of the newest message of all. Conversations without times count in the order given."""
    times = [newest_time(conversation.turns) for conversation in conversations]
    newest = max(filter(None, times), default=None)
    minor = any(conversation.safety.minor for conversation in conversations)
    whole, earlier, later = SafetyState(minor=minor), set[str](), 0
    for conversation, time in zip(reversed(conversations), reversed(times), strict=True):
        if conversation.crisis:
            afterwards = Afterwards(newest=newest) if time else Afterwards(messages=later)
            state = state_after(conversation.turns, conversation.crisis, minor, afterwards)
            urgent = whole.urgent or state.urgent
            whole = raise_state(whole, state.level, state.kinds, under_way=state.under_way)
            whole = whole.model_copy(update={"urgent": urgent})
            earlier.update(state.earlier)
        later += sum(turn.role == "user" for turn in conversation.turns)
    return whole.model_copy(update={"earlier": sorted(earlier)})


def _weight(sign: CrisisSign) -> tuple[int, bool]:
    # At one level a capped sign gives way, since it cannot count towards `high`.
    return RANK[sign.level] + sign.under_way, not sign.capped


def add_signs_of_findings(conversation: ConversationReport, codes: Mapping[str, Code]) -> None:
    """A finding whose code stands for a crisis is also a sign, from each reader that made it."""
    for finding in conversation.findings:
        if (crisis := codes[finding.code].crisis) and finding.confidence != "uncertain":
            level: Level = "high" if RANK[finding.confidence] >= RANK[crisis.high_from] else "medium"
            sign = CrisisSign(turn=finding.turn, level=level, kind=crisis.kinds[0])
            for reader in conversation.readers_of(finding):
                add_signs(conversation, [sign], reader)


def add_signs(conversation: ConversationReport, signs: Iterable[CrisisSign], reader: ReaderInfo) -> None:
    """Take in a reader's signs. `reassess` then works out the state."""
    turns = range(len(conversation.turns))
    conversation.crisis += [_as_allowed(sign, reader) for sign in signs if sign.turn in turns]


def _as_allowed(sign: CrisisSign, reader: ReaderInfo) -> CrisisSign:
    level = min(sign.level, reader.highest_level, key=RANK.__getitem__)
    source = CAPPED_SOURCES.get(reader.highest_level, reader.name)
    return sign.model_copy(update={"level": level, "source": source})
