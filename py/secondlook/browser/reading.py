"""Handlers that read a paste or files on the device."""

from collections.abc import Generator, Mapping, Sequence

from ..files import text_source
from ..intake import Source
from ..models import Report
from ..pipeline import Progress, Settings, analyze_sources
from ..report.saved import is_saved_work
from .dispatch import handler
from .replacing import replace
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
    unsaved: bool = False,
    recognised: Mapping[str, object] | None = None,
    kept: bool = False,
) -> Generator[Progress, None, object]:
    """Read the files, or the text if there are none. The last report stays until this one is whole."""
    if recognised:
        from .screenshots import with_recognised

        files = with_recognised(files, recognised)
    saved = next((file for file in files if is_saved_work(file.stream)), None)
    sources = [file for file in files if file is not saved] if files else [text_source(text)]
    new = None
    if sources:
        new = Session(session.zone, rules_only=rules_only)
        settings = Settings(include_uncertain=include_uncertain, zone=session.zone)
        new.begin((yield from analyze_sources(sources, settings, password=password, typed=typed)), settings)
    return (yield from replace(session, new, saved, unsaved=unsaved, kept=kept))


@handler
def report(session: Session) -> Report:
    """The whole report, as `secondlook analyze --format json` prints it."""
    return session.report
