"""Runs inside Pyodide at build time, and turns the sources in each archive into bytecode.

Compiling is most of a plain Pyodide boot, and only the browser's own Python can write its bytecode.
"""

import marshal
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# Nothing that the page runs imports these.
UNUSED = tuple(
    """
    _pydecimal _pydatetime _pyio _pyrepl/ concurrent/interpreters/ ctypes/macholib/ doctest ftplib
    http/cookiejar http/server imaplib mailbox multiprocessing/ optparse pdb pickletools poplib pydoc smtplib
    sqlite3/__main__ sqlite3/dump unittest/ wsgiref/ xmlrpc/ pydantic/v1/ pydantic/mypy
    """.split()  # noqa: SIM905
)
# Pyodide reads its own docstrings as it starts.
KEEPS_DOCSTRINGS = ("_pyodide/", "pyodide/")


def compile_archive(source: Path, target: Path) -> None:
    with zipfile.ZipFile(source) as before, zipfile.ZipFile(target, "w") as after:
        for name in before.namelist():
            if name.startswith(UNUSED) or name.endswith(("/", ".pyi")) or "/sboms/" in name:
                continue
            content = before.read(name)
            if name.endswith(".py"):
                name, content = f"{name}c", _bytecode(name, content)
            # A bare ZipInfo has a fixed date, so the same sources give the same release.
            after.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)


def _bytecode(name: str, source: bytes) -> bytes:
    optimize = 0 if name.startswith(KEEPS_DOCSTRINGS) else 2
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
