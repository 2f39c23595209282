"""Any server with OpenAI's chat API, such as Ollama, llama.cpp or vLLM.

`http.client` knows no proxies and follows no redirects, so text goes only to the address that was given.
"""

import asyncio
import json
import os
import re
import socket
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from ..models import InputError
from ..wording import t
from .base import MOST_WINDOW_BYTES, Backend, Question, ReadFailed, parse, retry_after, written_json

_ROUTE = "/chat/completions"
_CONNECT_SECONDS = 10
_MOST_RESPONSE_BYTES = 8_000_000
# Bytes to a token: our English prompt, and a transcript in any language.
_PROMPT_RATE, _TEXT_RATE = 3.8, 3
# Of the tokens that the prompt leaves, the answer gets 40%. Of the rest, a third is for earlier messages.
_ANSWER_SHARE, _WINDOW_SHARE = 0.4, 0.4
_FEWEST_SPARE_TOKENS = 850
_MOST_ANSWER_TOKENS = 16_000
_TOO_LONG = re.compile(
    r"context.{0,12}(?:size|length|window|overflow)|n_ctx|max_model_len|too (?:long|large)"
)
_NO_MODEL = re.compile(r"model.{0,200}(?:not found|not exist|not_found)|(?:unknown|invalid|no such) model")
_FORMAT = re.compile(r"response_format|schema|grammar")


class _Response(NamedTuple):
    status: int
    wait: str | None
    content: bytes


class OpenAICompatible(Backend):
    reader = "llm"
    model: str
    # A local server's slots share one context and one processor.
    at_a_time = 1

    def __init__(self, url: str, model: str, context_tokens: int, timeout: float) -> None:
        self.model = self.title = model
        self._context_tokens, self._timeout = context_tokens, timeout
        self._secure, self._host, self._port, self._paths = _address(url)
        self._headers = {"Content-Type": "application/json"}
        if key := os.environ.get("SECONDLOOK_LLM_KEY", "").strip():
            if not (key.isascii() and key.isprintable()):
                raise InputError(t("SECONDLOOK_LLM_KEY holds characters that no key has."))
            self._headers["Authorization"] = f"Bearer {key}"
        # Strictest first. Those that the server turns down are not tried again.
        self._formats = ["json_schema", "json_object", None]
        self._overflowed = False

    def _spare_tokens(self, prompt: str) -> int:
        taken = round(len(prompt.encode()) / _PROMPT_RATE)
        if self._context_tokens < taken + _FEWEST_SPARE_TOKENS:
            raise InputError(
                t(
                    "The instructions alone take about {taken} tokens, so the server's context and "
                    "--llm-context must be at least {least}.",
                    taken=taken,
                    least=taken + _FEWEST_SPARE_TOKENS,
                )
            )
        return self._context_tokens - taken

    def window_bytes(self, prompt: str) -> int:
        return min(MOST_WINDOW_BYTES, int(self._spare_tokens(prompt) * _WINDOW_SHARE * _TEXT_RATE))

    async def ask(self, question: Question) -> object:
        for at, format in enumerate(self._formats):
            response = await self._post(json.dumps(self._request(question, format)).encode())
            try:
                answer = _open(response)
            except ReadFailed as failure:
                failure.sent |= at > 0
                self._overflowed |= failure.id == "too-long"
                if failure.id == "invalid" and format:
                    continue
                raise
            del self._formats[:at]
            break
        return answer

    def _request(self, question: Question, format: str | None) -> dict[str, Any]:
        request: dict[str, Any] = {
            "model": self.model,
            "messages": [
                {"role": "system", "content": question.prompt},
                {"role": "user", "content": question.content},
            ],
            "max_tokens": min(_MOST_ANSWER_TOKENS, int(self._spare_tokens(question.prompt) * _ANSWER_SHARE)),
            "temperature": 0,
            "stream": False,
        }
        if format:
            request["response_format"] = {"type": format}
        if format == "json_schema":
            request["response_format"][format] = {"name": "answer", "strict": True, "schema": question.schema}
        return request

    async def _post(self, body: bytes) -> _Response:
        for path in self._paths:
            response = await self._exchange(path, body)
            if _error_id(response) != "no-chat-api":
                self._paths = [path]
                break
        return response

    async def _exchange(self, path: str, body: bytes) -> _Response:
        kind = HTTPSConnection if self._secure else HTTPConnection
        with closing(
            kind(self._host, self._port, timeout=min(_CONNECT_SECONDS, self._timeout))
        ) as connection:
            try:
                await asyncio.to_thread(connection.connect)
            except (OSError, ValueError):
                raise ReadFailed("no-server", sent=False) from None
            line = connection.sock
            line.settimeout(None)

            def send() -> _Response:
                connection.request("POST", path, body, self._headers)
                with connection.getresponse() as reply:
                    return _Response(
                        reply.status, reply.getheader("Retry-After"), reply.read(_MOST_RESPONSE_BYTES)
                    )

            try:
                return await asyncio.wait_for(asyncio.to_thread(send), self._timeout)
            except TimeoutError:
                raise ReadFailed("slow-server") from None
            except (OSError, HTTPException):
                raise ReadFailed("no-server") from None
            finally:
                # After a timeout or Ctrl+C this frees the thread, and tells the server to stop.
                with suppress(OSError):
                    line.shutdown(socket.SHUT_RDWR)

    def remarks(self) -> list[str]:
        remarks = []
        if self._formats[0] != "json_schema":
            remarks.append(t("The server takes no JSON schema, so its answers were only checked afterwards."))
        if self._overflowed:
            remarks.append(
                t("Some requests were too long for the server. Give its real size in --llm-context.")
            )
        return remarks


