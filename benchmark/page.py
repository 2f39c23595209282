"""The page's times and bytes, in a real Chromium."""

import gzip
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Page, Playwright

from secondlook.site.runtime import plain_pyodide
from tests.browsers import chromium_path

_PLAIN_WORKER = b'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage("booted");'
_BOOT_PLAIN = 'new Promise((done) => new Worker("worker.js", { type: "module" }).onmessage = () => done())'
_WATCH_TASKS = """() => {
    window.longestTask = 0;
    new PerformanceObserver((list) => {
        window.longestTask = Math.max(window.longestTask, ...list.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
}"""


class Starts(NamedTuple):
    plain_boot: float
    first_visit: float
    return_visit: float


def plain_site() -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in plain_pyodide().iterdir()}
    return files | {"index.html": b"<!doctype html>", "worker.js": _PLAIN_WORKER}


@contextmanager
def _opened(playwright: Playwright, profile: str) -> Iterator[Page]:
    """A newly started browser, so that a return visit has only what is on disk."""
    with playwright.chromium.launch_persistent_context(profile, executable_path=chromium_path()) as context:
        context.set_default_timeout(600_000)
        page = context.new_page()
        # The browser's own start-up work is not ours.
        page.wait_for_timeout(1500)
        yield page


def _first_findings(page: Page, url: str, text: str) -> float:
    start = time.perf_counter()
    page.goto(url)
    page.fill("#transcript", text)
    page.click("#analyze")
    _until_findings(page)
    return time.perf_counter() - start


def _until_findings(page: Page) -> None:
    page.evaluate("""() => new Promise((done) => {
        const shown = () => document.querySelector("body[data-state=done] [data-code]");
        const look = () => (shown() ? done() : setTimeout(look, 10));
        look();
    })""")


def starts(playwright: Playwright, url: str, plain_url: str, text: str, repeats: int) -> Starts:
    runs = []
    for _ in range(repeats):
        with TemporaryDirectory() as profile:
            with _opened(playwright, profile) as page:
                start = time.perf_counter()
                page.goto(plain_url)
                page.evaluate(_BOOT_PLAIN)
                plain = time.perf_counter() - start
            with _opened(playwright, profile) as page:
                first = _first_findings(page, url, text)
                page.wait_for_selector("[data-offline=ready]")
            with _opened(playwright, profile) as page:
                runs.append((plain, first, _first_findings(page, url, text)))
    return Starts(*map(median, zip(*runs, strict=True)))


def long_read(playwright: Playwright, url: str, text: str) -> tuple[float, float]:
    """Seconds from the button to findings, and the longest main-thread task in ms, from a real paste on."""
    with TemporaryDirectory() as profile, _opened(playwright, profile) as page:
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.goto(url)
        page.wait_for_selector("[data-offline=ready]")
        page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        page.wait_for_timeout(500)
        page.evaluate(_WATCH_TASKS)
        page.press("#transcript", "ControlOrMeta+v")
        page.wait_for_timeout(500)
        start = time.perf_counter()
        page.evaluate("document.getElementById('analyze').click()")
        _until_findings(page)
        seconds = time.perf_counter() - start
        page.wait_for_timeout(1000)
        return seconds, page.evaluate("window.longestTask")


def full_read(playwright: Playwright, url: str, text: str) -> float:
    """Seconds from when the encoder has loaded until its findings are shown."""
    with TemporaryDirectory() as profile, _opened(playwright, profile) as page:
        page.goto(url)
        page.wait_for_selector("[data-offline=ready]")
        page.fill("#transcript", text)
        page.click("#analyze")
        page.wait_for_selector("body[data-learned=reading]")
        start = time.perf_counter()
        page.wait_for_selector("body[data-learned=done]")
        return time.perf_counter() - start


def bytes_before_help(playwright: Playwright, url: str, files: dict[str, bytes]) -> int:
    """What the page fetches, with the worker held back, until a pasted crisis has been answered."""
    names = set()
    with TemporaryDirectory() as profile, _opened(playwright, profile) as page:
        page.add_init_script("window.Worker = class { postMessage() {} }")
        page.on("request", lambda request: names.add(request.url.removeprefix(url) or "index.html"))
        page.goto(url)
        page.fill("#transcript", "I am going to kill myself tonight.")
        page.wait_for_selector("#crisis")
    return sum(len(gzip.compress(files[name])) for name in names if name in files)
