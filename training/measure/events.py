"""How many of the events that a person tells of are proposed, and how often one is proposed for nothing."""

from collections.abc import Iterable, Iterator

from secondlook.models.record import EVENT_KINDS
from secondlook.pipeline import Settings

from ..dataset import development
from ..dataset.labels import EVENTS, LANGUAGES, Passage
from .figures import share
from .reading import Outcome, read


def by_kind(settings: Settings, *, test: bool) -> Iterator[tuple[str, str]]:
    def messages(passages: Iterable[Passage]) -> list[Outcome]:
        rows = development.measured(passages, test=test)
        return read((each for each in rows if each.turn.role == "user"), settings)

    written = messages(
        each
        for each in development.written(test=test)
        if each.source not in LANGUAGES and (each.present | each.near).intersection(EVENTS)
    )
    found = {
        kind: [kind in each.events for each in written if f"event-{kind}" in each.passage.present]
        for kind in EVENT_KINDS
    }
    yield "All kinds: found", share(hit for hits in found.values() for hit in hits)
    yield from ((f"`{kind}`: found", share(hits)) for kind, hits in found.items())
    alike = (each for each in written if each.passage.absent.issuperset(EVENTS))
    yield "Look-alikes with a proposal", share(bool(each.events) for each in alike)
    ordinary = messages(development.ordinary(test=test))
    yield "Ordinary messages with a proposal", share(bool(each.events) for each in ordinary)
