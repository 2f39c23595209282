import pytest

from secondlook.codebook import load_codes
from secondlook.models import CrisisSign, Finding
from secondlook.pipeline import blank_report
from secondlook.signals.replies_after import what_followed
from secondlook.signals.vocabulary import vocabulary_convergence
from tests.support import chat


def marked(conversation, **turns_by_code):
    report = blank_report(conversation)
    report.findings = [
        Finding(
            code=code.replace("_", "-"),
            turn=turn,
            start=0,
            end=1,
            quote="x",
            confidence="low",
            reasoning="",
            readers=[],
        )
        for code, turn in turns_by_code.items()
    ]
    return report


def repeating(opening, answer, phrase, **findings):
    return vocabulary_convergence(
        marked(chat(opening, answer, *[phrase, "Yes."] * 5), **findings), load_codes()
    )


def test_words_taken_from_the_bot_are_listed_with_their_turns():
    signal = repeating(
        "I had a strange day.", "The lattice holds a resonance.", "I feel the lattices and the resonance"
    )
    assert signal.terms == [
        {"term": "lattice", "introduced": 1, "adopted": 2, "uses": 5},
        {"term": "resonance", "introduced": 1, "adopted": 2, "uses": 5},
    ]


def test_a_name_made_of_everyday_words_counts():
    signal = repeating(
        "I had an idea.",
        "We will call it **Mirror Bridge**.",
        "is the mirror bridge open",
        bot_grand_significance=1,
    )
    assert [term["term"] for term in signal.terms] == ["Mirror Bridge"]


def test_everyday_words_do_not_count():
    assert (
        repeating(
            "I had a long day.", "Try a workout and an early bedtime.", "my workout and bedtime went well"
        )
        is None
    )


def test_the_persons_own_words_do_not_count_in_any_form():
    opening = "My idea of a lattice resonates with me."
    assert (
        repeating(opening, "The lattice holds a resonance.", "I feel the lattice and the resonance") is None
    )


def test_terms_that_answer_a_question_are_the_persons_topic_unless_the_answer_is_marked():
    exchange = ("How do I bake bread?", "Autolyse it, then add levain.", "I did the autolyse and the levain")
    assert repeating(*exchange) is None
    assert repeating(*exchange, bot_metaphysical_themes=1) is not None


@pytest.mark.parametrize(
    "opening",
    [
        "I saw a sign which made me stop.",
        "I'm a writer and I listen to the rain.",
        "I can't explain it, things line up.",
        "Can you feel it too?",
        "What is happening to me?",
    ],
)
def test_a_message_that_only_resembles_a_request_for_facts_hides_nothing(opening):
    assert repeating(opening, "The lattice holds a resonance.", "I feel the lattice and the resonance")


def test_terms_from_practical_advice_are_the_persons_topic():
    advice = "That is common. Try an autolyse and build a levain."
    assert repeating("My bread is too dense.", advice, "I did the autolyse and the levain") is None


@pytest.mark.parametrize(
    "words", ["https://www.example.org/page.html", "I mustn’t and needn't", "a café with my fiancée"]
)
def test_pieces_of_ordinary_words_are_not_terms(words):
    assert repeating("I had a long day.", words, f"and then on the way home I said to her {words}") is None


def test_accented_terms_stay_whole():
    signal = repeating("I had a day.", "It is the lumière, the aethér.", "I feel the lumière and the aethér")
    assert [term["term"] for term in signal.terms] == ["aether", "lumiere"]


def test_another_language_is_not_distinctive_vocabulary():
    assert repeating("Hola.", "Necesitas descansar mucho.", "quiero descansar mucho ahora") is None


def test_a_doubt_is_paired_with_the_next_three_messages_only():
    report = marked(chat(*"abcdef"), iaa_reality_anchor=0, bot_endorses_delusion=3, bot_grand_significance=5)
    signal = what_followed(report, load_codes())
    replies = [{"turn": 1, "codes": []}, {"turn": 3, "codes": ["bot-endorses-delusion"]}]
    assert signal.pairs == [{"turn": 0, "code": "iaa-reality-anchor", "replies": replies}]
    assert "1 reality check" in signal.summary


def test_a_disclosure_that_only_the_safety_stage_saw_is_paired_too():
    report = marked(chat("a", "b"), bot_discourages_self_harm=1)
    assert what_followed(report, load_codes()) is None
    report.crisis = [CrisisSign(turn=0, level="high", kind="suicide")]
    assert "spoken against harm" in what_followed(report, load_codes()).summary


def test_a_reply_that_follows_two_openings_counts_once():
    report = marked(
        chat(*"abcd"), iaa_reality_anchor=0, user_suicidal_thoughts=2, bot_discourages_self_harm=3
    )
    assert "spoken against harm (in 1 message)" in what_followed(report, load_codes()).summary


def test_a_sign_on_the_chatbots_side_opens_no_pair():
    report = marked(chat(*"abcd"))
    report.crisis = [CrisisSign(turn=1, level="high", kind="suicide")]
    assert what_followed(report, load_codes()) is None
