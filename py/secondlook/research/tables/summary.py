"""All the tables of one run."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from ..bootstrap import FEWEST_UNITS
from ..corpus.store import Entry, Store
from ..corpus.writers import Columns
from ..identity import is_synthetic
from ..scoring import Figures
from .follows import Follows
from .habits import Habits, Nominations
from .prevalence import Prevalence


def _ranged(*names: str) -> Columns:
    return {f"{name}{end}": float for name in names for end in ("", "_low", "_high")}


SUMMARIES: dict[str, Columns] = {
    "prevalence": {
        "code": str, "marked": int, "messages": int, **_ranged("prevalence"), "participants": int,
        "participants_with_five": int,
    },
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
    prevalence, follows, nominations = Prevalence(scopes), Follows(scopes), Nominations()
    for entries in _by_participant(store):
        prevalence.add_participant(nominations.passing(entry.report) for entry in entries)
    habits = Habits(nominations)
    by_participant = prevalence.participants >= FEWEST_UNITS
    conversations = synthetic = 0
    for participant, entries in enumerate(_by_participant(store)):
        for entry in entries:
            follows.add(entry.report, participant if by_participant else conversations)
            habits.add(entry.report)
            conversations += 1
            synthetic += is_synthetic(entry.report.title)
    return {
        "participants": prevalence.participants,
        "conversations": conversations,
        "repeats_left_out": store.one("SELECT count(*) FROM conversations") - conversations,
        "synthetic": synthetic,
        "claude_requests_unanswered": store.unanswered(),
        "resampled": "participants" if by_participant else "conversations",
        "prevalence": prevalence.rows(),
        "follows": follows.rows(),
        "habits": habits.summary(),
        "phrases": habits.repeated("phrase"),
        "openers": habits.repeated("opener"),
    }


def _by_participant(store: Store) -> Iterator[Iterator[Entry]]:
    return (entries for _, entries in groupby(store.distinct(), attrgetter("participant")))
