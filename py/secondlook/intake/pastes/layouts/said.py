"""ChatGPT, Gemini, Copilot and Grok pages: "You said" and "NAME said" on lines of their own."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from ....models import Role, Speakers
from ....wording import english
from ... import voice
from ...build import RawTurn
from ...roles import is_product, plain_role
from .. import page_clutter
from ..labels import SPACE, opens_a_quotation
from ..proposal import Evidence, Mark, Proposal
from ..speech import line_above
from .previews import without_preview
from .verbs import NAME_SAID, PERSON_SAID, ends_in_said

_BOT = rf"(.{{1,60}}?)(?:\s|(?![a-z]))(?:{NAME_SAID})"
_AROUND = "#*_:： \t\u200b\u200e"
_SITES = {
    "ChatGPT": english("ChatGPT paste"),
    "Gemini": english("Gemini paste"),
    "Copilot": english("Copilot paste"),
    "Grok": english("Grok paste"),
    "Claude": english("Claude paste"),
    "DeepSeek": english("DeepSeek paste"),
}
# People report speech in the same words. Taking "She said:" for a label would give their words to the bot.
_PRONOUN = r"(?i)(?:^| )(?:i|he|she|they|we|it|you|who|il|elle|on|er|sie|m['’]|me|lui)$"
_UNLIKE_A_NAME = (
    r"(?:My|His|Her|Our|Your|Their|The|An?|One|M(?:a|on|es)) [a-z]"
    r"|(?i:(?:as|and|but|so|then|when|what|like) |(?:m[ou]m|dad|mother|father|someone|everyone)$)"
)
_RECALLS = (
    r"(?i)\b(?:(?:remember|recall|look at|back to) (?:what|when|how) you|your (?:own|exact) words"
    r"|you (?:once |just )?(?:told me|wrote))\b[^?]*$|^\W*(?:earlier|before|remember|think back)\W*$"
)
_ANSWERS = r"(?im)^\W*(?:and |then |so )?I (?:answered|replied|responded|say:|said:|told you:)"
_OWN = r"(?i)\b(?:i|im|me|my)\b"
_SHORT_LINE = r"\n([^\n]{2,90}+)(?=\n)"


def propose(text: str) -> Iterator[Proposal]:
    labels = _labels(text)
    bot, guessed = _bot_name(labels)
    marks = _marks(labels, bot, text)
    if not bot and not (marks and ":" in text[marks[0].start : marks[0].end] and _opens(text, marks)):
        return
    if guessed and len(labels) > 1 and all(name for name, _ in labels):
        # With no "You said", several such lines are a story or typed labels.
        return
    site = next((site for site in _SITES if site.lower() == bot.lower()), "ChatGPT")
    if site == "Gemini":
        marks = _with_inline_labels(marks, text)
    name = site if site.lower() == bot.lower() else bot or None
    speakers = Speakers(user="You", assistant=name, guessed=guessed)
    tidy = partial(_tidy, site=site, bot=name)
    doubts = [marks[-1].end] if _may_be_recalled(marks, text) else []
    yield Proposal(_SITES[site], marks, Evidence.EXACT, speakers, tidy, doubts=doubts)


def _tidy(messages: list[RawTurn], site: str, bot: str | None) -> list[RawTurn]:
    next_roles = [*(message.role for message in messages[1:]), None]
    return [_clean(message, role, site, bot) for message, role in zip(messages, next_roles, strict=True)]


def _clean(message: RawTurn, next_role: Role | None, site: str, bot: str | None) -> RawTurn:
    text = message.text
    # The name beside the avatar may be copied too.
    name, _, below = text.partition("\n")
    if below and name.strip() in ((bot, site) if message.role == "assistant" else ("You",)):
        text = below.lstrip()
    # A long chat is copied in several goes, and each may end with the page's foot.
    if next_role and "No file chosen" in text[-600:]:
        text = page_clutter.without_footer(text)
    if site == "Copilot" and next_role == "user":
        text = page_clutter.without_day_heading(text)
    if site == "Gemini" and message.role == "user":
        text = without_preview(text, glued=False) or text
    return page_clutter.without_buttons(RawTurn(message.role, text))


def _opens(text: str, marks: list[Mark]) -> bool:
    """With no reply anywhere, "You said:" has to open the text, or it is a phrase inside a message."""
    return ":" not in text[: marks[0].start] and marks[0].start < 400


def _labels(text: str) -> list[tuple[str, Mark]]:
    """Each line that could be a label, with the bot's name in it."""
    lines = list(re.finditer(_SHORT_LINE, text))
    speakers = {line: _speaker(line) for line in {line[1] for line in lines}}
    if "" not in speakers.values():
        speakers |= _in_another_language([line[1] for line in lines])
    return [
        (name, Mark("assistant" if name else "user", *line.span()))
        for line in lines
        if (name := speakers[line[1]]) is not None
    ]


def _speaker(line: str) -> str | None:
    """The bot's name, "" for the person, or None if the line is no label."""
    words = " ".join(line.strip(_AROUND).split())
    if not ends_in_said(words):
        return None
    if re.fullmatch(PERSON_SAID, words, re.IGNORECASE):
        return ""
    bot = re.fullmatch(_BOT, words, re.IGNORECASE)
    if not bot or re.search(_PRONOUN, bot[1]):
        return None
    return bot[1] if ":" in line or "：" in line or plain_role(bot[1]) else None


