"""Cuts a text into messages at the marks of the chosen reading."""

import re
from bisect import bisect
from typing import NamedTuple

from ..build import RawTurn
from ..times import parse_times
from . import page_clutter
from .opening import read_opening, title_in
from .proposal import Proposal, cut

# A rule between messages, or an exporter's comment.
_BETWEEN = r"[-*_=]{3,}|<!--.*-->"


class Messages(NamedTuple):
    turns: list[RawTurn]
    title: str | None
    notices: list[str]
    # The number of the first message whose speaker is unsure.
    unsure: int | None


def cut_messages(proposal: Proposal, text: str) -> Messages:
    marks = proposal.marks
    header = text[: proposal.top]
    opening = read_opening(text[proposal.top : marks[0].start], marks[0].role, proposal.evidence)
    first = [opening.message] if opening.message else []
    turns = first + list(cut(text, marks))
    turns[-1] = turns[-1]._replace(text=page_clutter.without_footer(turns[-1].text))
    turns = [
        RawTurn(role, page_clutter.without_last(_BETWEEN, said)) for role, said, *_ in proposal.tidy(turns)
    ]
    turns = _unquoted(turns)
    # A header's dates can show whether the day or the month comes first.
    dates = re.findall(r"(?m)^\W{0,2}\w[\w ]{0,20}:\W{1,3}(\d.*)", text[: min(marks[0].start, 2000)])
    times, ambiguous = parse_times([""] * len(first) + [mark.stamp for mark in marks], dates)
    if any(times):
        turns = [turn._replace(time=time) for turn, time in zip(turns, times, strict=True)]
    notices = proposal.notices + ["text-left-out"] * opening.left_out + ["dates-ambiguous"] * ambiguous
    unsure = None
    if opening.is_unsure:
        unsure = 1
    elif proposal.doubts:
        reached = len(first) + bisect(marks, min(proposal.doubts), key=lambda mark: mark.start + 1)
        unsure = max(1, sum(bool(turn.text) for turn in turns[:reached]))
    return Messages(turns, proposal.title or opening.title or title_in(header), notices, unsure)


def joined(parts: list[Messages]) -> Messages:
    """The stretches of a paste in several layouts, as one chat."""
    turns: list[RawTurn] = []
    unsure = None
    for part in parts:
        if part.unsure and not unsure:
            unsure = sum(bool(turn.text) for turn in turns) + part.unsure
        turns += part.turns
    notices = list(dict.fromkeys(notice for part in parts for notice in part.notices))
    return Messages(turns, parts[0].title, notices, unsure)


def _unquoted(turns: list[RawTurn]) -> list[RawTurn]:
    """Notes and exporters may set every message of a side as a quotation."""
    plain = {role for role, text, *_ in turns if text and (text[0] != ">" or re.search(r"\n[^>\n]", text))}
    if len(plain) == 2:
        return turns
    depth = {
        role: min(len(m.text) - len(m.text.lstrip(">")) or 9 for m in turns if m.role == role)
        for role in {m.role for m in turns}
    }
    return [
        turn
        if turn.role in plain
        else RawTurn(turn.role, re.sub(rf"(?m)^>{{1,{depth[turn.role]}}} ?", "", turn.text))
        for turn in turns
    ]
