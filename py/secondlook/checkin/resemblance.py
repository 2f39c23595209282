"""A guess for notes that no rule foresaw: which code's example notes does this one resemble?

The model is one weight per word or pair and code. `python -m training.check_in.fit` writes it.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..models.checkin import Pack, PackCode
from ..readers.learned.features import Feature, features, sentence_divisor
from ..readers.learned.weights import Weights
from ..readers.messages import Message, Sentence
from ..readers.rules import Hit, Matcher
from ..safety import assess_note
from ..text.grammar import Grammar
from ..text.patterns import WordPattern
from .packs import FIRM, codes_of

WEIGHTS_FILE = "resemblance.weights"
UNTROUBLED = "none"
# A stored weight counts this many steps to one unit of score.
STEPS = 40
# How far the best code must score above untroubled notes, and how much a rule's match adds to its score.
MARGIN = 0.25
RULE_SHARE = 0.6


class Resemblance(NamedTuple):
    code: str
    sentence: Sentence


def weights_of(pack: Pack) -> Weights | None:
    """Only the built-in packs have a model. Any other works by its rules alone."""
    code = pack.codes[0]
    return _load(Path(code.file).with_name(WEIGHTS_FILE)) if code.built_in else None


def note_features(sentences: Sequence[Sentence]) -> tuple[set[Feature], float]:
    """What the model sees, and what the sum of its weights is divided by."""
    seen = {feature for sentence in sentences for feature in features(sentence.words)}
    return seen, sentence_divisor(sum(len(sentence.words) for sentence in sentences))


def resemblance(pack: Pack, weights: Weights, note: Message, hits: Sequence[Hit]) -> Resemblance | None:
    # The model knows only the pack's patterns, so it would take a sign of risk or distress for one of them.
    sentences = [each for each in note.sentences if not assess_note(note.text[each.start : each.end]).level]
    if not sentences:
        return None
    codes, scores = codes_of(pack), _scores(weights, sentences)
    for code in codes:
        matched = (hit.entry.rule.confidence for hit in hits if hit.entry.code.id == code)
        scores[code] += RULE_SHARE * max(matched, default=0)
    best = max(codes, key=scores.__getitem__)
    if scores[best] - scores[UNTROUBLED] < MARGIN or _is_denied(codes[best], note, hits):
        return None
    return Resemblance(best, max(sentences, key=lambda each: _scores(weights, [each])[best]))


def _scores(weights: Weights, sentences: Sequence[Sentence]) -> dict[str, float]:
    seen, divisor = note_features(sentences)
    total = [weights.total(seen)]
    return {name: weights.column(total, lane)[0] / (STEPS * divisor) for name, lane in weights.lanes.items()}


def _is_denied(code: PackCode, note: Message, hits: Sequence[Hit]) -> bool:
    """A note that denies a thing resembles one that says it, so the rules get to tell the two apart."""
    if any(hit.entry.code.id == code.id and hit.entry.rule.confidence >= FIRM for hit in hits):
        return False
    if any(_settled(code.words["settled"]).spans(sentence.words) for sentence in note.sentences):
        return True
    rules = [rule for rule in code.rules if rule.confidence >= FIRM]
    update = {"allow": [*code.allow, "negation", "condition"], "unless": None, "rules": rules}
    return bool(Matcher({code.id: code.model_copy(update=update)}).hits(note))


@cache
def _settled(source: str) -> WordPattern:
    return WordPattern(Grammar({}).parse(source), trusted=True)


@cache
def _load(path: Path) -> Weights:
    return Weights(path.read_bytes())
