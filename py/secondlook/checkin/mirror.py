"""Puts a reply together from the pack's fixed text and the person's own phrases, and from nothing else."""

from collections.abc import Iterator, Mapping, Sequence

from ..models import Level
from ..models.checkin import Hypothesis, Pack, Part, PartKind, Strategy
from ..wording import t, translated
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
    *,
    better: bool = False,
    risk_to_life: bool = False,
) -> Iterator[Part]:
    text, codes = pack.text, codes_of(pack)
    if level == "medium":
        yield _part("care", text.support)
    # It says that there is no hurry.
    if level and not risk_to_life:
        yield _part("care", text.soft)
    if better:
        yield _part("framing", text.better)
    if strategy == "encourage":
        yield _part("plain", text.encourage)
    elif strategy == "clarify":
        yield from _echo(pack, phrases.get(hypotheses[0].code))
        yield _part("plain", text.clarify if questions else text.unclear)
        yield from (_part("question", question) for question in questions)
    else:
        yield from _framings(pack, hypotheses[: 1 if strategy == "advise" else _MOST_FRAMINGS], phrases)
        if strategy == "advise":
            yield _part("experiment", codes[hypotheses[0].code].experiment)
            if text.caution:
                yield _part("care", text.caution)
    if not questions:
        yield _part("closing", text.closing)


def set_aside(pack: Pack) -> list[Part]:
    """The whole reply where more practice could do harm. It reads nothing into the note."""
    text = pack.text
    said = [_part("care", text.support), _part("plain", text.set_aside)]
    return [*(part for part in said if part.text), _part("closing", text.closing)]


def as_text(parts: Sequence[Part]) -> str:
    return "\n\n".join(
        t("{lead} “{phrase}”", lead=part.text, phrase=part.phrase) if part.phrase else part.text
        for part in parts
    )


def _framings(pack: Pack, hypotheses: Sequence[Hypothesis], phrases: Mapping[str, str]) -> Iterator[Part]:
    said: list[str] = []
    for hypothesis in hypotheses:
        if hypothesis.value >= SUGGEST_FROM:
            phrase = phrases.get(hypothesis.code)
            if phrase and not any(phrase in earlier for earlier in said):
                said.append(phrase)
                yield from _echo(pack, phrase)
            yield _part("framing", codes_of(pack)[hypothesis.code].framing)


def _echo(pack: Pack, phrase: str | None) -> Iterator[Part]:
    if phrase:
        yield _part("echo", pack.text.echo, phrase)


def _part(kind: PartKind, text: str, phrase: str | None = None) -> Part:
    return Part(kind=kind, text=translated(text), phrase=phrase)
