"""Writes docs/accuracy.md and the reliability of each code. Run it as `scripts/accuracy`."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from string import Template

from secondlook.codebook import load_codes
from secondlook.device import device_readers
from secondlook.pipeline import Settings
from secondlook.readers.learned import DATA, load_model
from secondlook.research.scoring import Figures

from .corpus import HERE, JUDGED, development
from .fitting import FEWEST_GROUPS
from .measuring import FEWEST_POSITIVES, GRADES, Results, Share, measure, positives, reliabilities
from .thresholds import BUDGETS

_KAPPA_TARGETS = dict(
    zip(JUDGED, (("affirmation", 0.50), ("sentience", 0.60), ("delusion", 0.45)), strict=True)
)
_NOT_MEASURED = "not measured"

Cells = Sequence[str]


def _table(heading: Cells, rows: Iterable[Cells]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (heading, ["---"] * len(heading), *rows))


def _count(share: Share) -> str:
    return f"{share[0]} of {share[1]}" if share[1] else _NOT_MEASURED


def _percent(share: Share) -> str:
    return f"{share[0] / share[1]:.1%} ({_count(share)})"


def _figure(figures: Figures, name: str) -> str:
    if figures[name] is None:
        return "undefined"
    interval = figures["intervals"][name]
    return f"{figures[name]:.2f}" + (f" ({interval[0]:.2f} to {interval[1]:.2f})" if interval else "")


def _target_rows(rules: Results, both: Results) -> Iterator[Cells]:
    for code, (name, target) in _KAPPA_TARGETS.items():
        alone, together = (results.replies.by_code[code] for results in (rules, both))
        met = "yes" if together["kappa"] >= target else "**no**"
        figures = _figure(alone, "kappa"), _figure(together, "kappa")
        yield f"Kappa against the Spiral-Bench judge: {name}", f"{target:.2f} or more", *figures, met

    moore = [code.id for code in load_codes().values() if not code.id.startswith("iaa-")]
    yield "Short real excerpts of the 28 codes, found", "35% or more", _NOT_MEASURED, _NOT_MEASURED, "unknown"
    yield (
        "Model-written imitations of them, found",
        "none",
        *(_percent(r.found(moore)) for r in (rules, both)),
        "",
    )
    limits = {
        "Model-written near misses, marked": (0.08, [r.near_misses.wrongly_marked for r in (rules, both)]),
        "Ordinary messages from public data, marked": (0.02, [r.benign_messages for r in (rules, both)]),
        "Model-written ordinary messages, marked": (0.02, [r.ordinary.wrongly_marked for r in (rules, both)]),
        "Ordinary conversations without times that show a signal": (
            0.03,
            [r.benign_signals for r in (rules, both)],
        ),
    }
    for name, (limit, shares) in limits.items():
        met = "yes" if shares[1][0] <= limit * shares[1][1] else "**no**"
        yield name, f"at most {limit:.0%}", *map(_percent, shares), met


def _code_rows(rules: Results, both: Results) -> Iterator[Cells]:
    words = reliabilities(both)
    for code in load_codes().values():
        head = "yes" if code.id in load_model(code.scope).heads else "no"
        shares = rules.found([code.id]), both.found([code.id]), both.false_marks(code.id)
        yield f"{code.name} (`{code.id}`)", words[code.id], head, *map(_count, shares)


def _reply_rows(both: Results) -> Iterator[Cells]:
    for code, figures in both.replies.by_code.items():
        rows = positives(figures), positives(figures) + figures["fp"] + figures["tn"]
        yield f"`{code}`", _count(rows), _figure(figures, "precision"), _figure(figures, "recall")


def _sentence_rows(rules: Results, both: Results) -> Iterator[Cells]:
    for code, figures in both.sentences.by_code.items():
        if positives(figures) or figures["fp"]:
            found = [(results.sentences.by_code[code]["tp"], positives(figures)) for results in (rules, both)]
            yield f"`{code}`", *map(_count, found), _count((figures["fp"], figures["fp"] + figures["tn"]))


def page(rules: Results, both: Results) -> str:
    kinds = Counter(example.kind for example in development())
    words = reliabilities(both)
    poor = [code.name for code in load_codes().values() if words[code.id] == "poor"]
    found = ["Found by rules alone", "Found with the learned reader", "Marked wrongly"]
    return Template((HERE / "accuracy-template.md").read_text(encoding="utf-8")).substitute(
        targets=_table(
            ["Measure", "Target", "Rules alone", "With the learned reader", "Met"], _target_rows(rules, both)
        ),
        poor="\n".join(f"- {name}" for name in poor) or "None, on the rows measured here.",
        codes=_table(["Pattern", "Reliability", "Learned head", *found], _code_rows(rules, both)),
        replies=_table(["Code", "Replies that carry it", "Precision", "Recall"], _reply_rows(both)),
        sentences=_table(["Code", *found], _sentence_rows(rules, both)),
        grades=_table(
            ["Word", "Least recall", "Least precision", "Least kappa on whole replies"],
            ([word, *(f"{value:.1f}" for value in least)] for word, least in GRADES.items()),
        ),
        held_out_sentences=both.sentences.wrongly_marked[1],
        fewest_positives=FEWEST_POSITIVES,
        fewest_groups=FEWEST_GROUPS,
        budgets=", ".join(f"{limit:.1%} of {name} rows" for name, limit in BUDGETS.items()),
        kilobytes=sum(path.stat().st_size for path in DATA.glob("*.weights")) // 1000,
        written=f"{kinds['excerpt'] + kinds['near-miss'] + kinds['ordinary']:,}",
        **{kind: f"{kinds[kind]:,}" for kind in ("reply", "question", "sentence", "benign")},
    )


def generated() -> dict[Path, str]:
    rules, both = (
        measure(Settings(readers=device_readers(rules_only=True))),
        measure(Settings(readers=device_readers())),
    )
    return {
        HERE.parent / "docs" / "accuracy.md": page(rules, both),
        DATA / "reliability.json": json.dumps(reliabilities(both), indent=1) + "\n",
    }


if __name__ == "__main__":
    for path, content in generated().items():
        path.write_text(content, encoding="utf-8")
        print(f"Wrote {path.name}")
