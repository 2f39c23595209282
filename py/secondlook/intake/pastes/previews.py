"""Some pages put a message's opening sentence before the whole message, for screen readers."""

import re

_LONGEST = 400
# Claude prints the summary of its reasoning twice, between the preview and the message.
_SUMMARY = r"([^\n]{8,200}?)\s*\1\s*"


def without_preview(text: str, *, glued: bool) -> str | None:
    """The message alone, or None if it does not begin with a preview of itself."""
    for end in _possible_ends(text, glued):
        preview = _letters(text[:end].rstrip().removesuffix("…"))
        start = _after_space(text, end)
        for _ in range(4):
            if preview and _letters(text[start : start + 2 * end + 20]).startswith(preview):
                return text[start:]
            if not (summary := re.compile(_SUMMARY).match(text, start)):
                break
            start = summary.end()
    return None


def _after_space(text: str, start: int) -> int:
    gap = text[start : start + 50]
    return start + len(gap) - len(gap.lstrip())


def _letters(text: str) -> str:
    """A preview runs lines together and drops emphasis."""
    return "".join(text.split()).replace("*", "").replace("`", "")


def _possible_ends(text: str, glued: bool) -> list[int]:
    opening = text[:_LONGEST]
    ends = [opening.find("\n"), opening.find("…") + 1]
    if glued:
        if text[: len(text) // 2] * 2 == text:
            ends.append(len(text) // 2)
        # With no line break, the message begins at a sentence's end or where the first letters come again.
        line = opening.partition("\n")[0]
        joins = {join.end() for join in re.finditer(r"[.?!:](?=\S)", line)}
        joins |= {at for at in range(2, len(line)) if line.startswith(text[:2], at) and line[at - 1] != " "}
        ends += sorted(joins)[:12]
    return [end for end in ends if end > 0]
