"""The language and the helplines of the report and of the clinician's page."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ..report.view import View
from ..wording import speaking
from ..wording.catalogue import catalogue_from
from .dispatch import handler
from .results_state import view_of
from .session import Session


@handler
def set_language(session: Session, messages: str) -> None:
    """The page fetches the catalogue, so that nobody downloads a language that they do not use."""
    session.paper_language = catalogue_from(messages)


@handler
def set_country(session: Session, country: str | None) -> None:
    session.country = country


@contextmanager
def in_paper_language(session: Session) -> Iterator[View]:
    view = view_of(session)
    view.country = session.country
    if session.paper_language is None:
        yield view
        return
    with speaking(session.paper_language):
        # A view keeps what it has worded.
        yield replace(view)
