"""Serves a built site from memory, to this machine only."""

import gzip
from collections.abc import Mapping
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from .downloads import fingerprint
from .headers import HEADERS

# Not `mimetypes`, whose answers for these differ between machines.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
_gzipped = cache(lambda content: gzip.compress(content, 6))
_etag = cache(lambda content: f'W/"{fingerprint(content)}"')


class SiteServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, files: Mapping[str, bytes], port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.files = files

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: SiteServer

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:
            # A browser that leaves in the middle of a download is no fault.
            self.close_connection = True

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        name = (f"{path}index.html" if path.endswith("/") else path).lstrip("/")
        content = self.server.files.get(name)
        if content is None:
            return self._send(HTTPStatus.NOT_FOUND, b"Not found\n", {"Content-Type": _TYPES[".txt"]})
        kind = _TYPES.get(PurePosixPath(name).suffix)
        headers = {"Content-Type": kind or "application/octet-stream", "ETag": _etag(content)}
        if self.headers["If-None-Match"] == headers["ETag"]:
            return self._send(HTTPStatus.NOT_MODIFIED, b"", headers)
        if kind and kind != "image/png" and "gzip" in self.headers.get("Accept-Encoding", ""):
            content, headers["Content-Encoding"] = _gzipped(content), "gzip"
        return self._send(HTTPStatus.OK, content, headers)

    do_HEAD = do_GET

    def do_POST(self) -> None:
        """There is no function here. The body is drained, so that the browser hears the answer."""
        length = self.headers.get("Content-Length", "")
        self.rfile.read(min(int(length), 1 << 24) if length.isdecimal() else 0)
        self._send(HTTPStatus.NOT_FOUND, b"Not found\n", {"Connection": "close"})

    def _send(self, status: HTTPStatus, content: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in (HEADERS | {"Cache-Control": "no-cache"} | headers).items():
            self.send_header(name, value)
        if status != HTTPStatus.NOT_MODIFIED:
            self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """Nothing is logged."""
