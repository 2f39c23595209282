"""Handlers that read a paste or files on the device."""

from collections.abc import Generator, Sequence

from ..files import text_source
from ..intake import Source
from ..models import Report
from ..pipeline import Progress, Settings, analyze_sources
from ..report.saved import is_saved_work
from .dispatch import handler
from .session import Session


@handler
def read(
    session: Session,
    files: list[Source],
    text: str = "",
    password: str | None = None,
    rules_only: bool = False,
    include_uncertain: bool = False,
    typed: Sequence[str] = (),
) -> Generator[Progress, None, None]:
    """Read the files, or the text if there are none. The last report stays until this one is whole."""
    if len(files) == 1 and is_saved_work(files[0].stream):
        from .keeping import restore

        return restore(session, files[0])
    settings = Settings(include_uncertain=include_uncertain, zone=session.zone)
    sources = files or [text_source(text)]
    report = yield from analyze_sources(sources, settings, password=password, typed=typed)
    session.begin(report, settings)
    session.rules_only, session.reopened = rules_only, False


@handler
def report(session: Session) -> Report:
    """The whole report, as `secondlook analyze --format json` prints it."""
    return session.report
