"""The shapes of a line that names a speaker, or only looks as if it did."""

import re
from bisect import bisect
from typing import NamedTuple

from ...models import Role
from .proposal import Mark

# A space within a line, the invisible kinds included.
SPACE = r"[ \t\u200b\u200e]"

_NAME = (
    r"(?P<name>\{\{\w{4}\}\}|[^\W\d_][\w\u0300-\u036f.'’-]{0,24}+(?: \w[\w\u0300-\u036f.'’-]{0,19}+){0,4}+)"
)
_WHEN = r"[^\n\])]{0,30}\d:\d\d[^\n\])]{0,20}"
_BARE_WHEN = r"\d[\d/.,T -]{0,20}:\d\d(?::\d\d)?Z?(?:\s?[APap][Mm])?"
_EMOJI = r"[\u2600-\u27bf\U0001f300-\U0001faff][\u200d\ufe0f\u2600-\u27bf\U0001f300-\U0001faff]*+"
_CALLOUT = r"> ?\[!(?:[\w-]{1,30}+\][+-]? )?"
_BEFORE = (
    rf"\n{SPACE}*+(?:[\[(](?P<before>{_WHEN})[\])] ?|(?P<bare>{_BARE_WHEN})[ -]++)?"
    rf"(?:#{{1,6}} |{_CALLOUT})?(?:{_EMOJI} ?)?(?P<bold>\*\*|__|\*(?! ))?(?:[\[<]?@?|~{SPACE}?)"
)
_AFTER = (
    rf"(?: ?{_EMOJI})?[\]>]?(?:\*\*|__|\*)?"
    rf"(?: ?[\[(](?:(?P<after>{_WHEN})|[\w .-]{{1,24}})[\])])?(?:\*\*)?"
)
WITH_COLON = (
    rf"{_BEFORE}{_NAME}{_AFTER}{SPACE}?[:：](?!//|(?<=\d:)\d\d\b)(?(bold)(?:(?P=bold)(?!\w*(?P=bold)))?)"
)
# Such as "- User:", "[User]" and "User -".
OTHER_SHAPES = (
    rf"{_BEFORE}(?:(?:[-*•>]|\d{{1,5}}[.)]) )?(?:\*\*)?{_NAME}"
    r"(?:(?:\*\*)?:(?:\*\*)?(?=\s)|[\]>] | [-–—] |\t)"
)
ON_OWN_LINE = rf"{_BEFORE}{_NAME}{_AFTER}{SPACE}*+(?=\n)"

_HEADINGS = """tip note notes example step warning important summary title date time subject source link url
ps p.s edit update pros cons result reason why how what when where option system topic created exported day
ingredients instructions error to from re name problem solution goal status conclusion context tl;dr hint
total"""
_NOT_NAMES = frozenset(_HEADINGS.split())
_VERBS = (" said", " responded")


class Label(NamedTuple):
    # The name, in lower case and without "said".
    key: str
    match: re.Match[str]

    @property
    def name(self) -> str:
        return self.match["name"][: len(self.key)]

    @property
    def has_verb(self) -> bool:
        return self.match["name"].lower().endswith(_VERBS)

    def mark(self, role: Role) -> Mark:
        found = self.match
        return Mark(
            role, *found.span(), found["before"] or found["bare"] or found.groupdict().get("after") or ""
        )


def find_labels(pattern: str, text: str, start: int = 0) -> list[Label]:
    """An indented "user: root" is code if the speaker's label is spelt another way."""
    labels = [Label(_key(found["name"]), found) for found in outside_code(pattern, text, start)]
    usual = {key: found["name"] for key, found in reversed(labels)}
    return [
        label
        for label in labels
        if not label.match[0].startswith(("\n  ", "\n\t")) or label.match["name"] == usual[label.key]
    ]


def _key(name: str) -> str:
    return name.lower().rstrip("_").removesuffix(_VERBS[0]).removesuffix(_VERBS[1])


def may_be_a_name(key: str) -> bool:
    return key.split()[0].strip(".") not in _NOT_NAMES


def outside_code(pattern: str, text: str, start: int = 0) -> list[re.Match[str]]:
    """A message may show a transcript or a prompt template in a code block."""
    labels = list(re.compile(pattern).finditer(text, start))
    fences = list(re.finditer(r"\n```([^`\n]*+)(?=\n)", text)) if labels else []
    edges = [fence.start() for fence in fences]
    # After a block that was never closed, there is no telling code from chat.
    paired = len(fences) % 2 == 0 and not any(closing[1].strip() for closing in fences[1::2])
    if not fences or not paired or edges[0] < labels[0].start():
        return labels
    return [label for label in labels if bisect(edges, label.start()) % 2 == 0]


def opens_a_quotation(text: str, at: int) -> bool:
    return text[at : at + 9].lstrip().startswith(('"', "“", ">"))
