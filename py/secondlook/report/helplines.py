"""The line of help that stands at the top of every printed page."""

from ..safety.data_files import load
from ..wording import current_language, joined, t, translated
from . import phrases


def help_on_paper(country: str | None) -> str:
    """`country` is a two-letter code, empty for a place with no lines listed, or None if nothing tells."""
    if country is None:
        return phrases.HELPLINES()
    helplines = load("helplines")
    directories = [each["url"] for each in helplines["directories"] if not each.get("young")]
    if not (place := helplines["countries"].get(country)):
        listed = t("These directories list helplines: {directories}.", directories=joined(directories, " · "))
        return joined([listed, t("If anyone is in danger right now, call your local emergency number.")])
    # As in the page, a line that answers in the reader's language comes first.
    line = min(place["lines"], key=lambda each: each.get("language") != current_language())
    by_text = t("text {number}", number=line["text"]) if "text" in line and "word" not in line else ""
    first = t(
        "If someone needs help now in {country}, call {number} ({helpline}).",
        country=translated(place["name"]),
        number=line["call"][0],
        helpline=joined([translated(line["name"]), by_text, translated(line.get("note", ""))], ", "),
    )
    emergency = t("If anyone is in danger right now, call {number}.", number=" / ".join(place["emergency"]))
    return joined([first, emergency, t("Elsewhere, see {directory}.", directory=directories[0])])
