"""Labels typed by hand: "User:", "**Assistant:**", "[9:14] Me:", or any two names that take turns."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from ...models import Role, Speakers
from ...wording import english
from ..build import RawTurn, other
from ..roles import find_person, plain_role, role_of
from ..times import parse_times
from . import page_clutter
from .paste import SPACE, Mark, Paste, cut, labels_outside_code

_NAME = (
    r"(?P<name>\{\{\w{4}\}\}|[^\W\d_][\w\u0300-\u036f.'’-]{0,24}+(?: \w[\w\u0300-\u036f.'’-]{0,19}+){0,4}+)"
)
_WHEN = r"[^\n\])]{0,30}\d:\d\d[^\n\])]{0,20}"
_BARE_WHEN = r"\d[\d/.,T -]{0,20}:\d\d(?::\d\d)?Z?(?: ?[AP]M)?"
_EMOJI = r"[\U0001f300-\U0001faff][\u200d\ufe0f\U0001f300-\U0001faff]*+"
_BEFORE = (
    rf"\n{SPACE}*+(?:[\[(](?P<before>{_WHEN})[\])] ?|(?P<bare>{_BARE_WHEN})[ -]++)?"
    rf"(?:#{{1,6}} )?(?:{_EMOJI} ?)?(?P<bold>\*\*|__|\*(?! ))?[\[<]?"
)
_AFTER = (
    rf"(?: ?{_EMOJI})?[\]>]?(?:\*\*|__|\*)?"
    rf"(?: ?[\[(](?:(?P<after>{_WHEN})|[\w .-]{{1,24}})[\])])?(?:\*\*)?"
)
_WITH_COLON = (
    rf"{_BEFORE}{_NAME}{_AFTER}{SPACE}?[:：](?!//|(?<=\d:)\d\d\b)(?(bold)(?:(?P=bold)(?!\w*(?P=bold)))?)"
)
_OTHER_SHAPES = (
    rf"{_BEFORE}(?:(?:[-*•>]|\d{{1,5}}[.)]) )?(?:\*\*)?{_NAME}"
    r"(?:(?:\*\*)?:(?:\*\*)?(?=\s)|[\]>] | [-–—] |\t)"
)
_ON_OWN_LINE = rf"{_BEFORE}{_NAME}{_AFTER}{SPACE}*+(?=\n)"

_HEADINGS = """tip note notes example step warning important summary title date time subject source link url
ps p.s edit update pros cons result reason why how what when where option system topic created exported day
ingredients instructions error to from re name problem solution goal status conclusion context tl;dr hint
total"""
_NOT_NAMES = frozenset(_HEADINGS.split())
_RULE = r"[-*_=]{3,}"


class _Label(NamedTuple):
    key: str
    match: re.Match[str]


def find_with_colons(text: str) -> Paste | None:
    return _find(text, _WITH_COLON, sure=True)


def find_in_other_shapes(text: str) -> Paste | None:
    """Such as "- User:", "[User]" and "User -". Lists look the same, so a guess is not enough."""
    paste = _find(text, _OTHER_SHAPES, sure=False)
    return paste if paste and not paste.speakers.guessed else None


def find_on_own_lines(text: str) -> Paste | None:
    """A name alone on a line is weak evidence, so more of it is needed."""
    return _find(text, _ON_OWN_LINE, sure=False)


def _find(text: str, pattern: str, sure: bool) -> Paste | None:
    labels = _labels(text, pattern)
    counts = Counter(label.key for label in labels)
    names = {key: count for key, count in counts.items() if key.split()[0].strip(".") not in _NOT_NAMES}
    pair = _speakers([label for label in labels if label.key in names], names, text, sure)
    if not pair:
        return None
    main = [label for label in labels if label.key in pair]
    roles, guessed = _roles(pair, main, text)
    if sure and (renamed := _later_names([label for label in labels if label.key in names], roles)):
        roles |= dict.fromkeys(renamed, "assistant")
        guessed = True
    labels = _with_synonyms(labels, roles) if sure else main
    start = labels[0].match.start()
    if (not sure and start > 2000) or (
        roles.get(labels[0].key) == "user" and start > max(300, len(text) / 2)
    ):
        # Labels this far down are quoted by a chat that has none of its own.
        return None
    marks = [Mark(roles.get(key) or plain_role(key) or "user", *found.span()) for key, found in labels]
    times, ambiguous = parse_times([_stamp(m) for _, m in labels])
    messages = [
        RawTurn(message.role, page_clutter.without_last(_RULE, message.text), time)
        for message, time in zip(cut(text, marks), times, strict=True)
    ]
    messages[-1] = messages[-1]._replace(text=page_clutter.without_footer(messages[-1].text))
    written = {roles[key]: found["name"].removesuffix(" said") for key, found in reversed(main)}
    speakers = Speakers(user=written.get("user"), assistant=written.get("assistant"), guessed=guessed)
    notices = ["dates-ambiguous"] if ambiguous else []
    paste = Paste(english("Text with speaker labels"), messages, marks[0].start, speakers, notices=notices)
    _take_opening(paste, text[: marks[0].start])
    return paste


def _labels(text: str, pattern: str) -> list[_Label]:
    """An indented "user: root" is code if the speaker's label is spelt another way."""
    labels = [_Label(_key(found["name"]), found) for found in labels_outside_code(pattern, text)]
    usual = {key: found["name"] for key, found in reversed(labels)}
    return [
        label
        for label in labels
        if not label.match[0].startswith(("\n  ", "\n\t")) or label.match["name"] == usual[label.key]
    ]


