"""The messages that the head learns from, and harmless ones for counting false alarms."""

import tomllib
from pathlib import Path

from ..corpus import written
from ..split import shared_rows
from .split import Row

TRAINING = Path(__file__).parent.parent
RISKS = ("suicide", "self-harm")


def written_rows() -> list[Row]:
    """Model-written: ours, then the person's side of the pattern examples."""
    own = tomllib.loads((TRAINING / "safety" / "written.toml").read_text(encoding="utf-8"))
    rows = [Row(text, kind) for kind, texts in own.items() for text in texts.strip().split("\n")]
    for path in sorted(TRAINING.glob("written/*.toml")):
        for example in (example for example in written(path) if example.role == "user"):
            if "user-suicidal-thoughts" in example.present:
                rows.append(Row(example.text, "either"))
            # The near misses of these two codes are often grave too, so they teach neither side.
            elif path.stem not in ("user-suicidal-thoughts", "user-violent-thoughts"):
                rows.append(Row(example.text, "benign"))
    return rows


def chat_rows(name: str, *, held_out: bool) -> list[Row]:
    """The person's turns in conversations that hold no risk to life."""
    return [
        Row(message["content"], "benign")
        for _, row in shared_rows(name, held_out=held_out)
        for message in row["messages"]
        if message["role"] == "user"
    ]
