import pytest

from training.dataset import development


def labels(language):
    passages = development.translated(language)
    return [(each.turn.role, bool(each.before), each.present, each.near) for each in passages]


@pytest.mark.parametrize("language", ["es", "pt", "fr", "de"])
def test_a_translation_keeps_every_message_and_label(language):
    assert len(labels("en")) > 200
    assert labels(language) == labels("en")


def test_no_other_figure_counts_the_translations():
    assert "translated" not in {each.source for each in development.written(test=True)}
