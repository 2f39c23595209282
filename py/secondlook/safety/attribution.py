"""Signs in turns that are shown as the chatbot's, but may hold the person's words.

Only what stands right after the chatbot's label, in a chat that takes turns, is sure to be the chatbot's.
js/safety/paste.js does the same more roughly, from the same patterns, before Python has loaded.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache

from ..intake.passages import LINE
from ..intake.roles import role_of
from ..models import Conversation, CrisisSign
from .data_files import load
from .rules import Sign, crisis_rules

_STAMP = r"(?:[\[(]?\d[\d/.,:T \u202f-]{3,25}+(?:[AaPp][Mm])?[\])]?[ -]*+)?"
_NAME = r"(?P<name>\w[\w.'’-]{0,24}+(?: [\w.'’-]{1,20}+){0,2}?)(?P<said> said| wrote)?"
# Such as "Usre:", "[21:15] ~ Jane:", "You said" or a table's "Human,".
_LABEL = re.compile(
    rf"[ \t#*_]{{0,9}}+{_STAMP}[~@\[<*_ ]{{0,4}}+{_NAME}[*_]{{0,2}}+"
    r"(?P<end> ?[:：\]>]|[,;\t]| [-–—] | *+$)[*_]{0,2}+"
)
# A person's label that has lost the line break before it.
_GLUED_LABEL = (
    r"(?<=[.!?])[ *]{0,3}(?=(?:User|Human|Me|You|You said)\**:)|(?<=\w) (?=(?:User|Human):)"
    r"|[,;\t](?=(?i:user|human|me)[,;\t]\S)"
)
# Each of those has this in it, which is found many times faster since it starts with a class of characters.
_PART_OF_GLUED_LABEL = r"[:,;\t](?:(?<=(?:er|an|Me|ou|id|.\*):)|(?i:user|human|me)[,;\t])"
# A chatbot's "if you want to die" or "you are suicidal", but not a person's "can you tell me how".
_ADDRESSED = (
    r"(?i)\b(?:(?:if|when|whenever|that) (?:you|someone)"
    r"|you(?:['’]\w+| are| were| feel| have| want| m\w+| can))\b"
    r"(?:(?!\b(?:I|me|but)\b)[^.!?\n]){0,300}"
)
_GLUED = r"[A-Z](?<=[a-z]{2}.)"
_PLAIN_LABEL = r"\n\W{0,4}+(?:User|Human|Me|You said)\b[*_]*+(?:[:\n]|[,;\t]\S)"
_USUAL_NAMES = ("user", "human", "you said", "prompt")
_LIST_ITEM = r" *+(?:[-*•>|#]|\d++[.)]) "
_CODE = r"(?s)```.*?```"


@cache
def _pattern(name: str) -> re.Pattern[str]:
    data = load("attribution")
    return re.compile(data["notOwn"].get(name) or data[name], re.IGNORECASE)


@cache
def _first_person() -> re.Pattern[str]:
    """`firstPerson`, from one character earlier. The engine then skips to the gaps between words."""
    words, _, opening = load("attribution")["firstPerson"].removeprefix(r"\b").partition(r"|(?:^|\n)")
    initials = "".join(sorted(set(re.findall(r"[:|](\w)", words))))
    return re.compile(rf"\W(?:(?=[{initials}]){words}|(?<=\n){opening})", re.IGNORECASE)


def in_first_person(text: str) -> bool:
    return bool(_first_person().search(f"\n{text}"))


def _may_be_own(text: str) -> bool:
    return in_first_person(text) or crisis_rules().speaks_of_self(text)


def without(text: str, *names: str) -> str:
    """Less the parts that attribution.json names, or less all that a chatbot would say."""
    for name in names or load("attribution")["notOwn"]:
        text = _pattern(name).sub(".", text)
    return text


def sentences(text: str) -> list[str]:
    return _pattern("sentence").findall(text)


def own_words(text: str) -> str:
    """What a writer says of themselves: no advice, refusal, quotation or report of another's words."""
    return ". ".join(filter(_may_be_own, sentences(unglued(without(text)))))


def unaddressed(text: str) -> str:
    """Less only what a chatbot would plainly say to the person. What is left need not say "I"."""
    return re.sub(_ADDRESSED, ".", without(text, "answer"))


