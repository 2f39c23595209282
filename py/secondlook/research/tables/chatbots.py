"""Prevalence for each chatbot and model that the exports name."""

from collections.abc import Callable

from ...models import Conversation, ConversationReport
from ..scoring import Figures
from .prevalence import Prevalence, marks

# Only a product counts. A speaker's name may be a character's, or one that the person chose.
_CHATBOTS = "ChatGPT Claude Gemini Copilot Grok DeepSeek Character.AI Replika SillyTavern"
_BY_WORD = {name.lower(): name for name in _CHATBOTS.split()} | {"cai": "Character.AI"}
UNNAMED = "unnamed"
ALL_MODELS = "all"


def chatbot_of(conversation: Conversation) -> str:
    named = (conversation.source.partition(" ")[0], conversation.speakers.assistant or "")
    return next((_BY_WORD[word] for word in map(str.lower, named) if word in _BY_WORD), UNNAMED)


def models_of(conversation: Conversation) -> list[str]:
    """For each message. The person's goes with the model that answered it, or else with the last one."""
    replies = [turn.model or UNNAMED for turn in conversation.turns if turn.role == "assistant"] or [UNNAMED]
    models, passed = [], 0
    for turn in conversation.turns:
        models.append(replies[min(passed, len(replies) - 1)])
        passed += turn.role == "assistant"
    return models


class ByChatbot:
    def __init__(self, new: Callable[[], Prevalence]) -> None:
        self._new = new
        self._parts: dict[tuple[str, str], Prevalence] = {}

    def add(self, report: ConversationReport) -> None:
        chatbot = chatbot_of(report)
        for turn, model, codes in zip(report.turns, models_of(report), marks(report), strict=True):
            for key in {(chatbot, ALL_MODELS), (chatbot, model)}:
                if key not in self._parts:
                    self._parts[key] = self._new()
                self._parts[key].add(turn.role, codes)

    def end_participant(self) -> None:
        for part in self._parts.values():
            part.end_participant()

    def rows(self, of: Callable[[Prevalence], list[Figures]]) -> list[Figures]:
        """Each chatbot as a whole, then by model if any of its models is named."""
        with_models = {chatbot for chatbot, model in self._parts if model not in (ALL_MODELS, UNNAMED)}
        return [
            {"chatbot": chatbot, "model": model, **row}
            for chatbot, model in sorted(self._parts, key=lambda key: (key[0], key[1] != ALL_MODELS, key[1]))
            if model == ALL_MODELS or chatbot in with_models
            for row in of(self._parts[chatbot, model])
        ]
