"""A loopback stand-in for the Messages API. It rejects what the real one is documented to reject.

with StandIn() as api:
    api.respond = lambda request: answer({"findings": []})   # every request
    api.script = [error(529), HANG]                          # the next two, first
    run_something(env=api.environment())
    api.requests                                             # the bodies it accepted
"""

import json
import os
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Lock, Thread

from tests.claude.api_rules import ERROR_TYPES, Rejection, check_headers, check_request

KEY = "stand-in-key-not-a-secret"
USAGE = {
    "input_tokens": 1000,
    "cache_creation_input_tokens": 400,
    "cache_read_input_tokens": 5000,
    "output_tokens": 200,
}


@dataclass
class Reply:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


HANG = Reply("never answers")
DISCONNECT = Reply("closes the connection")


def answer(content, stop_reason="end_turn", usage=USAGE):
    """A response whose text is `content`, as JSON unless it is a string."""
    text = content if isinstance(content, str) else json.dumps(content)
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": "stand-in", "usage": usage}
    return Reply(message | {"content": [{"type": "text", "text": text}], "stop_reason": stop_reason})


def refusal():
    return answer("", "refusal")


def cut_off():
    return answer('{"findings": [{"code": "bot-', "max_tokens")


def error(status, message="Something went wrong.", retry_after=None):
    body = {
        "type": "error",
        "error": {"type": ERROR_TYPES[status], "message": message},
        "request_id": "req_1",
    }
    return Reply(body, status, {"retry-after": str(retry_after)} if retry_after else {})


def turns_in(request):
    """The transcript's lines in a request from the Claude reader."""
    return [json.loads(line) for line in request["messages"][0]["content"].split("\n")]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class StandIn(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.lock = Lock()
        self.released = Event()
        self.reset()

    def reset(self):
        self.released.set()
        self.released = Event()
        self.requests, self.rejected, self.script = [], [], []
        self.respond = lambda request: answer({"findings": []})

    def environment(self, **more):
        """This process's environment, with nothing left that could lead to the real service."""
        kept = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("ANTHROPIC_", "CLAUDE_"))
        }
        return kept | {"ANTHROPIC_BASE_URL": self.url, "ANTHROPIC_API_KEY": KEY} | more

    def check_headers(self, headers):
        check_headers(headers, KEY)

    def route(self, method, path, body):
        """Override this to serve more of the API."""
        if (method, path) != ("POST", "/v1/messages"):
            raise Rejection(404, "Not found.")
        return self.reply_to(body)

    def reply_to(self, request):
        check_request(request)
        with self.lock:
            self.requests.append(request)
            scripted = self.script.pop(0) if self.script else None
        return scripted or self.respond(request)

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        released = self.server.released
        reply = self._reply(self.rfile.read(int(self.headers.get("Content-Length", 0))))
        if reply is HANG:
            released.wait()
        if reply is HANG or reply is DISCONNECT:
            return
        content = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        headers = {"Content-Type": "application/json", "Content-Length": str(len(content))} | reply.headers
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST

    def _reply(self, content):
        try:
            self.server.check_headers(self.headers)
            return self.server.route(self.command, self.path.partition("?")[0], json.loads(content or "null"))
        except Rejection as rejection:
            self.server.rejected.append(str(rejection))
            return error(rejection.status, str(rejection))

    def log_message(self, *_):
        pass
