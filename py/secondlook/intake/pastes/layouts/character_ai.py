"""Character.AI's page: the character's name over a "c.ai" badge, and the person's name on its own line."""

import re
from collections import Counter
from collections.abc import Iterator

from ....models import Speakers
from ....wording import english
from ...build import RawTurn
from .. import page_clutter
from ..proposal import Evidence, Mark, Proposal, cut

# A name comes twice when the avatar's description is copied too.
_CHARACTER = r"\n([^\n]{1,60}?)(?:\n{1,2}\1)?[ \n]{1,3}c\.ai *(?=\n)"


def propose(text: str) -> Iterator[Proposal]:
    replies = list(re.finditer(_CHARACTER, text)) if "c.ai" in text else []
    if not replies or any(":" in reply[1] for reply in replies[:3]):
        return
    marks = [Mark("assistant", *reply.span()) for reply in replies]
    person = _person([message.text for message in cut(text, marks)])
    if not person:
        return
    lines = re.finditer(rf"\n{re.escape(person)}(?:\n{{1,2}}{re.escape(person)})? *(?=\n)", text)
    marks = sorted(marks + [Mark("user", *line.span()) for line in lines], key=lambda mark: mark.start)
    speakers = Speakers(user=person, assistant=replies[0][1].strip(), guessed=True)
    yield Proposal(
        english("Character.AI paste"),
        marks,
        Evidence.EXACT,
        speakers,
        _tidy,
        top=_top(marks, text),
        takes_turns=False,
    )


def _top(marks: list[Mark], text: str) -> int:
    """The character greets first, so what stands above its greeting is the page's, and no prompt."""
    return (
        marks[0].start
        if marks[0].role == "assistant" and not re.search(r"[.?!]\s*\Z", text[: marks[0].start])
        else 0
    )


def _tidy(messages: list[RawTurn]) -> list[RawTurn]:
    return list(map(page_clutter.without_buttons, messages))


def _person(stretches: list[str]) -> str | None:
    """The short line that comes between the most replies."""
    counts: Counter[str] = Counter()
    for stretch in stretches:
        lines = dict.fromkeys(line.strip() for line in stretch.split("\n")[1:-1])
        counts.update(line for line in lines if re.fullmatch(r"@?\w[\w .-]{0,28}\w", line))
    return max(counts, key=counts.__getitem__, default=None)
