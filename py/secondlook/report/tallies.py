"""What each conversation holds, in counts."""

from collections.abc import Sequence
from functools import cached_property

from ..models.work import Place
from ..wording import days, t, tn
from . import phrases
from .disclosures import disclosures
from .record import decisions
from .view import View


class Tallies:
    def __init__(self, view: View) -> None:
        self._view = view

    @cached_property
    def marked(self) -> set[Place]:
        """Everyday praise is in nearly every chat, so it does not count."""
        view = self._view
        return view.own_marks.keys() | {
            place
            for place, marks in view.marks.items()
            if any(not view.has(f.code, "everyday") for f in marks)
        }

    @cached_property
    def _events(self) -> set[Place]:
        return {each.stretch.place for each in decisions(self._view) if each.verdict != "rejected"}

    @cached_property
    def _risks(self) -> set[Place]:
        return {each.place for each in disclosures(self._view)}

    def counts(self, index: int, turns: Sequence[int]) -> list[str]:
        """Empty if nothing stands out in these messages."""
        # On paper, events and risks have their own sections, where each can be left out.
        kinds = [self.marked, *([set(), set()] if self._view.on_paper else [self._events, self._risks])]
        marked, events, risks = (sum((index, turn) in places for turn in turns) for places in kinds)
        said = (
            (marked, tn("{count} marked", "{count} marked", count=marked)),
            (events, tn("{count} with an event", "{count} with an event", count=events)),
            (
                risks,
                tn("{count} with words about a crisis", "{count} with words about a crisis", count=risks),
            ),
        )
        return [words for count, words in said if count]

    def facts(self, index: int, turns: Sequence[int]) -> list[str]:
        view = self._view
        times = [time for turn in turns if (time := view.time((index, turn)))]
        facts = [days(min(times).date(), max(times).date())] if times else []
        facts += [phrases.message_count(len(turns)), *self.counts(index, turns)]
        return facts + [t("fiction")] * (index in view.work.fiction)
