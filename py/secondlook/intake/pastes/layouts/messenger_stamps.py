"""The date and time beside a name in a messenger's log, as phones write them in any language."""

import re

_GAP = r"[ \xa0\u202f]"
NUMBERS = r"(?:\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}\.?|\d\d?/\d\d?|\d{4}[年년] ?\d\d?[月월] ?\d\d?[日일])"
_WORD = r"[^\W\d_]{3,10}+\.?"
_DATE = (
    rf"(?:{NUMBERS}|(?:{_WORD},? )?(?:\d\d?\.?(?: de)?[ -]{_WORD}|{_WORD} \d\d?)"
    r"(?:,?(?: de)? ?-?\d{2,4}(?![:.\d]| h ))?)"
)
DAY = r"(?i:today|yesterday|heute|gestern|hoy|ayer|hier|aujourd['’]hui|hoje|ontem|oggi|ieri|\w{3,6}day)"
DIGITS = r"\d(?:[:.]| ?h ?)\d\d"
_CLOCK = (
    rf"(?:[午上下中晚凌早清傍오]\w ?)?\d?{DIGITS}(?:[:.]\d\d| min \d\d s)?"
    rf"(?:{_GAP}?[AaPp]\.?{_GAP}?[Mm]\.?|Z| Uhr)?"
)
_AT = r"(?:at|um|à|às|a las?|alle|om|klo?\.?)"
# Any short words may stand around the clock, but only where the date shows that this is a stamp.
_SHORT_WORD = rf"{_GAP}[^\W\d_](?:[^\W\d_]|[.'’-]){{0,11}}+"
_FULL_DATE = rf"(?={NUMBERS}|[^\n:]{{5,24}}?\d{{4}}){_DATE}"
WHEN = (
    rf"(?P<when>(?:(?:{_DATE}|{DAY}),?(?: {_AT})?[ T])?{_CLOCK}(?:,? {NUMBERS})?"
    rf"|{_FULL_DATE},?(?:{_SHORT_WORD}){{0,2}} {_CLOCK}(?:{_SHORT_WORD}){{0,3}}(?=\]| [-–] )"
    rf"|{_CLOCK}(?:{_SHORT_WORD}){{1,3}}, {NUMBERS}(?=\]))"
)
# The hour at which each part of the day can begin. It then lasts for up to twelve.
_PARTS_OF_DAY = {
    0: r"morning|morgens|vorm|matin|mañana|manhã|madrugada|meia-noite|öö|凌晨|早上|清晨",
    10: r"\bnoon|\bmittags|mediodía|meio-dia|中午",
    12: r"afternoon|nachm|après-midi|tarde|ös|傍晚",
    17: r"evening|abends|soir|晚上",
    18: r"night|nachts|nuit|noche|noite",
}


def readable(stamp: str) -> str:
    """With the date first and a plain clock, or empty if unknown words leave the hour in doubt."""
    stamp = re.sub(rf"^({_CLOCK}\D*?),? ({NUMBERS})$", r"\2 \1", stamp)
    if ":" not in stamp:
        stamp = re.sub(r"(?<= )(\d\d?)(?:\.| ?h ?)(\d\d)(?:\.\d\d| min \d\d s)?(?!\.?\d)", r"\1:\2", stamp)
    clock = re.search(r"(?<=\d)(\D++)(\d\d?)((?::\d\d)++)(.*)", stamp)
    if not clock or int(clock[2]) > 12:
        return stamp
    words = f"{clock[1]} {clock[4]}".lower()
    if not re.search(r"[^\W\d_]", words) or re.search(r"\b[ap]\.?\s?m\b|午[前後]|[上下]午|오[전후]", words):
        return stamp
    for first, names in _PARTS_OF_DAY.items():
        if re.search(names, words):
            hour = (first + (int(clock[2]) - first) % 12) % 24
            return f"{stamp[: clock.start(2)]}{hour}{clock[3]}"
    is_plain = clock[2][0] == "0" or not re.search(
        r"[^\W\d_]", re.sub(rf"\b(?:{_AT}|uhr|[tz日일])(?!\w)", "", words)
    )
    return stamp if is_plain else ""
