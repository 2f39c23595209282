"""Finds and runs the handler that the page asked for."""

import asyncio
import inspect
import json
import time
import traceback
from collections.abc import Callable, Generator, Sequence
from importlib import import_module
from typing import Any, TypeVar

from pydantic_core import to_json

from ..models import InputError
from ..safety import RiskInRefusedInput
from ..wording import t
from .file_stream import BrowserFile, as_source
from .session import Session

Handler = TypeVar("Handler", bound=Callable[..., Any])

_handlers: dict[str, Callable[..., Any]] = {}
# How long Python runs before the worker looks for a cancel message and reports progress.
_SLICE_SECONDS = 0.1


def handler(function: Handler) -> Handler:
    """Let the page call this function as "module.function"."""
    _handlers[f"{function.__module__.rpartition('.')[2]}.{function.__name__}"] = function
    return function


async def call(
    session: Session, method: str, params: str, files: Sequence[BrowserFile], send: Callable[[str], None]
) -> str:
    """Return JSON that holds either `result` or `error`. Progress goes to `send` as JSON."""
    try:
        result = await _run(session, method, json.loads(params), files, lambda step: send(_json(step)))
        return _json({"result": result})
    except RiskInRefusedInput as error:
        # The page shows help in its own way.
        return _json({"error": {"id": error.id, "message": str(error.refusal), "safety": error.safety}})
    except InputError as error:
        return _error(error.id, str(error))
    except asyncio.CancelledError:
        return _error("cancelled", t("Cancelled."))
    except MemoryError:
        return _error(
            "out-of-memory", t("This device ran out of memory. Try fewer conversations or a computer.")
        )
    except Exception as error:
        # An exception's message may hold the person's text, so only its type and place are passed on.
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = t(
            "{error} in {file}, line {line}",
            error=type(error).__name__,
            file=place.filename.rpartition("/")[2],
            line=str(place.lineno),
        )
        return _error(
            "fault", t("Second Look hit a fault of its own ({where}). Your text is unchanged.", where=where)
        )


async def _run(
    session: Session,
    method: str,
    params: dict[str, Any],
    files: Sequence[BrowserFile],
    progress: Callable[[object], None],
) -> object:
    import_module(f"{__package__}.{method.partition('.')[0]}")
    function = _handlers[method]
    wanted = inspect.signature(function).parameters
    if "files" in wanted:
        params["files"] = [as_source(file) for file in files]
    if "progress" in wanted:
        params["progress"] = progress
    try:
        return await _settle(function(session, **params), progress)
    except ModuleNotFoundError as missing:
        if not await _provide(session, missing.name or ""):
            raise
    return await _settle(function(session, **params), progress)


async def _provide(session: Session, module: str) -> bool:
    try:
        return session.provide is not None and await session.provide(module)
    except Exception:
        message = t("The reader for this kind of file did not download. Check the connection and try again.")
        raise InputError(message, "load-failed") from None


async def _settle(result: object, progress: Callable[[object], None]) -> object:
    if inspect.isgenerator(result):
        return await _drive(result, progress)
    return await result if inspect.isawaitable(result) else result


async def _drive(steps: Generator[object, Any, object], progress: Callable[[object], None]) -> object:
    pause_at = time.monotonic() + _SLICE_SECONDS
    try:
        while True:
            step = next(steps)
            if time.monotonic() >= pause_at:
                progress(step)
                await asyncio.sleep(0)
                pause_at = time.monotonic() + _SLICE_SECONDS
    except StopIteration as end:
        return end.value
    finally:
        steps.close()


def _json(value: object) -> str:
    return to_json(value).decode()


def _error(id: str, message: str) -> str:
    return _json({"error": {"id": id, "message": message}})
