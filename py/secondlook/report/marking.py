"""What the person chooses from when they mark or split a message, and the marks that they made."""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise

from ..models.work import Span, Stretch
from ..text.sentences import sentence_spans
from .excerpts import Excerpt, excerpt_of
from .view import View, with_placeholders

# A script without spaces is offered in short runs.
_WORD = re.compile(r"\S{1,24}")


@dataclass(frozen=True)
class Sentence:
    span: Span
    text: str
    # Where each word begins.
    words: list[tuple[int, str]]


@dataclass(frozen=True)
class OwnCard:
    id: str
    where: str
    excerpt: Excerpt
    quote: list[Stretch]


def sentences_in(view: View, stretch: Stretch) -> list[Sentence]:
    """They follow one another with no gap. A hidden message has none."""
    place, (first, last) = stretch
    text = view.text(place)
    starts = [first + start for start, _ in sentence_spans(text[first:last])]
    return [
        Sentence(
            (start, end),
            with_placeholders(text[start:end].strip()),
            [(word.start(), with_placeholders(word[0])) for word in _WORD.finditer(text, start, end)],
        )
        for start, end in pairwise([*starts, last])
        if text[start:end].strip()
    ]


def own_cards(view: View) -> list[OwnCard]:
    cards = []
    for place, in_message in view.own_marks.items():
        for id, parts in groupby(sorted(in_message, key=lambda mark: mark.id), key=lambda mark: mark.id):
            marks = list(parts)
            shown = excerpt_of(view, place, [mark.stretch.span for mark in marks], [], marks)
            cards.append(OwnCard(id, view.where(place), shown, [mark.stretch for mark in marks]))
    return cards
