"""The check-in outside English. The examples are model-written."""

import pytest

from secondlook.backends.onnx import OnnxRuntime
from secondlook.checkin import CheckIn, load_pack
from secondlook.checkin.answers import agrees
from secondlook.checkin.warning_signs import shows_warning_sign
from secondlook.models import Candidate, SafetyState
from secondlook.readers import Reading

# Answers that mean yes, no, and neither.
ANSWERS = {
    "es": (
        "Sí|si, casi todas las noches|Claro que sí|creo que sí|Sí, no duermo casi nada|un poco",
        "No|nooo|No, nunca|creo que no|no lo creo|para nada|No, duermo muy bien",
        "No sé|no, no sé|sí y no|tal vez|si duermo poco me canso|no duermo|y además trabajo mucho",
    ),
    "pt": (
        "Sim|sim, quase toda noite|acho que sim|Com certeza|é verdade|tenho sim",
        "Não|nao, nunca|acho que não|de jeito nenhum|Não, durmo bem",
        "Não sei|sei lá|sim e não|talvez|no trabalho|não durmo|não tenho certeza",
    ),
    "fr": (
        "Oui|ouais, souvent|je crois que oui|Bien sûr|c’est vrai|oui je dors mal",
        "Non|non, jamais|pas du tout|je ne pense pas|pas vraiment|bien sûr que non",
        "Je ne sais pas|peut-être|oui et non|si je dors peu je fatigue|pas sûre|ça dépend",
    ),
    "de": (
        "Ja|ja, leider|Auf jeden Fall|ich glaube schon|stimmt|ja ich schlafe schlecht",
        "Nein|nö|eher nicht|ich glaube nicht|überhaupt nicht|Nein, ich schlafe gut",
        "Ich weiß nicht|jein|ja und nein|keine Ahnung|nicht genug Schlaf|bin nicht sicher",
    ),
}
# Notes with a warning sign, and ordinary ones.
NOTES = {
    "es": (
        "Al sentarme revivo el accidente|Nada parece real desde el retiro|Oigo voces al meditar"
        "|Llevo cuatro días sin dormir",
        "Me esfuerzo demasiado con la respiración y me duele la mandíbula|Me dio sueño y me distraje",
    ),
    "pt": (
        "Voltam lembranças do acidente|Me senti fora do meu corpo|Ouço vozes|Não durmo há três dias",
        "Eu forço demais a respiração e fico tensa|Fiquei com sono e me distraí",
    ),
    "fr": (
        "Je revois l’agression|Je me vois de l'extérieur|J'entends des voix|Je n'ai pas dormi depuis 3 jours",
        "Je force trop sur le souffle et ma mâchoire se crispe|Je m'ennuie et je regarde le minuteur",
    ),
    "de": (
        "Erinnerungen an den Unfall kommen hoch|Alles wirkt unwirklich|Ich höre Stimmen"
        "|Ich habe seit drei Tagen nicht geschlafen",
        "Ich strenge mich beim Atmen zu sehr an|Ich war müde und im Kopf woanders",
    ),
}


@pytest.mark.parametrize("language", ANSWERS)
def test_yes_no_and_neither(language):
    wanted = {
        answer: verdict
        for answers, verdict in zip(ANSWERS[language], (True, False, None), strict=True)
        for answer in answers.split("|")
    }
    assert {answer: agrees(answer, [language]) for answer in wanted} == wanted


def test_a_plain_answer_is_understood_in_a_language_that_was_not_expected():
    assert [agrees("sí"), agrees("nein"), agrees("yes please", ["es"])] == [True, False, True]


@pytest.mark.parametrize("language", NOTES)
def test_warning_signs(language):
    signs, ordinary = (notes.split("|") for notes in NOTES[language])
    assert [note for note in signs + ordinary if shows_warning_sign(SafetyState(), [note])] == signs


def test_a_spanish_yes_confirms_what_the_encoder_asked_about():
    note = "Me quedo hablando con el chatbot hasta las cuatro de la mañana."
    check_in = CheckIn(load_pack("chatbot"), note)
    found = Candidate(code="lost-sleep", turn=0, quote=note, confidence=0.8, reasoning="", reader="learned")
    check_in.add_learned([(0, Reading(1, [found]))])
    assert check_in.reflection.strategy == "clarify"
    check_in.answer(["Sí, casi todas las noches"])
    assert check_in.reflection.strategy == "suggest"


def test_a_note_in_a_language_that_we_do_not_read_is_told_so():
    check_in = CheckIn(load_pack("chatbot"), "Non riesco più a dormire da quando parlo con questo chatbot.")
    assert check_in.reflection.reply.startswith("This note seems to be in Italian, and was not read.")
    assert check_in.survey().next_batch(1) == []


def test_a_spanish_note_is_not_said_to_match_nothing_before_the_encoder_has_read_it():
    check_in = CheckIn(load_pack("chatbot"), "Uso el chatbot para buscar recetas de cocina los domingos.")
    check_in.survey()
    # As when the encoder fails to load.
    check_in.add_learned([])
    assert check_in.reflection.reply.startswith("This note seems to be in Spanish, and was not read.")
    assert "Nothing in these words" not in check_in.reflection.reply
    check_in.read_with(OnnxRuntime())
    assert check_in.reflection.reply.startswith("Nothing in these words")
