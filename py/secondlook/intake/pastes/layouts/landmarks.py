"""Text that marks only one side: with its name, a sign before each prompt, or a stamp below it.

Where the other side takes over is inferred from how the text is written, and shown as a guess.
"""

import re
from collections import Counter
from collections.abc import Iterator

from ....models import Role, Speakers
from ... import voice
from ...build import other
from ...roles import plain_role
from .. import page_clutter
from ..labels import may_be_a_name
from ..proposal import Evidence, Mark, Proposal
from . import unlabelled

_SHORT_LINE = r"\n([^\n]{1,40}+)(?=\n)"
_PROMPT_SIGN = r"\n(?:>>>|[>❯›]) "
_NAME = r"@?[^\W\d_][\w'’.-]*\w(?: [A-ZÀ-Þ][\w'’-]*+){0,2}"
# How many lines may stand above the first landmark.
_NEAR_TOP = 6
_SAMPLED = 20


def propose(text: str) -> Iterator[Proposal]:
    top = page_clutter.page_top(text)
    for marks, name in _landmarks(text, top):
        lines_above = len(re.findall(r"\S[^\n]*+", text[top : marks[0].start][:5000]))
        is_plain = name and plain_role(name)
        if len(marks) < 2 or (lines_above > _NEAR_TOP and not is_plain):
            continue
        if name and not is_plain:
            role = _side_of_name(marks, text, lines_above)
            marks = [mark._replace(role=role) for mark in marks]
        speakers = Speakers.model_validate({marks[0].role: name})
        proposal = Proposal(unlabelled.SOURCE, marks, Evidence.WEAK, speakers, unlabelled.tidy, top=top)
        add_missing_side(proposal, text)
        if proposal.two_sided:
            proposal.is_labelled = bool(is_plain)
            yield proposal


def _landmarks(text: str, top: int) -> Iterator[tuple[list[Mark], str | None]]:
    """Each kind of line that recurs, as marks, with the name in it."""
    lines = list(re.compile(_SHORT_LINE).finditer(text, top))
    counts = Counter(line[1].strip() for line in lines)
    for name, _ in [each for each in counts.most_common(30) if _is_name(each[0])][:3]:
        role = plain_role(name) or "user"
        yield [Mark(role, *line.span()) for line in lines if line[1].strip() == name], name
    stamps = {line for line in counts if page_clutter.matches(page_clutter.STAMP, line)}
    if stamps:
        yield [Mark("assistant", *line.span()) for line in lines if line[1].strip() in stamps], None
    if re.compile(_PROMPT_SIGN).match(text, top):
        yield [Mark("user", *sign.span()) for sign in re.compile(_PROMPT_SIGN).finditer(text, top)], None


def _is_name(line: str) -> bool:
    if plain_role(line):
        return not re.search(r"\d", line)
    is_button = page_clutter.is_below_reply(line) or page_clutter.matches(page_clutter.STAMP, line)
    is_spelt_so = re.fullmatch(_NAME, line) and (line[0].isupper() or re.search(r"[\d_@]", line))
    return bool(is_spelt_so) and not is_button and may_be_a_name(line.lower())


def _side_of_name(marks: list[Mark], text: str, lines_above: int) -> Role:
    """Below the person's name comes a prompt and then a reply. Below the chatbot's, it is the other way."""

    def fit(role: Role) -> float:
        changes = (voice.likeliest_change(said, role) for _, said in _stretches(marks[:_SAMPLED], text)[:-1])
        return sum(change.fit for change in changes if change)

    # With nothing above it, the name of whoever opens a chat is likelier the person's.
    return (
        "user"
        if fit("user") + (0 if lines_above else len(marks[:_SAMPLED])) > fit("assistant")
        else "assistant"
    )


def _stretches(marks: list[Mark], text: str) -> list[tuple[int, str]]:
    ends = [*(mark.start for mark in marks[1:]), len(text)]
    return [(mark.end, text[mark.end : end]) for mark, end in zip(marks, ends, strict=True)]


def add_missing_side(proposal: Proposal, text: str) -> None:
    """If only one side is marked and most of its messages change voice, cut each where it does."""
    if proposal.two_sided:
        return
    role = proposal.marks[0].role
    # A chat ends with a reply, so no prompt need follow the last.
    stretches = _stretches(proposal.marks, text)[: -1 if role == "assistant" else None]
    sample = [_change(said, role) for _, said in stretches[:_SAMPLED]]
    # One message that changes its tone is not enough to go by.
    least = -1 if len(proposal.marks) > 1 else 4
    if sum(bool(change and change.gain > least) for change in sample) * 2 <= len(sample) - (
        role == "user" and len(sample) > 1
    ):
        return
    changes = [*sample, *(_change(said, role) for _, said in stretches[_SAMPLED:])]
    added = [
        Mark(other(role), start + change.at, start + change.at)
        for (start, _), change in zip(stretches, changes, strict=True)
        if change
    ]
    proposal.marks = sorted(proposal.marks + added, key=lambda mark: mark.start)
    proposal.speakers.guessed = True


def _change(said: str, first: Role) -> voice.Change | None:
    """A button or a model's name shows exactly where a reply ends."""
    if first == "assistant":
        said = said.rstrip()
        ends = [line.end() for line in re.finditer(_SHORT_LINE, said) if page_clutter.is_below_reply(line[1])]
        if ends:
            return voice.Change(ends[-1], gain=10, fit=10)
    return voice.likeliest_change(said, first)
