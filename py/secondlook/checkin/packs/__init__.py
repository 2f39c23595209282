"""Packs: codebooks that also hold every word of a reply."""

from functools import cache
from pathlib import Path
from typing import cast

from ...codebook import load_codebook
from ...codebook.checks import bad_codebook
from ...models import InputError
from ...models.checkin import Pack, PackCode
from ...wording import t

BUILT_IN = ("chatbot", "meditation")
# A rule under this confidence is a weak cue, such as a mention of the topic.
FIRM = 0.5


def load_pack(name: str) -> Pack:
    """A built-in pack by its name, or any other by its folder."""
    if name in BUILT_IN:
        return _built_in(name)
    if not name or not Path(name).is_dir():
        message = t(
            "There is no pack {name}. Give {packs} or a folder.", name=repr(name), packs=", ".join(BUILT_IN)
        )
        raise InputError(message, "bad-pack")
    return _load(Path(name))


def codes_of(pack: Pack) -> dict[str, PackCode]:
    return {code.id: cast(PackCode, code) for code in pack.codes}


@cache
def _built_in(name: str) -> Pack:
    return _load(Path(__file__).parent / name)


def _load(folder: Path) -> Pack:
    pack = load_codebook(folder, Pack, PackCode)
    for code in codes_of(pack).values():
        if pack.furthest == "advise" and not code.experiment:
            raise bad_codebook(code.file, "experiment", t("a pack that goes as far as advise needs this"))
    return pack
