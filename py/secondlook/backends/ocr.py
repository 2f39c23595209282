"""Recognises the text in pictures and scans with RapidOCR. js/ocr/ does the same in the page."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from math import sqrt
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO
from warnings import catch_warnings

from .. import memory
from ..intake import Source, limits
from ..intake.screenshots import (
    Picture,
    Pixels,
    Recognised,
    Unreadable,
    Word,
    kinds_of,
    measure,
    slices,
    with_recognised,
)

if TYPE_CHECKING:
    from PIL.Image import Image

# The engine is no more exact on more than this, and much slower.
_MOST_PIXELS = 2_000_000
_PAGE_WIDTH = 1600
_MEGABYTES = 700


def recognised(
    sources: Sequence[Source], password: str | None, show: Callable[[float], None] = lambda fraction: None
) -> Sequence[Source]:
    """The sources, with their pictures read. Without the `ocr` extra, intake refuses those and says why."""
    if not (find_spec("rapidocr") and find_spec("pypdfium2")):
        return sources
    found = {number: Recognised(kind) for number, kind in kinds_of(sources, password).items()}
    for done, (number, file) in enumerate(found.items()):
        stream = sources[number].stream
        stream.seek(0)
        try:
            for share, page in _scan(stream, password) if file.kind == "scan" else [(1, _opened(stream))]:
                file.pictures += _recognise(page, on_paper=file.kind == "scan")
                show((done + share) / len(found))
        except Unreadable as error:
            file.fault = error.fault
    return with_recognised(sources, found)


def _opened(stream: BinaryIO) -> "Image":
    from PIL import Image, ImageOps

    try:
        # Our own limit is lower than the one that Pillow warns of.
        with catch_warnings(action="ignore"):
            image = Image.open(stream)
        if image.width * image.height > limits.PICTURE_PIXELS:
            raise Unreadable("too-large")
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Unreadable("too-large") from None
    except (OSError, SyntaxError, ValueError):
        raise Unreadable("damaged") from None
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)


def _scan(stream: BinaryIO, password: str | None) -> Iterator[tuple[float, "Image"]]:
    """Each page, with the share of the document that it completes."""
    from pypdfium2 import PdfDocument, PdfiumError

    try:
        with PdfDocument(stream.read(), password) as document:
            for number, page in enumerate(document, 1):
                width, height = page.get_size()
                scale = min(_PAGE_WIDTH / width, sqrt(limits.PICTURE_PIXELS / (width * height)))
                yield number / len(document), page.render(scale=scale).to_pil()
    except PdfiumError:
        raise Unreadable("damaged") from None


def _recognise(image: "Image", *, on_paper: bool) -> Iterator[Picture]:
    for top, bottom in slices(*image.size):
        part = image.crop((0, top, image.width, bottom)).convert("RGBA")
        if (shrink := sqrt(_MOST_PIXELS / (part.width * part.height))) < 1:
            part = part.resize((max(1, round(part.width * shrink)), max(1, round(part.height * shrink))))
        yield measure(find_words(part), Pixels(*part.size, part.tobytes()), on_paper=on_paper)


def find_words(image: "Image") -> list[Word]:
    # The engine enlarges the short side, so a sliver would fill the memory. It holds no line of text anyway.
    if min(image.size) < max(16, max(image.size) / 40):
        return []
    found = _engine()(image.convert("RGB"))
    if not getattr(found, "txts", None):
        return []
    words = []
    for text, corners, score in zip(found.txts, found.boxes, found.scores, strict=True):
        left, top, right, bottom = map(int, (*corners.min(axis=0), *corners.max(axis=0)))
        words.append(Word(text, left, top, right, bottom, float(score)))
    return words


@cache
def _engine() -> Any:
    memory.require(_MEGABYTES)
    import onnxruntime
    import rapidocr

    onnxruntime.disable_telemetry_events()
    # Given no path, RapidOCR downloads a model that it finds missing or changed.
    models = Path(rapidocr.__file__).with_name("models")
    return rapidocr.RapidOCR(
        params={
            "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
            "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
            "Det.limit_type": "max",
            "Det.limit_side_len": 1280,
            "Global.use_cls": False,
            "Global.log_level": "critical",
            # Doubtful lines too, since the crisis rules see them all.
            "Global.text_score": 0.1,
        }
    )
