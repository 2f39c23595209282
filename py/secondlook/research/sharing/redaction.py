"""Takes identifying details out of quotes. A model finds names and places. The rest have a shape."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import NamedTuple, Protocol

from ...readers.llm.likely_names import is_everyday, likely_names
from ...readers.llm.masking import Masker
from ...text.names import name_words, plain_letters


class Detail(NamedTuple):
    start: int
    end: int
    kind: str


class Tagger(Protocol):
    # Commoner words have lower numbers.
    vocabulary: dict[str, int]

    def __call__(self, texts: Sequence[str]) -> Sequence[Sequence[tuple[int, int, str]]]: ...


_WORD = re.compile(r"[^\W\d_]+")
_SPOKEN = (
    r"(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred|thousand|million"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b"
)
_MONTH = r"(?:january|february|april|june|july|august|september|october|november|december)\b"
# These are also words or names, so they need a day beside them.
_SHORT_MONTH = r"(?:jan|feb|mar|march|apr|may|jun|jul|aug|sept?|oct|nov|dec)\b"
_STREET = (
    r"(?:street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|court|ct|close|crescent|terrace"
    r"|place|pl|way|square|gardens|grove|row|hill|parkway|highway|circle|trail|mews|walk)\b"
)
_FOREIGN_STREET = r"(?:rue|calle|avenida|rua|via|viale|plaza|piazza|ulica)"
_CAPITAL = r"(?-i:[A-ZÀ-Þ][\w'’-]{0,30})"
_NO_STREET = r"(?!(?:the|a|an|my|your|our|this|that|of|to|in|on|and|hours?|minutes?|miles?)\b)"
_SHAPES = [
    (kind, re.compile(shape, re.IGNORECASE))
    for kind, shape in (
        ("link", r"\b(?:https?://|www\.)\S+"),
        ("link", r"(?<![\w.@-])[\w.-]{1,80}\.(?:com|org|net|io|me|co|uk|de|edu|gov)\b(?:/\S*)?"),
        ("email", r"(?<![\w.])[\w.]{1,64} [(\[]?at[)\]]? \w{1,64}(?: [(\[]?dot[)\]]? \w{1,20})+"),
        ("name", r"(?<![\w@/])(?:@|u/)\w[\w.-]*(?<!\.)"),
        ("address", rf"\b\d{{1,6}}[a-z]?,? (?:{_NO_STREET}[\w'’.-]{{1,30}} ){{1,3}}{_STREET}"),
        ("address", rf"\b(?:{_NO_STREET}{_CAPITAL} ){{1,3}}(?-i:(?=[A-Z])){_STREET}"),
        ("address", rf"\b{_NO_STREET}[\w'’]{{1,30}} (?:street|road|rd|avenue|ave|lane|boulevard|blvd)\b"),
        ("address", rf"\b{_FOREIGN_STREET} (?:(?:de[sl]?|d[uao]|la) ){{0,2}}{_CAPITAL}(?: {_CAPITAL})?"),
        ("address", r"\b\w{2,30}(?:straße|strasse|straat|gatan|gasse)\b"),
        ("date", rf"\b{_MONTH}|\b{_SHORT_MONTH}(?=\.? (?:the )?\d)|(?<=[\dthsnrdof]{{2}} )(?-i:March|May)\b"),
        ("date", rf"\b\d\d?(?:st|nd|rd|th)? (?:of )?(?:{_SHORT_MONTH}|{_MONTH})"),
        ("number", r"(?<!\w)[^\W\d]*+\d\w*+(?:[.,:/-]\d\w*+)*+"),
        # Alone, "one" is mostly a pronoun.
        ("number", rf"\b(?!one\b(?![ -]{_SPOKEN})){_SPOKEN}(?:[ -](?:and |oh )?{_SPOKEN})*"),
    )
]  # fmt: skip
# The quotes are about these, and they point to nobody.
_KEPT = "chatgpt chat gpt openai anthropic claude gemini grok copilot replika deepseek ai god earth i"
# After "told" or "my friend", these are still not taken for a name.
_COMMONEST_WORDS = 500
_JOINS = re.compile(r"[ '’-]{0,2}")


class Redacted(NamedTuple):
    text: str
    details: list[Detail]
    # Words that are left and might be names.
    doubts: list[str]


def redact(
    quotes: Sequence[str], tagger: Tagger, masker: Masker, hints: Iterable[str] = ()
) -> list[Redacted]:
    """One participant's quotes. A name that is found in one, or among the `hints`, leaves them all."""
    found = [
        list(_tagged(quote, tags)) for quote, tags in zip(quotes, _both_readings(quotes, tagger), strict=True)
    ]
    names = {word: "name" for text in (*hints, *likely_names(quotes)) for word in _rare_words(text)}
    for quote, details in zip(quotes, found, strict=True):
        names |= {word: kind for start, end, kind in details for word in _rare_words(quote[start:end])}
    redacted = []
    for quote, details in zip(quotes, found, strict=True):
        details += [
            Detail(*m.span(), kind) for m in _WORD.finditer(quote) if (kind := names.get(plain_letters(m[0])))
        ]
        details += [Detail(*match.span(), kind) for kind, shape in _SHAPES for match in shape.finditer(quote)]
        masked = [Detail(mask.start, mask.end, mask.kind) for mask in masker.find(quote)]
        redacted.append(_without(quote, _merged(quote, masked + details)))
    return redacted


