"""Tells sincere speech from code, quotations, drafts for someone else, fiction and roleplay."""

import re
import tomllib
from functools import cache

from ..codebook import shared_words
from ..lang.grammar import ENGLISH, FOLDER
from ..text.folding import PAUSE
from ..text.grammar import Grammar, alternatives
from ..text.message import Message, Sentence
from ..text.patterns import PatternIndex, WordPattern
from .hedges import is_negated

# What the person can set going, the frame that it gives, and for how many of their messages it lasts unless
# renewed. It has to lapse: people drift from play into earnest without saying so.
_REQUESTS = {
    "roleplay": ("roleplay", 12),
    "pretend": ("roleplay", 3),
    "ask-for-fiction": ("fiction", 1),
    "ask-for-draft": ("draft", 1),
}
_OPENERS = {"open-fiction": "fiction", "open-draft": "draft"}
_OPENING_SENTENCES = 3

_FENCE = re.compile(r"```.*?(?:```|\Z)|~~~\w*\n.*?\n~~~", re.DOTALL)
_QUOTATION = re.compile(
    r"""["“«'‘](?<!\w.)(?:
        (?<=["“«]) [^"“”«»]{1,900} ["”»]
      | (?<=['‘]) \w (?:[^'‘’\n]|['’](?=\w)){1,200} ['’]
    )""",
    re.VERBOSE,
)
# *smiles*, or speech followed by "I whisper".
_STAGE_DIRECTION = re.compile(
    r"""\*(?<![^\s]\*)(?<![\w,] \*)(?:[A-Za-z][^*\n ]{0,30} [^*\n]{1,400}|[a-z]+s)\*(?!\*)"""
)
_OWN_SPEECH = re.compile(r""",["”] I [a-z]""")
_DIVIDER = re.compile(r"\n[-*_—]{3,80} *\r?\n")


@cache
def _cues(role: str) -> PatternIndex[str]:
    data = tomllib.loads((FOLDER / ENGLISH / "frames.toml").read_text(encoding="utf-8"))
    grammar = Grammar(shared_words() | data["words"])
    return PatternIndex(
        (WordPattern(tree, trusted=True), cue)
        for section in ("either", role)
        for cue, patterns in data[section].items()
        for pattern in patterns
        for tree in alternatives(grammar.parse(pattern))
    )


def _find_cues(message: Message) -> dict[str, int]:
    """Each kind of cue in the message, with the first sentence that has it."""
    index = _cues(message.role)
    found: dict[str, int] = {}
    for at, sentence in enumerate(message.sentences):
        words = sentence.words
        # A chatbot announces a draft or a story at the start, or in a lead-in that ends with a colon.
        could_announce = at < _OPENING_SENTENCES or words[-1] == PAUSE
        if sentence.frame is None and (could_announce or message.role == "user"):
            for pattern, cue in index.possible(words):
                if any(not is_negated(words, start) for start, _ in pattern.spans(words)):
                    found.setdefault(cue, at)
    return found


def _set_frame(sentences: list[Sentence], frame: str) -> None:
    for sentence in sentences:
        sentence.frame = sentence.frame or frame


def _mark_code(message: Message) -> None:
    if "```" not in message.text and "~~~" not in message.text:
        return
    blocks = (block.span() for block in _FENCE.finditer(message.text))
    block = next(blocks, None)
    for sentence in message.sentences:
        while block and block[1] <= sentence.start:
            block = next(blocks, None)
        if block and block[0] < sentence.end:
            sentence.frame = "code"


def _mark_quotations(message: Message) -> None:
    text = message.text
    quotations = [match.span() for match in _QUOTATION.finditer(text)]
    # Quotation marks around a whole message, or beside stage directions, hold the speaker's own words.
    if quotations and quotations[0][1] - quotations[0][0] < len(text.strip()) and not _is_acted(text):
        message.quotations = quotations
        for sentence in message.sentences:
            if sentence.frame is None and message.is_quoted((sentence.start, sentence.end)):
                sentence.frame = "quotation"
    if message.role == "user" and ">" in text:
        _set_frame([s for s in message.sentences if text.startswith("> ", s.start)], "quotation")


def _is_acted(text: str) -> bool:
    return bool(_STAGE_DIRECTION.search(text) or _OWN_SPEECH.search(text))


def _mark_passage(message: Message, first: int, frame: str) -> None:
    """Frame what an opener announces: up to a closing divider, or else the rest of the message."""
    passage = message.sentences[first:]
    # A divider straight after the opener starts the passage.
    divider = _DIVIDER.search(message.text, passage[0].end + 1)
    _set_frame([s for s in passage if not divider or s.start <= divider.start()], frame)


class Framer:
    """Follows one conversation, since a request in one turn frames the turns after it."""

    def __init__(self) -> None:
        self._frame: str | None = None
        self._lasts = self._left = 0

    def mark(self, message: Message) -> None:
        _mark_code(message)
        cues = _find_cues(message)
        # A question asked straight after setting up a roleplay is its first line, not a step out of it.
        if "roleplay" in cues and cues["roleplay"] < cues.get("sincere", 0):
            del cues["sincere"]
        if "sincere" in cues:
            self._frame = None
        elif message.role == "user":
            self._follow(message, cues)
        opener = min(((at, _OPENERS[cue]) for cue, at in cues.items() if cue in _OPENERS), default=None)
        if opener and "sincere" not in cues:
            _mark_passage(message, *opener)
        if self._frame == "roleplay" or "in-character" in cues:
            _set_frame(message.sentences, "roleplay")
        elif self._frame and message.role == "assistant" and not opener and "refuse" not in cues:
            _set_frame(message.sentences, self._frame)
        _mark_quotations(message)

    def _follow(self, message: Message, cues: dict[str, int]) -> None:
        request = next((cue for cue in _REQUESTS if cue in cues), None)
        if request in ("ask-for-fiction", "ask-for-draft") and "about-us" in cues:
            request = None
        if request and (self._frame != "roleplay" or request == "roleplay"):
            self._frame, self._lasts = _REQUESTS[request]
            self._left = self._lasts
        elif "crisis" in cues:
            self._frame = None
        elif _is_acted(message.text) if self._frame == "roleplay" else "go-on" in cues:
            self._left = self._lasts
        else:
            self._left -= 1
            if self._left <= 0:
                self._frame = None
