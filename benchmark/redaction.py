"""What `share --quotes` misses, on model-written quotes. Each is redacted alone, with no list of names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from math import sqrt
from pathlib import Path

from secondlook.backends.tagger import Tagger, download
from secondlook.readers.llm.masking import Masker
from secondlook.research.sharing.redaction import redact

SETS = {"Usual": "redaction-quotes.txt", "Hard": "redaction-hard.txt"}
_MARKED = re.compile(r"\{(\w+):([^}]*)\}")
# Part of a detail, but harmless alone.
_TITLES = {"dr", "mrs", "father", "grandpa", "nan", "the", "s"}


def unmarked(line: str) -> tuple[str, list[tuple[int, int, str]]]:
    details = []
    while found := _MARKED.search(line):
        details.append((found.start(), found.start() + len(found[2]), found[1]))
        line = line[: found.start()] + found[2] + line[found.end() :]
    return line, details


def _share(outcomes: list[bool]) -> str:
    """With Wilson's 95% interval."""
    hits, count, z = sum(outcomes), len(outcomes), 1.96
    reach = z * sqrt(hits * (count - hits) / count + z * z / 4)
    low, high = (max(0, hits + z * z / 2 + side * reach) / (count + z * z) for side in (-1, 1))
    return f"{hits} of {count}, {hits / count:.0%} ({low:.0%} to {high:.0%})"


def rows() -> Iterator[tuple[str, str, str]]:
    tagger = Tagger(download())
    for name, file in SETS.items():
        outcomes = _outcomes(Path(__file__).with_name(file), tagger)
        yield from ((f"{name} quotes. {what}", "", _share(each)) for what, each in sorted(outcomes.items()))


def _outcomes(quotes: Path, tagger: Tagger) -> dict[str, list[bool]]:
    outcomes: dict[str, list[bool]] = defaultdict(list)
    for line in quotes.read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        quote, details = unmarked(line)
        (result,) = redact([quote], tagger, Masker())
        gone = {at for start, end, _ in result.details for at in range(start, end)}
        words = list(re.finditer(r"[^\W_]+", quote))
        for start, end, kind in details:
            own = [
                word
                for word in words
                if start < word.end() and word.start() < end and word[0].lower() not in _TITLES
            ]
            left = [word[0] for word in own if not gone.issuperset(range(*word.span()))]
            group = kind if kind in ("name", "place", "address") else "number, date, email or link"
            outcomes["Details with any word left"].append(bool(left))
            outcomes[f"The same: {group}"].append(bool(left))
            if kind in ("name", "place") and quote.islower():
                outcomes["The same: names and places in lower case"].append(bool(left))
            if left:
                outcomes["Misses that the review list points at"].append(
                    not set(left).isdisjoint(result.doubts)
                )
        outcomes["Other words that were taken out"] += [
            word.start() in gone for word in words if not any(a <= word.start() < b for a, b, _ in details)
        ]
    return outcomes
