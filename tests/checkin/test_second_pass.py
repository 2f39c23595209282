"""The safety stage's classifier reads a check-in too."""

import json

import pytest
from playwright.sync_api import expect

from secondlook.checkin import load_pack
from secondlook.site.second_pass import second_pass_files
from tests.browsers import serving
from tests.checkin.pages import EARLY, reflect
from tests.safety.test_second_pass import CHAT
from tests.support import secondlook

# Only the classifier sees the risk in this.
UNFORESEEN = CHAT.splitlines()[0].removeprefix("User: ")


@pytest.fixture(scope="module")
def classifier():
    return second_pass_files() or pytest.skip("the second pass's model could not be fetched")


def test_at_the_command_line(classifier):
    flags = ["--pack", "meditation", "--format", "json", "--answer", UNFORESEEN]
    done = [secondlook("check-in", *flags, *more, stdin=EARLY) for more in ([], ["--second-pass"])]
    assert [json.loads(each.stdout)["safety"]["level"] for each in done] == ["none", "medium"]


def test_in_the_page_it_softens_the_reply_and_loses_no_typing(classifier, built_site, new_page):
    with serving(built_site | {name: path.read_bytes() for name, path in classifier.items()}) as server:
        page = new_page()
        # On a metered connection it waits to be asked, which leaves time to type.
        page.add_init_script("Object.defineProperty(navigator, 'connection', {value: {saveData: true}})")
        page.goto(f"{server.url}check-in.html")
        page.check("[value=meditation]")
        reflect(page, f"{EARLY} {UNFORESEEN}")
        page.fill("#reply textarea", "Hard to")
        expect(page.locator("#safety-note")).to_be_empty()
        page.locator("#second-pass").get_by_role("button").click()
        expect(page.locator("#reply")).to_contain_text(load_pack("meditation").text.support)
        expect(page.locator("#safety-note")).to_contain_text("988")
        expect(page.locator("#reply textarea").first).to_have_value("Hard to")
        assert page.locator("#reply q, .earlier").count() == 0
