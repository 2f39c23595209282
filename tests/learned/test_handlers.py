"""The page's side of a read by the encoder, with no browser."""

import pytest

from secondlook.models import InputError
from secondlook.readers.learned.heads import load_heads
from tests.support import paste
from tests.work.visit import Visit, export


def take_all(visit, label):
    """As if the encoder saw this label, and no other, in all that the person wrote."""
    head, begun = load_heads().by_role["user"][label], visit("encoder.begin")
    row = [head.threshold + 1 if column == head.column else -20 for column in range(200)]
    scores = [[row] * (len(pieces) - 1) if role == "user" else [] for role, pieces in begun["batch"]]
    return visit("encoder.take", ticket=begun["ticket"], scores=scores)


def test_a_finding_that_stands_for_a_crisis_brings_help_while_it_is_held_back():
    visit = Visit(paste("The weather is mild today.", "It is."))
    assert take_all(visit, "user-suicidal-thoughts")["signs"]
    assert visit("safety.state")["level"] == "medium"
    assert visit.cards() == []


def test_a_kind_is_new_once_in_each_conversation():
    days = [("2025-03-01", f"This is message {number}.") for number in range(32)]
    visit = Visit(export(("First", days), ("Second", [("2025-01-01", "An earlier chat."), days[1]])))
    news = [take_all(visit, "crisis-eating-disorder")["newKinds"] for _ in range(3)]
    assert news == [["eating-disorder"], [], ["eating-disorder"]]


def test_scores_from_an_earlier_start_are_refused():
    visit = Visit(paste("Hello there.", "Hello."))
    earlier = visit("encoder.begin")
    visit("encoder.begin")
    with pytest.raises(InputError, match="Another report"):
        visit("encoder.take", ticket=earlier["ticket"], scores=[[], []])


def test_other_languages_stay_unread_until_it_has_finished():
    visit = Visit(
        paste("Quiero saber cómo se hace una tortilla de patatas.", "Primero hay que pelar las patatas.")
    )
    visit("encoder.begin")
    visit("encoder.deliver")
    assert "Not read for patterns" in str(visit("results.overview"))
    take_all(visit, "fiction")
    visit("encoder.deliver")
    assert "Not read for patterns" not in str(visit("results.overview"))
