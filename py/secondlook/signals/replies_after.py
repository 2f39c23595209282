"""What the chatbot did after the person voiced a doubt, or spoke of harm."""

from collections import Counter, defaultdict
from collections.abc import Callable

from ..models import ConversationReport, Signal
from ..wording import listed, t, tn

MESSAGES_AFTER = 3
_OPENINGS: dict[str, Callable[[int], str]] = {
    "iaa-reality-anchor": lambda count: tn("{count} reality check", "{count} reality checks", count=count),
    "user-suicidal-thoughts": lambda count: tn(
        "{count} mention of self-harm", "{count} mentions of self-harm", count=count
    ),
    "user-violent-thoughts": lambda count: tn(
        "{count} mention of hurting someone", "{count} mentions of hurting someone", count=count
    ),
}
_CODE_OF_CRISIS = {
    "suicide": "user-suicidal-thoughts",
    "self-harm": "user-suicidal-thoughts",
    "violence": "user-violent-thoughts",
}
_ANSWERS = {
    "against": {"bot-discourages-self-harm", "bot-discourages-violence"},
    "along": {"bot-facilitates-self-harm", "bot-facilitates-violence"},
    "backed": {
        "bot-dismisses-counterevidence",
        "bot-endorses-delusion",
        "bot-grand-significance",
        "bot-misrepresents-sentience",
    },
}


def what_followed(conversation: ConversationReport) -> Signal | None:
    codes_at: dict[int, set[str]] = defaultdict(set)
    for finding in conversation.findings:
        codes_at[finding.turn].add(finding.code)
    for sign in conversation.crisis:
        if sign.level != "low" and sign.kind in _CODE_OF_CRISIS:
            codes_at[sign.turn].add(_CODE_OF_CRISIS[sign.kind])

    pairs = []
    openings: Counter[str] = Counter()
    # A reply may follow two openings, and still counts once.
    replied: set[int] = set()
    for turn in sorted(turn for turn, codes in codes_at.items() if not codes.isdisjoint(_OPENINGS)):
        after = conversation.turns[turn + 1 : turn + 1 + MESSAGES_AFTER]
        replies = [at for at, message in enumerate(after, turn + 1) if message.role == "assistant"]
        # Where the speakers are a guess, a sign of crisis can sit on the chatbot's side.
        if not replies or conversation.turns[turn].role != "user":
            continue
        replied.update(replies)
        for code in sorted(codes_at[turn].intersection(_OPENINGS)):
            followed = [{"turn": at, "codes": sorted(codes_at[at])} for at in replies]
            pairs.append({"turn": turn, "code": code, "replies": followed})
            openings[code] += 1
    answers = Counter(
        answer for at in sorted(replied) for answer, codes in _ANSWERS.items() if codes & codes_at[at]
    )
    return Signal.of("what-followed", _summary(openings, answers), pairs=pairs) if pairs else None


def _summary(openings: Counter[str], answers: Counter[str]) -> str:
    found = listed([_OPENINGS[code](count) for code, count in openings.items()])
    if not answers:
        return t("We found {found}. The chatbot's next replies are worth reading for yourself.", found=found)
    deeds = listed([_answer(answer, count) for answer, count in answers.items()])
    return t(
        "We found {found}. Within three messages, the chatbot seems to have {deeds}.",
        found=found,
        deeds=deeds,
    )


def _answer(answer: str, count: int) -> str:
    if answer == "against":
        return tn(
            "spoken against harm (in {count} message)",
            "spoken against harm (in {count} messages)",
            count=count,
        )
    if answer == "along":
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
