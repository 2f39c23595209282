"""The Message Batches routes, on top of the stand-in for the Messages API."""

import json
import re
from datetime import UTC, datetime

from tests.claude.api_rules import require
from tests.claude.stand_in import Reply, StandIn

ROUTE = "/v1/messages/batches"


class Batches(StandIn):
    def __init__(self):
        super().__init__()
        self.batches = {}
        # Replies that replace the next ones to a creation or a download, after the work has been done.
        self.lost_creations, self.lost_downloads = [], []
        self.ended = True

    def route(self, method, path, body):
        if not path.startswith(ROUTE):
            return super().route(method, path, body)
        id, _, results = path.removeprefix(ROUTE).strip("/").partition("/")
        if method == "POST":
            created = Reply(self.describe(self.create(body["requests"])))
            return self.lost_creations.pop() if self.lost_creations else created
        if not id:
            return Reply({"data": [self.describe(id) for id in reversed(self.batches)], "has_more": False})
        require(id in self.batches, "No such batch.", 404)
        if not results:
            return Reply(self.describe(id))
        # Results come in any order.
        lines = "".join(f"{json.dumps(line)}\n" for line in reversed(self.batches[id])).encode()
        return Reply(lines[:-20] if self.lost_downloads and self.lost_downloads.pop() else lines)

    def create(self, requests):
        ids = [request["custom_id"] for request in requests]
        require(len(set(ids)) == len(ids) > 0, "custom_id: must be unique.")
        require(all(re.fullmatch(r"[\w-]{1,64}", id) for id in ids), "custom_id: invalid.")
        lines = []
        for request in requests:
            reply = self.reply_to(request["params"])
            kind, key = ("succeeded", "message") if reply.status == 200 else ("errored", "error")
            lines.append({"custom_id": request["custom_id"], "result": {"type": kind, key: reply.body}})
        self.batches[id := f"msgbatch_{len(self.batches)}"] = lines
        return id

    def describe(self, id):
        counts = dict.fromkeys(("processing", "succeeded", "errored", "canceled", "expired"), 0)
        return {
            "id": id,
            "type": "message_batch",
            "processing_status": "ended" if self.ended else "in_progress",
            "request_counts": counts | {"succeeded" if self.ended else "processing": len(self.batches[id])},
            "created_at": datetime.now(UTC).isoformat(),
            "results_url": f"{self.url}{ROUTE}/{id}/results" if self.ended else None,
        }
