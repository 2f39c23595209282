"""Signs in the text that intake made no turn of: titles, damaged rows, tails, or input that it refused."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from sys import maxsize
from typing import NamedTuple

from ..intake import Source
from ..intake.leftovers import SEPARATOR, Ledger, Leftover
from ..intake.passages import Passage
from ..intake.roles import role_of
from ..models import Conversation, InputError, LeftOut, SafetyState, Turn
from ..wording import joined
from .attribution import (
    may_hold_sign,
    on_turn,
    own_words,
    plain,
    sentences,
    serious_signs,
    split_label,
    unaddressed,
    unglued,
    unsure,
    without,
)
from .responses import fixed_message
from .rules import Sign
from .state import state_after

_CHATBOTS_OWN = ("tool", "function")
# How many turns beyond its neighbours a tidied passage is looked for in.
_SLACK = 2
# How many turns are searched in all. After that, a sign may be given twice.
_MOST_SEARCHED = 2_000_000
_LONGEST_COMPARED = 5000
_QUOTING = ("cellQuotes", "quoted", "reported")
_MOST_CLAUSES = 12


class _Statement(NamedTuple):
    words: str
    signs: list[Sign]
    # Whether the writer plainly speaks of themselves.
    is_own: bool


class RiskInRefusedInput(InputError):
    """A refusal whose message ends with the fixed help, so that no host can leave that out."""

    def __init__(self, refusal: InputError, safety: SafetyState) -> None:
        super().__init__(joined([str(refusal), fixed_message(safety)], "\n\n"), refusal.id)
        self.refusal = refusal
        self.safety = safety

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.refusal, self.safety)


def with_help(refusal: InputError, sources: Sequence[Source], password: str | None) -> InputError:
    """The refusal, with help if the input holds a statement of risk."""
    ledger = Ledger([])
    found = (each for source in sources for each in ledger.leftovers(source, may_hold_sign, password) if each)
    # With no chat, there is no title or prompt that the words could be instead.
    passages = (each.passage._replace(running_text=True) for each in found)
    signs = {sign for passage in passages for each in _statements(passage) for sign in each.signs}
    state = state_after([Turn(role="user", text="")], on_turn(0, list(signs)), minor=False)
    return RiskInRefusedInput(refusal, state) if signs else refusal


def find_left_out(
    sources: Sequence[Source],
    read: Callable[[], Iterable[Conversation]],
    password: str | None,
    *,
    into: dict[int, list[LeftOut]],
) -> Generator[None, None, None]:
    """Gather what was left out near each conversation, by its index. Yields now and then.

    `read` gives the conversations afresh each time, so that a host need not keep them.
    """
    ledger = Ledger(read())
    if ledger.is_empty:
        return
    suspects: list[_Suspect] = []
    for source in sources:
        for leftover in ledger.leftovers(source, may_hold_sign, password):
            yield
            if leftover:
                suspects += [_Suspect(leftover, each) for each in _statements(leftover.passage)]
    if suspects:
        yield from _clear(suspects, read())
    for suspect in {each.statement.words: each for each in suspects if not each.cleared}.values():
        passage = suspect.leftover.passage
        index, turn = ledger.nearest(suspect.leftover)
        signs = on_turn(turn, suspect.statement.signs)
        into.setdefault(index, []).append(LeftOut(signs=signs, file=passage.file, line=passage.line))


def typed_in(conversation: Conversation, typed: Sequence[str]) -> list[LeftOut]:
    """What the person typed into the page is their newest message, wherever it stands."""
    if not typed:
        return []
    newest = plain(next((turn.text for turn in reversed(conversation.turns) if turn.role == "user"), ""))
    return [
        LeftOut(signs=on_turn(len(conversation.turns) - 1, signs))
        for text in typed
        if (signs := serious_signs(text)) and _core(text) not in newest
    ]


def _statements(passage: Passage) -> Iterator[_Statement]:
    labelled, text = split_label(passage.text)
    named = passage.speaker()
    role = role_of(named) or labelled
    if role_of(named) == "assistant" or named in _CHATBOTS_OWN:
        return
    text = unglued(without(text.lstrip('"').replace("\\n", "\n"), "cellQuotes"))
    found = [each for each in sentences(text) if serious_signs(each)]
    if set(serious_signs(text)) - {sign for each in found for sign in serious_signs(each)}:
        found.append(text)
    for statement in found:
        own = serious_signs(own_words(statement))
        # Outside any message, a string of JSON may be a title, a memory or a prompt that someone else wrote.
        is_message = passage.running_text or named not in (None, "system")
        if role == "user" or (own and is_message and role is None):
            signs = serious_signs(statement)
        elif role == "assistant":
            signs = unsure(own)
        else:
            signs = unsure(serious_signs(unaddressed(without(statement, "reported"))))
        if signs:
            yield _Statement(_core(statement), signs, bool(own) or role == "user")


def _core(statement: str) -> str:
    """The letters of a statement, without the labels, stamps and cells around it."""
    signs = serious_signs(statement)
    clauses = [clause for line in statement.split("\n") for clause in SEPARATOR.split(line)]
    for keep in (slice(1, None), slice(-1)):
        for _ in range(_MOST_CLAUSES):
            if serious_signs(",".join(clauses[keep])) != signs:
                break
            clauses = clauses[keep]
    words = ",".join(clauses).strip()
    # The first word may be a label too, or an export's "Prompted".
    rest = "".join(words.split(None, 1)[1:])
    return plain(rest if serious_signs(rest) == signs else words)


class _Suspect:
    """A statement that is in no turn as it stands. It may still be a tidied or repeated part of one."""

    def __init__(self, leftover: Leftover, statement: _Statement) -> None:
        self.leftover, self.statement, self.cleared = leftover, statement, False
        first, last = sorted((leftover.before or 0, maxsize if leftover.after is None else leftover.after))
        self.first, self.last = first - _SLACK, last + _SLACK
        self._whole = plain(leftover.passage.text[:_LONGEST_COMPARED])

    def is_in(self, turn: Turn, letters: str) -> bool:
        words, signs, is_own = self.statement
        if turn.role == "user":
            return words in letters or (
                letters in self._whole and set(signs) <= set(serious_signs(turn.text))
            )
        # A reply that quotes the person does not account for the message that it quotes.
        return words in letters and (not is_own or words in plain(without(turn.text, *_QUOTING)))


def _clear(suspects: list[_Suspect], conversations: Iterable[Conversation]) -> Iterator[None]:
    """Look for each suspect in the turns around it."""
    waiting = sorted(suspects, key=lambda suspect: -suspect.first)
    near: list[_Suspect] = []
    searched = 0
    for place, turn in enumerate(turn for each in conversations for turn in each.turns):
        while waiting and waiting[-1].first <= place:
            near.append(waiting.pop())
        near = [suspect for suspect in near if not suspect.cleared and place <= suspect.last]
        searched += len(near)
        if searched > _MOST_SEARCHED or not (near or waiting):
            return
        if near:
            letters = plain(turn.text)
            for suspect in near:
                suspect.cleared = suspect.is_in(turn, letters)
            yield
