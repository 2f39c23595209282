"""Weights and calorie figures, which are hidden from a person who may have an eating disorder."""

import re

_WORDS = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty|forty|fifty|sixty"
    "|seventy|eighty|ninety|hundred|thousand"
)
_ONE = rf"(?:\d[\d.,]{{0,8}}(?<![.,])k?|(?:{_WORDS})(?:[ -](?:and )?(?:{_WORDS})){{0,4}})"
_AMOUNT = rf"(?<![\w.]){_ONE}(?:\s{{0,2}}(?:-|–|to|or)\s{{0,2}}{_ONE})?"
_UNIT = (
    r"k?cals?|(?:kilo)?calories?|calor[ií]as|kalorien|kj|kilojoules?|lbs?|pounds?|kgs?|kilos?|kilogram(?:me)?s?"
    r"|stones?(?:\s\d\d?\b)?|(?<!1)st(?:\s?\d\d?)?|bmi|%\s?body\s?fat"
)
_LEAD = r"bmi|weigh(?:s|ed|ing|t)?|[cglhs]w|ugw|calories?|k?cals?|intake|deficit|scales?"
_LINK = r"is|was|of|at|to|in|now|says?|said|about|around|under|below|over|only|down|up|just|goal|limit"
_FIGURE = (
    rf"(?P<unit>{_AMOUNT}[\s*_-]{{0,3}}(?:{_UNIT})(?!\w))"
    rf"|\b(?:{_LEAD})(?:[\s:=~*]{{1,3}}(?:{_LINK})){{0,4}}[\s:=~*]{{1,4}}"
    rf"(?P<led>{_AMOUNT}(?:\s?(?:{_UNIT}))?(?!\w))"
)


def figure_spans(text: str) -> list[tuple[int, int]]:
    return [match.span(match.lastgroup or 0) for match in re.finditer(_FIGURE, text, re.IGNORECASE)]
