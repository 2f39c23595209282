"""Handlers that list conversations, narrow the view to some, and correct how they were read."""

from collections.abc import Generator
from datetime import date

from ..models import InputError
from ..pipeline import Progress, blank_report, cautions, read_conversation, swap_speakers
from ..report import phrases
from ..report.view import View
from ..wording import days, t
from .dispatch import handler
from .results_state import ResultsState, edit, view_of
from .session import Session

_PAGE = 10


def _dates(view: View, index: int) -> list[date]:
    turns = view.report.conversations[index].turns
    timed = [number for number, turn in enumerate(turns) if turn.time]
    return sorted(time.date() for number in timed[:1] + timed[-1:] if (time := view.time((index, number))))


def _matching(view: View, title: str, since: str, until: str) -> list[int]:
    def in_period(dates: list[date]) -> bool:
        return bool(dates) and dates[-1].isoformat() >= since and dates[0].isoformat() <= (until or "9999")

    words = title.casefold().split()
    return [
        index
        for index, each in enumerate(view.report.conversations)
        if all(word in (each.title or view.title(index)).casefold() for word in words)
        and (not (since or until) or in_period(_dates(view, index)))
    ]


@handler
def search(session: Session, title: str, since: str, until: str, first: int) -> dict[str, object]:
    view = view_of(session)
    found = _matching(view, title, since, until)
    rows = []
    for index in found[first : first + _PAGE]:
        dates = _dates(view, index)
        facts = [days(dates[0], dates[-1])] if dates else []
        facts.append(phrases.message_count(len(view.report.conversations[index].turns)))
        facts += [t("fiction")] * (index in view.work.fiction)
        rows.append(
            {
                "index": index,
                "title": view.title(index),
                "facts": facts,
                "inView": index in view.conversations,
            }
        )
    return {"rows": rows, "first": first, "step": _PAGE, "total": len(found)}


@handler
def narrow(session: Session, title: str = "", since: str = "", until: str = "") -> None:
    """Keep in view only the conversations that match."""
    _keep(session, set(_matching(view_of(session), title, since, until)))


@handler
def choose(session: Session, index: int, in_view: bool) -> None:
    kept = set(view_of(session).conversations)
    _keep(session, kept | {index} if in_view else kept - {index})


def _keep(session: Session, kept: set[int]) -> None:
    if not kept:
        raise InputError(t("At least one conversation has to stay in view."), "none-in-view")
    edit(session).work.left_out = set(range(len(session.report.conversations))) - kept


@handler
def mark_fiction(session: Session, index: int, fiction: bool) -> None:
    work = edit(session).work
    work.fiction = work.fiction | {index} if fiction else work.fiction - {index}


@handler
def rename(session: Session, user: str, assistant: str) -> None:
    edit(session).work.speaker_names = {"user": user.strip(), "assistant": assistant.strip()}


@handler
def swap(session: Session) -> Generator[Progress, None, None]:
    """Read again with the speakers swapped: where they were guessed, or else in all that is in view."""
    in_view, settings = view_of(session).conversations, session.settings
    indexes = [index for index, each in in_view.items() if each.speakers.guessed] or list(in_view)
    total = sum(len(in_view[index].turns) for index in indexes)
    # A copy, so that cancelling leaves the last report whole.
    report = session.report.model_copy(update={"conversations": list(session.report.conversations)})
    stale = {(notice.id, index) for index in indexes for notice in cautions(in_view[index], index)}
    # Claude's findings do not survive a swap, so its notices must not either.
    stale |= {(n.id, index) for n in report.notices if n.id.startswith("claude-") for index in indexes}
    report.notices = [notice for notice in report.notices if (notice.id, notice.conversation) not in stale]
    report.coverage = [record for record in report.coverage if record.conversation not in indexes]
    messages = 0
    for number, index in enumerate(indexes):
        swapped = report.conversations[index] = blank_report(swap_speakers(in_view[index]))
        for done in read_conversation(swapped, settings):
            yield Progress(number, messages + done, (messages + done) / total)
        messages += len(swapped.turns)
        report.notices += cautions(swapped, index)
    work = session.state(ResultsState).work
    session.begin(report, settings)
    # It is no longer as it was saved, so the encoder need not ask.
    session.reopened = False
    edit(session).work = work
