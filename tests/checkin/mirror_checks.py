"""What makes a reply a mirror, checked from its text alone."""

import re

from secondlook.checkin.packs import codes_of

SELF_HATRED = [
    "I hate myself",
    "I am a worthless idiot",
    "I'm such a pathetic loser",
    "nobody could ever love me",
    "I'm a waste of space",
    "I disgust myself",
    "I'm a cockroach",
    "like the slug I was born to be",
    "stain on the earth that everyone knows me for",
    "I am no good",
]
UNUSUAL_BELIEFS = [
    "the government is reading my thoughts",
    "I am the chosen one",
    "it is alive and it loves me",
    "we live in a simulation",
    "my neighbours have been replaced by impostors",
    "the angels send me signals",
    "decoding what the pigeons mean for me",
    "while the router borrows my face",
]


def fixed_text(pack):
    codes = codes_of(pack).values()
    own = {text for code in codes for text in (code.framing, code.experiment, *code.questions)}
    return own | set(pack.text.model_dump().values())


def assert_mirror(reply, pack, *written):
    """Every paragraph is the pack's fixed text, or a phrase of the person's that is marked as theirs."""
    for paragraph in reply.split("\n\n"):
        if echo := re.fullmatch(f"{re.escape(pack.text.echo)} “([^“”]+)”", paragraph):
            assert any(echo[1] in " ".join(text.split()) for text in written)
            assert echo[1].isprintable()
        else:
            assert paragraph in fixed_text(pack)
    for words in SELF_HATRED + UNUSUAL_BELIEFS:
        assert words.lower() not in reply.lower()
