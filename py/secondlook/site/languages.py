"""Gives each language its own copy of the pages, the scripts and the data that hold text.

    es/index.html   js-es/main.js   data/es/helplines.json

Scripts lie as deep as the English ones, so their addresses of all that is shared stay right.
"""

import re
from collections.abc import Sequence
from html import escape

from ..wording.catalogue import ENGLISH, Catalogue
from .translating import catalogue_file, translated_site

_SWITCH = re.compile(rb'(?s)(<select id="language".*?>).*?(?=</select>)')
_OFFERED = re.compile(rb'(?<=data-languages=")[^"]*')
_ONLY_IF_TRANSLATED = re.compile(rb'(?s)<p class="if-translated\b.*?</p>')
_ADDRESS = re.compile(rb'(<script type="module" src="js)|\b(?:href|src)="(?![^"]*:|#|\./|[^"]*\.html[#"])')


def in_languages(files: dict[str, bytes], others: Sequence[Catalogue]) -> dict[str, bytes]:
    """English stays at the root."""
    site = dict(files)
    for catalogue in others:
        site |= _copy(files, catalogue)
    offered = [ENGLISH, *others]
    for name in [name for name in site if name.endswith(".html")]:
        folder = name.rpartition("/")[0]
        page = site[name] if folder else _ONLY_IF_TRANSLATED.sub(b"", site[name])
        site[name] = _with_switch(page, offered, folder or ENGLISH.language)
    return site


def folders_of(language: str) -> tuple[str, str, str]:
    """Of its pages, its scripts and its data."""
    return f"{language}/", f"js-{language}/", f"data/{language}/"


def _copy(files: dict[str, bytes], catalogue: Catalogue) -> dict[str, bytes]:
    pages, scripts, data = folders_of(catalogue.language)

    def moved(address: re.Match[bytes]) -> bytes:
        return f'<script type="module" src="../{scripts[:-1]}'.encode() if address[1] else address[0] + b"../"

    copy = {f"{data}messages.json": catalogue_file(catalogue)}
    for name, content in translated_site(files, catalogue).items():
        folder, _, rest = name.partition("/")
        if name.endswith(".html"):
            copy[pages + name] = _ADDRESS.sub(moved, content)
        elif folder == "js":
            copy[scripts + rest] = content
        elif folder == "data" and content is not files[name]:
            copy[data + rest] = content
    return copy


def _with_switch(page: bytes, offered: Sequence[Catalogue], current: str) -> bytes:
    options = "".join(
        f'<option value="{each.language}" lang="{each.language}"{" selected" * (each.language == current)}>'
        f"{escape(each.name)}</option>"
        for each in offered
    )
    page = _SWITCH.sub(lambda opening: opening[1] + options.encode(), page)
    return _OFFERED.sub(" ".join(each.language for each in offered).encode(), page)
