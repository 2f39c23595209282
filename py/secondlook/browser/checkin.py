"""Handlers for the check-in page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..checkin import BUILT_IN, CheckIn, load_pack
from ..checkin.course import ROUNDS
from ..checkin.packs import codes_of
from ..models import InputError, Report
from ..models.checkin import Choice, Reflection
from ..pipeline import Settings
from ..report.phrases import CONFIDENCE
from ..wording import t, translated
from .dispatch import handler
from .encoder import EncoderState
from .session import Session


@dataclass
class _Held:
    check_in: CheckIn | None = None
    shown: Reflection | None = None


def _current(session: Session) -> CheckIn:
    check_in = session.state(_Held).check_in
    if check_in is None:
        message = t("This check-in was interrupted. Your note is unchanged: start again.")
        raise InputError(message, "no-check-in")
    return check_in


def _hold(session: Session, check_in: CheckIn) -> dict[str, object]:
    # This drops whatever was offered to Claude, or handed to the encoder, before this step.
    session.begin(Report(), Settings(codes={}))
    session.state(_Held).check_in = check_in
    _hand_to_encoder(session, check_in)
    return _view(session)


def _hand_to_encoder(session: Session, check_in: CheckIn) -> None:
    encoder = session.state(EncoderState)
    encoder.survey, encoder.deliver = check_in.survey(), check_in.add_learned
    encoder.held, encoder.ticket = [], 0


@handler
def packs(session: Session) -> list[dict[str, str]]:
    return [
        {"id": pack.id, "invitation": translated(pack.text.invitation), "hint": translated(pack.text.hint)}
        for pack in map(load_pack, BUILT_IN)
    ]


@handler
def begin(session: Session, pack: str, note: str) -> dict[str, object]:
    return _hold(session, CheckIn(load_pack(pack), _whole_characters(note)))


@handler
def answer(
    session: Session,
    answers: list[str],
    choices: Sequence[Choice | None] = (),
    beside: Sequence[str] = (),
    questions: list[str] | None = None,
) -> dict[str, object]:
    """`questions` are those on the page. If the encoder has just changed them, a yes is to none of ours."""
    check_in = _current(session)
    if questions in (None, check_in.reflection.questions):
        check_in.answer(_all_whole(answers), choices, _all_whole(beside))
    else:
        check_in.heed(_all_whole([*answers, *beside]))
    return _hold(session, check_in)


@handler
def heed(session: Session, texts: list[str], finished: bool = False) -> dict[str, object] | None:
    """`texts` is what stands in the boxes, or with `finished`, what stood in boxes that have gone."""
    check_in = _current(session)
    if finished:
        check_in.heed(_all_whole(texts))
        _hand_to_encoder(session, check_in)
    else:
        check_in.heed_unfinished(_all_whole(texts))
    return _view_if_changed(session)


@handler
def after_encoder(session: Session) -> dict[str, object] | None:
    return _view_if_changed(session)


@handler
def preview(session: Session, names: str) -> dict[str, object]:
    from ..backends.site import SiteFunction
    from ..checkin.claude import NoteRead
    from .consent import offer

    return offer(session, NoteRead(_current(session), [names], SiteFunction(session.base_url)), names)


@handler
async def send(
    session: Session, ticket: int, unsent: list[str], progress: Callable[[object], None]
) -> dict[str, object]:
    """`unsent` is all else that was typed. It stays here, but a crisis in it stops the call."""
    from ..checkin.claude import NoteRead
    from .consent import redeem

    check_in = _current(session)
    check_in.heed(_all_whole(unsent))
    read = await redeem(session, ticket, NoteRead, progress)
    if read.failure:
        raise InputError(read.trouble(read.failure), f"claude-{read.failure.id}")
    _hand_to_encoder(session, check_in)
    return _view(session)


def _whole_characters(text: str) -> str:
    """A text box can hold half of an emoji, which cannot be written as JSON."""
    return text.encode(errors="replace").decode()


def _all_whole(texts: Sequence[str]) -> list[str]:
    return [_whole_characters(text) for text in texts]


def _view_if_changed(session: Session) -> dict[str, object] | None:
    return None if _current(session).reflection == session.state(_Held).shown else _view(session)


def _view(session: Session) -> dict[str, object]:
    """All that the page shows. No number and no word of a model's is in it."""
    check_in = _current(session)
    session.state(_Held).shown = check_in.reflection
    reflection, codes = check_in.reflection, codes_of(check_in.pack)
    return {
        "safety": check_in.safety,
        "strategy": reflection.strategy,
        # In a crisis the page shows the fixed message itself, with the helplines of the person's country.
        "parts": [] if check_in.in_crisis else reflection.parts,
        "hypotheses": [
            {
                "code": each.code,
                "name": translated(codes[each.code].name),
                # A pack that advises explains a pattern by what practice would do.
                "why": "" if check_in.withholds_advice else translated(codes[each.code].why),
                "confidence": CONFIDENCE[each.confidence](),
            }
            for each in ([] if reflection.set_aside else reflection.hypotheses)
        ],
        "stopped": check_in.in_crisis or reflection.set_aside,
        "lastRound": check_in.rounds == ROUNDS - 1,
        "mayAskClaude": check_in.may_ask_claude,
        "readByClaude": check_in.read_by_claude,
    }
