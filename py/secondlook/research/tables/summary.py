"""All the tables of one run."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from ..bootstrap import FEWEST_UNITS
from ..corpus.store import Entry, Store
from ..identity import is_synthetic
from ..scoring import Figures
from .follows import Follows
from .habits import Habits, Nominations
from .prevalence import Prevalence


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
        "claude_requests_unanswered": store.one(
            "SELECT count(*) FROM requests WHERE state != 'done' AND EXISTS (SELECT 1 FROM batches)"
        ),
        "resampled": "participants" if by_participant else "conversations",
        "prevalence": prevalence.rows(),
        "follows": follows.rows(),
        "habits": habits.summary(),
        "phrases": habits.repeated("phrase"),
        "openers": habits.repeated("opener"),
    }


def _by_participant(store: Store) -> Iterator[Iterator[Entry]]:
    return (_once(entries) for _, entries in groupby(store.entries(), attrgetter("participant")))


def _once(entries: Iterator[Entry]) -> Iterator[Entry]:
    """A participant who gave two exports gave most conversations twice."""
    seen: set[str] = set()
    for entry in entries:
        if entry.fingerprint not in seen:
            seen.add(entry.fingerprint)
            yield entry
