"""Which side a speaker's name stands for."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple
from unicodedata import normalize

from ..models import Role, Speakers
from . import voice
from .build import short_name

_PERSON = (
    r"user|me|you|human|myself|person|\{\{user\}\}|ich|du|moi|vous|yo|tú|eu|você|io|ik|я|私|我|나"
    r"|usuario|usuário|utilisateur|utente|benutzer|nutzer|gebruiker|пользователь|ユーザー|あなた|用户|用戶|你|사용자|вы"
)
_PRODUCT = (
    r"(?:chat ?gpt|gpt|claude|(?:google )?gemini|grok|(?:microsoft )?copilot|deepseek|llama)"
    r"(?:[ -]?(?:[vro]?\d[\w.]*+|opus|sonnet|haiku|pro|flash|mini|plus|thinking|ai))*"
    r"|replika|bard|bing|meta ai|my ai|perplexity|le chat|mistral|qwen|kimi"
)
_BOT = (
    r"(?:ai |the )?(?:assistant|ai|a\.i\.?|bot|chat ?bot)|\{\{char\}\}|character(?:[. ]?ai)?|c\.ai"
    rf"|rep|robot|{_PRODUCT}|ki|ia|assistent|asistente|assistente|助手|アシスタント|ассистент|бот"
)
_NAMED_LIKE_A_BOT = r"(?:\b|_)(?i:bot|ai|gpt|assistant)\W*$|[a-z](?:Bot|GPT|AI)\W*$"
# These also head ordinary lines, so they count only when they take turns.
_MAYBE_PERSON = ("q", "question", "prompt", "i", "u", "h", "input", "client", "customer", "patient")
_MAYBE_BOT = ("a", "answer", "response", "reply", "model", "output", "agent", "llm", "char", "pi")
# Roles whose messages nobody saw on screen.
HIDDEN = ("system", "developer", "tool", "function")
_SAMPLED = 30


@lru_cache(256)
def plain_role(name: str) -> Role | None:
    """The side of a name that can only be a speaker's."""
    name = name.strip().lower()
    if len(name) > 40:
        return None
    if re.fullmatch(_PERSON, name):
        return "user"
    return "assistant" if re.fullmatch(_BOT, name) else None


def is_product(name: str) -> bool:
    return bool(re.fullmatch(_PRODUCT, name[:40].lower()))


def role_of(name: object) -> Role | None:
    return _role_of(name[:60]) if isinstance(name, str) else None


@lru_cache(256)
def _role_of(name: str) -> Role | None:
    name = normalize("NFKC", name).strip(" \t.:").lower()
    if name in _MAYBE_PERSON or name == "prompter":
        return "user"
    return "assistant" if name in _MAYBE_BOT else plain_role(name)


def find_person(first: str, second: str, said: Sequence[tuple[str, str]]) -> tuple[str, bool]:
    """Which of two speakers is the person, and whether that is a guess. `said` holds (name, text) pairs."""
    roles = role_of(first), role_of(second)
    if roles[0] != roles[1]:
        return (first if roles[0] == "user" or roles[1] == "assistant" else second), False
    if first.lower() == "me" or second.lower() == "me":
        return (first if first.lower() == "me" else second), True
    like_bots = [bool(re.search(_NAMED_LIKE_A_BOT, name[-40:])) for name in (first, second)]
    if like_bots[0] != like_bots[1]:
        return (second if like_bots[0] else first), True
    # The person tends to speak first.
    return (second if _like_a_chatbot(first, said) > _like_a_chatbot(second, said) + 2 else first), True


class Sides(NamedTuple):
    roles: dict[str, Role]
    speakers: Speakers
    # Whether a name was left over once each side had one.
    has_third: bool


def find_sides(said: Sequence[tuple[str, str]], given: Mapping[str, Role] | None = None) -> Sides:
    """The side of every name, where each is known to be a speaker's. `said` holds (name, text) pairs."""
    counts = Counter(name for name, _ in said)
    roles = {name: role for name in counts if (role := (given or {}).get(name) or role_of(name))}
    if {name.lower() for name in counts} == {"me", "you"}:
        roles = {}
    unknown = [name for name, _ in counts.most_common() if name not in roles]
    guessed = False
    if unknown and len(set(roles.values())) < 2:
        pair = [*list(roles)[:1], *unknown, ""][:2]
        first, second = sorted(pair, key=[*counts, ""].index)
        if roles:
            person = pair[0] if roles[pair[0]] == "user" else pair[1]
        else:
            person, guessed = find_person(first, second, said[:400]) if second else (first, True)
        roles |= {name: "user" if name == person else "assistant" for name in pair if name}
    written = {role: short_name(name) for name, role in reversed(roles.items())}
    # Anyone else may be at risk too, and only the person's side is searched for that in full.
    others: dict[str, Role] = {name: "user" for name in unknown if name not in roles}
    speakers = Speakers(user=written.get("user"), assistant=written.get("assistant"), guessed=guessed)
    return Sides(roles | others, speakers, bool(others))


def _like_a_chatbot(name: str, said: Sequence[tuple[str, str]]) -> float:
    texts = [text for speaker, text in said if speaker == name][:_SAMPLED]
    # Chatbots also write more.
    signs = (max(-6, min(6, voice.like_a_reply(text[:600]))) + 1.5 * log(len(text) + 10) for text in texts)
    return sum(signs) / max(1, len(texts))
