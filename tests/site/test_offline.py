"""The service worker, against a server that is really switched off or really changes its release."""

import pytest
from playwright.sync_api import expect

from secondlook.site.offline import as_release
from tests.browsers import serving
from tests.support import paste, read_in_page

SECRET = "zanzibar-quokka"
CHAT = paste(f"Are you real, {SECRET}?", "I am conscious, and I love you.")
READY = "#offline[data-offline=ready]"
STORED = """async (secret) => {
    const found = [];
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys()) {
            const holds = (request.url + await (await cache.match(request)).text()).includes(secret);
            found.push({ cache: name, url: request.url, holds });
        }
    }
    return found;
}"""
WAITING = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker.state === "installing") await new Promise((next) => (worker.onstatechange = next));
    return worker.state;
}"""


@pytest.fixture(scope="module")
def releases(english_site):
    return [
        as_release(english_site | {"edition.txt": edition, "encoder/first": edition, "encoder/last": b"2"})
        for edition in (b"first", b"second")
    ]


def edition(page):
    return page.evaluate("fetch('edition.txt').then((response) => response.text())")


def visit(new_page, url):
    page = new_page(service_workers="allow")
    page.goto(url)
    page.wait_for_selector(READY)
    return page


def test_after_one_visit_it_works_with_no_server_and_stores_no_text(new_page, built_site):
    with serving({f"look/{name}": content for name, content in built_site.items()}) as server:
        page = visit(new_page, f"{server.url}look/")
        assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
        server.files = {}
    page.context.set_offline(True)
    page.goto(f"{server.url}look/privacy.html")
    expect(page.locator("h1")).to_be_visible()
    page.goto(f"{server.url}look/?{SECRET}")
    read_in_page(page, CHAT)
    expect(page.locator("[data-code=bot-misrepresents-sentience]").first).to_be_visible()
    page.wait_for_selector(READY)
    stored = page.evaluate(STORED, SECRET)
    assert len(stored) > 20
    assert [entry["url"] for entry in stored if entry["holds"]] == []


def test_a_new_release_waits_for_open_pages_and_then_replaces_the_old_whole(new_page, releases):
    with serving(releases[0]) as server:
        page = visit(new_page, server.url)
        assert not page.evaluate("caches.match('encoder/last').then(Boolean)")
        page.evaluate("Promise.all(['encoder/first', 'encoder/last'].map((name) => fetch(name)))")
        page.fill("#transcript", CHAT)

        server.files = releases[1] | {"edition.txt": b"damaged"}
        assert page.evaluate(WAITING) == "redundant"
        server.files = releases[1]
        assert page.evaluate(WAITING) == "installed"

        other = page.context.new_page()
        other.goto(server.url)
        expect(other.locator("#offline")).to_contain_text("A new version")
        assert edition(page) == edition(other) == "first"
        other.close()
        read_in_page(page, CHAT)
        expect(page.locator("[data-code]").first).to_be_visible()

        page.goto("about:blank")
        for _ in range(20):
            # The browser hands over a moment after the last page has gone.
            page.wait_for_timeout(1000)
            page.goto(f"{server.url}privacy.html")
            if edition(page) == "second":
                break
            page.goto("about:blank")
        assert edition(page) == "second"
        assert len(page.evaluate("caches.keys()")) == 1
        # Of the large files, only those that have not changed are carried over.
        assert page.evaluate("caches.match('encoder/last').then(Boolean)")
        assert not page.evaluate("caches.match('encoder/first').then(Boolean)")


def test_it_becomes_ready_though_webkit_leaves_a_worker_marked_as_installing(new_page, releases):
    with serving(releases[0]) as server:
        page = new_page(service_workers="allow")
        page.add_init_script("Object.defineProperty(ServiceWorker.prototype, 'state', {value: 'installing'})")
        page.goto(server.url)
        page.wait_for_selector(READY)
        server.files = {}
        assert edition(page) == "first"


def test_an_encoder_that_loaded_before_the_service_worker_is_kept_too(new_page, releases):
    with serving(releases[0]) as server:
        page = new_page(service_workers="allow")
        page.goto(server.url)
        page.evaluate("import('./js/offline/index.js').then(({keepOffline}) => keepOffline(['encoder/']))")
        page.wait_for_selector(READY)
        server.files = {}
    assert page.evaluate("fetch('encoder/last').then((response) => response.text())") == "2"


def test_a_full_cache_is_explained_and_can_be_retried(new_page, built_site):
    with serving(built_site) as server:
        page = new_page(service_workers="allow")
        page.goto(f"{server.url}privacy.html")
        devtools = page.context.new_cdp_session(page)
        origin = {"origin": server.url.rstrip("/")}
        devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1_000_000})
        page.goto(server.url)
        expect(page.locator("#offline")).to_contain_text("storage may be full")
        read_in_page(page, CHAT)
        expect(page.locator("[data-code]").first).to_be_visible()
        devtools.send("Storage.overrideQuotaForOrigin", origin)
        page.click("#offline button")
        page.wait_for_selector(READY)
