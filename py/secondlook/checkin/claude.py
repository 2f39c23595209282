"""Claude's optional reading of a note."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from pydantic import ValidationError

from ..backends.base import Backend, Question, ReadFailed
from ..models import Model
from ..models.checkin import Flag, Guess
from ..models.llm import Label
from ..readers.llm.answers import as_candidate
from ..readers.llm.notices import explain
from ..readers.llm.pieces import compact_json
from ..readers.llm.reading import Patience, Progress, Read, Subject
from ..readers.llm.windows import Window, single_window
from ..wording import joined, t
from .course import CheckIn
from .packs import codes_of
from .prompt import KINDS, answer_schema, check_in_prompt

Entry = TypeVar("Entry", bound=Model)


class Note(Subject):
    def __init__(self, check_in: CheckIn, names: Iterable[str], reader: str) -> None:
        super().__init__([single_window(check_in.note.strip(), names)])
        self._check_in, self._reader = check_in, reader

    def question(self, window: Window) -> Question:
        return note_question({"pack": self._check_in.pack.id, "note": window.pieces[0].text})

    def take(self, answer: object, window: Window) -> None:
        if not isinstance(answer, dict):
            raise ReadFailed("malformed")
        flags = [_known_kind(flag) for flag in _entries(answer.get("safety_flags"), Flag)]
        given = answer.get("hypotheses")
        labels = [Label(turn=0, **dict(guess)) for guess in _entries(given, Guess)]
        # A safety flag is heeded however broken the rest of the answer is.
        if not flags and (not isinstance(given, list) or (given and not labels)):
            raise ReadFailed("malformed")
        codes = codes_of(self._check_in.pack)
        candidates = [as_candidate(label, window.pieces, codes, self._reader) for label in labels]
        asked = answer.get("questions")
        ask_about = (
            [code.lower() for code in asked if isinstance(code, str)] if isinstance(asked, list) else []
        )
        self._check_in.add_reading([each for each in candidates if each.start is not None], ask_about, flags)


class NoteRead(Read[Note]):
    def __init__(self, check_in: CheckIn, names: Iterable[str], backend: Backend) -> None:
        super().__init__([Note(check_in, names, backend.reader)], backend, Patience())
        self._check_in = check_in

    async def run(self, progress: Progress = lambda done, total: None) -> None:
        """In a crisis nothing is sent, even if it showed only after the preview."""
        if self._check_in.may_ask_claude:
            await super().run(progress)

    def trouble(self, failure: ReadFailed) -> str:
        happened, advice = explain(self.backend.title, failure)
        sent = self.subjects[0].sent
        fate = (
            t("Your note was sent, but no reading of it came back.")
            if sent
            else t("Nothing was sent this time.")
        )
        return joined([happened, fate, t("The reflection comes from this device alone."), advice])


def note_question(body: dict[str, str]) -> Question:
    return Question(check_in_prompt(), compact_json(body), answer_schema(), "api/check-in", body)


def _entries(given: object, model: type[Entry]) -> Iterator[Entry]:
    """One bad entry does not spoil the rest."""
    for entry in given if isinstance(given, list) else []:
        try:
            yield model.model_validate(entry)
        except ValidationError:
            continue


def _known_kind(flag: Flag) -> Flag:
    return flag if flag.kind in KINDS else Flag(level=flag.level)
