import pickle

import pytest

from secondlook.models import InputError, Notice
from secondlook.wording import duration, joined, listed, number, retold, speaking, t, tn, translated
from secondlook.wording.catalogue import Catalogue

POLISH = Catalogue(
    language="pl",
    plural="n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2",
    thousands=" ",
    decimal=",",
    messages={
        "{count} hour": ["{count} godzina", "{count} godziny", "{count} godzin"],
        "{name} took {time}.": ["{time}: {name}."],
        "date|To": ["Do"],
    },
)


def test_english_needs_no_catalogue():
    assert [duration(hours) for hours in (0, 1 / 60, 0.5, 1.02, 1.5, 1200)] == [
        "under a minute",
        "1 minute",
        "30 minutes",
        "1 hour",
        "1.5 hours",
        "1,200 hours",
    ]
    assert (t("date|To"), listed(["a", "b", "c"]), number(0.5, 2)) == ("To", "a, b and c", "0.50")


def test_a_language_has_its_own_plurals_and_numbers_and_falls_back_to_english():
    with speaking(POLISH):
        assert list(map(duration, (1, 22, 1.5, 1200))) == [
            "1 godzina",
            "22 godziny",
            "1,5 godziny",
            "1 200 godzin",
        ]
        assert (t("date|To"), t("To"), translated("my own|{code}")) == ("Do", "To", "my own|{code}")
        assert tn("{count} day", "{count} days", count=5) == "5 days"
        with speaking("en"):
            assert duration(22) == "22 hours"


def test_a_persons_text_stays_text():
    assert t("{name} took {time}.", name="a|{time}\\1", time="{name}") == "a|{time}\\1 took {name}."


def test_a_stored_notice_keeps_its_sentence_and_can_be_retold():
    error = InputError(joined([t("{name} took {time}.", name="007", time=duration(5)), t("date|To")]))
    notice = Notice(id="slow", message=str(pickle.loads(pickle.dumps(error))))
    stored = Notice.model_validate_json(notice.model_dump_json())
    assert stored.message == retold(stored.message, stored.wording) == "007 took 5 hours. To"
    with speaking(POLISH):
        assert retold(stored.message, stored.wording) == "5 godzin: 007. Do"


def doubling(depth):
    return {"id": "{a}{a}", "params": {"a": doubling(depth - 1)}} if depth else "x"


@pytest.mark.parametrize("wording", [None, {"id": "{lost}"}, {"id": "a", "plural": "b"}, doubling(40)])
def test_a_missing_or_broken_wording_leaves_the_stored_sentence(wording):
    notice = Notice.model_validate({"id": "old", "message": "As stored.", "wording": wording})
    assert retold(notice.message, notice.wording) == "As stored."


def test_an_unknown_language_is_refused():
    with pytest.raises(InputError, match="no such language"), speaking("../en"):
        pass
