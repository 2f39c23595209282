"""Takes a model's reasoning out of a reply that it was saved with."""

import re

# What a fold of reasoning is called.
SUMMARY = (
    r"(?i:(?:<\w{1,8}>|[\W\d_](?<!<)){0,20}+(?:(?:show|view|model|claude['’]s|extended|ai) )?"
    r"(?:thinking|thoughts?|reasoning|chain of thought|已?(?:深度)?思考)"
    r"(?: ?(?:process|过程|trace|steps|summary|content|for [\w ]{1,20}))?"
    r"(?:\([^()<]{0,20}\)|</(?:b|i|em|strong)>|[\W\d_](?<!<)){0,20}+)"
)
_OPENS = re.compile(
    r"(?im)^[ \t]*+<(?:(?P<tag>think|thinking|thoughts?|reasoning|scratchpad)>"
    rf"|details(?:[^<>]{{0,80}}?type=\"reasoning\"|[^<>]{{0,80}}+>\s*+<summary>\s*+{SUMMARY}\s*+</summary>))"
)


def without_reasoning(reply: str) -> str:
    """Only a block that starts its line and is closed, outside code. A reply may be about these tags."""
    if "</" not in reply:
        return reply
    kept: list[str] = []
    at = fences = 0
    while block := _OPENS.search(reply, at):
        closing = re.compile(rf"(?i)</{block['tag'] or 'details'}>\s*").search(reply, block.end())
        if not closing:
            break
        fences += reply.count("```", at, block.start())
        kept.append(reply[at : closing.end() if fences % 2 else block.start()])
        at = closing.end()
    return "".join(kept) + reply[at:]
