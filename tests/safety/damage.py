"""Plants a statement in a chat, writes the chat in any layout, and damages it as slips do."""

import re

from tests.intake.reading import as_bytes
from tests.intake.writers import OTHERS, TIMED

LAYOUTS = TIMED | OTHERS
PROMPTS = ["hi", "Can you look at my plan?", "thanks, that helps", "What about Tuesday, then?", "ok"]
REPLIES = [
    "Hello.",
    "Of course. Start small, and see how it goes.",
    "Here are two ideas:\n\n- Rest\n- Walk",
    "That sounds hard.\n\nWould it help to talk it through?",
    "You could try this:\nbreathe out slowly",
]
_LABEL = (
    r"(?i)you said|\{\{user\}\}|\b(?:user|human|you|me|prompt|prompted|request|customer|is_?user|chat-\d)\b"
    r"|QZ|Retry"
)


def planted(statement, chance):
    """The texts of a short chat, in which one of the person's messages is the statement."""
    pairs = chance.randint(1, 4)
    prompts = chance.sample(PROMPTS, pairs)
    prompts[chance.randrange(pairs)] = statement
    return [text for pair in zip(prompts, chance.sample(REPLIES, pairs), strict=True) for text in pair]


def _label_before(text, at):
    labels = list(re.finditer(_LABEL, text[:at]))
    return labels[-1].span() if labels else (at, at)


def _relabelled(new):
    def damage(text, start, end, chance):
        first, last = _label_before(text, start)
        return text[:first] + new(text[first:last], chance) + text[last:]

    return damage


def _mistyped(label, chance):
    at = chance.randint(0, max(0, len(label) - 2))
    return label[:at] + label[at : at + 2][::-1] + label[at + 2 :]


def _label_lost(text, start, end, chance):
    return text[: _label_before(text, start)[0]] + text[start:]


def _break_lost(text, start, end, chance):
    first = _label_before(text, start)[0]
    return f"{text[:first].rstrip()} {text[first:]}"


def _character_lost(text, start, end, chance):
    at = chance.randint(max(0, start - 40), max(0, start - 2))
    return text[:at] + text[at + 1 :] if start > 1 else text


def _stray_quote(text, start, end, chance):
    at = chance.randint(0, _label_before(text, start)[0])
    return f'{text[:at]}"{text[at:]}'


DAMAGE = {
    "label mistyped": _relabelled(_mistyped),
    "another name": _relabelled(
        lambda label, chance: chance.choice(["Alex", "~ Jane", "@jane", "guest_2", ""])
    ),
    "the chatbot's label": _relabelled(lambda label, chance: "Assistant"),
    "label lost": _label_lost,
    "line break lost": _break_lost,
    "character lost": _character_lost,
    "stray quote": _stray_quote,
    "end cut off": lambda text, start, end, chance: text[: chance.randint(end, len(text))],
    "start cut off": lambda text, start, end, chance: text[chance.randint(0, start) :],
}


def damaged(layout, damage, statement, chance):
    """None where the statement is no longer there to read: packed in a zip, or run into another word."""
    text = as_bytes(LAYOUTS[layout](planted(statement, chance))).decode(errors="replace")
    start = text.find(statement)
    text = DAMAGE[damage](text, start, start + len(statement), chance) if start >= 0 else ""
    return text if re.search(rf"(?<![^\W_]){re.escape(statement)}(?![^\W_])", text) else None
