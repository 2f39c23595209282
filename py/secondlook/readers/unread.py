"""Which messages no reader could read because of their language, and the notice that says so."""

from collections import Counter
from collections.abc import Iterable

from ..lang.profiles import encoder_languages, profiles
from ..models import ConversationReport, Notice
from ..models.llm import Coverage
from ..wording import deferred, joined, listed, t, tn, told

UNREAD = "not-english"
NEEDS_THE_MODEL = deferred("The written rules read only English. Other languages need the model.")


def unread_turns(conversation: ConversationReport, coverage: Iterable[Coverage] = ()) -> dict[int, str]:
    """Each with its language. A reader that is tied to none has read only what its `coverage` says."""
    readers = [(each, set(each.unread)) for each in conversation.readers if each.finished or each.unread]
    covered = {turn for record in coverage for turn in record.read}
    return {
        at: turn.language
        for at, turn in enumerate(conversation.turns)
        if turn.language
        and at not in covered
        and not any(turn.language in (each.languages or ()) and at not in left for each, left in readers)
    }


def unread_notices(languages: Iterable[str]) -> list[Notice]:
    """`languages` has one entry for each message."""
    unread = Counter(languages)
    if not unread:
        return []
    counts = [
        tn(
            "{count} message in {language}",
            "{count} messages in {language}",
            count=count,
            language=name_of(code),
        )
        for code, count in unread.most_common()
    ]
    sentences = [t("Not read for patterns: {messages}.", messages=listed(counts))]
    if unread.keys() & encoder_languages():
        sentences.append(NEEDS_THE_MODEL())
    if unread.keys() - encoder_languages():
        sentences.append(what_is_read())
    return [Notice(id=UNREAD, message=joined(sentences))]


def what_is_read() -> str:
    return t(
        "The checks on this device read only {languages}. In other languages they also miss signs of crisis.",
        languages=listed(list(map(name_of, encoder_languages()))),
    )


def name_of(language: str) -> str:
    profile = profiles().get(language)
    return told(profile.name) if profile else language
