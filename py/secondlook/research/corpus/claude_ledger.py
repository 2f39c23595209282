"""What a run has to ask Claude, what it has asked, and what that cost. No network here.

A request goes from `waiting` to `sent` to `answered`, and ends as `done` or `failed`.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from ...models import Candidate, ConversationReport
from ...pipeline import Settings
from ...readers.llm.answers import add_candidates, candidates_from
from ...readers.llm.config import cost
from ...readers.llm.prompt import system_prompt
from ...readers.llm.request import ReadFailed, estimate_cost, open_message, window_params
from ...readers.llm.windows import Window, plan_windows
from ..prices import priced_models, worst_case
from .store import Store
from .task import digest

# The Message Batches API charges half.
DISCOUNT = 0.5
# Far below the API's 100,000 requests and 256 MB, since a batch is held in memory while it is sent.
BATCH_REQUESTS = 300


class Ledger:
    def __init__(self, store: Store, settings: Settings, names: Sequence[str]) -> None:
        self._store, self._db, self._settings, self._names = store, store.db, settings, names
        self.model, self._fallback = models = priced_models()
        if not has_used_claude(store):
            store.set_fact("claude", None)
            self._db.execute("DELETE FROM requests")
        chosen = {"model": " then ".join(models), "prompt": digest(system_prompt()), "--mask": digest(names)}
        store.hold_to("claude", chosen)
        self._open: tuple[int, ConversationReport, list[Window]] | None = None

    def plan(self) -> None:
        """Add requests for conversations that have none, and give earlier failures another try."""
        self._db.execute("UPDATE requests SET state = 'waiting', failure = NULL WHERE state = 'failed'")
        self._db.execute("DELETE FROM requests WHERE conversation IS NULL AND state != 'sent'")
        for entry in self._store.distinct():
            if not self._store.one("SELECT 1 FROM requests WHERE conversation = ?", entry.id):
                for number in range(len(self._load(entry.id)[1])):
                    self._add(entry.id, [number], self.model)
        self._db.commit()

    def _load(self, id: int) -> tuple[ConversationReport, list[Window]]:
        if self._open is None or self._open[0] != id:
            report = self._store.report(id)
            self._open = (id, report, plan_windows(report.turns, self._names))
        return self._open[1:]

    def _window(self, id: int, part: list[int]) -> Window:
        """A part is a window's number, then which half was taken at each split."""
        window = self._load(id)[1][part[0]]
        for half in part[1:]:
            window = window.split()[half]
        return window

    def _add(self, id: int, part: list[int], model: str) -> None:
        window = self._window(id, part)
        ceiling = worst_case(window_params(model, window)) * DISCOUNT
        self._db.execute(
            "INSERT INTO requests (conversation, part, model, estimate, ceiling) VALUES (?, ?, ?, ?, ?)",
            (id, json.dumps(part), model, (estimate_cost(model, [window]) or 0) * DISCOUNT, ceiling),
        )

    def count(self, *states: str) -> int:
        return sum(
            self._store.one("SELECT count(*) FROM requests WHERE state = ?", state) for state in states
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
            window = self._window(conversation, json.loads(part))
            params = window_params(model, window, labels_only=self._load(conversation)[0].in_crisis)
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

    def uncollected(self) -> list[tuple[str, str]]:
        return self._db.execute(
            "SELECT token, remote FROM batches WHERE remote NOT NULL AND NOT collected"
        ).fetchall()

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
                    self._fail(id, line["result"]["type"])
                    continue
                message = line["result"]["message"]
                usage = {kind: n for kind, n in (message.get("usage") or {}).items() if isinstance(n, int)}
                self._charge(token, model, usage, _usd(model, usage) if usage else ceiling)
                self._db.execute(
                    "UPDATE requests SET state = 'answered', answer = ? WHERE id = ?",
                    (json.dumps(message), id),
                )
            for id, model, ceiling in awaited.values():
                # It may have been billed, so the limit counts it at its dearest.
                self._charge(token, model, {}, ceiling)
                self._fail(id, "no result")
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
                candidates += candidates_from(open_message(json.loads(answer)), window, self._settings.codes)
            except ReadFailed as failure:
                if failure.id == "refused" and model != self._fallback:
                    self._add(conversation, part, self._fallback)
                elif failure.id == "cut-off" and (halves := window.split()):
                    for half in range(len(halves)):
                        self._add(conversation, [*part, half], model)
                else:
                    self._fail(id, failure.id)
                    continue
            self._db.execute("UPDATE requests SET state = 'done', answer = NULL WHERE id = ?", (id,))
        report = self._load(conversation)[0]
        add_candidates(report, candidates, self._settings)
        self._db.execute(
            "UPDATE conversations SET report = ? WHERE id = ?", (report.model_dump_json(), conversation)
        )

    def failures(self) -> dict[str, int]:
        return dict(
            self._db.execute("SELECT failure, count(*) FROM requests WHERE state = 'failed' GROUP BY 1")
        )

    def cost_log(self) -> Iterator[dict[str, object]]:
        """One entry for each batch and model."""
        totals: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
        rows = "SELECT time, remote, model, usage, usd FROM costs JOIN batches ON batch = token ORDER BY time"
        for time, remote, model, usage, usd in self._db.execute(rows):
            totals[time, remote, model].update({"requests": 1, **json.loads(usage), "usd": usd})
        for (time, remote, model), sums in totals.items():
            batch = {"version": 1, "time": time, "batch": remote, "model": model}
            yield {**batch, **sums, "usd": round(sums["usd"], 8)}


def has_used_claude(store: Store) -> bool:
    return bool(store.one("SELECT 1 FROM batches"))


def _usd(model: str, usage: dict[str, int]) -> float:
    return (cost(model, usage) or 0) * DISCOUNT
