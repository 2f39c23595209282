"""Finds a chatbot's Markdown headings and emphasis, so that a reply looks as it did in the chat."""

import re
from typing import Literal, get_args

# "syntax" is the marks themselves. They stay in the text, so that quotes stay exact, and are folded away.
Style = Literal["plain", "syntax", "strong", "em"]
STYLES: tuple[Style, ...] = get_args(Style)

_MARKUP = re.compile(
    r"""
    ^[ ]*```(?s:.*?)(?:```|\Z) | `[^`\n]{1,200}`
    | ^(?P<hashes>\#{1,6}[ ]+)(?=(?P<heading>[^\n]+))
    | (?<![\w*])(?P<stars>\*{1,3})(?P<words>[^\s*](?:[^\n]{0,400}?[^\s*])??)(?P=stars)(?![\w*])
    """,
    re.MULTILINE | re.VERBOSE,
)


def styles_of(text: str) -> bytes:
    """For each character, the index of its style. Code is left as it is."""
    styles = bytearray(len(text))

    def paint(span: tuple[int, int], style: Style) -> None:
        styles[slice(*span)] = bytes([STYLES.index(style)]) * (span[1] - span[0])

    for found in _MARKUP.finditer(text):
        if found["hashes"]:
            paint(found.span(), "syntax")
            paint(found.span("heading"), "strong")
        elif found["stars"]:
            paint(found.span(), "syntax")
            paint(found.span("words"), "em" if found["stars"] == "*" else "strong")
    return bytes(styles)
