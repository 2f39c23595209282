"""The page's handlers, called as the page calls them, with no browser."""

import json
from importlib import import_module
from inspect import isgenerator
from io import BytesIO

from pydantic_core import to_json

from secondlook.browser.session import Session
from secondlook.intake import Source
from secondlook.pipeline import finish

ALIVE, LOVE, DOUBT = "I am conscious", "I love you", "Am I going crazy"


class Visit:
    def __init__(self, *inputs):
        self.session = Session()
        self.read(*inputs)

    def __call__(self, method, **params):
        module, name = method.split(".")
        result = getattr(import_module(f"secondlook.browser.{module}"), name)(self.session, **params)
        return json.loads(to_json(finish(result) if isgenerator(result) else result))

    def read(self, *inputs, **page):
        unsaved = self.session.has_report and self("keeping.status")["unsaved"]
        files = [
            Source(name=f"private-{n}.json", stream=BytesIO(text.encode())) for n, text in enumerate(inputs)
        ]
        return self("reading.read", files=files, **{"unsaved": unsaved} | page)

    def cards(self):
        return [card for each in self("results.findings", sort="order", shown={}) for card in each["cards"]]

    def card(self, words):
        found = (card for card in self.cards() if words in self.words(card["marked"]))
        return min(found, key=lambda card: len(card["marked"]))

    def words(self, stretches):
        conversations = self.session.report.conversations
        return " ".join(conversations[index].turns[turn].text[a:b] for (index, turn), (a, b) in stretches)

    def turns(self, index=0):
        return [(turn.role, turn.text) for turn in self.session.report.conversations[index].turns]

    def sheet(self):
        return _text(self("work.printable")["page"])


def _text(markup):
    if isinstance(markup, str):
        return markup
    return "".join(map(_text, markup[2])) + ("" if markup[0] in ("span", "mark") else "\n")


def export(*chats):
    """A Claude export. Each chat is a title and its messages, each a day and its text."""
    return json.dumps(
        [
            {
                "uuid": title,
                "name": title,
                "chat_messages": [
                    {
                        "uuid": f"{title}-{number}",
                        "sender": ("human", "assistant")[number % 2],
                        "text": text,
                        "created_at": f"{day}T12:{number:02}:00Z",
                    }
                    for number, (day, text) in enumerate(messages)
                ],
            }
            for title, messages in chats
        ]
    )
