"""Finds the messages in a page of HTML, and puts others in their place."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser
from itertools import groupby

Change = Callable[[str], str]

# In a message an element is only its name, numbered if need be: "See <a>this</a> or <a2>that</a2>."
TAG = re.compile(r"<(/?)([a-z]+\d*)>")
_INLINE = {"a", "abbr", "b", "code", "em", "i", "kbd", "mark", "span", "strong"}
_VOID = {"br", "hr", "img", "input", "link", "meta"}
_NOT_PROSE = {"code", "pre", "script", "style"}
_SPOKEN_ATTRIBUTES = {"alt", "aria-label", "placeholder", "title"}


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str | None]
    children: list["_Element | str"] = field(default_factory=list)


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("", {})]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = _Element(tag, dict(attrs))
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def reworded(page: str, change: Change) -> str:
    """Pass each message through `change`. An element within the page that names its `lang` stays as it is."""
    parser = _Parser()
    parser.feed(page)
    return f"<!doctype html>{_content(parser.open[0], change)}"


def _element(element: _Element, change: Change | None) -> str:
    if "lang" in element.attributes and element.tag != "html":
        change = None
    content = _content(element, None if element.tag in _NOT_PROSE else change)
    return _opening(element, change) + ("" if element.tag in _VOID else f"{content}</{element.tag}>")


def _opening(element: _Element, change: Change | None) -> str:
    spoken = _SPOKEN_ATTRIBUTES | ({"content"} if element.attributes.get("name") == "description" else set())
    parts = [element.tag]
    for name, value in element.attributes.items():
        text = change(value) if change and value and name in spoken else value
        parts.append(name if text is None else f'{name}="{escape(text)}"')
    return f"<{' '.join(parts)}>"


def _content(element: _Element, change: Change | None) -> str:
    parts = []
    for _, group in groupby(element.children, _is_within_a_sentence):
        run = list(group)
        if change and any(isinstance(child, str) and re.search(r"[^\W\d]", child) for child in run):
            parts.append(_message(run, change))
        else:
            parts += [escape(c, quote=False) if isinstance(c, str) else _element(c, change) for c in run]
    return "".join(parts)


def _is_within_a_sentence(child: _Element | str) -> bool:
    if isinstance(child, str):
        return True
    # An empty element is one that a script fills.
    return child.tag in _INLINE and bool(child.children) and all(map(_is_within_a_sentence, child.children))


def _message(run: list[_Element | str], change: Change) -> str:
    elements: dict[str, _Element] = {}
    written = "".join(_flattened(run, elements))

    def restored(tag: re.Match[str]) -> str:
        element = elements.get(tag[2])
        if element is None:
            return tag[0]
        return f"</{element.tag}>" if tag[1] else _opening(element, change)

    # A translation is text too: only the elements of its original become markup.
    text = escape(change(" ".join(written.split())), quote=False)
    markup = re.sub(r"&lt;(/?)([a-z]+\d*)&gt;", restored, text)
    return " " * written[0].isspace() + markup + " " * written[-1].isspace()


def _flattened(run: list[_Element | str], elements: dict[str, _Element]) -> Iterator[str]:
    for child in run:
        if isinstance(child, str):
            yield child
            continue
        alike = sum(other.tag == child.tag for other in elements.values())
        name = f"{child.tag}{alike + 1}" if alike else child.tag
        elements[name] = child
        yield from (f"<{name}>", *_flattened(child.children, elements), f"</{name}>")
