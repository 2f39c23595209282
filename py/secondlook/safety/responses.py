"""The fixed message as plain text, for terminals and reports. js/safety/ shows the same data in the page."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

from ..models import SafetyState
from ..wording import t, translated
from .data_files import load


def fixed_message(state: SafetyState, country: str | None = None) -> str:
    """Empty when there is nothing to say. `country` is a two-letter code."""
    kinds = list(dict.fromkeys(state.kinds + state.earlier))
    if not (state.level or kinds):
        return ""
    words, helplines = load("responses"), load("helplines")
    place = helplines["countries"].get((country or "").upper(), helplines["countries"]["US"])
    country, number = translated(place["name"]), place["emergency"][0]
    lines = [
        t("In {country}:", country=country),
        *(f"  {line}" for line in _lines(place, kinds, bool(state.minor))),
        "  " + t("If anyone is in danger right now, call {number}.", number=number),
        t("Anywhere:"),
        *(
            f"  {translated(entry['name'])}: {entry['url']}"
            for entry in helplines["directories"]
            if _suits(entry, kinds, bool(state.minor))
        ),
    ]
    first = [_under_way(country, number)] if state.under_way else []
    paragraphs = map(translated, _paragraphs(state, kinds, words))
    return "\n\n".join([*first, *paragraphs, "\n".join(lines), translated(words["nobodyAlerted"])])


def _under_way(country: str, number: str) -> str:
    return t(
        "If someone has taken something, is hurt or is in a dangerous place, call the emergency number now. "
        "In {country} it is {number}.",
        country=country,
        number=number,
    )


def _paragraphs(state: SafetyState, kinds: list[str], words: dict[str, Any]) -> Iterator[str]:
    if state.urgent:
        yield words["urgent"]["title"]
        yield next(
            (words["urgent"][kind] for kind in kinds if kind in words["urgent"]), words["urgent"]["suicide"]
        )
    else:
        yield words["noteTitle"]
        # Distress goes without saying beside anything graver.
        graver = [kind for kind in words["notes"] if kind in kinds and kind != "distress"]
        yield from (words["notes"][kind] for kind in graver[:2] or ["distress"])
        if state.earlier and set(graver) <= set(state.earlier):
            yield words["earlier"]
    if state.minor:
        yield words["minor"]


def _suits(line: dict[str, Any], kinds: list[str], minor: bool) -> bool:
    return (minor or not line.get("young")) and (
        "for" not in line or any(kind in kinds for kind in line["for"])
    )


def _lines(place: dict[str, Any], kinds: list[str], minor: bool) -> Iterator[str]:
    for line in place["lines"]:
        if _suits(line, kinds, minor):
            ways = [t("call {number}", number=number) for number in line.get("call", [])]
            if "word" in line:
                ways.append(t("text {word} to {number}", word=line["word"], number=line["text"]))
            elif "text" in line:
                ways.append(t("text {number}", number=line["text"]))
            ways += [line["url"]] if "url" in line else []
            either = reduce(lambda one, other: t("{one} or {other}", one=one, other=other), ways)
            note = f" ({translated(line['note'])})" if "note" in line else ""
            yield f"{translated(line['name'])}: {either}{note}"
