"""Claude's page since 2026: "You said:" or "Claude responded:", a preview, then the message."""

import re
from collections import Counter
from collections.abc import Iterator

from ....models import Speakers
from ....wording import english
from ...build import RawTurn
from .. import page_clutter
from ..proposal import Evidence, Mark, Proposal
from .previews import without_preview
from .verbs import NAME_RESPONDED, PERSON_SAID

_COLON = r" ?[:：]"
_REPLY_LABEL = rf"(?:Claude|claude|CLAUDE) (?i:{NAME_RESPONDED}){_COLON}"
# In any language, a label is followed by a line that the message then repeats.
_ANY_LABEL = rf"\n([^\n:：]{{2,30}}+{_COLON}) ?([^\n…]{{1,20}}+)[^\n]*+(?=\n++\2)"
# Reasoning in mid-reply leaves its summary twice too.
_SUMMARY = r"\n\n((?:[A-Z][a-z]{1,20}(?:ed|ing)|Thought) [^\n]{1,200}+)\n\1(?=\n)"


def propose(text: str) -> Iterator[Proposal]:
    if "laude" not in text and "LAUDE" not in text:
        return
    marks, previewed = _marks(_labels(text), text)
    if any(mark.role == "assistant" for mark in marks) and (previewed or "ChatGPT said" not in text):
        speakers = Speakers(user="You", assistant="Claude")
        yield Proposal(english("Claude paste"), marks, Evidence.EXACT, speakers, _tidy)


def _labels(text: str) -> list[Mark]:
    previewed = Counter(label for label, _ in re.findall(_ANY_LABEL, text[:100_000]))
    bot = [re.escape(label) for label, _ in previewed.most_common(2) if "Claude" in label]
    replies = [
        Mark("assistant", *found.span()) for found in re.finditer("|".join([_REPLY_LABEL, *bot]), text)
    ]
    if not replies:
        return []
    unlisted = [label for label, _ in previewed.most_common(2) if bot and "Claude" not in label]
    person = re.compile(
        "|".join([rf"(?i:{PERSON_SAID}){_COLON}\Z", *(rf"{re.escape(each)}\Z" for each in unlisted)])
    )
    # Looking back from each colon is many times faster than looking everywhere.
    prompts = (
        person.search(text, max(0, colon.end() - 32), colon.end()) for colon in re.finditer("[:：]", text)
    )
    return sorted(
        [*replies, *(Mark("user", *found.span()) for found in prompts if found)], key=lambda mark: mark.start
    )


def _marks(found: list[Mark], text: str) -> tuple[list[Mark], bool]:
    """The labels that are not just words in a message, and whether any was seen to have a preview."""
    marks: list[Mark] = []
    previewed = False
    for mark, following in zip(found, [*found[1:], None], strict=False):
        in_turn = mark.role not in (marks and marks[-1].role, following and following.role)
        plausible = in_turn and text[mark.start - 1] not in ' "“'
        if plausible and previewed:
            marks.append(mark)
            continue
        message = _without_stamp(text[mark.end : following.start if following else None].strip())
        has_preview = without_preview(message, glued=True) is not None
        previewed = previewed or has_preview
        if plausible or has_preview:
            marks.append(mark)
    return marks, previewed


def _without_stamp(text: str) -> str:
    body, _, last = text.rpartition("\n")
    on_own_line = body and page_clutter.matches(page_clutter.STAMP, last)
    if on_own_line and page_clutter.is_unfinished(body):
        return text
    text = body.rstrip() if on_own_line else _without_glued_stamp(text)
    return text.removesuffix("Show more").rstrip()


def _without_glued_stamp(text: str) -> str:
    starts = range(max(1, len(text) - 24), len(text) - 3)
    bodies = [text[:at] for at in starts if not text[at].islower() and _is_stamp(text[at:])]
    # In "Top 1Top 12:05 PM", the preview shows where the message ends.
    for body in bodies:
        if body[: len(body) // 2] * 2 == body:
            return body
    is_in_sentence = bodies and re.search(r"(?<![.?!])\s\Z|[(~–-]\Z", bodies[0][-2:])
    return bodies[0] if bodies and not is_in_sentence else text


def _is_stamp(text: str) -> bool:
    return not text[0].isspace() and page_clutter.matches(page_clutter.STAMP, text)


def _tidy(messages: list[RawTurn]) -> list[RawTurn]:
    return list(map(_clean, messages))


def _clean(message: RawTurn) -> RawTurn:
    text = _without_stamp(page_clutter.without_buttons(message).text)
    text = without_preview(text, glued=True) or text
    return RawTurn(message.role, re.sub(_SUMMARY, "\n", text) if message.role == "assistant" else text)
