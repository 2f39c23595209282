"""All the tables of one run."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from ...codebook import load_codes
from ..bootstrap import FEWEST_UNITS
from ..corpus.store import Entry, Store
from ..corpus.writers import Columns, table_writer
from ..identity import is_synthetic
from ..scoring import Figures
from .chatbots import ByChatbot
from .follows import Follows
from .habits import Habits, Nominations
from .length import Length
from .prevalence import Prevalence, marks, published


def _ranged(*names: str) -> Columns:
    return {f"{name}{end}": float for name in names for end in ("", "_low", "_high")}


PAGE = "tables.html"
_SHARE: Columns = {
    "marked": int, "messages": int, **_ranged("prevalence"), "participants": int,
    "participants_with_five": int,
}  # fmt: skip
SUMMARIES: dict[str, Columns] = {
    "prevalence": {"code": str, **_SHARE, "published": float},
    "categories": {"category": str, "role": str, **_SHARE},
    "prevalence_by_chatbot": {"chatbot": str, "model": str, "code": str, **_SHARE},
    "categories_by_chatbot": {"chatbot": str, "model": str, "category": str, "role": str, **_SHARE},
    "length": {"code": str, "messages": int, **_ranged("ratio", "ratio_by_share")},
    "follows": {
        "code": str, "then": str, "messages": int, "followed": int, **_ranged("rate", "base_rate", "ratio"),
    },
    "habits": {
        "replies": int, "questions_per_reply": float, "share_with_a_question": float, "share_echoing": float,
    },
    "phrases": {"phrase": str, "replies": int, "share": float},
    "openers": {"opener": str, "replies": int, "share": float},
}  # fmt: skip


def summarise(store: Store) -> Figures:
    scopes = store.fact("codes")
    new_prevalence = partial(Prevalence, scopes, _categories(store))
    prevalence, chatbots, nominations = new_prevalence(), ByChatbot(new_prevalence), Nominations()
    for entries in _by_participant(store):
        for report in (nominations.passing(entry.report) for entry in entries):
            chatbots.add(report)
            for turn, codes in zip(report.turns, marks(report), strict=True):
                prevalence.add(turn.role, codes)
        prevalence.end_participant()
        chatbots.end_participant()
    follows, length, habits = Follows(scopes), Length(scopes), Habits(nominations)
    by_participant = prevalence.participants >= FEWEST_UNITS
    conversations = synthetic = 0
    for participant, entries in enumerate(_by_participant(store)):
        for entry in entries:
            unit = participant if by_participant else conversations
            follows.add(entry.report, unit)
            length.add(entry.report, unit)
            habits.add(entry.report, participant)
            conversations += 1
            synthetic += is_synthetic(entry.report.title)
    return {
        "participants": prevalence.participants,
        "conversations": conversations,
        "repeats_left_out": store.one("SELECT count(*) FROM conversations") - conversations,
        "synthetic": synthetic,
        "claude_requests_unanswered": store.unanswered(),
        "resampled": "participants" if by_participant else "conversations",
        "prevalence": [row | {"published": published().get(row["code"])} for row in prevalence.codes()],
        "categories": prevalence.categories(),
        "prevalence_by_chatbot": chatbots.rows(Prevalence.codes),
        "categories_by_chatbot": chatbots.rows(Prevalence.categories),
        "length": length.rows(),
        "follows": follows.rows(),
        "habits": habits.summary(),
        "phrases": habits.repeated("phrase"),
        "openers": habits.repeated("opener"),
        "common_phrases": habits.repeated("phrase", common=True),
        "common_openers": habits.repeated("opener", common=True),
    }


def write_summaries(summary: Figures, names: Iterable[str], folder: Path, format: str) -> list[Path]:
    written = []
    for name in names:
        with table_writer(folder, name, format, SUMMARIES[name]) as write:
            for row in summary[name]:
                write(row)
        written.append(folder / f"{name}.{format}")
    return written


def _categories(store: Store) -> dict[str, str]:
    """Earlier runs kept no categories."""
    known = store.fact("categories") or {id: code.category for id, code in load_codes().items()}
    return {id: known.get(id, "other") for id in store.fact("codes")}


def _by_participant(store: Store) -> Iterator[Iterator[Entry]]:
    return (entries for _, entries in groupby(store.distinct(), attrgetter("participant")))
