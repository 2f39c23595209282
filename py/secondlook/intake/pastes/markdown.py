"""Markdown that exporter extensions write. Replies have headings of their own, so only exact marks count."""

import re
from datetime import datetime

from ...wording import english
from ..build import RawTurn
from ..times import parse_times
from .paste import Mark, Paste, cut, labels_outside_code

_SOURCE = english("Exported Markdown")
_HEADINGS = (
    r"(?i)\n## (?:(prompt)|response):[ \t]*(?=\n)",
    r"(?i)\n#### (?:(you)|chatgpt):[ \t]*(?=\n)",
)
_TIME_TAG = r"<time\b[^>]{0,200}?datetime=\"([^\"]{1,40})\"[^>]{0,200}>[^<]{0,60}</time>"
_LOCAL_TIME = (
    r"(\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}\.?,? (?:[午上下오]\w ?)?\d\d?[:.]\d\d(?:[:.]\d\d)?"
    r"(?:\s?[APap]\.?\s?[Mm]\.?)?) *(?:\n|\Z)"
)
_FOOTER = r"(?:\n-{3,}\s*)?\nPowered by \[?\w+ Exporter[^\n]*\s*\Z"
# Claude Exporter puts reasoning in a fence of four backticks, and ChatGPT Exporter in a quotation.
_REASONING = (
    r"\A(?:````plaintext\n(?:Thought process|Thinking)(?s:.*?)\n````"
    r"|(?:>[^\n]*\n+)*?>? ?\**Thought for \d[^\n]{0,20}\n)"
)


def find_headings(text: str) -> Paste | None:
    layouts = [
        [Mark("user" if m[1] else "assistant", *m.span()) for m in labels_outside_code(heading, text)]
        for heading in _HEADINGS
    ]
    layouts = [marks for marks in layouts if _is_chat(marks, text)]
    if not layouts:
        return None
    marks = min(layouts, key=lambda marks: marks[0].start)
    header = text[: marks[0].start]
    bodies = list(cut(text, marks))
    last = bodies[-1].text
    if footer := re.compile(_FOOTER).search(last, max(0, len(last) - 300)):
        bodies[-1] = bodies[-1]._replace(text=last[: footer.start()])
    stamps = [re.match(_TIME_TAG, body.text) or re.match(_LOCAL_TIME, body.text) for body in bodies]
    hints = re.findall(r"(?m)^\*\*\w+:\*\* (\d.*)", header)
    times, ambiguous = parse_times([stamp[1] if stamp else "" for stamp in stamps], hints)
    messages = list(map(_message, bodies, stamps, times))
    notices = ["dates-ambiguous"] if ambiguous else []
    return Paste(_SOURCE, messages, marks[0].start, title=_title(header), notices=notices)


def _is_chat(marks: list[Mark], text: str) -> bool:
    """The marks must not stand inside a chat with other labels."""
    if not marks or re.search(r"(?im)^(?:you said:?|(?:user|me|assistant): .*)$", text[: marks[0].start]):
        return False
    return len({mark.role for mark in marks}) == 2 or "Powered by" in text[-300:]


def _message(body: RawTurn, stamp: re.Match[str] | None, time: datetime | None) -> RawTurn:
    text = body.text[stamp.end() :].lstrip() if stamp else body.text
    return RawTurn(body.role, re.sub(_REASONING, "", text) if body.role == "assistant" else text, time)


def _title(header: str) -> str | None:
    title = re.search(r"(?m)^# (.+)", header) or re.search(r"(?m)^title: *\"?([^\"\n]+)", header)
    return title[1] if title else None


def find_numbered(text: str) -> Paste | None:
    """Sections named "chat-N", in which the first quotation is the person."""
    header, *sections = re.split(r"\n#{2,3} [Cc]hat-\d+ *(?=\n)", text)
    messages = []
    for section in sections:
        section = section.strip() + "\n"
        quotation = re.match(r"(?:>[^\n]*\n)*+", section)
        assert quotation
        reply = section[quotation.end() :].rstrip()
        if end := re.compile(r"(?:^___\s*)?(?:^[# ]*\[top\]\([^\n]*)?\Z", re.M).search(
            reply, len(reply) - 99
        ):
            reply = reply[: end.start()]
        messages += [RawTurn("user", re.sub(r"(?m)^> ?", "", quotation[0])), RawTurn("assistant", reply)]
    if not messages or not messages[0].text:
        return None
    return Paste(_SOURCE, messages, len(header), title=_title(header))
