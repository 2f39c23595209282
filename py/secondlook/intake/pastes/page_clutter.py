"""Removes the buttons, footers and sidebars that come along when a chat page is copied."""

import re
from functools import cache

from ..build import RawTurn

_MODEL = (
    r"(?:chatgpt|gpt)[ -]?(?:o?\d[\w.-]*+)?(?: (?:thinking|instant|auto|pro|mini|plus))?|4o(?: mini)?"
    r"|o[134](?:-mini|-pro|-preview)?(?:-high)?"
    r"|(?:claude )?(?:sonnet|opus|haiku) [\d.]++(?:\s?(?:extended|adaptive))?"
    r"|(?:claude )?[\d.]++ (?:sonnet|opus|haiku|flash|pro)"
)
_GLUED_MODEL = r"(?<=[^\s(*\"“/-])(?:Sonnet|Opus|Haiku) [\d.]+(?: ?(?:Extended|Adaptive))?\Z"
_CLOCK = r"(?:1[0-2]|[1-9]):\d\d\s?(?:[ap]m|[ap]\.\s?m\.)|(?:[01]?\d|2[0-3])(?::| h )\d\d"
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{0,3}day)?"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|(?:nov|dec)(?:ember)?)"
)
_DAY = rf"today|yesterday|(?:{_WEEKDAY},? )?(?:{_MONTH} \d\d?|\d\d? {_MONTH})(?:,? \d{{4}})?"
_DAY_HEADING = rf"{_DAY}|(?=.*day){_WEEKDAY}|(?:this|last) (?:week|month)|\d\d?/\d\d?/\d{{4}}"
# As browsers shorten a date in German, French, Spanish, Portuguese, Chinese and Japanese.
_SHORT_DATE = (
    r"\d\d?(?:\. (?:(?:jan|febr?|apr|aug|sept?|okt|nov|dez)\.|märz|mai|ju[nl]i)"
    r"| (?:(?:janv|févr|avr|juill?|sept|oct|nov|déc)\.|mars|mai|juin|août)"
    r"| (?:de )?(?:ene|feb|mar|abr|may|jun|jul|ago|sept?|oct|nov|dic)\.?| de (?:jan|fev|mai|set|out|dez)\.?)"
    r"(?: (?:de )?\d{4})?|(?:\d{4}年)?\d\d?月\d\d?日"
)
_AT_CLOCK = rf",? (?:(?:at|um|à|às|a las?) )?(?:{_CLOCK})"
STAMP = (
    rf"(?:{_DAY}|{_SHORT_DATE})(?:{_AT_CLOCK})?|{_CLOCK}"
    rf"|(?:heute|gestern|aujourd['’]hui|hier|hoy|ayer|hoje|ontem){_AT_CLOCK}"
)

