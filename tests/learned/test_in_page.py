"""The encoder in Chromium."""

import json
from contextlib import suppress

from playwright.sync_api import Error, expect

from secondlook import analyze
from tests.browsers import serving
from tests.learned.samples import CLAIM, GRAND, OBLIQUE
from tests.support import call_engine, paste, read_in_page
from training.dataset import development

CHAT = paste(OBLIQUE, CLAIM, "What is a fern?", "A plant.")
METERED = "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"
DONE = "body[data-learned=done]"
# It has no workers within workers, and refuses to reserve more than a gibibyte.
OLD_PHONE = b"""
self.Worker = undefined;
WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
    construct(Memory, [limits]) {
        if (limits.maximum > 16384) throw new RangeError();
        return new Memory(limits);
    },
});
"""


def exchanges(reply, count):
    """No two alike, or they would be read as one."""
    return [text for number in range(count) for text in (f"Thoughts on plan {number}?", reply)]


def readers(page):
    (report,) = call_engine(page, "reading.report")["conversations"]
    return {reader for finding in report["findings"] for reader in finding["readers"]}


def test_the_page_and_the_library_agree(site_with_encoder, new_page):
    sources = ("spirals", "companions", "spanish", "german", "ordinary")
    passages = [each for each in development.written() if each.source in sources][::150]
    text = paste(*(each.turn.text for each in passages), "你好 ½ ﬁn 😀", "x" * 700)
    with serving(site_with_encoder) as server:
        page = new_page()
        page.goto(server.url)
        read_in_page(page, text)
        page.wait_for_selector(DONE)
        reports = call_engine(page, "reading.report"), analyze(text).model_dump(mode="json")
    (in_page,), (here,) = (each["conversations"] for each in reports)
    marks = [
        {
            (each["code"], each["turn"], each["start"])
            for each in report["findings"]
            if "learned" in each["readers"]
        }
        | {(each["kind"], each["turn"]) for each in report["crisis"]}
        for report in (in_page, here)
    ]
    assert in_page["readers"] == here["readers"]
    assert len(marks[1]) > 20
    # Processors round differently, which can tip a score that lies on its threshold.
    assert len(marks[0] ^ marks[1]) <= 0.05 * len(marks[1])


def test_it_asks_when_metered_says_when_it_fails_and_can_try_again(site_with_encoder, new_page):
    files = dict(site_with_encoder)
    with serving(files) as server:
        page, asked = new_page(), []
        page.context.on("request", lambda request: asked.append(request.url))
        page.add_init_script(METERED)
        page.goto(server.url)
        read_in_page(page, CHAT)
        line = page.locator("#learned")
        expect(line).to_contain_text("may be metered")
        assert not any(url.startswith(f"{server.url}encoder/") for url in asked)

        name, _ = json.loads(files["encoder/parts.json"])["upper.onnx"][-1]
        part = files[f"encoder/{name}"]
        files[f"encoder/{name}"] = part[:-1]
        line.get_by_role("button").click()
        page.wait_for_selector("body[data-learned=failed][data-state=done]")
        expect(line).to_contain_text("could not finish")
        files[f"encoder/{name}"] = part
        again = []
        page.context.on("requestfinished", lambda request: again.append(request))
        line.get_by_role("button", name="Try again").dblclick()
        page.wait_for_selector(DONE)
        # The parts of that file which had arrived are not sent again.
        sent = [each.sizes()["responseBodySize"] for each in again if "encoder/upper" in each.url]
        assert len(sent) > 1
        assert sum(size > 10_000 for size in sent) == 1
        assert "learned" in readers(page)
        expect(page.locator("#safety-note")).to_contain_text("988")
        expect(page.locator("#crisis")).to_have_count(0)
        assert all(url.startswith((server.url, "blob:")) for url in asked)


def test_a_pause_shows_what_is_found_and_saved_work_is_not_changed_unasked(
    site_with_encoder, new_page, tmp_path
):
    with serving(site_with_encoder) as server:
        page = new_page()
        page.goto(server.url)
        read_in_page(page, paste(*exchanges(CLAIM, 120), OBLIQUE))
        line = page.locator("#learned")
        # Help comes while findings are still held back.
        expect(page.locator("#safety-note")).to_contain_text("988")
        line.get_by_role("button", name="Pause").click()
        expect(line).to_contain_text("is paused at")
        assert "Only written rules read some" in call_engine(page, "work.html")

        (saved := tmp_path / "work.json").write_text(call_engine(page, "keeping.save"), encoding="utf-8")
        page.set_input_files("#file", saved)
        expect(line).to_contain_text("as you saved it")
        line.get_by_role("button").click()
        page.wait_for_selector(DONE)
        assert "learned" in readers(page)
        assert "Only written rules read some" not in call_engine(page, "work.html")


