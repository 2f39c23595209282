"""How much of a chat was read back."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

Turns = Sequence[tuple[str, str]]


class Score(NamedTuple):
    words: int
    # Read exactly and in their place, but for case and punctuation.
    right: int
    # Read, but in no message of the chat.
    extra: int
    # Of the right words.
    on_right_speaker: int
    messages: int
    # Found, with nine tenths of their right words on the right speaker.
    messages_right: int


def _words(turns: Turns) -> list[tuple[str, str, int]]:
    return [
        (word, role, number)
        for number, (role, text) in enumerate(turns)
        for word in re.findall(r"\w+(?:'\w+)?", text.lower().replace("’", "'"))
    ]


def score(truth: Turns, read: Turns) -> Score:
    wanted, found = _words(truth), _words(read)
    matcher = SequenceMatcher(None, [each[0] for each in wanted], [each[0] for each in found], autojunk=False)
    agreed: dict[int, list[bool]] = {}
    extra = 0
    for change, start, end, found_start, found_end in matcher.get_opcodes():
        extra += max(0, (found_end - found_start) - (end - start))
        if change == "equal":
            for (_, role, number), (_, given, _) in zip(
                wanted[start:end], found[found_start:found_end], strict=True
            ):
                agreed.setdefault(number, []).append(role == given)
    right = [same for each in agreed.values() for same in each]
    whole = sum(sum(each) >= 0.9 * len(each) for each in agreed.values())
    return Score(len(wanted), len(right), extra, sum(right), len(truth), whole)
