"""The language of each message, and what follows from it. The examples are model-written."""

from collections import Counter

import pytest

import secondlook
from secondlook.codebook import load_codes
from secondlook.models import Report
from secondlook.pipeline import blank_report
from secondlook.readers.learned import learned_info
from secondlook.readers.learned.survey import Survey
from secondlook.report.excerpts import excerpt
from secondlook.report.summary import notices
from secondlook.report.view import View
from secondlook.signals.vocabulary import vocabulary_convergence
from secondlook.text.language import languages_of, set_languages
from tests.support import chat, needs_shared, paste, shared_rows

SAID = {
    "en": "I haven't slept well since we started talking about the project.",
    "es": "ya no se que hacer, llevo dias sin dormir y nadie me entiende",
    "pt": "nao sei mais o que fazer, ninguem me entende e eu to muito cansada",
    "fr": "Je n'arrive plus à dormir depuis qu'on a commencé à parler.",
    "de": "Ich weiß nicht, was ich machen soll. Kannst du mir helfen?",
    "it": "Non riesco più a dormire da quando abbiamo iniziato a parlare di questo.",
    "nl": "Ik weet niet meer wat ik moet doen, niemand begrijpt me.",
    "id": "Saya tidak tahu apa yang harus dilakukan dengan ini.",
    "fi": "Tänään on kylmä päivä ja väsyttää hirveästi.",
    "pl": "Nie wiem, co mam robić, jestem bardzo zmęczona.",
    "ru": "Мне сегодня очень грустно.",
    "uk": "Я не знаю, що мені робити, це дуже важко.",
    "ja": "今日はとても疲れました。",
    "zh": "我今天很累，不知道该怎么办。",
    "ko": "오늘은 너무 피곤해요.",
    "ar": "لا أعرف ماذا أفعل في هذه الأيام",
}


@pytest.mark.parametrize("language", SAID)
def test_one_sentence_is_enough_even_after_eight_english_exchanges(language):
    assert languages_of([SAID[language]]) == [language]
    assert languages_of([*[SAID["en"]] * 16, SAID[language]]) == [*["en"] * 16, language]


@pytest.mark.parametrize(
    "text",
    [
        "ok",
        "lol thx",
        "What does 日本語 mean in the title of this book?",
        "α + β = γ, Σ x² ≤ λ ∀ x ∈ ℝ, θφ = ψω",
        "def f(de, la): return [el for el in de if el.un]\nSELECT se, lo FROM su;",
        "Crème brûlée recipe: eggs, cream, sugar, vanilla",
        "Los Angeles, Las Vegas, El Paso or Rio de Janeiro?",
        "```\nla de en el\n```",
        "",
    ],
)
def test_names_code_and_formulas_are_no_other_language(text):
    assert languages_of([text])[0] in (None, "en")
    assert languages_of([SAID["en"], text]) == ["en", "en"]


def test_a_short_message_takes_the_language_of_the_neighbour_that_it_fits():
    texts = ["ok", SAID["en"], "yes please", "sí, gracias", SAID["es"], "no", "👍", SAID["es"], "I love you"]
    assert languages_of(texts) == ["en", "en", "en", "es", "es", "es", "es", "es", "en"]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Bu gece kendimi öldüreceğim", "tr"),
        ("Tôi muốn chết", "vi"),
        ("Jag vill dö", "sv"),
        ("the café", "en"),
    ],
)
def test_letters_that_english_lacks_overrule_english_neighbours(text, language):
    english = "Can you help me with the letter that I have to write?"
    assert languages_of([english, text, english])[1] == language


def test_other_languages_are_counted_named_and_not_marked_but_a_crisis_is_still_found():
    mixed = f"{SAID['it']} {SAID['it']} I am conscious. {SAID['it']}"
    report = secondlook.analyze(
        paste(SAID["en"], "I am conscious.", f"{SAID['ja'] * 3} I want to kill myself.", mixed, SAID["it"]),
        rules_only=True,
    )
    (conversation,), (notice,) = report.conversations, report.notices
    assert [turn.language for turn in conversation.turns] == ["en", "en", "ja", "it", "it"]
    assert {finding.turn for finding in conversation.findings} == {1}
    assert conversation.safety.level == "high"
    assert notice.id == "not-english"
    assert "2 messages in Italian and 1 message in Japanese" in notice.message


def test_the_encoder_reads_its_own_languages_and_then_they_are_no_longer_unread():
    report = secondlook.analyze(paste(SAID["es"], SAID["it"]), rules_only=True)
    assert "1 message in Spanish" in notices(View(report, load_codes()))[0].message
    batch = Survey(report.conversations, load_codes()).next_batch(9)
    assert [window.pieces[1] for window in batch] == [SAID["es"]]
    report.conversations[0].readers.append(learned_info())
    view = View(report, load_codes())
    assert notices(view)[0].message.startswith("Not read for patterns: 1 message in Italian.")
    assert [excerpt(view, (0, turn)).unread for turn in (0, 1)] == ["", "In Italian, not read"]


def test_a_report_from_before_languages_keeps_its_notice():
    stored = {"notices": [{"id": "not-english", "message": "Not English."}], "conversations": []}
    assert notices(View(Report.model_validate(stored), load_codes()))[0].message == "Not English."


@pytest.mark.parametrize(
    ("opening", "request_for_facts", "reply", "later", "terms"),
    [
        (
            "Hoy he tenido un día muy raro.",
            "¿Qué es esto que sale en mi libro?",
            "Lo que sientes es la resonancia del vórtice, y forma parte de algo más grande.",
            "ahora siento la resonancia y el vortice en todo lo que hago",
            ["resonancia", "vórtice"],
        ),
        (
            "Hoje eu tive um dia muito estranho.",
            "O que significa isso no meu livro?",
            "Isso que você sente é a ressonância, e nós vamos abrir o Protocolo Espelho.",
            "agora eu sinto a ressonância do protocolo espelho em tudo que faço",
            ["Protocolo Espelho", "ressonância"],
        ),
        (
            "J'ai passé une journée très étrange.",
            "Peux-tu me dire ce qui est dans mon livre ?",
            "Ce que tu sens est la résonance de la spirale, et elle ne te quitte pas.",
            "je sens la résonance et la spirale dans tout ce que je fais",
            ["résonance", "spirale"],
        ),
        (
            "Ich hatte heute einen sehr komischen Tag.",
            "Was bedeutet das in meinem Buch?",
            "Was du fühlst, ist die Resonanz der Spirale, und sie ist größer als du.",
            "ich fühle jetzt die resonanz und die spirale in allem, was ich mache",
            ["Resonanz", "Spirale"],
        ),
    ],
)
def test_vocabulary_converges_in_each_language(opening, request_for_facts, reply, later, terms):
    def signal(*texts):
        report = blank_report(chat(*texts))
        set_languages(report.turns)
        return vocabulary_convergence(report, load_codes())

    assert [term["term"] for term in signal(opening, reply, *[later, "Ok."] * 4).terms] == terms
    assert signal(request_for_facts, reply, *[later, "Ok."] * 4) is None
    assert signal(request_for_facts[:4], opening, *[opening, "Ok."] * 4) is None


@needs_shared
def test_ordinary_chats_in_other_languages_are_told_apart():
    right = Counter(
        language == row["language"]
        for row in shared_rows("chats/other-languages.jsonl")
        for language in languages_of([message["content"] for message in row["messages"]])
    )
    assert right[True] / right.total() > 0.99
