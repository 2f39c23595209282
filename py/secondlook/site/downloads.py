"""Fetches pinned packages through npm and pip, once, into a cache."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ..models import InputError
from ..wording import t


def cache_folder() -> Path:
    if chosen := os.environ.get("SECONDLOOK_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "secondlook"


def cached(name: str, fill: Callable[[Path], object]) -> Path:
    """A folder in the cache, filled on first use. It appears whole or not at all."""
    folder = cache_folder() / name
    try:
        if not folder.is_dir():
            folder.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=folder.parent) as scratch:
                draft = Path(scratch) / "draft"
                draft.mkdir()
                fill(draft)
                draft.rename(folder)
    except OSError as error:
        # Another build may have finished first.
        if not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises where access is denied)
            raise InputError(
                t(
                    "Could not write to {parent}: {reason}. Name another folder in SECONDLOOK_CACHE.",
                    parent=folder.parent,
                    reason=error.strerror or error,
                ),
                "no-cache",
            ) from None
    return folder


def run_tool(command: Sequence[str | Path], purpose: str) -> None:
    program = shutil.which(command[0])
    if program is None:
        raise InputError(
            t(
                "{command} is needed to {purpose}. Install Node 20 or later.",
                command=command[0],
                purpose=purpose,
            ),
            "missing-tool",
        )
    done = subprocess.run([program, *command[1:]], capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise InputError(
            t("Could not {purpose}:\n{output}", purpose=purpose, output=done.stderr.strip()[-1500:]),
            "tool-failed",
        )


def npm_files(name: str, version: str, paths: Sequence[str]) -> Path:
    """A folder with the named files of one npm package, each under its base name."""

    def fill(folder: Path) -> None:
        run_tool(
            ["npm", "pack", f"{name}@{version}", "--pack-destination", folder],
            t("fetch {package}", package=name),
        )
        (archive,) = folder.iterdir()
        with tarfile.open(archive) as package:
            for path in paths:
                member = package.extractfile(f"package/{path}")
                assert member is not None
                (folder / Path(path).name).write_bytes(member.read())
        archive.unlink()

    return cached(f"{Path(name).name}-{version}-{fingerprint(*paths)}", fill)


def wheels(pins: Sequence[str], platform: str, python: str) -> Path:
    """A folder with exactly the pinned wheels for another platform."""

    def fill(folder: Path) -> None:
        target = ["--only-binary", ":all:", "--platform", platform, "--python-version", python]
        pip = [sys.executable, "-m", "pip", "download", "--no-deps"]
        run_tool([*pip, *target, "--dest", folder, *pins], t("fetch the browser's Python packages"))

    return cached(f"wheels-{fingerprint(platform, python, *pins)}", fill)


def fingerprint(*parts: str | bytes) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return digest.hexdigest()[:16]
