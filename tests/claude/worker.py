"""Runs the function in the real workerd, through the same script that people use."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support import ROOT

_visitors = count(1)


def new_address():
    """From the range kept for tests. It only ever goes in a header."""
    number = next(_visitors)
    return f"198.18.{number // 256}.{number % 256}"


@dataclass
class Response:
    status: int
    headers: HTTPMessage
    content: bytes

    @property
    def json(self):
        return json.loads(self.content)

    @property
    def failure(self):
        return self.status, self.json["error"]["id"]


@dataclass
class Worker:
    port: int
    process: subprocess.Popen
    log_file: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def log(self):
        return self.log_file.read_text(encoding="utf-8")

    def request(self, method, path, body=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            sent = {name: value for name, value in (headers or {}).items() if value is not None}
            connection.request(method, path, body, sent)
            response = connection.getresponse()
            return Response(response.status, response.headers, response.read())
        finally:
            connection.close()

    def post(self, body, *, path="/api/analyze", address=None, headers=None):
        """As our own page would, from a new visitor unless an address is given."""
        usual = {"Origin": self.url.rstrip("/"), "Content-Type": "application/json"}
        content = json.dumps(body, ensure_ascii=False).encode() if isinstance(body, dict | list) else body
        visitor = {"CF-Connecting-IP": address or new_address()}
        return self.request("POST", path, content, usual | visitor | (headers or {}))

    def wait_until_ready(self):
        # Long enough to install Node on the first run.
        deadline = time.monotonic() + 300
        while "Ready on" not in self.log():
            assert self.process.poll() is None and time.monotonic() < deadline, self.log()
            time.sleep(0.1)
        assert self.request("GET", "/api/analyze").status == 405


@contextmanager
def running_worker(api, *options, **variables):
    """`api` is a StandIn, `options` those of the script, and `variables` those of wrangler.toml."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with TemporaryDirectory() as scratch:
        log_file = Path(scratch) / "log"
        with log_file.open("w") as log:
            command = [ROOT / "scripts/start-worker", "--port", str(port), *options]
            process = subprocess.Popen(command, env=api.environment(**variables), stdout=log, stderr=log)
        try:
            worker = Worker(port, process, log_file)
            worker.wait_until_ready()
            yield worker
            family = psutil.Process(process.pid).children(recursive=True)
        finally:
            process.terminate()
            process.wait(60)
        _, left = psutil.wait_procs(family, timeout=2)
        assert [each for each in left if each.status() != psutil.STATUS_ZOMBIE] == []
        assert "fatal error" not in worker.log()


def record_posts(page):
    """A list that grows by the body of each POST that the page makes."""
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.post_data_json))
    return posts
