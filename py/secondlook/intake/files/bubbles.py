"""A saved chat page with no labels, whose markup shows the speakers: by a role, or by a bubble's side."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ...models import Role
from ..build import RawTurn, other
from ..pastes import page_clutter
from ..reasoning import SUMMARY
from .html_text import html_to_text, tags

_EMPTY = frozenset(
    ("br", "hr", "img", "input", "meta", "link", "source", "wbr", "col", "area", "base", "embed")
)
_WORD = r"(?<![a-z])(?:{})(?![a-z])"
_PART = r"(?![-_]?(?:avatar|name|icon|profile|menu|select|info|input|label|actions?|time))"
# The person's and the chatbot's. Names are surer than sides.
_HINTS = (
    (
        _WORD.format("user|human|outgoing|sent|message-out|mine|me|self|prompt|query|question") + _PART,
        _WORD.format(
            "assistant|bot|ai|model|claude|gpt|incoming|received|message-in|them|response|reply|answer"
        )
        + _PART,
    ),
    (
        _WORD.format(r"(?:items|justify|self|chat|flex)-end|row-reverse|ml-auto|right(?![-:])"),
        _WORD.format(r"(?:items|justify|self|chat|flex)-start|mr-auto|left(?![-:])"),
    ),
)
_ATTRIBUTES = (
    r"\s(?:class|style|align|data-[\w-]*?(?:role|author|sender|speaker|testid|turn|from))"
    r"=(\"[^\"]*+\"|'[^']*+'|\S++)"
)
_DEEPEST = 300


class _Element(NamedTuple):
    start: int
    end: int
    role: Role
    depth: int


def find_bubbles(html: str) -> list[RawTurn]:
    """Of all the sets of elements that could be the messages, the one whose speakers change most often."""
    readings = (_messages(each, html) for found in _hinted(html) for each in _choices(found))
    best = max(
        readings, key=lambda turns: (_changes(turns), sum(len(turn.text) for turn in turns)), default=[]
    )
    # Any page has something on the left and something on the right.
    holds_the_page = sum(len(turn.text) for turn in best) > len(html_to_text(html)) * 0.3
    return best if _changes(best) and holds_the_page else []


def _changes(turns: list[RawTurn]) -> int:
    return sum(a.role != b.role for a, b in pairwise(turns))


def _hinted(html: str) -> list[list[_Element]]:
    """For each kind of hint, the elements that have it."""
    found: list[list[_Element]] = [[] for _ in _HINTS]
    opened: list[tuple[str, re.Match[str]]] = []
    for name, tag in tags(html):
        if not tag[1]:
            opened += [(name, tag)] * (
                name not in _EMPTY and len(opened) < _DEEPEST and not tag[0].endswith("/>")
            )
            continue
        depth = next((at for at in reversed(range(len(opened))) if opened[at][0] == name), None)
        if depth is None:
            continue
        start = opened[depth][1]
        del opened[depth:]
        for elements, role in zip(found, _roles(name, start[0]), strict=True):
            elements += [_Element(start.start(), tag.end(), role, depth)] if role else []
    return [sorted(elements) for elements in found]


def _roles(name: str, tag: str) -> Iterator[Role | None]:
    words = " ".join([name, *re.findall(_ATTRIBUTES, tag[:2000])])
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", "-", words).lower()
    for person, bot in _HINTS:
        if name == "summary" or re.search(person, words):
            yield "user"
        else:
            yield "assistant" if re.search(bot, words) else None


def _choices(elements: list[_Element]) -> Iterator[list[_Element]]:
    """The outermost below each of the first few depths, since a page's frame has names and sides too."""
    by_depth = defaultdict(list)
    for element in elements:
        by_depth[element.depth].append(element)
    for least in sorted(by_depth)[:6]:
        chosen: list[_Element] = []
        for element in elements:
            if element.depth >= least and (not chosen or element.start >= chosen[-1].end):
                chosen.append(element)
        yield chosen


def _messages(elements: list[_Element], html: str) -> list[RawTurn]:
    """Where only one side has bubbles, what lies between them is the other's."""
    turns = [RawTurn(each.role, _said(html[each.start : each.end])) for each in elements]
    if len({turn.role for turn in turns if turn.text}) == 1 and len(elements) > 1:
        ends = [*(each.start for each in elements[1:]), len(html)]
        between = (html_to_text(html[each.end : end]) for each, end in zip(elements, ends, strict=True))
        turns = [
            each
            for turn, text in zip(turns, between, strict=True)
            for each in (turn, RawTurn(other(turn.role), page_clutter.without_footer(text)))
        ]
    return [
        page_clutter.without_buttons(t)
        for t in turns
        if t.text and (t.role == "user" or not re.fullmatch(SUMMARY, t.text[:99]))
    ]


def _said(element: str) -> str:
    """A word like "Thoughts" is the title of some reasoning in a summary, but a prompt in a bubble."""
    text = html_to_text(element)
    return "" if element[:8].lower() == "<summary" and re.fullmatch(SUMMARY, text[:99]) else text
