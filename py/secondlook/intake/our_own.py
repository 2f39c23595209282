"""What Second Look itself wrote. Read as a chat, its quotes would be counted as if they were all of one."""

import re
from collections.abc import Iterator, Set
from typing import Any

from ..wording import deferred, english, speaking, translated
from ..wording.catalogue import languages

PRINTED = deferred(
    "It is a report or other file that Second Look wrote. To read the chat again, bring the original."
)
_SAVED_WORK = deferred(
    "It is work saved from Second Look. Open it as saved work on the page, or bring the original chat."
)
_TABLE = deferred(
    "It is a table from a batch run of Second Look. To read the chats again, bring the originals."
)

# Columns that only our tables have together, in lower case.
_COLUMNS = (
    {"conversation", "file", "participant", "turn", "role"},
    {"conversation", "file", "participant", "fingerprint"},
    {"file", "id", "message", "failed"},
    {"marked", "prevalence", "participants_with_five"},
    {"code", "ratio", "ratio_by_share"},
    {"code", "then", "followed"},
    {"replies", "questions_per_reply"},
    {"phrase", "replies", "share"},
    {"opener", "replies", "share"},
    {"prevalence", "follows", "habits"},
)
_WITH_A_TEXT = {"text", "content"}
# Every report names this site, in every language, and says this sentence.
_IN_EVERY_REPORT = "findahelpline.com"
_SENTENCE = english("This is not therapy or diagnosis.")
_FIRST_WORDS = (
    r"(?m)^\W*(?:Read \d[\d,]* messages?\b|A second look at a chatbot conversation|Second Look$)"
    r"| · |Second\sLook\s\d+\.\d"
)
_LONGEST = 2_000_000
_TABLES_PRINTED = "These are counts of what the readers marked, errors included."


def in_record(record: dict[str, Any]) -> str | None:
    """Why a JSON object is refused, if it is ours."""
    kind = str(record.get("format"))
    if kind == "secondlook-work":
        return _SAVED_WORK()
    is_report = {"version", "notices", "conversations"} <= record.keys()
    if kind.startswith("secondlook") or is_report or {"turns", "findings", "crisis"} <= record.keys():
        return PRINTED()
    return in_columns(record.keys())


def in_columns(names: Set[str]) -> str | None:
    is_ours = len(names) > 1 and any(columns <= names for columns in _COLUMNS)
    return _TABLE() if is_ours and names.isdisjoint(_WITH_A_TEXT) else None


def printed_from(text: str) -> int | None:
    """Where a printed report of ours shows, if the text holds one."""
    if len(text) > _LONGEST:
        return None
    if (start := text.find(_TABLES_PRINTED, 0, 200)) >= 0:
        return start
    if _IN_EVERY_REPORT not in text:
        return None
    # A terminal and a PDF break lines where they like.
    found = (re.search(r"\s+".join(map(re.escape, each.split())), text) for each in _in_every_language())
    if not (sentence := next(filter(None, found), None)):
        return None
    # A chatbot might say the same, but not below a heading or a line of facts like ours.
    opening = re.search(_FIRST_WORDS, text[: sentence.start()])
    return opening.start() if opening else None


def _in_every_language() -> Iterator[str]:
    for language in languages():
        with speaking(language):
            sentence = translated(_SENTENCE)
        yield sentence
