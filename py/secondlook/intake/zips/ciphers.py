"""The two ways that zips are encrypted. Each wraps a function that reads a member's bytes at an offset."""

import hmac
import struct
import zlib
from collections.abc import Callable
from zipfile import BadZipFile, ZipInfo

from .aes import apply_counter_mode, xor

ReadAt = Callable[[int, int], bytes]

_CRC = [zlib.crc32(bytes([byte]), 0xFFFFFFFF) ^ 0xFFFFFFFF for byte in range(256)]
_AES_FIELD = b"\x01\x99\x07\x00"
_SIGNATURE_BYTES = 10


class WrongPasswordError(Exception):
    pass


class ZipCrypto:
    """The original cipher. It only runs forwards, so going back means starting again."""

    def __init__(self, read_at: ReadAt, info: ZipInfo, password: bytes, check_byte: int) -> None:
        self._read_at, self._password = read_at, password
        self.method, self.has_checksum = info.compress_type, True
        if self._restart()[-1:] != bytes([check_byte]):
            raise WrongPasswordError

    def _restart(self) -> bytes:
        self._keys, self._position = (0x12345678, 0x23456789, 0x34567890), 0
        self._run(self._password, decrypt=False)
        return self._run(self._read_at(0, 12))

    def _run(self, data: bytes, decrypt: bool = True) -> bytes:
        first, second, third = self._keys
        crc, plain = _CRC, bytearray()
        for byte in data:
            if decrypt:
                low = third & 0xFFFF | 2
                byte ^= (low * (low ^ 1)) >> 8 & 0xFF
            first = first >> 8 ^ crc[first & 0xFF ^ byte]
            second = ((second + (first & 0xFF)) * 134775813 + 1) & 0xFFFFFFFF
            third = third >> 8 ^ crc[third & 0xFF ^ second >> 24]
            plain.append(byte)
        self._keys = first, second, third
        return bytes(plain)

    def read_at(self, offset: int, count: int) -> bytes:
        if offset < self._position:
            self._restart()
        while self._position < offset and self.read_at(self._position, min(count, offset - self._position)):
            pass
        data = self._run(self._read_at(12 + self._position, count))
        self._position += len(data)
        return data


class WinZipAes:
    def __init__(self, read_at: ReadAt, info: ZipInfo, password: bytes) -> None:
        version, strength, self.method = struct.unpack_from("<H2xBH", info.extra.partition(_AES_FIELD)[2])
        if strength not in (1, 2, 3):
            raise BadZipFile
        length = 8 + 8 * strength
        self.has_checksum = version == 1
        self._read_at, self._start = read_at, length // 2 + 2
        self._size = info.compress_size - self._start - _SIGNATURE_BYTES
        header = read_at(0, self._start)
        keys = derive_keys(password, header[:-2], 2 * length + 2)
        if keys[-2:] != header[-2:]:
            raise WrongPasswordError
        self._key = keys[:length]
        self._signature, self._signed = hmac.new(keys[length:-2], digestmod="sha1"), 0

    def read_at(self, offset: int, count: int) -> bytes:
        data = self._read_at(self._start + offset, max(0, min(count, self._size - offset)))
        if offset <= self._signed < offset + len(data):
            self._signature.update(data[self._signed - offset :])
            self._signed = offset + len(data)
            if self._signed == self._size:
                self._check_signature()
        return apply_counter_mode(self._key, data, offset) if data else b""

    def _check_signature(self) -> None:
        if self._signature.digest()[:_SIGNATURE_BYTES] != self._read_at(
            self._start + self._size, _SIGNATURE_BYTES
        ):
            raise BadZipFile


def derive_keys(password: bytes, salt: bytes, length: int) -> bytes:
    """PBKDF2 with WinZip's settings. Pyodide's hashlib lacks it."""
    keyed = hmac.new(password, digestmod="sha1")
    keys = b""
    while len(keys) < length:
        link, block = salt + (len(keys) // 20 + 1).to_bytes(4), bytes(20)
        for _ in range(1000):
            step = keyed.copy()
            step.update(link)
            link = step.digest()
            block = xor(block, link)
        keys += block
    return keys[:length]
