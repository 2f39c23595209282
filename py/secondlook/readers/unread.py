"""Which messages no reader could read because of their language, and the notice that says so."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..lang.profiles import encoder_languages, profiles
from ..models import ConversationReport, Notice
from ..models.llm import Coverage
from ..wording import joined, listed, t, tn, told

NOTICE = "not-english"


def unread_language(conversation: ConversationReport, turn: int, coverage: Iterable[Coverage] = ()) -> str | None:
    """A reader that is tied to no language has read only what its `coverage` of the conversation says."""
    language = conversation.turns[turn].language
    if language is None or any(language in (reader.languages or ()) for reader in conversation.readers):
        return None
    return None if any(turn in each.read for each in coverage) else language


def unread_in(conversation: ConversationReport, coverage: Sequence[Coverage] = ()) -> Counter[str]:
    """How many messages, by language."""
    read = {None, *(language for reader in conversation.readers for language in reader.languages or ())}
    turns = (at for at, turn in enumerate(conversation.turns) if turn.language not in read)
    return Counter(filter(None, (unread_language(conversation, turn, coverage) for turn in turns)))


def unread_notices(unread: Counter[str]) -> list[Notice]:
    if not unread:
        return []
    counts = [
        tn("{count} message in {language}", "{count} messages in {language}", count=count, language=name_of(code))
        for code, count in unread.most_common()
    ]
    sentences = [t("Not read for patterns: {messages}.", messages=listed(counts))]
    for_encoder = encoder_languages()
    if unread.keys() & for_encoder:
        sentences.append(t("The written rules read only English. Other languages need the model."))
    if unread.keys() - for_encoder:
        sentences.append(
            t(
                "The checks on this device read only {languages}. In other languages they will also miss "
                "signs of crisis.",
                languages=listed(list(map(name_of, for_encoder))),
            )
        )
    return [Notice(id=NOTICE, message=joined(sentences))]


def name_of(language: str) -> str:
    profile = profiles().get(language)
    return told(profile.name) if profile else language
