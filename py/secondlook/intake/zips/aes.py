"""AES in WinZip's counter mode. It only opens the person's own file.

No library serves. PyPI has no WebAssembly wheel of `cryptography` or `pycryptodome`, and `pyaes` is over 30
times slower than this. WebCrypto counts big-endian where WinZip counts little-endian, so it would take one
asynchronous call for each 16 bytes, under a reader that is synchronous.

A round is applied to all blocks at once: byte N of every block forms one string, `bytes.translate` does the
table look-ups and big integers do the XOR. That is dozens of times faster than a loop over blocks.
"""

from functools import cache


def _double(byte: int) -> int:
    return (byte << 1) ^ (0x11B if byte & 0x80 else 0)


def _substitution_box() -> bytes:
    powers = [1]
    for _ in range(254):
        powers.append(powers[-1] ^ _double(powers[-1]))
    box = bytearray([0x63] * 256)
    for exponent, value in enumerate(powers):
        inverse = powers[-exponent]
        spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4
        box[value] ^= (spread ^ spread >> 8) & 0xFF
    return bytes(box)


_BOX = _substitution_box()
# Where each byte of the state comes from when its rows are shifted.
_SHIFTED = [(place + 4 * (place % 4)) % 16 for place in range(16)]


@cache
def _tables(key_byte: int) -> tuple[bytes, bytes]:
    """Adding a key byte and substituting, as one table; and the same, doubled."""
    once = bytes(_BOX[byte ^ key_byte] for byte in range(256))
    return once, bytes(map(_double, once))


def xor(left: bytes, right: bytes) -> bytes:
    return (int.from_bytes(left) ^ int.from_bytes(right)).to_bytes(len(left))


def _round_keys(key: bytes) -> list[bytes]:
    length = len(key) // 4
    words = [key[at : at + 4] for at in range(0, len(key), 4)]
    constant = 1
    for number in range(length, 4 * (length + 7)):
        word = words[-1]
        if number % length == 0:
            word = xor((word[1:] + word[:1]).translate(_BOX), bytes([constant, 0, 0, 0]))
            constant = _double(constant)
        elif length == 8 and number % length == 4:
            word = word.translate(_BOX)
        words.append(xor(word, words[-length]))
    return [b"".join(words[at : at + 4]) for at in range(0, len(words), 4)]


def encrypt_blocks(key: bytes, blocks: bytes) -> bytes:
    *keys, next_to_last, last = _round_keys(key)
    count = len(blocks) // 16
    state = [blocks[place::16] for place in range(16)]
    for round_key in keys:
        once, twice = (
            [int.from_bytes(state[at].translate(_tables(round_key[at])[kind])) for at in _SHIFTED]
            for kind in (0, 1)
        )
        state = []
        for column in range(0, 16, 4):
            total = once[column] ^ once[column + 1] ^ once[column + 2] ^ once[column + 3]
            for row in range(4):
                here, below = column + row, column + (row + 1) % 4
                state.append((total ^ once[here] ^ twice[here] ^ twice[below]).to_bytes(count))
    result = bytearray(len(blocks))
    for place, at in enumerate(_SHIFTED):
        result[place::16] = state[at].translate(xor(_tables(next_to_last[at])[0], bytes([last[place]]) * 256))
    return bytes(result)


def apply_counter_mode(key: bytes, data: bytes, offset: int) -> bytes:
    """Encrypt or decrypt the data that stands at `offset` in its stream."""
    numbers = range(offset // 16 + 1, (offset + len(data) + 15) // 16 + 1)
    counters = b"".join([number.to_bytes(16, "little") for number in numbers])
    return xor(data, encrypt_blocks(key, counters)[offset % 16 :][: len(data)])
