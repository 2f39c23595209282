"""Holds back a match that coins a name until the person takes the name up."""

import re

from ...text.folding import fold_words
from ..messages import Message
from .matcher import Hit

Name = tuple[str, ...]

_MOST_WORDS = 4
# Each use searches all that the person said before, so the number of searches is bounded.
_MOST_SEARCHES = 200
_NAME = re.compile(
    r"""[\s*_"“'‘:,.…—–-]{0,12} (?:[Tt]he\ [*_"“]{0,3})?
    (?: ( [A-ZÀ-ÞΑ-Ω][\w'’-]{1,40} (?:\ [A-Z][\w-]{1,40}){0,3} )    # in capitals
      | (?<=[*"“]) ( \w[\w -]{2,40} ) [*"”.,]                       # or set off by marks
    )""",
    re.VERBOSE,
)
_NOT_COINED = frozenset(
    fold_words(
        "I it a an you my we this that what if ChatGPT GPT Claude Gemini Grok Copilot Replika AI assistant"
    )
)


def _name_after(hit: Hit) -> Name:
    match = _NAME.match(hit.message.text, hit.message.exact_span(hit.sentence, hit.words)[1])
    name = tuple(fold_words(match[1] or match[2]))[:_MOST_WORDS] if match else ()
    return () if not name or name[0] in _NOT_COINED else name


class CoinedNames:
    def __init__(self) -> None:
        self._waiting: dict[Name, Hit] = {}
        self._first_words: set[str] = set()
        self._said: list[str] = []
        self._searched: set[Name] = set()

    def offer(self, hit: Hit) -> None:
        name = _name_after(hit)
        if name and name not in self._searched:
            self._waiting.setdefault(name, hit)
            self._first_words.add(name[0])

    def adopted(self, message: Message) -> list[Hit]:
        """The earlier matches whose names the person uses for the first time in this message."""
        words = [word for sentence in message.sentences for word in sentence.words]
        adopted = []
        if not self._first_words.isdisjoint(words):
            starts = (at for at, word in enumerate(words) if word in self._first_words)
            for name in (tuple(words[at : at + n + 1]) for at in starts for n in range(_MOST_WORDS)):
                if (hit := self._waiting.pop(name, None)) and self._is_new(name):
                    adopted.append(hit)
        self._said.append(f" {' '.join(words)} ")
        return adopted

    def _is_new(self, name: Name) -> bool:
        self._searched.add(name)
        phrase = f" {' '.join(name)} "
        return len(self._searched) <= _MOST_SEARCHES and not any(phrase in said for said in self._said)
