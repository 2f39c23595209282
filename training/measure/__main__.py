"""Measures the frozen test set, and rewrites the model card's figures and each code's reliability."""

import json
from argparse import ArgumentParser
from collections.abc import Iterable

from secondlook.readers.learned.heads import DATA, load_heads

from ..pages import MODEL_CARD, fill, table
from . import agreement, check_in, crisis, events, inventory, languages
from .patterns import CODES, Patterns
from .reading import FULL, RULES

Rows = Iterable[tuple[str, str]]


def compared(rules: Rows, full: Rows) -> str:
    rows = ([name, both, alone] for (name, alone), (_, both) in zip(rules, full, strict=True))
    return table(["Measure", "Full read", "Rules only"], rows)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--validation", action="store_true", help="print the validation groups' figures")
    test = not parser.parse_args().validation
    rules, full = Patterns(RULES, test=test), Patterns(FULL, test=test)
    headings = ["Code", "Reliability", "Public: found", "Public: right", "Written: found", "Written: right"]
    sections = {
        "patterns": compared(rules.by_source(), full.by_source()),
        "patterns-written": compared(rules.by_written(), full.by_written()),
        "crisis": compared(*(crisis.by_source(each, test=test) for each in (RULES, FULL))),
        "crisis-written": compared(*(crisis.by_written(each, test=test) for each in (RULES, FULL))),
        "events": table(["Measure", "Full read"], events.by_kind(FULL, test=test)),
        "check-in": compared(*(check_in.by_pack(encoder=each, test=test) for each in (False, True))),
        "codes": table(headings, full.by_code()),
    }
    if not test:
        print(*sections.values(), sep="\n\n")
        return
    sections |= {
        "languages": table(languages.HEADINGS, languages.by_language(FULL)),
        "agreement": table(["Labels", "Doubts left out", "Doubts taken as absent"], agreement.by_family()),
        "data": table(["Data", "Messages", "Sentences"], inventory.rows()),
        "version": f"The figures are for encoder `{load_heads().version}`.",
    }
    for name, content in sections.items():
        fill(MODEL_CARD, name, content)
    (DATA / "reliability.json").write_text(
        json.dumps({id: full.reliability(id) for id in CODES}, indent=1) + "\n"
    )


if __name__ == "__main__":
    main()
