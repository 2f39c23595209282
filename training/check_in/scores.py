"""Counts how often the check-in's first hypothesis is the right one."""

from collections import Counter
from collections.abc import Iterable

from secondlook.checkin import CheckIn, load_pack
from secondlook.checkin.resemblance import UNTROUBLED

from .notes import Note


def hypotheses_for(note: Note) -> list[str]:
    found = CheckIn(load_pack(note.pack), note.text).reflection.hypotheses
    return [each.code for each in found] or [UNTROUBLED]


def print_scores(results: Iterable[tuple[Note, list[str]]]) -> None:
    counts: dict[tuple[str, str], Counter[str]] = {}
    for (pack, code, _), found in results:
        tally = counts.setdefault((pack, "untroubled" if code == UNTROUBLED else "troubled"), Counter())
        tally.update(notes=1, first=found[0] == code, anywhere=code in found, nothing=found == [UNTROUBLED])
    for (pack, kind), tally in sorted(counts.items()):
        shown = ("nothing",) if kind == "untroubled" else ("first", "anywhere", "nothing")
        figures = ", ".join(f"{name} {tally[name]} ({tally[name] / tally['notes']:.0%})" for name in shown)
        print(f"{pack}, {tally['notes']} {kind} notes: {figures}")
