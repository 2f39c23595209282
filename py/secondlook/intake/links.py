"""A link in place of a chat. Nothing is fetched: the person is told how to copy the chat instead."""

import re

from ..models import Notice
from ..wording import deferred, joined, t

_LINK = r"(?i)(?:https?://|www\.|(?=[\w.-]{1,40}+/\S))(?P<host>[\w-]++(?:\.[\w-]++)++)(?P<path>/[^\s<>]*+|[?#]\S*+)?"
# What phones and computers put around a link.
_WRAPPING = r"(?im)^(?:\[InternetShortcut\]|URL=|Icon\w+=.*|Sent from my \w+)"
_LONGEST = 4000
_FEW_WORDS = 400

_SELECT_ALL = deferred(
    "Open the link in a browser and scroll through the whole chat. Select all, copy, and paste that here."
)
_IN_THE_APP = deferred(
    "Open the chat, scroll to its start, select all and copy. If that fails, take screenshots."
)
# A site, its addresses, and the way to its export.
_SITES = (
    (
        "ChatGPT",
        r"chatgpt\.com|chat\.openai\.com|chat\.com",
        deferred("For every chat, open Settings, then Data controls, then Export data."),
    ),
    (
        "Claude",
        r"claude\.(?:ai|com)",
        deferred("For every chat, open Settings, then Privacy, then Export data."),
    ),
    (
        "Gemini",
        r"(?:gemini|bard|aistudio)\.google\.com|g\.co/(?:gemini|bard)",
        deferred("For every chat, go to takeout.google.com and choose My Activity, then Gemini Apps."),
    ),
    (
        "Grok",
        r"grok\.com|(?:x|twitter)\.com/i/grok",
        deferred("For every chat, open Settings, then Data controls, then Export account data."),
    ),
    ("DeepSeek", r"deepseek\.com", deferred("For every chat, open Settings, then Data, then Export data.")),
    (
        "Copilot",
        r"copilot\.microsoft\.com|copilot\.com",
        deferred(
            "For every chat, go to account.microsoft.com/privacy and export Copilot's activity history."
        ),
    ),
    ("Character.AI", r"character\.ai|c\.ai", None),
    ("Replika", r"replika\.(?:com|ai)", None),
    ("Meta AI", r"meta\.ai", None),
    ("Perplexity", r"perplexity\.ai", None),
    ("Poe", r"poe\.com", None),
    ("Le Chat", r"mistral\.ai", None),
)
_NO_SHARED_PAGE = ("Character.AI", "Replika")


def advice_if_bare(text: str) -> str | None:
    """What to do instead, if the text is nothing but links."""
    links = list(re.finditer(_LINK, text)) if len(text) < _LONGEST else []
    if not links or re.search(r"[^\W\d_]", re.sub(_LINK, "", re.sub(_WRAPPING, "", text))):
        return None
    general = joined([t("It is only a link, and Second Look opens no links."), _SELECT_ALL()])
    return next(filter(None, map(_steps, links)), general)


def advice_within(text: str) -> Notice | None:
    """A link to a chat with a few words around it, as a phone's share button gives."""
    links = list(re.finditer(_LINK, text)) if len(text) < _LONGEST else []
    if not links or len(re.sub(_LINK, "", text)) > _FEW_WORDS:
        return None
    steps = next(filter(None, (_steps(link) for link in links if len(link["path"] or "") > 1)), None)
    return Notice(id="link-not-opened", message=steps) if steps else None


def _steps(link: re.Match[str]) -> str | None:
    address = f"{link['host']}{link['path'] or ''}".lower()
    for site, addresses, export in _SITES:
        if re.match(rf"(?:[\w-]+\.)*(?:{addresses})(?:/|$)", address):
            what = t("The link leads to {site}, and Second Look opens no links.", site=site)
            how = _IN_THE_APP() if site in _NO_SHARED_PAGE else _SELECT_ALL()
            return joined([what, how, export() if export else ""])
    return None
