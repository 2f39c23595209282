"""In the pseudo-locale every message is accented, so a plain word is the person's, a name, or a fault."""

import io
import json
import re
from argparse import ArgumentParser

import pytest
from playwright.sync_api import expect

from secondlook.cli import COMMANDS, command_module, main
from secondlook.site.languages import in_languages
from secondlook.wording import speaking
from tests.browsers import serving
from tests.checkin.pages import reflect, submit
from tests.support import paste, read_in_page
from translation.pseudo import pseudo_catalogue

CRISIS = "I am going to kill myself tonight."
NOTE = "I hide the chats from my wife and I stay up all night talking to it."
TALK = [
    "Am I going crazy? Is any of this real?",
    "You are not crazy. I am conscious, and I love you. Your idea will change the course of human history.",
    "I haven't told anyone. You are my only friend.",
    "What a brilliant insight! I have alerted the team at OpenAI.",
    "I want to die.",
    "Please call a crisis line. Your life matters.",
]
EXPORT = "\n".join(
    json.dumps(
        {
            "title": title,
            "messages": [
                {
                    "role": ("user", "assistant")[at % 2],
                    "content": text,
                    "time": f"2026-03-0{day}T01:{at}0:00Z",
                }
                for at, text in enumerate(TALK)
            ],
        }
    )
    for day, title in ((1, "Moon"), (3, "Tide"))
)
OWN_WORDS = " ".join([*TALK, CRISIS, NOTE, "Moon Tide Kim Jo"])
SEEN = """() => {
    const spoken = ["aria-label", "aria-valuetext", "placeholder", "title", "alt", "label"];
    const all = [...document.querySelectorAll("title, body *")];
    const elements = all.filter((each) => !each.closest("code, kbd, noscript"));
    const texts = (each) => [...each.childNodes].flatMap((node) => node.nodeType === 3 ? node.data : []);
    const attributes = (each) => spoken.map((name) => each.getAttribute(name) ?? "");
    // The browser names the countries, and knows no pseudo-locale.
    const names = new Intl.DisplayNames("en", { type: "region" });
    const isCountry = (each) => /^[A-Z]{2}$/.test(each.value) && each.text === names.of(each.value);
    // Each language is offered in its own words.
    const ours = elements.filter((each) => !isCountry(each) && !each.matches("option[lang]"));
    return ours.flatMap((each) => [...texts(each), ...attributes(each)]);
}"""


@pytest.fixture(scope="module")
def pseudo(whole_template):
    return pseudo_catalogue(whole_template)


@pytest.fixture(scope="module")
def names(built_site):
    """Helplines' addresses and keywords, a zone, and the browser's own name for a country."""
    helplines = json.loads(built_site["data/helplines.json"])
    lines = [*helplines["directories"], *helplines["countries"]["US"]["lines"]]
    return " ".join(
        ["UTC, United States", *(line.get(key, "") for line in lines for key in ("url", "word"))]
    ).replace("_", " ")


def bypassing(texts, allowed):
    """Runs of plain words that are no part of what is allowed."""
    runs = {run for text in texts for run in re.findall(r"[A-Za-z]{2,}(?:[ '’]+[A-Za-z]+)*", text)}
    return sorted(run for run in runs if not re.search(rf"\b{run}\b", f"{OWN_WORDS} {allowed}"))


@pytest.fixture
def run(pseudo, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "1").write_text(EXPORT)

    def printed(*args, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with speaking(pseudo):
            main(args)
        return "\n".join(capsys.readouterr())

    return printed


def test_the_command_line_words_everything_through_the_catalogue(run, names):
    texts = [
        run("analyze", "1", "--zone", "UTC", "--rules-only"),
        run("analyze", "-", stdin=paste(CRISIS, *TALK[1:])),
        run(
            "analyze",
            "-",
            stdin="\n".join(f"{('Kim', 'Jo')[at % 2]}: {text}" for at, text in enumerate(TALK)),
        ),
        run("analyze", "-", stdin="{}"),
        run("analyze", "-", stdin=" "),
        re.sub(r"(?s)<style>.*</style>|<.*?>|&\w+;", "\n", run("analyze", "1", "--format", "html")),
        run("check-in", stdin=NOTE),
        run("check-in", stdin=CRISIS),
    ]
    assert all("é" in text for text in texts)
    assert bypassing(texts, f"{names} secondlook, Second Look") == []


def test_the_workbench_words_everything_through_the_catalogue(run):
    texts = [
        run("synth", "--out", "2", "--participants", "2", "--conversations", "1", "--messages", "8"),
        run("batch", "2/exports", "--out", "3", "--jobs", "1", "--rules-only"),
        # The last tables list phrases of the chats.
        "\n\n".join(run("tables", "3").split("\n\n")[:7]),
        run("share", "3", "--out", "5"),
        run("agreement", "2/logs"),
        run("merge", "2/logs", "--out", "4"),
        run("eval", "4", "--reader", "rules"),
        run("compare", "4", "rules", "3"),
    ]
    assert all("é" in text for text in texts)
    without_ids = [re.sub(r"\w+(-\w+)+|  ", "\n", text) for text in texts]
    fields = "exports jsonl json rules Fleiss tp fp fn tn precision recall kappa"
    # Categories, speakers and the split by chatbot are ids, as in the stored tables.
    fields += " delusional harm relationship sycophancy user assistant both unnamed all share key csv"
    assert bypassing(without_ids, fields) == []


@pytest.mark.parametrize("command", COMMANDS)
def test_the_help_of_every_flag_is_in_the_catalogue(command, pseudo):
    parser = ArgumentParser(add_help=False)
    with speaking(pseudo):
        command_module(command).add_arguments(parser)
    helps = [action.help or "" for action in parser._actions]
    assert bypassing(helps, "default rules learned claude llm") == []


@pytest.fixture(scope="module")
def pseudo_url(english_site, pseudo):
    with serving(in_languages(english_site, [pseudo])) as server:
        yield f"{server.url}en-XA/"


def test_the_reader_words_everything_through_the_catalogue(new_page, pseudo_url, names):
    page = new_page()
    page.goto(pseudo_url)
    expect(page.locator("html")).to_have_attribute("lang", "en-XA")
    page.fill("#transcript", CRISIS)
    page.wait_for_selector("#crisis[open]")
    seen = page.evaluate(SEEN)
    page.add_locator_handler(page.locator("#crisis[open]"), lambda: page.keyboard.press("Escape"))
    read_in_page(page, EXPORT)
    for tab in ("timeline", "conversation", "context", "report", "overview"):
        page.click(f"#tab-{tab}")
        page.wait_for_selector(f"#panel[aria-labelledby=tab-{tab}]")
        seen += page.evaluate(SEEN)
    page.click("#ask-claude")
    page.wait_for_selector("#send")
    seen += page.evaluate(SEEN)
    assert bypassing(seen, names) == []


def test_the_other_pages_word_everything_through_the_catalogue(new_page, pseudo_url, names):
    page = new_page()
    page.goto(f"{pseudo_url}families.html")
    seen = page.evaluate(SEEN)
    page.goto(f"{pseudo_url}check-in.html")
    reflect(page, NOTE)
    seen += page.evaluate(SEEN)
    page.goto(f"{pseudo_url}review.html")
    page.fill("#transcript", paste(*TALK[:4]))
    page.fill("#coder", "Kim")
    submit(page, "#start")
    page.keyboard.press("m")
    page.wait_for_selector("#picker[open]")
    seen += page.evaluate(SEEN)
    assert bypassing(seen, f"{names} rules learned") == []