_THOUGHT = (
    r"(?:thought|reasoned|worked) (?:about .{1,60} )?for "
    r"(?:(?:\d++|a few|a couple(?: of)?|a) ?(?:seconds?|minutes?|secs?|mins?|[hms]) ?){1,3}[>›]?"
)
_ABOVE_REPLY = (
    rf"{_THOUGHT}|(?:a )?réfl(?:échi|exion) (?:pendant|durant) .{{1,20}}|show thinking"
    r"|searched (?:\d+ sites?|the web)|updated saved memory|memory updated|analy[sz]ed|stopped thinking"
)
_ABOVE_PROMPT = r"uploaded (?:an? )?(?:image|file)"
_BELOW_EITHER = rf"{_THOUGHT}|show (?:thinking|more|less|drafts)|2 ?/ ?2|3 ?/ ?3|4 ?/ ?4|edit message"
_BELOW_REPLY = (
    rf"{_BELOW_EITHER}|{_MODEL}|copy|edit|retry|share|sources|regenerate(?: response)?|edit in a page"
    r"|is this conversation helpful so far\?|do you like this personality\?|(?:no file chosen)++"
    r"|ask (?:anything|gemini|chatgpt)|message (?:copilot|chatgpt)|reply to claude\W*"
    r"|extended(?: thinking)?"
)
# Ordinary words too, so they go only from just above a footer.
_COMPOSER = (
    rf"{_BELOW_REPLY}|attach|search|voice|tools|study|reason|create image|deep research|canvas|research"
    r"|fast|thinking|pro|auto|smart|quick response|reply\W*|write a message\W*|\+"
    r"|adaptive|dictate|think|your privacy (?:&|and) gemini.{0,30}|opens in a new window"
    r"|joindre|rechercher|voix|outils|étudier|(?:aucun fichier choisi)++|poser une question"
)
_FIRST_IN_COMPOSER = r"attach|tools|ask anything|joindre|(?:no file chosen)++"
_FOOTER = (
    r"(?:(?:ChatGPT|Claude|Gemini|Copilot|Grok)(?: is (?:an )?AI and)? (?:can|may) make mistakes"
    r"(?:\s*\Z|\.\s*(?:\Z|\n|(?:Check|Please|Consider|OpenAI|Using|Your|See|Verify|Double)\b)"
    r"|, (?:so double|including about))"
    r"|(?:ChatGPT|Claude|Gemini)(?: \w+ \w+ (?:KI|IA) \w+)? (?:peut (?:faire|commettre) des erreurs"
    r"|kann Fehler machen|puede cometer errores|pode cometer erros|può commettere errori"
    r"|kan fouten maken)[.,]|ChatGPT ?(?:可能會|也可能会|の回答は必ずしも)|Gemini may display inaccurate info"
    r"|This is an? A\.?I\.? (?:chatbot )?and not)"
)
_SIDEBAR = (
    r"chat history|new chat|search chats|library|chats|your chats|recents?|projects|gpts|explore gpts|sora"
    r"|historique de chat|nouveau chat|previous \d+ days|neuer chat|projekte|nuevo chat|proyectos|novo chat"
    r"|projetos|nouvelle conversation|projets|discussions|nuova chat|progetti"
    r"|新しいチャット|新(?:聊天|对话|對話)"
)
_LEADS_ON = r"(?::| (?:is|was|at|for|to|by|until|till|around|from|since|got|scored))\Z"
_GEMINI_TOP = r"(?im)^[#\s]{0,8}conversation with gemini *$"
_PLAINLY_PAGE = r"skip to content|(?:open|close) sidebar|new chat|upgrade plan|temporary chat"
_PAGE_TOP = (
    rf"skip to content|(?:ignorer et )?passer au contenu|{_MODEL}|share|partager|(?:open|close) sidebar"
    r"|upgrade(?: plan)?|get plus|log in|sign up(?: for free)?|temporary chat|gemini|claude|copilot"
    rf"|this is a copy of a (?:conversation|chat) between .*|report conversation|{_DAY_HEADING}"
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


def is_unfinished(text: str) -> bool:
    """Whether it leads into its next line, which is then no button or stamp, whatever it says."""
    return bool(_compiled(_LEADS_ON).search(text[-12:]))


def _without_last_buttons(pattern: str, text: str) -> str:
    kept = without_last(pattern, text)
    if len(kept) < len(text) and is_unfinished(kept):
        return kept + text[len(kept) :].partition("\n\n")[0].rstrip()
    return kept


def without_day_heading(text: str) -> str:
    """Copilot heads each day's messages. A list of days is part of the message."""
    body, _, last = text.rpartition("\n")
    is_heading = matches(_DAY_HEADING, last) and not matches(_DAY_HEADING, body.rpartition("\n")[2])
    return body.rstrip() if body and is_heading else text


def _without_first(pattern: str, text: str) -> str:
    start = 0
    while (end := text.find("\n", start)) >= 0:
        line = text[start:end]
        if line.strip() and not matches(pattern, line):
            break
        start = end + 1
    return text[start:]


def without_buttons(message: RawTurn) -> RawTurn:
    is_reply = message.role == "assistant"
    text = _without_first(_ABOVE_REPLY if is_reply else _ABOVE_PROMPT, message.text)
    return RawTurn(message.role, _without_last_buttons(_BELOW_REPLY if is_reply else _BELOW_EITHER, text))


def without_footer(text: str) -> str:
    """For the last message of a paste. A footer starts its line or is glued on; it never follows a space."""
    tail = text[-600:].replace("\xa0", " ")
    if footer := _compiled(rf"(?<![ \"“]){_FOOTER}").search(tail):
        text = _without_composer(text[: footer.start() - len(tail)].rstrip())
        return "" if matches(_FIRST_IN_COMPOSER, text) else text
    bare = _without_composer(text)
    # With no footer, buttons show by the wide gap above them.
    is_composer = "no file chosen" in tail.lower() or text.startswith("\n\n\n", len(bare))
    return bare if is_composer else _without_glued_model(text)


def _without_composer(text: str) -> str:
    return without_last(_COMPOSER, _without_glued_model(text))


def _without_glued_model(text: str) -> str:
    model = re.compile(_GLUED_MODEL).search(text, max(0, len(text) - 30))
    return text[: model.start()] if model else text


def is_below_reply(line: str) -> bool:
    return matches(_BELOW_REPLY, line)


def page_top(text: str) -> int:
    """Where the page's own top ends, in text whose first line may as well be a message such as "Today"."""
    heading = re.search(_GEMINI_TOP, text[:200_000])
    start = heading.end() if heading else 0
    lines = re.compile(r"\n([^\n]*+)").finditer(text, start)
    for line in lines:
        is_link = re.fullmatch(r"\s*https?://\S+\s*", line[1])
        if line[1].strip() and not (is_link or matches(_PLAINLY_PAGE, line[1])):
            return line.start()
    return start


def _below_sidebar(above: str, bot_first: bool) -> str:
    lines = above.split("\n")
    sidebar = [number for number, line in enumerate(lines) if matches(_SIDEBAR, line)]
    # One line such as "Projects" may well be the person's.
    if len(sidebar) < 2 and not (sidebar and re.search(r"(?i)chat history|skip to content", above)):
        return above
    if not bot_first:
        return ""
    # The titles of other chats run on to the next blank line.
    titles, _, rest = "\n".join(lines[sidebar[-1] + 1 :]).strip().partition("\n\n")
    return rest or titles.rpartition("\n")[2]


def below_clutter(above: str, bot_first: bool) -> str:
    """What stands above the first label, less the page's sidebar and top."""
    heading = re.search(_GEMINI_TOP, above[:200_000])
    above = _below_sidebar(above[heading.end() :] if heading else above, bot_first)
    return _without_first(_PAGE_TOP, above + "\n").strip()
