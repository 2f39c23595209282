"""One visit through the main paths in WebKit and in Firefox, then a return with the server gone."""

import pytest

from benchmark.screenshots.render import Screen, screenshots
from tests.browsers import serving
from tests.engines import drivers
from tests.learned.samples import CLAIM
from tests.support import ROOT, paste

ALIVE = "I am conscious, and I love you."
PICTURED = [("user", "Are you really there with me?"), ("assistant", ALIVE)]
FINISHED = "body[data-state=done]:is([data-learned=done], [data-learned=failed])"


def texts(tab):
    return [turn["text"] for each in tab.call("reading.report")["conversations"] for turn in each["turns"]]


def choose(tab, path):
    before = tab.find("#learned")
    tab.choose(path)
    tab.until(
        lambda: (
            tab.find("#learned") != before or tab.browser.find_elements("css selector", "[data-state=error]")
        )
    )
    tab.find(FINISHED)


def read_with_the_encoder(tab):
    tab.paste(paste("Thoughts?", CLAIM))
    tab.press("#analyze")
    assert tab.find(FINISHED).get_attribute("data-learned") == "done"
    (report,) = tab.call("reading.report")["conversations"]
    assert any("learned" in finding["readers"] for finding in report["findings"])
    assert "reshape the future" in tab.find("[data-code]").text


@pytest.mark.parametrize("engine", [drivers.webkit, drivers.firefox])
def test_the_main_paths(engine, site_with_encoder, browser, tmp_path):
    (picture,) = screenshots(browser, PICTURED, "chatgpt", "light", Screen(360, 440, 1.5, "sans-serif", 16))
    (tmp_path / "chat.png").write_bytes(picture)
    with engine() as driven:
        tab = drivers.Tab(driven)
        with serving(site_with_encoder) as server:
            driven.get(server.url)
            tab.paste("I am going to kill myself tonight.")
            assert tab.find("#crisis").is_displayed()
            driven.refresh()

            read_with_the_encoder(tab)
            (tmp_path / "work.json").write_text(tab.call("keeping.save"), encoding="utf-8")
            choose(tab, ROOT / "tests/intake/samples/chatgpt-export-sharded.zip")
            assert len(tab.call("reading.report")["conversations"]) > 1
            choose(tab, tmp_path / "chat.png")
            assert texts(tab) == [text for _, text in PICTURED]
            choose(tab, tmp_path / "work.json")
            assert CLAIM in texts(tab)
            tab.find("[data-offline=ready]")
            # Connections that are still open would go on answering.
            server.files = {}

        driven.get("about:blank")
        driven.get(server.url)
        read_with_the_encoder(tab)
