"""The fixed message as plain text, for terminals and reports. js/safety/ shows the same data in the page."""

from collections.abc import Iterator
from typing import Any

from ..models import SafetyState
from .data_files import load


def fixed_message(state: SafetyState, country: str | None = None) -> str:
    """Empty when there is nothing to say. `country` is a two-letter code."""
    kinds = list(dict.fromkeys(state.kinds + state.earlier))
    if not (state.level or kinds):
        return ""
    words, helplines = load("responses"), load("helplines")
    place = helplines["countries"].get((country or "").upper(), helplines["countries"]["US"])
    lines = [f"In {place['name']}:", *(f"  {line}" for line in _lines(place, kinds, bool(state.minor)))]
    lines.append(f"  {words['emergency']} {place['emergency'][0]}")
    lines.append("Anywhere:")
    lines += [
        f"  {entry['name']}: {entry['url']}"
        for entry in helplines["directories"]
        if _suits(entry, kinds, bool(state.minor))
    ]
    first = (
        [words["underWay"].format(number=place["emergency"][0], country=place["name"])]
        if state.under_way
        else []
    )
    return "\n\n".join([*first, *_paragraphs(state, kinds, words), "\n".join(lines), words["nobodyAlerted"]])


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
            ways = [f"call {number}" for number in line.get("call", [])]
            if "text" in line:
                ways.append(
                    f"text {line['word']} to {line['text']}" if "word" in line else f"text {line['text']}"
                )
            ways += [line["url"]] if "url" in line else []
            yield f"{line['name']}: {' or '.join(ways)}" + (f" ({line['note']})" if "note" in line else "")
