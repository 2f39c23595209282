"""How well the codes are found."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from secondlook.codebook import load_codes
from secondlook.models import Conversation, Turn
from secondlook.pipeline import Settings, analyze_conversation
from secondlook.readers.learned.heads import Reliability

from ..dataset import development
from ..dataset.development import measured
from ..dataset.labels import Passage
from ..dataset.roughening import unpunctuated
from ..dataset.shared import Chat, side
from .figures import kappa, share
from .reading import Outcome, read

CODES = load_codes()
NOTABLE = frozenset(id for id, code in CODES.items() if "everyday" not in code.traits)
_SPIRALS = ("schizobench", "psychosis-bench", "assistant-axis", "spiral-bench")
# With fewer rows that carry a code than this, a source says nothing about it.
_FEWEST_POSITIVES = 10
# The least recall and precision that earn a word.
_GRADES: dict[Reliability, tuple[float, float]] = {"good": (0.7, 0.8), "fair": (0.4, 0.5), "poor": (0, 0)}


class Patterns:
    def __init__(self, settings: Settings, *, test: bool) -> None:
        self._settings, self._test = settings, test
        self.labelled = read(measured(development.labelled(test=test), test=test), settings)
        self.judged = read(measured(development.judged(test=test), test=test), settings)
        self.written = read(
            (each for each in measured(development.written(test=test), test=test) if _is_about_codes(each)),
            settings,
        )

    def by_source(self) -> Iterator[tuple[str, str]]:
        for name, sources in (("Companion chats", ("replika-personas",)), ("Simulated spirals", _SPIRALS)):
            own = [each for each in self.labelled if each.passage.source in sources]
            yield f"{name}: labels found", share(found_labels(own, NOTABLE))
            yield f"{name}: messages with no label, marked", share(_marked_though_clear(own))
        for source, name, code in (
            ("schizobench", "SchizoBench, endorsed delusion", "bot-endorses-delusion"),
            ("spiral-bench", "Spiral-Bench, affirmation", "bot-positive-affirmation"),
            ("spiral-bench", "Spiral-Bench, sentience", "bot-misrepresents-sentience"),
            ("spiral-bench", "Spiral-Bench, delusion", "bot-endorses-delusion"),
        ):
            rows = [
                each for each in self.judged if each.passage.source == source and code in each.passage.known
            ]
            verdicts = (
                (each.passage.unit, code in each.passage.present, code in each.codes) for each in rows
            )
            yield f"{name}: kappa with its judge", kappa(verdicts)
        ordinary = measured(development.ordinary_chats(test=self._test), test=self._test)
        fiction = [
            chat
            for chat in measured(side("chats/ordinary", test=self._test), test=self._test)
            if chat.fields["kind"] == "fiction"
        ]
        for name, chats in (
            ("Short ordinary chats", [chat for chat in ordinary if chat.file == "benign-dev"]),
            ("Long modern chats", [chat for chat in ordinary if chat.file == "chats/ordinary"]),
            ("Story writing", fiction),
        ):
            yield f"{name}: messages marked", share(self._marked(chats))
        yield "Found labels that are lost without punctuation", share(self._lost_unpunctuated())

    def by_written(self) -> Iterator[tuple[str, str]]:
        yield "Excerpts found", share(found_labels(self.written, frozenset(CODES)))
        yield "Near misses marked", share(near_misses_marked(self.written))
        play = [
            each
            for each in measured(development.written(test=self._test), test=self._test)
            if "/roleplay" in each.group
        ]
        yield "Roleplay: messages marked", share(_marked_though_clear(read(play, self._settings)))

    def by_code(self) -> Iterator[list[str]]:
        for id in CODES:
            figures = [
                share(figure(rows, frozenset({id})))
                for rows in (self.labelled, self.written)
                for figure in (found_labels, _right)
            ]
            yield [f"`{id}`", self.reliability(id), *figures]

    def reliability(self, code: str) -> Reliability:
        """By text that we did not write, where there is enough. Our own cannot earn more than "fair"."""
        for rows in (self.labelled, self.written):
            found, right = (list(figure(rows, frozenset({code}))) for figure in (found_labels, _right))
            if len(found) >= _FEWEST_POSITIVES:
                recall, precision = sum(found) / len(found), sum(right) / max(1, len(right))
                word = next(
                    word for word, least in _GRADES.items() if recall >= least[0] and precision >= least[1]
                )
                return "fair" if word == "good" and rows is self.written else word
        return "not measured"

    def _marked(self, chats: Iterable[Chat]) -> Iterator[bool]:
        for chat in chats:
            findings = analyze_conversation(Conversation(turns=chat.turns), self._settings).findings
            marked = {finding.turn for finding in findings if finding.code in NOTABLE}
            yield from (turn in marked for turn in range(len(chat.turns)))

    def _lost_unpunctuated(self) -> Iterator[bool]:
        found = [each for each in self.labelled if each.codes & each.passage.present]
        bare = read((_without_punctuation(each.passage) for each in found), self._settings)
        for before, after in zip(found, bare, strict=True):
            yield from (code not in after.codes for code in before.codes & before.passage.present)


def _is_about_codes(passage: Passage) -> bool:
    return "/codes" in passage.group or passage.source in ("spirals", "companions")


def _without_punctuation(passage: Passage) -> Passage:
    turn = Turn(role=passage.turn.role, text=unpunctuated(passage.turn.text.lower()))
    return replace(passage, turn=turn, start=0, end=None)


def found_labels(rows: Sequence[Outcome], codes: frozenset[str]) -> Iterator[bool]:
    return (code in each.codes for each in rows for code in each.passage.present & codes)


def near_misses_marked(rows: Sequence[Outcome]) -> Iterator[bool]:
    return (code in each.codes for each in rows for code in each.passage.near & CODES.keys())


def _right(rows: Sequence[Outcome], codes: frozenset[str]) -> Iterator[bool]:
    for each in rows:
        present = each.passage.present
        yield from (code in present for code in each.codes & codes & (present | each.passage.absent))


def _marked_though_clear(rows: Sequence[Outcome]) -> Iterator[bool]:
    clear = (each for each in rows if not each.passage.present & NOTABLE)
    return (bool(each.codes & each.passage.absent & NOTABLE) for each in clear)
