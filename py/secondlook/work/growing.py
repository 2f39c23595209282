"""Keeps choices on a message that has grown, as one cut by the edge of a screenshot does."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ..models import Turn
from ..models.commands import AnyCommand
from .anchors import MessageIds
from .log import Log

# A shorter message could begin or end another by chance.
_SHORTEST = 12


class Grown(NamedTuple):
    id: str
    # How many characters now stand before the old ones.
    shift: int


def grown(
    named: Collection[str], before: MessageIds, after: MessageIds, moved: Mapping[int, int]
) -> dict[str, Grown]:
    """Each of these messages that is gone, where just one new message begins or ends with its words."""
    found = {}
    for id in named:
        index, number = before.places[id]
        if id in after.places or index not in moved:
            continue
        old = before.conversations[index].turns[number]
        turns = zip(after.ids[moved[index]], after.conversations[moved[index]].turns, strict=True)
        longer = [(new, turn) for new, turn in turns if new not in before.places and _extends(turn, old)]
        if len(longer) == 1:
            found[id] = Grown(longer[0][0], longer[0][1].text.find(old.text))
    return found


def _extends(new: Turn, old: Turn) -> bool:
    return (
        (new.role, new.time) == (old.role, old.time)
        and len(old.text) >= _SHORTEST
        and (new.text.startswith(old.text) or new.text.endswith(old.text))
    )


def following(log: Log, messages: Mapping[str, Grown]) -> Log:
    def moved(commands: tuple[AnyCommand, ...]) -> tuple[AnyCommand, ...]:
        return tuple(each.model_validate(_moved(each.model_dump(), messages)) for each in commands)

    return replace(log, commands=moved(log.commands), undone=moved(log.undone)) if messages else log


def _moved(value: Any, messages: Mapping[str, Grown]) -> Any:
    if isinstance(value, list | tuple):
        return [_moved(each, messages) for each in value]
    if not isinstance(value, dict):
        return messages[value].id if isinstance(value, str) and value in messages else value
    if to := messages.get(value.get("message", "")):
        # An empty passage at the very start names the message itself.
        shift = to.shift if value["end"] else 0
        return {"message": to.id, "start": value["start"] + shift, "end": value["end"] + shift}
    return {name: _moved(each, messages) for name, each in value.items()}
