"""Claude, through the site's function. This is the only place where a person's text leaves the browser."""

import asyncio
import json
from importlib import import_module

from .base import Backend, Question, ReadFailed, config, parse, retry_after

# The function gives up first, and says so. This is for when it never answers at all.
_GRACE_SECONDS = 10
_ITS_FAILURES = {
    "allowance",
    "budget",
    "not-set-up",
    "unavailable",
    "timeout",
    "refused",
    "cut-off",
    "malformed",
}

_known_to_answer: set[str] = set()


class SiteFunction(Backend):
    def __init__(self, base_url: str) -> None:
        self._base_url = base_url

    async def reach(self, route: str) -> None:
        """No text goes until the function is known to be there."""
        url = self._base_url + route
        if url not in _known_to_answer or not import_module("js").navigator.onLine:
            await _post(url, {"probe": True})
            _known_to_answer.add(url)

    async def ask(self, question: Question) -> object:
        return await _post(self._base_url + question.route, question.body)


async def _post(url: str, body: object) -> object:
    from pyodide.http import pyfetch

    try:
        async with asyncio.timeout(config().timeout_seconds + _GRACE_SECONDS):
            response = await pyfetch(
                url,
                method="POST",
                body=json.dumps(body, ensure_ascii=False, separators=(",", ":")),
                headers={"Content-Type": "application/json"},
                credentials="omit",
                redirect="error",
            )
            content = await response.bytes()
    except TimeoutError:
        raise ReadFailed("timeout") from None
    except Exception:
        # The browser reports every network failure as one JavaScript error, so text may have been delivered.
        raise ReadFailed("offline") from None
    return open_response(response.status, response.headers.get("retry-after"), content)


def open_response(status: int, wait: str | None, content: bytes) -> object:
    answer = parse(content)
    if status == 200 and answer is not None:
        return answer
    match answer:
        case {"error": {"id": str(id)}} if id in _ITS_FAILURES:
            raise ReadFailed(id, retry_after(wait))
    raise ReadFailed(_guess(status, content), retry_after(wait))


def _guess(status: int, content: bytes) -> str:
    """For answers that are not our function's own: a static host's, a proxy's or the platform's."""
    # Some static hosts answer every unknown address with the front page.
    if status in (404, 405, 501) or (status == 200 and b'id="transcript"' in content):
        return "no-function"
    if status == 200:
        return "malformed"
    if status == 429:
        return "allowance"
    return "unavailable" if status >= 500 else "rejected"
