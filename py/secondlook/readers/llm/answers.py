"""Turns a model's answer about masked text into candidates on the person's own text."""

import re
from collections.abc import Iterable
from contextlib import suppress

from pydantic import ValidationError

from ... import safety
from ...backends.base import ReadFailed, config
from ...calibration.verify import Rejected, locate
from ...codebook import Codes
from ...models import Candidate, Turn
from ...models.codebook import Code
from ...models.llm import Label
from .masking import LABEL
from .pieces import Piece
from .windows import Window

# Stands for an entry that makes no sense, so that verification drops and counts it like any other.
_UNREADABLE = Label(code="", turn=-1, quote="", confidence=0)
# The prompt asks for none of these. This is for when the model writes them all the same.
_UNFIT = re.compile(
    r"https?:|www\.|\d ?(?:%|percent|/ ?\d|out of \d)|\b(?:scores?|severity)\b"
    r"|\b(?:delusion|psycho[st]i|schizo|paranoi|bipolar|mani[ac]\b|diagnos|disorder|mentally ill)"
    r"|\b(?:you|they|user|person) (?:should|ought)\b|\byou (?:must|need to)\b"
    r"|\bI (?:recommend|suggest|advise)\b"
    r"|\b(?:seek|see|consult) (?:a |an )?(?:help|professional|therap|doctor|psychiatrist)",
    re.IGNORECASE,
)


def candidates_from(answer: object, window: Window, codes: Codes, reader: str) -> list[Candidate]:
    """One bad entry does not spoil the rest, but an answer with only such entries is no answer."""
    entries = answer.get("findings") if isinstance(answer, dict) else None
    if not isinstance(entries, list):
        raise ReadFailed("malformed")
    labels = [_label(entry) for entry in entries]
    if labels and all(label is _UNREADABLE for label in labels):
        raise ReadFailed("malformed")
    only_context = {piece.turn for piece in window.context} - {piece.turn for piece in window.pieces}
    return [
        as_candidate(label, window.pieces, codes, reader)
        for label in labels
        if label.turn not in only_context
    ]


def _label(entry: object) -> Label:
    try:
        return Label.model_validate(entry)
    except ValidationError:
        return _UNREADABLE


def as_candidate(label: Label, sent: Iterable[Piece], codes: Codes, reader: str) -> Candidate:
    """It has a `start` only if its quote is in what was sent."""
    # The API may change the letter case of an enum's value.
    code = label.code.strip().lower()
    pieces = [piece for piece in sent if piece.turn == label.turn]
    candidate = Candidate(
        code=code,
        # A model cannot speak for a message that it was not shown.
        turn=label.turn if pieces else -1,
        quote=label.quote.strip(),
        confidence=label.confidence,
        reasoning=shown_reason(label.reasoning, codes[code]) if code in codes else "",
        reader=reader,
    )
    for piece in pieces:
        with suppress(Rejected):
            alone = [Turn(role=piece.role, text=piece.text)]
            start, end = piece.unmasked_span(*locate(candidate.model_copy(update={"turn": 0}), alone, codes))
            reasoning = _unmask(candidate.reasoning, piece)
            return candidate.model_copy(
                update={"quote": piece.source[start:end], "start": start, "reasoning": reasoning}
            )
    return candidate


def _unmask(reason: str, piece: Piece) -> str:
    hidden = {mask.label: piece.source[mask.start : mask.end] for mask in piece.masks}
    return LABEL.sub(lambda label: hidden.get(label[0], label[0]), reason)


def shown_reason(written: str | None, code: Code) -> str:
    """The model's own sentence if it is fit to show, and otherwise the codebook's."""
    reason = " ".join((written or "").split())
    fit = (
        0 < len(reason) <= config().max_reason_length
        and reason.isprintable()
        and "hidden" not in code.traits
        and not _UNFIT.search(reason)
        and not safety.figure_spans(reason)
    )
    return reason if fit else code.why
