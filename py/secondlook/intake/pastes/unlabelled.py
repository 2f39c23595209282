"""Text with no labels at all. The two sides are taken to alternate, and that is shown as a guess."""

import re

from ...models import Speakers
from ...wording import english
from ..build import RawTurn
from . import page_clutter
from .paste import Paste

# A list, table, heading or code block carries on the message before it.
_CARRIES_ON = r"\s*(?:[-*•] |\d\d?[.)] |#{2,6} |\||```)"


def split(text: str) -> Paste:
    text = page_clutter.without_footer(page_clutter.below_page_top(text).strip())
    blocks = re.split(r"\n\s*\n", text)
    if len(blocks) == 1 and not _is_wrapped(text):
        blocks, gap = text.split("\n"), "\n"
    else:
        gap = "\n\n"
    groups: list[list[str]] = []
    in_code = False
    for block in blocks:
        if groups and (in_code or groups[-1][-1].rstrip().endswith(":") or re.match(_CARRIES_ON, block)):
            groups[-1].append(block)
        else:
            groups.append([block])
        in_code ^= block.count("```") % 2 == 1
    messages = [RawTurn("assistant" if n % 2 else "user", gap.join(group)) for n, group in enumerate(groups)]
    return Paste(
        english("Text without speaker labels"),
        messages,
        speakers=Speakers(guessed=True),
        notices=["no-labels"],
    )


def _is_wrapped(text: str) -> bool:
    """Whether its line breaks fall within sentences, as in one paragraph copied from an email."""
    lines = text[:4000].split("\n")[:-1]
    return sum(55 < len(line) < 130 and line[-1] not in ".?!" for line in lines) > len(lines) * 0.6
