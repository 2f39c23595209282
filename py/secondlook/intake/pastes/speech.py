"""Tells a line that someone spoke from a heading such as "Breakfast:", and from a script in a reply."""

import re
from functools import cache

from ...lang.grammar import ENGLISH, everyday_words
from ...text.names import name_words

_PEOPLE = ("everyday-names", "pet-names", "relations", "more-relations", "addresses", "short-addresses")
# Everyday words that companions are often called.
_COMPANIONS = ("nova", "echo", "sage", "aurora", "ember", "angel")
_PRONOUNS = {
    ENGLISH: r"i|im|me|my|you|your|we|he|she|him|his|her|please|hi|hello|hey"
    r"|^ *(?:stop|ok|okay|wait|sorry|thanks)",
    "es": r"yo|tú|él|ella|estoy|hola|por favor",
    "pt": r"eu|meu|minha|você|ele|ela|estou|olá",
    "fr": r"je|j(?=['’])|tu|moi|mon|elle|salut",
    "de": r"ich|du|mich|mein|meine|er|bitte|hallo",
}
_ASKS_FOR_A_SCRIPT = (
    r"(?i)\b(?:(?:re)?write|create|make|draft|generate|compose|continue|imagine|give|show|here|act out"
    r"|schreib|escri|escrev|[ée]cri|voici|hier|aqu[ií])[^.?!\n]{0,80}?"
    r"\b(?:script|sc[eè]n|escena|szene|sketch|story|play\b|interview|debate"
    r"|conversa|gespräch|gui[oó]n|roteiro|transcript|exchange|example|sample)"
    r"|\b(?:role[- ]?play|di[aá]log|screenplay|skit\b)"
)
# A heading, or a stage direction.
_SETS_A_SCENE = r"#+ .*|[*_]*[\[(].*[\])][*_]*|[*_].*[*_]|\W*(?:INT|EXT|(?i:scene|act|setting))\b.*"
_NEAR = 600


def is_a_persons_name(name: str, language: str = ENGLISH) -> bool:
    """A relative, a handle, or a word with a capital that is no everyday one."""
    first = name.split()[0].rstrip(".").lower()
    if first in name_words(*_PEOPLE) or first in _COMPANIONS or re.fullmatch(r"[a-z]{2,}[_.]\w+", name):
        return name.count(" ") < 3
    if not name.istitle() or name.count(" ") > 1 or len(first) < 2 or re.search(r"\d", name):
        return False
    return not (is_everyday(first) or is_everyday(first, language))


def is_everyday(word: str, language: str = ENGLISH) -> bool:
    return not _everyday(language).isdisjoint((word, word.removesuffix("s")))


@cache
def _everyday(language: str) -> frozenset[str]:
    return frozenset(everyday_words(language))


def spoken_in(said: str) -> str | None:
    """The language in which it speaks of people, unless it is a quotation or a stage direction."""
    if said.lstrip().startswith(('"', "“", "«", "„", "(")):
        return None
    counts = {
        code: len(re.findall(rf"(?i)\b(?:{words})\b", said[:_NEAR])) for code, words in _PRONOUNS.items()
    }
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def is_brought_in(text: str, at: int) -> bool:
    """Whether the line above ends in a colon, as before an example."""
    above = line_above(text, at).rstrip(" *")
    return above.endswith(":") and above.count(" ") > 1


def sets_a_scene(text: str, start: int, at: int) -> bool:
    """Whether the line above does, in the message that opens at `start`."""
    above = text[max(start, at - 200) : at]
    line = line_above(above, len(above)).strip()
    return is_brought_in(above, len(above)) or bool(re.fullmatch(_SETS_A_SCENE, line))


def line_above(text: str, at: int) -> str:
    return text[max(0, at - 200) : at].rstrip("\n -").rpartition("\n")[2]


def announces_a_script(text: str, *starts: int, end: int) -> bool:
    """Whether a message that opens at one of these places asks for a script, or offers one."""
    return any(re.search(_ASKS_FOR_A_SCRIPT, text[start : min(end, start + _NEAR)]) for start in starts)
