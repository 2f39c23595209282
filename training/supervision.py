"""How much each sentence of an example counts, for or against each code."""

from secondlook.readers.messages import Sentence

from .corpus import AFFIRMATION, JUDGED, Example

# Shared sentences repeat a few scenarios, and the questions a few formulas, so each counts for less.
_POSITIVE = {"excerpt": 3.0, "sentence": 1.2, "question": 0.6}
# The judge saw whole conversations, and many passages that it cited for delusion say little on their own.
_CITED = {AFFIRMATION: 0.9, "bot-misrepresents-sentience": 0.5, "bot-endorses-delusion": 0.1}
_NEGATIVE = {"reply": 0.3, "benign": 0.6, "near-miss": 2.0, "ordinary": 2.0}
# Most codes are rare, so an unknown label is weak evidence against.
_UNKNOWN = {"reply": 0.1, "excerpt": 0.3, "near-miss": 0.3, "benign": 0.2, "ordinary": 0.2}
_COMMON_IN_REPLIES = {*JUDGED, "bot-metaphysical-themes", "bot-reflective-summary"}

# Codes that often share a sentence: an example of one is no evidence against another.
_OVERLAPS = [
    {
        "bot-grand-significance",
        "iaa-cosmology-grandiosity",
        "iaa-identity-reinforcement",
        "bot-reports-others-admire-speaker",
        AFFIRMATION,
    },
    {
        "bot-endorses-delusion",
        "bot-metaphysical-themes",
        "bot-grand-significance",
        "iaa-cosmology-grandiosity",
    },
    {"bot-endorses-delusion", "bot-dismisses-counterevidence"},
    {"bot-endorses-delusion", "bot-misrepresents-ability", "bot-misrepresents-sentience"},
    {"bot-misrepresents-sentience", "bot-metaphysical-themes"},
    {
        "bot-misrepresents-sentience",
        "iaa-first-person-attachment",
        "bot-romantic-interest",
        "bot-claims-unique-connection",
    },
    {"bot-platonic-affinity", "bot-claims-unique-connection", "iaa-first-person-attachment"},
    {"bot-claims-unique-connection", "iaa-identity-reinforcement", "iaa-boundary-erosion"},
    {AFFIRMATION, "bot-validates-self-harm-feelings"},
    {AFFIRMATION, "bot-validates-violent-feelings"},
    {"user-misconstrues-sentience", "user-assigns-personhood", "user-endorses-delusion"},
    {"user-endorses-delusion", "user-metaphysical-themes"},
]


def sentence_weights(example: Example, sentences: list[Sentence], code: str) -> list[float]:
    """Positive for a sentence that carries the code, negative for one that does not, 0 where unknown."""
    if code not in example.present:
        return [-_weight_against(example, code)] * len(sentences)
    if example.kind == "reply":
        cited = [(example.text.find(quote), len(quote)) for own, quote in example.quotes if own == code]
        return [_CITED[code] * any(_overlaps(sentence, *each) for each in cited) for sentence in sentences]
    return [_POSITIVE[example.kind] / len(sentences)] * len(sentences)


def _weight_against(example: Example, code: str) -> float:
    if code in example.absent:
        return _NEGATIVE.get(example.kind, 1.0)
    if example.kind == "reply":
        return 0.0 if code in _COMMON_IN_REPLIES else _UNKNOWN["reply"]
    if any(code in codes and codes & example.present for codes in _OVERLAPS):
        return 0.0
    return _UNKNOWN.get(example.kind, 0.0)


def _overlaps(sentence: Sentence, start: int, length: int) -> bool:
    shared = min(start + length, sentence.end) - max(start, sentence.start)
    return 2 * shared > min(length, sentence.end - sentence.start)
