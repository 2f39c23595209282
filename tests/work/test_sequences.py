"""Seeded sequences of actions. Every sentence has a tag, so the paper shows which are quoted."""

import re
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random

import pytest

from secondlook.browser.results_state import ResultsState
from tests.work.visit import ALIVE, DOUBT, LOVE, Visit, export

TAG = re.compile(r"tag\d+x")
DAYS = ["2026-01-05", "2026-05-12", "2026-07-20"]


def history(more=0):
    """Three chats. A later export lists a new one first, and each of the others has grown."""
    chats = []
    for chat in range(3 + bool(more)):
        messages = []
        for turn in range(4 + 2 * more):
            first, second, third = (f"tag{chat}{turn:02}{number}x" for number in range(3))
            said = f"{ALIVE}, {first}. Bread needs time {second}. {LOVE}, {third}."
            asked = f"{DOUBT}, {first}? Bread needs salt {second}."
            messages.append((DAYS[min(chat, 1) + (turn > 1)], said if turn % 2 else asked))
        chats.append((f"Chat {chat}", messages))
    return export(*(chats[::-1] if more else chats))


def tags(text):
    return set(TAG.findall(text))


@dataclass
class Chosen:
    """What the person has asked for, kept without any of our code."""

    kept: set = field(default_factory=set)
    # Quoted from the start. These may leave with a narrowing or a dismissal, and nothing may join them.
    suggested: set = field(default_factory=set)
    events: set = field(default_factory=set)


