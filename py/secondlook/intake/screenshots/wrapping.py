"""Undoes the wrapping of a message's lines, and keeps the breaks that its writer made."""

import re
from itertools import pairwise
from statistics import median_low

from .picture import LINE_PITCH, Line

_OPENS_LINE = r"[-*•·] |\d\d?[.)] |[A-Z][\w.]{0,15}(?: \w{1,15})?:(?: |$)"


def unwrapped(lines: list[Line]) -> str:
    pitches = [below.box.middle - above.box.middle for above, below in pairwise(lines)]
    usual = median_low([pitch for pitch in pitches if 0.6 < pitch < LINE_PITCH] or [1.4])
    edge = max(line.box.right for line in lines)
    pieces = [lines[0].text]
    for (above, line), pitch in zip(pairwise(lines), pitches, strict=True):
        pieces += ["\n\n" if pitch > usual + 0.5 else _joint(above, line, edge), line.text]
    return "".join(pieces)


def _joint(above: Line, line: Line, edge: float) -> str:
    if line.is_level_with(above):
        return " "
    first_word = (line.box.right - line.box.left) * (line.text + " ").index(" ") / len(line.text)
    would_have_fitted = above.box.right + 1.3 * first_word + 1.5 < edge
    # A sentence that runs on is never broken: the crisis rules read by the sentence.
    may_end = not above.text[-1].isalpha() or not line.text[0].islower()
    if (would_have_fitted and may_end) or (re.match(_OPENS_LINE, line.text) and may_end):
        return "\n"
    return "" if re.search(r"\w[-—]$", above.text) else " "
