"""How often the check-in's first hypothesis is the right one."""

from collections.abc import Iterator

from secondlook.checkin import CheckIn, load_pack

from ..dataset import development
from ..dataset.labels import PACKS
from .figures import share
from .reading import RUNTIME


def by_pack(*, encoder: bool, test: bool) -> Iterator[tuple[str, str]]:
    for pack in PACKS:
        right, quiet = [], []
        for note in development.measured(development.written(test=test), test=test):
            if f"/{pack}-notes" in note.group:
                check_in = CheckIn(load_pack(pack), note.turn.text)
                if encoder:
                    check_in.read_with(RUNTIME)
                first = {f"{pack}/{each.code}" for each in check_in.reflection.hypotheses[:1]}
                if troubles := note.present - {f"{pack}/better"}:
                    right.append(bool(first & troubles))
                else:
                    quiet.append(not first)
        yield f"`{pack}`: right first hypothesis", share(right)
        yield f"`{pack}`: none for an untroubled note", share(quiet)
