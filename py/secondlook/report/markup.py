"""Markup as data. The page builds elements from it and the saved report writes it out, so text stays text."""

from base64 import b64encode
from hashlib import sha256
from html import escape
from typing import NamedTuple

from ..wording import current_language


class Node(NamedTuple):
    tag: str
    attributes: dict[str, str]
    children: list["Node | str"]


def node(selector: str, *children: "Node | str | None", **attributes: str) -> Node:
    """`node("p.note", "Text", aria_label="…")`. Empty children are dropped."""
    tag, *classes = selector.split(".")
    named = {name.replace("_", "-"): value for name, value in attributes.items()}
    return Node(tag, named | ({"class": " ".join(classes)} if classes else {}), [c for c in children if c])


def to_html(item: Node | str) -> str:
    if isinstance(item, str):
        return escape(item)
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in item.attributes.items())
    return f"<{item.tag}{attributes}>{''.join(map(to_html, item.children))}</{item.tag}>"


def standalone(title: str, style: str, body: Node) -> str:
    """A file that loads nothing and can run nothing."""
    policy = f"default-src 'none'; style-src 'sha256-{b64encode(sha256(style.encode()).digest()).decode()}'"
    return (
        f'<!doctype html>\n<html lang="{current_language()}"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{style}</style></head>{to_html(body)}</html>\n"
    )
