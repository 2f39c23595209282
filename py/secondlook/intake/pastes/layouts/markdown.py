"""Markdown that exporter extensions write. Replies have headings of their own, so only exact marks count."""

import re
from collections.abc import Iterator

from ....wording import english
from ...build import RawTurn
from ...reasoning import SUMMARY
from .. import page_clutter
from ..labels import outside_code
from ..proposal import Evidence, Mark, Proposal

_SOURCE = english("Exported Markdown")
_TIME_TAG = r"<time\b[^>]{0,200}?datetime=\"(?P<tag>[^\"]{1,40})\"[^>]{0,200}>[^<]{0,60}</time>"
_LOCAL_TIME = (
    r"(?P<local>\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}\.?,? (?:[午上下오]\w ?)?\d\d?[:.]\d\d(?:[:.]\d\d)?"
    r"(?:\s?[APap]\.?\s?[Mm]\.?)?) *(?=\n)"
)
_STAMP = rf":[ \t]*(?=\n)(?:\s*+(?:{_TIME_TAG}|{_LOCAL_TIME}))?"
_HEADINGS = (rf"\n## (?i:(prompt)|response){_STAMP}", rf"\n#### (?i:(you)|chatgpt){_STAMP}")
_FOOTER = r"Powered by \[?\w+ Exporter.*|[# ]*\[top\]\(.*|</details>"
# Claude Exporter puts reasoning in a fence of four backticks, and ChatGPT Exporter in a quotation.
_REASONING = (
    r"\A(?:````plaintext\n(?:Thought process|Thinking)(?s:.*?)\n````"
    r"|(?:>[^\n]*\n+)*?>? ?\**Thought for \d[^\n]{0,20}\n)"
)
_SECTION = r"\n#{2,3} [Cc]hat-\d+ *(?=\n)(\s*+)(?:>[^\n]*+\n?)*+"
_FOLD = (
    r"\n<details[^>\n]{0,20}+>\s*+<summary>(?:\s*+<(?:b|strong)>)?"
    r"((?:[^<]++|<(?!/?summary|/(?:b|strong)>\s*+</s))*+)[^\n]{0,12}?</summary>"
)


def headings(text: str) -> Iterator[Proposal]:
    for heading in _HEADINGS:
        marks = [
            Mark("user" if found[1] else "assistant", *found.span(), found["tag"] or found["local"] or "")
            for found in outside_code(heading, text)
        ]
        if _is_chat(marks, text):
            yield _proposal(marks)


def _is_chat(marks: list[Mark], text: str) -> bool:
    """The marks must not stand inside a chat with other labels."""
    labelled = r"(?im)^(?:you said:?|(?:user|me|assistant): .*|## prompt:|#### you:)$"
    if not marks or re.search(labelled, text[: marks[0].start]):
        return False
    return len({mark.role for mark in marks}) == 2 or "Powered by" in text[-300:]


def numbered(text: str) -> Iterator[Proposal]:
    """Sections named "chat-N", in which the first quotation is the person."""
    marks = []
    for section in re.finditer(_SECTION, text):
        marks += [
            Mark("user", section.start(), section.end(1)),
            Mark("assistant", section.end(), section.end()),
        ]
    if marks and marks[0].end < marks[1].start:
        yield _proposal(marks)


def summaries(text: str) -> Iterator[Proposal]:
    """Each reply is folded away under its prompt. A chat with labels folds away other things."""
    folds = [fold for fold in outside_code(_FOLD, text) if not re.fullmatch(SUMMARY, fold[1].strip())]
    marks = []
    for fold in folds:
        marks += [Mark("user", fold.start(), fold.start(1)), Mark("assistant", fold.end(1), fold.end())]
    above = text[: marks[0].start].strip() if marks else ""
    if marks and above.count("\n") < 10 and not re.search(r"(?im)[.?!:]$|^\W*(?:user|human|you|me)\b", above):
        yield _proposal(marks)


def _proposal(marks: list[Mark]) -> Proposal:
    return Proposal(_SOURCE, marks, Evidence.EXACT, tidy=_tidy, top=marks[0].start)


def _tidy(messages: list[RawTurn]) -> list[RawTurn]:
    return [
        RawTurn(role, text if role == "user" else re.sub(_REASONING, "", _without_footer(text)))
        for role, text, *_ in messages
    ]


def _without_footer(text: str) -> str:
    body, _, last = text.rpartition("\n")
    is_credit = re.match(_FOOTER, last)
    return page_clutter.without_last(_FOOTER, body if body and is_credit else text)
