"""The text of some HTML, with its paragraphs and lists. Nothing in it is run or fetched."""

import re
from collections.abc import Iterator
from html import unescape

from ..reasoning import without_reasoning_elements

# The standard parser takes quadratic time on broken markup in some versions that we support.
_TOKEN = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*+)(?:\"[^\"<]*+\"|[^<>])*+>|<!--|<[!?][^<>]*+>")
_UNSEEN = ("script", "style", "title", "svg", "template", "noscript", "nav", "button", "textarea")
_PARAGRAPHS = ("p", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "blockquote", "ul", "ol", "table", "hr")
_LINES = (
    "div",
    "li",
    "tr",
    "dt",
    "dd",
    "section",
    "article",
    "header",
    "footer",
    "main",
    "summary",
    "details",
)


def html_to_text(html: str) -> str:
    html = without_reasoning_elements(re.sub(r"(?i)<(?=details|(?:ant)?think)", "\n<", html))
    pieces: list[str] = []
    at = breaks = 0
    preformatted = False
    bullet = ""
    while at < len(html):
        tag = _TOKEN.search(html, at)
        text = html[at : tag.start() if tag else None]
        if not preformatted:
            text = re.sub(r"[ \t\r\n]+", " ", text)
        if text.strip(" ") or (text and not breaks):
            start = "\n" * breaks + bullet
            pieces.append(start + unescape(text.lstrip(" ") if start and not preformatted else text))
            breaks, bullet = 0, ""
        if not tag:
            break
        name, opens = (tag[2] or "").lower(), not tag[1]
        at = _after(tag, name, html)
        breaks = min(2, breaks + 1) if name == "br" else max(breaks, _breaks(name, bullet))
        preformatted = opens if name == "pre" else preformatted
        bullet = "- " * opens if name == "li" else bullet
        if name in ("td", "th") and not opens:
            pieces.append(" ")
    return "\n".join(line.rstrip(" ") for line in "".join(pieces).split("\n")).strip()


def tags(html: str) -> Iterator[tuple[str, re.Match[str]]]:
    """The name and match of each tag of an element that a reader sees."""
    at = 0
    while tag := _TOKEN.search(html, at):
        name = (tag[2] or "").lower()
        at = _after(tag, name, html)
        if name and at == tag.end():
            yield name, tag


def _breaks(name: str, bullet: str) -> int:
    return 2 if name in _PARAGRAPHS and not bullet else int(name in _LINES)


def _after(tag: re.Match[str], name: str, html: str) -> int:
    """Where text goes on: past the tag, and past all of an element that a reader does not see."""
    if tag[0] == "<!--":
        closing = "-->"
    elif name in _UNSEEN and not tag[1] and not tag[0].endswith("/>"):
        closing = rf"(?i)</{name}\s*>"
    else:
        return tag.end()
    end = re.compile(closing).search(html, tag.end())
    return end.end() if end else len(html)
