"""Claude's optional reading of a note. The hosts pass in the call that goes over the network."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import Any, TypeVar

from pydantic import ValidationError

from ..calibration.verify import Rejected, locate
from ..codebook import Codes
from ..models import Candidate, Model, Turn
from ..models.checkin import Flag, Guess
from ..readers.llm import READER
from ..readers.llm.masking import Masker
from ..readers.llm.notices import explain
from ..readers.llm.pieces import Piece, compact_json
from ..readers.llm.reasons import shown_reason
from ..readers.llm.request import ReadFailed, message_params
from .course import CheckIn
from .packs import codes_of
from .prompt import KINDS, answer_schema, check_in_prompt

Entry = TypeVar("Entry", bound=Model)
# Takes all that leaves the device. Returns the parsed answer, or raises ReadFailed.
Send = Callable[[dict[str, str]], Awaitable[object]]


def masked(check_in: CheckIn, names: Iterable[str]) -> Piece:
    return Piece.whole(0, "user", check_in.note.strip(), Masker(names))


def request_params(model: str, body: dict[str, str]) -> dict[str, Any]:
    """The same request as the function makes from this body."""
    return message_params(model, check_in_prompt(), compact_json(body), answer_schema())


async def ask_claude(check_in: CheckIn, names: Iterable[str], send: Send) -> None:
    """Add Claude's reading, or raise ReadFailed and change nothing. In a crisis, nothing is sent."""
    if not check_in.may_ask_claude:
        return
    piece = masked(check_in, names)
    answer = await send({"pack": check_in.pack.id, "note": piece.text})
    if not isinstance(answer, dict):
        raise ReadFailed("malformed")
    flags = [_known_kind(flag) for flag in _entries(answer.get("safety_flags"), Flag)]
    given = answer.get("hypotheses")
    guesses = list(_entries(given, Guess))
    # A safety flag is heeded however broken the rest of the answer is.
    if not flags and (not isinstance(given, list) or (given and not guesses)):
        raise ReadFailed("malformed")
    candidates = [found for guess in guesses if (found := _candidate(guess, piece, codes_of(check_in.pack)))]
    asked = answer.get("questions")
    ask_about = [code.lower() for code in asked if isinstance(code, str)] if isinstance(asked, list) else []
    check_in.add_reading(candidates, ask_about, flags)


def failure_message(failure: ReadFailed) -> str:
    happened, advice = explain(failure)
    return f"{happened} The reflection comes from this device alone. {advice}"


def _entries(given: object, model: type[Entry]) -> Iterator[Entry]:
    """One bad entry does not spoil the rest."""
    for entry in given if isinstance(given, list) else []:
        try:
            yield model.model_validate(entry)
        except ValidationError:
            continue


def _known_kind(flag: Flag) -> Flag:
    return flag if flag.kind in KINDS else Flag(level=flag.level)


def _candidate(guess: Guess, piece: Piece, codes: Codes) -> Candidate | None:
    candidate = Candidate(
        code=guess.code,
        turn=0,
        quote=guess.quote.strip(),
        confidence=guess.confidence,
        reasoning="",
        reader=READER,
    )
    try:
        start, end = piece.unmasked_span(*locate(candidate, [Turn(role="user", text=piece.text)], codes))
    except Rejected:
        return None
    reasoning = shown_reason(guess.reasoning, codes[guess.code])
    return candidate.model_copy(update={"quote": piece.source[start:end], "reasoning": reasoning})
