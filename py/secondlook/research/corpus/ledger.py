"""What a run has to ask Claude, what it has asked, and what that cost. No network here.

A request goes from `waiting` to `sent` to `answered`, and ends as `done` or `failed`.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from ...backends.anthropic import (
    Anthropic,
    cost,
    error_id,
    likely_most,
    message_params,
    open_message,
    usage_of,
    worst_case,
)
from ...backends.base import ReadFailed
from ...models import Candidate, ConversationReport
from ...pipeline import Settings, settle, take_in
from ...readers import Reading
from ...readers.llm.answers import candidates_from
from ...readers.llm.reader import LanguageModelReader
from ...readers.llm.windows import Window
from .store import Store
from .task import digest

# The Message Batches API charges half.
DISCOUNT = 0.5
# Far below the API's 100,000 requests and 256 MB, since a batch is held in memory while it is sent.
BATCH_REQUESTS = 300


class Ledger:
    def __init__(
        self, store: Store, claude: Anthropic, reader: LanguageModelReader, settings: Settings
    ) -> None:
        self._store, self._db, self._claude, self._settings = store, store.db, claude, settings
        self._reader = reader
        self._open: tuple[int, ConversationReport, list[Window]] | None = None

    def plan(self) -> None:
        """Add requests for conversations that have none, and give earlier failures another try."""
        claude, reader = self._claude, self._reader
        claude.require_prices()
        models = f"{claude.model} then {claude.fallback}"
        self._store.hold_reader(
            "claude", {"model": models, "prompt": digest(reader.prompt), "--mask": digest(reader.names)}
        )
        for entry in self._store.without_requests():
            for number in range(len(self._load(entry.id)[1])):
                self._add(entry.id, [number], claude.model)
        self._db.commit()

    def _load(self, id: int) -> tuple[ConversationReport, list[Window]]:
        if self._open is None or self._open[0] != id:
            report = self._store.report(id)
            self._open = (id, report, self._reader.windows(report))
        return self._open[1:]

    def _window(self, id: int, part: list[int]) -> Window:
        """A part is a window's number, then which half was taken at each split."""
        window = self._load(id)[1][part[0]]
        for half in part[1:]:
            window = window.split()[half]
        return window

    def _params(self, id: int, part: list[int], model: str) -> dict[str, Any]:
        question = self._reader.question(self._window(id, part), labels_only=self._load(id)[0].in_crisis)
        return message_params(model, question)

    def _add(self, id: int, part: list[int], model: str) -> None:
        params = self._params(id, part, model)
        self._store.add_request(
            id, part, model, (likely_most(params) or 0) * DISCOUNT, worst_case(params) * DISCOUNT
        )

    def estimate(self) -> float:
        return float(self._store.one("SELECT total(estimate) FROM requests WHERE state = 'waiting'"))

    def spent(self) -> float:
        return float(self._store.one("SELECT total(usd) FROM costs"))

    def next_ceiling(self) -> float:
        return float(self._store.one("SELECT ceiling FROM requests WHERE state = 'waiting' ORDER BY id") or 0)

    def reserve(self, limit: float) -> tuple[str, list[dict[str, Any]]] | None:
        """Record a batch that cannot take the run past `limit`, before any of it is sent."""
        room = (
            limit - self.spent() - self._store.one("SELECT total(ceiling) FROM requests WHERE state = 'sent'")
        )
        token, requests, taken = uuid4().hex, [], []
        waiting = (
            "SELECT id, conversation, part, model, ceiling FROM requests WHERE state = 'waiting' ORDER BY id"
        )
        for id, conversation, part, model, ceiling in self._db.execute(
            f"{waiting} LIMIT ?", (BATCH_REQUESTS,)
        ).fetchall():
            if (room := room - ceiling) < 0:
                break
            params = self._params(conversation, json.loads(part), model)
            requests.append({"custom_id": f"{token}-{id}", "params": params})
            taken.append((token, id))
        if not requests:
            return None
        self._db.execute(
            "INSERT INTO batches (token, time) VALUES (?, ?)", (token, datetime.now(UTC).isoformat())
        )
        self._db.executemany("UPDATE requests SET state = 'sent', batch = ? WHERE id = ?", taken)
        self._db.commit()
        return token, requests

    def confirm(self, token: str, remote: str) -> None:
        self._db.execute("UPDATE batches SET remote = ? WHERE token = ?", (remote, token))
        self._db.commit()

    def release(self, token: str) -> None:
        """The batch never reached Anthropic."""
        self._db.execute("UPDATE requests SET state = 'waiting', batch = NULL WHERE batch = ?", (token,))
        self._db.execute("DELETE FROM requests WHERE conversation IS NULL AND state = 'waiting'")
        self._db.execute("DELETE FROM batches WHERE token = ?", (token,))
        self._db.commit()

    def unconfirmed(self) -> list[tuple[str, datetime, int]]:
        """Batches that may or may not have been created: their token, time and size."""
        rows = self._db.execute(
            """SELECT token, time, count(*) FROM batches JOIN requests ON batch = token
               WHERE remote IS NULL GROUP BY token"""
        )
        return [(token, datetime.fromisoformat(time), size) for token, time, size in rows]

    def uncollected(self) -> dict[str, str]:
        """Our token for each batch, by Anthropic's id."""
        return dict(
            self._db.execute("SELECT remote, token FROM batches WHERE remote NOT NULL AND NOT collected")
        )

    def collect(self, token: str, results: Iterator[dict[str, Any]]) -> None:
        """Take in a batch's answers and their cost, all or nothing."""
        sent = self._db.execute(
            "SELECT id, model, ceiling FROM requests WHERE state = 'sent' AND batch = ?", (token,)
        )
        awaited = {f"{token}-{row[0]}": row for row in sent}
        with self._db:
            for line in results:
                if (request := awaited.pop(line["custom_id"], None)) is None:
                    continue
                id, model, ceiling = request
                if line["result"]["type"] != "succeeded":
                    # One that expired or was cancelled has no error.
                    self._fail(id, error_id(line["result"].get("error")))
                    continue
                message = line["result"]["message"]
                usage = usage_of(message)
                self._charge(token, model, usage, (cost(model, usage) or 0) * DISCOUNT if usage else ceiling)
                self._db.execute(
                    "UPDATE requests SET state = 'answered', answer = ? WHERE id = ?",
                    (json.dumps(message), id),
                )
            for id, model, ceiling in awaited.values():
                # It may have been billed, so the limit counts it at its dearest.
                self._charge(token, model, {}, ceiling)
                self._fail(id, "unavailable")
            self._db.execute("UPDATE batches SET collected = 1 WHERE token = ?", (token,))
            self._db.execute("DELETE FROM requests WHERE conversation IS NULL AND state != 'sent'")
            for id in self._store.column(
                "SELECT DISTINCT conversation FROM requests WHERE state = 'answered'"
            ):
                self._take_answers(id)

    def _charge(self, token: str, model: str, usage: dict[str, int], usd: float) -> None:
        self._db.execute("INSERT INTO costs VALUES (?, ?, ?, ?)", (token, model, json.dumps(usage), usd))

    def _fail(self, id: int, why: str) -> None:
        self._db.execute(
            "UPDATE requests SET state = 'failed', answer = NULL, failure = ? WHERE id = ?", (why, id)
        )

    def _take_answers(self, conversation: int) -> None:
        candidates: list[Candidate] = []
        answered = (
            "SELECT id, part, model, answer FROM requests WHERE conversation = ? AND state = 'answered'"
        )
        for id, stored, model, answer in self._db.execute(answered, (conversation,)).fetchall():
            part = json.loads(stored)
            window = self._window(conversation, part)
            try:
                written = open_message(json.loads(answer))
                candidates += candidates_from(written, window, self._settings.codes, self._reader.info.name)
            except ReadFailed as failure:
                if failure.id == "refused" and model != self._claude.fallback:
                    self._add(conversation, part, self._claude.fallback)
                elif failure.id == "cut-off" and (halves := window.split()):
                    for half in range(len(halves)):
                        self._add(conversation, [*part, half], model)
                else:
                    self._fail(id, failure.id)
                    continue
            self._db.execute("UPDATE requests SET state = 'done', answer = NULL WHERE id = ?", (id,))
        report = self._load(conversation)[0]
        take_in(report, self._reader.info, [Reading(len(report.turns), candidates)], self._settings)
        settle(report, self._settings)
        self._store.set_report(conversation, report)

    def cost_log(self) -> Iterator[dict[str, object]]:
        """One entry for each batch and model."""
        totals: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
        rows = "SELECT time, remote, model, usage, usd FROM costs JOIN batches ON batch = token ORDER BY time"
        for time, remote, model, usage, usd in self._db.execute(rows):
            totals[time, remote, model].update({"requests": 1, **json.loads(usage), "usd": usd})
        for (time, remote, model), sums in totals.items():
            batch = {"version": 1, "time": time, "batch": remote, "model": model}
            yield {**batch, **sums, "usd": round(sums["usd"], 8)}