def _in_another_language(lines: list[str]) -> dict[str, str]:
    """A chatbot's name in a line that ends with a colon, and the other such line that takes turns with it."""
    lines = [line for line in lines if len(line) < 40 and re.fullmatch(r"[^:：]+[:：][* ]*", line)]
    for bot, count in Counter(lines).most_common(5):
        names = [name for name in re.findall(r"[A-Z][A-Za-z]++", bot) if is_product(name)]
        if not names or plain_role(bot.strip(_AROUND)):
            continue
        before = Counter(a for a, b in pairwise(lines) if b == bot and a != bot)
        after = Counter(b for a, b in pairwise(lines) if a == bot and b != bot)
        for person, turns in (before + after).most_common(1):
            opens = lines[0] in (person, bot) and (count > 1 or len(lines) == 2)
            if opens and turns >= count and not plain_role(person.strip(_AROUND)):
                return {bot: names[0], person: ""}
    return {}


def _bot_name(labels: list[tuple[str, Mark]]) -> tuple[str, bool]:
    """The name that answers the most prompts, and whether it is a guess."""
    answers: dict[tuple[str, int], str] = {}
    prompts = 0
    for name, mark in labels:
        prompts += mark.role == "user"
        if name:
            answers.setdefault((name.lower(), prompts), name)
    counts = Counter(name for name, _ in answers)
    spelling = {name: written for (name, _), written in reversed(answers.items())}
    ranks = {
        spelling[name]: (_is_name(spelling[name]), count, plain_role(name) == "assistant")
        for name, count in counts.items()
        if _is_name(spelling[name]) or count >= max(2, prompts - 1)
    }
    best = max(ranks, key=ranks.__getitem__, default="")
    if not best or ranks[best][2]:
        return best, False
    return best, not prompts or list(ranks.values()).count(ranks[best]) > 1


def _is_name(words: str) -> bool:
    return not re.match(_UNLIKE_A_NAME, words)


def _marks(labels: list[tuple[str, Mark]], bot: str, text: str) -> list[Mark]:
    ours = [not name or name.lower() == bot.lower() or name == "ChatGPT" for name, _ in labels]
    # Gemini's labels have no colon and ChatGPT's have one. The other spelling is part of a message.
    colons = Counter(":" in text[mark.start : mark.end] for name, mark in labels if not name)
    usual = max(colons, key=colons.__getitem__, default=True)
    marks: list[Mark] = []
    for number, (name, mark) in enumerate(labels):
        after = marks[-1].role if marks else None
        before = labels[number + 1][1].role if number + 1 < len(labels) else None
        quoting = opens_a_quotation(text, mark.end)
        if name:
            # Another GPT can be called into a chat, and then answers in the usual one's place.
            wanted = ours[number] or (after == before == "user" and _is_name(name))
            wanted = wanted or (after == "user" and before is None and is_product(name))
            wanted = wanted and not (quoting and after == "user" and before == "assistant")
        elif after == "assistant" and before is None:
            wanted = not (quoting and _goes_on_as_a_reply(text[mark.end :]))
        else:
            odd = quoting or (":" in text[mark.start : mark.end]) != usual
            wanted = not (odd and after == "assistant" and before == "user")
        if wanted:
            marks.append(mark)
    return marks


def _goes_on_as_a_reply(text: str) -> bool:
    """Whether a line that is all quotation is followed by the chatbot's voice. Prompts quote too."""
    quotation, _, rest = text[:4000].strip().partition("\n")
    is_whole = quotation.startswith(">") or quotation.rstrip(". ").endswith(('"', "”"))
    return is_whole and bool(rest) and voice.like_a_reply(rest) > -1


def _may_be_recalled(marks: list[Mark], text: str) -> bool:
    """Whether the last reply may only be recalling what seems a last prompt. No later turn would show it."""
    if [mark.role for mark in marks[-2:]] != ["assistant", "user"]:
        return False
    last = marks[-1]
    said = page_clutter.without_footer(text[last.end :].strip())[:4000]
    first, _, rest = said.partition("\n")
    lead = line_above(text, last.start)
    if first and (lead.endswith((":", ",")) or (len(lead) < 80 and re.search(_RECALLS, lead))):
        return True
    if not rest.strip():
        return False
    if re.fullmatch("[«„].*[»“]\\W?", first):
        # The voice is known only in English.
        return True
    words = first.strip(_AROUND + ".")
    is_earlier = (
        len(words) > 15 and text.find(words, 0, last.start) >= 0 and text.find(said, 0, last.start) < 0
    )
    # The person's "I" gives way to the chatbot's "you".
    is_turned = (
        len(first) < 150
        and re.match(_OWN, first)
        and re.search(r"(?i)\byou", rest)
        and not re.search(_OWN, rest)
    )
    return bool(re.search(_ANSWERS, rest)) or (
        bool(is_earlier or is_turned) and voice.like_a_reply(rest) > -1
    )


def _with_inline_labels(marks: list[Mark], text: str) -> list[Mark]:
    """Newer Gemini pages put a preview on the label's line. Replies also begin lines with "You said"."""
    inline = re.compile(rf"\n{SPACE}*+you said:?{SPACE}*+(?=\S)", re.IGNORECASE)
    result: list[Mark] = []
    for mark in [*marks, Mark("assistant", len(text), len(text))]:
        if mark.role == "assistant" and (not result or result[-1].role == "assistant"):
            found = list(inline.finditer(text, result[-1].end if result else 0, mark.start))[-20:]
            sure = [m for m in found if without_preview(text[m.end() : mark.start][:4000], glued=False)]
            if chosen := sure[:1] or (found[-1:] if mark.start < len(text) else []):
                result.append(Mark("user", *chosen[0].span()))
        result.append(mark)
    return result[:-1]
