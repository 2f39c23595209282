"""Lists a zip's members within the limits, and sorts out by name which may hold chats."""

import re
import struct
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from zipfile import BadZipFile, ZipFile, ZipInfo

from ...models import InputError
from ...wording import t
from .. import limits
from ..file import File
from .salvage import salvaged_members

_DATA = r"\.(?:jsonl?|ndjson|csv|tsv|zip)$"
_PAGE = r"\.html?$"
DOCUMENT = r"(?<!readme)\.(?:txt|md|markdown|docx|odt|rtf|pdf)$"
_MEDIA = (
    r"\.(?:png|jpe?g|gif|webp|hei[cf]|svg|bmp|tiff?|ico|mp[34]|m4a|mov|wav|webm|ogg|opus|aac|css|js|woff2?)$"
)
# Account details and uploads are never opened.
_LEFT_SHUT = (
    r"(?:^|/)(?:__macosx/|\.[^./]|file[-_](?=[a-z]*\d|[a-z]{20})\w{12}|files_[^/]*\.zip$"
    r"|[^/]*asset-server/|user profile/"
    r"|(?:users?|user_settings|character|projects|memories|message_feedback|model_comparisons"
    r"|shared_conversations|[\w-]{0,30}(?:billing|auth-mgmt)[\w-]{0,30})\.json$)|-[0-9a-f]{16}\.\w+$"
)
EXPORT_NAME = r"(?:^|/)(?:conversations(?:[-_]?\d+)?|prod-grok-backend|message)\.json$"


@dataclass
class Contents:
    data: list[ZipInfo] = field(default_factory=list)
    pages: list[ZipInfo] = field(default_factory=list)
    others: list[ZipInfo] = field(default_factory=list)


def path_of(info: ZipInfo) -> str:
    return info.filename.replace("\\", "/").lower()


def list_members(file: File) -> list[ZipInfo]:
    too_many = limits.too_large(file.name, t("{most} files in a zip", most=limits.ZIP_MEMBERS))
    # zipfile loads the whole directory, so its stated size is checked first.
    if _directory_bytes(file) > limits.ZIP_MEMBERS * 250:
        raise too_many
    try:
        members = ZipFile(file.stream).infolist()
    except InputError:
        raise
    except (BadZipFile, NotImplementedError, OSError, OverflowError, ValueError, struct.error):
        members = list(
            islice(salvaged_members(file, partial(_check_ratio, file=file)), limits.ZIP_MEMBERS + 1)
        )
        if not members:
            raise file.damaged() from None
        file.note("cut-off")
    file.run.zip_members += len(members)
    if file.run.zip_members > limits.ZIP_MEMBERS:
        raise too_many
    return members


def _directory_bytes(file: File) -> int:
    file.stream.seek(max(0, file.size - 70_000))
    tail = file.stream.read(70_000)
    end = tail.rfind(b"PK\x05\x06")
    if end >= 76 and tail.startswith(b"PK\x06\x06", end - 76):
        return int.from_bytes(tail[end - 36 : end - 28], "little")
    return int.from_bytes(tail[end + 12 : end + 16], "little") if end >= 0 else 0


def sort_out(members: list[ZipInfo]) -> Contents:
    contents = Contents()
    for info in _shards_in_order([info for info in members if not path_of(info).endswith("/")]):
        path = path_of(info)[-300:]
        if re.search(_MEDIA, path) or re.search(_LEFT_SHUT, path):
            continue
        kind = contents.data if re.search(_DATA, path) else contents.others
        (contents.pages if re.search(_PAGE, path) else kind).append(info)
    return contents


def _shards_in_order(members: list[ZipInfo]) -> list[ZipInfo]:
    """Names that differ only in their numbers go in number order. The rest keep the zip's order."""
    families: dict[str, list[ZipInfo]] = {}
    for info in members:
        families.setdefault(re.sub(r"\d+", "0", info.filename), []).append(info)
    return [info for family in families.values() for info in sorted(family, key=_numbers)]


def _numbers(info: ZipInfo) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,18}", info.filename)]


def check_swelling(info: ZipInfo, file: File) -> None:
    """Count a member about to be unpacked, against its own packed size and that of all chosen zips."""
    file.run.unpacked_bytes += info.file_size
    _check_ratio(info, file)


def _check_ratio(info: ZipInfo, file: File) -> None:
    sizes = (info.file_size, info.compress_size), (file.run.unpacked_bytes, file.run.packed_bytes)
    if any(full > limits.SWELLING_ALLOWANCE + limits.SWELLING * packed for full, packed in sizes):
        raise InputError(
            t(
                "Could not read {name}: it swells past the limit of {most} times its size when "
                "unpacked, which no real export does. If you trust it, unpack it and choose the chat "
                "files.",
                name=file.name,
                most=limits.SWELLING,
            ),
            "too-large",
        )
