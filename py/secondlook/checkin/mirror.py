"""Puts a reply together from the pack's fixed text and the person's own phrases, and from nothing else."""

from collections.abc import Iterator, Mapping, Sequence

from ..models import Level
from ..models.checkin import Hypothesis, Pack, Part, Strategy
from .packs import codes_of
from .strategy import SUGGEST_FROM

_MOST_FRAMINGS = 3


def compose(
    pack: Pack,
    level: Level | None,
    strategy: Strategy,
    hypotheses: Sequence[Hypothesis],
    phrases: Mapping[str, str],
    questions: Sequence[str],
) -> Iterator[Part]:
    text, codes = pack.text, codes_of(pack)
    if level == "medium":
        yield Part(kind="care", text=text.support)
    if level:
        yield Part(kind="care", text=text.soft)
    if strategy == "encourage":
        yield Part(kind="plain", text=text.encourage)
    elif strategy == "clarify":
        yield from _echo(pack, phrases.get(hypotheses[0].code))
        yield Part(kind="plain", text=text.clarify if questions else text.unclear)
        yield from (Part(kind="question", text=question) for question in questions)
    else:
        yield from _framings(pack, hypotheses[: 1 if strategy == "advise" else _MOST_FRAMINGS], phrases)
        if strategy == "advise":
            yield Part(kind="experiment", text=codes[hypotheses[0].code].experiment)
    if not questions:
        yield Part(kind="closing", text=text.closing)


def as_text(parts: Sequence[Part]) -> str:
    return "\n\n".join(f"{part.text} “{part.phrase}”" if part.phrase else part.text for part in parts)


def _framings(pack: Pack, hypotheses: Sequence[Hypothesis], phrases: Mapping[str, str]) -> Iterator[Part]:
    said: list[str] = []
    for hypothesis in hypotheses:
        if hypothesis.value >= SUGGEST_FROM:
            phrase = phrases.get(hypothesis.code)
            if phrase and not any(phrase in earlier for earlier in said):
                said.append(phrase)
                yield from _echo(pack, phrase)
            yield Part(kind="framing", text=codes_of(pack)[hypothesis.code].framing)


def _echo(pack: Pack, phrase: str | None) -> Iterator[Part]:
    if phrase:
        yield Part(kind="echo", text=pack.text.echo, phrase=phrase)
