"""Markup as data. The page builds elements from it and the saved report writes it out, so text stays text."""

from html import escape
from typing import NamedTuple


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
