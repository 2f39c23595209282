"""What paper says in place of the notices, which are advice for the screen and can name files."""

from ..wording import deferred, t
from .summary import notices
from .view import View

_GUESSED = deferred("The software guessed who wrote which message.")
_UNREAD = deferred("Some of what was given to the software was not read.")
_MIXED = deferred("Messages may be out of order, or from several conversations.")
_CAVEATS = {
    "speakers-guessed": _GUESSED,
    "no-labels": _GUESSED,
    "speakers-unsure": _GUESSED,
    "third-speaker": _GUESSED,
    "one-sided": deferred("At least one conversation has only one side."),
    "not-english": deferred("Some of the text seems to be in a language that the software cannot read."),
    "recognised-text": deferred("Some words were recognised from pictures, and may be misread."),
    "link-not-opened": _UNREAD,
    "skipped-conversation": _UNREAD,
    "skipped-message": _UNREAD,
    "skipped-file": _UNREAD,
    "cut-off": _UNREAD,
    "partly-read": _UNREAD,
    "text-left-out": _UNREAD,
    "documents-left-out": _UNREAD,
    "pages-without-text": _UNREAD,
    "pictures-without-text": _UNREAD,
    "pictures-apart": deferred("Messages may be missing between the pictures."),
    "grouping-unsure": _MIXED,
    "order-unsure": _MIXED,
    "replies-cut": deferred("The export itself cut some replies short."),
}


def caveats(view: View) -> list[str]:
    said = list(dict.fromkeys(_CAVEATS[notice.id]() for notice in notices(view) if notice.id in _CAVEATS))
    if any(sum(reader.finished for reader in each.readers) == 1 for each in view.conversations.values()):
        said.insert(0, t("Only written rules read some or all of it, and they miss more than the full read."))
    if view.work.corrected:
        said.append(t("Whoever made this report corrected who wrote some messages, or where they begin."))
    return said


def coverage_notes(view: View) -> list[str]:
    """How much a language model read."""
    return [notice.message for notice in notices(view) if notice.id.startswith(("claude-", "llm-"))]
