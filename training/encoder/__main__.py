"""Trains the encoder and writes it into the package. A run that was stopped goes on from its checkpoint."""

import json
from argparse import ArgumentParser
from pathlib import Path

import torch
from tokenizers import Tokenizer

from secondlook.backends.onnx import ENCODER, OnnxRuntime
from secondlook.readers.learned.heads import DATA

from ..dataset import development
from ..dataset.inputs import hash_of, own_inputs, shared_inputs
from .export import export
from .fit import fit, pools
from .model import Encoder
from .thresholds import choose_heads, validation_scores
from .vocabulary import PIECES, cut_vocabulary


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--checkpoints", type=Path, default=Path("build/training"))
    parser.add_argument("--start", type=Path, help="a checkpoint to start from, in place of the base model")
    args = parser.parse_args()
    inputs = own_inputs() | shared_inputs()
    args.checkpoints.mkdir(parents=True, exist_ok=True)
    ENCODER.mkdir(exist_ok=True)
    torch.manual_seed(0)

    passages = (
        *development.labelled(),
        *development.written(),
        *development.ordinary(),
        *development.judged(),
    )
    if args.start:
        # Its vocabulary is the one that the package holds.
        model = Encoder(range(PIECES))
        model.load_state_dict(torch.load(args.start)["model"])
    else:
        model = Encoder(cut_vocabulary((each.turn.text for each in passages), ENCODER / "tokenizer.json"))
    tokenizer = Tokenizer.from_file(str(ENCODER / "tokenizer.json"))
    checkpoint = args.checkpoints / f"{inputs['labels']}-{inputs['written']}-{args.epochs}.pt"
    fit(model, tokenizer, pools(), args.epochs, checkpoint)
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


if __name__ == "__main__":
    main()
