"""Turns a pattern as a person writes it (docs/safety.md) into the row of slots that the matchers read.

    {i} want to [die|be dead] !{how-one-dies} UNLESS {joking}   ->   <0 want to [die|be_dead] !@1 -@2

In a row, `_` joins a phrase's words, `@` names a list and `<` a row, and `+`, `=` and `-` stand for NEAR,
WITH and UNLESS. Words are folded and spelled out as messages are, and names become numbers to save bytes.
"""

import re
from collections.abc import Mapping
from itertools import product

from ..text.grammar import PatternError, forms_of
from .words import fold

_MARKS = {"": "", "<!": "!", "!": "!", "NEAR": "+", "WITH": "=", "UNLESS": "-"}
_SLOT = re.compile(
    r"""\s* (?: (?P<gap>~\d+) | (?P<mark><!|!|NEAR|WITH|UNLESS|) \s*
        (?: \[(?P<key>[^][()]+)\] | \((?P<choices>[^][()]+)\) | (?P<word>[^][()|\s?*]+) )
        (?P<repeat>[?*]?) )""",
    re.VERBOSE,
)
_PHRASE = re.compile(r"[#,]|[\w\s'/.]+")
# In a pattern that only judges what another has found, this stands where the key would.
_ANY_KEY = "..."


class Notation:
    def __init__(
        self, words: Mapping[str, str], rows: Mapping[str, str], spellings: Mapping[str, str]
    ) -> None:
        self._words, self._rows, self._spellings = words, rows, spellings
        self._numbers: dict[str, str] = {}
        # The compiled lists and rows that patterns have named so far.
        self.lists: dict[str, str] = {}

    def unused(self) -> list[str]:
        return [name for name in (*self._words, *self._rows) if name not in self._numbers]

    def pattern(self, source: str) -> str:
        row = self._row(source)
        if row.count("[") != 1:
            raise PatternError("a pattern needs exactly one [key]")
        return row

    def _row(self, source: str) -> str:
        slots, at, source = [], 0, source.strip()
        while at < len(source):
            if not (slot := _SLOT.match(source, at)):
                raise PatternError(f"cannot read {source[at:].strip()!r} (brackets do not nest)")
            if slot["mark"] == ("<!" if "[" in source[:at] else "!"):
                raise PatternError("<! goes before the key, and ! after it")
            slots.append(slot["gap"] or self._slot(slot))
            at = slot.end()
        return " ".join(slots)

    def _slot(self, slot: re.Match[str]) -> str:
        mark, word = _MARKS[slot["mark"]], slot["word"] or ""
        is_row = word.startswith("{") and word[1:-1] in self._rows
        if bool(mark) + bool(slot["repeat"]) + bool(slot["key"] or is_row) > 1:
            raise PatternError(f"{slot[0].strip()!r} has one mark too many")
        if is_row:
            return f"<{self._number(word[1:-1])}"
        if slot["key"]:
            return "[]" if slot["key"] == _ANY_KEY else f"[{self._choices(slot['key'])}]"
        return mark + self._choices(slot["choices"] or word) + slot["repeat"]

    def _choices(self, source: str) -> str:
        choices = [form for choice in source.split("|") for form in self._forms(choice.strip())]
        return "|".join(dict.fromkeys(choices))

    def _forms(self, choice: str) -> list[str]:
        if choice.startswith("{") and choice[1:-1] in self._words:
            return [f"@{self._number(choice[1:-1])}"]
        if not _PHRASE.fullmatch(choice):
            raise PatternError(f"{choice!r} is neither a phrase nor a list in [words]")
        if choice == "#":
            return [choice]
        folded = (fold(" ".join(words)) for words in product(*map(forms_of, choice.split())))
        return ["_".join(map(self._spellings.get, words, words)).replace(" ", "_") for words in folded]

    def _number(self, name: str) -> str:
        if name not in self._numbers:
            number = self._numbers[name] = str(len(self._numbers))
            self.lists[number] = (
                self._row(self._rows[name]) if name in self._rows else self._choices(self._words[name])
            )
        elif self._numbers[name] not in self.lists:
            raise PatternError(f"{{{name}}} contains itself")
        return self._numbers[name]
