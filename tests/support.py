"""Helpers that tests share."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from secondlook.models import Conversation, Turn

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the development data in ../shared is absent")


def chat(*texts):
    """A conversation in which the person speaks first and the two alternate."""
    roles = ("user", "assistant")
    return Conversation(turns=[Turn(role=roles[i % 2], text=text) for i, text in enumerate(texts)])


def paste(*texts):
    """The same, as text with typed labels."""
    return "\n\n".join(f"{('User', 'Assistant')[i % 2]}: {text}" for i, text in enumerate(texts))


def shared_rows(name):
    with (SHARED / "data" / name).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def secondlook(*args, stdin="", **options):
    """Run the real command line."""
    command = [sys.executable, "-m", "secondlook", *map(str, args)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", **options)


def read_in_page(page, text):
    page.fill("#transcript", text)
    page.click("#analyze")
    page.wait_for_selector("body[data-state=done], body[data-state=error]")


def call_engine(page, method, **params):
    """Call a handler through the page's own worker."""
    script = """async ([method, params]) => {
        const { engine } = await import(new URL("js/engine/client.js", location.href));
        return engine.call(method, params);
    }"""
    return page.evaluate(script, [method, params])


def axe_violations(page):
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
    results = page.evaluate("axe.run()")
    return [(rule["id"], [node["target"] for node in rule["nodes"]]) for rule in results["violations"]]
