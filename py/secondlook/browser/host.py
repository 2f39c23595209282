"""The object that the worker holds: one session, and a task for each call in flight."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from ..wording import speaking
from ..wording.catalogue import catalogue_from
from ..zones import LookupZone
from .dispatch import call
from .file_stream import BrowserFile
from .session import Session
from .warm_up import for_first_read


class Host:
    def __init__(
        self,
        base_url: str,
        zone_name: str,
        seconds_east_at: Callable[[float], float],
        provide: Callable[[str], Awaitable[bool]],
        messages: str = "",
    ) -> None:
        self._session = Session(LookupZone(zone_name, seconds_east_at), base_url, provide)
        self._catalogue = catalogue_from(messages)
        self._tasks: dict[int, asyncio.Task[str]] = {}
        for_first_read()

    async def call(
        self, id: int, method: str, params: str, files: Sequence[BrowserFile], send: Callable[[str], None]
    ) -> str:
        # A task keeps the language that it was made in.
        with speaking(self._catalogue):
            self._tasks[id] = asyncio.ensure_future(call(self._session, method, params, files, send))
        try:
            return await self._tasks[id]
        finally:
            del self._tasks[id]

    def cancel(self, id: int) -> None:
        if task := self._tasks.get(id):
            task.cancel()
