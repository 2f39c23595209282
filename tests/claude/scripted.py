"""A back end with no network, for tests of the reader itself."""

import asyncio
import inspect

from secondlook.backends.base import Backend


class Scripted(Backend):
    """`respond` gets the lines to be labelled, and returns the findings or raises ReadFailed."""

    model = "scripted"

    def __init__(self, respond):
        self.respond, self.asked = respond, []

    async def ask(self, question):
        self.asked.append(question)
        await asyncio.sleep(0)
        found = self.respond([line for line in question.body["turns"] if not line.get("context")])
        return {"findings": await found if inspect.isawaitable(found) else found}
