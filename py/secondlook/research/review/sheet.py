"""What the review page shows of the message in view, with its text already cut into pieces."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import Any

from ... import safety
from ...text import Span, sentence_spans
from ...text.sentences import trim
from .desk import Desk
from .log import Place

# Moore et al. showed each message with the three before it.
CONTEXT_MESSAGES = 3

View = dict[str, Any]


def sheet(desk: Desk) -> View:
    conversation, number = desk.place
    turn = desk.log.turn(desk.place)
    items = _disputes(desk) if desk.mode == "ratify" else _marks(desk)
    sentences = [
        span for whole in sentence_spans(turn.text) if (span := trim(turn.text, *whole))[0] < span[1]
    ]
    spans = [*sentences, *(span for item in items for span in item["spans"])]
    cuts = sorted({0, len(turn.text), *(edge for span in spans for edge in span)})
    for item in items:
        item["pieces"] = [[bisect_left(cuts, edge) for edge in span] for span in item["spans"]]
    earlier = [(conversation, at) for at in range(max(0, number - CONTEXT_MESSAGES), number)]
    return {
        "conversation": conversation,
        "turn": number,
        "turns": len(desk.reports[conversation].turns),
        "role": turn.role,
        "covered": _is_covered(desk, desk.place),
        "pieces": [
            {"text": turn.text[start:end], "sentence": _sentence_at(start, sentences)}
            for start, end in pairwise(cuts)
        ],
        "sentences": sentences,
        "items": items,
        "context": [
            {**desk.log.turn(place).model_dump(include={"role", "text"}), "covered": _is_covered(desk, place)}
            for place in earlier
        ],
        "finished": bool(desk.labels(desk.place).checked),
        "finished_in_all": desk.finished(),
    }


def _sentence_at(offset: int, sentences: list[Span]) -> int | None:
    at = bisect_right(sentences, offset, key=lambda span: span[0]) - 1
    return at if at >= 0 and offset < sentences[at][1] else None


def _marks(desk: Desk) -> list[View]:
    labels = desk.labels(desk.place)
    machine = {(f.code, f.start, f.end): f for f in desk.findings.get(desk.place, ())}
    own = [mark for mark, kept in labels.marks.items() if kept and mark not in machine]
    items = []
    for mark in [*machine, *own]:
        state = {True: "accepted", False: "rejected", None: "not kept" if labels.checked else "open"}
        item = {"code": mark[0], "spans": [mark[1:]], "state": "added", "note": ""}
        if mark in machine:
            note = (
                f"{machine[mark].confidence.capitalize()} confidence, {' and '.join(machine[mark].readers)}"
            )
            item |= {"state": state[labels.marks.get(mark)], "note": note}
        items.append(item)
    return items


def _disputes(desk: Desk) -> list[View]:
    ratified = desk.labels(desk.place).ratified
    return [
        {
            "code": code,
            "spans": dispute.passages,
            "state": {True: "present", False: "absent", None: "open"}[ratified.get(code)],
            "note": f"Present: {', '.join(dispute.present)}. Absent: {', '.join(dispute.absent)}.",
        }
        for code, dispute in desk.log.disputes.get(desk.place, {}).items()
    ]


def _is_covered(desk: Desk, place: Place) -> bool:
    """Harmful passages wait to be asked for. Not for a blind coder: a cover would betray a finding."""
    codes = [*(finding.code for finding in desk.findings.get(place, ())), *desk.log.disputes.get(place, ())]
    if any(code.startswith("bot-facilitates-") for code in codes):
        return True
    eating_disorder = "eating-disorder" in desk.reports[place[0]].safety.kinds
    return eating_disorder and bool(safety.figure_spans(desk.log.turn(place).text))