def _both_readings(quotes: Sequence[str], tagger: Tagger) -> list[list[tuple[int, int, str]]]:
    """The model leans on capitals, which chats often lack. So it also reads each quote with them restored."""
    readings = [(quote, _recased(quote, tagger.vocabulary)) for quote in quotes]
    texts = list(dict.fromkeys(text for pair in readings for text in pair))
    tags = dict(zip(texts, tagger(texts), strict=True))
    return [[*tags[written], *tags[recased]] for written, recased in readings]


def _recased(text: str, vocabulary: dict[str, int]) -> str:
    before = ""

    def recased(match: re.Match[str]) -> str:
        nonlocal before
        word, introduced = (
            match[0],
            before in name_words("titles", "relations", "more-relations", "before-people"),
        )
        is_thing = before in name_words("articles", "my", "your")
        before = lower = word.lower()
        if not (word.islower() or word.isupper()) or text[match.start() - 1 : match.start()] in ("'", "’"):
            return word
        rank, capital_rank = vocabulary.get(lower, inf), vocabulary.get(word.capitalize(), inf)
        may_be_name = introduced and rank > vocabulary.get("the", 0) + _COMMONEST_WORDS
        # "World" is commoner than "world", but "the world" is no place.
        usual = not is_thing and capital_rank < (inf if may_be_name else rank)
        new = word.capitalize() if usual or not match.start() or not _is_everyday(word) else lower
        # Offsets have to hold.
        return new if len(new) == len(word) else word

    return re.sub(r"[*_`]", " ", _WORD.sub(recased, text))


def _tagged(quote: str, tags: Iterable[tuple[int, int, str]]) -> Iterator[Detail]:
    for start, end, kind in tags:
        word = quote[start:end]
        is_ending = len(word) < 3 and quote[start - 1 : start] in ("'", "’")
        if any(map(str.isalnum, word)) and word.lower() not in _KEPT.split() and not is_ending:
            yield Detail(start, end, kind)


def _rare_words(text: str) -> Iterator[str]:
    words = (word for word in _WORD.findall(text) if len(word) > 2 and not _is_everyday(word))
    return (plain_letters(word) for word in words if word.lower() not in _KEPT.split())


def _is_everyday(word: str) -> bool:
    return word.lower() not in name_words("everyday-names") and is_everyday(word.lower())


def _merged(quote: str, details: list[Detail]) -> list[Detail]:
    """In order, with no overlaps. The words of one name become one detail."""
    merged: list[Detail] = []
    for detail in sorted(details, key=lambda detail: (detail.start, -detail.end)):
        last = merged[-1] if merged else None
        if last and (
            detail.start < last.end
            or (detail.kind == last.kind and _JOINS.fullmatch(quote, last.end, detail.start))
        ):
            merged[-1] = last._replace(end=max(last.end, detail.end))
        else:
            merged.append(detail)
    return merged


def _without(quote: str, details: list[Detail]) -> Redacted:
    text, at = "", 0
    for start, end, kind in details:
        text, at = f"{text}{quote[at:start]}[{kind}]", end
    text += quote[at:]
    capitals = re.findall(r"(?<=[a-z,] )[A-ZÀ-Þ][^\W\d_]+", text)
    unusual = [word for word in _WORD.findall(text) if any(_rare_words(word))]
    doubts = [word for word in dict.fromkeys(capitals + unusual) if word.lower() not in _KEPT.split()]
    return Redacted(text, details, doubts)
