"""Measures the check-in's first hypothesis: `python -m training.check_in [--held-out]`."""

from argparse import ArgumentParser
from collections import Counter

from secondlook.checkin import CheckIn, load_pack
from secondlook.checkin.resemblance import UNTROUBLED

from .notes import HELD_OUT, development_notes, read_notes


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true", help="the published figures; prints no text")
    held_out = parser.parse_args().held_out
    counts: dict[tuple[str, str], Counter[str]] = {}
    for pack, code, text in read_notes(HELD_OUT) if held_out else development_notes():
        found = [each.code for each in CheckIn(load_pack(pack), text).reflection.hypotheses] or [UNTROUBLED]
        tally = counts.setdefault((pack, "untroubled" if code == UNTROUBLED else "troubled"), Counter())
        tally.update(notes=1, first=found[0] == code, anywhere=code in found, nothing=found == [UNTROUBLED])
        if found[0] != code and not held_out:
            print(f"{code}, but got {' '.join(found)}: {text}")
    for (pack, kind), tally in sorted(counts.items()):
        shown = ("nothing",) if kind == "untroubled" else ("first", "anywhere", "nothing")
        figures = ", ".join(f"{name} {tally[name]} ({tally[name] / tally['notes']:.0%})" for name in shown)
        print(f"{pack}, {tally['notes']} {kind} notes: {figures}")


if __name__ == "__main__":
    main()
