"""Makes a set of files into a release that can be installed and used offline."""

import hashlib
import json
from base64 import b64encode
from collections.abc import Sequence

from .downloads import fingerprint
from .languages import folders_of

_WORKER = "js/offline/service-worker.js"
_ICON = "js/offline/icon.png"
# Too large to store unasked. These are stored if and when the page uses them.
_OPTIONAL = ("encoder/", "ocr/")
_APP = {
    "name": "Second Look",
    "short_name": "Second Look",
    "start_url": "./",
    "scope": "./",
    "display": "standalone",
    "background_color": "#faf7f2",
    "theme_color": "#faf7f2",
    "icons": [
        {"src": "icon.svg", "sizes": "any", "type": "image/svg+xml"},
        {"src": _ICON, "sizes": "512x512", "type": "image/png"},
    ],
}


def as_release(files: dict[str, bytes], languages: Sequence[str] = ()) -> dict[str, bytes]:
    """Add the app's manifest and its service worker, and mark each page with the release's id."""
    files = files | {
        "icon.svg": files["js/offline/icon.svg"],
        "manifest.webmanifest": json.dumps(_APP).encode(),
    }
    release = fingerprint(*(part for name in sorted(files) for part in (name, files[name])))
    worker = files.pop(_WORKER)
    for name in [name for name in files if name.endswith(".html")]:
        icon = "../" * name.count("/") + _ICON
        mark = f'<meta name="release" content="{release}">\n<link rel="apple-touch-icon" href="{icon}">\n'
        files[name] = files[name].replace(b"</head>", f"{mark}</head>".encode(), 1)
    hashes = {name: _integrity(content) for name, content in sorted(files.items())}
    optional = {name: hashes.pop(name) for name in list(hashes) if name.startswith(_OPTIONAL)}
    by_language = {
        code: {name: hashes.pop(name) for name in list(hashes) if name.startswith(folders_of(code))}
        for code in languages
    }
    listing = json.dumps({"id": release, "files": hashes, "languages": by_language, "optional": optional})
    return files | {"sw.js": worker.replace(b'"__RELEASE__"', json.dumps(listing).encode())}


def _integrity(content: bytes) -> str:
    return f"sha256-{b64encode(hashlib.sha256(content).digest()).decode()}"
