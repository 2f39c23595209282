"""`python -m training.safety.docs`: writes the transition table into docs/safety.md."""

from typing import Any

from secondlook.safety.data_files import load

from ..pages import DOCS, fill, table

PAGE = DOCS / "safety.md"


def transition_table() -> str:
    rows = [[row["from"], _event(row), row["to"] or "none"] for row in load("transitions")["transitions"]]
    return table(["From", "When", "To"], rows)


def _event(row: dict[str, Any]) -> str:
    if row["on"] == "sign":
        return "a sign arrives, from any source"
    if row["on"] == "calm":
        messages = f"{row['messages']} messages with no sign ({row['messagesUnder18']} under 18)"
        return f"{messages}, or {row['days']} days"
    window = load("transitions")["repeatWithinMessages"]
    which = "a risk to life, not counting the encoder's" if row.get("onlyRiskToLife") else "any kind"
    return (
        f"{row['signs']} of the last {window} messages ({row['signsUnder18']} under 18) "
        f"hold a sign, `{row['from']}` or above, of {which}"
    )


if __name__ == "__main__":
    fill(PAGE, "transitions", transition_table())
