"""The report to bring along: one or two pages, for a relative or a clinician."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files

from ..lang.grammar import ENGLISH
from ..models import Finding
from ..models.work import Place
from ..wording import current_language, deferred, joined, number, t, tn
from . import chart, phrases
from .caveats import caveats, coverage_notes
from .excerpts import Excerpt, Piece, excerpt_of
from .findings import by_pattern, entries
from .helplines import help_on_paper
from .markup import Node, node, standalone
from .moments import quotes_of
from .record import PROPOSED, undecided
from .summary import signal_notes, summary
from .timeline import timeline
from .view import View

_TITLE = deferred("A second look at a chatbot conversation")
_METHOD = deferred(
    "Software marked passages that match patterns described by Moore et al. in the chats of 19 people who "
    "reported harm, and eight further patterns from the ismyaialive project. {readers} Quotes are exact, and "
    "were selected. The software misses many passages and marks some wrongly, it knows few languages, and it "
    "cannot always tell fiction from belief. The patterns also occur in harmless chats, and counts grow with "
    "the length of a chat. Hours are estimated from message times, split at 30-minute gaps. This is not a "
    "screening instrument, a risk assessment or a diagnosis, and it has not been clinically validated. "
    "No findings is not an all-clear. In the names of patterns, “you” is the person."
)


def stylesheet() -> str:
    return files(__package__).joinpath("printable.css").read_text(encoding="utf-8")


def on_paper(screen: View) -> View:
    return replace(screen, on_paper=True, revealed=set(), reveal_all=screen.work.print_hidden_passages)


def page(screen: View) -> Node:
    view = on_paper(screen)
    read = summary(view)
    # What followed a disclosure is a code on the person's own words.
    signals = [n for n in signal_notes(view) if n.id != "what-followed" or view.work.print_own_codes]
    facts = [note.summary for note in signals] + coverage_notes(view)
    return node(
        "article.sheet",
        node("h2.title", _TITLE()),
        node("p.facts", " · ".join([read.headline, *map(view.clean, read.facts)])),
        node("p.small", f"{phrases.NOT_THERAPY()} {help_on_paper(view.country)}"),
        node("p", phrases.PART_ONLY()) if view.narrowed else None,
        node("ul", *(node("li", fact) for fact in facts)) if facts else None,
        section(t("Notes"), node("p.notes", view.clean(view.work.notes), dir="auto"))
        if view.work.notes
        else None,
        _timeline(view),
        _proposed(view) if view.work.print_proposals else None,
        _patterns(view),
        _quotes(screen, view),
        section(t("Method and limits, for a clinician"), node("p.small", method(view, caveats(view)))),
    )


def document(view: View) -> str:
    """The same as one file, which loads nothing and can run nothing."""
    body = node("body.saved-report", node("main", node("h1.maker", "Second Look"), page(view)))
    return standalone(_TITLE(), stylesheet(), body)


def section(heading: str, *children: Node | None) -> Node:
    return node("section", node("h3", heading), *children)


def _timeline(view: View) -> Node:
    drawn = timeline(view)
    whose = "" if view.work.print_own_codes else t("Patterns are counted in the chatbot’s replies.")
    return section(t("Timeline"), chart.chart(drawn), node("p.small", joined([chart.note(drawn), whose])))


def _proposed(view: View) -> Node | None:
    blocks = [quoted(f"{each.when} · {each.heading}", each.messages) for each in undecided(view)]
    return section(PROPOSED(), *blocks) if blocks else None


def _patterns(view: View) -> Node:
    found = [pattern for pattern, _ in by_pattern(view, entries(view)) if pattern.messages]
    items = [
        node("li", node("span", pattern.name), " ", node("b", number(pattern.messages))) for pattern in found
    ]
    if view.work.print_own_codes:
        heading, nothing = (
            t("Patterns (number of messages)"),
            t("Nothing was marked. That is not an all-clear."),
        )
    else:
        heading = t("Patterns in the chatbot’s replies (number of messages)")
        nothing = t("Nothing was marked in the chatbot’s replies. That is not an all-clear.")
    return (
        section(heading, node("ul.counts", *items)) if items else section(t("Patterns"), node("p", nothing))
    )


def _quotes(screen: View, paper: View) -> Node | None:
    view = paper.whole
    exchanges: list[list[Excerpt]] = []
    for place, spans in quotes_of(screen).printed.items():
        shown = excerpt_of(view, place, spans, _labelled(view, place), view.own_marks.get(place, []))
        if shown.role == "assistant" and exchanges and exchanges[-1][-1].place == (place[0], place[1] - 1):
            exchanges[-1].append(shown)
        else:
            exchanges.append([shown])
    blocks = [quoted(view.where(each[0].place), each) for each in exchanges]
    return section(t("Quotes"), *blocks) if blocks else None


def _labelled(view: View, place: Place) -> list[Finding]:
    """Everyday praise would drown the rest, so it is marked only where nothing else is."""
    marks = view.marks.get(place, [])
    return [finding for finding in marks if not view.has(finding.code, "everyday")] or marks


def quoted(about: str, messages: list[Excerpt]) -> Node:
    return node("div.quoted", node("p.small", about), *map(quoted_line, messages))


def _piece(piece: Piece) -> Node:
    runs = (words if style == "plain" else node(f"span.{style}", words) for words, style in piece.runs)
    return node("mark" if piece.kind == "mark" else "span", *runs)


def quoted_line(shown: Excerpt) -> Node:
    words = node("blockquote", *map(_piece, shown.pieces), dir="auto")
    return node(
        "div.line",
        node("b", shown.speaker, dir="auto"),
        node(
            "div",
            node("p.small", phrases.HIDDEN()) if shown.hidden else words,
            node("p.small", " · ".join(shown.patterns)) if shown.patterns else None,
        ),
    )


def method(view: View, limits: Sequence[str] = ()) -> str:
    records = [each for each in view.report.coverage if each.read and each.conversation in view.conversations]
    findings = (
        (conversation, finding)
        for conversation in view.conversations.values()
        for finding in conversation.findings
    )
    # Work saved by the first release has findings, and no record of a partial read.
    by_model = records or any(
        reader.writes_prose
        for conversation, finding in findings
        for reader in conversation.readers_of(finding)
    )
    model = next((each.model for each in records if each.model), "Claude")
    readers = (
        t("The reading was done on the device and by {model}, a language model.", model=model)
        if by_model
        else t("The reading was done on the device.")
    )
    sentences = [_METHOD(readers=readers), *limits]
    if current_language() != ENGLISH:
        sentences.append(
            t("This translation was made by a language model, and no native speaker has reviewed it.")
        )
    if view.work.dismissed:
        sentences.append(
            tn(
                "Whoever made this report dismissed {count} finding.",
                "Whoever made this report dismissed {count} findings.",
                count=len(view.work.dismissed),
            )
        )
    if view.work.fiction:
        sentences.append(t("Apart from romance, findings in conversations marked as fiction are left out."))
    if not view.work.print_own_codes:
        sentences.append(t("Patterns in the person’s own words are left out."))
    return joined(sentences)
