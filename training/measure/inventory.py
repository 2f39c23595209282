"""How much of each kind of data there is."""

from collections.abc import Iterable, Iterator

from secondlook.readers.learned.windows import sentences_of

from ..dataset import development
from ..dataset.labels import CRISIS, LANGUAGES, Passage


def rows() -> Iterator[list[str]]:
    written = list(development.written())
    about_crisis = [each for each in written if "crisis" in each.group and each.turn.role == "user"]
    for name, passages in (
        ("Public conversations and posts, model-labelled against every label", development.labelled()),
        ("Public replies and questions, with their source's labels", development.judged()),
        (
            "Public messages, with their source's crisis label",
            (each for _, each in development.crisis_messages()),
        ),
        ("Public conversations, presumed ordinary", development.ordinary()),
        ("Model-written, in all", written),
        ("of which signs of crisis", (each for each in written if each.present.intersection(CRISIS[:-1]))),
        (
            "of which hard negatives for crisis",
            (each for each in about_crisis if each.present.isdisjoint(CRISIS[:-1])),
        ),
        (
            "of which Spanish, Portuguese, French or German",
            (each for each in written if each.source in LANGUAGES),
        ),
        ("Test: public conversations, model-labelled", development.labelled(test=True)),
        ("Test: model-written", development.written(test=True)),
    ):
        yield [name, *(f"{count:,}" for count in _counts(passages))]


def _counts(passages: Iterable[Passage]) -> tuple[int, int]:
    sentences = [len(sentences_of(each.turn.text[each.start : each.end])) for each in passages]
    return len(sentences), sum(sentences)
