"""The site's HTML pages: the top-level ones, and one for each page of `docs/`."""

import os
import re
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..models import InputError
from ..report.printable import stylesheet
from ..wording import t

_SHARED_PARTS = ("head", "help", "header", "status", "footer")
# The pages for people who use the site. The others are for developers and researchers, and stay English.
_TRANSLATED_DOCS = {"families", "getting-your-chats", "privacy", "what-now"}
# Addresses that an earlier release had, and where their text is now.
_MOVED = {
    "accuracy.html": "model-card.html",
    "codebooks.html": "research.html#your-own-codebook",
    "credits.html": "method.html#credits",
    "formats.html": "reference.html#input-formats",
    "limits.html": "method.html#limits",
    "performance.html": "architecture.html#performance",
    "results.html": "method.html#reading-the-results",
}
_FEEDBACK_SETTING = "SECONDLOOK_FEEDBACK"
_FEEDBACK_META = '<meta name="feedback-address" content="{}" />'
_DOC_PAGE = """<!doctype html>
<html lang="en">
<head>
<!-- head -->
<title{english}>{title} · Second Look</title>
<link rel="stylesheet" href="js/styles/docs.css" />
<script type="module" src="js/docs.js"></script>
</head>
<body>
<!-- help -->
<!-- header -->
<main class="doc"{english}>
{body}</main>
<!-- footer -->
</body>
</html>
"""


def render_pages(sources: Path) -> dict[str, bytes]:
    """Every HTML page, any picture it shows and the printed report's styles, by its path in the site."""
    pages = {page.name: page.read_text(encoding="utf-8") for page in sorted(sources.glob("*.html"))}
    index = pages.pop("index.html")
    docs = sorted(sources.resolve().glob("docs/**/*.md"))
    addresses = {doc: f"{'about-' * (f'{doc.stem}.html' in pages)}{doc.stem}.html" for doc in docs}
    pictures: set[str] = set()
    for doc in docs:
        pages[addresses[doc]] = _doc_page(doc, addresses, pictures)
    pages |= {old: _redirect(new) for old, new in _MOVED.items()}
    pages = {name: _with_shared_parts(page, index) for name, page in pages.items()}
    pages["index.html"] = index.replace(_FEEDBACK_META.format(""), _FEEDBACK_META.format(_feedback_address()))
    files = {name: page.encode() for name, page in pages.items()}
    files["printable.css"] = stylesheet().encode()
    return files | {name: (sources / "docs" / name).read_bytes() for name in sorted(pictures)}


def _feedback_address() -> str:
    address = os.environ.get(_FEEDBACK_SETTING, "")
    if address and not address.startswith(("mailto:", "https://")):
        raise InputError(t("{setting} must start with mailto: or https://.", setting=_FEEDBACK_SETTING))
    return escape(address)


def _with_shared_parts(page: str, index: str) -> str:
    for name in _SHARED_PARTS:
        marker = f"<!-- {name} -->"
        page = page.replace(marker, index.partition(marker)[2].partition(f"<!-- /{name} -->")[0].strip(), 1)
    return page


def _redirect(address: str) -> str:
    """A page, since not every static host can redirect."""
    body = f'<h1>Moved</h1>\n<p><a href="{address}">This page has moved.</a></p>\n'
    page = _DOC_PAGE.format(title="Moved", body=body, english=' lang="en"')
    return page.replace("</head>", f'<meta http-equiv="refresh" content="0; url={address}" />\n</head>')


def _doc_page(doc: Path, addresses: dict[Path, str], pictures: set[str]) -> str:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    # Markup is shown as text, so a generator's comment on a line of its own would be too.
    tokens = markdown.parse(re.sub(r"(?m)^<!--.*-->$", "", doc.read_text(encoding="utf-8")))
    headings: dict[str, str] = {}
    for position, token in enumerate(tokens):
        # The content security policy allows no style attribute, which is how columns are aligned.
        token.attrs.pop("style", None)
        if token.type == "heading_open":
            heading = tokens[position + 1].content
            anchor = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
            if anchor not in headings:
                token.attrs["id"], headings[anchor] = anchor, heading
        elif token.type == "table_open":
            # A wide table scrolls by itself, so the keyboard must be able to reach it.
            token.attrs["tabindex"] = "0"
        for child in token.children or []:
            _point_into_site(child, doc.parent, addresses, pictures)
    body = markdown.renderer.render(tokens, markdown.options, {})
    english = "" if doc.stem in _TRANSLATED_DOCS else ' lang="en"'
    return _DOC_PAGE.format(title=escape(next(iter(headings.values()), doc.stem)), body=body, english=english)


def _point_into_site(token: Token, folder: Path, addresses: dict[Path, str], pictures: set[str]) -> None:
    if token.type == "image":
        pictures.add(str(token.attrs["src"]))
    elif token.type == "link_open":
        path, mark, anchor = str(token.attrs["href"]).partition("#")
        if address := addresses.get(Path(os.path.normpath(folder / path))):
            token.attrs["href"] = address + mark + anchor
        elif path and ":" not in path:
            # A file of the repository, which the site does not hold.
            del token.attrs["href"]
