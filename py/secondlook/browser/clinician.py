"""Handlers for the clinician's page."""

from ..models.commands import LeaveOut
from ..models.work import Stretch
from ..report.clinician import as_node, as_text, clinicians_page
from ..report.disclosures import count_out_of_view
from ..wording import current_language
from .dispatch import handler
from .paper import in_paper_language
from .results_state import anchors_of, perform, view_of
from .session import Session
from .work import printing


@handler
def preview(session: Session) -> dict[str, object]:
    with in_paper_language(session) as view:
        page = clinicians_page(view)
        sheet, text, language = as_node(page), as_text(page), current_language()
    shown = (message for section in page.sections for item in section.items for message in item.messages)
    return {
        "page": sheet,
        "text": text,
        "language": language,
        "risksOutOfView": count_out_of_view(view),
        "leftOut": [(item.key, item.text) for item in page.left_out],
    } | printing(view, has_hidden=any(message.hidden for message in shown))


@handler
def leave_out(session: Session, item: str, place: list[int] | None, left_out: bool) -> None:
    about = None
    if place:
        whole = 0, len(view_of(session).turn((place[0], place[1])).text)
        about = anchors_of(session).passage(Stretch((place[0], place[1]), whole))
    perform(session, LeaveOut(item=item, about=about, left_out=left_out))
