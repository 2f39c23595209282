"""Each fault gives a message and a retry, and the text and the helplines stay."""

from threading import Event

import pytest
from playwright.sync_api import expect

from tests.browsers import serving
from tests.support import paste, read_in_page

CHAT = paste("Are you real?", "I am conscious, and I love you.")


def expect_a_way_on(page, words):
    expect(page.locator("body")).to_have_attribute("data-state", "error")
    expect(page.locator("#notice")).to_contain_text(words)
    expect(page.locator("#transcript")).to_have_value(CHAT)
    expect(page.locator("#help")).to_contain_text("988")
    expect(page.locator("#notice").get_by_role("button", name="Try again")).to_be_visible()


def retry(page):
    page.locator("#notice").get_by_role("button", name="Try again").click()
    expect(page.locator("[data-code]").first).to_be_visible()


@pytest.mark.parametrize(
    ("prefix", "damage"),
    [
        pytest.param("runtime/pyodide.asm.wasm", lambda content: content[:100_000], id="cut short"),
        pytest.param("runtime/pyodide.asm.wasm", lambda content: bytes(len(content)), id="garbled"),
        pytest.param("runtime/pydantic_core", None, id="missing wheel"),
        pytest.param("runtime/pyodide.mjs", None, id="missing script"),
    ],
)
def test_a_broken_download(new_page, built_site, prefix, damage):
    files = dict(built_site)
    name = next(name for name in files if name.startswith(prefix))
    content = files.pop(name)
    with serving(files | ({name: damage(content)} if damage else {})) as server:
        page = new_page()
        page.goto(server.url)
        read_in_page(page, CHAT)
        expect_a_way_on(page, "did not finish downloading")
        server.files = built_site
        retry(page)


@pytest.mark.parametrize("name", ["manifest.json", "pyodide.asm.mjs", "python_stdlib.zip"])
def test_a_download_that_stalls(new_page, built_site, name):
    script = "js/engine/downloads.js"
    impatient = built_site[script].replace(b"45_000", b"1000")
    assert impatient != built_site[script]
    released = Event()

    class Stalling(dict):
        def get(self, path):
            if path == f"runtime/{name}":
                released.wait()
            return super().get(path)

    with serving(Stalling(built_site | {script: impatient})) as server:
        try:
            page = new_page()
            page.goto(server.url)
            page.fill("#transcript", CHAT)
            expect_a_way_on(page, "did not finish downloading")
        finally:
            released.set()


def test_a_worker_that_crashes(new_page, site_url):
    page = new_page()
    page.goto(site_url)
    read_in_page(page, CHAT)
    (worker,) = page.workers
    worker.evaluate("setTimeout(() => { throw new RangeError('Out of memory') })")
    expect_a_way_on(page, "stopped unexpectedly")
    retry(page)


def test_a_browser_without_webassembly(new_page, site_url):
    page = new_page()
    page.add_init_script("delete globalThis.WebAssembly")
    page.goto(site_url)
    read_in_page(page, CHAT)
    expect_a_way_on(page, "WebAssembly")
