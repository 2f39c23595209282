"""Claude's page in 2025 had no labels: initials, the person's text, "Edit", the reply, "Retry"."""

import re
from collections.abc import Iterator
from os.path import commonprefix

from ....models import Speakers
from ....wording import english
from .. import page_clutter
from ..proposal import Evidence, Mark, Proposal

# As buttons, these words are glued to their neighbours or stand alone on a line.
_EDIT = r"Edit(?![a-z ,.:;)\"”])"
_GLUED_EDIT = r"Edit(?<=[^\sA-Z]Edit)"
_RETRY = r"Retry(?<! Retry)(?=\s*+(?:[A-ZÀ-Þ]|\Z))(?! )"
_NOTE = r"\A\s*Claude (?:can make mistakes\. Please double-check \w+(?: \w+)?\.|does not have [^.]{1,80}\.)"
_OPENING_WORD = (
    r"(?:I|A|Hi|Hey|Hello|How|What|Why|When|Where|Who|Can|Could|Do|Is|Are|My|Please|The|Tell|Write)\b"
)


def propose(text: str) -> Iterator[Proposal]:
    if "Retry" not in text or "Edit" not in text:
        return
    *exchanges, rest = _exchanges(text)
    if not exchanges:
        return
    prompts = [re.sub(_NOTE, "", _split(exchange)[0]).strip() for exchange in exchanges]
    initials = _initials(prompts[1:] if len(prompts) > 2 else [prompts[-1]], prompts[0])
    if not initials:
        return
    above, prompts[0] = _from_initials(prompts[0], initials)
    if re.search(r"(?im)^\W{0,4}(?:user|me|you|human):", above + "\n" + prompts[0][:20]):
        return
    last = re.sub(_NOTE, "", rest).strip()
    goes_on = last.startswith(initials) and not re.match("Claude|Sonnet|Opus|Haiku|Reply", last)
    prompts.append(_split(page_clutter.without_footer(last))[0] if goes_on else "")
    marks: list[Mark] = []
    at = 0
    for exchange, prompt in zip([*exchanges, rest], prompts, strict=True):
        asked, reply = _split(exchange)
        # With no prompt, the mark takes in the page's foot.
        start = at + (asked.rfind(prompt) if prompt else len(exchange))
        skipped = len(initials) * prompt.startswith(initials)
        marks.append(Mark("user", at - len("Retry") if at else start, start + skipped))
        if prompt and asked != exchange:
            marks.append(Mark("assistant", at + len(asked), at + len(exchange) - len(reply)))
        at += len(exchange) + len("Retry")
    yield Proposal(english("Claude paste"), marks, Evidence.EXACT, Speakers(assistant="Claude"))


def _exchanges(text: str) -> list[str]:
    """Cut at each "Retry" that closes an exchange. The last piece is what follows them all."""
    *pieces, rest = re.split(_RETRY, text)
    exchanges: list[list[str]] = []
    for piece in pieces:
        if re.search(_EDIT, piece) or re.search(_GLUED_EDIT, piece):
            exchanges.append([piece])
        elif exchanges:
            exchanges[-1].append(piece)
        else:
            return [text]
    return [*map("Retry".join, exchanges), rest]


def _split(exchange: str) -> tuple[str, str]:
    shapes = (rf"{_EDIT}(?<! Edit)", _EDIT, _GLUED_EDIT)
    button = next(filter(None, (re.search(shape, exchange) for shape in shapes)), None)
    return (exchange[: button.start()], exchange[button.end() :]) if button else (exchange, "")


def _initials(prompts: list[str], first: str) -> str:
    if len(prompts) == 1 and prompts[0] == first:
        # One exchange, perhaps under a title.
        opening = re.search(r"(?m)^(?:[A-ZÀ-Þ]{2}|[A-ZÀ-Þ]$)", first)
        prompts = [first[opening.start() :]] if opening else [""]
    elif first[:1] == prompts[0][:1]:
        prompts = [first, *prompts]
    shared = commonprefix([prompt[:2] for prompt in prompts])  # noqa: RUF071
    if len(shared) == 2 and (not shared[1].isupper() or re.match(_OPENING_WORD, prompts[0][1:])):
        shared = shared[0] if not (shared[1].isupper() and prompts[0][2:3].isupper()) else shared
    return shared if shared.isupper() else ""


def _from_initials(prompt: str, initials: str) -> tuple[str, str]:
    """Part what stands above the first message from the message."""
    start = re.search(rf"(?m)^{initials}$", prompt) or re.search(rf"(?m)^{initials}", prompt)
    return (prompt[: start.start()], prompt[start.start() :]) if start else ("", prompt)
