"""A chatbot in a terminal: a sign before each prompt, and a bullet before each part of the reply."""

import re
from collections.abc import Iterator

from ....wording import english
from ...build import RawTurn
from ..proposal import Evidence, Mark, Proposal

_BULLET = r"[⏺●✦•]\ufe0f? "
_SIGNS = rf"\n(?:([>❯›]) |{_BULLET})"
# A tool's call, and its result below it.
_TOOL = (
    rf"(?m)^(?:{_BULLET})?(?:[A-Z]\w{{1,24}}+\([^\n]*+|[^\n]*+(?=\n +[⎿└]))"
    r"(?:\n +[⎿└][^\n]*+(?:\n {4}[^\n]*+)*+|(?<=\))$)"
)
_BANNER = 2000


def propose(text: str) -> Iterator[Proposal]:
    first = re.search(_SIGNS, text[:_BANNER])
    # Prose has quotations and bullets too, but does not open with them.
    if not first or not first[1] or re.search(r"(?m)^\w.*[.?!:]$", text[: first.start()]):
        return
    marks: list[Mark] = []
    for sign in re.finditer(_SIGNS, text):
        mark = Mark("user" if sign[1] else "assistant", *sign.span())
        if not marks or mark.role != marks[-1].role or (sign[1] and text[sign.start() - 1] == "\n"):
            marks.append(mark)
    proposal = Proposal(english("Terminal transcript"), marks, Evidence.TYPED, tidy=_tidy, top=first.start())
    if proposal.two_sided and ("•" not in text or re.search("[⏺●✦›]", text)):
        yield proposal


def _tidy(messages: list[RawTurn]) -> list[RawTurn]:
    return [
        RawTurn(
            role, re.sub(rf"(?m)^(?:{_BULLET}|  )", "", _without_tools(text) if role == "assistant" else text)
        )
        for role, text, *_ in messages
    ]


def _without_tools(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", re.sub(_TOOL, "", text)).strip()