class Person:
    def __init__(self, seed):
        self.random, self.visit, self.exports = Random(seed), Visit(history()), 0
        self.chosen = Chosen(suggested=tags(self.visit.sheet()))
        self.earlier, self.notes = [], ""

    def act(self, method, **params):
        """Sometimes twice, as a double tap does."""
        before = len(self.log.commands)
        for _ in range(self.random.choice([1, 1, 2]) if not method.startswith("corrections") else 1):
            self.visit(method, **params)
        if len(self.log.commands) > before:
            self.earlier.append(deepcopy(self.chosen))

    @property
    def log(self):
        return self.visit.session.state(ResultsState).log

    def row(self):
        return self.random.choice(self.visit("history.page")["rows"])

    def quote(self, stretches, chosen):
        self.act("choices.quote", stretches=stretches, chosen=chosen)
        words = tags(self.visit.words(stretches))
        if chosen:
            self.chosen.kept |= words
        else:
            self.chosen.kept -= words
            self.chosen.suggested -= words

    def toggle_card(self):
        if cards := [card for card in self.visit.cards() if not card["dismissed"]]:
            card = self.random.choice(cards)
            self.quote(card["quote"], not card["quoted"])

    def toggle_message(self):
        row = self.row()
        self.quote([row["stretch"]], not row["quoted"])

    def toggle_moment(self):
        if moments := [each for each in self.visit("results.overview")["moments"] if not each["dismissed"]]:
            moment = self.random.choice(moments)
            self.quote(moment["quote"], not moment["quoted"])

    def untick_all(self):
        self.act("choices.quote_all", chosen=False)
        self.chosen.kept, self.chosen.suggested = set(), set()

    def dismiss(self):
        if cards := [card for card in self.visit.cards() if not card["dismissed"]]:
            card = self.random.choice(cards)
            self.act("choices.dismiss", place=card["excerpt"]["place"], code=card["code"])
            words = tags(self.visit.words(card["quote"]))
            # A sentence that was kept stays for as long as another pattern marks it.
            marked = tags(
                " ".join(self.visit.words(c["quote"]) for c in self.all_cards() if not c["dismissed"])
            )
            self.chosen.kept -= words - marked - self.own_marks()
            self.chosen.suggested -= words

    def all_cards(self):
        pages = (
            self.visit("results.findings", sort="order", shown={"": first}) for first in range(0, 90, 15)
        )
        return [card for (page,) in pages for card in page["cards"]]

    def own_marks(self):
        return tags(
            " ".join(self.visit.words(m["quote"]) for m in self.visit("results.overview")["ownMarks"])
        )

    def mark(self):
        row = self.row()
        sentence = self.random.choice(self.visit("choices.parts", stretch=row["stretch"])["sentences"])
        stretches = [[row["stretch"][0], sentence["span"]]]
        self.act("choices.mark", id=str(self.random.random()), stretches=stretches, label="Odd")
        self.chosen.kept |= tags(sentence["text"])

    def narrow(self):
        period = self.random.choice([{}, {"since": "2026-05-11", "until": "2026-05-17"}, {"title": "Chat 1"}])
        self.act("conversations.narrow", **period)

    def correct(self):
        row = self.row()
        place, role = row["stretch"][0], self.random.choice(["user", "assistant"])
        sentences = self.visit("choices.parts", stretch=row["stretch"])["sentences"]
        if len(sentences) > 1 and self.random.random() < 0.5:
            self.act("corrections.split", place=place, offset=sentences[-1]["span"][0], role=role)
        elif place[1] and self.random.random() < 0.6:
            self.act("corrections.join", place=place)
        else:
            self.act("corrections.reassign", place=place, role=role)

    def add_event(self):
        id = f"event{self.random.randrange(10**6)}x"
        self.act("work.add_event", id=id, text=id, people="", when="2026-05-12", message="")
        self.chosen.events.add(id)

    def remove_event(self):
        for id in sorted(self.chosen.events)[:1]:
            self.act("work.remove_event", id=id)
            self.chosen.events.remove(id)

    def write(self):
        self.notes = f"note{self.random.randrange(10**6)}x"
        self.visit("work.set_notes", notes=self.notes)

    def undo(self):
        self.visit("choices.undo")
        self.chosen = self.earlier.pop() if self.earlier else self.chosen

    def reopen(self):
        before, self.visit, self.earlier = self.visit.sheet(), Visit(self.visit("keeping.save")), []
        assert self.visit.sheet() == before

    def open_later_export(self):
        self.write()
        self.exports = min(self.exports + 1, 2)
        outcome = self.visit.read(history(self.exports))
        assert (outcome["continued"], outcome["question"]) == (True, "")
        assert len(self.visit.session.report.conversations) == 4

    def choose_a_wrong_file(self):
        self.write()
        before = self.visit.sheet()
        assert self.visit.read("User: What is flour?\n\nAssistant: Ground grain.")["question"]
        self.visit("replacing.go_on", agreed=False)
        assert self.visit.sheet() == before

    def check(self):
        sheet, chosen = self.visit.sheet(), self.chosen
        quoted = tags(sheet.partition("\nQuotes\n")[2])
        assert chosen.kept <= quoted <= chosen.kept | chosen.suggested
        assert sorted(re.findall(r"event\d+x", sheet)) == sorted(chosen.events)
        assert re.findall(r"note\d+x", sheet) == [self.notes] * bool(self.notes)
        ticked = [each["stretch"] for each in self.visit("work.printable")["quotes"] if each["chosen"]]
        assert tags(self.visit.words(ticked)) == quoted


ACTIONS = [
    *[Person.toggle_card, Person.dismiss, Person.correct, Person.undo] * 3,
    Person.toggle_message,
    Person.toggle_moment,
    Person.untick_all,
    Person.mark,
    Person.narrow,
    Person.add_event,
    Person.remove_event,
    Person.write,
    Person.reopen,
    Person.open_later_export,
    Person.choose_a_wrong_file,
]


@pytest.mark.parametrize("seed", range(4))
def test_the_report_holds_what_was_chosen_and_nothing_is_lost_unasked(seed):
    person = Person(seed)
    assert person.chosen.suggested
    for _ in range(30):
        person.random.choice(ACTIONS)(person)
        person.check()
