"""A name and a time above or before each message: WhatsApp, Telegram, Discord, Slack and Obsidian notes."""

import re
from collections import Counter
from collections.abc import Iterator

from ....models import Role
from ....wording import english
from ...build import RawTurn
from ...roles import find_sides
from ..labels import outside_code
from ..proposal import Evidence, Mark, Proposal, cut

_GAP = r"[ \xa0\u202f]"
_NUMBERS = r"(?:\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}\.?|\d\d?/\d\d?)"
_WORD = r"[^\W\d_]{3,10}+\.?"
_DATE = rf"(?:{_NUMBERS}|(?:{_WORD},? )?(?:\d\d?\.?[ -]{_WORD}|{_WORD} \d\d?)(?:,? ?-?\d{{2,4}}(?![:.\d]))?)"
_DAY = r"(?i:today|yesterday|heute|gestern|hoy|ayer|hier|aujourd['’]hui|hoje|ontem|oggi|ieri|\w{3,6}day)"
_CLOCK = rf"(?:[午上下오]\w ?)?\d\d?[:.]\d\d(?:[:.]\d\d)?(?:{_GAP}?[AaPp]\.?{_GAP}?[Mm]\.?|Z| Uhr)?"
_WHEN = rf"(?P<when>(?:(?:{_DATE}|{_DAY}),?(?: (?:at|um|à|às|a las|alle))?[ T])?{_CLOCK}(?:,? {_NUMBERS})?)"
_STAMP_FIRST = rf"\n\u200e?(?:(?P<square>\[)|(?=\d)){_WHEN}(?(square)\] ?| [-–] )"
_BADGE = r"(?P<badge>\s{0,6}(?:✓ ?)?(?:APP|BOT))?"
_SHAPES = (
    rf"{_STAMP_FIRST}{_BADGE}(?P<name>[^\n:]{{1,50}}+):(?=\s)",
    rf"{_STAMP_FIRST}(?P<name>[^\n:]{{1,40}}?){_BADGE} *(?=\n)",
    r"\n(?:#{1,6} |> ?\[![\w-]{1,30}\][+-]? )?\**+(?P<name>[^\s:*>][^\n:*]{0,39}?)\**+"
    rf"{_BADGE}(?:,? [\[(]|, (?:on |at )?|\s{{0,6}}[—·•]\s{{1,3}}| [-–] |\s{{1,6}})"
    rf"{_WHEN}[\])]?[*:; ]*+(?=\n)",
)
# Telegram on a phone or a Mac copies no time.
_QUOTED_NAME = r"\n> (?P<name>[^\n:]{1,40}+):(?P<when>)(?P<badge>) *(?=\n[^>])"
# Lines of the app's own, which have a stamp and no speaker.
_NOTE = rf"{_STAMP_FIRST}[^\n]*+"
_NO_TEXT = (
    r"(?i)<\w+ (?:omitted|weggelassen|omitido|omis)>|\u200e[^\n]*+"
    r"|this message was deleted\.?|you deleted this message\.?"
)
_NEAR_TOP = 3000


def propose(text: str) -> Iterator[Proposal]:
    if re.match(_QUOTED_NAME, text) and (labels := _speakers(outside_code(_QUOTED_NAME, text), text)):
        yield _proposal(labels, text, has_notes=False)
    if not re.search(r"\d[:.]\d\d", text[:_NEAR_TOP]):
        return
    for number, shape in enumerate(_SHAPES):
        if re.search(shape, text[:_NEAR_TOP]) and (labels := _speakers(outside_code(shape, text), text)):
            yield _proposal(labels, text, has_notes=number == 0)


def _name(label: re.Match[str]) -> str:
    return label["name"].strip("~@ \u200e\u202a\u202c")


def _speakers(labels: list[re.Match[str]], text: str) -> list[re.Match[str]]:
    """A timetable has stamps and names too, but its names do not come again, and its stamps have no date."""
    counts = Counter(map(_name, labels))
    is_dated = [bool(re.search(rf"{_NUMBERS}|{_DAY}|\d{{4}}", label["when"])) for label in labels[:20]]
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
    bodies = cut(text, [Mark("user", *label.span()) for label in labels])
    said = [(name, body.text[:2000]) for name, body in zip(names, bodies, strict=True)]
    badged: dict[str, Role] = {_name(label): "assistant" for label in labels if label["badge"]}
    sides = find_sides(said, badged)
    marks = [
        Mark(sides.roles[name], *label.span(), _readable(label["when"]))
        for name, label in zip(names, labels, strict=True)
    ]
    notes = list(re.finditer(_NOTE, text[: marks[0].start])) if has_notes else []
    return Proposal(
        english("Text with speaker labels"),
        marks,
        Evidence.TYPED,
        sides.speakers,
        _without_notes if has_notes else list,
        top=notes[-1].end() if notes else 0,
        takes_turns=False,
        notices=["third-speaker"] * sides.has_third,
    )


def _readable(stamp: str) -> str:
    """With the date first, and a colon in the clock."""
    stamp = re.sub(rf"^({_CLOCK}),? ({_NUMBERS})$", r"\2 \1", stamp)
    return stamp if ":" in stamp else re.sub(r"(?<= )(\d\d?)\.(\d\d)(?:\.\d\d)?(?!\.?\d)", r"\1:\2", stamp)


def _without_notes(messages: list[RawTurn]) -> list[RawTurn]:
    def is_dated(note: re.Match[str]) -> str:
        return "" if re.search(_NUMBERS, note["when"]) else note[0]

    texts = (re.sub(_NOTE, is_dated, text) if "\n" in text else text for _, text, *_ in messages)
    return [
        RawTurn(message.role, "" if re.fullmatch(_NO_TEXT, text) else text)
        for message, text in zip(messages, texts, strict=True)
    ]
