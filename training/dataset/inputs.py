"""The hashes of what training reads, which the model records, so that a test can tell when it is stale."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from .shared import DATA, FILES, SHARED_DATA


def own_inputs() -> dict[str, str]:
    labels = [path for path in DATA.glob("labels/*.csv") if not path.name.startswith(("test-", "again-"))]
    return {
        "test-groups": hash_of([DATA / "test-groups.txt"]),
        "labels": hash_of(labels),
        "written": hash_of(DATA.glob("written/*/*.txt")),
    }


def shared_inputs() -> dict[str, str]:
    return {name: hash_of([SHARED_DATA / f"{name}.jsonl"]) for name in FILES}


def hash_of(paths: Iterable[Path]) -> str:
    return sha256(b"".join(sha256(path.read_bytes()).digest() for path in sorted(paths))).hexdigest()[:16]