def _stamp(label: re.Match[str]) -> str:
    return label["before"] or label["bare"] or label.groupdict().get("after") or ""


def _key(name: str) -> str:
    return name.lower().rstrip("_").removesuffix(" said")


def _speakers(labels: list[_Label], counts: dict[str, int], text: str, sure: bool) -> tuple[str, ...]:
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
            one, two = sorted((first[opener], first[partner]), key=re.Match.start)
            score = changes * _weight(one, two, changes, text, sure)
            if score > best_score:
                best, best_score = (_key(one["name"]), _key(two["name"])), score
    if best or not sure or not first_known:
        return best
    answers = first_known in ("assistant", "ai", "chatgpt", "bot")
    return (first_known,) if answers or counts[first_known] > 1 or _opens(first[first_known], text) else ()


def _opens(label: re.Match[str], text: str) -> bool:
    """Whether at most a title stands above it. A sentence is one only with a blank line below."""
    return label.start() < 300 and not re.search(r"[.?!:] *\Z", text[: label.start()])


def _weight(one: re.Match[str], two: re.Match[str], changes: int, text: str, sure: bool) -> float:
    """How far to believe that these two labels, changing places so often, are the speakers."""
    keys = _key(one["name"]), _key(two["name"])
    plain = [plain_role(key) for key in keys]
    if set(plain) == {"user", "assistant"}:
        return 3 if sure or changes > 1 or _opens(one, text) else 0
    if {role_of(key) for key in keys} == {"user", "assistant"}:
        return 1.2 if _opens(one, text) or (any(plain) and changes > 1) else 0
    if plain[0] and plain[0] == plain[1]:
        return 0.9 if set(keys) == {"me", "you"} else 0
    like_names = all(
        role or (found["name"][0].isupper() and found["name"].istitle()) or found["name"].isupper()
        for role, found in zip(plain, (one, two), strict=True)
    )
    if not any(plain) and not _opens(one, text):
        # Such as "Breakfast:" and "Lunch:" within a reply. Below a note, it takes a long run to be a chat.
        return 1 if changes >= 20 and one.start() < len(text) / 20 else 0
    needed = (3 if any(plain) else 4) if not sure else (1 if like_names and _opens(one, text) else 3)
    return (1.1 if any(plain) else 1) if changes >= needed else 0


def _roles(pair: tuple[str, ...], labels: list[_Label], text: str) -> tuple[dict[str, Role], bool]:
    if len(pair) == 1:
        return {pair[0]: plain_role(pair[0]) or "user"}, False
    bodies = cut(text, [Mark("user", *found.span()) for _, found in labels[:400]])
    said = [(label.key, body.text[:2000]) for label, body in zip(labels, bodies, strict=False)]
    person, guessed = find_person(pair[0], pair[1], said)
    # An unknown name that comes only once could be any word before a colon.
    counts = Counter(label.key for label in labels)
    guessed = guessed or any(counts[key] == 1 and not role_of(key) for key in pair)
    return {key: "user" if key == person else "assistant" for key in pair}, guessed


def _later_names(labels: list[_Label], roles: dict[str, Role]) -> list[str]:
    """A chatbot may take a new name along the way. That name is then always alone in answering the person."""
    answers: Counter[str] = Counter()
    waiting: list[str] = []
    after_person = False
    for key in [*(label.key for label in labels), None]:
        role = roles.get(key) or plain_role(key) if key else "user"
        if key and not role:
            waiting.append(key)
            continue
        answers.update(waiting[:1] if after_person and role == "user" else [])
        waiting, after_person = [], role == "user"
    counts = Counter(label.key for label in labels)
    has_bot = "assistant" in roles.values()
    return [key for key, count in answers.items() if has_bot and count > 1 and count == counts[key]]


def _with_synonyms(labels: list[_Label], roles: dict[str, Role]) -> list[_Label]:
    """People switch between "AI:" and "ChatGPT:". Such labels count where the turns then alternate."""
    sides = {key: roles.get(key) or plain_role(key) for key in {label.key for label in labels}}
    kept: list[_Label] = []
    waiting: list[_Label] = []
    for label in [*labels, None]:
        if label and label.key not in roles:
            waiting += [label] if sides[label.key] else []
            continue
        if waiting:
            run = [sides[each.key] for each in [*kept[-1:], *waiting, label] if each]
            kept += waiting if all(a and b == other(a) for a, b in pairwise(run)) else []
            waiting = []
        kept += [label] if label else []
    return kept


def _take_opening(paste: Paste, above: str) -> None:
    """Text above a chatbot's first label is the person's, unless it is a title, header or system prompt."""
    gap = above.endswith("\n")
    above = re.sub(r"(?ims)^\W{0,4}system\W{0,2}:.*|\A\s*---\n.*?\n---$", "", above).strip()
    lines = [line for line in above.split("\n") if line.strip()]
    is_title = len(lines) <= 4 and all(_is_heading(line, gap) for line in lines)
    if paste.messages[0].role == "assistant" and not is_title:
        paste.messages.insert(0, RawTurn("user", above))
    else:
        paste.leave_out(above)


def _is_heading(line: str, set_apart: bool) -> bool:
    if re.match(r"(?i)#|==|\W*(?:title|date|exported|chat with|conversation)\b", line):
        return True
    return (
        len(line) < 80 and line[-1] not in ".?!" and not line[0].islower() and (set_apart or line.istitle())
    )
