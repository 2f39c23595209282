"""Posts to the site's function. This is the only place where a person's text leaves the browser."""

import asyncio
import json

from ..readers.llm.config import config
from ..readers.llm.notices import REASONS
from ..readers.llm.pieces import compact_json
from ..readers.llm.request import ReadFailed, retry_after

# The function gives up first, and says so. This is for when it never answers at all.
_GRACE_SECONDS = 10

_known_to_answer: set[str] = set()


async def post(url: str, body: object) -> object:
    """The function's parsed answer, or ReadFailed. No text goes until the function is known to be there."""
    if url not in _known_to_answer:
        await _exchange(url, {"probe": True})
        _known_to_answer.add(url)
    return await _exchange(url, body)


async def _exchange(url: str, body: object) -> object:
    from pyodide.http import pyfetch

    try:
        async with asyncio.timeout(config().timeout_seconds + _GRACE_SECONDS):
            response = await pyfetch(
                url,
                method="POST",
                body=compact_json(body),
                headers={"Content-Type": "application/json"},
                credentials="omit",
                redirect="error",
            )
            content = await response.bytes()
    except TimeoutError:
        raise ReadFailed("timeout") from None
    except Exception:
        # The browser reports every network failure as one JavaScript error, with no detail.
        raise ReadFailed("offline") from None
    return open_response(response.status, response.headers.get("retry-after"), content)


def open_response(status: int, wait: str | None, content: bytes) -> object:
    try:
        answer = json.loads(content)
    except (ValueError, RecursionError):
        answer = None
    if status == 200 and answer is not None:
        return answer
    match answer:
        case {"error": {"id": str(id)}} if id in REASONS:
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
