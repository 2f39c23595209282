"""Closes JSON that was cut off, after its last whole message."""

import json
import re
from dataclasses import dataclass
from typing import Any

_TOKEN = re.compile(r'(?s)"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')
_DEEPEST = 100


@dataclass
class _Open:
    closer: str
    # Where its last whole object or list ends, and the size of them all.
    whole_to: int = 0
    whole_size: int = 0
    start: int = 0


def salvaged(text: str) -> Any:
    """None if nothing in it is whole. The messages are in whichever open container holds the most."""
    opened: list[_Open] = []
    for token in _TOKEN.finditer(text):
        mark = text[token.start()]
        if mark in "[{":
            opened.append(_Open("]" if mark == "[" else "}", start=token.start()))
        elif mark != '"' and len(opened) > 1:
            size = token.end() - opened.pop().start
            opened[-1].whole_to = token.end()
            opened[-1].whole_size += size
        if len(opened) > _DEEPEST:
            return None
    depth = max(range(len(opened)), key=lambda at: opened[at].whole_size, default=0)
    closers = "".join(each.closer for each in reversed(opened[: depth + 1]))
    try:
        return json.loads(text[: opened[depth].whole_to] + closers, strict=False) if opened else None
    except (ValueError, RecursionError):
        return None
