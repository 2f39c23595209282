"""Character.AI's page: the character's name over a "c.ai" badge, and the person's name on its own line."""

import re
from collections import Counter

from ...models import Speakers
from ...wording import english
from . import page_clutter
from .paste import Mark, Paste, cut

# A name comes twice when the avatar's description is copied too.
_CHARACTER = r"\n([^\n]{1,60}?)(?:\n{1,2}\1)?[ \n]{1,3}c\.ai *(?=\n)"


def find(text: str) -> Paste | None:
    replies = list(re.finditer(_CHARACTER, text)) if "c.ai" in text else []
    if not replies or any(":" in reply[1] for reply in replies[:3]):
        return None
    marks = [Mark("assistant", *reply.span()) for reply in replies]
    person = _person([message.text for message in cut(text, marks)])
    if not person:
        return None
    lines = re.finditer(rf"\n{re.escape(person)}(?:\n{{1,2}}{re.escape(person)})? *(?=\n)", text)
    marks = sorted(marks + [Mark("user", *line.span()) for line in lines], key=lambda mark: mark.start)
    messages = list(cut(text, marks))
    messages[-1] = messages[-1]._replace(text=page_clutter.without_footer(messages[-1].text))
    speakers = Speakers(user=person, assistant=replies[0][1].strip(), guessed=True)
    paste = Paste(
        english("Character.AI paste"),
        list(map(page_clutter.without_buttons, messages)),
        marks[0].start,
        speakers,
    )
    paste.leave_out(text[: marks[0].start])
    return paste


def _person(stretches: list[str]) -> str | None:
    """The short line that comes between the most replies."""
    counts: Counter[str] = Counter()
    for stretch in stretches:
        lines = dict.fromkeys(line.strip() for line in stretch.split("\n")[1:-1])
        counts.update(line for line in lines if re.fullmatch(r"@?\w[\w .-]{0,28}\w", line))
    return max(counts, key=counts.__getitem__, default=None)
