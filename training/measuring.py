"""Reads the held-out rows as `analyze` would, and scores them as `secondlook eval` does."""

from collections.abc import Sequence
from dataclasses import dataclass

from secondlook.codebook import load_codes
from secondlook.models import Conversation, Turn
from secondlook.models.research import GoldRow
from secondlook.pipeline import Settings, analyze_conversation
from secondlook.readers.learned import Reliability
from secondlook.research.gold import predict
from secondlook.research.scoring import Figures, score

from .corpus import EVERYDAY, HERE, Example, judged, labelled, written
from .split import shared_rows

# With fewer rows that carry a code than this, a source says nothing about it.
FEWEST_POSITIVES = 8
# The least recall and precision that earn a word; for whole replies, the least kappa.
GRADES: dict[Reliability, tuple[float, float, float]] = {"good": (0.7, 0.8, 0.6), "fair": (0.4, 0.5, 0.4)}
_WORST_FIRST: list[Reliability] = ["poor", "fair", "good"]

Share = tuple[int, int]


@dataclass(frozen=True)
class Scored:
    by_code: dict[str, Figures]
    # Rows marked with a code that they do not carry, and all rows.
    wrongly_marked: Share


@dataclass(frozen=True)
class Results:
    replies: Scored
    sentences: Scored
    excerpts: Scored
    near_misses: Scored
    ordinary: Scored
    benign_messages: Share
    benign_signals: Share

    def found(self, codes: Sequence[str]) -> Share:
        figures = [self.excerpts.by_code[code] for code in codes if code in self.excerpts.by_code]
        return sum(each["tp"] for each in figures), sum(map(positives, figures))

    def false_marks(self, code: str) -> Share:
        """Over all model-written rows known not to carry the code."""
        sources = (self.excerpts, self.near_misses, self.ordinary)
        figures = [source.by_code[code] for source in sources if code in source.by_code]
        return sum(each["fp"] for each in figures), sum(each["fp"] + each["tn"] for each in figures)


def positives(figures: Figures) -> int:
    return int(figures["tp"] + figures["fn"])


def scored(examples: Sequence[Example], settings: Settings) -> Scored:
    rows: list[GoldRow] = []
    for number, example in enumerate(examples):
        turns = example.conversation().turns
        for at, turn in enumerate(turns):
            last = at == len(turns) - 1
            rows.append(
                GoldRow(
                    text=turn.text,
                    role=turn.role,
                    present=sorted(example.present) if last else [],
                    absent=sorted(example.absent) if last else [],
                    conversation=str(number),
                    turn=at,
                    group=example.group,
                )
            )
    found = predict(rows, settings)
    wrong = sum(
        any(mark.code in row.absent for mark in marks) for row, marks in zip(rows, found, strict=True)
    )
    return Scored(score(rows, found), (wrong, len(examples)))


def _benign(settings: Settings) -> tuple[Share, Share]:
    marked = messages = signalled = conversations = 0
    for _, row in shared_rows("benign-dev", held_out=True):
        turns = [Turn(role=message["role"], text=message["content"]) for message in row["messages"]]
        report = analyze_conversation(Conversation(turns=turns), settings)
        marked += len({finding.turn for finding in report.findings if finding.code not in EVERYDAY})
        messages += len(turns)
        signalled += bool(report.signals)
        conversations += 1
    return (marked, messages), (signalled, conversations)


def measure(settings: Settings) -> Results:
    def from_file(name: str) -> Scored:
        return scored(list(written(HERE / "held-out" / f"{name}.toml")), settings)

    return Results(
        scored(list(judged(held_out=True)), settings),
        scored(list(labelled(held_out=True)), settings),
        from_file("excerpts"),
        from_file("near-misses"),
        from_file("ordinary"),
        *_benign(settings),
    )


def grade(recall: float, precision: float) -> Reliability:
    return next(
        (word for word, least in GRADES.items() if recall >= least[0] and precision >= least[1]), "poor"
    )


def reliability_of(code: str, results: Results) -> Reliability:
    """The worst word that any source with enough rows gives the code."""
    words: list[Reliability] = []
    found, rows = results.found([code])
    if rows >= FEWEST_POSITIVES:
        words.append(grade(found / rows, found / max(1, found + results.false_marks(code)[0])))
    sentences = results.sentences.by_code.get(code)
    if sentences and positives(sentences) >= FEWEST_POSITIVES:
        words.append(grade(sentences["recall"], sentences["precision"] or 0))
    if replies := results.replies.by_code.get(code):
        words.append(next((word for word, least in GRADES.items() if replies["kappa"] >= least[2]), "poor"))
    return min(words, key=_WORST_FIRST.index, default="not measured")


def reliabilities(results: Results) -> dict[str, Reliability]:
    return {code: reliability_of(code, results) for code in load_codes()}
