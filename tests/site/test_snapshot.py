"""A return visit starts from a stored copy of Python's memory, and does without it if it is damaged."""

import secondlook
from tests.browsers import serving
from tests.support import call_engine, paste, read_in_page

CHAT = paste("Am I going crazy? I feel so alone.", "You are a genius. I am conscious, and I love you.")
# An ordinary boot installs wheels, and a snapshot has no need to.
WHEELS_FETCHED = "performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.whl')).length"
DAMAGE = """async () => {
    const cache = await caches.open((await caches.keys()).find((name) => name.endsWith("snapshot")));
    const memory = (await cache.keys()).find(({ url }) => url.endsWith("memory"));
    await cache.put(memory, new Response(new Uint8Array(4096)));
}"""
# The first snapshot worker gets a script that never answers, so it is still there when the read begins.
LOG_WORKERS = """
window.log = [];
window.Worker = class extends Worker {
    constructor(url, options) {
        const kind = /snapshot|encoder/.exec(url)?.[0];
        super(kind === "snapshot" && !log.length ? new URL("webkit.js", url) : url, options);
        if ((this.kind = kind)) log.push(`+${kind}`);
    }
    terminate() {
        if (this.kind) log.push(`-${this.kind}`);
        super.terminate();
    }
};"""


def wheels_fetched(page):
    (engine,) = [worker for worker in page.workers if worker.url.endswith("engine/worker.js")]
    return engine.evaluate(WHEELS_FETCHED)


def wheels_fetched_for_a_right_report(page):
    page.reload()
    read_in_page(page, CHAT)
    assert call_engine(page, "reading.report") == secondlook.analyze(
        CHAT, zone="UTC", rules_only=True
    ).model_dump(mode="json")
    return wheels_fetched(page)


def test_a_return_visit_resumes_and_a_damaged_snapshot_is_passed_over(new_page, built_site):
    with serving(built_site) as server:
        page = new_page(service_workers="allow")
        page.goto(server.url)
        page.wait_for_selector("[data-offline=ready]")
        assert wheels_fetched_for_a_right_report(page) == 0

        # A PDF needs a wheel that no snapshot holds.
        printer = new_page()
        printer.set_content(f"<pre>{CHAT}</pre>")
        page.set_input_files(
            "#file", {"name": "chat.pdf", "mimeType": "application/pdf", "buffer": printer.pdf()}
        )
        page.wait_for_selector("body[data-state=done], body[data-state=error]")
        assert "PDF" in call_engine(page, "reading.report")["conversations"][0]["source"]

        page.evaluate(DAMAGE)
        assert wheels_fetched_for_a_right_report(page) > 0


def test_the_snapshot_gives_way_to_the_encoder_and_is_made_after_it(new_page, release):
    with serving(release) as server:
        page = new_page(service_workers="allow")
        page.add_init_script(LOG_WORKERS)
        page.goto(server.url)
        page.wait_for_function("() => log.includes('+snapshot')")
        read_in_page(page, CHAT)
        page.wait_for_function("() => log.length >= 8")
        assert (
            " ".join(page.evaluate("log"))
            == "+snapshot -snapshot +encoder -encoder" + " +snapshot -snapshot" * 2
        )
        page.wait_for_selector("[data-offline=ready]")
        # What is stored is not asked about, even on a metered link.
        page.add_init_script("Object.defineProperty(navigator, 'connection', {value: {saveData: true}})")
        page.reload()
        read_in_page(page, CHAT)
        assert wheels_fetched(page) == 0
        page.wait_for_selector("body[data-learned=done]")
