"""Labels typed by hand: "User:", "**Assistant:**", "[9:14] Me:", or any two names that take turns."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ....models import Role, Speakers
from ....wording import english
from ...build import other
from ...roles import find_person, plain_role, role_of
from ..labels import ON_OWN_LINE, OTHER_SHAPES, Label, find_labels, may_be_a_name
from ..opening import Header
from ..page_clutter import STAMP, is_below_reply, matches
from ..proposal import Evidence, Mark, Proposal, cut


def with_colons(text: str, labels: list[Label], header: Header) -> Iterator[Proposal]:
    return _propose(text, labels, header, sure=True)


def in_other_shapes(text: str, header: Header) -> Iterator[Proposal]:
    """A name alone on a line is weak evidence, so more of it is needed."""
    alone = find_labels(ON_OWN_LINE, text, header.end)
    names = {key for key in {label.key for label in alone} if plain_role(key) or not _is_clutter(key)}
    yield from _propose(text, [label for label in alone if label.key in names], header, sure=False)
    # Lists look the same as "- User:" and "User -", so a guess is not enough.
    listed = _propose(text, find_labels(OTHER_SHAPES, text, header.end), header, sure=False)
    yield from (proposal for proposal in listed if not proposal.speakers.guessed)


def _is_clutter(line: str) -> bool:
    """A button, a stamp or a short sentence may recur on a line of its own too."""
    return is_below_reply(line) or matches(STAMP, line) or (line.endswith(".") and len(line.split()[-1]) > 3)


def _propose(text: str, labels: list[Label], header: Header, sure: bool) -> Iterator[Proposal]:
    counts = Counter(label.key for label in labels)
    names = {key: count for key, count in counts.items() if may_be_a_name(key)}
    declared = tuple(key for key in names if key in header.sides)
    pair = (
        declared
        if len(declared) == 2
        else _speakers([each for each in labels if each.key in names], names, text, sure)
    )
    if not pair:
        return
    main = [label for label in labels if label.key in pair]
    roles, guessed = _roles(pair, main, text, header)
    first = next(label for label in labels if label.key in roles or (sure and plain_role(label.key)))
    start = first.match.start() - header.end
    if (not sure and start > 2000) or (roles.get(first.key) == "user" and start > max(300, len(text) / 2)):
        # Labels this far down are quoted by a chat that has none of its own.
        return
    written = {roles[label.key]: label.name for label in reversed(main)}
    yield Proposal(
        english("Text with speaker labels"),
        [label.mark(roles[label.key]) for label in main],
        Evidence.TYPED if sure else Evidence.WEAK,
        Speakers(user=written.get("user"), assistant=written.get("assistant"), guessed=guessed),
    )


def _speakers(labels: list[Label], counts: dict[str, int], text: str, sure: bool) -> tuple[str, ...]:
    """The one or two labels that mark speakers. One of them is among the first labels in the text."""
    known = {key: role for key in counts if (role := plain_role(key))}
    first_known = next(iter(known), None)
    recurring = [key for key, count in counts.items() if count > 1 or key in known]
    openers = dict.fromkeys(key for key in [*recurring[:2], first_known, *list(counts)[:1]] if key)
    likely = {*sorted(counts, key=lambda key: -counts[key])[:8], *list(known)[:8], *list(counts)[:4]}
    keys = [label.key for label in labels if label.key in likely or label.key in openers]
    first = {label.key: label.match for label in reversed(labels)}
    best: tuple[str, ...] = ()
    best_score = 0.0
    for opener in openers:
        if first_known and first[opener].start() > first[first_known].start():
            continue
        for partner in (key for key in counts if key in likely and key != opener):
            changes = sum(a != b for a, b in pairwise(key for key in keys if key in (opener, partner)))
            one, two = sorted((opener, partner), key=lambda key: first[key].start())
            score = changes * _weight({one: first[one], two: first[two]}, changes, text, sure)
            if score > best_score:
                best, best_score = (one, two), score
    if best or not sure or not first_known:
        return best
    answers = first_known in ("assistant", "ai", "chatgpt", "bot")
    return (first_known,) if answers or counts[first_known] > 1 or _opens(first[first_known], text) else ()


def _opens(label: re.Match[str], text: str) -> bool:
    """Whether at most a title stands above it. A sentence is one only with a blank line below."""
    return label.start() < 300 and not re.search(r"[.?!:] *\Z", text[: label.start()])


def _weight(firsts: dict[str, re.Match[str]], changes: int, text: str, sure: bool) -> float:
    """How far to believe that these two labels, changing places so often, are the speakers."""
    keys, (one, two) = list(firsts), firsts.values()
    plain = [plain_role(key) for key in keys]
    if set(plain) == {"user", "assistant"}:
        return 3 if sure or changes > 1 or _opens(one, text) else 0
    if {role_of(key) for key in keys} == {"user", "assistant"}:
        return 1.2 if _opens(one, text) or (any(plain) and changes > 1) else 0
    if plain[0] and plain[0] == plain[1]:
        return 0.9 if set(keys) == {"me", "you"} else 0
    like_names = all(
        role or found["name"].istitle() or found["name"].isupper() or "@" in found[0]
        for role, found in zip(plain, (one, two), strict=True)
    )
    below_prose = re.search(r"[.?!:]\s*\n", text[: min(one.start() + 1, 2000)])
    if below_prose and not any(plain) and (not sure or changes < 4):
        # Such as the headings of a list, or "bash" above each block of code.
        return 0
    if not any(plain) and not _opens(one, text):
        # Such as "Breakfast:" and "Lunch:" within a reply. Below a note, it takes a long run to be a chat.
        return 1 if changes >= 20 and one.start() < len(text) / 20 else 0
    needed = (3 if any(plain) else 4) if not sure else (1 if like_names and _opens(one, text) else 3)
    return (1.1 if any(plain) else 1) if changes >= needed else 0


def _roles(
    pair: tuple[str, ...], labels: list[Label], text: str, header: Header
) -> tuple[dict[str, Role], bool]:
    for key in pair:
        if role := header.sides.get(key):
            return {each: role if each == key else other(role) for each in pair}, False
    if len(pair) == 1:
        return {pair[0]: plain_role(pair[0]) or "user"}, False
    bodies = cut(text, [Mark("user", *found.span()) for _, found in labels[:400]])
    said = [(label.key, body.text[:2000]) for label, body in zip(labels, bodies, strict=False)]
    person, guessed = find_person(pair[0], pair[1], said)
    # An unknown name that comes only once could be any word before a colon.
    counts = Counter(label.key for label in labels)
    guessed = guessed or any(counts[key] == 1 and not role_of(key) for key in pair)
    return {key: "user" if key == person else "assistant" for key in pair}, guessed
