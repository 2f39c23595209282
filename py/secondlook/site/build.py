"""Assembles the site."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from ..wording.catalogue import Catalogue, other_catalogues
from . import PACKAGE, sources
from .encoder import encoder_files
from .headers import headers_file
from .languages import in_languages
from .ocr import ocr_files
from .offline import as_release
from .pages import render_pages
from .runtime import runtime_files

# Indentation, whole-line comments and type comments. A test holds that no token of any script is lost.
_COMMENT = re.compile(rb"(?m)^ *//.*|^ +|/\*\*\s[\s\S]*?\*/")
# Spaces beside punctuation. A string is kept, and the rest of a line from a template or a regex on.
_SCRIPT_SPACING = re.compile(
    rb"""("(?:[^"\\\n]|\\.)*"|`[^`$]*`|[`/'].*)| +(?=[=(){}\[:?|&<>*])|(?<=[=,(){}\]:?;|&<>*]) +(?!/)"""
)
_PAGE_SPACING = re.compile(rb"(?m)^ *<!--.*-->\n|^ +")
_STYLE_SPACING = re.compile(rb"(?s)/\*.*?\*/\s*|(?<=[{};:,])\s+|\s+(?=[{}])")


def site_files(*, encoder: bool = True) -> dict[str, bytes]:
    """Every file of the site, by its path."""
    return finished_site(content_files(encoder=encoder), other_catalogues())


def finished_site(content: dict[str, bytes], catalogues: Sequence[Catalogue]) -> dict[str, bytes]:
    files, others = in_languages(content, catalogues), [each.language for each in catalogues]
    indexes = "".join(
        f"/{folder} /{folder}index.html 200\n" for folder in ("", *(f"{code}/" for code in others))
    )
    # Hosts read these and do not serve them, so they are no part of the release.
    return as_release(files, others) | {"_headers": headers_file(), "_redirects": indexes.encode()}


def content_files(*, encoder: bool) -> dict[str, bytes]:
    root = sources()
    files = (
        {name: _compact(name, page) for name, page in render_pages(root).items()}
        | runtime_files()
        | ocr_files()
    )
    files |= {path.relative_to(root).as_posix(): _served(path) for path in root.glob("js/**/*.*")}
    # The page's crisis sentinel reads the same data as Python does.
    files |= {f"data/{path.name}": _served(path) for path in PACKAGE.glob("safety/data/*.json")}
    return files | (encoder_files() if encoder else {})


def _served(path: Path) -> bytes:
    """Comments and spacing are dropped, so that crisis help loads sooner. Scripts keep their line numbers."""
    content = path.read_bytes()
    if path.suffix == ".json":
        data = json.loads(content)
        if isinstance(data, dict):
            data.pop("about", None)
        return json.dumps(data, separators=(",", ":")).encode()
    if path.suffix == ".js":
        code = _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), content)
        return _SCRIPT_SPACING.sub(rb"\1", code)
    if path.suffix == ".css":
        return _STYLE_SPACING.sub(b"", content).replace(b";}", b"}")
    return content


def _compact(name: str, page: bytes) -> bytes:
    """A page without comments and indentation, unless it has code to show."""
    return _PAGE_SPACING.sub(b"", page) if name.endswith(".html") and b"<pre" not in page else page


def write_site(files: dict[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
