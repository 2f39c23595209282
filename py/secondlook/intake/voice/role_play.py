"""In role-play both sides write *actions* between asterisks, which elsewhere are a reply's Markdown."""

import re
from collections.abc import Sequence

# Emphasis stands within a sentence. An action opens or closes its line, or stands between sentences.
_ACTION = re.compile(r"(?:^|(?<=[.?!\"”] ))\*[^\s*][^*\n]*+\*(?!\S)|(?<= )\*[^\s*][^*\n]*+\*$")
_MARKDOWN = r"\*\*|^#{1,6} "
_OF_ONESELF = r"(?i)\b(?:i|my|me|ich|meine?n?|je|j|yo|eu)\b"


def is_role_play(lines: Sequence[str]) -> bool:
    acted = sum(bool(_ACTION.search(line)) for line in lines if "*" in line)
    marked_up = sum(bool(re.search(_MARKDOWN, line)) for line in lines) if acted > 1 else 0
    return acted > 1 and acted * 4 >= len(lines) and marked_up * 4 < acted


def spoken(line: str) -> str:
    """Without its actions, or only without their asterisks if nothing else is said."""
    return _ACTION.sub("", line).strip(' "“”') or line.strip("* ") or line


def is_narrated(line: str) -> bool:
    """Whether it tells of a character from outside, as in "*She smiles.*", which is a chatbot's habit."""
    actions = " ".join(_ACTION.findall(line))
    is_story = re.search(r"\*(?:[A-ZÀ-Þ]|(?:s?he|they)\b)|\.\*", actions)
    return bool(is_story) and not re.search(_OF_ONESELF, actions)


def leads_into(above: str, line: str) -> bool:
    """Whether the line is the speech of a character whom the line above only describes."""
    return line.startswith(('"', "“")) and bool(_ACTION.fullmatch(above)) and is_narrated(above)
