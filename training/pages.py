"""Writes generated tables into the docs."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
MODEL_CARD = DOCS / "model-card.md"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))


def fill(page: Path, name: str, content: str) -> None:
    """Replace what stands between <!-- name --> and <!-- /name -->."""
    section = re.compile(f"(?<=<!-- {name} -->).*?(?=<!-- /{name} -->)", re.DOTALL)
    page.write_text(
        section.sub(lambda _: f"\n\n{content}\n\n", page.read_text(encoding="utf-8")), encoding="utf-8"
    )
