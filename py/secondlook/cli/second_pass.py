"""`--second-pass`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..models import InputError, Report
from ..wording import t
from .progress import progress_bar

if TYPE_CHECKING:
    from ..safety.classifier.tokens import Tokenizer

_BATCH = 256


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--second-pass",
        action="store_true",
        help=t("also run the crisis classifier (needs the second-pass extra; downloads 23 MB once)"),
    )


def apply(report: Report, args: Namespace) -> None:
    if not args.second_pass:
        return
    from ..safety.classifier.reading import SecondPass

    tokenizer, encode = load_encoder()
    reading = SecondPass(report.conversations, tokenizer)
    with progress_bar(t("Second pass")) as show:
        while batch := reading.next_batch(_BATCH):
            reading.take([encode(ids) for ids in batch])
            show(reading.read / reading.total)


def load_encoder() -> tuple["Tokenizer", Callable[[list[int]], list[float]]]:
    """The tokeniser, and a function from token ids to the mean of their vectors."""
    from ..safety.classifier.tokens import Tokenizer
    from ..site.second_pass import model_folder

    try:
        import numpy
        import onnxruntime
    except ImportError:
        raise InputError(t("--second-pass needs an extra: pip install '.[second-pass]'")) from None
    onnxruntime.disable_telemetry_events()
    folder = model_folder()
    options = onnxruntime.SessionOptions()
    # Inputs are short, and idle threads spin.
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(folder / "model_quantized.onnx", options, ["CPUExecutionProvider"])

    # One input at a time: the model scales by its whole batch, so neighbours would change the result.
    def encode(ids: list[int]) -> list[float]:
        row = numpy.array([ids], dtype=numpy.int64)
        inputs = {"input_ids": row, "attention_mask": row * 0 + 1, "token_type_ids": row * 0}
        return list(session.run(None, inputs)[0][0].mean(axis=0).tolist())

    return Tokenizer((folder / "vocab.txt").read_text(encoding="utf-8")), encode
