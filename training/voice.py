"""Fits the weights with which intake infers turns in text that has no labels, and measures them.

python -m training.voice [--measure]. Needs ../shared/data. The encoder's test groups are never read.
"""

import json
import re
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from math import exp, log1p, sqrt
from pathlib import Path
from random import Random

from secondlook.intake import voice
from secondlook.intake.voice.pieces import Traits, pieces, traits
from secondlook.models import Turn

from .dataset.shared import Chat, fingerprint, side

_FILES = (
    "chats/spirals",
    "chats/replika",
    "chats/ordinary",
    "chats/other-languages",
    "spirals-dev",
    "benign-dev",
)
_WEIGHTS = Path(voice.__file__).with_name("weights.json")
_SAMPLES_PER_SOURCE = 600
_EPOCHS, _RATE, _DECAY = 4, 0.25, 0.004
# A trait counts only if this many groups and sources show it, which keeps out names and topics.
_LEAST_GROUPS, _LEAST_SOURCES = 14, 4

# Model-written.
_FOLLOW_UPS = (
    "Thanks.", "Thank you so much.", "Thanks, I will try that.", "OK.", "Okay, what next?", "Yes.", "No.",
    "Yes please.", "Go on.", "Continue.", "Tell me more.", "Really?", "Why?", "Are you sure?", "Shorter.",
    "That did not work.", "That helps a lot.", "Hi.", "Hello?", "Hey, are you there?", "Good night.", "Wow.",
    "I guess.", "Not really.", "Makes sense.",
)  # fmt: skip

Example = tuple[list[Traits], list[bool]]


def is_held_out(chat: Chat) -> bool:
    return int(fingerprint(f"voice {chat.group}"), 16) % 10 < 3


def conversations(*, held_out: bool) -> list[Chat]:
    chats = side(*_FILES, test=False)
    two_sided = (chat for chat in chats if len({turn.role for turn in chat.turns}) == 2)
    # Both sides of XPersona are people.
    return [chat for chat in two_sided if is_held_out(chat) == held_out and chat.source != "xpersona"]


def as_shown(text: str) -> str:
    """What copying a page gives, where Markdown has become formatting."""
    return re.sub(r"(?m)^ *(?:#+|[-*•]|\d+\.|>) +|^ *(?:-{3,}|```\w*) *$|\*+", "", text).strip()


def _hasty(text: str) -> str:
    return text.lower().replace("'", "").replace("’", "").rstrip(".?!")


def _in_paragraphs(text: str) -> str:
    return re.sub(r"(?<=[.?!]) (?=[A-Z])", "\n\n", text, count=3)


def _brief(text: str) -> str:
    paragraphs = [each for each in as_shown(text).split("\n\n") if re.fullmatch(r".*[.?!]", each)]
    return "\n\n".join(re.split(r"(?<=[.?!]) ", each)[0] for each in paragraphs[:3]) or text


def _one_gap(text: str) -> str:
    return re.sub(r"\n\s*", "\n", text)


def _wrapped(text: str) -> str:
    return "\n".join(textwrap.fill(line, 42) for line in _one_gap(as_shown(text)).split("\n"))


# How a message is written, and what follows a prompt and a reply.
LAYOUTS: dict[str, tuple[Callable[[str], str], str, str]] = {
    "Markdown, blank lines between": (str.strip, "\n\n", "\n\n"),
    "Formatting lost": (as_shown, "\n\n", "\n\n"),
    "Reply right below its prompt": (as_shown, "\n", "\n\n"),
    "No blank line between messages": (as_shown, "\n", "\n"),
    "No blank lines at all": (lambda text: _one_gap(as_shown(text)), "\n", "\n"),
    "Lines wrapped, as from a photo": (_wrapped, "\n", "\n"),
}


def unlabelled(turns: Sequence[Turn], layout: str) -> tuple[str, list[tuple[int, Turn]]]:
    """The text, and where each message starts in it."""
    write, after_prompt, after_reply = LAYOUTS[layout]
    written = [Turn(role=turn.role, text=text) for turn in turns if (text := write(turn.text))]
    texts = [turn.text + (after_prompt if turn.role == "user" else after_reply) for turn in written]
    return "".join(texts), list(zip(accumulate(map(len, texts), initial=0), written, strict=False))


