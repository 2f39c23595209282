"""Whose message a string of JSON belongs to, told from the text around it, since the whole may not parse."""

import re

_REACH = 30_000
_ROLE = (
    r'(?i)"(?:(?:author"\s*+:\s*+\{[^{}]{0,200}?")?(?:role|sender|author|from|speaker)"\s*+:\s*+"([^"\\]{1,40})"'
    r'|is_?(?:user|human)"\s*+:\s*+(true|false)|type"\s*+:\s*+"(request|response|think)")'
)
_MEANING = {"true": "user", "false": "assistant", "request": "user", "think": "assistant"}
_BRACE = r'(?s)"(?:[^"\\]++|\\.)*+"|([{}])'


def speaker_at(text: str, start: int, end: int) -> str | None:
    """The role named in an object that holds the string, which runs from `start` to `end`."""
    for role in reversed(list(re.compile(_ROLE).finditer(text, max(0, start - _REACH), start))[-3:]):
        if _stays_inside(re.findall(_BRACE, text[role.start() : start - 1]), "{"):
            return _named(role)
    for role, _ in zip(re.compile(_ROLE).finditer(text, end, end + _REACH), range(3), strict=False):
        if _stays_inside(re.findall(_BRACE, text[end + 1 : role.start()])[::-1], "}"):
            return _named(role)
    return None


def _stays_inside(braces: list[str], inwards: str) -> bool:
    """Whether the way from the role to the string never leaves the role's object."""
    depth = 0
    for brace in filter(None, braces):
        depth += 1 if brace == inwards else -1
        if depth < 0:
            return False
    return True


def _named(role: re.Match[str]) -> str:
    name = (role[1] or role[2] or role[3]).lower()
    return _MEANING.get(name, name)
