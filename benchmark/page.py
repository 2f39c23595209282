"""The page's times and bytes, in a real Chromium."""

import gzip
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from secondlook.site.build import site_files
from secondlook.site.runtime import plain_pyodide
from secondlook.wording.catalogue import ENGLISH, languages
from tests.browsers import chromium_path, serving

from . import processes
from .command_line import cost_of
from .table import MILLION, Row, ratio
from .text import conversation

_PASTE_WORDS, _FULL_READ_WORDS = 1500, 20_000
_site = cache(site_files)
_PLAIN_WORKER = b'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage("booted");'
_BOOT_PLAIN = 'new Promise((done) => new Worker("worker.js", { type: "module" }).onmessage = () => done())'
_WATCH_TASKS = """() => {
    window.longestTask = 0;
    new PerformanceObserver((list) => {
        window.longestTask = Math.max(window.longestTask, ...list.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
}"""


def _plain_site() -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in plain_pyodide().iterdir()}
    return files | {"index.html": b"<!doctype html>", "worker.js": _PLAIN_WORKER}


@contextmanager
def _opened(profile: str = "") -> Iterator[Page]:
    """A newly started browser, so that a return visit has only what is on disk."""
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(profile, executable_path=chromium_path()) as context,
    ):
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


def starts() -> Iterator[Row]:
    runs, text = [], conversation(_PASTE_WORDS)
    with serving(_site()) as site, serving(_plain_site()) as plain:
        for _ in range(3):
            with TemporaryDirectory() as profile:
                with _opened(profile) as page:
                    start = time.perf_counter()
                    page.goto(plain.url)
                    page.evaluate(_BOOT_PLAIN)
                    boot = time.perf_counter() - start
                with _opened(profile) as page:
                    first = _first_findings(page, site.url, text)
                    page.wait_for_selector("[data-offline=ready]")
                    page.wait_for_selector("body[data-learned=done]")
                with _opened(profile) as page:
                    runs.append((boot, first, _first_findings(page, site.url, text)))
    boot, first, again = map(median, zip(*runs, strict=True))
    yield "First findings on a first visit, against a bare Pyodide boot", "1.2 times", ratio(first, boot)
    yield "The same on a return visit", "0.4 times", ratio(again, boot)


def _copy(page: Page, url: str, text: str) -> None:
    """From another tab, since handing the text over takes memory that a person's paste does not."""
    with page.context.new_page() as other:
        other.goto(f"{url}encoder/parts.json")
        other.evaluate("(text) => navigator.clipboard.writeText(text)", text)


def quick_read() -> Iterator[Row]:
    """From a real paste on, and into the encoder's read."""
    with serving(_site()) as site, _opened() as page:
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.goto(site.url)
        page.wait_for_selector("[data-offline=ready]")
        _copy(page, site.url, conversation(MILLION))
        page.wait_for_timeout(500)
        page.evaluate(_WATCH_TASKS)
        page.press("#transcript", "ControlOrMeta+v")
        page.wait_for_timeout(500)
        start = time.perf_counter()
        page.evaluate("document.getElementById('analyze').click()")
        _until_findings(page)
        seconds = time.perf_counter() - start
        # Chromium resets the peak now and then, so it is read often.
        peak = 0
        for _ in range(140):
            peak = max(peak, processes.peak_of_the_tab())
            page.wait_for_timeout(250)
        page.wait_for_selector("body[data-learned=reading]")
        task = page.evaluate("window.longestTask")
    measured = ratio(seconds, cost_of(MILLION).seconds)
    yield "A million words by rules in the page, against the command line", "4 times", measured
    yield (
        "The page's peak memory, up to 35 s after those findings, as the encoder reads",
        "700 MB",
        f"{peak / MILLION:.0f} MB",
    )
    yield "Longest main-thread task in that time", "100 ms", f"{task:.0f} ms" if task else "under 50 ms"


def _encoder_seconds(page: Page) -> float:
    """From when it has loaded until its findings are shown."""
    page.wait_for_selector("body[data-learned=reading]")
    start = time.perf_counter()
    page.wait_for_selector("body[data-learned=done]")
    return time.perf_counter() - start


def full_read() -> Iterator[Row]:
    with serving(_site()) as site, _opened() as page:
        page.goto(site.url)
        page.wait_for_selector("[data-offline=ready]")
        page.fill("#transcript", conversation(_FULL_READ_WORDS))
        page.click("#analyze")
        seconds = _encoder_seconds(page)
    measured = ratio(seconds, cost_of(_FULL_READ_WORDS, full=True).seconds)
    yield "The full read, 20,000 words, in the page against the command line", "6 times", measured


def slowed() -> Iterator[Row]:
    with serving(_site()) as site, _opened() as page, processes.slowed(4):
        start = time.perf_counter()
        first = _first_findings(page, site.url, conversation(_PASTE_WORDS))
        page.wait_for_selector("body[data-learned=done]")
        whole = time.perf_counter() - start
    measured = f"{first:.0f} s to first findings, {whole:.0f} s to the encoder's"
    yield "A first visit with 1,500 words, at a quarter of the speed", "", measured


def _bytes_before_help(url: str, language: str) -> int:
    """What the page fetches, with the worker held back, until a pasted crisis has been answered."""
    names = set()
    folder = "" if language == ENGLISH.language else f"{language}/"
    with _opened() as page:
        page.add_init_script("window.Worker = class { postMessage() {} }")
        page.on("request", lambda request: names.add(request.url.removeprefix(url)))
        page.goto(url + folder)
        page.fill("#transcript", "I am going to kill myself tonight.")
        page.wait_for_selector("#crisis")
    return sum(_gzipped(name) for name in {*names, f"{folder}index.html"} if name in _site())


def _gzipped(name: str) -> int:
    return len(gzip.compress(_site()[name], 6))


def downloads() -> Iterator[Row]:
    with serving(_site()) as site:
        sizes = [f"{code} {_bytes_before_help(site.url, code) / 1000:.1f}" for code in languages()]
    yield "Bytes before one can paste and get help", "60 KB", f"{', '.join(sizes)} KB"
    size = sum(_gzipped(name) for name in _site() if name.startswith("encoder/"))
    yield "The encoder's download, with its runtime", "40 MB", f"{size / MILLION:.1f} MB"