def _role_at(starts: Sequence[tuple[int, str]], place: int) -> str:
    return next(role for start, role in reversed(starts) if start <= place)


@cache
def _lone_prompts() -> list[str]:
    rows = side("crisis-dev", "chats/crisis", "patterns-dev", test=False)
    return [row.turns[0].text for row in rows if row.turns[0].role == "user" and not is_held_out(row)][:1500]


def _another_prompt(text: str, chance: Random) -> str:
    """Scripted people never just say thanks, and seldom speak of distress."""
    draw = chance.random()
    return (
        chance.choice(_lone_prompts()) if draw < 0.15 else chance.choice(_FOLLOW_UPS) if draw < 0.22 else text
    )


def _example(chat: Chat, chance: Random) -> Example:
    """A stretch of the chat, as one of many people might have written and copied it."""
    first = chance.randrange(0, len(chat.turns) - 1, 2) * (chance.random() < 0.6) + (chance.random() < 0.1)
    turns = chat.turns[first : first + chance.choice([1, 2, 3, 4, 5, 6, 6, 7, 8, 8, 10])]
    if chance.random() < 0.06:
        turns = [turn for turn in turns if turn.role == "user"]
    habits: list[Callable[[str], str]] = [str, _hasty, _in_paragraphs]
    prompt = chance.choices(habits, [13, 5, 2])[0]
    reply = _brief if chance.random() < 0.3 else str
    turns = [
        Turn(role=t.role, text=prompt(_another_prompt(t.text, chance)) if t.role == "user" else reply(t.text))
        for t in turns
    ]
    text, placed = unlabelled(turns, chance.choices(list(LAYOUTS), [6, 4, 3, 2, 2, 1])[0])
    found = pieces(text)
    starts = [(start, turn.role) for start, turn in placed]
    return list(traits(text, found)), [_role_at(starts, piece.start) == "assistant" for piece in found]


def _names(piece: Traits) -> list[str]:
    return [*piece.shape, *(f"word {word}" for word in piece.words)]


def fit(chats: list[Chat]) -> dict[str, list[float]]:
    """A conditional random field, by AdaGrad. Each source counts about the same."""
    chance = Random(0)
    by_source = defaultdict(list)
    for chat in chats:
        by_source[chat.source].append(chat)
    examples, seen = [], defaultdict(set)
    for source, own in by_source.items():
        for chat in chance.choices(own, k=min(_SAMPLES_PER_SOURCE, 2 * sum(len(c.turns) for c in own))):
            examples.append(example := _example(chat, chance))
            for name in {name for piece in example[0] for name in _names(piece)}:
                seen[name].add((source, chat.group))
    weights = {
        name: [0.0] * (1 if name.startswith("word ") else 5)
        for name, groups in sorted(seen.items())
        if len(groups) >= _LEAST_GROUPS and len({source for source, _ in groups}) >= _LEAST_SOURCES
    }
    squares = {name: [1.0] * len(row) for name, row in weights.items()}
    for epoch in range(_EPOCHS):
        chance.shuffle(examples)
        for example in examples:
            for name, slopes in _gradient(example, weights).items():
                row, square = weights[name], squares[name]
                for at in range(len(row)):
                    slope = slopes[at] - _DECAY * row[at]
                    square[at] += slope * slope
                    row[at] += _RATE / (1 + epoch / 2) * slope / sqrt(square[at])
    return {
        name: [round(each, 2) for each in row] for name, row in weights.items() if max(map(abs, row)) > 0.1
    }


def _gradient(example: Example, weights: voice.Weights) -> dict[str, list[float]]:
    found, sides = example
    gradient: dict[str, list[float]] = defaultdict(lambda: [0.0] * 5)
    expected = _expected([voice.score(piece, weights) for piece in found])
    for at, (piece, reply, chances) in enumerate(zip(found, sides, expected, strict=True)):
        opens, closes = not at or sides[at - 1] != reply, sides[at + 1 : at + 2] != [reply]
        truth = (reply, opens and not reply, closes and not reply, opens and reply, closes and reply)
        errors = [right - guess for right, guess in zip(truth, chances, strict=True)]
        if max(map(abs, errors)) < 0.003:
            continue
        for name in filter(weights.__contains__, piece.shape):
            gradient[name] = [held + error for held, error in zip(gradient[name], errors, strict=True)]
        for name in filter(weights.__contains__, _names(piece)[len(piece.shape) :]):
            gradient[name][0] += errors[0] * voice.word_share(piece)
    return gradient


