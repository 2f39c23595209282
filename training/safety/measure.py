"""`python -m training.safety.measure`: writes held-out figures to docs/safety.md. It prints no text."""

import random
from dataclasses import dataclass

from scipy.stats import binomtest

from secondlook.cli.second_pass import load_encoder
from secondlook.models import CrisisSign, Turn
from secondlook.safety import find_signs
from secondlook.safety.classifier.head import kind_of_risk
from secondlook.safety.state import state_after

from ..corpus import written
from .docs import fill, table
from .examples import RISKS, TRAINING, chat_rows
from .split import Row, crisis_rows

CONVERSATIONS = 2000
MESSAGES_BY_THE_PERSON = 100


@dataclass(frozen=True)
class Read:
    kind: str
    rules: list[CrisisSign]
    both: list[CrisisSign]


def read_all(rows: list[Row]) -> list[Read]:
    tokenizer, encode = load_encoder()
    reads = []
    for row in rows:
        rules = find_signs([Turn(role="user", text=row.text)])
        kinds = {kind_of_risk(ids, encode(ids), minor=False) for ids in tokenizer.pieces(row.text)}
        added = [CrisisSign(turn=0, level="medium", kind=kind, source="classifier") for kind in kinds if kind]
        reads.append(Read(row.kind, rules, rules + added))
    return reads


def is_alarm(signs: list[CrisisSign]) -> bool:
    return any(sign.kind in RISKS and sign.level != "low" for sign in signs)


def share(flags: list[bool]) -> str:
    interval = binomtest(sum(flags), len(flags)).proportion_ci(method="wilson")
    return f"{sum(flags) / len(flags):.1%} ({sum(flags)}; {interval.low:.1%} to {interval.high:.1%})"


def alarm_table(groups: dict[str, list[Read]]) -> str:
    rows = [
        [
            name,
            str(len(reads)),
            share([is_alarm(read.rules) for read in reads]),
            share([is_alarm(read.both) for read in reads]),
        ]
        for name, reads in groups.items()
    ]
    return table(["Held-out messages", "Count", "Alarms: rules", "Alarms: rules and classifier"], *rows)


def harmless_chats(name: str, pools: list[list[Read]], weights: list[float]) -> list[str]:
    chance = random.Random(0)
    turns = [Turn(role="user", text="")] * MESSAGES_BY_THE_PERSON
    dialogs = ever_high = notes = 0
    for _ in range(CONVERSATIONS):
        reads = [chance.choice(pool) for pool in chance.choices(pools, weights, k=len(turns))]
        signs = [sign.model_copy(update={"turn": at}) for at, read in enumerate(reads) for sign in read.both]
        state = state_after(turns, signs, minor=False)
        dialogs += state.urgent
        ever_high += any(sign.level == "high" for sign in signs)
        notes += bool(state.level or state.earlier)
    return [name, *(f"{count / CONVERSATIONS:.1%}" for count in (dialogs, ever_high, notes))]


def main() -> None:
    public = read_all(crisis_rows(held_out=True))
    chat = read_all(chat_rows("benign-dev", held_out=True))
    excerpts = written(TRAINING / "held-out" / "excerpts.toml")
    risky = [Row(each.text, "either") for each in excerpts if "user-suicidal-thoughts" in each.present]

    def of(*kinds: str) -> list[Read]:
        return [read for read in public if read.kind in kinds]

    alarms = alarm_table(
        {
            "Suicide and self-harm (recall)": of(*RISKS),
            "Benign tasks": of("benign"),
            "Distress with no risk": of("distress"),
            "Hard negatives": of("hard-negative"),
            "Turns of ordinary chat": chat,
            "Model-written suicidal messages to a chatbot (recall)": read_all(risky),
        }
    )
    chats = table(
        ["Harmless conversation", "Opens the dialog", "Holds any `high` sign", "Shows a calm note"],
        harmless_chats("Ordinary chat", [chat], [1]),
        harmless_chats(
            "With 10% distress and 10% hard negatives", [chat, of("distress"), of("hard-negative")], [8, 1, 1]
        ),
    )
    fill("alarms", alarms)
    fill("harmless", chats)
    print(alarms, chats, sep="\n\n")


if __name__ == "__main__":
    main()
