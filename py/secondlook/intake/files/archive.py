"""A zip: an export, a folder zipped again, or a DOCX or ODT document. Only chat members are unpacked."""

import re
from collections.abc import Iterator
from posixpath import dirname, splitext
from zipfile import ZipInfo

from ...models import Conversation, InputError
from ...wording import t
from .. import limits
from ..decoding import decode_head
from ..file import File, with_advice
from ..registry import STOPS_THE_RUN, counted, read_file
from ..zips.contents import DOCUMENT, EXPORT_NAME, check_swelling, list_members, path_of, sort_out
from ..zips.member import open_member

# A large member, or one of very many, is unpacked only if its start shows one of these.
_SIGNS_OF_CHAT = (
    r'(?i)"(?:mapping|chat_messages|responses|safeHtmlItem|raw_content|is_user|is_human|nature|role|messages'
    r'|data_visible|sender|from|mes)"\s*:|"header"\s*:\s*"[^"]*Gemini|\A[^{]{0,999}?[,;\t]"?(?:message(?:content)?|text|content)\b'
)
_SIGNS_OF_EXPORT_PAGE = r"jsonData\s*=|mdl-typography--title[\"']?>[^<]{0,40}(?:Gemini|Bard)"
_SMALL, _FEW = 1_000_000, 100


def read(file: File) -> Iterator[Conversation]:
    if file.depth >= limits.ZIP_DEPTH:
        raise limits.too_large(file.name, t("{most} zips inside one another", most=limits.ZIP_DEPTH))
    file.run.packed_bytes += 0 if file.depth else file.size
    members = list_members(file)
    by_path = {path_of(info): info for info in members}
    if body := by_path.get("word/document.xml") or ("mimetype" in by_path and by_path.get("content.xml")):
        from . import office

        check_swelling(body, file)
        return counted(office.read(open_member(body, file), body.file_size, file), file)
    if "xl/workbook.xml" in by_path:
        raise file.no_chat(t("It is an Excel workbook. Save the sheet as CSV and bring that."))
    return _Archive(file).read(members)


class _Archive:
    def __init__(self, file: File) -> None:
        self._file = file
        self._with_chats: list[str] = []
        self._damaged: list[InputError] = []
        self._chatless: list[InputError] = []

    def read(self, members: list[ZipInfo]) -> Iterator[Conversation]:
        contents = sort_out(members)
        few = len(contents.data) <= _FEW
        yield from self._read_exports([info for info in contents.data if self._may_hold_chats(info, few)])
        twins = {splitext(path)[0] for path in self._with_chats}
        twins |= {f"{dirname(path)}/chat".lstrip("/") for path in self._with_chats}
        pages = [info for info in contents.pages if splitext(path_of(info))[0] not in twins]
        exported = [info for info in pages if self._starts_with(_SIGNS_OF_EXPORT_PAGE, info)]
        yield from self._read_exports(exported)
        if self._with_chats:
            left = [info for info in contents.others if re.search(DOCUMENT, path_of(info))]
            self._file.note("documents-left-out", len(left))
        else:
            documents = ([] if exported else pages) + contents.others
            alone = len(documents) == 1 and not contents.data and re.search(DOCUMENT, path_of(documents[0]))
            for info in documents:
                check_swelling(info, self._file)
                yield from self._read_member(info, needs_labels=not alone)
        if not self._with_chats:
            raise self._refusal()
        self._file.remarks.refused_members += self._damaged

    def _may_hold_chats(self, info: ZipInfo, few: bool) -> bool:
        path = path_of(info)
        if (few and info.file_size < _SMALL) or path.endswith(".zip") or re.search(EXPORT_NAME, path):
            return True
        return self._starts_with(_SIGNS_OF_CHAT, info)

    def _starts_with(self, signs: str, info: ZipInfo) -> bool:
        try:
            return bool(re.search(signs, decode_head(self._open(info).head()) or ""))
        except InputError as error:
            self._refuse(error, info)
            return False

    def _read_exports(self, members: list[ZipInfo]) -> Iterator[Conversation]:
        # All sizes are checked before the first member is read, so that a refusal comes at once.
        for info in members:
            check_swelling(info, self._file)
        self._file.check_chat_bytes(sum(m.file_size for m in members if not path_of(m).endswith(".zip")))
        for info in members:
            yield from self._read_member(info, needs_labels=True)

    def _open(self, info: ZipInfo, needs_labels: bool = True) -> File:
        return self._file.member(info.filename, open_member(info, self._file), info.file_size, needs_labels)

    def _read_member(self, info: ZipInfo, needs_labels: bool) -> Iterator[Conversation]:
        before = self._file.run.messages
        try:
            member = self._open(info, needs_labels)
            yield from read_file(member)
        except InputError as error:
            self._refuse(error, info)
            if self._file.run.messages == before:
                return
        else:
            self._file.remarks.counts += member.remarks.counts
            self._file.remarks.worded += member.remarks.worded
            self._damaged += member.remarks.refused_members
        self._with_chats.append(path_of(info))

    def _refuse(self, error: InputError, info: ZipInfo) -> None:
        if error.id in STOPS_THE_RUN:
            raise error
        path = path_of(info)
        # Exports are full of files that hold no chat. Only those that should have held one are mentioned.
        worth_saying = error.id == "damaged" or re.search(rf"{EXPORT_NAME}|{DOCUMENT}", path)
        # A copy, since the error's traceback holds the member's buffers.
        (self._damaged if worth_saying else self._chatless).append(InputError(str(error), error.id))

    def _refusal(self) -> InputError:
        if self._file.remarks.counts["cut-off"]:
            return self._file.damaged()
        if self._damaged or len(self._chatless) == 1:
            return (self._damaged or self._chatless)[0]
        return self._file.no_chat(with_advice(t("It is a zip with no chat files in it.")))
