"""Tells a table's conversations apart by a column that only its cells show to be for that."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from ..times import parse_time
from .row_numbers import NUMBERING, Column

Key = tuple[str, ...]

# A "user_id" may as well be each speaker's own.
_WHOSE = (
    r"(?:user|person|patient|client|customer|student|account|member|worker|prolific|case|interview|room|file"
    r"|teilnehmer(?:in)?|proband(?:in)?|vp|fall|nutzer|benutzer|gespräch|sitzung|unterhaltung"
    r"|participante|usu[aá]rio|utilisateur|sujeto|sujet|paciente|caso?|conversaci[oó]n|conversa|sesi[oó]n|sessão)"
    r"(?:[pu]?u?id|name|number|nummer|n[or]|code|email)?"
    r"|id(?:d[eou])?(?:user|participante?|usu[aá]rio|utilisateur|conversa(?:tion|ci[oó]n)?)|uid|email"
)
# What may change in the course of one conversation.
_PASSING = (
    rf"{NUMBERING}|(?:message|msg|exchange|request|prompt|pair|parent|interaction|completion)(?:u?u?id)?"
    r"|.*(?:model|version|date|time|topic|theme|label|rating|score|sentiment|count|tokens|language).*"
    r"|day|week|month|year|datum|fecha|data|tag|phase|stage|lang|mood|emotion|category|code|flag(?:ged)?"
    r"|notes?|comments?|reaction|feedback|status|type|device|platform"
)


def regrouped(
    chats: list[Key], speakers: Sequence[str], columns: list[Column], paired: bool
) -> tuple[list[Key], int | None]:
    """Each row's conversation, and the place of any column that may tell more apart, but was not trusted."""
    doubted: dict[int, list[str]] = {}
    for place, (name, cells) in enumerate(columns):
        names_someone = re.fullmatch(_WHOSE, name)
        if not names_someone and _is_passing(name, cells):
            continue
        values = _filled(cells)
        groups = _speakers_by_value(chats, values, speakers)
        if len(groups) == len(set(chats)):
            continue
        # Someone may have left before any reply.
        has_both = sum(len(said) for said in groups if len(set(said)) > 1) >= 0.75 * len(chats)
        # Otherwise it may only tie each reply to its prompt.
        is_long = sum(len(said) for said in groups if len(list(groupby(said))) > 2) >= 0.5 * len(chats)
        in_runs = sum(1 for _ in groupby(zip(chats, values, strict=True))) == len(groups)
        if has_both and (names_someone or (name.endswith("id") and is_long)):
            chats = [(*chat, value) for chat, value in zip(chats, values, strict=True)]
        elif (has_both and in_runs and (is_long or not paired)) or (
            names_someone and len(groups) > len(set(zip(chats, speakers, strict=True)))
        ):
            doubted[place] = values
    count = len(set(chats))
    unused = (at for at, values in doubted.items() if len(set(zip(chats, values, strict=True))) > count)
    return chats, next(unused, None)


def _is_passing(name: str, cells: Sequence[str]) -> bool:
    is_time = not name.endswith("id") and any(
        parse_time(cell, False) or parse_time(cell, True) for cell in cells[:2]
    )
    # What the first row lacks may belong to replies alone.
    return is_time or not any(cells[:1]) or bool(re.fullmatch(_PASSING, name))


def _filled(cells: Sequence[str]) -> list[str]:
    """A spreadsheet's merged cell holds its value in the first row only."""
    value = next(filter(None, cells), "")
    return [value := cell or value for cell in cells]


def _speakers_by_value(chats: list[Key], values: list[str], speakers: Sequence[str]) -> list[list[str]]:
    groups = defaultdict(list)
    for chat, value, speaker in zip(chats, values, speakers, strict=True):
        groups[chat, value].append(speaker)
    return list(groups.values())
