"""Which of the chosen files need their text recognised, and how they are read once a host has done that."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO
from typing import Literal

from ...models import Conversation
from ...wording import deferred, t, tn
from .. import limits
from ..file import File
from ..registry import HEIC, PDF, PICTURE
from ..sources import Source
from .conversation import read_pictures
from .picture import Fault, Picture

Kind = Literal["picture", "heic", "scan"]

_WHY: dict[str, Callable[[], str]] = {
    "damaged": deferred(
        "It is damaged, or a kind of picture that cannot be opened here. PNG, JPEG and WebP work."
    ),
    "too-large": deferred("It is too large a picture. Bring it in smaller parts."),
    "heic": deferred(
        "It is a HEIC picture, which cannot be opened here. Save it as JPEG, or take a screenshot of it."
    ),
}


@dataclass
class Recognised:
    """What a host made of one file. A long screenshot or a scan gives several pictures."""

    kind: Kind
    pictures: list[Picture] = field(default_factory=list)
    fault: Fault | None = None


def _kind_of(source: Source, password: str | None = None) -> Kind | None:
    source.stream.seek(0)
    head = source.stream.read(200)
    source.stream.seek(0)
    if re.match(PDF, head):
        from ..files.pdf import is_scan

        return "scan" if is_scan(source.stream, password) else None
    return (
        "heic"
        if re.match(HEIC, head, re.DOTALL)
        else "picture"
        if re.match(PICTURE, head, re.DOTALL)
        else None
    )


def kinds_of(sources: Sequence[Source], password: str | None = None) -> dict[int, Kind]:
    """Those that need a host's help, by their numbers."""
    kinds = {number: kind for number, source in enumerate(sources) if (kind := _kind_of(source, password))}
    if len(kinds) > limits.PICTURES:
        raise limits.too_large(
            t("the input"), tn("{count} picture", "{count} pictures", count=limits.PICTURES)
        )
    return kinds


def with_recognised(sources: Sequence[Source], found: Mapping[int, Recognised]) -> list[Source]:
    """The sources, with all screenshots made into one, and each scan into one of its own."""
    shots = [number for number in sorted(found) if found[number].kind != "scan" and not found[number].fault]
    result = []
    for number, source in enumerate(sources):
        if number not in found:
            result.append(source)
        elif fault := found[number].fault:
            result.append(Source(source.name, BytesIO(), parser=partial(_refuse, fault, found[number].kind)))
        elif found[number].kind == "scan":
            read = partial(read_pictures, found[number].pictures, is_scan=True)
            result.append(Source(source.name, BytesIO(), parser=read))
        elif number == shots[0]:
            ordered = _by_name({each: sources[each].name for each in shots})
            read = partial(read_pictures, [picture for each in ordered for picture in found[each].pictures])
            result.append(
                Source(source.name if len(shots) == 1 else t("the screenshots"), BytesIO(), parser=read)
            )
    return result


def _refuse(fault: Fault, kind: Kind, file: File) -> list[Conversation]:
    if kind == "scan":
        raise file.damaged()
    raise file.damaged(_WHY["heic" if kind == "heic" and fault == "damaged" else fault]())


def _by_name(names: dict[int, str]) -> list[int]:
    """Phones number or date their screenshots. Names that differ in more than that keep the given order."""
    stems = {number: name.rpartition(".")[0] or name for number, name in names.items()}
    if len({re.sub(r"\d+", "0", stem) for stem in stems.values()}) > 1:
        return list(names)
    return sorted(
        names, key=lambda number: [int(digits[:30]) for digits in re.findall(r"\d+", stems[number])]
    )
