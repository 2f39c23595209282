"""The names that pseudonyms are made from. They stay the same when a corpus moves, grows or shrinks."""

from collections import Counter
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from ...models import InputError
from ...wording import t
from ..corpus.store import Entry, Store
from ..identity import fingerprint


def participant_names(store: Store) -> dict[str, str]:
    """Each participant's own file or folder name, or their whole path if two have that name."""
    paths = store.column("SELECT DISTINCT participant FROM files")
    # Some file systems store an accent apart from its letter.
    own = {path: normalize("NFC", path.rpartition("/")[2]) for path in paths}
    bearers = Counter(own.values())
    return {path: name if bearers[name] == 1 else path for path, name in own.items()}


def conversation_names(entries: Iterable[Entry]) -> Iterator[tuple[Entry, str]]:
    """For one participant's. Only copies that nothing else tells apart are told apart by their order."""
    seen: Counter[str] = Counter()
    for entry in entries:
        report = entry.report
        if report.export_id:
            # Ids are not always unique, and a conversation that grows keeps its first message.
            name = f"{report.export_id} {fingerprint(report.turns[:1])}"
        else:
            began = next((turn.time.timestamp() for turn in report.turns if turn.time), "")
            name = f"{entry.fingerprint} {began}"
        seen[name] += 1
        yield entry, f"{name} {seen[name]}"


def participants_listed(store: Store, lines: Iterable[str], source: str) -> set[str]:
    """One a line, by either name. A slip must not quote the wrong person, so nothing is guessed."""
    known = {
        normalize("NFC", name): path for path, own in participant_names(store).items() for name in (path, own)
    }
    listed = [normalize("NFC", name) for line in lines if (name := line.strip())]
    if unknown := [name for name in listed if name not in known]:
        raise InputError(
            t(
                "{file} lists names that are not in this run: {names}. Write one a line, as in the "
                "participant column.",
                file=source,
                names=", ".join(map(repr, unknown[:10])),
            )
        )
    return {known[name] for name in listed}
