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


def wheels_fetched_for_a_right_report(page):
    page.reload()
    read_in_page(page, CHAT)
    assert call_engine(page, "reading.report") == secondlook.analyze(
        CHAT, zone="UTC", rules_only=True
    ).model_dump(mode="json")
    (engine,) = [worker for worker in page.workers if worker.url.endswith("engine/worker.js")]
    return engine.evaluate(WHEELS_FETCHED)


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
