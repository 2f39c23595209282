"""The clinician's page as a sheet to print, and as plain text with the same words."""

import json
from collections.abc import Iterator

from .. import phrases
from ..excerpts import Excerpt
from ..markup import Node, node
from ..printable import quoted_line
from .contents import CliniciansPage, Item, Section

_BLANK = "_" * 24


def as_node(page: CliniciansPage) -> Node:
    """What can be left out carries its key as `data-item`."""
    return node(
        "article.sheet.clinician",
        node("h2.title", page.title),
        node("div.blanks", *(node("p", label) for label in page.blanks)),
        node("p.small", page.opening),
        node("p", page.caveats) if page.caveats else None,
        *(_section(each, data_item=json.dumps(each.key)) for each in page.sections),
        _section(page.closing),
    )


def _section(section: Section, **keyed: str) -> Node:
    note = node("p.small", section.note) if section.note else None
    is_list = len(section.items) > 1 and not any(item.messages for item in section.items)
    items = node("div.listed" if is_list else "div", *map(_item, section.items))
    return node("section", node("h3", section.heading, **keyed), note, items)


def _item(item: Item) -> Node:
    about = node("p", item.text, data_item=json.dumps(item.key))
    return node("div.item.quoted" if item.messages else "div.item", about, *map(quoted_line, item.messages))


def as_text(page: CliniciansPage) -> str:
    lines = [page.title, "=" * len(page.title), *(f"{label}: {_BLANK}" for label in page.blanks)]
    lines += ["", page.opening, *filter(None, [page.caveats])]
    for section in (*page.sections, page.closing):
        lines += ["", section.heading, "-" * len(section.heading), *filter(None, [section.note])]
        for item in section.items:
            lines += [f"- {phrases.one_line(item.text)}", *(line for m in item.messages for line in _said(m))]
    return "\n".join(lines) + "\n"


def _said(message: Excerpt) -> Iterator[str]:
    words = "".join(piece.text for piece in message.pieces).strip()
    if message.hidden:
        words = f"[{phrases.HIDDEN()}]"
    yield "    " + phrases.one_line(f"{message.speaker}: {words}")
    if message.patterns:
        yield f"      ({phrases.one_line(' · '.join(message.patterns))})"
