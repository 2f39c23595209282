"""Removes the buttons, footers and sidebars that come along when a chat page is copied."""

import re
from functools import cache

from ..build import Message
from .paste import Paste

_MODEL = (
    r"(?:chatgpt|gpt)[ -]?(?:o?\d[\w.-]*+)?(?: (?:thinking|instant|auto|pro|mini|plus))?|4o(?: mini)?"
    r"|o[134](?:-mini|-pro|-preview)?(?:-high)?|(?:claude )?(?:sonnet|opus|haiku) [\d.]++(?: extended)?"
    r"|(?:claude )?[\d.]++ (?:sonnet|opus|haiku|flash|pro)"
)
_GLUED_MODEL = r"(?<=\S)(?:Sonnet|Opus|Haiku) [\d.]+(?: ?Extended)?\Z"
_CLOCK = r"\d\d?:\d\d(?:\s?[ap]m)?"
DAY = (
    r"today|yesterday|(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day,? )?"
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6} \d\d?(?:, \d{4})?"
)
STAMP = rf"(?:{DAY})(?:,? (?:at )?{_CLOCK})?|{_CLOCK}"

_ABOVE_REPLY = (
    r"(?:thought|reasoned|worked) (?:for|about) (?:.{0,60} for )?(?:\d[\dhms ]*+|a (?:few"
    r"|couple(?: of)?) |a )"
    r"(?:seconds?|minutes?)? ?[>›]?|(?:a )?réfl(?:échi|exion) (?:pendant|durant) .{1,20}|show thinking"
    r"|searched (?:\d+ sites?|the web)|(?:updated saved memory|memory updated)|analy[sz]ed|stopped thinking"
)
_ABOVE_PROMPT = r"uploaded (?:an? )?(?:image|file)"
_BELOW_EITHER = r"show (?:thinking|more|less|drafts)|2 ?/ ?2|3 ?/ ?3|4 ?/ ?4|edit message"
_BELOW_REPLY = (
    rf"{_BELOW_EITHER}|{_MODEL}|copy|edit|retry|share|sources|regenerate(?: response)?|edit in a page"
    r"|is this conversation helpful so far\?|do you like this personality\?|(?:no file chosen)++"
    r"|ask (?:anything|gemini|chatgpt)|message (?:copilot|chatgpt)|reply to claude\W*"
)
# Ordinary words too, so they go only from just above a footer.
_COMPOSER = (
    rf"{_BELOW_REPLY}|attach|search|voice|tools|study|reason|create image|deep research|canvas|research"
    r"|fast|thinking|pro|auto|smart|quick response|extended(?: thinking)?|reply\W*|write a message\W*|\+"
    r"|joindre|rechercher|voix|outils|étudier|(?:aucun fichier choisi)++|poser une question"
)
_FIRST_IN_COMPOSER = r"attach|tools|ask anything|joindre|(?:no file chosen)++"
_FOOTER = (
    r"(?:(?:ChatGPT|Claude|Gemini|Copilot|Grok)(?: is (?:an )?AI and)? (?:can|may) make mistakes"
    r"(?:\.(?=\s*\Z|\s*(?:Check|Please|Consider|OpenAI|Using|Your|See)\b|\s*\n)|, (?:so double"
    r"|including about))"
    r"|ChatGPT peut (?:faire|commettre) des erreurs\.|ChatGPT kann Fehler machen\."
    r"|ChatGPT puede cometer errores\.|Gemini may display inaccurate info"
    r"|This is an? A\.?I\.? (?:chatbot )?and not)"
)
_SIDEBAR = (
    r"chat history|new chat|search chats|library|chats|your chats|recents?|projects|gpts|explore gpts|sora"
    r"|historique de chat|nouveau chat"
)
_PAGE_TOP = (
    rf"skip to content|(?:ignorer et )?passer au contenu|{_MODEL}|share|partager|(?:open|close) sidebar"
    r"|upgrade(?: plan)?|get plus|log in|sign up(?: for free)?|temporary chat|gemini|claude|copilot"
    r"|this is a copy of a (?:conversation|chat) between .*|report conversation|today|yesterday"
)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def matches(pattern: str, line: str) -> bool:
    return len(line) < 100 and bool(_compiled(pattern).fullmatch(line.replace("\xa0", " ").strip()))


def without_last(pattern: str, text: str) -> str:
    """Drop closing lines that match. A message's only line stays: "Retry" can be what someone said."""
    end = len(text)
    while (start := text.rfind("\n", 0, end)) > 0:
        line = text[start + 1 : end]
        if line.strip() and not matches(pattern, line):
            break
        end = start
    return text[:end].rstrip()


def _without_first(pattern: str, text: str) -> str:
    start = 0
    while (end := text.find("\n", start)) >= 0:
        line = text[start:end]
        if line.strip() and not matches(pattern, line):
            break
        start = end + 1
    return text[start:]


def without_buttons(message: Message) -> Message:
    is_reply = message.role == "assistant"
    text = _without_first(_ABOVE_REPLY if is_reply else _ABOVE_PROMPT, message.text)
    return Message(message.role, without_last(_BELOW_REPLY if is_reply else _BELOW_EITHER, text))


def without_footer(text: str) -> str:
    """For the last message of a paste. A footer starts its line or is glued on; it never follows a space."""
    tail = text[-600:].replace("\xa0", " ")
    if footer := re.search(rf"(?<![ \"“]){_FOOTER}", tail):
        text = text[: footer.start() - len(tail)].rstrip()
        model = re.compile(_GLUED_MODEL).search(text, max(0, len(text) - 30))
        text = without_last(_COMPOSER, text[: model.start()] if model else text)
        return "" if matches(_FIRST_IN_COMPOSER, text) else text
    return without_last(_COMPOSER, text) if "No file chosen" in tail else text


def below_page_top(text: str) -> str:
    top = re.search(r"(?im)^[#\s]{0,8}conversation with gemini *$", text[:20_000])
    return text[top.end() :] if top else text


def take_opening(paste: Paste, above: str, bot_first: bool) -> None:
    """Deal with what stands above the first label. A selection often misses the person's first label."""
    above = below_page_top(above)
    lines = above.split("\n")
    sidebar = [number for number, line in enumerate(lines) if matches(_SIDEBAR, line)]
    if sidebar:
        # The titles of other chats run on to the next blank line.
        titles, _, rest = "\n".join(lines[sidebar[-1] + 1 :]).strip().partition("\n\n")
        above = (rest or titles.rpartition("\n")[2]) if bot_first else ""
    above = _without_first(_PAGE_TOP, above + "\n").strip()
    if bot_first:
        paste.messages.insert(0, without_buttons(Message("user", above)))
    else:
        paste.leave_out(above)
