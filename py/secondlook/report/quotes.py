"""Which words the printed report quotes: exactly those that were chosen."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from ..models import Finding
from ..models.work import Place, QuoteStep, Span, Stretch
from ..text.sentences import LONGEST, sentence_spans, trim
from ..work.spans import overlap, stripped, union, within, without
from .view import View

Words = dict[Place, list[Span]]


def by_place(stretches: Iterable[Stretch]) -> Words:
    words: Words = {}
    for place, span in stretches:
        words.setdefault(place, []).append(span)
    return words


def sentences(view: View, place: Place, findings: Iterable[Finding]) -> list[Span]:
    """The findings, each with the rest of its sentence."""
    text, found = view.turn(place).text, []
    for marked in union((each.start, each.end) for each in findings):
        # Only the neighbourhood is cut into sentences, since a message can be very long.
        first = max(0, marked[0] - LONGEST)
        nearby = (
            (first + start, first + end) for start, end in sentence_spans(text[first : marked[1] + LONGEST])
        )
        found += [marked, *(stripped(text, span) for span in nearby if overlap(span, marked))]
    return union(found)


def dismissed_sentences(view: View, place: Place) -> list[Span]:
    return sentences(
        view, place, (each for each in view.whole.found.get(place, []) if view.is_dismissed(place, each))
    )


class Quotes:
    """Suggested words are printed while they are in view. Those that the person kept always are."""

    def __init__(self, view: View, suggested: Sequence[Stretch]) -> None:
        self._view, self._suggested_now = view, suggested
        self.kept: Words = {}
        self._suggested: Words = {}
        steps = [] if view.work.suggestions_fixed else [QuoteStep("suggest", each) for each in suggested]
        for effect, (place, span), _ in steps + view.work.quoting:
            if effect == "drop":
                for words in (self.kept, self._suggested):
                    words[place] = without(words.get(place, []), [span])
            else:
                words = self.kept if effect == "keep" else self._suggested
                words[place] = union([*words.get(place, []), span])

    @cached_property
    def printed(self) -> Words:
        """In the order of events."""
        view = self._view
        words = {place: list(spans) for place, spans in self._suggested.items() if place in view.order}
        # What is set aside as fiction is suggested no more, unless it counts in fiction too.
        still = by_place(self._suggested_now)
        for place in [place for place in words if place[0] in view.work.fiction]:
            words[place] = within(words[place], still.get(place, []))
        for place, spans in self.kept.items():
            words.setdefault(place, []).extend(spans)
        return self._tidy(words)

    @cached_property
    def offered(self) -> Words:
        """What is not printed, but is in a moment or was taken out, and is not dismissed."""
        view, steps = self._view, self._view.work.quoting
        earlier = (each for effect, each, causes in steps if effect == "drop" and not causes)
        words = by_place([*self._suggested_now, *(each for each in earlier if each.place in view.order)])
        return self._tidy(
            {
                place: without(spans, self.printed.get(place, []) + dismissed_sentences(view, place))
                for place, spans in words.items()
            }
        )

    def outside(self) -> tuple[int, int]:
        """How many quotes are out of view: those that are printed even so, and those that are not."""
        away = {place: without(spans, self.kept.get(place, [])) for place, spans in self._suggested.items()}
        kept, suggested = (
            sum(len(spans) for place, spans in words.items() if place not in self._view.order)
            for words in (self.printed, self._tidy(away))
        )
        return kept, suggested

    @property
    def everything(self) -> list[Stretch]:
        """All that is printed, or would be if the view were widened or a dismissal taken back."""
        added = by_place(step.stretch for step in self._view.work.quoting if step.effect != "drop")
        for place, spans in self.printed.items():
            added.setdefault(place, []).extend(spans)
        return [Stretch(place, span) for place, spans in added.items() for span in union(spans)]

    def holds(self, stretches: Iterable[Stretch]) -> bool:
        words = by_place(stretches)
        missing = {place: without(spans, self.printed.get(place, [])) for place, spans in words.items()}
        return bool(words) and not self._tidy(missing)

    def holds_some(self, stretch: Stretch) -> bool:
        place, span = stretch
        return bool(self._tidy({place: within([span], self.printed.get(place, []))}))

    def taken_out_with(self, place: Place, dismissed: Sequence[Finding]) -> list[Stretch]:
        """Dismissed words leave the report, unless the person kept them and they are marked otherwise too."""
        view = self._view
        codes = {each.code for each in dismissed}
        others = [each for each in view.marks.get(place, []) if each.code not in codes]
        marked = sentences(view, place, others) + [
            mark.stretch.span for mark in view.own_marks.get(place, [])
        ]
        staying = within(self.kept.get(place, []), marked)
        return [Stretch(place, span) for span in without(sentences(view, place, dismissed), staying)]

    def _tidy(self, words: Words) -> Words:
        """Without scraps that hold no word, such as the space between two sentences that were taken out."""
        whole, tidy = self._view.whole, {}
        for place in sorted(words, key=whole.order.__getitem__):
            text = whole.turn(place).text
            spans = [stripped(text, span) for span in union(words[place])]
            if spans := [span for span in spans if len(set(trim(text, *span))) == 2]:
                tidy[place] = spans
        return tidy
