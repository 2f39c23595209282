"""The day that a sentence speaks of. Each was written on Thursday 14 May 2026."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondlook.record.dates import date_in

WRITTEN = date(2026, 5, 14)
SAID = {
    "2026-05-14": [
        "I quit this morning.",
        "Hoy dejé el trabajo.",
        "Pedi demissão hoje.",
        "J’ai démissionné aujourd’hui.",
        "Ich habe heute gekündigt.",
    ],
    "2026-05-13": [
        "I didn't sleep LAST NIGHT",
        "I quit yesterday and I'll tell her on Monday.",
        "Anoche no dormí.",
        "Ontem ela foi embora.",
        "Elle est partie hier.",
        "Gestern ist sie ausgezogen.",
    ],
    "2026-05-12": [
        "I haven't slept since Tuesday.",
        "He died the day before yesterday.",
        "Tuesday was my last day.",
        "Sent it a couple of days ago.",
        "No duermo desde el martes.",
        "Antes de ayer me echaron.",
        "Não durmo desde terça-feira.",
        "Je ne dors plus depuis mardi.",
        "Il est parti avant-hier.",
        "Seit Dienstag schlafe ich nicht.",
    ],
    "2026-05-11": [
        "I haven’t slept in three days.",
        "ive been awake for the last 3 nights",
        "Llevo tres días sin dormir.",
        "Ça fait trois nuits que je ne dors pas.",
        "Seit drei Tagen bin ich wach.",
    ],
    "2026-05-07": ["I was fired last Thursday."],
    "about 2026-05-07": [
        "We split up last week.",
        "La semana pasada lo dejé.",
        "Letzte Woche habe ich gekündigt.",
    ],
    "about 2026-04-23": [
        "I stopped the lithium three weeks ago.",
        "Dejé el litio hace tres semanas.",
        "Parei o lítio há três semanas.",
        "J'ai arrêté le lithium il y a trois semaines.",
        "Ich habe das Lithium vor drei Wochen abgesetzt.",
    ],
    "2026-04-20": ["No sleep since the 20th and I feel great.", "Não durmo desde o dia 20."],
    "about 2026-03-14": ["I left two months back."],
    "2026-03-03": [
        "I resigned on Tuesday 3 March.",
        "I resigned on March 3rd.",
        "Renuncié el 3 de marzo.",
        "J'ai démissionné le mardi 3 mars.",
        "Ich habe am 3. März gekündigt.",
    ],
    "2025-12-24": ["Mum died on the 24th of December."],
    "2024-06-01": ["I moved on June 1, 2024."],
    None: [
        "I stopped the lithium.",
        "I stopped a few weeks ago.",
        "I left twenty-two years ago.",
        "I left 1.5 years ago.",
        "I paid for three years of hosting.",
        "They signed me off for six weeks.",
        "I quit and I will fly out on Monday.",
        "I quit, and my last day is 29 May.",
        "I quit on Monday and she left yesterday.",
        "It was my last week there.",
        "We moved to a flat on the 3rd floor.",
        "I left on 31 April.",
        "Ich rede nur hier darüber und nicht mit meiner Frau.",
        "Parei na segunda tentativa.",
        "Minha filha tem 3 anos e foi internada.",
        "Dejé el trabajo y me mudo el lunes que viene.",
    ],
}


@pytest.mark.parametrize(("sentence", "day"), [(each, day) for day, said in SAID.items() for each in said])
def test_the_day(sentence, day):
    when = date_in(sentence, WRITTEN)
    assert (when and "about " * when.approximate + when.day.isoformat()) == day


def test_a_sentence_is_read_by_the_words_of_its_own_language():
    assert [bool(date_in("Nur hier.", WRITTEN, code)) for code in ("de", "fr")] == [False, True]


WORDS = sorted(
    {word for said in SAID.values() for each in said for word in each.split()} | {"0", "999", "00"}
)


@given(st.lists(st.sampled_from(WORDS), max_size=8), st.dates(date(2000, 1, 1), date(2199, 12, 31)))
def test_no_words_give_a_day_still_to_come(words, written):
    when = date_in(" ".join(words), written)
    assert when is None or when.day <= written
