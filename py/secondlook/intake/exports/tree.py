"""Edits and retries make a conversation a tree. Only the branch that was on screen is read."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

from ..file import File
from .export import Fields

TimeOf = Callable[[Fields], datetime | None]


def branch_of_mapping(record: Fields, time_of: TimeOf, file: File) -> list[Fields]:
    """The messages along ChatGPT's or DeepSeek's `mapping` of id to {parent, message}."""
    nodes = {id: node for id, node in record["mapping"].items() if isinstance(node, dict)}
    parents = {id: node.get("parent") for id, node in nodes.items()}
    for id, node in nodes.items():
        for child in node.get("children") or ():
            if child in nodes and "parent" not in nodes[child]:
                parents[child] = id
    messages = {id: node.get("message") or {} for id, node in nodes.items()}
    branch = _walk(parents, record.get("current_node"), lambda id: time_of(messages[id]), file)
    stranded = branch and parents[branch[0]] is not None and parents[branch[0]] not in parents
    if stranded and any(messages[id] for id in nodes.keys() - branch):
        file.note("partly-read")
    return [messages[id] for id in branch if messages[id]]


def branch_of_list(
    messages: list[Fields], links: list[tuple[Any, Any]], leaf: Any, time_of: TimeOf, file: File
) -> list[Fields]:
    """`links` holds each message's id and its parent's. With no parents at all, the list's order holds."""
    places = {id: place for place, (id, _) in enumerate(links) if id is not None}
    parents = {place: places.get(parent) for place, (_, parent) in enumerate(links)}
    if all(parent is None for parent in parents.values()):
        return messages
    branch = _walk(parents, places.get(leaf), lambda place: time_of(messages[place]), file)
    return [messages[place] for place in branch]


def _walk(
    parents: Mapping[Any, Any], leaf: Any, time_of: Callable[[Any], datetime | None], file: File
) -> list[Any]:
    """Ids from the root down to `leaf`, or to the newest leaf if that names no message."""
    node = leaf if isinstance(leaf, str | int) and leaf in parents else _newest_leaf(parents, time_of)
    branch: dict[Any, None] = {}
    while node in parents and node not in branch:
        branch[node] = None
        node = parents[node]
    if node in branch:
        file.note("partly-read")
    return list(reversed(branch))


def _newest_leaf(parents: Mapping[Any, Any], time_of: Callable[[Any], datetime | None]) -> Any:
    """A message with no time counts as of its nearest ancestor. Ties go to the deeper, then the later."""
    ranks: dict[Any, tuple[float, int]] = {}
    for start in parents:
        unranked = []
        node = start
        while node in parents and node not in ranks:
            ranks[node] = (0, 0)
            unranked.append(node)
            node = parents[node]
        seconds, depth = ranks.get(node, (0, 0))
        for node in reversed(unranked):
            time = time_of(node)
            seconds, depth = time.timestamp() if time else seconds, depth + 1
            ranks[node] = (seconds, depth)
    with_children = set(parents.values())
    leaves = [node for node in parents if node not in with_children] or list(parents)
    return max(reversed(leaves), key=ranks.__getitem__, default=None)
