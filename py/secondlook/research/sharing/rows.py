"""A run's rows as they may be shared."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime, timedelta

from ...codebook import load_codes
from ...lang.grammar import ENGLISH
from ..corpus.export import TABLES, entry_rows, iso_time, with_codes
from ..corpus.store import Entry, Store
from ..corpus.writers import Columns, Row
from ..share_layout import SHARED
from ..tables.chatbots import ALL_MODELS, UNNAMED
from .key import Key
from .names import conversation_names, participant_names
from .redaction import Redacted

_TIMES = ("time", "first_time", "last_time")
# A model's name is free text, and that of a fine-tuned or local one may hold its owner's.
_PUBLIC_MODEL = re.compile(
    r"(?:(?:chat)?gpt|o\d|claude|gemini|gemma|grok|deepseek|llama|mistral|qwen|text-davinci)"
    r"(?:[-. _]?(?:\d|[abot]\b|mini|nano|pro|high|turbo|preview|latest|chat|thinking|instant|auto"
    r"|browsing|gizmo|render|sha|opus|sonnet|haiku|flash|lite|fast|heavy|reasoner|instruct|[rv](?=\d)))*+",
    re.IGNORECASE,
)

# Takes one participant's quotes, and text that may hold their name.
Redact = Callable[[Sequence[str], Sequence[str]], Sequence[Redacted]]


class Sharing:
    def __init__(
        self,
        store: Store,
        key: Key,
        redact: Redact | None,
        *,
        consented: Collection[str] | None = None,
        show_hidden: bool = False,
    ) -> None:
        """`consented` holds the participants who may be quoted, if not all may."""
        self._store, self._key, self._redact, self._consented = store, key, redact, consented
        self._names = participant_names(store)
        self._codes = list(store.fact("codes"))
        built_in = (id for id, code in load_codes().items() if "hidden" in code.traits)
        self._hidden = set() if show_hidden else {*built_in, *(store.fact("hidden") or ())}
        self.tables: dict[str, Columns] = {
            name: {column: TABLES[name][column] for column in columns} for name, columns in SHARED.items()
        }
        self.tables["conversations"] = with_codes(self.tables["conversations"], self._codes)
        if redact:
            self.tables["findings"] = {**self.tables["findings"], "quote": str}

    def participants(self) -> dict[str, str]:
        """By pseudonym, and in that order, since the order of their names would be a clue."""
        paths = self._store.column("SELECT DISTINCT participant FROM files JOIN conversations ON file = name")
        return dict(sorted((self._key.pseudonym("participant", self._names[path]), path) for path in paths))

    def model(self, name: str) -> str:
        public = name in (ALL_MODELS, UNNAMED) or _PUBLIC_MODEL.fullmatch(name)
        return name if public else self._key.pseudonym("model", name)

    def rows(self, participant: str) -> Iterator[tuple[str, Row]]:
        """Each with the name of its table. Those of "review" hold the original quotes, and must stay here."""
        redacted = self._redacted(participant)
        for entry, conversation in conversation_names(self._store.distinct(participant)):
            unquoted, listed = self._unquoted_turns(entry), set()
            for table, private in entry_rows(self._store, entry, self._codes):
                row = {name: private[name] for name in self.tables[table] if name != "quote"}
                row |= self._disguised(entry, conversation, row)
                if table == "findings" and redacted and row["turn"] not in unquoted:
                    original = str(private["quote"])
                    row["quote"], _, doubts = redacted[original]
                    if original not in listed:
                        listed.add(original)
                        texts = {
                            "doubtful_words": " ".join(doubts),
                            "shared": row["quote"],
                            "original": original,
                        }
                        yield "review", row | texts
                yield table, row

    def _disguised(self, entry: Entry, conversation: str, row: Row) -> dict[str, object]:
        participant = self._names[entry.participant]
        shift = self._key.shift(participant)
        changed: dict[str, object] = {name: _shifted(row[name], shift) for name in _TIMES if name in row}
        if "models" in row:
            models = dict.fromkeys(turn.model for turn in entry.report.turns if turn.model)
            changed["models"] = ", ".join(map(self.model, models))
        return changed | {
            "conversation": self._key.pseudonym("conversation", f"{participant}\0{conversation}"),
            "participant": self._key.pseudonym("participant", participant),
        }

    def _unquoted_turns(self, entry: Entry) -> set[int]:
        """The hidden ones, and those outside English, in which the redactor would miss names."""
        report = entry.report
        hidden = {finding.turn for finding in report.findings if finding.code in self._hidden}
        return hidden | {at for at, turn in enumerate(report.turns) if turn.language not in (None, ENGLISH)}

    def _redacted(self, participant: str) -> dict[str, Redacted]:
        if not self._redact or (self._consented is not None and participant not in self._consented):
            return {}
        quotes: dict[str, None] = {}
        hints = {participant}
        for entry in self._store.distinct(participant):
            unquoted = self._unquoted_turns(entry)
            quotes |= {each.quote: None for each in entry.report.findings if each.turn not in unquoted}
            hints |= {entry.file, entry.report.speakers.user or ""}
        return dict(zip(quotes, self._redact(list(quotes), sorted(hints)), strict=True))


def _shifted(time: object, shift: timedelta) -> str | None:
    try:
        return iso_time(datetime.fromisoformat(time) + shift) if isinstance(time, str) else None
    except OverflowError:
        return None
