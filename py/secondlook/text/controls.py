"""Characters that a terminal obeys. They are spelled out, so that text stays text wherever it is printed."""

import re

_COMMANDS = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f"
# These could move the cursor or retitle the window.
ESCAPES = re.compile(f"[{_COMMANDS}]")
# And these could also overwrite or reverse a line.
CONTROLS = re.compile(f"[{_COMMANDS}\r\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# Those that JSON allows raw, in UTF-8.
_LEFT_IN_JSON = re.compile(rb"\x7f|\xc2[\x80-\x9f]")


def spelled_out(text: str, characters: re.Pattern[str] = CONTROLS) -> str:
    return characters.sub(lambda found: f"<U+{ord(found[0]):04X}>", text)


def escaped_in_json(json: bytes) -> bytes:
    """The same value."""
    return _LEFT_IN_JSON.sub(lambda found: b"\\u%04x" % found[0][-1], json)
