"""`python -m benchmark.screenshots`: words and speakers read back from screenshots, by both hosts."""

import random
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from io import BytesIO
from itertools import product
from typing import Any

import psutil
from playwright.sync_api import sync_playwright

from secondlook.backends.ocr import recognised
from secondlook.intake import Source, read_sources
from secondlook.models import Conversation
from secondlook.research.bootstrap import intervals
from secondlook.research.printing import figure
from secondlook.site.build import site_files
from tests.browsers import launch, serving
from tests.support import call_engine

from ..text import texts_by_role
from .render import APPS, Screen, screenshots
from .scoring import Score, Turns, score

# Nothing was tuned on these sizes and fonts, or on the later half of the texts.
SCREENS = [
    Screen(393, 852, 3, "Inter", 17),
    Screen(384, 832, 2.8, "Roboto", 16, "jpeg"),
    Screen(375, 667, 2, "Lato", 18),
    Screen(430, 932, 1.5, "Roboto", 14),
    Screen(1440, 900, 1, "Inter", 15),
    Screen(402, 874, 2, "Inter", 15, "jpeg"),
    Screen(360, 800, 3, "Roboto", 19),
]
SHORT = ["really?", "I know", "go on", "thank you", "No.", "what now"]
CHATS = 10
SEED = 2


def chats() -> Iterator[Turns]:
    chance = random.Random(SEED)
    pools = {
        role: [
            sentence
            for text in texts[len(texts) // 2 :]
            for sentence in re.split(r"(?<=[.!?])\s+", re.sub(r"[*#_>`]", "", text))
            if 8 < len(sentence) < 170 and "\n" not in sentence
        ]
        for role, texts in texts_by_role().items()
    }

    def paragraph(role: str) -> str:
        return " ".join(chance.sample(pools[role], chance.randint(1, 2)))

    while True:
        turns = []
        for _ in range(5):
            turns.append(("user", chance.choice(SHORT) if chance.random() < 0.3 else paragraph("user")))
            turns.append(
                ("assistant", "\n\n".join(paragraph("assistant") for _ in range(chance.randint(1, 2))))
            )
        yield turns


def on_command_line(files: dict[str, bytes]) -> Turns:
    sources = recognised([Source(name, BytesIO(content)) for name, content in files.items()], None)
    found = [each for each in read_sources(sources) if isinstance(each, Conversation)]
    return [(turn.role, turn.text) for turn in found[0].turns]


def in_page(page: Any, files: dict[str, bytes]) -> Turns:
    chosen = [{"name": name, "mimeType": "image/png", "buffer": content} for name, content in files.items()]
    page.set_input_files("#file", chosen)
    page.wait_for_selector("body[data-state=working]")
    page.wait_for_selector("body[data-state=done]", timeout=600_000)
    turns = call_engine(page, "reading.report")["conversations"][0]["turns"]
    return [(turn["role"], turn["text"]) for turn in turns]


def cpu_seconds() -> float:
    """Of this process and the browser's."""
    return time.process_time() + sum(sum(each.cpu_times()[:2]) for each in psutil.Process().children(True))


def shares(sums: Sequence[float]) -> dict[str, float | None]:
    total = Score(*map(int, sums))
    return {
        "words right": total.right / total.words,
        "words added": total.extra / total.words,
        "right words on the right speaker": total.on_right_speaker / total.right,
        "messages on the right speaker": total.messages_right / total.messages,
    }


def measure(
    host: str, read: Callable[[dict[str, bytes]], Turns], sets: list[tuple[Turns, dict[str, bytes]]]
) -> None:
    start = cpu_seconds()
    scores = [score(truth, read(files)) for truth, files in sets]
    pictures, total = sum(len(files) for _, files in sets), Score(*map(sum, zip(*scores, strict=True)))
    print(f"{host}: {pictures} pictures, {total.words} words, {total.messages} messages")
    print(f"  CPU seconds a picture: {(cpu_seconds() - start) / pictures:.1f}")
    bounds = intervals(scores, shares)
    for name, share in shares(total).items():
        print(f"  {name}: {figure(share, bounds[name], '.1%')}", flush=True)


def main() -> None:
    with ExitStack() as stack:
        browser = launch(stack.enter_context(sync_playwright()))
        sets = []
        looks = list(product(APPS, ("light", "dark")))
        for number, turns in zip(range(CHATS), chats(), strict=False):
            screen = SCREENS[number % len(SCREENS)]
            taken = screenshots(browser, turns, *looks[number % len(looks)], screen, seed=100 + number)
            random.Random(number).shuffle(taken)
            # Names that say nothing of the order.
            sets.append((turns, {chr(ord("a") + place): content for place, content in enumerate(taken)}))
        page = browser.new_page(service_workers="block")
        page.goto(stack.enter_context(serving(site_files(encoder=False))).url)
        page.wait_for_selector("body[data-state=ready]", timeout=600_000)
        measure("Page", lambda files: in_page(page, files), sets)
        measure("Command line", on_command_line, sets)


if __name__ == "__main__":
    main()
