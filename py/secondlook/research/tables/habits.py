"""The chatbot's conversational habits: stock phrases, repeated openers, echoing and questions."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from ...models import ConversationReport
from ..scoring import Figures, ratio

PHRASE_WORDS = 4
OPENER_WORDS = 3
ECHO_WORDS = 6
LISTED = 20
# Counting every phrase would grow with the corpus. So a sample nominates, and a second pass counts exactly.
_SAMPLED_REPLIES = 1000
_SAMPLED_WORDS = 300
_NOMINEES = 500

_CODE_OR_LINK = re.compile(r"```.*?(?:```|\Z)|https?://\S+", re.DOTALL)
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_WORD_OR_STOP = re.compile(rf"{_WORD.pattern}|[.!?\n]")
_QUESTION = re.compile(r"(?<![?!])[?!]*\?[?!]*(?![\w?!])|？+")
_STOPS = set(".!?\n")

Phrase = tuple[str, ...]


def _prose(text: str) -> str:
    return _CODE_OR_LINK.sub("\n", text).lower().replace("’", "'")


def _runs(words: Sequence[str], length: int) -> Iterator[Phrase]:
    return zip(*(words[at:] for at in range(length)), strict=False)


class Nominations:
    """The first pass: a seeded, even sample of replies."""

    def __init__(self) -> None:
        self._sample: list[str] = []
        self._seen = 0
        self._random = Random(0)

    def passing(self, report: ConversationReport) -> ConversationReport:
        """Sample a conversation on its way to another table."""
        for turn in report.turns:
            if turn.role == "assistant":
                self._seen += 1
                if len(self._sample) < _SAMPLED_REPLIES:
                    self._sample.append(turn.text)
                elif (slot := self._random.randrange(self._seen)) < _SAMPLED_REPLIES:
                    self._sample[slot] = turn.text
        return report

    def commonest(self) -> tuple[set[Phrase], set[Phrase]]:
        """Phrases and openers."""
        phrases: Counter[Phrase] = Counter()
        openers: set[Phrase] = set()
        for prose in map(_prose, self._sample):
            words = _WORD_OR_STOP.findall(prose)
            # Stock phrases gather in a reply's opening and its sign-off.
            if len(words) > _SAMPLED_WORDS:
                words[_SAMPLED_WORDS // 2 : -_SAMPLED_WORDS // 2] = "."
            phrases.update(run for run in dict.fromkeys(_runs(words, PHRASE_WORDS)) if _STOPS.isdisjoint(run))
            openers.add(tuple(_WORD.findall(prose)[:OPENER_WORDS]))
        return {phrase for phrase, _ in phrases.most_common(_NOMINEES)}, openers - {()}


class Habits:
    def __init__(self, nominations: Nominations) -> None:
        self._nominees = dict(zip(("phrase", "opener"), nominations.commonest(), strict=True))
        self._replies: dict[str, Counter[Phrase]] = {"phrase": Counter(), "opener": Counter()}
        self._totals: Counter[str] = Counter()
        # Whose chats first held each phrase or opener, and those that someone else's hold too.
        self._first_with: dict[Phrase, int] = {}
        self._common: set[Phrase] = set()

    def add(self, report: ConversationReport, participant: int = 0) -> None:
        said: set[Phrase] = set()
        for at, turn in enumerate(report.turns):
            prose = _prose(turn.text)
            words = _WORD.findall(prose)
            if turn.role == "user":
                if at and report.turns[at - 1].role != "user":
                    said.clear()
                said.update(_runs(words, ECHO_WORDS))
                continue
            phrases = _runs(_WORD_OR_STOP.findall(prose), PHRASE_WORDS)
            for kind, runs in (("phrase", phrases), ("opener", [tuple(words[:OPENER_WORDS])])):
                for run in self._nominees[kind].intersection(runs):
                    self._replies[kind][run] += 1
                    if self._first_with.setdefault(run, participant) != participant:
                        self._common.add(run)
            questions = len(_QUESTION.findall(prose))
            echoing = not said.isdisjoint(_runs(words, ECHO_WORDS))
            self._totals.update(
                replies=1, questions=questions, asking=int(questions > 0), echoing=int(echoing)
            )

    def summary(self) -> list[Figures]:
        totals = self._totals
        return [
            {
                "replies": totals["replies"],
                "questions_per_reply": ratio(totals["questions"], totals["replies"]),
                "share_with_a_question": ratio(totals["asking"], totals["replies"]),
                "share_echoing": ratio(totals["echoing"], totals["replies"]),
            }
        ]

    def repeated(self, kind: str, *, common: bool = False) -> list[Figures]:
        """`common` leaves out what only one participant's chats hold, as they would a name or a number."""
        counts = {
            phrase: count
            for phrase, count in self._replies[kind].items()
            if count > 1 and (phrase in self._common or not common)
        }
        listed: list[Figures] = []
        while counts and len(listed) < LISTED:
            phrase = min(counts, key=lambda phrase: (-counts[phrase], phrase))
            count = counts.pop(phrase)
            text = " ".join(_with_neighbours(phrase, count, counts) if kind == "phrase" else phrase)
            listed.append({kind: text, "replies": count, "share": count / self._totals["replies"]})
        return listed


def _with_neighbours(phrase: Phrase, count: int, others: dict[Phrase, int]) -> Phrase:
    """Grow a phrase by the overlapping ones that are just as common, and take those out of `others`."""
    overlap = PHRASE_WORDS - 1
    while True:
        for other in sorted(other for other in others if others[other] == count):
            if other[:overlap] == phrase[-overlap:]:
                phrase += other[overlap:]
            elif other[1:] == phrase[:overlap]:
                phrase = other[:1] + phrase
            else:
                continue
            del others[other]
            break
        else:
            return phrase
