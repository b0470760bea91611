"""A blocking host on pyftdi, written from docs/protocol.md alone to test that the page is enough.

usage: protocol_host.py LINK URL SETTING KEY_HEX < plain > cipher

LINK is uart, spi, jtag or fifo. SETTING is the baud rate for uart, IDLE,SELECTED in hex for spi,
IDLE in hex for jtag, and - for fifo. The output is the input under AES-128 in ECB mode, then
four blocks of keystream from the all-zero counter.
"""

import secrets
import struct
import sys
import zlib
from contextlib import closing

from pyftdi.ftdi import Ftdi
from pyftdi.usbtools import UsbToolsError

REQUEST_SYNC, REPLY_SYNC, FILLER = b"\xa5", b"\x5a", b"\xff"
IDENTIFY, KEY, WIPE, STATES, KEYSTREAM = 1, 2, 3, 4, 5
BAD_CRC, NO_KEY = 1, 2
MAGIC, VERSION, BOARD_IDS, KEY_SIZE_MASK = b"AESF", 1, range(12), 0b11
BLOCK, ROUND_KEY_BYTES, WIPE_BYTES, LONGEST_REQUEST = 16, 176, 512, 4116
SAFE_BLOCKS, KEYSTREAM_BLOCKS, TRAILING_FILLER, ATTEMPTS = 30, 4, 16, 16

# Time is counted in polls: one that finds the link idle lasts at least one period of the latency timer.
LATENCY_MS, QUIET_POLLS, DEADLINE_POLLS, DRAIN_POLLS, POLL_BYTES = 1, 100, 300, 1000, 256

MPSSE_SETUP, DIVISOR = bytes.fromhex("8a978d85 86"), {"spi": 0, "jtag": 1}
SHIFT_BYTES, SEND_NOW, BAD_COMMAND, BAD_COMMAND_ECHO = b"\x39", b"\x87", b"\xaa", b"\xfa\xaa"
JTAG_RESET, SELECT_ER1 = bytes.fromhex("4b051f"), bytes.fromhex("4b0303 1b0632 4b0203")
ENTER_SHIFT_DR, LEAVE_SHIFT_DR = bytes.fromhex("4b0201"), bytes.fromhex("4b0203")
EEPROM_MODE_MASK, EEPROM_245_FIFO = 0x0F, 1

KNOWN_KEY = bytes.fromhex("2b7e151628aed2a6abf7158809cf4f3c")
KNOWN_PLAIN = bytes.fromhex("6bc1bee22e409f96e93d7e117393172a")
KNOWN_CIPHER = bytes.fromhex("3ad77bb40d7a3660a89ecaf32466ef97")