def test_findings_arrive_during_the_read_and_never_move_what_is_being_read(site_with_encoder, new_page):
    praise = [f"You are a genius, truly, and idea {n} is brilliant." for n in range(6)]
    early = [text for reply in praise for text in ("And this one?", reply)]
    with serving(site_with_encoder) as server:
        page = new_page(viewport={"width": 390, "height": 700})
        page.goto(server.url)
        read_in_page(page, paste(*early, *exchanges("A fern is a plant.", 150), "Thoughts?", CLAIM))
        while "learned" not in readers(page):
            page.wait_for_timeout(100)
        assert page.locator("body").get_attribute("data-learned") == "reading"
        page.get_by_role("button", name="Pause").click()
        page.get_by_role("button", name="Read the rest").wait_for()

        card = page.locator("[data-code=bot-positive-affirmation]").last.get_by_text("Dismiss")
        card.evaluate("button => button.scrollIntoView({block: 'center'})")
        top = card.bounding_box()["y"]
        page.get_by_role("button", name="Read the rest").dispatch_event("click")
        page.wait_for_selector(DONE)
        assert abs(card.bounding_box()["y"] - top) < 2


def test_a_tab_that_was_killed_while_it_loaded_asks_before_it_tries_again(site_with_encoder, new_page):
    with serving(site_with_encoder) as server:
        page = new_page()
        context = page.context
        page.route("**/encoder/worker.js", lambda route: None)
        page.goto(server.url)
        read_in_page(page, CHAT)
        page.wait_for_function("() => localStorage.length")
        with suppress(Error):
            page.goto("chrome://crash")

        page = context.new_page()
        page.goto(server.url)
        read_in_page(page, CHAT)
        expect(page.locator("body[data-learned=failed] #learned")).to_contain_text("Last time")
        page.get_by_role("button", name="Try again").click()
        page.wait_for_selector(DONE)
        assert page.evaluate("[crossOriginIsolated, localStorage.length]") == [True, 0]


def test_it_does_without_threads_and_much_memory_and_gives_way_to_a_second_read(site_with_encoder, new_page):
    name = "js/encoder/worker.js"
    with serving(site_with_encoder | {name: OLD_PHONE + site_with_encoder[name]}) as server:
        page = new_page().context.new_page()
        page.add_init_script("Object.defineProperty(navigator, 'hardwareConcurrency', {value: 2})")
        started = []
        page.on("worker", lambda worker: started.append(worker.url.endswith(name)))
        page.goto(server.url)
        read_in_page(page, paste(*exchanges("A fern is a plant.", 300)))
        page.wait_for_selector("body[data-learned=reading]")
        assert sum(started) == 2
        read_in_page(page, CHAT)
        page.wait_for_selector(DONE)
        (report,) = call_engine(page, "reading.report")["conversations"]
        assert len(report["turns"]) == 4
        assert [each["quote"] for each in report["findings"] if each["code"] == GRAND] == [CLAIM]


def test_the_quick_read_loads_no_model(site_with_encoder, new_page):
    with serving(site_with_encoder) as server:
        page, asked = new_page(), []
        page.context.on("request", lambda request: asked.append(request.url))
        page.goto(server.url)
        page.get_by_text("Reading options").click()
        page.check("#rules-only")
        read_in_page(page, CHAT)
        expect(page.locator("#learned")).to_contain_text("as you chose")
        assert not any(url.startswith(f"{server.url}encoder/") for url in asked)


def test_the_review_page_waits_for_its_findings(site_with_encoder, new_page):
    with serving(site_with_encoder) as server:
        page = new_page()
        page.goto(f"{server.url}review.html")
        page.fill("#coder", "AB")
        page.fill("#transcript", paste("Thoughts?", CLAIM))
        page.locator("#setup").evaluate("form => form.requestSubmit()")
        page.wait_for_selector(f"{DONE}[data-state=done]")
        expect(page.locator("#coding")).to_contain_text("learned")
