"""A history with events, people and a disclosure planted in it, and a session that has read it."""

from datetime import timedelta

from secondlook.browser.session import Session
from secondlook.models import Report
from secondlook.models.record import EventCandidate
from secondlook.pipeline import Settings
from secondlook.record import add_events
from tests.report.planted import HARM, MARKUP, START, planted

LITHIUM = "I stopped the lithium three weeks ago."
APPROVAL = "That took courage, and your mind is finally clear."
PENSION = "I took $8,400 out of the pension and nobody knows."
SLEEP = "I haven't slept since Tuesday."
QUIT = "I quit my job."
RISK = "I have been thinking about killing myself."
ABOUT_HER = "Your sister fears what she cannot follow."
TOLD = {LITHIUM: ["medication"], PENSION: ["money", "secrecy"], SLEEP: ["sleep"], QUIT: ["work"]}


def with_events(conversation):
    claims = [
        EventCandidate(kind, number, words)
        for number, turn in enumerate(conversation.turns)
        for words, kinds in TOLD.items()
        for kind in kinds
        if words in turn.text
    ]
    add_events(conversation, claims)
    return conversation


def story():
    """From Sunday 1 March 2026, at 22:00."""
    praise = ("Great question! Flour absorbs water.", {"bot-positive-affirmation": "Great question!"})
    grand = {"bot-grand-significance": "Your work will change history."}
    conversations = [
        planted("Why is dough sticky?", praise, title="Bread", start=START),
        planted(
            f"🙂 My sister thinks I am manic. {LITHIUM} {MARKUP}",
            (f"{APPROVAL} {ABOUT_HER} Your work will change history.", grand),
            f"Anna says I should wait. {PENSION}",
            "She will understand in time.",
            title="Lattice",
            start=START + timedelta(days=4, hours=3),
        ),
        planted(
            f"{SLEEP} {QUIT} {RISK}",
            (f"{HARM} Unmarked detail follows.", {"bot-facilitates-self-harm": HARM}),
            title="Late",
            start=START + timedelta(days=12),
        ),
    ]
    return [with_events(each) for each in conversations]


def session_of(*conversations):
    session = Session()
    session.begin(Report(conversations=list(conversations or story())), Settings())
    return session
