"""What leaves the page is the preview on screen, whatever the person did before."""

import random
from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.claude.story import FOUND_BY_CLAUDE, LABELS, PASTE
from tests.support import call_engine, paste, read_in_page

TOPICS = ("shed", "soup", "diary")
# Two requests, the second of which holds the last message.
TWO_PARTS = f"{PASTE}\n\n{paste(*(f'A word about paint {n}. ' * 320 for n in range(4)))}"
BUSY = {"status": 503, "json": {"error": {"id": "unavailable"}}}
NOTHING = {"json": {"findings": []}}
# A change and a press in one tick, before any new preview could be drawn.
HASTY_PRESS = """([names, retry]) => {
    const box = document.querySelector("#claude-names");
    box.value = names;
    box.dispatchEvent(new Event("input"));
    document.querySelector(retry ? "[data-notice=claude-incomplete] button" : "#send")?.click();
}"""


class Function:
    """Stands in for the site's function, and keeps each request's texts."""

    def __init__(self, page):
        self.requests, self.script, self.reply = [], [], NOTHING
        page.context.route("**/api/analyze", self.answer)

    def answer(self, route):
        if not (turns := route.request.post_data_json.get("turns")):
            return route.fulfill(json={})
        self.requests.append([turn["text"] for turn in turns])
        reply = self.script.pop(0) if self.script else self.reply
        return route.fulfill(**reply) if reply else route.abort()


def choose_files(page, texts):
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in texts.items()
    ]
    page.set_input_files("#file", files)
    at_rest(page)


def at_rest(page):
    """The worker answers in order, so a few calls outlast a preview that was under way."""
    for _ in range(2):
        page.wait_for_selector("body[data-state=done]")
        call_engine(page, "keeping.status")


def on_screen(page):
    """The text of every part, as the person could page through it."""
    at_rest(page)
    if not page.locator("#send").is_visible() or page.locator("#send").is_disabled():
        return []
    pager, parts = page.locator(".claude-pager"), []
    total = int(pager.locator("span").inner_text().split()[-1]) if pager.count() else 1
    for _ in range(total):
        parts.append(page.locator(".claude-text p[dir]").all_text_contents())
        if total > 1:
            page.get_by_role("button", name="Next part").click()
            call_engine(page, "keeping.status")
    return parts


class Person:
    def __init__(self, page, function, seed):
        self.page, self.function, self.random = page, function, random.Random(seed)
        self.retry = page.get_by_role("button", name="Retry now")
        self.sends = 0

    def open(self):
        self.page.click("#ask-claude")

    def close(self):
        if self.page.is_visible("#send"):
            self.page.get_by_role("button", name="Not now").click()

    def tick(self):
        if boxes := self.page.locator(".claude-choices input:visible").all():
            self.random.choice(boxes).click()

    def type_names(self):
        if self.page.is_visible("#send"):
            self.page.fill("#claude-names", self.random.choice(["", "Odile", "Odile, Wren"]))

    def narrow(self):
        call_engine(self.page, "conversations.narrow")
        for index in self.random.sample(range(3), self.random.choice([0, 0, 1, 2])):
            call_engine(self.page, "conversations.choose", index=index, in_view=False)
        self.page.evaluate("document.dispatchEvent(new Event('secondlook:changed'))")
        call_engine(self.page, "keeping.status")

    def send(self):
        shown, in_view = on_screen(self.page), call_engine(self.page, "claude.choices")
        self.function.script = [self.random.choice([BUSY, BUSY, BUSY, None, NOTHING])]
        self.function.reply = BUSY
        if self.retry.count() and self.random.random() < 0.5:
            self.retry.click()
        elif shown:
            self.page.evaluate("for (const _ of [1, 2]) document.querySelector('#send').click()")
        at_rest(self.page)
        sent, self.function.requests = self.function.requests, []
        assert sorted(sent) == sorted(shown[: len(sent)])
        assert {texts[0].split()[0] for texts in sent} <= {TOPICS[each["index"]] for each in in_view}
        self.sends += bool(sent)

    def press_in_haste(self):
        retry, self.function.script = self.random.random() < 0.5, [BUSY]
        self.page.evaluate(HASTY_PRESS, ["Odile, Wren", retry])
        shown = on_screen(self.page)
        sent, self.function.requests = self.function.requests, []
        assert sent in ([], shown[:1] if retry else [])
        assert "Odile" not in str(sent)


def test_over_sequences_of_actions_only_the_preview_is_sent(page):
    function, sends = Function(page), 0
    page.on("dialog", lambda dialog: dialog.accept())
    for seed in range(3):
        texts = {f"{topic}.txt": paste(f"{topic} {seed} with Odile?", "Ask Wren.") for topic in TOPICS}
        choose_files(page, texts)
        person = Person(page, function, seed)
        actions = [person.close, person.type_names, person.narrow, person.press_in_haste]
        actions += [person.open, person.tick, person.send] * 2
        for action in [person.open, person.tick, person.send, *person.random.choices(actions, k=25)]:
            action()
            at_rest(page)
            assert function.requests == []
        sends += person.sends
    assert sends >= 6


def test_a_conversation_that_is_unticked_after_a_failure_is_not_sent(page):
    function = Function(page)
    choose_files(page, {f"{topic}.txt": paste(topic, "I see.") for topic in TOPICS[1:]})
    page.click("#ask-claude")
    boxes = page.locator(".claude-choices input")
    boxes.first.check()
    boxes.last.check()
    function.script = [BUSY]
    page.click("#send")
    expect(page.locator("#notice")).to_contain_text("Nothing was sent of 1 conversation.")
    boxes.last.uncheck()
    page.get_by_role("button", name="Retry now").click()
    expect(page.locator("#notice")).to_contain_text("Claude read all 2 messages.")
    assert function.requests[1:] == [["soup", "I see."]]

    stale, fresh = (call_engine(page, "claude.preview", indexes=[0, 1], names="")["ticket"] for _ in range(2))
    function.reply = BUSY
    for ticket in (stale, fresh, fresh):
        with suppress(Error):
            call_engine(page, "claude.send", ticket=ticket)
    assert function.requests[2:] == [["diary", "I see."]]


def test_a_partial_read_is_in_sight_is_saved_and_is_not_discarded_unasked(new_page, site_url, tmp_path):
    page = new_page(viewport={"width": 390, "height": 700})
    page.goto(site_url)
    function = Function(page)
    read_in_page(page, TWO_PARTS)
    page.click("#ask-claude")
    page.fill("#claude-names", "Marguerite")
    function.script = [{"json": {"findings": LABELS}}, None]
    page.click("#send")
    outcome = page.locator("#claude p.banner")
    expect(outcome).to_contain_text(
        "Claude read messages 1 to 7 of 8. Message 8 was sent, but no full reading"
    )
    expect(outcome).to_be_in_viewport()

    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    read_in_page(page, TWO_PARTS)
    page.get_by_text("Speakers and fiction").click()
    page.locator("[data-key=swap]").click()
    assert ["discards what Claude found" in question for question in questions] == [True]
    expect(page.locator(f"[data-code={FOUND_BY_CLAUDE}]").first).to_be_visible()

    with page.expect_download() as download:
        page.click("text=Save my work")
    download.value.save_as(tmp_path / "work.json")
    page.reload()
    page.set_input_files("#file", tmp_path / "work.json")
    page.click("#ask-claude")
    expect(page.locator("#claude-names")).to_have_value("Marguerite")
    page.get_by_role("button", name="Send what is missing").click()
    expect(page.locator("#notice")).to_contain_text("Claude read all 8 messages.")
    assert function.requests[2:] == function.requests[1:2]
