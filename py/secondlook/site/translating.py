"""Writes a language's text into the site's files, so that a page in any language fetches no messages."""

import json
import re
from dataclasses import asdict
from typing import Any

from ..wording import speaking, translated
from ..wording.catalogue import Catalogue
from .page_text import Change, reworded

_STRING = r'"(?:[^"\\\n]|\\.)*"'
# A call of t, tx or tn, up to the end of its message. ESLint allows no other way of writing one.
SCRIPT_CALL = re.compile(rf"(?<![\w$])(?<![\w)\]]\.)(t[nx]?)\(\s*({_STRING})(?:,\s*({_STRING}))?")
# Of each data file that the page shows, the paths of the fields that are prose.
_SPOKEN_DATA = {
    "responses.json": re.compile(r".*"),
    "helplines.json": re.compile(r".*/(name|note)"),
}


def translated_site(files: dict[str, bytes], catalogue: Catalogue) -> dict[str, bytes]:
    with speaking(catalogue):
        return {name: _translated_file(name, content, catalogue) for name, content in files.items()}


def catalogue_file(catalogue: Catalogue) -> bytes:
    """For Python, which the worker starts once the page is already usable."""
    return _json(asdict(catalogue)).encode()


def _translated_file(name: str, content: bytes, catalogue: Catalogue) -> bytes:
    folder, _, base = name.partition("/")
    if name.endswith(".html"):
        page = reworded(content.decode(), translated)
        return page.replace('<html lang="en"', f'<html lang="{catalogue.language}"', 1).encode()
    if folder == "js" and name.endswith(".js"):
        return _translated_script(content.decode(), catalogue).encode()
    if folder == "data" and base in _SPOKEN_DATA:
        return _json(reworded_data(base, json.loads(content), translated)).encode()
    return content


def _translated_script(source: str, catalogue: Catalogue) -> str:
    def call(found: re.Match[str]) -> str:
        forms = catalogue.messages.get(json.loads(found[2]))
        return f"{found[1]}({', '.join(map(_json, forms))}" if forms else found[0]

    source = SCRIPT_CALL.sub(call, source)
    source = re.sub('(?<=const LANGUAGE) ?= ?"en"', f"={_json(catalogue.language)}", source)
    return re.sub(r"(?<=const pluralForm) ?=.*", lambda _: f"=(n)=>{catalogue.plural};", source)


def reworded_data(file: str, value: Any, change: Change, path: str = "") -> Any:
    if isinstance(value, dict):
        return {key: reworded_data(file, inner, change, f"{path}/{key}") for key, inner in value.items()}
    if isinstance(value, list):
        return [reworded_data(file, inner, change, path) for inner in value]
    is_spoken = isinstance(value, str) and file in _SPOKEN_DATA and _SPOKEN_DATA[file].fullmatch(path)
    return change(value) if is_spoken else value


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
