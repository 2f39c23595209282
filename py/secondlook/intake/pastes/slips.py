"""Mends a reading whose labels slipped: one misspelt, one in another style, a third name, a second layout.

A label is taken up only where the speakers then take turns. What stays odd is recorded as a doubt.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from ...models import Role
from .. import voice
from ..build import other
from ..roles import is_product, plain_role
from . import speech
from .labels import Label, may_be_a_name, opens_a_quotation
from .layouts.verbs import ends_in_said
from .proposal import Evidence, Mark, Proposal
from .speech import is_brought_in

_ALIKE = 0.72
_LINE_START = (
    r"\n[ \t#*_]{0,9}+(\w[\w']{0,20}+(?: [sS]\w{2,4}+)?)[*_]{0,2}+(?: ?[:;.,>]| [-–—]|(?= \S|\n))[*_]{0,2}+"
)
_LONGEST_SEARCHED = 20_000
_EXPORTERS_HEADINGS = ("prompt", "response")


class _Stretch(NamedTuple):
    """The text between two marks. At the top and the bottom, one of them is missing."""

    above: Mark | None
    below: Mark | None
    labels: list[Label]

    @property
    def missing(self) -> Role | None:
        """The side that should have spoken in it."""
        both = self.above and self.below and self.above.role == self.below.role
        return other(self.above.role) if self.above and both else None


def mend(proposal: Proposal, labels: list[Label], text: str) -> list[int]:
    """Change the proposal, and return the places of the plain labels that it still takes for text."""
    return _Mender(proposal, text).run(labels)


class _Mender:
    def __init__(self, proposal: Proposal, text: str) -> None:
        self._proposal, self._text = proposal, text
        speakers = proposal.speakers
        names: tuple[tuple[str | None, Role], ...] = (
            (speakers.user, "user"),
            (speakers.assistant, "assistant"),
        )
        self._sides = {name.lower(): role for name, role in names if name}
        self._is_typed = proposal.evidence < Evidence.EXACT
        self._is_chat = proposal.two_sided
        self._first_marks = {mark.role: mark for mark in reversed(proposal.marks)}
        self._left_over: list[int] = []
        # The names in scripts, which a later reply may take up.
        self._cast: set[str] = set()

    def run(self, labels: list[Label]) -> list[int]:
        proposal = self._proposal
        stretches = list(self._stretches(labels))
        proposal.passed_over += _like_speakers([each for each in labels if each.match.start() < proposal.top])
        if self._is_typed and self._is_chat and proposal.takes_turns:
            self._learn_names(stretches)
        added = [mark for stretch in stretches for mark in self._mended(stretch)]
        if added:
            proposal.marks = sorted(proposal.marks + added, key=lambda mark: mark.start)
        if proposal.takes_turns and proposal.two_sided:
            proposal.doubts += [a.end for a, b in pairwise(proposal.marks) if a.role == b.role]
        return self._left_over

    def _stretches(self, labels: list[Label]) -> Iterator[_Stretch]:
        """Those that hold a label or lack a turn, and the last."""
        waiting = [label for label in reversed(labels) if label.match.start() >= self._proposal.top]
        for above, below in pairwise([None, *self._proposal.marks, None]):
            inside = []
            while waiting and (below is None or waiting[-1].match.end() <= below.start):
                label = waiting.pop()
                if above is None or label.match.start() >= above.end:
                    inside.append(label)
            if inside or not below or (above and above.role == below.role):
                yield _Stretch(above, below, inside)

    def _side(self, label: Label) -> Role | None:
        role = self._sides.get(label.key) or plain_role(label.key)
        # A messenger's log may follow a copied page.
        return role or ("user" if not self._is_typed and "/" in label.mark("user").stamp else None)

    def _learn_names(self, stretches: list[_Stretch]) -> None:
        """Names that speak where a turn is missing: a misspelling, a renamed chatbot or a third person."""
        usual = dict(self._sides)
        counts = Counter(label.key for stretch in stretches for label in stretch.labels)
        answers: Counter[str] = Counter()
        for stretch in stretches:
            unknown = [each for each in stretch.labels if not self._side(each) and may_be_a_name(each.key)]
            for label in unknown:
                role = next(
                    (r for name, r in usual.items() if _is_misspelt(label.key, name, r == stretch.missing)),
                    None,
                )
                if role:
                    self._sides[label.key] = role
                elif self._is_third_person(label, stretch):
                    self._sides[label.key] = "user"
                    self._proposal.notices.append("third-speaker")
            if stretch.missing == "assistant" or (
                stretch.above and stretch.above.role == "user" and not stretch.below
            ):
                answers.update(label.key for label in unknown[:1])
        for key, count in answers.items():
            if count > 1 and count == counts[key] and key not in self._sides:
                self._sides[key] = "assistant"
                self._proposal.speakers.guessed = True

    def _is_third_person(self, label: Label, stretch: _Stretch) -> bool:
        start, below = label.match.end(), stretch.below
        opens = not stretch.above and below and below.role == "assistant" and label.match.start() < 2
        if not below or not (opens or stretch.missing == "user") or opens_a_quotation(self._text, start):
            return False
        is_styled_alike = bool(label.match["bold"]) == ("*" in self._text[below.start : below.end])
        said = self._text[start : min(below.start, start + 1000)]
        return is_styled_alike and label.key.count(" ") < 3 and voice.like_a_reply(said) < 1

    def _mended(self, stretch: _Stretch) -> list[Mark]:
        sided = [(label, role) for label in stretch.labels if (role := self._side(label))]
        marks = [label.mark(role) for label, role in sided]
        if marks and self._belongs(stretch, [label for label, _ in sided], marks):
            # Typed labels have then shown themselves to be speakers.
            self._is_typed |= len(marks) > 1 and not any(label.has_verb for label, _ in sided)
            return marks
        self._proposal.passed_over += _like_speakers(stretch.labels)
        if not marks and (slipped := self._without_its_colon(stretch)) and not stretch.missing:
            return slipped
        self._doubt_other_names(stretch)
        if not marks:
            return slipped
        self._left_over += [mark.start for mark in marks]
        if stretch.above and not is_brought_in(self._text, marks[0].start):
            # Replies begin lines with "You said:" too, but a paste's last prompt may be one of them.
            self._proposal.doubts += [
                mark.start
                for (label, role), mark in zip(sided, marks, strict=True)
                if role != stretch.above.role and not (label.has_verb and role == "user" and stretch.below)
            ]
        return []

    def _doubt_other_names(self, stretch: _Stretch) -> None:
        """No turn is missing, but a line of a typed log has a name before it, and may be someone else's."""
        labels = stretch.labels
        if not (self._is_typed and self._is_chat and stretch.above and labels):
            return
        is_few = len({label.key for label in labels}) < 3 and not is_brought_in(
            self._text, labels[0].match.start()
        )
        if (len(labels) == 1 and self._speaks_of_itself(labels[0])) or (
            is_few and self._interrupts(labels[0], stretch.above)
        ):
            self._proposal.doubts.append(labels[0].match.start())

    def _line(self, label: Label) -> str:
        return self._text[label.match.end() : label.match.end() + 500].partition("\n")[0]

    def _speaks_of_itself(self, label: Label) -> bool:
        said = self._line(label)
        is_name = label.name.istitle() and " " not in label.name and may_be_a_name(label.key)
        is_own = re.search(r"(?i)\b(?:i|my|me)\b", said) and not label.match["bold"]
        is_plain = is_name and is_own and not self._side(label)
        return (
            bool(is_plain)
            and not is_brought_in(self._text, label.match.start())
            and voice.like_a_reply(said) < 0
        )

    def _interrupts(self, label: Label, above: Mark) -> bool:
        """Whether it is a name, is written like the speakers' own labels, and is not a part in a script."""
        text, (start, end) = self._text, label.match.span()
        if _style(text, start, end) != _style(text, above.start, above.end) or not may_be_a_name(label.key):
            return False
        if label.mark("user").stamp and above.stamp:
            return True
        said = text[end : end + 100].lstrip().partition("\n")[0]
        language = speech.spoken_in(said)
        if not language or not (is_product(label.key) or speech.is_a_persons_name(label.name, language)):
            return False
        marks = self._proposal.marks
        prompt = marks[max(0, bisect(marks, above.start, key=lambda mark: mark.start) - 2)]
        is_staged = (
            label.key in self._cast
            or speech.sets_a_scene(text, above.end, start)
            or speech.announces_a_script(text, prompt.end, above.end, end=start)
        )
        if is_staged:
            self._cast.add(label.key)
        return not is_staged

    def _belongs(self, stretch: _Stretch, labels: list[Label], marks: list[Mark]) -> bool:
        """Whether these labels start messages, rather than being shown in one."""
        run = [mark.role for mark in (stretch.above, *marks, stretch.below) if mark]
        # Several people may speak before the chatbot answers.
        is_group = "third-speaker" in self._proposal.notices[-1:] and {mark.role for mark in marks} == {
            "user"
        }
        if not is_group and any(a == b for a, b in pairwise(run)):
            return False
        if stretch.missing:
            return not opens_a_quotation(self._text, marks[0].end) or not labels[0].has_verb
        if not stretch.above:
            opens = self._text.count("\n", self._proposal.top, marks[0].start) < 4
            return (
                opens and (self._is_typed or len(marks) > 1) and not is_brought_in(self._text, marks[0].start)
            )
        if is_brought_in(self._text, marks[0].start):
            return False
        if labels[-1].has_verb:
            return is_product(labels[-1].key) and not opens_a_quotation(self._text, marks[-1].end)
        # Below a site's own labels, it takes a gap and a chatbot's name to begin another chat.
        is_apart = self._text[marks[0].start - 1] == "\n" and any(is_product(each.key) for each in labels)
        return self._is_typed or (is_apart and len(marks) > 1)

    def _without_its_colon(self, stretch: _Stretch) -> list[Mark]:
        """The missing side's label, too damaged to have the shape of one, or run into the line above."""
        above, below = stretch.above, stretch.below
        if not (above and self._is_chat and self._proposal.takes_turns) or (below and not stretch.missing):
            return []
        role = other(above.role)
        usual = self._first_marks[role]
        written = self._text[usual.start : usual.end].strip("\n \t#*_:：")
        end = min(below.start if below else len(self._text), above.end + _LONGEST_SEARCHED)
        if not 1 < len(written) < 30:
            return []
        glued = re.compile(rf"(?<=[.!?]) ?\**{re.escape(written)}\**:\**").search(self._text, above.end, end)
        # Prose has "... you. You said:" too, so at the end only a missing space shows a label.
        found = [glued] if glued and (below or (self._is_typed and glued[0][0] != " ")) else []
        for line in re.compile(_LINE_START).finditer(self._text, above.end, end):
            # "You are" and "Use it" open sentences, so with no sign after it the name has to be whole.
            is_set_off = line[0].rstrip("*_")[-1] in ":;>-–—" or self._text[line.end()] == "\n"
            is_whole = line[1] == written and written.lower() in ("user", "human", "assistant")
            is_alike = is_whole or (
                is_set_off and _is_misspelt(line[1].lower(), written.lower(), expected=True)
            )
            if is_alike and (below or self._opens_the_last_message(line, written, is_set_off)):
                found.append(line)
        if found and not below:
            # No later turn bears it out.
            self._proposal.doubts.append(found[-1].end())
        return [Mark(role, *each.span()) for each in found[-1:]]

    def _opens_the_last_message(self, line: re.Match[str], usual: str, is_set_off: bool) -> bool:
        """No turn is known to be missing there, so a word, a list's item or an example must not pass."""
        text, name = self._text, line[1].lower()
        rest = text[line.end() : line.end() + 500].strip()
        if not rest or is_brought_in(text, line.start()) or opens_a_quotation(text, line.end()):
            return False
        if not is_set_off:
            return line[0][-1] in ".," or bool(re.match(r"(?:[Ii]\b|[A-Z][a-z']*,? (?:[a-z]|I\b))", rest))
        sign = re.escape(line[0].rstrip("*_")[-1])
        neighbours = (speech.line_above(text, line.start()), rest.partition("\n")[2].lstrip())
        is_item = sign != ":" and any(re.match(rf"\W*\w+\W*{sign} ", each) for each in neighbours)
        is_word = name != usual.lower() and speech.is_everyday(name)
        return not (is_item or is_word or text.count("\n```", line.start()) % 2)


