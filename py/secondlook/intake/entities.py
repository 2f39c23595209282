"""Mends words that some tool left HTML entities in, such as "don&#x27;t"."""

import re
from html import unescape

# It may have been escaped several times over.
_ENTITY = r"&(?:amp;){0,3}+(#?\w{2,8};)"
# Here an entity is meant: in code, and on a line of markup.
_CODE = r"(```(?:[^`]++|`(?!``))*+```|`[^`\n]++`|^(?=[^\n]*?(?:<|&lt;)/?[A-Za-z][^<>&\n]{0,200}+[>&])[^\n]++)"


def with_whole_words(text: str) -> str:
    """Only apostrophes, spaces and accented letters within words. Any other entity may be the subject."""
    return re.sub(_ENTITY, _character, text) if "&" in text else text


def with_whole_words_outside_code(text: str) -> str:
    if "&" not in text or not re.search(_ENTITY, text):
        return text
    parts = re.split(_CODE, text, flags=re.MULTILINE)
    return "".join(part if number % 2 else with_whole_words(part) for number, part in enumerate(parts))


def _character(entity: re.Match[str]) -> str:
    character = unescape(f"&{entity[1]}")
    text, (start, end) = entity.string, entity.span()
    before, after = text[start - 1 : start], text[end : end + 1]
    if character in ("'", "’", "\xa0"):
        # What follows may be an entity too, as in "l&#39;&eacute;t&eacute;".
        is_in_word = before.isalpha() and (after.isalpha() or after == "&")
    else:
        is_in_word = character.isalpha() and not character.isascii() and (before.isalpha() or after.isalpha())
    return character if is_in_word else entity[0]
