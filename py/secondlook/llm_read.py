"""A language model's read of a finished report. The page, `analyze`, `batch` and `eval` all run this."""

from collections.abc import Iterable

from .models import Notice, Report
from .models.llm import Coverage
from .pipeline import Settings, settle, take_in
from .readers.llm import notices
from .readers.llm.reader import LanguageModelReader, Transcript
from .readers.llm.reading import Progress, Read
from .readers.llm.windows import turns_left


class ReportRead(Read[Transcript]):
    """Sends only what the report's `coverage` lacks, and keeps what it got however it ends."""

    def __init__(
        self,
        report: Report,
        reader: LanguageModelReader,
        settings: Settings,
        indexes: Iterable[int] | None = None,
    ) -> None:
        self._report, self._info, self._settings = report, reader.info, settings
        known = {each.conversation: each for each in report.coverage if each.reader == reader.info.name}
        self.records = [
            known.get(index)
            or Coverage(conversation=index, reader=reader.info.name, model=reader.backend.model)
            for index in (range(len(report.conversations)) if indexes is None else indexes)
        ]
        transcripts = [
            Transcript(reader, report.conversations[record.conversation], settings.codes, record.read)
            for record in self.records
        ]
        super().__init__(transcripts, reader.backend, reader.patience)

    async def run(self, progress: Progress = lambda done, total: None) -> None:
        try:
            await super().run(progress)
        finally:
            for record, transcript in zip(self.records, self.subjects, strict=True):
                self._keep(record, transcript)
            self._replace_records()

    def unread(self, record: Coverage) -> list[int]:
        return turns_left(self._report.conversations[record.conversation].turns, record.read)

    def covered(self, record: Coverage) -> str:
        return notices.covered(self.backend.title, record, self._report.conversations[record.conversation])

    def _keep(self, record: Coverage, transcript: Transcript) -> None:
        record.sent |= {piece.turn for window in transcript.sent for piece in window.context + window.pieces}
        if not transcript.answered:
            return
        for piece in (piece for window in transcript.answered for piece in window.pieces):
            record.read.setdefault(piece.turn, []).append((piece.start, piece.end))
        conversation = self._report.conversations[record.conversation]
        reading, dropped = transcript.reading(), sum(conversation.dropped.values())
        take_in(conversation, self._info, [reading], self._settings)
        settle(conversation, self._settings)
        record.proposed += len(reading.candidates)
        record.dropped += sum(conversation.dropped.values()) - dropped

    def _replace_records(self) -> None:
        """Each conversation has one record and one notice for this reader."""
        report, name = self._report, self._info.name
        indexes = {record.conversation for record in self.records}
        read, incomplete = notices.ids(name)
        others = [each for each in report.coverage if each.reader != name or each.conversation not in indexes]
        report.coverage = others + self.records
        report.notices = [
            each
            for each in report.notices
            if each.id not in (read, incomplete) or each.conversation not in indexes
        ]
        for record in self.records:
            id, message = read, self.covered(record)
            if self.failure and self.unread(record):
                id, message = incomplete, notices.failed(self.backend.title, self.failure, message)
            report.notices.append(Notice(id=id, message=message, conversation=record.conversation))
