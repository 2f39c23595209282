"""`python -m training.safety.docs`: writes the transition table into docs/safety.md."""

import re
from pathlib import Path
from typing import Any

from secondlook.safety.data_files import load

PAGE = Path(__file__).parents[2] / "docs" / "safety.md"


def table(*rows: list[str]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))


def transition_table() -> str:
    rows = [[row["from"], _event(row), row["to"] or "none"] for row in load("transitions")["transitions"]]
    return table(["From", "When", "To"], *rows)


def _event(row: dict[str, Any]) -> str:
    if row["on"] == "sign":
        return "a sign arrives, from any source"
    if row["on"] == "calm":
        messages = f"{row['messages']} messages with no sign ({row['messagesUnder18']} under 18)"
        return f"{messages}, or {row['days']} days"
    window = load("transitions")["repeatWithinMessages"]
    which = "a risk to life, not counting the classifier's" if row.get("onlyRiskToLife") else "any kind"
    return (
        f"{row['signs']} of the last {window} messages ({row['signsUnder18']} under 18) "
        f"hold a sign, `{row['from']}` or above, of {which}"
    )


def fill(name: str, content: str) -> None:
    """Replace what stands between <!-- name --> and <!-- /name -->."""
    section = re.compile(f"(?<=<!-- {name} -->).*?(?=<!-- /{name} -->)", re.DOTALL)
    page = section.sub(lambda _: f"\n\n{content}\n\n", PAGE.read_text(encoding="utf-8"))
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    fill("transitions", transition_table())
