"""The pages that the site is built from."""

import re
from html import unescape

import pytest

from secondlook import InputError
from secondlook.site.headers import PAGE_POLICY
from secondlook.site.pages import render_pages
from tests.support import ROOT, axe_violations


def test_every_page_has_the_policy_and_help(built_site):
    pages = {name: content.decode() for name, content in built_site.items() if name.endswith(".html")}
    assert {"families.html", "method.html", "privacy.html", "system-prompt.html"} <= pages.keys()
    for name, page in pages.items():
        assert f'content="{PAGE_POLICY}"' in unescape(page), name
        assert page.count('id="help"') == 1, name


def test_a_doc_gives_way_to_a_page_of_the_same_name(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "index.html").write_text("<!-- help -->988<!-- /help -->")
    (tmp_path / "tool.html").write_text("<!-- help --> the tool")
    (tmp_path / "docs/tool.md").write_text("# The tool\n\n[Top](tool.md#the-tool) <script>")
    pages = render_pages(tmp_path)
    assert pages["tool.html"] == b"988 the tool"
    assert b'<h1 id="the-tool">' in pages["about-tool.html"]
    assert b'<a href="about-tool.html#the-tool">Top</a> &lt;script&gt;' in pages["about-tool.html"]


def test_links_cross_the_folder_of_generated_pages():
    pages = render_pages(ROOT)
    assert b'<a href="patterns.html">patterns</a>' in pages["method.html"]
    assert b'<a href="model-card.html#patterns">' in pages["patterns.html"]


@pytest.mark.parametrize(
    "old", ["accuracy", "codebooks", "credits", "formats", "limits", "performance", "results"]
)
def test_an_old_address_leads_to_its_text(old):
    pages = render_pages(ROOT)
    name, anchor = re.search(
        r'"refresh" content="0; url=([^"#]+)#?([^"]*)', pages[f"{old}.html"].decode()
    ).groups()
    assert f'id="{anchor or "help"}"' in pages[name].decode()


def test_the_feedback_address_is_a_setting(monkeypatch):
    monkeypatch.setenv("SECONDLOOK_FEEDBACK", "mailto:someone@example.org")
    assert b'content="mailto:someone@example.org"' in render_pages(ROOT)["index.html"]
    monkeypatch.setenv("SECONDLOOK_FEEDBACK", "javascript:1")
    with pytest.raises(InputError, match="mailto"):
        render_pages(ROOT)


def test_docs_pages_are_accessible_on_a_narrow_phone(new_page, site_url):
    page = new_page(viewport={"width": 320, "height": 640})
    for name, scheme in [("families", "light"), ("method", "dark"), ("getting-your-chats", "light")]:
        page.emulate_media(color_scheme=scheme)
        page.goto(f"{site_url}{name}.html")
        assert axe_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 320
