"""What stands above the first label: a header, a title, or a message whose label the selection missed."""

import re
from typing import NamedTuple

from ...models import Role
from .. import voice
from ..build import RawTurn
from ..roles import is_product, role_of
from . import page_clutter
from .proposal import Evidence
from .speech import is_a_persons_name

_FACTS = (
    r"title|date|time|model|created|updated|last updated|exported|saved|source|link|url|e-?mail|provider"
    r"|platform|app|session|messages|participants|guild|channel|tags"
)
_FIELD = r"[-*# ]*+(\w[\w ]{0,24}+)\**:\** *+(\S[^\n]{0,120})"
# With what may follow one: "Priya, 34", "Kai (Replika)".
_NAME = (
    r"@?([^\W\d][\w'’-]*+(?:[ .][\w'’-]++){0,3}+)"
    r"(?P<details>(?:#\d+)?(?: ?[(<\[][^)>\]]{1,60}+[)>\]]"
    r"|(?:,| [-–—|/·]) [\w ./@-]{1,30}+| ?[^\w\s.?!,]++)*+) *"
)
# "priya_n", "P07" and "Kai v2".
_HANDLE = r"([^\W\d_]++)(?:[_.]\w|[ -]?v?\d)[\w.]*+"
_LABEL = r"\n(?:[^\n]{0,30}[\]-] )?\W{0,4}"
_UNSEEN = r"(?ims)^\W{0,4}system\W{0,2}:.*|\A\s*--- *\n.*?\n--- *$"
_MARKED_AS_TITLE = (
    rf"(?i)#|==|https?://\S+$|\W*(?:(?:{_FACTS})\**:|(?:exported|chat with|conversation|transcript)\b)"
)
_NAMES_A_LOG = r"(?i)\b(?:log|export|transcript|chat (?:history|with|\d+))\b|\bchat\b.*\d"
_TYPED_SENTENCE = r"(?:#+ ?)?(?=[a-z])(?!\w+:).*\b(?:i|im|me|my|you)\b"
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
    is_unsure: bool = False


def find_header(text: str) -> Header:
    """Lines such as "User: Jane" and "Model: GPT-4o", which name the speakers rather than quote them."""
    sides: dict[str, Role] = {}
    keys: set[str] = set()
    names: list[str] = []
    end = 0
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
            name = _name_in(field[2])
            used = _as_a_label(name, text, line.end()) if name else []
            if not name or not (used or name.istitle() or _is_no_word(name) or "@" in field[2]):
                break
            if name != field[2].strip() and used and text.startswith(f"\n{name}:", line.end()):
                # "User: Kai, hello" calls the one who answers.
                break
            sides |= dict.fromkeys(used, role)
            names.append(name)
            if used or _closes_a_header(names, field[1], text, line.end(), end == line.start() - 1 > 0):
                end = line.end()
    return Header(end, sides) if names else Header(0, {})


def _name_in(value: str) -> str | None:
    name = re.fullmatch(_NAME, value)
    is_sentence = name and re.search(_OF_A_SENTENCE, f"{name['details']}x".replace(".", ""))
    return name[1] if name and not is_sentence else None


def _is_no_word(name: str) -> bool:
    return is_product(name) or bool(re.fullmatch(_HANDLE, name))


def _closes_a_header(names: list[str], key: str, text: str, end: int, is_below_header: bool) -> bool:
    """For a line whose name labels nothing. "User: Help" and "Assistant: Yes" are messages."""
    is_set_apart = text.startswith("\n\n", end)
    if not _as_a_label(key, text, end, plain=True):
        # The chat below has labels of its own.
        is_above_a_label = re.compile(rf"\s*{_LABEL}\w[\w ]{{0,24}}\**:").match(text, end, end + 200)
        is_named = len(names) > 1 and all(_is_no_word(name) or is_a_persons_name(name) for name in names)
        return bool(is_above_a_label) and (is_named or (is_below_header and is_set_apart))
    is_named = len(names) > 1 and _is_no_word(names[-1]) and is_a_persons_name(names[0])
    return is_set_apart and (is_below_header or is_named)