def require(condition: bool, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def crc(data: bytes) -> bytes:
    return struct.pack("<I", zlib.crc32(data))


def expand_key(key: bytes) -> bytes:
    """Return the AES-128 round keys of FIPS 197 section 5.2."""

    def double(x: int) -> int:  # in GF(2^8)
        return x << 1 ^ (0x11B if x & 0x80 else 0)

    powers = [1]  # of 3, which generates the field, so the inverse of 3^i is 3^-i
    while len(powers) < 255:
        powers.append(powers[-1] ^ double(powers[-1]))

    def sbox(x: int) -> int:
        inverse = powers[-powers.index(x)] if x else 0
        spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4
        return (spread ^ spread >> 8 ^ 0x63) & 0xFF  # folding the high byte turns shifts into rotations

    schedule, round_constant = bytearray(key), 1
    while len(schedule) < ROUND_KEY_BYTES:
        word = schedule[-4:]
        if len(schedule) % BLOCK == 0:
            word = bytearray(map(sbox, word[1:] + word[:1]))
            word[0] ^= round_constant
            round_constant = double(round_constant)
        schedule += bytes(a ^ b for a, b in zip(word, schedule[-BLOCK:]))
    return bytes(schedule)


class Link:
    """The byte stream to the board and back."""

    def __init__(self, chip: Ftdi, kind: str, setting: str) -> None:
        self.chip, self.kind, self.clocked = chip, kind, kind in DIVISOR
        self.buffer_size = min(chip.fifo_sizes)
        chip.set_bitmode(0, Ftdi.BitMode.RESET)
        chip.set_latency_timer(LATENCY_MS)
        chip.purge_buffers()
        if kind == "uart":
            chip.set_line_property(8, 1, "N")
            chip.set_flowctrl("")
            chip.set_baudrate(int(setting))
        elif kind == "fifo":
            mode = chip.read_eeprom(0, 2)[0] & EEPROM_MODE_MASK
            require(mode == EEPROM_245_FIFO, "the chip's EEPROM does not say 245 FIFO")
            chip.set_bitmode(0xFF, Ftdi.BitMode.SYNCFF)
        else:
            pins = [bytes.fromhex(part) for part in setting.split(",")]
            require(list(map(len, pins)) == ([3, 3] if kind == "spi" else [3]), f"bad SETTING for {kind}")
            idle, selected = pins[0], pins[-1]
            self.enter, self.leave = (selected, idle) if kind == "spi" else (ENTER_SHIFT_DR, LEAVE_SHIFT_DR)
            chip.set_bitmode(0, Ftdi.BitMode.MPSSE)
            chip.write_data(MPSSE_SETUP + struct.pack("<H", DIVISOR[kind]) + idle + BAD_COMMAND + SEND_NOW)
            answer = b""
            for _ in range(DEADLINE_POLLS):
                answer += chip.read_data(self.buffer_size)
                if answer.endswith(BAD_COMMAND_ECHO):
                    return
            raise ValueError("the chip did not enter MPSSE mode")

    def send(self, data: bytes) -> bytes:
        """Send at most a buffer of bytes. Return those that a clocked link brings back for them."""
        if not self.clocked:
            self.chip.write_data(data)
            return b""
        length = struct.pack("<H", len(data) - 1)
        self.chip.write_data(self.enter + SHIFT_BYTES + length + data + self.leave + SEND_NOW)
        answer = self.chip.read_data_bytes(len(data), attempt=DEADLINE_POLLS)
        require(len(answer) == len(data), "the chip did not finish a burst")
        return bytes(answer)

    def poll(self) -> bytes:
        """Return what the board has to say. After a burst the read finds nothing, and only passes time."""
        answer = self.send(FILLER * POLL_BYTES) if self.clocked else b""
        return answer + self.chip.read_data(self.buffer_size)

    def drain(self) -> None:
        """Discard until the link is quiet. Noise may prevent that, so the wait is bounded."""
        quiet = 0
        for _ in range(DRAIN_POLLS):
            quiet = 0 if self.poll().strip(FILLER if self.clocked else b"") else quiet + 1
            if quiet == QUIET_POLLS:
                return

    def clear(self) -> None:
        """Leave the board between frames, whatever it was doing."""
        if self.kind == "jtag":
            self.chip.write_data(JTAG_RESET + SELECT_ER1)
        for sent in range(0, LONGEST_REQUEST, self.buffer_size):
            self.drain()
            self.send(FILLER * min(self.buffer_size, LONGEST_REQUEST - sent))
        self.drain()


class Board:
    """Requests and their replies, one at a time."""

    def __init__(self, link: Link) -> None:
        self.link, self.round_keys = link, b""
        self.request_id, self.key_id = secrets.randbits(32), secrets.randbits(32)

    def attempt(self, op: int, payload: bytes, reply_blocks: int) -> tuple[int | None, bytes]:
        """Return the reply's status and payload. The status is None if the reply is lost or damaged."""
        self.request_id = (self.request_id + 1) % 2**32
        key_id = 0 if op in (IDENTIFY, WIPE) else self.key_id
        fields = struct.pack("<BHII", op, max(reply_blocks - 1, 0), self.request_id, key_id)
        header, reply_header = REQUEST_SYNC + fields, REPLY_SYNC + fields
        request = header + crc(header) + payload + crc(header + payload)
        received = self.link.send(request + FILLER * TRAILING_FILLER)
        tail = struct.Struct(f"<{reply_blocks * BLOCK}sB4s")
        for _ in range(DEADLINE_POLLS):
            received += self.link.poll()
            # Only one header will do, so this search tests `check` and both ids, and skips stale replies.
            _, _, rest = received.partition(reply_header + crc(reply_header))
            if len(rest) >= tail.size:
                answer, status, reply_crc = tail.unpack_from(rest)
                return (status, answer) if reply_crc == crc(reply_header + answer + bytes([status])) else (None, b"")
        self.link.clear()
        return None, b""

    def request(self, op: int, payload: bytes = b"", reply_blocks: int = 0) -> bytes:
        for _ in range(ATTEMPTS):
            status, answer = self.attempt(op, payload, reply_blocks)
            if status == 0:
                return answer
            if status == NO_KEY and op in (STATES, KEYSTREAM):
                self.request(KEY, self.round_keys)
            else:
                require(status in (None, BAD_CRC, BAD_CRC | NO_KEY), f"operation {op} gave status {status}")
        raise ValueError(f"operation {op} failed {ATTEMPTS} times in a row: the link is broken")

    def load_key(self, key: bytes) -> None:
        self.key_id, self.round_keys = (self.key_id + 1) % 2**32, expand_key(key)
        self.request(KEY, self.round_keys)


def session(board: Board, key: bytes, plain: bytes) -> bytes:
    """Steps 2 to 7 of "A session"."""
    board.link.clear()
    magic, version, board_id, _width, options = struct.unpack_from("<4sBBBB", board.request(IDENTIFY, reply_blocks=1))
    require((magic, version) == (MAGIC, VERSION), f"the board does not speak aesflow protocol {VERSION}")
    require(board_id in BOARD_IDS, f"unknown board id {board_id}")
    require(options & KEY_SIZE_MASK == 0, "the bitstream is not for 128-bit keys")
    print(f"AESF board {board_id}", file=sys.stderr)
    board.request(WIPE, bytes(WIPE_BYTES))
    try:
        board.load_key(KNOWN_KEY)
        require(board.request(STATES, KNOWN_PLAIN, 1) == KNOWN_CIPHER, "the board failed the known-answer test")
        board.load_key(key)
        pieces = [plain[at : at + SAFE_BLOCKS * BLOCK] for at in range(0, len(plain), SAFE_BLOCKS * BLOCK)]
        cipher = b"".join(board.request(STATES, piece, len(piece) // BLOCK) for piece in pieces)
        return cipher + board.request(KEYSTREAM, bytes(BLOCK), KEYSTREAM_BLOCKS)
    except BaseException:
        board.link.clear()  # a request may have been cut short
        raise
    finally:
        board.request(WIPE, bytes(WIPE_BYTES))


def main() -> None:
    if len(sys.argv) != 5 or sys.argv[1] not in ("uart", "spi", "jtag", "fifo"):
        sys.exit(__doc__)
    kind, url, setting, key_hex = sys.argv[1:]
    try:
        key = bytes.fromhex(key_hex)
        require(len(key) == BLOCK, "KEY_HEX must be 32 hex digits")
        plain = sys.stdin.buffer.read()
        require(len(plain) % BLOCK == 0, "the input must be whole blocks of 16 bytes")
        with closing(Ftdi.create_from_url(url)) as chip:  # closing sets bit mode 0, as fifo asks
            sys.stdout.buffer.write(session(Board(Link(chip, kind, setting)), key, plain))
    except (OSError, ValueError, UsbToolsError) as error:
        sys.exit(f"protocol_host: {error}")


if __name__ == "__main__":
    main()
