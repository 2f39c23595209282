"""JSON that people mistake for their chats, and what to bring instead."""

from ...wording import t
from ..file import with_advice


def general() -> str:
    return with_advice(t("It is structured data (JSON) with no messages in a shape that we know."))


def describe(record: object) -> str | None:
    if not isinstance(record, dict):
        return None
    if "data_files" in record:
        return t(
            "It is the manifest of a Claude export, which only lists downloads. Open it in a text "
            "editor, visit the link beside conversations-000.zip (it may work only once), and "
            "bring that zip."
        )
    if "header" in record and "products" in record:
        return t(
            "It is Google activity for another product. In Takeout, choose My Activity, then Gemini Apps."
        )
    if "conversation_id" in record and ("is_anonymous" in record or "rating" in record):
        return t("It only lists shared or rated ChatGPT chats. Bring the whole zip, or conversations.json.")
    if "email" in record or "email_address" in record:
        return t("It holds account details. Bring the whole zip that it came from.")
    if "greeting" in record and "name" in record:
        return t("It describes a character. Bring the whole zip that it came from, or message.json.")
    return None