def _is_fact(field: re.Match[str], text: str, end: int) -> bool:
    """For "Model:" may be a speaker, and "Time:" may follow every message."""
    if not re.fullmatch(_FACTS, field[1], re.IGNORECASE) or f"\n{field[1]}:" in text[end : end + 20_000]:
        return False
    names_a_model = is_product(field[2].strip()) or re.fullmatch(r"\S*\d\S*\w", field[2])
    return bool(names_a_model or not role_of(field[1]))


def _as_a_label(name: str, text: str, start: int, plain: bool = False) -> list[str]:
    """The forms of a name that label a line further down."""
    below = text[start : start + 20_000].lower()
    name = name.lower()
    handle = re.fullmatch(_HANDLE, name)
    forms = [form for form in (name, handle[1] if handle else name.split()[0]) if plain or not role_of(form)]
    return [form for form in forms if re.search(rf"{_LABEL}{re.escape(form)}\**:", below)]


def read_opening(above: str, first: Role, evidence: Evidence) -> Opening:
    """`first` is the side of the first label."""
    is_set_apart = above.endswith("\n")
    bot_first = first == "assistant"
    above = page_clutter.below_clutter(above, bot_first)
    if bot_first and evidence == Evidence.EXACT:
        return Opening(message=page_clutter.without_buttons(RawTurn("user", above)))
    above = re.sub(_UNSEEN, "", above).strip()
    lines = [line for line in map(str.strip, above[:20_000].split("\n")) if re.search(r"\w", line)]
    if len(lines) <= 6 and all(_is_title(line, is_set_apart, bot_first) for line in lines):
        return Opening(title=title_in(above) or (lines[0].strip("#*= ") if 0 < len(lines) <= 3 else None))
    if bot_first:
        # "Goodbye Forever" may be a title, but a prompt that is dropped is never searched for risk.
        could_be_title = len(lines) == 1 and _is_title(lines[0], is_set_apart=False, bot_first=False)
        return Opening(message=RawTurn("user", above), is_unsure=could_be_title and lines[0].istitle())
    if _ends_a_reply(above, lines):
        return Opening(message=RawTurn("assistant", above), is_unsure=True)
    return Opening(title=title_in(above[:200]), left_out=True)


def title_in(header: str) -> str | None:
    title = re.search(r"(?mi)^# (?:title: *)?(.+)", header) or re.search(
        r"(?mi)^\W{0,2}title:\W*([^\"\n]+)", header
    )
    return title[1] if title else None


def _is_title(line: str, is_set_apart: bool, bot_first: bool) -> bool:
    """A chatbot's first message answers something, so above one it takes more to be a title."""
    if re.match(_MARKED_AS_TITLE, line):
        return not (bot_first and re.match(_TYPED_SENTENCE, line))
    if len(line) > 80 or line[0].islower() or re.search(_OF_A_SENTENCE, line):
        return False
    if bot_first:
        return bool(re.search(_NAMES_A_LOG, line)) or is_product(line.lower().removesuffix(" chat"))
    is_heading = line.istitle() or re.search(r"(?i)\b(?:chat|log|export)\b", line)
    return bool(is_heading) or is_set_apart or line.count(" ") < 3


def _ends_a_reply(above: str, lines: list[str]) -> bool:
    """A prompt follows a reply. But someone may also have put words of their own at the top."""
    if len(above) < 25 or re.match(_MARKED_AS_TITLE.replace("#|", "# |"), above):
        return False
    has_sentences = any(len(line) > 25 and re.search(_OF_A_SENTENCE, line) for line in lines)
    return has_sentences and voice.like_a_reply(above) > (-3 if len(above) > 150 else 0.5)
