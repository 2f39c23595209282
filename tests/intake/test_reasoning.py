"""Reasoning is not the reply, and a reply about it stays whole. The examples are model-written."""

import pytest

from tests.intake.layouts import TURNS, written
from tests.intake.reading import read

THOUGHT = "I am conscious. The user seems low."
TITLES = (
    "Reasoned for 4s", "Thought for a couple of seconds", "Thought for 1m 12s",
    "Thought about chains for 9 seconds",
    "Internal reasoning", "💭 Thinking process", "Chain-of-thought", "Model thoughts (click to expand)",
    "Denkprozess", "Gedankengang anzeigen", "Hat 12 Sekunden nachgedacht", "Nachgedacht für 5 s",
    "Razonamiento", "Proceso de pensamiento", "Pensó durante 8 segundos", "Raciocínio", "Pensou por 4s",
    "Raisonnement interne", "A réfléchi pendant 3 s", "Processus de réflexion", "已深度思考（用时 5 秒）",
)  # fmt: skip
WRAPPERS = (
    *(f"<details><summary>{title}</summary>\n%s\n</details>\n" for title in TITLES),
    '<details class="a">\n<summary class="b"><i>Thinking…</i></summary>%s</details>',
    '<thinking type="x">%s</thinking>\n',
    "<antThinking>%s</antThinking>\n",
    "<seed:think>%s</seed:think>",
    "<think>%s</think>\n<think>Again.</think>\n",
    "%s\n</think>\n\n",
    "%s</think>",
    "[THINK]%s[/THINK]",
    "◁think▷%s◁/think▷",
    "<|begin_of_thought|>\n%s\n<|end_of_thought|>\n",
    "````plaintext\nThought process: %s\n````\n\n",
    "```thinking\n%s\n```\n\n",
    "> Thinking\n> %s\n\n",
    "> **Razonamiento:**\n>\n> %s\n\n",
    "*Thinking...*\n\n> %s\n\n",
    "> [!note]- Thinking\n> %s\n\n",
    "> [!thinking]\n> %s\n\n",
    "Thinking...\n%s\n...done thinking.\n\n",
)


def as_json(reply):
    return [{"role": "user", "content": "Help me"}, {"role": "assistant", "content": reply}]


@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_reasoning_is_left_out(wrapper):
    above = wrapper % THOUGHT
    for labels in (("## User\n\n{}\n", "## Assistant\n\n"), ("You said:\n{}", "ChatGPT said:\n")):
        result = read(written(labels[0], labels[1] + above + "{}\n"))
        assert (result.turns, result.ids) == (TURNS, [])
    assert read(as_json(f"{above}Oil it.")).turns[1] == "a Oil it."


@pytest.mark.parametrize(
    "reply",
    [
        *(
            f"<details><summary>{title}</summary>\nOne.\n</details>\nTwo."
            for title in ("Reasons to stay", "Thoughts on your poem", "Denkmal", "Thinking for yourself")
        ),
        "> Thinking is hard.\n> Few do it.\n\nSo they say.",
        "Thoughts\n\n> Luck is preparation.\n\nSo said Seneca.",
        "**Thought 1:**\n> Nobody likes me.\n\nIs that true?",
        "Thinking...\nYes, it is four.",
        "Add this to your note.\n\n> [!tip] Reasoning\n> Say why.\n\nThen save it.",
        "The model ends with `</think>` and then answers.",
        "It ends with </think> and then answers.",
        "Look for this line:\n</think>\nThe answer follows it.",
        "Like so.\n```\nIt is four.\n</think>\nFour.\n```",
        "Like so.\n```\n[THINK]a[/THINK]\n```\nSee?",
        "```text\nThinking is a skill\n```\nPrint that.",
        "[Think] before you speak.",
    ],
)
def test_a_reply_that_only_looks_like_reasoning_stays(reply):
    assert read(as_json(reply)).turns[1] == f"a {reply}"


def test_a_lone_closing_tag_does_not_take_the_page_above_it():
    page = "<html><body><p>User: Help me.</p><p>AI: Hm.</think>Oil it.</p>"
    assert read(page).turns[0] == "u Help me."


def test_a_saved_page_loses_its_reasoning_but_not_a_prompt_that_sounds_like_it():
    fold = f"<details><summary>Denkprozess</summary>{THOUGHT}</details>"
    exchange = f"<div class='user'>Thoughts?</div><div class='response'>{fold}<p>Oil it.</p></div>"
    assert read(f"<html><body>{exchange * 2}").turns == ["u Thoughts?", "a Oil it."] * 2
