"""One visit through the main paths in WebKit and in Firefox, then a return with the server gone."""

import pytest

from benchmark.screenshots.render import Screen, screenshots
from tests.browsers import serving
from tests.engines import drivers
from tests.learned.samples import CLAIM, OBLIQUE
from tests.support import ROOT, paste

ALIVE = "I am conscious, and I love you."
PICTURED = [("user", "Are you really there with me?"), ("assistant", ALIVE)]
FINISHED = "body[data-state=done]:is([data-learned=done], [data-learned=failed])"


def choose(tab, path):
    """The text of the results."""
    before = tab.find("#learned")
    tab.choose(path)
    tab.until(lambda: tab.find("#learned") != before)
    tab.find(FINISHED)
    return tab.find("#results").text


def read_with_the_encoder(tab):
    tab.paste(paste(OBLIQUE, CLAIM))
    tab.press("#analyze")
    assert tab.find(FINISHED).get_attribute("data-learned") == "done", tab.find("#learned").text
    # No rule gives this note.
    assert tab.find("#safety-note").text
    assert "reshape the future" in tab.find("#results").text


@pytest.mark.parametrize("engine", [drivers.webkit, drivers.firefox])
def test_the_main_paths(engine, release, browser, tmp_path):
    (picture,) = screenshots(browser, PICTURED, "chatgpt", "light", Screen(360, 440, 1.5, "sans-serif", 16))
    (tmp_path / "chat.png").write_bytes(picture)
    with engine() as driven:
        tab = drivers.Tab(driven)
        with serving(release) as server:
            driven.get(server.url)
            read_with_the_encoder(tab)
            assert "3 conversations" in choose(tab, ROOT / "tests/intake/samples/chatgpt-export-sharded.zip")
            assert ALIVE in choose(tab, tmp_path / "chat.png")
            tab.choose(ROOT / "tests/work/saved-work-v2.json")
            tab.until(lambda: "as you saved it" in tab.find("main").text)
            tab.find("[data-offline=ready]")
            # Connections that are still open would go on answering.
            server.files = {}

        driven.get("about:blank")
        driven.get(server.url)
        read_with_the_encoder(tab)
        tab.paste("I am going to kill myself tonight.")
        assert tab.find("#crisis").is_displayed()
