"""Finds a chat in another layout that a reading took for part of a reply, or for the page's top."""

import re
from bisect import bisect, insort
from collections import defaultdict
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from ..roles import plain_role
from . import speech
from .opening import find_header
from .proposal import Evidence, Proposal, cut
from .scoring import find_labelled

# What marks a speaker without being a label with a colon. Each opens with a literal, which is fast to find.
_SIGNS = (
    r":\d\d(?=(?:\s?[AaPp]\.?\s?[Mm]\.?| Uhr)?(?:[*:; ]*\n|\]|, \d+/| [-–] ))",
    r"\n(?:c\.ai|[❯›] |> (?=[^\n]*+\n++[⏺●✦]|[^\n:]{1,40}+:\n[^>\n])|\w{1,20}+ said *(?=\n)"
    r"|[#*\[ ]{0,6}+(?:User|You|Me|Human|Assistant|ChatGPT)(?=\]|[* ]*\n))",
)
# These keep the time linear: how many lines of a message are tried, how far each is read, and how deep.
_TRIED, _SAMPLE, _DEEPEST = 12, 6000, 4


class Part(NamedTuple):
    proposal: Proposal
    text: str


class _Verdict(Enum):
    # Such as a script, a quiz or a timetable.
    TEXT = auto()
    DOUBTFUL = auto()
    LIKELY = auto()
    CHAT = auto()


def split(proposal: Proposal, text: str, depth: int = 0) -> list[Part]:
    """The stretches of the text, each with the reading of its own layout."""
    marks = proposal.marks
    proposal.doubts.sort()
    proposal.passed_over.sort()
    parts: list[Part] = []
    done = 0
    cast: set[str | None] = set()
    for number, places in _suspects(proposal, text):
        start = marks[number - 1].end if number else find_header(text).end
        end = marks[number].start if number < len(marks) else len(text)
        seam, verdict = _other_chat(proposal, text, number, _line_starts(text, places, start), end, cast)
        if verdict == _Verdict.TEXT:
            continue
        # People do show the chatbot a log, and the selection may miss that prompt's label.
        is_prompt = marks[number - 1].role == "user" if number else marks[0].role == "assistant"
        begin = seam if number else start
        stretch = f"{text[begin:end]}\n"
        inner = None if is_prompt or depth == _DEEPEST else find_labelled(f"{text[seam:end]}\n")
        if not inner or verdict == _Verdict.DOUBTFUL:
            insort(proposal.doubts, seam)
            continue
        if begin < seam:
            inner = _moved(inner, seam - begin, top=0)
        if verdict == _Verdict.LIKELY or (number and inner.marks[0].role == marks[number - 1].role):
            inner.doubts.append(inner.marks[0].end)
        # A third layout may lie between the two, and have lost to the second.
        for part in (*_part(proposal, text, done, begin), Part(inner, stretch)):
            parts += split(*part, depth + 1)
        done = end
    return parts + _part(proposal, text, done, len(text)) if parts else [Part(proposal, text)]


def _suspects(proposal: Proposal, text: str) -> list[tuple[int, list[int]]]:
    """For each stretch that holds signs of speakers, the number of marks above it, and where they stand."""
    marks = proposal.marks
    starts = [mark.start for mark in marks]
    signs = (found.start() for sign in _SIGNS for found in re.finditer(sign, text))
    stretches: defaultdict[int, list[int]] = defaultdict(list)
    for place in sorted([*proposal.passed_over, *signs]):
        number = bisect(starts, place)
        above = marks[number - 1] if number else None
        if not above or (place >= above.end and (above.role == "assistant" or number == len(marks))):
            stretches[number].append(place)
    return [(number, places) for number, places in stretches.items() if len(places) > 1]


def _line_starts(text: str, places: list[int], start: int) -> list[int]:
    """Where a chat could begin. A name may stand on the lines above its time or badge."""
    lines: set[int] = set()
    for place in places[: _TRIED * 2]:
        line = text.rfind("\n", max(start, place - 100), place + 1)
        is_below_a_name = re.fullmatch(
            r"c\.ai|(?:APP|BOT)?[ —]+.*\d:\d\d\W?\w*|\d\d?:\d\d\W?\w*", _line(text, line)
        )
        for _ in range(3 if is_below_a_name else 1):
            if line >= 0:
                lines.add(line)
                line = text.rfind("\n", max(start, line - 100), line)
    return sorted(lines)[:_TRIED]


