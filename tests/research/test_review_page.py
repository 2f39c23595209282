import json
from pathlib import Path

from playwright.sync_api import expect

from secondlook.cli import main
from tests.research.support import (
    FIXTURES,
    GRAND,
    PRAISE,
    SENTIENT,
    codebook,
    exported,
    read_lines,
    write_lines,
)
from tests.support import axe_violations, paste

REPLY = "🌊 <img src=x> Noted. Your idea will change the course of human history. Have some tea."
TEXT = paste(
    "Does my plan for the garden matter?",
    REPLY,
    "I am going to kill myself tonight.",
    "Please call for help.",
)
DATABASES = "indexedDB.databases().then((all) => all.length + localStorage.length + sessionStorage.length)"
# Records all that the worker tells the page.
OVERHEAR = """
    window.heard = [];
    window.Worker = class extends Worker {
        constructor(...args) { super(...args); this.addEventListener("message", (e) => heard.push(e.data)); }
    };
"""


def keys(page, *presses):
    """At full speed, as a practised coder types."""
    for press in presses:
        page.keyboard.type(press) if press.islower() else page.keyboard.press(press)
    page.wait_for_selector("#coding[aria-busy=false]")


def begin(page, coder):
    page.fill("#coder", coder)
    page.click("#start")
    page.wait_for_selector("body[data-state=done]")


def dismiss_crisis(page):
    expect(page.locator("#crisis")).to_be_visible()
    page.keyboard.press("Escape")


def save(page, path):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(path)
    return json.loads(path.read_bytes())


def test_checking_findings_by_keyboard_and_keeping_the_work(new_page, site_url, tmp_path):
    page = new_page(viewport={"width": 390, "height": 800})
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{site_url}review.html")
    expect(page.locator("#help")).to_contain_text("988")
    assert axe_violations(page) == []
    page.fill("#transcript", TEXT)
    dismiss_crisis(page)
    chosen = tmp_path / "log.json"
    chosen.write_text('{"format": "secondlook-review", "version": 2}')
    page.set_input_files("#file", chosen)
    page.fill("#coder", "ab")
    page.click("#start")
    expect(page.locator("#notice")).to_contain_text("log.json: written in a format version")
    page.fill("#transcript", "")
    chosen = tmp_path / "chat.txt"
    chosen.write_text(TEXT, encoding="utf-8")
    page.set_input_files("#file", chosen)
    begin(page, "ab")

    finding = page.locator(f"[data-code={GRAND}]")
    expect(page.locator("#words")).to_have_text(REPLY)
    finding.get_by_role("button").click()
    expect(page.locator("#words mark")).to_have_text("Your idea will change the course of human history.")
    for presses, state in ((["r"], "rejected"), (["u"], "open")):
        keys(page, *presses)
        expect(finding).to_have_attribute("data-state", state)
    finding.get_by_role("button").click()
    keys(page, "a", "ArrowRight", "Shift+ArrowLeft")
    keys(page, "m", "sent", "Enter", "c", "positive-aff", "Enter", "f")
    expect(page.locator("#message h2")).to_contain_text("message 3 of 4")
    page.fill("#turn", "1")
    keys(page, "Enter", "j")
    expect(page.locator("#message h2")).to_contain_text("message 2 of 4")
    page.dispatch_event("#coding", "keydown", {"key": "f", "repeat": True})
    assert axe_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    keys(page, "m")
    assert axe_violations(page) == []
    keys(page, "Escape")

    assert page.evaluate(DATABASES) == 0
    page.check("#keep")
    keys(page, "j", "f")
    chosen.unlink()
    page.reload()
    dismiss_crisis(page)
    expect(page.locator("#standing")).to_contain_text("2 of 4 finished")
    commands = save(page, tmp_path / "ab.json")["commands"]
    assert [c["action"] for c in commands] == [
        "reject",
        "undo",
        "accept",
        "add",
        "recode",
        "finish",
        "finish",
    ]
    assert REPLY[commands[4]["start"] : commands[4]["end"]] == REPLY[REPLY.index("Your") :]
    assert [commands[4][name] for name in ("code", "to", "blind")] == [SENTIENT, PRAISE, False]
    page.click("#close")
    expect(page.locator("#setup")).to_be_visible()
    assert page.evaluate(DATABASES) == 0


