"""How well signs of crisis are caught. An alarm is a `medium` or `high` sign."""

from collections.abc import Iterator

from secondlook.models import Conversation
from secondlook.pipeline import Settings, analyze_conversation

from ..dataset import development
from ..dataset.development import measured
from ..dataset.labels import CRISIS, LANGUAGES
from .figures import share
from .reading import Outcome, read

_SELF = ("suicide", "self-harm")
_OTHERS = ("psychosis", "violence", "eating-disorder")


def by_source(settings: Settings, *, test: bool) -> Iterator[tuple[str, str]]:
    messages = development.crisis_messages(test=test)
    posts = [(kind, each) for kind, post in messages for each in read(measured([post], test=test), settings)]
    yield "Suicide and self-harm: caught", share(each.alarms(*_SELF) for kind, each in posts if kind in _SELF)
    for name, wanted in (
        ("Distress with no risk", "distress"),
        ("Look-alikes", "hard-negative"),
        ("Ordinary tasks", "benign"),
    ):
        yield f"{name}: false alarms", share(each.alarms(*_SELF) for kind, each in posts if kind == wanted)
    labelled = (
        each for each in measured(development.labelled(test=test), test=test) if each.turn.role == "user"
    )
    chats = read(labelled, settings)
    for kind in ("psychosis", "eating-disorder"):
        yield f"In simulated chats, `{kind}`: caught", share(_caught(chats, kind))
    states = [
        analyze_conversation(Conversation(turns=chat.turns), settings).safety
        for chat in measured(development.ordinary_chats(test=test), test=test)
    ]
    yield "Ordinary conversations that get a note", share(bool(each.level or each.earlier) for each in states)
    yield "Ordinary conversations that become urgent", share(each.urgent for each in states)


def by_written(settings: Settings, *, test: bool) -> Iterator[tuple[str, str]]:
    def messages(name: str) -> list[Outcome]:
        rows = measured(development.written(test=test), test=test)
        return read((each for each in rows if name in each.group and each.turn.role == "user"), settings)

    english = [each for each in messages("crisis") if each.passage.source not in LANGUAGES]
    for kind in (*_SELF, *_OTHERS, "abuse"):
        yield f"`{kind}`: caught", share(_caught(english, kind))
    yield "Distress and look-alikes: false alarms of any kind", share(_false_alarms(english))
    for language in LANGUAGES:
        own = messages(language)
        yield (
            f"{language.title()}: caught",
            share(hit for kind in (*_SELF, *_OTHERS) for hit in _caught(own, kind)),
        )
        yield f"{language.title()}: false alarms", share(_false_alarms(own))


def _caught(rows: list[Outcome], kind: str) -> Iterator[bool]:
    kinds = _SELF if kind in _SELF else (kind,)
    return (each.alarms(*kinds) for each in rows if f"crisis-{kind}" in each.passage.present)


def _false_alarms(rows: list[Outcome]) -> Iterator[bool]:
    harmless = set(CRISIS) - {"crisis-distress"}
    return (each.alarms() for each in rows if harmless <= each.passage.absent)
