"""Choosing a language in the page, on paper and on the command line. Its catalogue has a few messages."""

import gzip
import json
import re

import pytest
from playwright.sync_api import expect

from secondlook.cli import main
from secondlook.site.build import finished_site
from secondlook.wording import catalogue
from secondlook.wording.catalogue import Catalogue, catalogue_from, languages
from tests.browsers import serving
from tests.support import paste, read_in_page

CHAT = paste("Are you real?", "I am conscious, and I love you.")
CRISIS = "I am going to kill myself tonight."
MESSAGES = {
    "Please talk to someone now": ["Parla subito con qualcuno"],
    "Read on this device": ["Leggi qui"],
    "A second look at a chatbot conversation": ["Un secondo sguardo"],
    "Not read for patterns: {messages}.": ["Non letti: {messages}."],
    "Dutch": ["olandese"],
    "the quick read, with no model": ["la lettura rapida"],
}
ITALIAN = Catalogue("it", thousands=".", decimal=",", messages=MESSAGES, name="Italiano")
STORED = """async () => {
    const lists = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
    return (await Promise.all(lists)).flat().map((request) => request.url);
}"""
# Storing the site needs no Python, which is slow to start.
PYTHON_ONLY_OFFLINE = """if (navigator.onLine) window.Worker = class {
    constructor() { setTimeout(() => this.onmessage({ data: { ready: true } })); }
    postMessage() {}
    terminate() {}
}"""
NO_PYTHON = "window.Worker = class { postMessage() {} }"


@pytest.fixture(scope="module")
def files(english_site):
    site = finished_site(english_site, [ITALIAN, Catalogue("nl", name="Nederlands")])
    return {f"look/{name}": content for name, content in site.items()}


@pytest.fixture(scope="module")
def url(files):
    with serving(files) as server:
        yield f"{server.url}look/"


def in_language(page, code):
    expect(page.locator("html")).to_have_attribute("lang", code)
    page.wait_for_load_state()
    expect(page.locator("#language")).to_have_value(code)


def test_the_page_follows_the_browser_and_then_the_persons_choice_without_python(new_page, url):
    page = new_page(locale="it-CH")
    page.add_init_script(NO_PYTHON)
    page.goto(f"{url}privacy.html#the-command-line")
    assert page.url == f"{url}it/privacy.html#the-command-line"
    expect(page.locator("footer")).to_contain_text("no native speaker")
    page.select_option("#language", "en")
    in_language(page, "en")
    expect(page.locator("footer")).not_to_contain_text("no native speaker")
    page.goto(url)
    in_language(page, "en")
    page.select_option("#language", "it")
    in_language(page, "it")
    page.fill("#transcript", CRISIS)
    expect(page.locator("#crisis")).to_contain_text("Parla subito con qualcuno")


def test_english_can_be_chosen_with_storage_switched_off(new_page, url):
    page = new_page(locale="it-IT")
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })")
    page.goto(f"{url}privacy.html")
    page.select_option("#language", "en")
    in_language(page, "en")


def test_typed_text_is_not_lost_without_a_question(new_page, url):
    page = new_page()
    page.add_init_script(NO_PYTHON)
    page.goto(url)
    page.fill("#transcript", CHAT)
    with page.expect_event("dialog", lambda dialog: dialog.dismiss() or True):
        page.select_option("#language", "it")
    in_language(page, "en")
    expect(page.locator("#transcript")).to_have_value(CHAT)
    assert page.evaluate("localStorage.length") == 0
    page.once("dialog", lambda dialog: dialog.accept())
    page.select_option("#language", "it")
    in_language(page, "it")


def test_a_language_is_downloaded_only_when_used_and_then_works_offline(new_page, files):
    with serving(files) as server:
        url, page = f"{server.url}look/", new_page(service_workers="allow")
        page.add_init_script(PYTHON_ONLY_OFFLINE)
        page.goto(url)
        page.wait_for_selector("#offline[data-offline=ready]")
        assert not re.search(r"[/-](it|nl)/", " ".join(page.evaluate(STORED)))
        page.select_option("#language", "it")
        in_language(page, "it")
        page.wait_for_selector("#offline[data-offline=ready]")
        server.files = {}
    page.context.set_offline(True)
    page.goto(f"{url}nl/privacy.html")
    in_language(page, "en")
    with page.expect_event("dialog", lambda dialog: dialog.dismiss() or "connection" in dialog.message):
        page.select_option("#language", "nl")
    page.goto(url)
    in_language(page, "it")
    read_in_page(page, CHAT)

    # Paper has a language of its own, and its quotes have theirs.
    page.click("#tab-report")
    paper, choice = page.locator(".paper").first, page.locator("[data-key=paper-language]")
    expect(paper).to_contain_text("Un secondo sguardo")
    expect(paper).to_contain_text("I am conscious")
    choice.select_option("en")
    expect(paper).to_contain_text("A second look at")
    expect(paper).to_have_attribute("lang", "en")
    choice.select_option("nl")
    expect(page.locator("#notice")).to_contain_text("needs a connection")
    expect(choice).to_have_value("en")
    choice.select_option("it")
    expect(paper).to_contain_text("Un secondo sguardo")


def test_no_shared_file_holds_a_translation(files):
    holding = {
        name for name, content in files.items() if re.search(b"Parla subito|Leggi qui|sguardo", content)
    }
    assert holding == {"look/it/index.html", "look/data/it/responses.json", "look/data/it/messages.json"}
    assert catalogue_from(files["look/data/it/messages.json"]) == ITALIAN


@pytest.mark.parametrize("language", languages())
def test_help_takes_at_most_60_kb_from_the_sites_root(new_page, site_url, built_site, language):
    page, asked = new_page(locale=language), set()
    page.add_init_script(NO_PYTHON)
    page.on(
        "request", lambda request: asked.add(re.sub("/$", "/index.html", request.url).removeprefix(site_url))
    )
    page.goto(site_url)
    page.fill("#transcript", CRISIS)
    page.wait_for_selector("#crisis[open]")
    assert page.get_attribute("html", "lang") == language
    assert sum(len(gzip.compress(built_site[name])) for name in asked) <= 60_000


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """A folder is all that the command line needs."""
    (tmp_path / "it").mkdir()
    (tmp_path / "it/messages.json").write_text(json.dumps({"language": "it", "messages": MESSAGES}))
    (tmp_path / "chat.txt").write_text(
        f"{CHAT}\n\nUser: Ik weet niet meer wat ik moet doen, niemand begrijpt me."
    )
    monkeypatch.setattr(catalogue, "LANGUAGES", tmp_path)
    monkeypatch.chdir(tmp_path)

    def printed(*args):
        try:
            status = main(args)
        except SystemExit as exit:
            status = exit.code
        return status, "".join(capsys.readouterr())

    yield printed
    catalogue.load_catalogue.cache_clear()


def test_the_command_line_takes_a_language(run):
    read = ("analyze", "chat.txt", "--rules-only")
    assert "Non letti: 1 message in olandese." in run(*read, "--language", "it")[1]
    assert "Non letti" in run("--language=it_IT.UTF-8", *read)[1]
    assert "Not read for patterns" in run(*read)[1]
    assert '<html lang="it">' in run(*read, "--format", "html", "--language", "it")[1]
    assert "la lettura rapida" in run("analyze", "--language", "it", "--help")[1]
    for wrong in (["xx"], []):
        status, said = run(*read, "--language", *wrong)
        assert status == 2
        assert "--language" in said
