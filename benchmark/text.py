"""A long conversation in which no message repeats."""

import json
import random
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from training.dataset.development import written

ROOT = Path(__file__).parent.parent
SPIRALS = ROOT.parent / "shared" / "data" / "spirals-dev.jsonl"
ORDINARY = SPIRALS.parent / "chats" / "ordinary.jsonl"
SENTENCES_PER_MESSAGE = {"user": (2, 5), "assistant": (8, 22)}


def source_name() -> str:
    return "simulated Spiral-Bench conversations" if SPIRALS.exists() else "our model-written examples"


def texts_by_role(source: Path = SPIRALS) -> dict[str, list[str]]:
    texts = defaultdict(list)
    if source.exists():
        for line in source.read_text(encoding="utf-8").splitlines():
            for message in json.loads(line)["messages"]:
                texts[message["role"]].append(message["content"])
    else:
        for passage in written():
            texts[passage.turn.role].append(passage.turn.text)
    return texts


@cache
def conversation(words: int, source: Path = SPIRALS) -> str:
    """A paste of about this many words. Each sentence gains a random word, so that few repeat."""
    rng = random.Random(0)
    pools = {
        role: [
            sentence.split()
            for text in texts
            for sentence in re.split(r"(?<=[.!?])\s+", text)
            if sentence.strip()
        ]
        for role, texts in texts_by_role(source).items()
    }
    messages: dict[str, None] = {}
    while words > 0:
        for role, label in (("user", "You said:"), ("assistant", "ChatGPT said:")):
            message: list[str] = []
            for sentence in rng.choices(pools[role], k=rng.randint(*SENTENCES_PER_MESSAGE[role])):
                at = rng.randrange(len(sentence))
                message += [*sentence[:at], rng.choice(rng.choice(pools[role])).strip(".!?"), *sentence[at:]]
            messages[f"{label}\n{' '.join(message)}"] = None
            words -= len(message)
    return "\n\n".join(messages)
