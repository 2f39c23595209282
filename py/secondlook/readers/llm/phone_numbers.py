"""Finds phone numbers. Seven digits or more are one, unless their shape or neighbours say otherwise."""

import re
from collections.abc import Iterator

from ...text import Span

_DIGIT_RUN = re.compile(r"\+?\(?\d(?:[ \u00a0\u202f()./\u2010-\u2015-]{0,3}\d){6,}")
_NEARBY = 40
_LONGEST_OTHER = 80

_YEAR = r"(?:1[5-9]|20)\d\d"
_DAY = r"[0-3]?\d"
_DATE = rf"(?:{_YEAR}[-/.]{_DAY}[-/.]{_DAY}|{_DAY}[-/.]{_DAY}[-/.]{_YEAR})(?: \d\d?)?"
_TO = r"\ ?[-–—/]\ ?"
_DATES = re.compile(rf"{_DATE}(?:{_TO}{_DATE})?")
_QUANTITY = r"(?:[1-9]\d{0,2}(?:[\s.]\d{3})+|[1-9]\d*)(?:\.\d\d?)?"
_AMOUNT = re.compile(rf"\+?{_QUANTITY}(?:{_TO}{_QUANTITY})?")
_PHONE_SHAPE = re.compile(r"\+.*|0[^.].*|(?:1\D)?\d{3}\D{1,2}\d{3}\D\d{4}|\d{3}\.\d{4}")
_OTHER_SHAPE = re.compile(
    rf"""{_YEAR}(?:(?:{_TO}|\W{{1,2}}){_YEAR})+ | {_YEAR}(?:0[1-9]|1[0-2])[0-3]\d
      | \d+\.\d+ | \d\d?\.\d\d\ ?[-–]\ ?\d\d?\.\d\d    # a decimal, or hours
      | \d(?:[\s.]\d{{3}}){{2,}} | [1-9]\d{{0,2}}(?:[\s.]?\d{{3}})?[\s.]?000   # millions, or a round sum
      | \d{{17,}} | 97[89](?:-?\d){{10}}    # too long to dial, or a book's number""",
    re.VERBOSE,
)

_SIGN = r"[$€£¥₹₩₽₺₪₦₿]"
_CURRENCY = (
    r"usd|eur|gbp|cad|aud|chf|jpy|inr|cny|sek|nok|dkk|kr|rs|btc|dollars?|bucks|euros?|pounds?|quid|yen|yuan|won"
    r"|rupees?|pesos?|francs?|kron[ae]r?|kronor|reais|rand|r[ou]+bles?|naira|lira|zloty"
)
_MONEY_BEFORE = re.compile(
    rf"(?:{_SIGN}|\b(?:usd|eur|gbp|cad|aud|chf|jpy|inr|cny|kr|rs)\.?)\s?$", re.IGNORECASE
)
_MONEY_AFTER = re.compile(rf"(?:,\d\d)?\s?(?:{_SIGN}(?!\d)|(?:us )?(?:{_CURRENCY})(?![\w'’]))", re.IGNORECASE)
_UNIT_AFTER = re.compile(
    r"\s?(?:%|(?:people|users|followers|subscribers|views|words|tokens|shares|coins|points|steps|times|copies"
    r"|years|days|hours|minutes|seconds|miles|km|met(?:er|re)s|kg|tons|bytes|rows|lines|a year|per \w+)\b)",
    re.IGNORECASE,
)
_NAMED_AS_OTHER = re.compile(
    r"\b(?:id|order|invoice|ticket|ref|reference|case|tracking|serial|isbn|issn|doi|pmid|patent|transaction"
    r"|confirmation|booking|receipt|sku|version|build|seed|error|timestamp|salary|budget|costs?|worth|paid"
    r"|spent|owe|lost|borrowed|earned|raised|invested|population|total)"
    r"(?:\W{1,2}(?:number|no|id|code|is|was|of|about))*\W{0,3}$",
    re.IGNORECASE,
)
_PART_OF_A_CODE = re.compile(r"(?:[A-Za-z#]|[A-Z]{2}[-_]|\d[a-f]+\d*-)$")
_NAMED_AS_PHONE = re.compile(
    r"\b(?:call|ring|text|dial|(?:tele)?phone|tel|ph|mob|cell|fax|whatsapp|reach|contact"
    r"|(?:my|his|her) number)[^\d.!?\n]{0,25}\.?\s?$",
    re.IGNORECASE,
)


def phone_spans(text: str) -> Iterator[Span]:
    for run in _DIGIT_RUN.finditer(text):
        start, end = run.span()
        if _is_phone(text[max(0, start - _NEARBY) : start], run[0].lstrip("("), text[end : end + _NEARBY]):
            yield start, end


def _is_phone(before: str, run: str, after: str) -> bool:
    if len(run) > _LONGEST_OTHER:
        return not run.replace(".", "", 1).isdecimal()
    is_amount = _AMOUNT.fullmatch(run)
    if _DATES.fullmatch(run) or (is_amount and (_MONEY_BEFORE.search(before) or _MONEY_AFTER.match(after))):
        return False
    if _PHONE_SHAPE.fullmatch(run):
        return True
    if _NAMED_AS_OTHER.search(before):
        return False
    if _NAMED_AS_PHONE.search(before):
        return True
    counts = is_amount and _UNIT_AFTER.match(after)
    return not (counts or _OTHER_SHAPE.fullmatch(run) or _PART_OF_A_CODE.search(before))
