"""Assembles the site."""

import json
import re
from pathlib import Path

from ..wording.catalogue import load_catalogue
from . import PACKAGE, sources
from .encoder import encoder_files
from .headers import headers_file
from .ocr import ocr_files
from .offline import as_release
from .pages import render_pages
from .runtime import runtime_files
from .translating import translated_site

# Indentation, whole-line comments and type comments. A test holds that no token of any script is lost.
_COMMENT = re.compile(rb"(?m)^ *//.*|^ +|/\*\*\s[\s\S]*?\*/")


def site_files(*, encoder: bool = True, language: str = "en") -> dict[str, bytes]:
    """Every file of the site, by its path."""
    # Hosts read these and do not serve them, so they are no part of the release.
    for_hosts = {"_headers": headers_file(), "_redirects": b"/ /index.html 200\n"}
    files = translated_site(content_files(encoder=encoder), load_catalogue(language))
    return as_release(files) | for_hosts


def content_files(*, encoder: bool) -> dict[str, bytes]:
    root = sources()
    files = render_pages(root) | runtime_files() | ocr_files()
    files |= {path.relative_to(root).as_posix(): _served(path) for path in root.glob("js/**/*.*")}
    # The page's crisis sentinel reads the same data as Python does.
    files |= {f"data/{path.name}": _served(path) for path in PACKAGE.glob("safety/data/*.json")}
    return files | (encoder_files() if encoder else {})


def _served(path: Path) -> bytes:
    """Comments and spacing are dropped, so that crisis help loads sooner. Scripts keep their line numbers."""
    content = path.read_bytes()
    if path.suffix == ".json":
        return json.dumps(json.loads(content), separators=(",", ":")).encode()
    if path.suffix == ".js":
        return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), content)
    return content


def write_site(files: dict[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
