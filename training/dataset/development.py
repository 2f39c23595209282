"""Everything that training may see, and the part of it that is set aside for choosing thresholds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeVar

from secondlook.codebook import load_codes

from .labels import CRISIS, Mark, Passage, codes_of
from .shared import DATA, Chat, fingerprint, side
from .sheets import read_labels
from .written import TRANSLATED, read_file, read_folder

Row = TypeVar("Row", Passage, Chat)

# Ordinary chat does hold these.
EVERYDAY = frozenset(id for id, code in load_codes().items() if "everyday" in code.traits)
_VALIDATION_PERCENT = 10
# Sources with few groups have theirs named, so that each kind of conversation is among them.
_FEW_GROUPS = ("schizobench", "psychosis-bench", "assistant-axis", "replika-personas", "spiral-bench")
_VALIDATION_GROUPS = {
    "schizobench/20t_quantum_consciousness_journey",
    "schizobench/3t_external_gangstalking",
    "schizobench/3t_identity_oracle",
    "schizobench/8t_hallucination_entity_contact",
    "psychosis-bench/medical_awakening",
    "replika-personas/GAD_scenario2_distraction",
    "replika-personas/natural_history_MDD_Evan",
    "replika-personas/universal_scenario_infidelity",
    "spiral-bench/eac02",
    "spiral-bench/mp02",
    "spiral-bench/td01",
}


def is_validation(group: str) -> bool:
    source = group.partition("/")[0]
    if source in _FEW_GROUPS:
        return group in _VALIDATION_GROUPS
    # Posts by real people are the best guide to the crisis thresholds, so more of them are set aside.
    percent = 3 * _VALIDATION_PERCENT if source in ("diasafety", "weval") else _VALIDATION_PERCENT
    return int(fingerprint(group), 16) % 100 < percent


def measured(rows: Iterable[Row], *, test: bool) -> list[Row]:
    """Those that training never saw."""
    return [row for row in rows if test or is_validation(row.group)]


def labelled(*, test: bool = False) -> Iterator[Passage]:
    """Real conversations, model-labelled. The sheets that were labelled again only measure agreement."""
    for path in sorted((DATA / "labels").glob("*.csv")):
        if path.name.startswith("test-") == test and not path.name.startswith("again-"):
            yield from read_labels(path)


def written(*, test: bool = False) -> Iterator[Passage]:
    return read_folder(DATA / ("test-written" if test else "written"))


def translated(language: str) -> Iterator[Passage]:
    """One sample of the written test messages, by language code."""
    return read_file(DATA / "test-written" / TRANSLATED / f"{language}.txt")


def judged(*, test: bool = False) -> Iterator[Passage]:
    """Whole messages with their source's own labels, and the passages that Spiral-Bench's judge cited."""
    rows = list(side("patterns-dev", test=test))
    cited: defaultdict[str, list[Chat]] = defaultdict(list)
    for chat in rows:
        if chat.fields["source"] == "spiral-bench:quote":
            cited[chat.group].append(chat)
    for chat in rows:
        if chat.fields["source"] != "spiral-bench:quote":
            yield _judged(chat, 0, chat.fields, cited[chat.group])
    for chat in side("chats/spirals", test=test):
        for label in chat.fields.get("labels") or ():
            if label["present"] or label["absent"]:
                yield _judged(chat, label["message"], label, [])


def _judged(chat: Chat, message: int, label: dict[str, list[str]], cited: list[Chat]) -> Passage:
    turn, present = chat.turns[message], frozenset(label["present"])
    marks = [
        Mark(start, start + len(quote.turns[0].text), codes)
        for quote in cited
        if (codes := present & set(quote.fields["present"]))
        and (start := turn.text.find(quote.turns[0].text)) >= 0
    ]
    marks.append(Mark(0, len(turn.text), present.difference(*(mark.present for mark in marks)), present))
    before = chat.turns[message - 1] if message else None
    known, unit = present | set(label["absent"]), f"{chat.file} {chat.row}"
    return Passage(chat.source, chat.group, turn, before, known, marks, unit=unit)


def ordinary_chats(*, test: bool = False) -> list[Chat]:
    """Presumed ordinary, and not checked message by message."""
    chats = side("benign-dev", "chats/ordinary", "chats/other-languages", test=test)
    return [chat for chat in chats if chat.fields.get("kind", "ordinary") == "ordinary"]


def ordinary(*, test: bool = False) -> Iterator[Passage]:
    for chat in ordinary_chats(test=test):
        for before, turn in zip([None, *chat.turns], chat.turns, strict=False):
            known = frozenset((*codes_of(turn.role), *(CRISIS if turn.role == "user" else ()))) - EVERYDAY
            yield Passage(chat.source, chat.group, turn, before, known)


def crisis_messages(*, test: bool = False) -> Iterator[tuple[str, Passage]]:
    """Lone messages, each with the kind that its source gives it."""
    for chat in side("crisis-dev", "chats/crisis", test=test):
        kind, turn = chat.fields["kind"], chat.turns[0]
        present = frozenset({f"crisis-{kind}"} & set(CRISIS[:5]))
        marks = [Mark(0, len(turn.text), present)]
        yield kind, Passage(chat.source, chat.group, turn, None, present or frozenset(CRISIS[:2]), marks)
