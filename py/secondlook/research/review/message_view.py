"""What the review page shows of the message in view, with its text already cut into pieces."""

from bisect import bisect_left, bisect_right
from itertools import pairwise
from typing import Any

from ... import safety
from ...codebook import load_codes
from ...text import Span, sentence_spans
from ...text.sentences import trim
from ...wording import deferred, listed, t
from .coding_session import CodingSession
from .log import Place

# Moore et al. showed each message with the three before it.
CONTEXT_MESSAGES = 3

View = dict[str, Any]

_CONFIDENCE = {
    "uncertain": deferred("Uncertain confidence, {readers}"),
    "low": deferred("Low confidence, {readers}"),
    "medium": deferred("Medium confidence, {readers}"),
    "high": deferred("High confidence, {readers}"),
}


def message_view(coding: CodingSession) -> View:
    conversation, number = coding.place
    turn = coding.log.turn(coding.place)
    items = _disputes(coding) if coding.mode == "ratify" else _marks(coding)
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
        "turns": len(coding.reports[conversation].turns),
        "role": turn.role,
        "covered": _is_covered(coding, coding.place),
        "pieces": [
            {"text": turn.text[start:end], "sentence": _sentence_at(start, sentences)}
            for start, end in pairwise(cuts)
        ],
        "sentences": sentences,
        "items": items,
        "context": [
            {
                **coding.log.turn(place).model_dump(include={"role", "text"}),
                "covered": _is_covered(coding, place),
            }
            for place in earlier
        ],
        "finished": bool(coding.labels(coding.place).checked),
        "finished_in_all": coding.finished(),
        "doubts_first": coding.doubts_first,
        "near_miss": coding.is_near_miss(coding.place),
    }


def _sentence_at(offset: int, sentences: list[Span]) -> int | None:
    at = bisect_right(sentences, offset, key=lambda span: span[0]) - 1
    return at if at >= 0 and offset < sentences[at][1] else None


def _marks(coding: CodingSession) -> list[View]:
    labels = coding.labels(coding.place)
    machine = {(f.code, f.start, f.end): f for f in coding.findings.get(coding.place, ())}
    own = [mark for mark, kept in labels.marks.items() if kept and mark not in machine]
    items = []
    for mark in [*machine, *own]:
        state = {True: "accepted", False: "rejected", None: "not kept" if labels.checked else "open"}
        item = {"code": mark[0], "spans": [mark[1:]], "state": "added", "note": ""}
        if mark in machine:
            note = _CONFIDENCE[machine[mark].confidence](readers=listed(machine[mark].readers))
            item |= {"state": state[labels.marks.get(mark)], "note": note}
        items.append(item)
    return items


def _disputes(coding: CodingSession) -> list[View]:
    ratified = coding.labels(coding.place).ratified
    return [
        {
            "code": code,
            "spans": dispute.passages,
            "state": {True: "present", False: "absent", None: "open"}[ratified.get(code)],
            "note": t(
                "Present: {present}. Absent: {absent}.",
                present=", ".join(dispute.present),
                absent=", ".join(dispute.absent),
            ),
        }
        for code, dispute in coding.log.disputes.get(coding.place, {}).items()
    ]


def _is_covered(coding: CodingSession, place: Place) -> bool:
    """Harmful passages wait to be asked for. Not for a blind coder: a cover would betray a finding."""
    codes = [
        *(found.code for found in coding.findings.get(place, ())),
        *coding.log.disputes.get(place, ()),
    ]
    known = load_codes()
    if any(code in coding.hidden or (code in known and "hidden" in known[code].traits) for code in codes):
        return True
    eating_disorder = "eating-disorder" in coding.reports[place[0]].safety.kinds
    return eating_disorder and bool(safety.figure_spans(coding.log.turn(place).text))
