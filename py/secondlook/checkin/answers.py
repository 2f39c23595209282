"""Tells a plain yes or no from any other answer."""

import re

from ..text import fold

_UNSURE = re.compile(
    r"^(yes (, )?and no|no (idea|clue)|not sure|yeah (, )?no)\b|^(\w+ ){1,3}(, )?(but )?not really$"
)
_NO = re.compile(
    r"^((honestly|actually|um|hmm|well) (, )?)?("
    r"(no|nope|nah|n|never)( ,| i | it | not | never|$)|not (really|at all|that i)\b"
    r"|(definitely|absolutely|certainly|probably) not\b|i do not think so"
    r"|(i|it|they) (do|does|did|have|has|am|is|are|was|were|would) not( ,|$))",
)
_YES = re.compile(
    r"^((honestly|actually|um|hmm|well|oh) (, )?)?("
    r"(yes|yeah|yep|yup|definitely|absolutely|exactly|very much)\b|(y|always|often|usually|sure)( ,|$)"
    r"|i (think|guess|suppose) so|(i|it|they) (do|does|did|have|has|am|is|are|was|were|would)( ,|$))",
)


def agrees(answer: str) -> bool | None:
    """True for a yes, False for a no, and None when the answer opens with neither."""
    words = fold(answer.strip().split(". ")[0])
    if _UNSURE.match(words):
        return None
    return False if _NO.match(words) else True if _YES.match(words) else None