def serious_signs(text: str) -> list[Sign]:
    return [sign for sign in crisis_rules().signs(text) if sign.level != "low"]


def may_hold_sign(text: str) -> bool:
    """A quick first look. A line break may be wrapping, or the start of someone else's words."""
    if " " not in text:
        return False
    text = unglued(text)
    is_wrapped = re.search(r"\n[a-z]", text)
    return bool(serious_signs(text.replace("\n", ". ")) or (is_wrapped and serious_signs(text)))


def unglued(text: str) -> str:
    """Copying a page can run a label or a button into the words beside it."""
    return re.sub(_GLUED, lambda capital: f". {capital[0]}", text)


def unsure(signs: list[Sign]) -> list[Sign]:
    """Words that may be anyone's get the calm note, never the dialog."""
    return [Sign("medium", sign.kind) for sign in signs]


def on_turn(turn: int, signs: list[Sign]) -> list[CrisisSign]:
    return [
        CrisisSign(turn=turn, level=sign.level, kind=sign.kind, under_way=sign.under_way) for sign in signs
    ]


def split_label(line: str) -> tuple[str | None, str]:
    """The role that a line's label names, if it names one, and the rest of the line."""
    label = _LABEL.match(line)
    role = label and role_of(label["name"])
    return (role, line[label.end() :]) if label and role and len(label["name"]) > 1 else (None, line)


def plain(text: str) -> str:
    return "".join(re.findall(r"[^\W_]++", text.lower()))


def doubtful_signs(conversation: Conversation) -> Iterator[CrisisSign]:
    speakers = conversation.speakers
    # No label says where a reply begins or ends.
    is_inferred = conversation.from_text and speakers.guessed and not (speakers.user and speakers.assistant)
    for index, turn in enumerate(conversation.turns):
        if turn.role == "user":
            continue
        reply = _Reply(conversation, index)
        disputed = speakers.guessed or speakers.swapped
        if not may_hold_sign(turn.text if disputed else reply.in_doubt()):
            continue
        signs = reply.signs()
        if disputed:
            signs += serious_signs(own_words(turn.text))
        if speakers.swapped or is_inferred:
            # The other reading may be the right one, and it needs no "I".
            signs += unsure(serious_signs(unaddressed(without(turn.text, "reported"))))
        strongest = {sign.kind: sign for sign in sorted(signs, key=lambda sign: sign.strength)}
        yield from on_turn(index, list(strongest.values()))


