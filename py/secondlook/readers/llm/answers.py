"""Turns Claude's answer about a masked window into candidates on the person's own text."""

from collections.abc import Iterable

from pydantic import ValidationError

from ...calibration.verify import Rejected, locate
from ...codebook import Codes
from ...models import Candidate, ConversationReport, ReaderInfo, Turn
from ...models.claude import Label
from ...pipeline import Settings, settle, take_in
from ..protocol import Reading
from . import READER
from .masking import LABEL
from .pieces import Piece
from .reasons import shown_reason
from .request import ReadFailed
from .windows import Window

# Stands for an entry that makes no sense, so that verification drops and counts it like any other.
_UNREADABLE = Label(code="", turn=-1, quote="", confidence=0)


def candidates_from(answer: object, window: Window, codes: Codes) -> list[Candidate]:
    """One bad entry does not spoil the rest, but an answer with only such entries is no answer."""
    entries = answer.get("findings") if isinstance(answer, dict) else None
    if not isinstance(entries, list):
        raise ReadFailed("malformed")
    labels = [_label(entry) for entry in entries]
    if labels and all(label is _UNREADABLE for label in labels):
        raise ReadFailed("malformed")
    only_context = {piece.turn for piece in window.context} - {piece.turn for piece in window.pieces}
    return [_candidate(label, window, codes) for label in labels if label.turn not in only_context]


def add_candidates(
    conversation: ConversationReport, candidates: Iterable[Candidate], settings: Settings
) -> None:
    take_in(
        conversation, ReaderInfo(name=READER, highest_level="high"), [Reading(0, list(candidates))], settings
    )
    settle(conversation, settings)


def _label(entry: object) -> Label:
    try:
        return Label.model_validate(entry)
    except ValidationError:
        return _UNREADABLE


def _candidate(label: Label, window: Window, codes: Codes) -> Candidate:
    # The API may change the letter case of an enum's value.
    code = label.code.strip().lower()
    pieces = [piece for piece in window.pieces if piece.turn == label.turn]
    candidate = Candidate(
        code=code,
        # Claude cannot speak for a message that it was not shown.
        turn=label.turn if pieces else -1,
        quote=label.quote.strip(),
        confidence=label.confidence,
        reasoning=shown_reason(label.reasoning, codes[code]) if code in codes else "",
        reader=READER,
    )
    for piece in pieces:
        try:
            span = locate(
                candidate.model_copy(update={"turn": 0}), [Turn(role=piece.role, text=piece.text)], codes
            )
        except Rejected:
            continue
        start, end = piece.unmasked_span(*span)
        reasoning = _unmask(candidate.reasoning, piece)
        return candidate.model_copy(
            update={"quote": piece.source[start:end], "start": start, "reasoning": reasoning}
        )
    return candidate


def _unmask(reason: str, piece: Piece) -> str:
    hidden = {mask.label: piece.source[mask.start : mask.end] for mask in piece.masks}
    return LABEL.sub(lambda label: hidden.get(label[0], label[0]), reason)
