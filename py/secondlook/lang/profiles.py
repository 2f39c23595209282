"""What is known of each language: from its folder's `language.toml`, or for the rest from `others.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache

from .grammar import ENGLISH, FOLDER
from .word_lists import languages_with

OTHERS = FOLDER / "others.toml"


@dataclass(frozen=True)
class Profile:
    # In English, and a message of the catalogue.
    name: str
    # Its commonest words, in order.
    words: str = ""
    # Its script, as the inside of a character class. Empty for Latin.
    letters: str = ""
    # Whether the encoder was trained on it.
    encoder: bool = False


@cache
def own_profiles() -> dict[str, Profile]:
    """Of the languages that have a folder, English first."""
    codes = sorted(languages_with("language"), key=ENGLISH.__ne__)
    return {
        code: Profile(**tomllib.loads((FOLDER / code / "language.toml").read_text("utf-8"))) for code in codes
    }


@cache
def profiles() -> dict[str, Profile]:
    others = tomllib.loads(OTHERS.read_text("utf-8"))
    return own_profiles() | {
        code: Profile(**each) for code, each in others.items() if code not in own_profiles()
    }


def encoder_languages() -> tuple[str, ...]:
    return tuple(code for code, profile in own_profiles().items() if profile.encoder)
