"""Trains the encoder and writes it into the package. A run that was stopped goes on from its checkpoints."""

import json
from argparse import ArgumentParser
from pathlib import Path

import torch
from tokenizers import Tokenizer

from secondlook.backends.onnx import ENCODER, OnnxRuntime
from secondlook.readers.learned.heads import DATA

from ..dataset import development
from ..dataset.inputs import hash_of, own_inputs, shared_inputs
from .batches import pools
from .export import export
from .model import Encoder
from .restore import restored
from .student import train
from .teacher import teachers_hints
from .thresholds import choose_heads, validation_scores
from .vocabulary import cut_vocabulary


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--checkpoints", type=Path, default=Path("build/training"))
    parser.add_argument("--afresh", action="store_true", help="start from the base model")
    args = parser.parse_args()
    inputs = own_inputs() | shared_inputs()
    checkpoints = args.checkpoints / f"{inputs['labels']}-{inputs['written']}"
    checkpoints.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)

    model = _base_model() if args.afresh else restored(ENCODER)
    tokenizer = Tokenizer.from_file(str(ENCODER / "tokenizer.json"))
    checkpoint = checkpoints / f"{'afresh' if args.afresh else 'onward'}-{args.epochs}.pt"
    train(model, tokenizer, pools(), teachers_hints(checkpoints), args.epochs, checkpoint)
    export(model, ENCODER)

    heads = choose_heads(validation_scores(OnnxRuntime()))
    stored = {
        "version": hash_of(ENCODER.iterdir()),
        "inputs": inputs,
        "heads": {
            role: {label: head._asdict() for label, head in own.items()} for role, own in heads.items()
        },
    }
    (DATA / "heads.json").write_text(json.dumps(stored, indent=1) + "\n")


def _base_model() -> Encoder:
    passages = (
        *development.labelled(),
        *development.written(),
        *development.ordinary(),
        *development.judged(),
    )
    ENCODER.mkdir(exist_ok=True)
    return Encoder(cut_vocabulary((each.turn.text for each in passages), ENCODER / "tokenizer.json"))


if __name__ == "__main__":
    main()
