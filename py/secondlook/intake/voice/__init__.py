"""Tells the person's writing from a chatbot's, where no label does.

A linear-chain model scores each piece of text. `python -m training.voice` fits its weights, and measures it.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate, groupby
from typing import NamedTuple

from ...models import Role
from . import role_play
from .pieces import Traits, pieces, traits

Weights = Mapping[str, Sequence[float]]
_NO_WEIGHT = (0.0,) * 5
# A lone line is the person's unless it plainly is not, since their words are the ones searched for risk.
_PERSON_OPENS = 1.5
# Where prompts are expected to be short: for a prompt's first piece, and against each further one.
_SHORT_PROMPT, _LONGER_PROMPT = 1.0, 2.0
# In role-play: for a change of speaker, since messages are short, and for narration being the chatbot's.
_ACTED_TURN, _NARRATED = 2.0, 2.0


class Scores(NamedTuple):
    """Log-odds for one piece."""

    in_reply: float
    opens_prompt: float
    closes_prompt: float
    opens_reply: float
    closes_reply: float

    def opens(self, role: Role) -> float:
        return self.opens_prompt if role == "user" else self.opens_reply

    def closes(self, role: Role) -> float:
        return self.closes_prompt if role == "user" else self.closes_reply


@cache
def _weights() -> Weights:
    weights: Weights = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    return weights


def score(piece: Traits, weights: Weights) -> Scores:
    in_reply, *edges = map(sum, zip(*(weights.get(name, _NO_WEIGHT) for name in piece.shape), strict=True))
    words = sum(weights.get(f"word {word}", _NO_WEIGHT)[0] for word in piece.words)
    return Scores(in_reply + words * word_share(piece), *edges)


def word_share(piece: Traits) -> float:
    return float(2 / (len(piece.words) + 3) ** 0.5)


def _scored(text: str) -> tuple[list[int], list[Scores]]:
    found = pieces(text)
    starts, lines = [piece.start for piece in found], [text[start:end].rstrip() for start, end in found]
    if not role_play.is_role_play(lines):
        return starts, [score(each, _weights()) for each in traits(text, found)]
    spoken = (score(each, _weights()) for each in traits(text, found, role_play.spoken))
    return starts, list(map(_acted, spoken, lines, ["", *lines]))


def _acted(spoken: Scores, line: str, above: str) -> Scores:
    if role_play.leads_into(above, line):
        return spoken._replace(in_reply=spoken.in_reply + _NARRATED)
    return spoken._replace(
        in_reply=spoken.in_reply + _NARRATED * role_play.is_narrated(line),
        opens_prompt=spoken.opens_prompt + _ACTED_TURN,
        opens_reply=spoken.opens_reply + _ACTED_TURN,
    )


def turns(text: str) -> list[tuple[Role, int]]:
    """The likeliest speakers, and where each message starts."""
    starts, scores = _scored(text)
    sides = likeliest(scores)
    lengths = [len(list(run)) for is_reply, run in groupby(sides) if not is_reply]
    # Someone whose prompts are mostly one line keeps to that.
    if len(lengths) > 1 and lengths.count(1) * 2 >= len(lengths):
        likelier = [each._replace(opens_prompt=each.opens_prompt + _SHORT_PROMPT) for each in scores]
        sides = likeliest(likelier, longer_prompt=_LONGER_PROMPT)
    return [
        ("assistant" if side else "user", start)
        for number, (side, start) in enumerate(zip(sides, starts, strict=True))
        if not number or side != sides[number - 1]
    ]


def likeliest(scores: Iterable[Scores], longer_prompt: float = 0) -> list[bool]:
    """Whether each piece is the chatbot's, by Viterbi's algorithm."""
    changed: list[tuple[bool, bool]] = []
    prompt = reply = 0.0
    last = None
    for piece in scores:
        if last is None:
            prompt, reply = piece.opens_prompt + _PERSON_OPENS, piece.opens_reply
        else:
            to_prompt = reply + last.closes_reply + piece.opens_prompt
            to_reply = prompt + last.closes_prompt + piece.opens_reply
            prompt -= longer_prompt
            changed.append((to_prompt > prompt, to_reply > reply))
            prompt, reply = max(prompt, to_prompt), max(reply, to_reply)
        reply, last = reply + piece.in_reply, piece
    if last is None:
        return []
    sides = [reply + last.closes_reply > prompt + last.closes_prompt]
    for step in reversed(changed):
        sides.append(sides[-1] != step[sides[-1]])
    return sides[::-1]


def like_a_reply(text: str) -> float:
    """Log-odds that a passage from anywhere in a chat is the chatbot's."""
    # Between neighbours, since whatever opens a text is usually the person's.
    scores = _scored(f".\n\n{text[:4000]}\n\n.")[1][1:-1]
    if not scores:
        return 0
    first, last = scores[0], scores[-1]
    edges = first.opens_reply - first.opens_prompt + last.closes_reply - last.closes_prompt
    return sum(piece.in_reply for piece in scores) + edges


class Change(NamedTuple):
    at: int
    # Log-odds against the whole being the first speaker's.
    gain: float
    # The same against the whole being the chatbot's, so that both orders can be compared.
    fit: float


def likeliest_change(text: str, first: Role) -> Change | None:
    """Where the other side takes over, in text that holds one message of each."""
    starts, scores = _scored(text)
    if len(scores) < 2:
        return None
    second: Role = "assistant" if first == "user" else "user"
    sums = [0, *accumulate(piece.in_reply for piece in scores)]

    def total(at: int) -> float:
        in_reply = sums[-1] - sums[at] if first == "user" else sums[at]
        return in_reply + scores[at - 1].closes(first) + scores[at].opens(second) + scores[-1].closes(second)

    def favoured(at: int) -> float:
        return total(at) - _LONGER_PROMPT * (at if first == "user" else len(scores) - at)

    best = max(range(1, len(scores)), key=favoured)
    unchanged = (sums[-1] if first == "assistant" else 0) + scores[-1].closes(first)
    return Change(starts[best], total(best) - unchanged, total(best) - sums[-1])
