"""Handlers for the first screen of results."""

from ..readers.learned.heads import reliability
from ..report import phrases
from ..report.findings import Entry, Sort, by_confidence, by_pattern, card, entries
from ..report.marking import own_cards
from ..report.moments import moments, quotes_of
from ..report.summary import notices, signal_notes, summary
from ..wording import translated
from .dispatch import handler
from .results_state import edit, view_of
from .session import Session

_UNMEASURED = "not measured"
_FEW_ENTRIES = 30
_FIRST_CARDS = 15


@handler
def overview(session: Session) -> dict[str, object]:
    # Claude and the encoder change the report behind this screen's back.
    edit(session)
    view = view_of(session)
    measured, quotes = reliability(), quotes_of(view)
    return {
        "summary": summary(view),
        "notices": notices(view),
        "selected": sorted(view.conversations),
        "total": len(session.report.conversations),
        "fiction": view.conversations.keys() <= view.work.fiction,
        "speakerNames": view.work.speaker_names,
        "moments": [vars(each) | {"quoted": quotes.holds(each.quote)} for each in moments(view)],
        "ownMarks": [vars(each) | {"quoted": quotes.holds(each.quote)} for each in own_cards(view)],
        "dated": any(turn.time for each in session.report.conversations for turn in each.turns),
        "period": [view.work.since, view.work.until],
        "narrowed": view.narrowed,
        "quotesOutside": quotes.outside(),
        "signals": signal_notes(view),
        "markedMessages": len(view.marks),
        "rulesOnly": session.rules_only,
        "readByClaude": any(record.read for record in session.report.coverage),
        "maskedNames": view.work.masked_names,
        "readPoorly": [view.name(id) for id in view.codes if measured.get(id) == "poor"],
        "unmeasured": sum(measured.get(id, _UNMEASURED) == _UNMEASURED for id in view.codes),
        "wording": {
            "notAnAllClear": phrases.NOT_AN_ALL_CLEAR(),
            "facts": [translated(code.fact) for code in view.codes.values() if code.fact],
        },
    }


@handler
def findings(session: Session, sort: Sort, shown: dict[str, int]) -> list[dict[str, object]]:
    """Lists of cards: one for each pattern, or a single one. `shown` skips to a later page of a list."""
    view = view_of(session)
    listed, quotes = entries(view), quotes_of(view)

    def cards(page: list[Entry]) -> list[dict[str, object]]:
        made = (card(view, entry) for entry in page)
        return [vars(each) | {"quoted": quotes.holds(each.marked)} for each in made]

    if sort != "pattern":
        ordered = by_confidence(view, listed) if sort == "confidence" else listed
        first = shown.get("", 0)
        page = cards(ordered[first : first + _FIRST_CARDS])
        return [{"cards": page, "first": first, "step": _FIRST_CARDS, "total": len(ordered)}]
    measured = reliability()
    lists: list[dict[str, object]] = []
    for pattern, own in by_pattern(view, listed):
        step = 5 if pattern.code in shown or len(listed) <= _FEW_ENTRIES else 1
        first = shown.get(pattern.code, 0)
        lists.append(
            {
                "pattern": pattern,
                "reliability": measured.get(pattern.code, _UNMEASURED),
                "cards": cards(own[first : first + step]),
                "first": first,
                "step": step,
                "total": len(own),
            }
        )
    return lists


@handler
def reveal(session: Session, place: list[int]) -> None:
    edit(session).revealed.add((place[0], place[1]))
