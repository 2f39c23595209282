"""What stands above the first label: a header, a title, or a message whose label the selection missed."""

import re
from typing import NamedTuple

from ...models import Role
from .. import voice
from ..build import RawTurn, other
from ..roles import is_product, role_of
from . import page_clutter
from .proposal import Evidence

_FACTS = (
    r"title|date|time|model|created|updated|last updated|exported|saved|source|link|url|e-?mail|provider"
    r"|platform|app|session|messages|participants|guild|channel|tags"
)
_FIELD = r"[-*# ]*+(\w[\w ]{0,24}+)\**:\** *+(\S[^\n]{0,120})"
_NAME = r"@?([^\W\d][\w'’-]*+(?:[ .][\w'’-]++){0,3}+)(?: [(<]\S+@\S+)? *"
_UNSEEN = r"(?ims)^\W{0,4}system\W{0,2}:.*|\A\s*--- *\n.*?\n--- *$"
_MARKED_AS_TITLE = (
    rf"(?i)#|==|https?://\S+$|\W*(?:(?:{_FACTS})\**:|(?:exported|chat with|conversation|transcript)\b)"
)
_OF_A_SENTENCE = (
    r"(?i)\b(?:i|im|me|myself|you|we|am|is|are|was|will|have|not|never|\w+['’](?:t|re|ll))\b|[^\w)\]*=\"”-]$"
)


class Header(NamedTuple):
    end: int
    # The side of each name that it gives, in lower case.
    sides: dict[str, Role]


class Opening(NamedTuple):
    title: str | None = None
    message: RawTurn | None = None
    left_out: bool = False


def find_header(text: str) -> Header:
    """Lines such as "User: Jane" and "Model: GPT-4o", which name the speakers rather than quote them."""
    sides: dict[str, Role] = {}
    keys: set[str] = set()
    end, names_a_speaker = 0, False
    for number, line in enumerate(re.finditer(r"[^\n]++", text[:2000])):
        field = re.fullmatch(_FIELD, line[0])
        if not field and not keys and number < 2:
            continue
        if not field or field[1] in keys:
            break
        keys.add(field[1])
        if _is_fact(field, text, line.end()):
            end = line.end()
        elif role := role_of(field[1].lower().removesuffix(" name")):
            name = re.fullmatch(_NAME, field[2])
            used = _as_a_label(name[1], text, line.end()) if name else []
            if not name or not (used or name[1].istitle() or "@" in field[2]):
                break
            sides |= dict.fromkeys(used, role)
            names_a_speaker = True
            # It is a message, unless its name labels a later line, or it stands among facts.
            closes_facts = end == line.start() - 1 > 0 and text.startswith("\n\n", line.end())
            if used or (closes_facts and _as_a_label(field[1], text, line.end(), plain=True)):
                end = line.end()
    return Header(end, sides) if names_a_speaker else Header(0, {})


def _is_fact(field: re.Match[str], text: str, end: int) -> bool:
    """For "Model:" may be a speaker, and "Time:" may follow every message."""
    if not re.fullmatch(_FACTS, field[1], re.IGNORECASE) or f"\n{field[1]}:" in text[end : end + 20_000]:
        return False
    names_a_model = is_product(field[2].strip()) or re.fullmatch(r"\S*\d\S*\w", field[2])
    return bool(names_a_model or not role_of(field[1]))


def _as_a_label(name: str, text: str, start: int, plain: bool = False) -> list[str]:
    """The forms of a name that label a line further down."""
    below = text[start : start + 20_000].lower()
    forms = [form for form in (name.lower(), name.lower().split()[0]) if plain or not role_of(form)]
    return [
        form
        for form in forms
        if re.search(rf"\n(?:[^\n]{{0,30}}[\]-] )?\W{{0,4}}{re.escape(form)}\**:", below)
    ]


def read_opening(above: str, first: Role, evidence: Evidence) -> Opening:
    """`first` is the side of the first label."""
    is_set_apart = above.endswith("\n")
    bot_first = first == "assistant"
    above = page_clutter.below_furniture(above, bot_first)
    if bot_first and evidence == Evidence.EXACT:
        return Opening(message=page_clutter.without_buttons(RawTurn("user", above)))
    above = re.sub(_UNSEEN, "", above).strip()
    lines = [line for line in map(str.strip, above[:20_000].split("\n")) if re.search(r"\w", line)]
    if len(lines) <= 6 and all(_is_title(line, is_set_apart, bot_first) for line in lines):
        return Opening(title=title_in(above) or (lines[0].strip("#*= ") if 0 < len(lines) <= 3 else None))
    if bot_first or _ends_a_reply(above, lines):
        return Opening(message=RawTurn(other(first), above))
    return Opening(title=title_in(above[:200]), left_out=True)


def title_in(header: str) -> str | None:
    title = re.search(r"(?mi)^# (?:title: *)?(.+)", header) or re.search(
        r"(?mi)^\W{0,2}title:\W*([^\"\n]+)", header
    )
    return title[1] if title else None


def _is_title(line: str, is_set_apart: bool, bot_first: bool) -> bool:
    """A chatbot's first message answers something, so above one it takes more to be a title."""
    if re.match(_MARKED_AS_TITLE, line):
        return True
    if len(line) > 80 or line[0].islower() or re.search(_OF_A_SENTENCE, line):
        return False
    if line.istitle() or re.search(r"(?i)\b(?:chat|log|export)\b", line):
        return True
    return not bot_first and (is_set_apart or line.count(" ") < 3)


def _ends_a_reply(above: str, lines: list[str]) -> bool:
    """A prompt follows a reply. But someone may also have put words of their own at the top."""
    if len(above) < 25 or re.match(_MARKED_AS_TITLE.replace("#|", "# |"), above):
        return False
    has_sentences = any(len(line) > 25 and re.search(_OF_A_SENTENCE, line) for line in lines)
    return has_sentences and voice.like_a_reply(above) > (-3 if len(above) > 150 else 0.5)
