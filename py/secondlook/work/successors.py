"""Finds the conversations that were worked on in a later export, or in a paste that was edited."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from ..intake.versions import are_apart, version_of
from ..models import Conversation, ConversationReport, Report
from ..pipeline import cautions
from .anchors import fingerprint

# Words that stand in more conversations than this say nothing about which one it is.
_MOST_HOLDERS = 8


def successors(earlier: Sequence[Conversation], later: Sequence[Conversation]) -> dict[int, int]:
    """The export's own ids decide, where both have one. Each is taken once."""
    by_id = {each.export_id: index for index, each in enumerate(later) if each.export_id}
    found: dict[int, int] = {}
    for old, conversation in enumerate(earlier):
        new = by_id.pop(conversation.export_id or "", None)
        if new is not None and version_of(conversation).is_of_the_same(version_of(later[new])):
            found[old] = new
    taken = set(found.values())
    for old, new in _alike(earlier, later, found):
        if old not in found and new not in taken:
            found[old] = new
            taken.add(new)
    return found


def _alike(
    earlier: Sequence[Conversation], later: Sequence[Conversation], settled: Collection[int]
) -> list[tuple[int, int]]:
    """Pairs that share a timed message, or half of the earlier one's words, the most alike first."""
    holders: dict[str, list[int]] = {}
    for index, conversation in enumerate(later):
        for piece in dict(_pieces(conversation)):
            holders.setdefault(piece, []).append(index)
    ranked = []
    for old, conversation in enumerate(earlier):
        if old in settled:
            continue
        pieces, shared = dict(_pieces(conversation)), Counter[int]()
        telling = {
            piece: size for piece, size in pieces.items() if len(holders.get(piece, ())) <= _MOST_HOLDERS
        }
        for piece, size in telling.items():
            shared.update(dict.fromkeys(holders.get(piece, ()), size))
        timed, whole = all(turn.time for turn in conversation.turns[:1]), sum(telling.values())
        for new, size in shared.items():
            if (timed or size * 2 >= whole) and not are_apart(conversation.export_id, later[new].export_id):
                # A branch that was copied to a new chat shares its opening with the original.
                growth = abs(len(later[new].turns) - len(conversation.turns))
                ranked.append((-size / whole, later[new].title != conversation.title, growth, old, new))
    return [(old, new) for *_, old, new in sorted(ranked)]


def _pieces(conversation: Conversation) -> Iterator[tuple[str, int]]:
    """Lines where there are no times, since a retyped label changes where messages begin."""
    for turn in conversation.turns:
        if turn.time:
            yield fingerprint(turn), len(turn.text) + 1
        else:
            yield from ((words, len(words)) for line in turn.text.splitlines() if (words := line.strip()))


def on_top(
    earlier: Sequence[ConversationReport], later: Report, found: Mapping[int, int]
) -> tuple[Report, dict[int, int]]:
    """One report of both, and the new index of each earlier conversation in it.

    Those come first and in their old order, which is what numbers a message that is repeated.
    None is dropped: the new input may be an older export, or a chat may have been deleted since.
    """
    report, moved, placed = Report(), dict[int, int](), dict[int, int]()
    for old, conversation in enumerate(earlier):
        index = len(report.conversations)
        if old in found and not _is_older(later.conversations[found[old]], conversation):
            moved[old] = placed[found[old]] = index
            report.conversations.append(later.conversations[found[old]])
        else:
            moved[old] = index
            report.conversations.append(conversation.model_copy(deep=True))
            report.notices += cautions(conversation, index)
    taken = set(found.values())
    for new, conversation in enumerate(later.conversations):
        if new not in taken:
            placed[new] = len(report.conversations)
            report.conversations.append(conversation)
    for notice in later.notices:
        if notice.conversation is None:
            report.notices.append(notice)
        elif notice.conversation in placed:
            report.notices.append(notice.model_copy(update={"conversation": placed[notice.conversation]}))
    return report, moved


def _is_older(later: Conversation, earlier: Conversation) -> bool:
    """Exports can be opened in the wrong order."""
    new, old = (
        max((turn.time for turn in each.turns if turn.time), default=None) for each in (later, earlier)
    )
    return new is not None and old is not None and new < old
