"""Measures the check-in's first hypothesis: `python -m training.check_in [--held-out]`."""

from argparse import ArgumentParser

from .notes import HELD_OUT, development_notes, read_notes
from .scores import hypotheses_for, print_scores


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true", help="the published figures; prints no text")
    held_out = parser.parse_args().held_out
    notes = read_notes(HELD_OUT) if held_out else development_notes()
    results = [(note, hypotheses_for(note)) for note in notes]
    for note, found in results:
        if found[0] != note.code and not held_out:
            print(f"{note.code}, but got {' '.join(found)}: {note.text}")
    print_scores(results)


if __name__ == "__main__":
    main()
