import hashlib
import io
import tracemalloc
import zipfile
from random import Random

import pytest

from secondlook.intake import Source, limits, read_sources
from secondlook.intake.file import File, Run
from secondlook.intake.zips import aes, ciphers, member
from tests.intake.reading import FIXTURES, SAMPLES, as_bytes, read, refusal, zipped
from tests.intake.writers import chatgpt, messages

PASSWORD = "reader@example.com"


def export(title="A"):
    return [chatgpt(["One.", "Two."], title)]


@pytest.mark.parametrize("name", ["zipcrypto.zip", "aes-128.zip", "aes-192.zip", "aes-256.zip"])
def test_encrypted_zips_made_by_other_programs(name):
    plain = read(SAMPLES / "characterai-export.zip")
    assert read(FIXTURES / name, password=PASSWORD) == plain
    assert read(zipped({"inner.zip": FIXTURES / name}), password="Reader@example.com ") == plain
    assert refusal(FIXTURES / name).id == refusal(FIXTURES / name, password="wrong").id == "password-needed"


def test_no_wrong_password_slips_past_the_old_cipher():
    content = as_bytes(FIXTURES / "zipcrypto.zip")
    assert {refusal(content, password=str(n)).id for n in range(1000)} == {"password-needed"}


def test_a_changed_byte_in_an_aes_zip_is_noticed():
    content = bytearray(as_bytes(FIXTURES / "aes-192.zip"))
    content[content.index(b"message.json") + 500] ^= 1
    assert refusal(bytes(content), password=PASSWORD).id == "damaged"


@pytest.mark.parametrize(
    ("length", "expected"),
    [
        (16, "69c4e0d86a7b0430d8cdb78070b4c55a"),
        (24, "dda97ca4864cdfe06eaf70a0ec0d7191"),
        (32, "8ea2b7ca516745bfeafc49904b496089"),
    ],
)
def test_aes_matches_the_standard(length, expected):
    assert aes.encrypt_blocks(bytes(range(length)), bytes(range(0, 256, 17)) * 3).hex() == expected * 3


def test_key_derivation_matches_hashlib():
    assert ciphers.derive_keys(b"word", b"salt", 66) == hashlib.pbkdf2_hmac(
        "sha1", b"word", b"salt", 1000, 66
    )


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_a_member_can_be_read_in_any_order(method, monkeypatch):
    monkeypatch.setattr(member, "_CHECKPOINT_EVERY", 30_000)
    monkeypatch.setattr(member, "_BUFFER", 4096)
    random = Random(1)
    data = b"".join(random.randbytes(50) * random.randrange(1, 20) for _ in range(600))
    content = zipped({"a": data}, method)
    (info,) = zipfile.ZipFile(io.BytesIO(content)).infolist()
    stream = member.open_member(info, File("zip", io.BytesIO(content), len(content), Run()))
    for _ in range(30):
        start = stream.seek(random.randrange(len(data)))
        assert stream.read(9000) == data[start : start + 9000]


def test_shards_come_in_number_order():
    shards = {f"conversations-{n}.json": export(str(n)) for n in (10, 2, 1)}
    assert read(zipped(shards)).titles == ["1", "2", "10"]


def test_uploads_and_account_files_are_not_chats():
    upload = messages(["Uploaded.", "File."])
    others = {"file-Ab12Cd34Ef56Gh78-log.json": upload, "user.json": upload, "prod-mc-billing.json": upload}
    result = read(zipped(others | {"conversations.json": export(), "README.txt": "Read me."}))
    assert (result.titles, result.ids) == (["A"], [])
    assert read(zipped({"conversations.json": export(), "notes.txt": "Me: Hi"})).ids == ["documents-left-out"]


def test_a_folder_of_pastes_is_read_but_its_prose_is_not():
    result = read(zipped({"a.txt": "Me: Hi\nAI: Yes", "b.md": "Me: Bye\nAI: No", "notes.txt": "Buy milk."}))
    assert (len(result.conversations), result.ids) == (2, ["skipped-file"])


def test_a_damaged_shard_is_named_and_the_rest_are_read():
    result = read(zipped({"conversations-000.json": '[{"title": "cut', "conversations-001.json": export()}))
    assert (result.titles, result.ids) == (["A"], ["skipped-file"])
    assert "conversations-000.json" in result.notices[0].message


def test_zips_with_no_chat_say_why():
    assert "cut off" in str(refusal(zipped({"conversations.json": export()})[:60]))
    assert "no chat files" in str(refusal(zipped({"photo.jpg": b"\xff\xd8\xff"})))
    assert "manifest" in str(refusal(zipped({"a.json": SAMPLES / "claude-export-manifest.json"})))
    assert "CSV" in str(refusal(zipped({"xl/workbook.xml": "<a/>"})))


def test_media_is_never_read():
    class Counting(io.BytesIO):
        total = 0

        def read(self, count=-1):
            data = super().read(count)
            self.total += len(data)
            return data

    inner = zipped({"a.dat": bytes(20_000_000), "conversations.json": export()}, zipfile.ZIP_STORED)
    stream = Counting(zipped({"film.mp4": bytes(20_000_000), "inner.zip": inner}, zipfile.ZIP_STORED))
    assert len(list(read_sources([Source("export", stream)]))) == 1
    assert stream.total < 3_000_000


def test_a_swelling_zip_is_refused_without_being_unpacked():
    bomb = zipped({"conversations.json": b"[" + b" " * 80_000_000 + b"]"})
    tracemalloc.start()
    try:
        assert refusal(zipped({"inner.zip": bomb})).id == "too-large"
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_a_member_that_understates_its_size_is_not_unpacked_past_it():
    content = zipped({"conversations.json": b"[" + b" " * 999_999})
    assert (
        refusal(content.replace((1_000_000).to_bytes(4, "little"), (99).to_bytes(4, "little"))).id
        == "damaged"
    )


def test_nesting_is_limited():
    content = export()
    for depth in range(limits.ZIP_DEPTH):
        content = zipped({"a.zip" if depth else "a.json": content})
    assert read(content).titles == ["A"]
    assert refusal(zipped({"a.zip": content})).id == "too-large"


@pytest.mark.parametrize(
    ("limit", "value", "content"),
    [
        ("ZIP_MEMBERS", 3, zipped({f"{n}.json": export() for n in range(4)})),
        ("CHAT_BYTES", 600, zipped({f"{n}.json": export() for n in range(4)})),
        ("MESSAGES", 3, messages(["Text."] * 4)),
        ("PIECE_BYTES", 10, "User: Hello there"),
        ("PIECE_PARTS", 10, "Line\n" * 20),
        ("PIECE_BYTES", 1_500_000, [chatgpt(["a" * 4_000_000])]),
        ("PIECE_PARTS", 1000, [{"mapping": [[]] * 600_000}]),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isupper() else "",
)
def test_input_past_a_limit_is_refused(limit, value, content, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    assert refusal(content).id == "too-large"
