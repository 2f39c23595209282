import json
import subprocess
import tomllib

import pytest

from secondlook.backends.base import config
from secondlook.codebook import load_codes
from secondlook.readers.llm.prompt import generated_files, system_prompt
from secondlook.readers.llm.windows import plan_windows
from tests.claude.api_rules import Rejection, check_request
from tests.claude.requests import window_params
from tests.support import ROOT, chat

VARIABLES = tomllib.loads((ROOT / "wrangler.toml").read_text(encoding="utf-8"))["vars"]


def test_the_published_prompt_and_the_schemas_are_current():
    for path, text in generated_files().items():
        assert (ROOT / path).read_text(encoding="utf-8") == text, f"{path} is stale: run scripts/generate"


def test_the_prompt_defines_every_code():
    for code in load_codes().values():
        assert f"### {code.id}\n\n{code.definition.strip()}" in system_prompt()


def test_the_prompt_is_long_enough_to_be_cached():
    """Haiku 4.5 needs 4,096 tokens, and English seldom runs to more than 4.5 characters a token."""
    assert len(system_prompt()) > 4096 * 4.5


@pytest.mark.parametrize(("word", "words_a_message"), [("thinking", 150), ("thinking", 5), ("разговор", 50)])
def test_the_default_limits_let_one_visitor_read_100_000_words(word, words_a_message):
    message = " ".join([word] * words_a_message)
    windows = plan_windows(chat(*[message] * (100_000 // words_a_message + 1)).turns)
    assert len(windows) <= int(VARIABLES["VISITOR_DAILY_REQUESTS"])
    prices = config().usd_per_million_tokens[config().model]
    sent = sum(len(json.dumps(window_params("", window), ensure_ascii=False).encode()) for window in windows)
    written = len(windows) * config().max_tokens
    worst = (sent * prices["cache_creation_input_tokens"] + written * prices["output_tokens"]) / 1e6
    assert worst < float(VARIABLES["DAILY_SPEND_USD"])


@pytest.mark.parametrize(
    "change",
    [
        {"temperature": 0},
        {"model": "claude-sonnet-4-5"},
        {"max_tokens": 100_000},
        {"messages": [{"role": "user", "content": "a"}, {"role": "assistant", "content": "{"}]},
        {"output_config": {"format": {"type": "json_schema", "schema": {"type": "object"}}}},
        {"output_config": {"format": {"type": "json_schema", "schema": {"items": {"maximum": 1}}}}},
    ],
)
def test_the_stand_in_rejects_what_the_api_does(change):
    request = window_params(config().model, plan_windows(chat("Hello").turns)[0])
    check_request(request)
    with pytest.raises(Rejection):
        check_request(request | change)


def test_wrangler_would_deploy_it(api, site_folder, tmp_path):
    command = [
        ROOT / "scripts/wrangler",
        "deploy",
        "--dry-run",
        "--assets",
        site_folder,
        "--outdir",
        tmp_path,
    ]
    done = subprocess.run(command, env=api.environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "WARNING" not in done.stdout + done.stderr
    (bundled,) = tmp_path.glob("*system-prompt.md")
    assert bundled.read_bytes() == (ROOT / "docs/generated/system-prompt.md").read_bytes()
