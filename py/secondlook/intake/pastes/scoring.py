"""Chooses among the readings that the layouts propose."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from .labels import WITH_COLON, Label, find_labels
from .layouts import character_ai, claude, claude_2025, landmarks, markdown, messengers, said, terminal, typed
from .opening import Header, find_header
from .proposal import Evidence, Proposal
from .slips import mend

# What each fault takes from a reading's `Evidence`. Only the first two outweigh a whole step of it.
_QUOTED = 3.0
_ONE_SIDED = 1.2
_OUT_OF_TURN = 0.4
_LABELS_LEFT_OVER = 0.4
_GUESSED = 0.1


def find_labelled(text: str) -> Proposal | None:
    """The best reading, or None if no layout finds a speaker's mark."""
    # Marks are places, and these stay the same.
    text = text.replace("\xa0", " ").replace("\u202f", " ")
    header = find_header(text)
    labels = find_labels(WITH_COLON, text, header.end)
    best, best_score = None, 0.0
    for proposal in _proposals(text, labels, header):
        proposal.top = proposal.top or (header.end if header.end <= proposal.marks[0].start else 0)
        left_over = mend(proposal, labels, text)
        landmarks.add_missing_side(proposal, text)
        score = proposal.evidence - _faults(proposal, left_over)
        if best is None or score > best_score:
            best, best_score = proposal, score
        # No later layout has better evidence than this one.
        if best_score >= proposal.evidence:
            break
    return best


def _proposals(text: str, labels: list[Label], header: Header) -> Iterator[Proposal]:
    """By falling evidence. Of two readings that score the same, the earlier wins."""
    yield from markdown.headings(text)
    yield from markdown.numbered(text)
    yield from markdown.summaries(text)
    yield from claude.propose(text)
    yield from said.propose(text)
    yield from character_ai.propose(text)
    yield from claude_2025.propose(text)
    yield from messengers.propose(text)
    yield from terminal.propose(text)
    yield from typed.with_colons(text, labels, header)
    yield from typed.in_other_shapes(text, header)
    yield from landmarks.propose(text)


def _faults(proposal: Proposal, left_over: Sequence[int]) -> float:
    """`left_over` holds the places of plain labels, such as "User:", that the reading takes for text."""
    marks = proposal.marks
    above = sum(proposal.top <= place < marks[0].start for place in left_over)
    # A chat that begins before these marks, and is longer or goes on after them, only quotes them.
    is_quoted = above and (left_over[-1] > marks[-1].start or above > len(marks) + 1 or len(marks) == 1)
    repeats = sum(a.role == b.role for a, b in pairwise(marks)) if proposal.takes_turns else 0
    return (
        _QUOTED * bool(is_quoted and proposal.evidence > Evidence.WEAK)
        + _ONE_SIDED * (not proposal.two_sided and marks[0].role == "user")
        + _OUT_OF_TURN * repeats / len(marks)
        + _LABELS_LEFT_OVER * len(left_over) / (len(left_over) + len(marks))
        + _GUESSED * proposal.speakers.guessed
    )