def _address(url: str) -> tuple[bool, str, int | None, list[str]]:
    """Whether it is secure, the host, the port, and the paths at which the API may be, likeliest first."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname, parts.port
    except ValueError:
        host = None
    if not (host and re.fullmatch(r"(?i)https?://[!-~]+", url)) or re.search("[@?#]", url):
        raise InputError(t("--llm takes a plain address, such as http://127.0.0.1:11434/v1."))
    base = parts.path.rstrip("/")
    if base.endswith(_ROUTE):
        paths = [base]
    else:
        paths = [base + _ROUTE] if base.endswith("/v1") else [f"{base}/v1{_ROUTE}", base + _ROUTE]
    return parts.scheme == "https", host, port or (443 if parts.scheme == "https" else 80), paths


def _error_id(response: _Response) -> str | None:
    """The server's own message may quote the request, so it is only searched and never shown."""
    status, body = response.status, parse(response.content)
    if status == 200 and not (isinstance(body, dict) and body.get("error")):
        return None
    said = response.content[:4000].decode(errors="replace").lower()
    if 300 <= status < 400:
        return "redirected"
    if status in (401, 403):
        return "server-key"
    if status == 413 or _TOO_LONG.search(said):
        return "too-long"
    if _NO_MODEL.search(said):
        return "server-model"
    if status in (200, 400, 422) or _FORMAT.search(said):
        return "invalid"
    return "no-chat-api" if status in (404, 405, 501) else "unavailable"


def _open(response: _Response) -> object:
    if id := _error_id(response):
        raise ReadFailed(id, retry_after(response.wait) if id == "unavailable" else None)
    body = parse(response.content)
    match body:
        case {"usage": {"prompt_tokens": int(tokens)}} if _fills_a_context(tokens):
            raise ReadFailed("too-long")
        case {"choices": [{"finish_reason": "length"}, *_]}:
            raise ReadFailed("no-room")
        case {"choices": [{"finish_reason": "content_filter"}, *_]}:
            raise ReadFailed("refused")
        case {"choices": [{"message": {"refusal": str(why)}}, *_]} if why:
            raise ReadFailed("refused")
        case {"choices": [{"message": {"content": str(text)}}, *_]}:
            return written_json(text)
    raise ReadFailed("malformed")


def _fills_a_context(tokens: int) -> bool:
    """Ollama cuts a request down to its context in silence, and only this count gives it away."""
    return any(abs(tokens - 2**power) <= 4 for power in range(11, 18))
