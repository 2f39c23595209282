"""Text with no labels at all. The turns are inferred from how it is written, and shown as a guess."""

import re

from ....models import Speakers
from ....wording import english
from ... import voice
from ...build import RawTurn
from .. import page_clutter
from ..proposal import Evidence, Mark, Proposal

SOURCE = english("Text without speaker labels")


def guess(text: str) -> Proposal:
    top = page_clutter.page_top(text)
    body = page_clutter.without_footer(text[top:].rstrip())
    # A stamp parts two messages, and is in neither's voice. Spaces in its place keep every offset.
    body = re.sub(r"(?m)^[^\n]{0,30}\d[^\n]{0,8}$", _blank_if_stamp, body)
    marks = [Mark(role, top + start, top + start) for role, start in voice.turns(body)] or [
        Mark("user", 0, 0)
    ]
    return Proposal(
        SOURCE, marks, Evidence.NONE, Speakers(guessed=True), tidy, top=marks[0].start, notices=["no-labels"]
    )


def _blank_if_stamp(line: re.Match[str]) -> str:
    return (
        " " * len(line[0])
        if page_clutter.matches(page_clutter.STAMP, line[0]) and line.start() > 1
        else line[0]
    )


def tidy(messages: list[RawTurn]) -> list[RawTurn]:
    return [
        page_clutter.without_buttons(RawTurn(role, page_clutter.without_last(page_clutter.STAMP, text)))
        for role, text, *_ in messages
    ]
