"""A back end as the model that `tune` asks to read and to rewrite."""

from collections.abc import Mapping, Sequence

from ..backends.base import Backend
from ..models import InputError
from ..models.research import GoldRow
from ..pipeline import Settings
from ..readers.llm.reader import LanguageModelReader
from ..readers.llm.reading import ABOUT_ONE_WINDOW, Read
from ..research.gold import Found
from ..research.tuning.revising import INSTRUCTIONS, Error, Revision
from . import llm


class BackendModel:
    def __init__(self, backend: Backend, names: Sequence[str]) -> None:
        self._backend, self._names, self._settings = backend, names, Settings()

    def reading(self, prompt: str, rows: Sequence[GoldRow]) -> llm.GoldRead:
        reader = LanguageModelReader(self._backend, self._names, llm.UNATTENDED, prompt)
        return llm.GoldRead(rows, reader, self._settings)

    def read(self, prompt: str, rows: Sequence[GoldRow]) -> Found | None:
        try:
            read = self.reading(prompt, rows)
        except InputError:
            # It has outgrown the server's context.
            return None
        _ask(read)
        return read.found() if read.is_scorable() else None

    def rewrite(
        self, prompt: str, errors: Mapping[str, Sequence[Error]], rejected: Mapping[str, Sequence[str]]
    ) -> dict[str, str]:
        revision = Revision(prompt, errors, rejected, self._names, self._backend.window_bytes(INSTRUCTIONS))
        _ask(Read([revision], self._backend, llm.UNATTENDED))
        return revision.rewrites


def _ask(read: llm.GoldRead | Read[Revision]) -> None:
    llm.run(read)
    if read.failure and read.failure.id not in (*ABOUT_ONE_WINDOW, "too-long"):
        raise read.failure
