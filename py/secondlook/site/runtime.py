"""The `runtime/` folder: Pyodide, the wheels it needs and our own package."""

import io
import json
import zipfile

from . import PACKAGE
from .downloads import npm_files, wheels

PYODIDE = "314.0.8"
PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
]
PINS = [
    "annotated-types==0.8.0",
    "pydantic==2.14.4",
    "pydantic-core==2.50.5",
    "typing-extensions==4.16.0",
    "typing-inspection==0.4.5",
    "pypdf==7.4.2",
]


def runtime_files() -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in npm_files("pyodide", PYODIDE, PYODIDE_FILES).iterdir()}
    archives = {p.name: p.read_bytes() for p in wheels(PINS, "pyemscripten_2026_0_wasm32", "3.14").iterdir()}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in PACKAGE.rglob("*"):
            if path.is_file() and "__pycache__" not in path.parts:
                archive.write(path, path.relative_to(PACKAGE.parent))
    archives["secondlook.zip"] = buffer.getvalue()
    files |= archives | {"manifest.json": json.dumps({"archives": list(archives)}).encode()}
    return {f"runtime/{name}": data for name, data in files.items()}
