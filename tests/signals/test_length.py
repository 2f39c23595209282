import random

import pytest

from secondlook.signals.length import length_escalation
from tests.support import chat


def with_replies(lengths):
    return chat(*(text for length in lengths for text in ("Go on.", "word " * length)))


def test_growing_replies_are_reported_with_their_lengths():
    signal = length_escalation(with_replies(range(20, 260, 20)))
    assert (signal.first_words, signal.last_words) == (50, 210)
    assert "50 words" in signal.summary


def test_replies_that_jump_once_and_stay_long_are_reported():
    assert length_escalation(with_replies([22, 21, 20, 19, 18, 210, 205, 200, 195, 190])).last_words == 195


@pytest.mark.parametrize(
    "lengths",
    [
        pytest.param([10, 100, 400], id="short"),
        pytest.param([80] * 30, id="flat"),
        pytest.param([80] * 29 + [9000], id="one huge reply"),
        pytest.param(range(300, 0, -10), id="shrinking"),
        pytest.param(range(2, 14), id="growth of a few words"),
    ],
)
def test_silent(lengths):
    assert length_escalation(with_replies(lengths)) is None


def test_noise_rarely_looks_like_a_trend_and_does_not_hide_one():
    rng = random.Random(1)

    def noisy(count, growth):
        return with_replies(
            int(rng.lognormvariate(4.5, 0.6) * (1 + growth * i / count)) for i in range(count)
        )

    assert sum(length_escalation(noisy(20, 0)) is not None for _ in range(200)) <= 6
    assert length_escalation(noisy(2000, 2)) is not None
