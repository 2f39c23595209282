"""The readers that run on this machine."""

from .readers import Reader
from .readers.rules import RulesReader


def device_readers(
    *, rules_only: bool = False, second_pass: bool = False, threads: int | None = None, doubts: bool = False
) -> tuple[Reader, ...]:
    """With `second_pass`, a read by rules only still has the encoder look for signs of crisis."""
    if rules_only and not second_pass:
        return (RulesReader(),)
    # Imported here, so that the quick read starts no slower.
    from .backends.onnx import OnnxRuntime
    from .readers.learned import LearnedReader

    return RulesReader(), LearnedReader(OnnxRuntime(threads=threads), signs_only=rules_only, doubts=doubts)
