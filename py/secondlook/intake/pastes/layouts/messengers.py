"""A name and a time above or before each message: WhatsApp, Telegram, Discord, Slack and Obsidian notes."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from ....models import Role
from ....wording import english
from ...build import RawTurn
from ...roles import find_sides
from ...times import parse_time
from ..labels import outside_code
from ..proposal import Evidence, Mark, Proposal, cut
from .messenger_stamps import DAY, DIGITS, NUMBERS, WHEN, readable

_STAMP_FIRST = rf"\n\u200e?(?:(?P<square>\[)|(?=\d)){WHEN}(?(square)\] ?| [-–] )"
_BADGE = r"(?P<badge>\s{0,6}(?:✓ ?|Verified (?:App|Bot)\s?)?(?:APP(?:LI)?|BOT))?"
# What Discord sets beside a name: a server's tag, a role's icon, and the mark of whoever began a thread.
_BESIDE_NAME = (
    r"(?:\s{0,6}+(?:\[[^\]\n]{1,5}+\](?:, ?)?|(?<=\n)OP\b|(?i:server tag|role icon"
    r"|rollen-?(?:icon|symbol)|[ií]c[oô]n[eo] d[eou]l? (?:r[oô]le?|cargo)) ?[,:]"
    r"(?:(?! —)[^\n]){1,100}+)){0,4}"
)
_SHAPES = (
    rf"{_STAMP_FIRST}{_BADGE}(?P<name>[^\n:]{{1,50}}+):(?=\s)",
    rf"{_STAMP_FIRST}(?P<name>[^\n:]{{1,40}}?){_BADGE} *(?=\n)",
    r"\n(?:#{1,6} |> ?\[![\w-]{1,30}\][+-]? )?\**+(?P<name>[^\s:*>][^\n:*]{0,39}?)\**+"
    rf"{_BESIDE_NAME}{_BADGE}(?:,? [\[(]|, (?:on |at )?|\s{{0,6}}[—·•]\s{{1,3}}| [-–] |\s{{1,6}})"
    rf"{WHEN}[\])]?[*:; ]*+(?=\n)",
)
# Telegram on a phone or a Mac copies no time.
_QUOTED_NAME = r"\n> (?P<name>[^\n:]{1,40}+):(?P<when>)(?P<badge>) *(?=\n[^>])"
# Lines of the app's own, which have a stamp and no speaker.
_NOTE = rf"{_STAMP_FIRST}[^\n]*+"
_NO_TEXT = (
    r"(?i)<\w+ (?:omitted|weggelassen|ausgeschlossen|omitido|omis|oculta)>|\u200e[^\n]*+"
    r"|this message was deleted\.?|you deleted this message\.?"
)
_EDITED = (
    r" \u200e?<(?:This message was edited|Diese Nachricht wurde bearbeitet|Se editó este mensaje"
    r"|Mensagem editada|Ce message a été modifié)\.?>\Z"
)
# The app never speaks of itself.
_FIRST_PERSON = r"(?i)\b(?:i|my|me|ich|mi(?:ch|r|s)?|meine?|je?|moi|yo|eu|meu|minha)\b(?!\.\w)"
_NEAR_TOP = 3000


def propose(text: str) -> Iterator[Proposal]:
    if re.match(_QUOTED_NAME, text) and (labels := _speakers(outside_code(_QUOTED_NAME, text), text)):
        yield _proposal(labels, text, has_notes=False)
    if not re.search(DIGITS, text[:_NEAR_TOP]):
        return
    for number, shape in enumerate(_SHAPES):
        if re.search(shape, text[:_NEAR_TOP]) and (labels := _speakers(outside_code(shape, text), text)):
            yield _proposal(labels, text, has_notes=number == 0)


def _name(label: re.Match[str]) -> str:
    return label["name"].strip("~@ \u200e\u202a\u202c")


def _speakers(labels: list[re.Match[str]], text: str) -> list[re.Match[str]]:
    """A timetable has stamps and names too, but its names do not come again, and its stamps have no date."""
    counts = Counter(map(_name, labels))
    is_dated = [bool(re.search(rf"{NUMBERS}|{DAY}|\d{{4}}", label["when"])) for label in labels[:20]]
    if not labels or (len(counts) < 2 and not all(is_dated)):
        return []
    main = sum(count for _, count in counts.most_common(2))
    recurring = sum(count for count in counts.values() if count > 1)
    opens = not re.search(r"(?m)^[^\d\[\u200e\n].*[.?!:]$", text[: labels[0].start()])
    is_sentence = any(name.endswith(("?", "!")) or name.count(" ") > 4 for name, _ in counts.most_common(2))
    if is_sentence or max(main, recurring) < len(labels) * 0.7:
        return []
    if all(is_dated):
        return labels if opens or recurring > 3 else []
    usual = [label for label in labels if counts[_name(label)] > 1 or len(counts) == 2]
    return usual if recurring > 3 or (opens and labels[0].start() < 2) else []


def _proposal(labels: list[re.Match[str]], text: str, has_notes: bool) -> Proposal:
    names = [_name(label) for label in labels]
    bodies = list(cut(text, [Mark("user", *label.span()) for label in labels]))
    said = [(name, body.text[:2000]) for name, body in zip(names, bodies, strict=True)]
    badged: dict[str, Role] = {_name(label): "assistant" for label in labels if label["badge"]}
    sides = find_sides(said, badged)
    marks = [
        Mark(sides.roles[name], *label.span(), readable(label["when"]))
        for name, label in zip(names, labels, strict=True)
    ]
    notes = list(re.finditer(_NOTE, text[: marks[0].start])) if has_notes else []
    return Proposal(
        english("Text with speaker labels"),
        marks,
        Evidence.TYPED,
        sides.speakers,
        partial(_without_notes, _notes(marks, bodies)) if has_notes else list,
        top=notes[-1].end() if notes else 0,
        takes_turns=False,
        notices=["third-speaker"] * sides.has_third,
    )


def _notes(marks: list[Mark], bodies: list[RawTurn]) -> set[str]:
    """The app's own lines follow a message, in order of time. Any other stamped line was pasted in."""
    notes = set()
    for mark, following, body in zip(marks, [*marks[1:], None], bodies, strict=True):
        lines = body.text.split("\n")
        while len(lines) > 1 and (note := re.fullmatch(_NOTE, f"\n{lines[-1]}")):
            line = lines.pop()
            is_led_into = not lines[-1] or lines[-1].endswith(":")
            stamps = (mark.stamp, readable(note["when"]), following.stamp if following else "")
            if is_led_into or re.search(_FIRST_PERSON, line) or not _is_in_order(stamps):
                break
            notes.add(line)
    return notes


def _is_in_order(stamps: tuple[str, str, str]) -> bool:
    for day_first in (True, False):
        times = (parse_time(stamp, day_first) for stamp in stamps)
        above, note, below = (time and time.replace(tzinfo=None) for time in times)
        if above and note and above <= note and not (below and above <= below < note):
            return True
    return False


def _without_notes(notes: set[str], messages: list[RawTurn]) -> list[RawTurn]:
    def tidied(text: str) -> str:
        text = re.sub(_EDITED, "", "\n".join(line for line in text.split("\n") if line not in notes))
        return "" if re.fullmatch(_NO_TEXT, text) else text

    return [RawTurn(message.role, tidied(message.text)) for message in messages]
