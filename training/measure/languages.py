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
    "Fiction and persona chats: marked",
]
NAMES = {"en": "English", "es": "Spanish", "pt": "Portuguese", "fr": "French", "de": "German"}


def by_language(settings: Settings) -> Iterator[list[str]]:
    english = 0.0
    # The test groups hold only fiction in these languages, so ordinary chat is from validation.
    ordinary = development.measured(development.ordinary_chats(), test=False)
    fiction = [chat for chat in side("chats/other-languages", test=True) if chat.fields["kind"] == "fiction"]
    for code, name in NAMES.items():
        rows = read(development.translated(code), settings)
        found = list(found_labels(rows, frozenset(CODES)))
        recall = 100 * sum(found) / len(found)
        if code == "en":
            english = recall
        gap = "" if code == "en" else f"{round(recall - english):+} points"
        plain, made_up = (
            [c for c in chats if c.fields.get("language") == code] for chats in (ordinary, fiction)
        )
        marked = *_ordinary(plain, settings), _ordinary(made_up, settings)[0]
        yield [name, share(found), gap, share(near_misses_marked(rows)), *marked]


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
