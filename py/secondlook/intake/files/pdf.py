"""A PDF with text in it. Page headers are removed and wrapped lines are joined again."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import BinaryIO

from pypdf import PageObject, PdfReader

from ...models import Conversation, InputError
from ...wording import t, tn
from .. import limits
from ..file import File, needs_recognition
from ..pastes import read_text
from ..roles import plain_role

# pypdf's warnings can quote the document.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)

_BROWSER_MARGIN = (
    r"(?:https?|file|about):\S+ \d+/\d+|[\d./-]{6,10},? \d\d?:\d\d(?:\s?[AP]M)? [^:]*"
    r"|(?i:page \d+(?: of \d+)?)"
)
_LABEL = r"\W{0,3}(\w[\w .'’-]{0,40}?)(?: said\b| responded:|\s?:|$)"
_LIST_ITEM = r"[-*•#>] |\d\d?[.)] "
# Drawing instructions are parsed slowly, and a page of text has far fewer than this.
_PAGE_BYTES = 5 * limits.MB
_PICTURE_PAGE_BYTES = 100_000
_SAMPLED_PAGES = 7


def read(file: File) -> Iterator[Conversation]:
    if file.size > limits.CHAT_BYTES:
        raise limits.too_large(file.name, t("{size} MB for a PDF", size=limits.CHAT_BYTES // limits.MB))
    try:
        pages = _pages(file)
    except (InputError, MemoryError):
        raise
    except Exception:
        # On a broken file pypdf raises errors of every kind.
        raise file.damaged(t("It is damaged or locked. Print it to a new PDF, or paste its text.")) from None
    if not any(pages):
        raise file.no_chat(needs_recognition(t("It is a PDF with no text, probably scanned.")))
    file.note("pages-without-text", sum(not page for page in pages))
    text = _unwrapped(list(_without_margins(pages)))
    file.count_chat_bytes(len(text))
    yield from read_text(text, file, "PDF")


def is_scan(stream: BinaryIO, password: str | None) -> bool:
    """Whether most pages are pictures, with no more text than a scanner's or a browser's margins add."""
    try:
        reader = PdfReader(stream)
        if reader.is_encrypted and not (reader.decrypt("") or reader.decrypt(password or "")):
            return False
        sample = reader.pages[:: max(1, len(reader.pages) // _SAMPLED_PAGES)]
        return len(reader.pages) <= limits.PICTURES and 2 * sum(map(_is_picture, sample)) > len(sample)
    except Exception:
        # `read` says what is wrong with it.
        return False


def _is_picture(page: PageObject) -> bool:
    contents = page.get_contents()
    drawing = contents.get_data() if contents is not None else b""
    if len(drawing) > _PICTURE_PAGE_BYTES or not re.search(rb"\s(?:Do|BI)\b", drawing):
        return False
    lines = [line for line in page.extract_text().splitlines() if not re.fullmatch(_BROWSER_MARGIN, line)]
    return len("".join(lines)) < 40


def _pages(file: File) -> list[list[str]]:
    reader = PdfReader(file.stream)
    if reader.is_encrypted and not (reader.decrypt("") or reader.decrypt(file.run.password or "")):
        raise InputError(t("The right password is needed to open {name}.", name=file.name), "password-needed")
    if len(reader.pages) > limits.PDF_PAGES:
        raise limits.too_large(file.name, tn("{count} page", "{count} pages", count=limits.PDF_PAGES))
    pages = []
    allowance = _PAGE_BYTES + 40 * file.size
    for page in reader.pages:
        contents = page.get_contents()
        size = len(contents.get_data()) if contents is not None else 0
        allowance -= size
        if size > _PAGE_BYTES or allowance < 0:
            raise limits.too_large(file.name, t("what a PDF's pages may unpack to"))
        text = re.sub(
            "[ﬀ-ﬆ]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), page.extract_text()
        )
        pages.append([" ".join(line.split()) for line in text.strip().splitlines()])
    return pages


def _without_margins(pages: list[list[str]]) -> Iterator[str]:
    """Drop what a browser prints in the margins, and any line that most pages open or close with."""
    edges = Counter(shape for page in pages for shape in {_shape(line) for line in page[:1] + page[-2:]})
    for page in pages:
        for number, line in enumerate(page):
            repeated = edges[_shape(line)] >= max(2, len(pages) * 0.8) and _is_running_line(line, len(pages))
            at_edge = number == 0 or number >= len(page) - 2
            if not (at_edge and (repeated or re.fullmatch(_BROWSER_MARGIN, line))):
                yield line


def _shape(line: str) -> str:
    return re.sub(r"\d+", "0", line)


def _is_running_line(line: str, pages: int) -> bool:
    """Labels, short replies and the full lines of a looping chatbot can end up at the same edge by chance."""
    is_number = not re.search(r"[^\W\d]", line)
    is_heading = len(line) <= 80 and not line.endswith(tuple(".?!:")) and ": " not in line
    return is_number or (pages > 2 and is_heading and not _starts_message(line))


def _starts_message(line: str) -> bool:
    label = re.match(_LABEL, line)
    return bool(label and (plain_role(label[1]) or (label[0] != label[1] and label[1].istitle())))


def _unwrapped(lines: list[str]) -> str:
    """A line that fills the page's width and ends mid-sentence runs on into the next."""
    width = max(60, sorted(map(len, lines))[len(lines) * 19 // 20]) if lines else 0
    pieces = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        runs_on = (
            len(line) > width * 0.7
            and following
            and (line[-1] not in ".?!:" or following[0].islower())
            and not (_starts_message(following) or re.match(_LIST_ITEM, following))
        )
        pieces.append(line + ("\n" if not runs_on else "" if re.search(r"\w-$", line) else " "))
    return "".join(pieces)
