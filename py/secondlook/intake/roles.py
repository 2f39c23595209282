"""Which side a speaker's name stands for."""

import re
from collections.abc import Sequence
from functools import lru_cache
from unicodedata import normalize

from ..models import Role

_PERSON = (
    r"user|me|you|human|myself|person|\{\{user\}\}|ich|du|moi|vous|yo|tú|eu|você|io|ik|я|私|我|나"
    r"|usuario|usuário|utilisateur|utente|benutzer|nutzer|gebruiker|пользователь|ユーザー|用户"
)
_BOT = (
    r"(?:ai |the )?(?:assistant|ai|a\.i\.?|bot|chat ?bot)|\{\{char\}\}|character(?:[. ]?ai)?|c\.ai"
    r"|rep|replika|robot"
    r"|(?:chat ?gpt|gpt|claude|(?:google )?gemini|grok|(?:microsoft )?copilot|deepseek|llama)"
    r"(?:[ -]?(?:[vro]?\d[\w.]*+|opus|sonnet|haiku|pro|flash|mini|plus|thinking|ai))*"
    r"|bard|bing|meta ai|my ai|perplexity|le chat|mistral|qwen|kimi|ki|ia|assistent|asistente|assistente|助手"
)
# These also head ordinary lines, so they count only when they take turns.
_MAYBE_PERSON = ("q", "question", "prompt", "i", "u", "h", "input", "client", "customer", "patient")
_MAYBE_BOT = ("a", "answer", "response", "reply", "model", "output", "agent", "llm", "char", "pi")
# Roles whose messages nobody saw on screen.
HIDDEN = ("system", "developer", "tool", "function")


def plain_role(name: str) -> Role | None:
    """The side of a name that can only be a speaker's."""
    name = name.strip().lower()
    if len(name) > 40:
        return None
    if re.fullmatch(_PERSON, name):
        return "user"
    return "assistant" if re.fullmatch(_BOT, name) else None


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
    # Chatbots write more. Failing that, the person tends to speak first.
    return (second if _mean_length(first, said) > 1.5 * _mean_length(second, said) else first), True


def _mean_length(name: str, said: Sequence[tuple[str, str]]) -> float:
    lengths = [len(text) for speaker, text in said if speaker == name]
    return sum(lengths) / max(1, len(lengths))
