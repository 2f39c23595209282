"""Writes docs/generated/patterns.md from the codebooks."""

from ..models.codebook import Code, Example
from . import FAMILIES, Codes, built_in_codebooks, family_name

_INTRODUCTION = """\
# The patterns

<!-- Generated from py/secondlook/codebook/ by scripts/generate. Edit the codebooks, not this page. -->

These are the patterns that Second Look points at. Some, such as praise, are common in ordinary chat too. A
match is a place to look, not a verdict on you or on the conversation.

*Agreement* is how well three people agreed with each other when Moore et al. asked them to mark the pattern
(Fleiss' kappa, on 20 messages each: 1 is perfect and 0 is chance). Where they agreed less, a finding is never
shown with high confidence. [How well this tool reads each pattern](../model-card.md#patterns) is measured
separately.

The examples are model-written. You can [add patterns of your own](../research.md#your-own-codebook)."""
_SPEAKERS = {"user": "Your messages", "assistant": "The chatbot's messages"}


def render(codes: Codes) -> str:
    parts = [_INTRODUCTION]
    for category in dict.fromkeys([*FAMILIES, *(code.category for code in codes.values())]):
        if members := [code for code in codes.values() if code.category == category]:
            parts += [f"## {family_name(category)}", *map(_entry, members)]
    sources = (f"- **{book.name}** (`{book.id}`): {book.source}" for book in built_in_codebooks())
    return "\n\n".join([*parts, "## Sources", "\n".join(sources)]) + "\n"


def _entry(code: Code) -> str:
    agreement = "Not measured" if code.kappa is None else f"{code.kappa:.2f}"
    facts = {
        "Code": f"`{code.id}`, from {code.source or code.codebook}",
        "Found in": _SPEAKERS[code.scope],
        "Covers": code.definition,
        "Leaves out": code.exclusions,
        "Example": _example(code),
        "Agreement": f"{agreement}, so confidence is at most {code.ceiling}",
    }
    listed = "\n".join(f"- **{label}:** {text}" for label, text in facts.items() if text)
    return f"### {code.name}\n\n{f'{code.why} {code.cause}'.strip()}\n\n{listed}"


def _example(code: Code) -> str:
    # People in distress read this page, so it does not quote talk of harm.
    if code.category == "harm":
        return ""
    example: Example = next((example for rule in code.rules for example in rule.matches), [])
    messages = [example] if isinstance(example, str) else example
    return " → ".join(f"“{message.replace('*', '')}”" for message in messages)