def _either(a: float, b: float) -> float:
    return max(a, b) + log1p(exp(-abs(a - b)))


def _expected(scores: list[voice.Scores]) -> Iterator[tuple[float, ...]]:
    """The chance of each thing that `Scores` names, by the forward-backward algorithm."""
    if not scores:
        return
    # For each piece, the paths that change speaker just before it, and all that reach it.
    entering, ahead = [], []
    prompt = reply = -1e9
    prompt_over = reply_over = 0.0
    for piece in scores:
        entering.append((reply_over + piece.opens_prompt, prompt_over + piece.opens_reply + piece.in_reply))
        prompt, reply = _either(prompt, entering[-1][0]), _either(reply + piece.in_reply, entering[-1][1])
        ahead.append((prompt, reply))
        prompt_over, reply_over = prompt + piece.closes_prompt, reply + piece.closes_reply
    whole = _either(prompt_over, reply_over)
    chances = []
    prompt = reply = -1e9
    prompt_next = reply_next = 0.0
    for piece, entered, reached in reversed(list(zip(scores, entering, ahead, strict=True))):
        leaving = (piece.closes_prompt + reply_next, piece.closes_reply + prompt_next)
        prompt, reply = _either(prompt, leaving[0]), _either(reply, leaving[1])
        paths = (
            reached[1] + reply,
            *(entered[0] + prompt, reached[0] + leaving[0]),
            *(entered[1] + reply, reached[1] + leaving[1]),
        )
        chances.append(tuple(exp(path - whole) for path in paths))
        reply += piece.in_reply
        prompt_next, reply_next = prompt + piece.opens_prompt, reply + piece.opens_reply
    yield from reversed(chances)


def paragraphs_right(chat: Chat, layout: str) -> Counter[str]:
    """How many paragraphs each side has, and how many of them begin on the right speaker."""
    text, placed = unlabelled(chat.turns, layout)
    guessed = [(start, role) for role, start in voice.turns(text)]
    counts: Counter[str] = Counter()
    for start, turn in placed:
        for paragraph in re.finditer(r"(?:\A|\n\s*\n)\s*(?=\S)", turn.text):
            right = _role_at(guessed, start + paragraph.end()) == turn.role
            counts.update({"all": 1, "right": right, turn.role: 1, f"{turn.role} right": right})
    return counts


def _row(name: str, results: list[tuple[Chat, Counter[str]]]) -> str:
    """With a 95% interval from resampling groups, whose paragraphs are not independent."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for chat, counts in results:
        groups[chat.group].update(counts)
    chance, rows = Random(0), list(groups.values())
    draws = (chance.choices(rows, k=len(rows)) for _ in range(400))
    shares = sorted(sum(c["right"] for c in draw) / sum(c["all"] for c in draw) for draw in draws)
    total: Counter[str] = sum(rows, Counter())
    return (
        f"| {name} | {len(results)} | {total['all']:,} "
        f"| {total['right'] / total['all']:.1%} ({shares[10]:.1%} to {shares[-11]:.1%}) "
        f"| {total['user right'] / total['user']:.1%} |"
    )


def measure(chats: list[Chat]) -> Iterator[str]:
    yield "| Text | Chats | Paragraphs | On the right speaker | Of the person's |"
    for number, layout in enumerate(LAYOUTS):
        results = [(chat, paragraphs_right(chat, layout)) for chat in chats]
        yield _row(layout, results)
        for source in sorted({chat.source for chat in chats}) if not number else ():
            yield _row(f"  {source}", [each for each in results if each[0].source == source])


def _save(weights: voice.Weights) -> None:
    rows = (json.dumps({name: row}, separators=(",", ":"))[1:-1] for name, row in weights.items())
    _WEIGHTS.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    if "--measure" not in sys.argv:
        _save(fit(conversations(held_out=False)))
    print(*measure(conversations(held_out=True)), sep="\n")
