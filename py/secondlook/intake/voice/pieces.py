"""Cuts text into the pieces that could each begin a message, and describes how each is written."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

_LOOKED_AT = 400
_MOST_WORDS = 50
_WIDEST_WRAP = 130
_ITEM = r"[-*•] |\d\d?[.)] "
_MARKS = {
    "bold": re.compile(r"\*\*"),
    "dash": re.compile("—"),
    "emoji": re.compile("[\u2600-\u27bf\U0001f300-\U0001faff]"),
    "question": re.compile(r"\?"),
    "exclamation": re.compile("!"),
    "dots": re.compile(r"\.\.|…"),
    "colon": re.compile(": "),
    "comma": re.compile(", "),
    "formula": re.compile(r"\\[(\[a-z]|`"),
    "hasty": re.compile(r"\b(?:i|im|dont|cant|thats|ive|u|idk|lol|ok|pls)\b|[.?!] [a-z]|[?!]{2}"),
}
_ME = frozenset(("i", "i'm", "i've", "i'd", "my", "me", "myself"))
_YOU = frozenset(("you", "you're", "you've", "you'd", "your", "yourself"))


class Piece(NamedTuple):
    start: int
    end: int


class Traits(NamedTuple):
    # Each says something of who wrote the piece, and of whether it opens or closes a message.
    shape: list[str]
    # These say only who wrote it.
    words: set[str]


def pieces(text: str) -> list[Piece]:
    """Its lines, but a block of code or a wrapped paragraph is one piece."""
    found: list[Piece] = []
    width = _wrap_width(text)
    last_length = 0
    for line in re.finditer(r"```[^`\n]*+\n(?:[^`]++|`(?!``))*+```|\S[^\n]*+", text):
        is_next = found and text.count("\n", found[-1].end, line.start()) < 2
        if is_next and width and _runs_on(text[found[-1].end - 1], last_length, line[0], width):
            found[-1] = Piece(found[-1].start, line.end())
        else:
            found.append(Piece(*line.span()))
        last_length = len(line[0])
    return found


def _wrap_width(text: str) -> int:
    """How wide the lines are, if they break within sentences as in an email or text copied from a photo."""
    lines = [line.strip() for line in text[:8000].split("\n")]
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    full = [number for number, line in enumerate(lines[:-1]) if len(line) > width * 0.75]
    broken = sum(lines[number][-1] not in ".?!:" and lines[number + 1][:1].islower() for number in full)
    # Someone who never uses a capital or a full stop leaves the same breaks between whole messages.
    is_prose = re.search(r"[.?!]", text[:8000])
    return width if 20 < width < _WIDEST_WRAP and broken > len(full) * 0.4 and is_prose else 0


def _runs_on(last: str, length: int, line: str, width: int) -> bool:
    is_full = length + len(line[:40].split()[0]) > width * 0.8
    return is_full and last not in ".?!" and not re.match(_ITEM, line)


def traits(text: str, found: list[Piece], wording: Callable[[str], str] = str) -> Iterator[Traits]:
    """`wording` gives the part of each piece that is to be described."""
    has_paragraphs = bool(re.search(r"\S\s*?\n[ \t]*+\n\s*+\S", text))
    above, last_end, first_gap = "top", "", ""
    # Chatbots write either one paragraph or many, and tend to keep to it.
    style = "marked up" if re.search(r"\*\*|:\n|\n[-*#] |\n\d\. ", text) else "plain"
    if style == "plain" and re.search(r"\S *+\n *+\S", text.strip()):
        style = "plain, with line breaks"
    for number, piece in enumerate(found, 1):
        if number == len(found):
            below = "bottom"
        elif text.count("\n", piece.end, found[number].start) > 1:
            below = "gap"
        else:
            below = "line" if has_paragraphs else "only-lines"
        line = wording(text[piece.start : piece.end].rstrip())
        shape, words = _of_line(line)
        around = [
            f"above {above}",
            f"below {below}",
            f"after {last_end}",
            f"{style} {above}",
            f"{style} and {below}",
        ]
        # What parts the first prompt from its reply is likely to part the others.
        first_gap = first_gap or below
        around.append(f"{first_gap}: {above}, {below}, {'whole' if line[-1] in '.?!' else 'open'}")
        yield Traits(around + shape, words)
        above, last_end = below, _kind(line[-1])


def _of_line(line: str) -> Traits:
    sample = line[:_LOOKED_AT].replace("’", "'")
    words = re.findall(r"[^\W\d_]++(?:'[a-z]++)?", sample.lower())[:_MOST_WORDS]
    me, you = sum(word in _ME for word in words), sum(word in _YOU for word in words)
    shape = [
        "any",
        f"length {min(20, (len(line) ** 2).bit_length())}",
        f"begins {'item' if re.match(_ITEM, line) else _kind(line[0])}",
        f"ends {_kind(line[-1])}",
        f"me {min(me, 3)} you {min(you, 3)}",
        f"sentences {min(5, len(re.findall(r'[.?!] ', sample)))}",
        f"first {' '.join(words[:1])}",
        f"first two {' '.join(words[:2])}",
        *(name for name, mark in _MARKS.items() if mark.search(sample)),
    ]
    return Traits(shape, set(words))


def _kind(character: str) -> str:
    if character.isalnum():
        return "0" if character.isdigit() else "a" if character.islower() else "A"
    return '"' if character in "“”" else character if character.isascii() else "symbol"
