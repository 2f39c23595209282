"""The secret from which pseudonyms and date shifts follow. Whoever has it can undo both."""

import hmac
import secrets
from datetime import timedelta
from pathlib import Path

from ...models.research import KeyFile
from ..files import opened
from ..records import parse

_MOST_DAYS = 365
_LONGEST_FILE = 10_000


class Key:
    def __init__(self, path: Path) -> None:
        """A key that is not there yet is made, and only its owner may read it."""
        self.is_new = not path.exists()
        if self.is_new:
            new = KeyFile(format="secondlook-key", version=1, secret=secrets.token_hex(32))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600, exist_ok=False)
            path.write_text(new.model_dump_json() + "\n", encoding="utf-8")
        with opened(path) as file:
            self._secret = bytes.fromhex(parse(KeyFile, file.read(_LONGEST_FILE), str(path)).secret)

    def pseudonym(self, kind: str, name: str) -> str:
        return f"{kind[0]}-{self._digest(kind, name)[:8].hex()}"

    def shift(self, participant: str) -> timedelta:
        """Whole days into the past, so that hours and intervals stay true."""
        return -timedelta(days=1 + int.from_bytes(self._digest("shift", participant)) % _MOST_DAYS)

    def _digest(self, kind: str, name: str) -> bytes:
        return hmac.digest(self._secret, f"{kind}\0{name}".encode(), "sha256")
