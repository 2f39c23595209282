"""A paste, or a text or Markdown file."""

from collections.abc import Iterator

from ...models import Conversation
from ..decoding import whole_text
from ..file import File
from ..pastes import read_text


def read(file: File) -> Iterator[Conversation]:
    file.count_chat_bytes(file.size)
    yield from read_text(whole_text(file), file)