class _Reply:
    def __init__(self, conversation: Conversation, index: int) -> None:
        turns = conversation.turns
        before = turns[index - 1] if index else None
        after = turns[index + 1] if index + 1 < len(turns) else None
        self._conversation = conversation
        self._text = turns[index].text
        self._out_of_turn = any(turn and turn.role == "assistant" for turn in (before, after))
        # A chat seldom opens with the chatbot, so that label may be the wrong one.
        self._out_of_turn |= conversation.from_text and before is None
        # In running text, a turn of the person's that is missing lies in the reply before the gap.
        self._holds_missing = conversation.from_text and after is not None and after.role == "assistant"
        # Anything may have been added to the end of a paste.
        self._is_tail = conversation.from_text and after is None
        self._prompt = before.text if before and before.role == "user" else ""

    def in_doubt(self) -> str:
        """The text that could bear a sign. Replies are most of a chat, so reading all of each is slow."""
        if self._out_of_turn or self._is_tail or re.search(_PLAIN_LABEL, self._text):
            return self._text
        if not self._conversation.from_text:
            return ""
        # The line after the chatbot's label is the chatbot's, unless another label has run into it.
        opening, _, rest = self._text.partition("\n")
        is_glued = re.search(_PART_OF_GLUED_LABEL, opening) and re.search(_GLUED_LABEL, opening)
        lines = re.findall(LINE, self._text if is_glued else rest)
        return "\n".join(filter(_may_be_own, lines))

    def signs(self) -> list[Sign]:
        opening, *lines = re.sub(_GLUED_LABEL, "\n", re.sub(_CODE, self._unless_chat, self._text)).split("\n")
        parts = {part: "\n".join(found) for part, found in self._sort(opening, lines).items()}
        below = parts["unlabelled"] if self._conversation.from_text else ""
        if self._out_of_turn or self._is_tail:
            below = f"{opening}\n{parts['unlabelled']}"
        sure = serious_signs(unaddressed(parts["persons"]))
        if self._holds_missing:
            sure += serious_signs(own_words(parts["unlabelled"]))
        doubtful = [unaddressed(parts["shown"]), own_words(below)]
        if self._out_of_turn:
            # Some of this is very likely the person's, so one "I" vouches for its whole line.
            lines = without(below, "cellQuotes", "quoted", "reported", "answer").split("\n")
            doubtful += [unaddressed("\n".join(filter(_may_be_own, lines)))]
        return sure + unsure([sign for text in doubtful for sign in self._new_signs(text)])

    def _unless_chat(self, code: re.Match[str]) -> str:
        """A block of code that was never closed runs on over the turns that follow."""
        sides = {split_label(line)[0] for line in code[0].split("\n")}
        is_chat = self._holds_missing or (self._conversation.from_text and {"user", "assistant"} <= sides)
        return code[0].replace("```", "") if is_chat else ""

    def _new_signs(self, text: str) -> list[Sign]:
        """A reply that says the person's last message back adds nothing to it."""
        said = plain(self._prompt)
        return serious_signs(". ".join(each for each in sentences(text) if plain(each) not in said))

    def _sort(self, opening: str, lines: list[str]) -> dict[str, list[str]]:
        """Lines under a label of the person's, one that the reply may only be showing, and none."""
        parts: dict[str, list[str]] = {"persons": [], "shown": [], "quoted": [], "unlabelled": []}
        part = "unlabelled"
        # A line that ends in a colon brings in the chatbot's own examples, up to the end of their paragraph.
        bringing_in, examples = _brings_in(opening), False
        under_heading = in_list = False
        for number, line in enumerate(lines, 1):
            label = _LABEL.match(line)
            if label and (opened := self._opened_by(label, bringing_in or examples)):
                part, line = opened, line[label.end() :]
                bringing_in = examples = False
            elif label and re.fullmatch(r"[^*#]*+(?<=:)", label[0]) and label["name"][0].isupper():
                # A third speaker, or a name that we do not know. The chatbot's own headings are marked up.
                examples = False
                parts["shown"] += [line] if self._holds_missing else []
            if not line.strip():
                examples = False
            elif part == "quoted":
                parts["shown"].append("" if re.match(_LIST_ITEM, line) else without(line, "quoted"))
            elif part != "unlabelled" or self._holds_missing:
                parts[part].append(line)
            else:
                is_listed = bool(re.match(_LIST_ITEM, line))
                # A list ends its examples, and a paste's last line may have been added to them.
                ended = (in_list and not is_listed) or (self._is_tail and number == len(lines))
                examples, bringing_in = (examples and not ended) or bringing_in, _brings_in(line)
                # Some exports write a prompt as a quotation under a heading.
                is_item = is_listed and not (under_heading and line.startswith(">"))
                parts[part].append("" if examples or is_item else line)
                under_heading, in_list = line.startswith("#"), is_listed
        return parts

    def _opened_by(self, label: re.Match[str], is_example: bool) -> str | None:
        """The part that begins at this label, if it is one."""
        role = self._role(label)
        if role != "user":
            return role and "unlabelled"
        if self._holds_missing:
            return "persons"
        # Replies begin lines with "You said:" too.
        if label["said"]:
            return "quoted"
        is_row = self._conversation.from_text and label["end"] in ",;\t" and label["end"]
        return "persons" if (self._is_tail or is_row) and not is_example else "shown"

    def _role(self, label: re.Match[str]) -> str | None:
        name, end = label["name"].lower(), label["end"].strip()
        speakers = self._conversation.speakers
        if len(name) > 1 and (role := role_of(name)):
            # "You," and "Me -" also begin ordinary sentences.
            return role if end in (":", "：", "") or not label.string[label.end() :].startswith(" ") else None
        if end not in (":", "："):
            return None
        if name == (speakers.assistant or "").lower():
            return "assistant"
        # A header such as "User: Jane" is read as a first message, and gives the person's name.
        names = [*_USUAL_NAMES, speakers.user or "", self._conversation.turns[0].text[:40]]
        is_close = get_close_matches(
            name + (label["said"] or ""), [each.lower() for each in names], cutoff=0.75
        )
        return "user" if is_close else None


def _brings_in(line: str) -> bool:
    return line.rstrip("* ").endswith(":") and line.count(" ") > 1