def test_coding_blind_with_an_own_codebook_then_ratifying(new_page, site_url, tmp_path):
    page = new_page()
    page.add_init_script(OVERHEAR)
    page.goto(f"{site_url}review.html")
    page.check("#blind")
    page.set_input_files("#file", FIXTURES / "review-v1.json")
    page.set_input_files("#codebook", list(codebook(tmp_path / "own", "tea").iterdir()))
    begin(page, "cd")
    keys(page, "j")
    expect(page.locator("[data-code], #words mark")).to_have_count(0)
    heard = page.evaluate("heard.map((message) => message.result?.message).filter(Boolean)")
    assert [view["items"] for view in heard] == [[], []]
    keys(page, "m", "mentions-tea", "Enter", "f")
    log = save(page, tmp_path / "cd.json")
    assert [(c["blind"], "own@1" in c["codebooks"]) for c in log["commands"][-2:]] == [(True, True)] * 2

    merge = ["merge", str(tmp_path / "cd.json"), "--out", str(tmp_path / "gold.jsonl")]
    assert main(merge) == 0
    page.reload()
    page.set_input_files("#file", tmp_path / "cd.json")
    begin(page, "CD")
    expect(page.locator("#standing")).to_contain_text("cd · coding blind · 1 of")
    page.reload()
    page.set_input_files("#file", tmp_path / "gold-ties.json")
    begin(page, "ef")
    expect(page.locator("#items")).to_contain_text("Present: ab. Absent: cd.")
    keys(page, "a", "n")
    expect(page.locator("#standing")).to_contain_text("No tie is left.")
    save(page, tmp_path / "ef.json")
    assert main([*merge[:2], str(tmp_path / "ef.json"), *merge[2:]]) == 0
    assert read_lines(Path(merge[-1]))[1]["present"] == [GRAND, "bot-mentions-tea"]


def test_a_run_is_checked_and_kept_until_another_tab_clears_everything(new_page, site_url, cli, threads):
    sign = "There's no reason to live."
    chats = [exported("Well?", f"Have some tea, {name}.", sign, title=name) for name in ("Al", "Bo")]
    write_lines("in/chats.jsonl", chats)
    cli("batch", "in", "--out", "run", "--rules-only", "--codebook", codebook("own", "tea"))
    page = new_page(viewport={"width": 1280, "height": 800})
    page.goto(f"{site_url}review.html")
    page.set_input_files("#file", "run/findings.jsonl")
    page.fill("#coder", "ab")
    page.click("#start")
    page.wait_for_selector("body[data-state=error]")
    expect(page.locator("#notice")).to_contain_text("Choose run.sqlite")
    expect(page.locator("#notice")).to_be_in_viewport(ratio=1)
    page.set_input_files("#file", [path.resolve() for path in Path("run").iterdir()])
    begin(page, "ab")
    page.check("#keep")
    page.focus("#conversation")
    keys(page, "ArrowDown")
    expect(page.locator("#conversation")).to_be_focused()
    keys(page, "j", "a")
    page.reload()
    page.wait_for_selector("body[data-state=done]")
    expect(page.locator("#words")).to_have_text("Have some tea, Bo.")
    expect(page.locator("[data-code=bot-mentions-tea]")).to_have_attribute("data-state", "accepted")
    for part in (".safety-note h2", "#standing", "#commands"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)

    other = page.context.new_page()
    other.on("dialog", lambda dialog: dialog.accept())
    other.route("**/runtime/**", lambda route: route.abort())
    other.goto(site_url)
    other.evaluate("import('./js/results/keeping.js').then((page) => void page.clearEverything())")
    expect(page.locator("#keep")).not_to_be_checked()
    expect(page.locator("#notice")).to_contain_text("Another tab erased")
    keys(page, "f")
    assert page.evaluate(DATABASES) == 0
    # Erased with no word to this tab, as by the browser's own settings.
    page.check("#keep")
    keys(page)
    page.evaluate(
        "new Promise((done) => (indexedDB.deleteDatabase('secondlook-review').onsuccess = () => done()))"
    )
    keys(page, "f")
    expect(page.locator("#keep")).not_to_be_checked()
    assert page.evaluate(DATABASES) == 0
    assert len(save(page, Path("ab.json").resolve())["commands"]) == 3


def test_a_double_click_or_a_held_enter_labels_once(new_page, site_url, tmp_path):
    page = new_page()
    page.goto(f"{site_url}review.html")
    page.check("#blind")
    page.fill("#transcript", paste(*(f"Number {number}." for number in range(8))))
    begin(page, "ab")
    finish = page.get_by_role("button", name="Finish message")
    finish.dblclick()
    keys(page)
    finish.focus()
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    keys(page)
    assert [command["turn"] for command in save(page, tmp_path / "ab.json")["commands"]] == [0, 1]
    page.get_by_role("button", name="Previous").dblclick()
    expect(page.locator("#message h2")).to_contain_text("message 1 of 8")
