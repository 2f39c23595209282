"""Some pages put a message's opening sentence before the whole message, for screen readers."""

import re
from collections.abc import Iterator
from itertools import accumulate, islice

_LONGEST = 1000
# Claude prints the summary of its reasoning twice, between the preview and the message.
_SUMMARY = r"([^\n]{5,200}?)\s*\1\s*"


def without_preview(text: str, *, glued: bool) -> str | None:
    """The message alone, or None if it does not begin with a preview of itself."""
    for end in _possible_ends(text, glued):
        preview = text[:end].rstrip().removesuffix("…").removesuffix("...")
        start = _after_space(text, end)
        if not glued and not _is_whole_opening(text[:end].rstrip(), text[start : start + 2 * end + 20]):
            continue
        if preview and text.startswith(preview, start):
            return text[start:]
        preview = _letters(preview)
        for _ in range(4):
            if preview and _letters(text[start : start + 2 * end + 20]).startswith(preview):
                return text[start:]
            if not (summary := re.compile(_SUMMARY).match(text, start)):
                break
            start = summary.end()
    return None


def _is_whole_opening(preview: str, rest: str) -> bool:
    """A preview is a sentence or a line, or is marked as cut. "no" above "nobody cares" is neither."""
    lines = accumulate(map(_letters, rest.split("\n")))
    return preview.endswith(tuple("….?!")) or _letters(preview) in lines


def _after_space(text: str, start: int) -> int:
    gap = text[start : start + 50]
    return start + len(gap) - len(gap.lstrip())


def _letters(text: str) -> str:
    """A preview runs lines together and drops emphasis."""
    return "".join(text.split()).replace("*", "").replace("`", "")


def _possible_ends(text: str, glued: bool) -> Iterator[int]:
    line = text[:_LONGEST].partition("\n")[0]
    if len(line) < len(text[:_LONGEST]):
        yield len(line)
    if "…" in line:
        yield line.index("…") + 1
    if not glued:
        return
    if text[: len(text) // 2] * 2 == text:
        yield len(text) // 2
    # With no line break, the message begins where the first letters come again, or after a sentence.
    for letters in (12, 2):
        again = line.find(text[:letters], 2)
        if again > 0 and (line[again - 1] != " " or letters > 2):
            yield again
    yield from (join.end() for join in islice(re.finditer(r"[.?!:…](?=.)", line), 8))