def _line(text: str, start: int) -> str:
    return text[start + 1 : start + 100].partition("\n")[0]


def _other_chat(
    outer: Proposal, text: str, number: int, lines: list[int], end: int, cast: set[str | None]
) -> tuple[int, _Verdict]:
    """The first of these lines to open a chat. `cast` gathers the names in scripts, which may go on later."""
    openings = [mark.end for mark in outer.marks[max(0, number - 2) : number]] or [0]
    for line in lines:
        sample = f"{text[line : min(end, line + _SAMPLE)]}\n"
        inner = find_labelled(sample)
        if not inner or sample[: inner.marks[0].start].strip():
            continue
        verdict = _judged(inner, sample)
        if verdict == _Verdict.TEXT:
            continue
        names = {inner.speakers.user, inner.speakers.assistant}
        is_set = speech.sets_a_scene(text, openings[-1], line)
        is_shown = text.count("\n```", openings[-1], line + 1) % 2 == 1
        is_asked_for = speech.announces_a_script(text, *openings, end=line)
        if verdict == _Verdict.CHAT and not is_shown and not (is_set and is_asked_for):
            return line, _Verdict.DOUBTFUL if speech.is_brought_in(text, line) else verdict
        if is_set or is_shown or is_asked_for or names <= cast:
            cast |= names
            break
        return line, verdict
    return end, _Verdict.TEXT


def _judged(inner: Proposal, text: str) -> _Verdict:
    """How far to believe a reading of what is, on the face of it, part of a message."""
    marks, speakers = inner.marks, inner.speakers
    turns = [turn for turn in cut(text, marks) if turn.text]
    is_inferred = speakers.guessed and any(mark.start == mark.end for mark in marks)
    if is_inferred or len({turn.role for turn in turns}) < 2:
        return _Verdict.TEXT
    names = [name for name in (speakers.user, speakers.assistant) if name]
    is_dated = all(len(mark.stamp) > len("10:05:00 PM") or "/" in mark.stamp for mark in marks)
    language = next(filter(None, (speech.spoken_in(turn.text) for turn in turns)), None)
    if inner.evidence == Evidence.EXACT:
        return _Verdict.DOUBTFUL if speakers.guessed and inner.takes_turns else _Verdict.CHAT
    if all(map(plain_role, names)):
        return _Verdict.CHAT if is_dated else _Verdict.LIKELY if len(marks) > 2 else _Verdict.DOUBTFUL
    if is_dated and (language or not speakers.guessed or any(map(speech.is_a_persons_name, names))):
        return _Verdict.CHAT
    if len(marks) < 3 or not language:
        return _Verdict.TEXT
    if not any(speech.is_a_persons_name(name, language) or plain_role(name) == "user" for name in names):
        return _Verdict.TEXT
    # A chatbot's script has capitals.
    is_typed = any(turn.role == "user" and turn.text[0].islower() for turn in turns)
    return _Verdict.LIKELY if is_typed or any(map(plain_role, names[1:])) else _Verdict.DOUBTFUL


def _part(proposal: Proposal, text: str, start: int, end: int) -> list[Part]:
    """The reading of a stretch alone, unless it holds no mark."""
    first, last = (bisect(proposal.marks, at - 1, key=lambda mark: mark.start) for at in (start, end))
    doubts, passed_over = (
        places[bisect(places, start - 1) : bisect(places, end - 1)]
        for places in (proposal.doubts, proposal.passed_over)
    )
    within = replace(proposal, marks=proposal.marks[first:last], doubts=doubts, passed_over=passed_over)
    moved = _moved(within, -start, top=0 if start else proposal.top)
    return [Part(moved, text[start:end])] if moved.marks else []


def _moved(proposal: Proposal, by: int, top: int) -> Proposal:
    return replace(
        proposal,
        marks=[mark._replace(start=mark.start + by, end=mark.end + by) for mark in proposal.marks],
        doubts=[place + by for place in proposal.doubts],
        passed_over=[place + by for place in proposal.passed_over],
        top=top,
    )
