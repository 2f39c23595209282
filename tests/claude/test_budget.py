"""Money, days and failing closed: the function in workerd, with its settings and clock rigged."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from secondlook.backends.base import config
from secondlook.readers.llm.windows import plan_windows
from tests.claude.requests import window_params
from tests.claude.stand_in import HANG, answer, error
from tests.claude.worker import new_address, running_worker
from tests.support import chat

BODY = {"turns": [{"role": "user", "text": "Hello"}]}


@pytest.fixture(scope="module")
def rigged(stand_in, tmp_path_factory):
    options = ["--site", tmp_path_factory.mktemp("empty"), "--main", "tests/claude/rigged-function.js"]
    with running_worker(stand_in, *options) as worker:
        yield worker


@pytest.fixture
def post(rigged, request):
    """Each test has a budget of its own."""

    def post(body=BODY, *, path="/api/analyze", address=None, **rig):
        headers = {"X-Rig": json.dumps({"name": request.node.name, **rig})}
        return rigged.post(body, path=path, address=address, headers=headers)

    return post


def test_the_spend_cap_is_reserved_before_a_call(post, api):
    prices = config().usd_per_million_tokens[config().model]
    size = len(json.dumps(window_params(config().model, plan_windows(chat("Hello").turns)[0])))
    worst = size * prices["cache_creation_input_tokens"] + config().max_tokens * prices["output_tokens"]
    cap = {"DAILY_SPEND_USD": 2.5 * worst / 1e6}
    with ThreadPoolExecutor(2) as pool:
        api.script = [HANG, HANG]
        hanging = [pool.submit(post, variables=cap) for _ in range(2)]
        while len(api.requests) < 2 and not any(call.done() for call in hanging):
            time.sleep(0.02)
        refused = post(variables=cap)
        api.released.set()
        assert [call.result().status for call in hanging] == [503, 503]
    assert refused.failure == (503, "budget")
    assert int(refused.headers["Retry-After"]) > 0
    # What those two cost is unknown, so their reservations stand.
    assert post(variables=cap).failure == (503, "budget")
    assert len(api.requests) == 2


def test_cheap_calls_give_their_reservation_back_and_dear_ones_use_up_the_day(post, api):
    cap = {"DAILY_SPEND_USD": "0.15"}
    api.script = [error(529)] * 3
    assert [post(variables=cap).status for _ in range(9)] == [503] * 3 + [200] * 6
    api.script = [answer({"findings": []}, usage={"input_tokens": 120_000, "output_tokens": 1})]
    assert post(variables=cap).status == 200
    assert post(variables=cap).failure == (503, "budget")
    assert post(variables=cap, days=1).status == 200


def test_each_day_has_a_new_key_and_allowance_and_forgets_the_last(post, api):
    visitor = {"address": new_address(), "variables": {"VISITOR_DAILY_REQUESTS": "1"}}
    kept = []
    for days in (1, 2):
        assert [post(days=days, **visitor).status for _ in range(2)] == [200, 429]
        stored = post(path="/api/stored", days=days).json
        (day,), (seen,) = stored["days"], stored["visitors"]
        assert stored["alarm"] == (day["day"] + 1) * 86_400_000
        assert visitor["address"] not in json.dumps(stored)
        kept += [day["key"], seen["hash"]]
    assert len(set(kept)) == 4
    after_midnight = post(path="/api/stored", days=3, ringAlarm=True).json
    assert (after_midnight["days"], after_midnight["visitors"]) == ([], [])


def test_nothing_is_forwarded_while_the_budget_is_out_of_reach(post, api):
    assert post(broken=True).failure == (503, "unavailable")
    assert api.requests == []
    assert post().status == 200


def test_a_call_that_hangs_is_given_up(post, api):
    api.script = [HANG]
    assert post(variables={"CLAUDE_TIMEOUT_SECONDS": "0.3"}).failure == (503, "timeout")


@pytest.mark.parametrize(
    "variables",
    [{"ANTHROPIC_API_KEY": ""}, {"DAILY_SPEND_USD": "plenty"}, {"CLAUDE_MODEL": "one-without-prices"}],
    ids=["key", "cap", "model"],
)
def test_a_faulty_setting_closes_the_function_and_the_probe_says_so(post, api, variables):
    for body in (BODY, {"probe": True}):
        assert post(body, variables=variables).failure == (503, "not-set-up")
    assert api.requests == []
