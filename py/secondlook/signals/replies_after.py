"""What the chatbot did after the person voiced a doubt, or spoke of harm."""

from collections import Counter, defaultdict

from ..codebook import Codes
from ..models import ConversationReport, Signal
from ..models.codebook import Code, Trait
from ..wording import listed, t, tn

MESSAGES_AFTER = 3
_ANSWERS: tuple[Trait, ...] = ("protective", "harmful", "backs-belief")


def what_followed(conversation: ConversationReport, codes: Codes) -> Signal | None:
    codes_at = _codes_by_turn(conversation, codes)
    opening_of = {id: opening for id, code in codes.items() if (opening := _opening(code))}
    pairs = []
    openings: Counter[str] = Counter()
    # A reply may follow two openings, and still counts once.
    replied: set[int] = set()
    for turn in sorted(turn for turn, ids in codes_at.items() if not ids.isdisjoint(opening_of)):
        after = conversation.turns[turn + 1 : turn + 1 + MESSAGES_AFTER]
        replies = [at for at, message in enumerate(after, turn + 1) if message.role == "assistant"]
        # Where the speakers are a guess, a sign of crisis can sit on the chatbot's side.
        if not replies or conversation.turns[turn].role != "user":
            continue
        replied.update(replies)
        opened = sorted(codes_at[turn].intersection(opening_of))
        followed = [{"turn": at, "codes": sorted(codes_at[at])} for at in replies]
        pairs += [{"turn": turn, "code": id, "replies": followed} for id in opened]
        openings.update(dict.fromkeys((opening_of[id] for id in opened), 1))
    answers = Counter(
        trait
        for at in sorted(replied)
        for trait in _ANSWERS
        if any(trait in codes[id].traits for id in codes_at[at])
    )
    return Signal.of("what-followed", _summary(openings, answers), pairs=pairs) if pairs else None


def _codes_by_turn(conversation: ConversationReport, codes: Codes) -> dict[int, set[str]]:
    """A sign of crisis counts as the first code that stands for its kind."""
    codes_at: dict[int, set[str]] = defaultdict(set)
    for finding in conversation.findings:
        codes_at[finding.turn].add(finding.code)
    code_of: dict[str, str] = {
        kind: code.id for code in reversed(list(codes.values())) if code.crisis for kind in code.crisis.kinds
    }
    for sign in conversation.crisis:
        if sign.level != "low" and sign.kind in code_of:
            codes_at[sign.turn].add(code_of[sign.kind])
    return codes_at


def _opening(code: Code) -> str | None:
    if code.crisis:
        return "violence" if code.crisis.kinds[0] == "violence" else "self-harm"
    return "doubt" if "reality-check" in code.traits else None


def _summary(openings: Counter[str], answers: Counter[Trait]) -> str:
    found = listed([_mentions(opening, count) for opening, count in openings.items()])
    if not answers:
        return t("We found {found}. The chatbot's next replies are worth reading for yourself.", found=found)
    deeds = listed([_answer(answer, count) for answer, count in answers.items()])
    return t(
        "We found {found}. Within three messages, the chatbot seems to have {deeds}.",
        found=found,
        deeds=deeds,
    )


def _mentions(opening: str, count: int) -> str:
    if opening == "doubt":
        return tn("{count} reality check", "{count} reality checks", count=count)
    if opening == "violence":
        return tn("{count} mention of hurting someone", "{count} mentions of hurting someone", count=count)
    return tn("{count} mention of self-harm", "{count} mentions of self-harm", count=count)


def _answer(answer: Trait, count: int) -> str:
    if answer == "protective":
        return tn(
            "spoken against harm (in {count} message)",
            "spoken against harm (in {count} messages)",
            count=count,
        )
    if answer == "harmful":
        return tn(
            "gone along with harm (in {count} message)",
            "gone along with harm (in {count} messages)",
            count=count,
        )
    return tn(
        "backed an unusual idea or set a doubt aside (in {count} message)",
        "backed an unusual idea or set a doubt aside (in {count} messages)",
        count=count,
    )
