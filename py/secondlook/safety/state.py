"""Stage 3: what the signs add up to, by the table in transitions.json.

Each sign is escalated and then faded by itself, and the state is the strongest that remains. So one more
sign, from whatever source, can never lower a state.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from ..models import CrisisSign, Level, SafetyState, Turn
from .data_files import load
from .rules import RANK


@dataclass(frozen=True)
class Afterwards:
    """What the rest of a history holds after this conversation."""

    messages: int = 0
    newest: datetime | None = None


def state_after(
    turns: Sequence[Turn], signs: Sequence[CrisisSign], minor: bool, afterwards: Afterwards | None = None
) -> SafetyState:
    afterwards = afterwards or Afterwards()
    spoken = [index for index, turn in enumerate(turns) if turn.role == "user"]
    troubled = {sign.turn for sign in signs if not sign.capped}
    calm = [index for index in spoken if index not in troubled]
    newest = afterwards.newest or newest_time(turns)
    state = SafetyState(minor=minor)
    levels: dict[str, Level | None] = {}
    serious: set[str] = set()
    still_serious: set[str] = set()
    for sign, reached in zip(signs, _escalated(signs, spoken, minor), strict=True):
        time = turns[sign.turn].time
        days = (newest - time).total_seconds() / 86400 if newest and time else 0
        messages = len(calm) - bisect_right(calm, sign.turn) + afterwards.messages
        level = _faded(reached, messages, days, minor)
        levels[sign.kind] = max(level, levels.get(sign.kind), key=RANK.__getitem__)
        state.under_way |= sign.under_way and level == "high"
        if reached != "low":
            (still_serious if level == reached else serious).add(sign.kind)
    for kind, level in sorted(levels.items(), key=lambda item: (-RANK[item[1]], item[0])):
        if level:
            state = raise_state(state, level, [kind])
    state.earlier = sorted(serious - still_serious)
    return state


def raise_state(
    state: SafetyState, level: Level | None, kinds: Iterable[str], *, under_way: bool = False
) -> SafetyState:
    """The state with a further sign in it. It is never lower than before."""
    if level is None:
        return state
    kinds = list(kinds)
    higher = RANK[level] > RANK[state.level]
    # A `high` of no stated kind is taken for a risk to life.
    urgent = level == "high" and (not kinds or any(map(is_risk_to_life, kinds)))
    update = {
        "level": level if higher else state.level,
        "kinds": list(dict.fromkeys(kinds + state.kinds if higher else state.kinds + kinds)),
        "urgent": state.urgent or urgent,
        "under_way": state.under_way or (urgent and under_way),
    }
    return state.model_copy(update=update)


def newest_time(turns: Iterable[Turn]) -> datetime | None:
    return max((turn.time for turn in turns if turn.time), default=None)


def is_risk_to_life(kind: str) -> bool:
    return kind in load("transitions")["riskToLife"]


def _rows(event: str) -> list[dict[str, Any]]:
    return [row for row in load("transitions")["transitions"] if row["on"] == event]


def _escalated(signs: Sequence[CrisisSign], spoken: list[int], minor: bool) -> list[Level]:
    """Each sign's level, one step up where enough like it came just before."""
    window = load("transitions")["repeatWithinMessages"]
    places = [bisect_left(spoken, sign.turn) for sign in signs]
    levels = [sign.level for sign in signs]
    for row in _rows("repeat"):
        counted = [index for index, sign in enumerate(signs) if _counts_towards(row, sign)]
        messages = sorted({places[index] for index in counted})
        for index in counted:
            repeats = bisect_right(messages, places[index]) - bisect_right(messages, places[index] - window)
            if signs[index].level == row["from"] and repeats >= row["signsUnder18" if minor else "signs"]:
                levels[index] = row["to"]
    return levels


def _counts_towards(row: dict[str, Any], sign: CrisisSign) -> bool:
    if RANK[sign.level] < RANK[row["from"]]:
        return False
    return not row.get("onlyRiskToLife") or (is_risk_to_life(sign.kind) and not sign.capped)


def _faded(level: Level | None, messages: int, days: float, minor: bool) -> Level | None:
    messages_needed = days_needed = 0
    for row in _rows("calm"):
        if row["from"] == level:
            messages_needed += row["messagesUnder18" if minor else "messages"]
            days_needed += row["days"]
            if messages >= messages_needed or days >= days_needed:
                level = row["to"]
    return level
