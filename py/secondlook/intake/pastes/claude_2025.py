"""Claude's page in 2025 had no labels: initials, the person's text, "Edit", the reply, "Retry"."""

import re
from os.path import commonprefix

from ...models import Speakers
from ...wording import english
from ..build import RawTurn
from . import page_clutter
from .paste import Paste

# As buttons, these words are glued to their neighbours or stand alone on a line.
_EDIT = r"Edit(?![a-z ,.:;)\"”])"
_GLUED_EDIT = r"Edit(?<=[^\sA-Z]Edit)"
_RETRY = r"Retry(?<! Retry)(?=\s*+(?:[A-ZÀ-Þ]|\Z))(?! )"
_NOTE = r"\A\s*Claude (?:can make mistakes\. Please double-check \w+(?: \w+)?\.|does not have [^.]{1,80}\.)"
_OPENING_WORD = (
    r"(?:I|A|Hi|Hey|Hello|How|What|Why|When|Where|Who|Can|Could|Do|Is|Are|My|Please|The|Tell|Write)\b"
)


def find(text: str) -> Paste | None:
    if "Retry" not in text or "Edit" not in text:
        return None
    *exchanges, rest = _exchanges(text)
    if not exchanges:
        return None
    pairs = [_split(exchange) for exchange in exchanges]
    prompts = [re.sub(_NOTE, "", prompt).strip() for prompt, _ in pairs]
    initials = _initials(prompts[1:] if len(prompts) > 2 else [prompts[-1]], prompts[0])
    if not initials:
        return None
    above, prompts[0] = _from_initials(prompts[0], initials)
    if re.search(r"(?im)^\W{0,4}(?:user|me|you|human):", above + "\n" + prompts[0][:20]):
        return None
    messages = []
    for prompt, (_, reply) in zip(prompts, pairs, strict=True):
        messages += [RawTurn("user", prompt.removeprefix(initials)), RawTurn("assistant", reply)]
    rest = re.sub(_NOTE, "", rest).strip()
    if rest.startswith(initials) and not re.match("Claude|Sonnet|Opus|Haiku|Reply", rest):
        prompt, reply = _split(page_clutter.without_footer(rest))
        messages += [RawTurn("user", prompt.removeprefix(initials)), RawTurn("assistant", reply)]
    paste = Paste(english("Claude paste"), messages, text.find("Edit"), Speakers(assistant="Claude"))
    page_clutter.take_opening(paste, above, bot_first=False)
    return paste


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