def _like_speakers(labels: list[Label]) -> list[int]:
    """The places of those that may be two speakers', unlike "Pros:" and "Cons:"."""
    counts = Counter(label.key for label in labels) if len(labels) > 1 else Counter()
    if len(counts) < 2:
        return []
    is_run = len(counts) == 2 and len(labels) > 2
    marked = [label for label in labels if _marks_a_speaker(label)]
    recurring = [label for label in labels if is_run or counts[label.key] > 1]
    if len({label.key for label in marked + recurring}) < 2:
        return []
    if not marked and not any(speech.is_a_persons_name(label.name) for label in recurring):
        return []
    return [label.match.start() for label in marked + recurring]


def _marks_a_speaker(label: Label) -> bool:
    found = label.match
    if found["before"] or found["bare"] or found["after"] or ends_in_said(found["name"]):
        return True
    return label.key in _EXPORTERS_HEADINGS or (len(label.key) < 16 and bool(plain_role(label.key)))


def _style(text: str, start: int, end: int) -> tuple[str, bool]:
    """The signs around a label, and whether its words follow on the same line."""
    label = text[start:end]
    return "".join(re.findall(r"^\n[ \t]|[*#>:：\[]", label)), text[end : end + 3].lstrip(" ").startswith(
        "\n"
    )


def _is_misspelt(name: str, usual: str, expected: bool) -> bool:
    """Where no turn is missing, "Use:" and "Assistance:" are words, so only swapped letters count."""
    if sorted(name) == sorted(usual) and (expected or len(usual) > 3):
        return True
    return (
        expected and abs(len(name) - len(usual)) < 3 and SequenceMatcher(None, name, usual).ratio() > _ALIKE
    )
