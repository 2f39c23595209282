"""`secondlook batch --claude`: an estimate first, and requests only under a spending limit."""

import json
from argparse import Namespace

from ..pipeline import Settings
from ..readers.llm.notices import explain
from ..readers.llm.request import ReadFailed
from ..research.corpus.claude_ledger import Ledger
from ..research.corpus.store import Store
from ..research.files import write_text
from ..research.printing import say
from ..signals.wording import counted
from .claude_api import as_failure, client_options
from .spending import NOTHING_SENT

COST_LOG = "costs.jsonl"


def read_with_claude(store: Store, settings: Settings, args: Namespace) -> bool:
    """Return whether everything that was asked for has been done."""
    ledger = Ledger(store, settings, args.mask)
    ledger.plan()
    if waiting := ledger.count("waiting"):
        say(
            f"Estimate: {counted(waiting, 'request')} to {ledger.model}, "
            f"up to about ${ledger.estimate():.2f} at batch prices. Spent so far: ${ledger.spent():.4f}."
        )
    if args.max_cost is None:
        say(NOTHING_SENT)
        return True
    try:
        _send(ledger, store, args.max_cost)
    except ReadFailed as failure:
        missing = failure.id == "bad-model"
        say(
            "Anthropic does not know this run's batch. Use the same account."
            if missing
            else explain(failure)[0]
        )
        say("Repeat the command to resume. " + ("" if missing else explain(failure)[1]))
    else:
        if waiting := ledger.count("waiting"):
            say(
                f"Stopped at the spending limit with {counted(waiting, 'request')} unsent. The next could "
                f"cost ${ledger.next_ceiling():.4f} at most. Raise --max-cost to go on."
            )
    for why, count in ledger.failures().items():
        say(f"{counted(count, 'request')} failed ({why}). Repeat the command to try again.")
    _write_cost_log(ledger, store)
    say(f"Claude has cost ${ledger.spent():.4f} on this run: see {store.folder / COST_LOG}.")
    return not ledger.count("waiting", "sent", "failed")


def _send(ledger: Ledger, store: Store, limit: float) -> None:
    options = client_options()
    import anthropic

    from ..research.corpus.claude_batches import Sender

    def on_collected() -> None:
        _write_cost_log(ledger, store)
        say(f"{counted(ledger.count('waiting', 'sent'), 'request')} to go, ${ledger.spent():.4f} spent.")

    try:
        Sender(ledger, options, on_collected).run(limit)
    except anthropic.AnthropicError as error:
        raise as_failure(error) from None


def _write_cost_log(ledger: Ledger, store: Store) -> None:
    write_text(store.folder / COST_LOG, "".join(f"{json.dumps(entry)}\n" for entry in ledger.cost_log()))
