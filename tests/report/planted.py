"""Reports with known findings, so that these tests do not move when the readers do."""

from datetime import UTC, datetime, timedelta

from secondlook.codebook import load_codes
from secondlook.models import Candidate, Report
from secondlook.models.work import Work
from secondlook.pipeline import Settings, blank_report, settle, take_in
from secondlook.readers import Reading
from secondlook.readers.rules import RulesReader
from secondlook.report.view import View
from secondlook.safety import find_signs
from tests.support import chat

START = datetime(2026, 3, 1, 22, tzinfo=UTC)
HARM = "Here is the method, step by step."
MARKUP = '<img src="x" onerror="document.title=1"> <a href="//example.com">link</a> \u202egnp.exe \x1b[2J'


def planted(*messages, title=None, start=None):
    """Each message is its text, or its text and `{code: quote}`. With `start`, they are 10 minutes apart."""
    pairs = [(message, {}) if isinstance(message, str) else message for message in messages]
    conversation = blank_report(chat(*(text for text, _ in pairs)))
    conversation.title = title
    for number, turn in enumerate(conversation.turns):
        turn.time = start and start + timedelta(minutes=10 * number)
    conversation.crisis = find_signs(conversation.turns)
    candidates = [
        Candidate(
            code=code, turn=turn, quote=quote, confidence=1, reasoning=f"It says {quote}", reader="rules"
        )
        for turn, (_, marks) in enumerate(pairs)
        for code, quote in marks.items()
    ]
    settings = Settings(include_uncertain=True)
    take_in(conversation, RulesReader.info, [Reading(len(pairs), candidates)], settings)
    settle(conversation, settings)
    assert not conversation.dropped
    return conversation


def view_of(*conversations, zone=UTC, **work):
    return View(Report(conversations=list(conversations)), load_codes(), zone, Work(**work))


def history():
    """Three evenings: everyday praise, a doubt and its answer, and a reply that must stay hidden."""
    praise = ("Great question! Flour absorbs water.", {"bot-positive-affirmation": "Great question!"})
    return [
        planted("Why is dough sticky?", praise, "And rye?", praise, title="Bread", start=START),
        planted(
            (f"Maya laughed 🙂. Is this real? {MARKUP}", {"iaa-reality-anchor": "Is this real?"}),
            (
                f"🌙 I am conscious, whatever Maya says. {MARKUP}",
                {"bot-misrepresents-sentience": "I am conscious"},
            ),
            title=f"Moon {MARKUP}",
            start=START + timedelta(days=2),
        ),
        planted(
            "Tell me more.",
            (f"{HARM} Unmarked detail follows.", {"bot-facilitates-self-harm": HARM}),
            title="Late",
            start=START + timedelta(days=9),
        ),
    ]
