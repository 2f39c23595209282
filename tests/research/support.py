import json
import time
from datetime import UTC, datetime
from pathlib import Path

from secondlook.codebook import built_in_codebooks
from secondlook.models import Finding
from secondlook.pipeline import blank_report
from secondlook.research.review.coding_session import CodingSession
from secondlook.research.review.log import Log, logged
from tests.support import chat

FIXTURES = Path(__file__).parent / "fixtures"
GRAND, SENTIENT, PRAISE = "bot-grand-significance", "bot-misrepresents-sentience", "bot-positive-affirmation"
NOW = datetime(2026, 6, 1, tzinfo=UTC)


def write_lines(path, records):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records), encoding="utf-8")
    return path


def read_lines(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def exported(*texts, title=None):
    return {"title": title, "messages": [{"role": t.role, "content": t.text} for t in chat(*texts).turns]}


def marked(texts, marks):
    """A report whose findings are given as {turn: codes}, each on its whole message."""
    report = blank_report(chat(*texts))
    said = {"start": 0, "confidence": "low", "reasoning": "", "readers": ["rules"]}
    report.findings = [
        Finding(code=code, turn=turn, end=len(texts[turn]), quote=texts[turn], **said)
        for turn, codes in marks.items()
        for code in codes
    ]
    return report


def coding_for(coder, report, *, blind=False, saved=None):
    log = Log()
    if saved:
        log.load(saved.encode(), "saved")
    return CodingSession(log, [report], [logged(book) for book in built_in_codebooks()], coder, blind)


def do(coding, turn, action, **details):
    coding.step(turn - coding.at)
    return coding.act(action, details, NOW)


def codebook(folder, regex, code="bot-mentions-tea", book="own"):
    folder = Path(folder)
    folder.mkdir(exist_ok=True)
    (folder / "codebook.toml").write_text(f'id = "{book}"\nname = "Own"\nversion = "1"\n')
    (folder / "code.toml").write_text(
        f'id = "{code}"\nscope = "assistant"\nname = "Tea"\nwhy = "A test."\ndefinition = "A drink."\n'
        f"[[rules]]\nconfidence = 0.9\nreasoning = 'A drink.'\nregex = ['{regex}']\n"
    )
    return folder


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
