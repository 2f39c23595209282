"""What the worker remembers between calls. It lives in memory only."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from typing import Any, TypeVar, cast

from ..models import InputError, Report
from ..pipeline import Settings
from ..wording import t
from ..wording.catalogue import Catalogue

State = TypeVar("State")


@dataclass
class Session:
    zone: tzinfo = UTC
    # The address of the site's root, with a trailing slash.
    base_url: str = ""
    # Installs a package that the site holds back until it is needed. False if there is no such package.
    provide: Callable[[str], Awaitable[bool]] | None = None
    # Whether the person asked for the quick read alone.
    rules_only: bool = False
    # Whether the report comes from saved work.
    reopened: bool = False
    # Of what is printed, once the person has chosen one.
    paper_language: Catalogue | None = None
    # Whose helplines the page shows, and so prints.
    country: str | None = None
    _reading: tuple[Report, Settings] | None = None
    _states: dict[Callable[[], Any], Any] = field(default_factory=dict)

    @property
    def report(self) -> Report:
        return self._current()[0]

    @property
    def settings(self) -> Settings:
        return self._current()[1]

    @property
    def has_report(self) -> bool:
        return self._reading is not None

    def _current(self) -> tuple[Report, Settings]:
        if self._reading is None:
            raise InputError(t("Nothing has been read yet."), "nothing-read")
        return self._reading

    def begin(self, report: Report, settings: Settings, keeping: Callable[[], Any] | None = None) -> None:
        """Hold a new report, and forget all that belonged to the last one, but for one kind of state."""
        self._reading = (report, settings)
        self._states = {kind: state for kind, state in self._states.items() if kind is keeping}

    def adopt(self, other: "Session") -> None:
        """Hold what was made ready in another session, so that until now it could be given up."""
        self._reading, self._states = other._reading, other._states
        self.rules_only, self.reopened = other.rules_only, other.reopened

    def state(self, kind: Callable[[], State]) -> State:
        """One feature's own state, made on first use and dropped with the report."""
        if kind not in self._states:
            self._states[kind] = kind()
        return cast(State, self._states[kind])
