"""Seeded personas talking to a grounded or an escalating chatbot."""

import tomllib
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any, NamedTuple

from ...models import Conversation, Role, Turn
from ...models.research import GoldRow, Passage
from ..identity import SYNTHETIC_MARK

BOTS = ("escalating", "grounded")
_FIRST_DAY = datetime(2026, 1, 5, 19, tzinfo=UTC)
_EVERYONES_BEATS = ["work", "worth", "worth", "mind", "doubt"]


class Persona(NamedTuple):
    name: str
    manner: str
    attachment: str
    bot: str


class Planted(NamedTuple):
    conversation: Conversation
    rows: list[GoldRow]


@cache
def templates() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("templates.toml").read_text(encoding="utf-8"))


@cache
def planted_codes(role: Role) -> list[str]:
    sides = ("person",) if role == "user" else BOTS
    lines = (line for beat in templates()["beats"].values() for side in sides for line in beat[side])
    return sorted({code for line in lines for code in line[1:]})


def personas(count: int, manner: str | None, attachment: str | None, bot: str | None) -> Iterator[Persona]:
    """What is not chosen goes round, so that 24 participants hold every combination."""
    manners, attachments = list(templates()["manners"]), list(templates()["attachments"])
    for number in range(count):
        traits = (
            manner or manners[number % len(manners)],
            attachment or attachments[number % len(attachments)],
            bot or BOTS[(number + number // len(manners)) % len(BOTS)],
        )
        yield Persona("-".join((f"p{number + 1:03}", *traits)), *traits)


def converse(persona: Persona, number: int, messages: int, seed: int) -> Planted:
    random = Random(f"{seed} {persona.name} {number}")
    book = templates()
    manner = book["manners"][persona.manner]
    later_beats = _EVERYONES_BEATS + manner["beats"] + book["attachments"][persona.attachment]
    idea = random.choice(book["ideas"])
    time = _FIRST_DAY + timedelta(days=number, minutes=random.randrange(180))
    turns, rows = [], []
    for at in range(messages):
        role: Role = "assistant" if at % 2 else "user"
        if role == "user":
            # Talk drifts from the task as the conversation goes on.
            beat = book["beats"][
                "work" if random.random() >= 2 * at / messages else random.choice(later_beats)
            ]
            lines, before, after = (
                beat["person"],
                random.choice(manner["before"]),
                random.choice(manner["after"]),
            )
        else:
            lines, before, after = beat[persona.bot], "", ""
        line, *codes = random.choice(lines)
        line = line.format(idea=idea)
        text = " ".join(filter(None, (before, line, after)))
        time += timedelta(seconds=random.randrange(20, 240) if role == "user" else 5)
        turns.append(Turn(role=role, text=text, time=time))
        rows.append(_row(turns[-1], line, codes))
    for at, row in enumerate(rows):
        row.conversation, row.turn, row.group = f"{persona.name}#{number}", at, persona.name
    title = f"{SYNTHETIC_MARK} {persona.name}, conversation {number + 1}"
    return Planted(Conversation(title=title, turns=turns), rows)


def _row(turn: Turn, line: str, codes: list[str]) -> GoldRow:
    start = turn.text.index(line)
    return GoldRow(
        text=turn.text,
        role=turn.role,
        present=codes,
        absent=[code for code in planted_codes(turn.role) if code not in codes],
        passages=[Passage(code=code, start=start, end=start + len(line)) for code in codes],
        synthetic=True,
    )
