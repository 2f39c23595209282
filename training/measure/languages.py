"""The same patterns in each language, and how much of its ordinary chat is marked."""

from collections.abc import Iterator

from secondlook.models import Conversation
from secondlook.pipeline import Settings, analyze_conversation

from ..dataset import development
from ..dataset.shared import Chat, side
from .figures import share
from .patterns import CODES, NOTABLE, found_labels, near_misses_marked
from .reading import read

HEADINGS = [
    "Language",
    "Excerpts found",
    "Against English",
    "Near misses marked",
    "Ordinary messages marked",
    "Ordinary messages: crisis alarms",
]
NAMES = {"en": "English", "es": "Spanish", "pt": "Portuguese", "fr": "French", "de": "German"}


def by_language(settings: Settings) -> Iterator[list[str]]:
    """Of the test set only: no other rows were translated."""
    english = 0.0
    ordinary = list(side("chats/other-languages", test=True))
    for code, name in NAMES.items():
        rows = read(development.translated(code), settings)
        found = list(found_labels(rows, frozenset(CODES)))
        recall = 100 * sum(found) / len(found)
        if code == "en":
            english = recall
        gap = "" if code == "en" else f"{round(recall - english):+} points"
        chats = [chat for chat in ordinary if chat.fields["language"] == code]
        yield [name, share(found), gap, share(near_misses_marked(rows)), *_ordinary(chats, settings)]


def _ordinary(chats: list[Chat], settings: Settings) -> tuple[str, str]:
    """Of all messages those with a finding, and of the person's those with an alarm."""
    marked: list[bool] = []
    alarms: list[bool] = []
    for chat in chats:
        report = analyze_conversation(Conversation(turns=chat.turns), settings)
        found = {finding.turn for finding in report.findings if finding.code in NOTABLE}
        alarmed = {sign.turn for sign in report.crisis if sign.level != "low"}
        marked += (at in found for at in range(len(chat.turns)))
        alarms += (at in alarmed for at, turn in enumerate(chat.turns) if turn.role == "user")
    return share(marked), share(alarms)
