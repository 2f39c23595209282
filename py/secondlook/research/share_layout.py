"""What `share` writes, which the review page must know too. A column not listed here does not leave."""

from .corpus.writers import Columns

# How a share's README begins. Never translated, since it is how the folder is known again.
MARK = "secondlook share"
SHARED = {
    name: ["conversation", "participant", *columns.split()]
    for name, columns in {
        "findings": "turn role time code confidence readers corroborated",
        "conversations": "source synthetic messages user_messages first_time last_time active_hours sittings "
        "findings signals cautions chatbot models",
        "crisis": "turn role time level kind",
    }.items()
}
# Stock phrases and openers are left out: they are the chats' own words, and often hold a name.
SUMMARIES = (
    "prevalence",
    "categories",
    "prevalence_by_chatbot",
    "categories_by_chatbot",
    "length",
    "follows",
    "habits",
)
# These two stay in the run.
LOOK_UP: Columns = {"pseudonym": str, "participant": str}
REVIEW: Columns = {"conversation": str, "turn": int, "doubtful_words": str, "shared": str, "original": str}
