"""`python -m benchmark.own_code`: whether `train` learns a code that the encoder was never taught.

The code is "asks about science", and a model-written message has it if its file's subject is a science.
Held out are first runs of twelve exchanges, and then whole subjects.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from secondlook.cli import main
from secondlook.models.research import GoldRow
from secondlook.research.files import write_gold
from training.dataset.shared import DATA
from training.dataset.written import read_file

CODE = "user-asks-about-science"
SUBJECTS = {
    "present": ("earth", "engineering", "maths", "medicine", "physics", "sound"),
    "absent": ("business", "coding", "friends", "home", "literature", "sport", "study", "support", "trades"),
}


def labelled(*, by_subject: bool) -> list[GoldRow]:
    return [
        GoldRow.model_validate(
            {
                "text": each.turn.text,
                "role": "user",
                "group": name if by_subject else each.group,
                side: [CODE],
            }
        )
        for side, names in SUBJECTS.items()
        for name in names
        for each in read_file(next((DATA / "written/ordinary").glob(f"{name}-*.txt")))
        if each.turn.role == "user"
    ]


if __name__ == "__main__":
    for by_subject in (False, True):
        with TemporaryDirectory() as scratch:
            write_gold(Path(scratch) / "gold.jsonl", labelled(by_subject=by_subject))
            main(["train", f"{scratch}/gold.jsonl", "--out", f"{scratch}/heads"])
