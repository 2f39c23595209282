"""Orders a conversation's rows by a column that numbers them, and tells when an order looks wrong."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ..build import RawTurn

_UNIT = r"message|msg|turn|utterance|exchange|step|round|nachricht|mensaje|mensagem|turno|tour|runde"
_NUMBER = r"index|idx|n[uú]m(?:ber|mer|[eé]ro)?|n[or]?|order|seq(?:uence)?|pos(?:ition)?"
NUMBERING = (
    rf"(?:{_UNIT})(?:{_NUMBER})?|(?:turn|step|round)id|index|idx|order|seq(?:uence)?(?:{_NUMBER})?|position"
    r"|reihenfolge|orde[nm]|ordre|[ií]ndice"
)
# These may be in any order, so the speakers' turns must bear them out.
_MAYBE_NUMBERING = rf"(?:{_UNIT}|row|line)?(?:id|{_NUMBER})?|time(?:stamp)?|date"

Column = tuple[str, Sequence[str]]


def by_number(messages: list[RawTurn], columns: Iterable[Column]) -> list[RawTurn] | None:
    """In the order of the first column that numbers them and that their times agree with."""
    for name, cells in sorted(columns, key=lambda column: not re.fullmatch(NUMBERING, column[0])):
        if not (numbers := _numbers(cells)):
            continue
        is_named = bool(re.fullmatch(NUMBERING, name))
        is_count = len(numbers) > 3 and len(set(numbers)) == len(numbers) == max(numbers) - min(numbers) + 1
        if not (is_named or is_count or re.fullmatch(_MAYBE_NUMBERING, name)):
            continue
        ordered = _sorted(messages, numbers)
        times = [message.time.timestamp() for message in ordered if message.time]
        if times != sorted(times):
            continue
        if is_named and not _starts_again(messages, numbers):
            return ordered
        if not is_named and len(set(times)) < 2 and _is_borne_out(messages, ordered, numbers, is_count):
            return ordered
    return None


def is_order_odd(messages: list[RawTurn], ordered: list[RawTurn], columns: Iterable[Column]) -> bool:
    """`messages` stand as in the file. Times that differ vouch for any order."""
    if any(
        re.fullmatch(NUMBERING, name) and (numbers := _numbers(cells)) and _starts_again(messages, numbers)
        for name, cells in columns
    ):
        return True
    times = [message.time.timestamp() for message in ordered if message.time]
    is_timed = len(times) == len(ordered) and len(set(times)) > 1 and times == sorted(times)
    return not is_timed and _is_by_speaker(ordered)


def _numbers(cells: Sequence[str]) -> list[int]:
    """None, unless every cell has one. A bare clock time or date, which makes no time, is one too."""
    numbers = []
    for cell in cells:
        if found := re.fullmatch(r"(?i)[a-z#_ ]{0,9}(\d{1,20})(?:[.,]0*)?", cell):
            numbers.append(int(found[1]))
        elif re.fullmatch(r"\d\d?(?::\d\d){1,2}|\d{4}-\d\d-\d\d", cell):
            numbers.append(int(re.sub(r"\D", "", cell)))
        else:
            return []
    return numbers if len(set(numbers)) > 1 else []


def _sorted(messages: list[RawTurn], numbers: list[int]) -> list[RawTurn]:
    """A prompt may share its number with its reply."""
    if numbers == sorted(numbers):
        return messages
    pairs = list(zip(numbers, messages, strict=True))
    orders = [pairs[::-1]] if _falls(numbers) else []
    orders.append(sorted(pairs, key=lambda pair: pair[0]))
    orders.append(sorted(pairs, key=lambda pair: (pair[0], pair[1].role != "user")))
    return max(([message for _, message in order] for order in orders), key=_turn_taking)


def _falls(numbers: list[int]) -> bool:
    return all(before >= after for before, after in pairwise(numbers))


def _starts_again(messages: list[RawTurn], numbers: list[int]) -> bool:
    """Such as where one conversation follows another. Sorting would shuffle the two together."""
    said = [(number, message.role) for number, message in zip(numbers, messages, strict=True)]
    runs = 1 + sum(before != after for before, after in pairwise(said))
    return runs > len(set(said)) and numbers != sorted(numbers) and not _falls(numbers)


def _is_borne_out(
    messages: list[RawTurn], ordered: list[RawTurn], numbers: list[int], is_count: bool
) -> bool:
    is_better = _turn_taking(ordered) > _turn_taking(messages)
    if _falls(numbers):
        return len(numbers) > 2 and (is_better or len(set(numbers)) > max(3, len(numbers) / 2))
    return is_better and (is_count or (_is_by_speaker(messages) and not _is_by_speaker(ordered)))


def _turn_taking(messages: list[RawTurn]) -> tuple[int, bool]:
    return sum(a.role != b.role for a, b in pairwise(messages)), messages[0].role == "user"


def _is_by_speaker(messages: list[RawTurn]) -> bool:
    """Either side may send a few messages running, but not all that it has to say."""
    prompts = sum(message.role == "user" for message in messages)
    fewer, changes = min(prompts, len(messages) - prompts), _turn_taking(messages)[0]
    return fewer > 1 and (changes == 1 or fewer > 4 * changes)
