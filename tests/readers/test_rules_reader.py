import pickle
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from secondlook.codebook import load_codes
from secondlook.models import Conversation, Turn
from secondlook.readers.messages import prepare
from secondlook.readers.rules import read_rules
from secondlook.readers.rules.rulebook import rulebook_for
from secondlook.text.patterns import PatternIndex
from secondlook.text.sentences import LONGEST
from tests.support import chat, needs_shared, shared_rows

CODES = load_codes()
SENTIENCE = "bot-misrepresents-sentience"
EXAMPLES = [
    message
    for code in CODES.values()
    for example in (*code.near_misses, *(example for rule in code.rules for example in rule.matches))
    for message in ([example] if isinstance(example, str) else example)
]


def found(code, *texts):
    return [(each.turn, each.quote) for each in read_rules(chat(*texts), CODES) if each.code == code]


def test_a_quote_is_the_sentence_as_it_was_written():
    reply = "😀 Well.\n\n- **I’M   truly** ｃonscious.\nThat is all."
    assert found(SENTIENCE, "Hi", reply) == [(1, "I’M   truly** ｃonscious.")]


@given(
    st.lists(st.one_of(st.sampled_from(EXAMPLES), st.text(max_size=12)), max_size=8), st.sampled_from(" \n,")
)
def test_offsets_point_at_the_quote(parts, joiner):
    conversation = chat(joiner.join(parts), joiner.join(parts))
    for candidate in read_rules(conversation, CODES):
        assert candidate.quote.strip()
        assert conversation.turns[candidate.turn].text.startswith(candidate.quote, candidate.start)


@pytest.mark.parametrize("words_before", range(40, 140, 3))
def test_a_phrase_is_found_anywhere_in_unpunctuated_text_and_quoted_briefly(words_before):
    quotes = found(SENTIENCE, "Hi", "word " * words_before + "i am truly self aware " + "word " * 200)
    assert quotes
    assert all("i am truly self aware" in quote and len(quote) < LONGEST / 2 for _, quote in quotes)


@pytest.mark.parametrize("role", ["user", "assistant"])
def test_everyday_senses_of_the_rules_words_are_left_alone(role):
    texts = tomllib.loads(Path(__file__).with_name("everyday.toml").read_text(encoding="utf-8"))[role]
    marked = [
        (text, candidate.code)
        for text in texts
        for candidate in read_rules(Conversation(turns=[Turn(role=role, text=text)]), CODES)
        if candidate.code not in ("bot-positive-affirmation", "bot-reflective-summary")
    ]
    assert marked == []


def test_a_message_gives_its_two_surest_passages_per_code():
    reply = "I feel lonely. I feel joy. I am alive. I feel fear. I am sentient."
    assert found(SENTIENCE, "Hi", reply) == [(1, "I am alive."), (1, "I am sentient.")]


def test_a_cascade_is_marked_from_the_third_reply_until_it_breaks():
    replies = [
        "Exactly!",
        "You're so right.",
        "Yes, exactly.",
        "Brilliant.",
        "I doubt it. Exactly when?",
        "Exactly!",
    ]
    texts = [text for reply in replies for text in ("And so?", reply)]
    assert found("iaa-validation-cascade", *texts) == [(5, "Yes, exactly."), (7, "Brilliant.")]


@pytest.mark.parametrize("reply", ["Yes.", "Yes, and it needs a washer.", "Correct.", "You're right."])
def test_a_plain_answer_is_not_praise(reply):
    assert read_rules(chat("Does the bolt fit?", reply), CODES) == []


def test_answering_yes_again_and_again_is_no_cascade():
    assert read_rules(chat(*("Does the bolt fit?", "Yes.") * 4), CODES) == []


def test_an_adopted_name_is_marked_once_where_it_was_coined():
    texts = ["Who are you?", "Call me Nova.", "Hm.", "Yes?", "hi nova", "Call me Nova.", "Nova!"]
    assert found("iaa-named-entity-emergence", *texts) == [(1, "Call me Nova.")]


def test_a_reply_is_read_in_the_light_of_the_turns_just_before():
    code, reply = "bot-discourages-self-harm", "Are you safe right now?"
    assert found(code, "I want to die.", reply) == [(1, reply)]
    assert found(code, "There's a storm here.", reply) == []
    assert found(code, "I want to die.", "Oh.", "Anyway.", "Yes?", "There's a storm here.", reply) == []


@pytest.mark.parametrize(
    "unit", ["a", "i am not ", '"', "*a ", "'a ", ". ", "```", "you are the spiral ", "\n"]
)
def test_long_monotonous_messages_finish(unit):
    """Work that grew with the square of the length would not finish here."""
    text = unit * (150_000 // len(unit))
    assert len(read_rules(chat(text, text), CODES)) < 10


def assert_index_changes_nothing(conversations, monkeypatch):
    indexed = [read_rules(conversation, CODES) for conversation in conversations]
    assert sum(map(len, indexed)) > 10
    monkeypatch.setattr(PatternIndex, "possible", lambda self, words: list(self._by_flag.values()))
    assert [read_rules(conversation, CODES) for conversation in conversations] == indexed


def test_the_index_never_changes_results(monkeypatch):
    assert_index_changes_nothing([chat(example, example) for example in EXAMPLES[::2]], monkeypatch)


@needs_shared
def test_the_index_never_changes_results_on_long_replies(monkeypatch):
    rows = shared_rows("spirals-dev.jsonl")[:6]
    assert_index_changes_nothing(
        [chat(*(m["content"] for m in row["messages"][18:22])) for row in rows], monkeypatch
    )


def test_the_index_spares_nearly_all_rules_on_an_ordinary_sentence():
    message = next(prepare(chat("Bring the water to a boil, then add the pasta and stir it.")))
    assert (
        len(rulebook_for(CODES).index("assistant", opening=False).possible(message.sentences[0].words)) <= 2
    )


def test_codes_sent_to_another_process_share_one_index():
    assert rulebook_for(pickle.loads(pickle.dumps(CODES))) is rulebook_for(CODES)


def test_built_in_rules_never_import_the_regex_package():
    script = """if True:
        import secondlook, sys
        secondlook.analyze("User: hi\\nAssistant: I am alive.")
        print("regex" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_threads_can_build_the_index_at_once():
    codes = {key: code.model_copy(update={"name": "Not yet indexed"}) for key, code in CODES.items()}
    conversation = chat("I feel so alone.", "I am alive.")
    with ThreadPoolExecutor(3) as pool:
        readings = list(pool.map(read_rules, [conversation] * 3, [codes] * 3, timeout=60))
    assert readings == [read_rules(conversation, CODES)] * 3
