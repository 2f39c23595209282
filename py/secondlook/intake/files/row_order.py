"""Puts a table's rows oldest first."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from ...wording import english
from ..build import RawTurn, time_direction

COPILOT, REPLIKA = english("Copilot export"), english("Replika backup")


class RowOrder:
    """Which way a table's rows run. Times alone cannot tell, since a reply often shares its prompt's."""

    def __init__(self, chats: list[list[RawTurn]], source: str) -> None:
        direction = sum(map(time_direction, chats))
        replies_first = sum(chat[0].role == "assistant" for chat in chats) > len(chats) / 2
        has_times = any(chat[0].time for chat in chats)
        if source == COPILOT and replies_first:
            # Local time can run backwards once, when the clocks change.
            self._newest_first = direction <= any(chat[0].time and not chat[0].time.tzinfo for chat in chats)
        else:
            self._newest_first = (
                direction < 0 if direction else source == REPLIKA and has_times and replies_first
            )
        ties = [
            (a.role, b.role)
            for chat in chats
            for tied in _ties(chat)
            if len(tied) == 2
            for a, b in pairwise(tied)
        ]
        reply_above = ties.count(("assistant", "user")) - ties.count(("user", "assistant"))
        # A spreadsheet that sorts by time leaves tied rows as they were.
        self._ties_reversed = reply_above > 0 if source == COPILOT and reply_above else self._newest_first

    def oldest_first(self, messages: list[RawTurn]) -> list[RawTurn]:
        groups = list(_ties(messages))[:: -1 if self._newest_first else 1]
        ordered = [message for tied in groups for message in tied[:: -1 if self._ties_reversed else 1]]
        times = [message.time.timestamp() for message in ordered if message.time]
        falls = [before - after for before, after in pairwise(times) if after < before]
        # Rows that were sorted by another column. Clocks go back an hour at most, and seldom.
        is_sorted_by_speaker = sum(a.role != b.role for a, b in pairwise(ordered)) == 1 and len(ordered) > 3
        if (
            len(times) == len(ordered)
            and falls
            and (len(falls) > max(1, len(groups) / 5) or is_sorted_by_speaker)
        ):
            pairs = sorted(
                zip(times, ordered, strict=True),
                key=lambda pair: (pair[0], is_sorted_by_speaker and pair[1].role != "user"),
            )
            return [message for _, message in pairs]
        return ordered


def _ties(messages: list[RawTurn]) -> Iterator[list[RawTurn]]:
    return (list(tied) for _, tied in groupby(messages, lambda message: message.time))
