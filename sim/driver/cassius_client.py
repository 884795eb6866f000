"""A client for a Cassius core, in the wire protocol of docs/hardware/protocol.md. It needs only Python 3.8.

On a serial port, with pyserial:

    core = Client(serial.Serial("/dev/ttyUSB1", 1_000_000, timeout=10))
    print(core.search("6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1", depth=2).best_move)

Where you move the bytes yourself, as in cocotb or with a DMA:

    request = search(fen, depth=2)
    send(request.encode(tag=1))
    result = request.decode(receive_one_frame(), tag=1)
"""

import random
import re
import struct
import zlib
from typing import Callable, List, NamedTuple, Optional

MATE = 32000
MAX_STATIC_SCORE = 30000
INFINITE = 32767
STATUSES = ("done", "aborted", "node limit", "running", "unsupported", "invalid")
CAPABILITIES = ("moves", "evaluate", "perft", "search", "query", "load", "lines")

_END, _ESCAPE = b"\xc0", b"\xdb"
_KINDS = " pnbrqk"
_RESULT = struct.Struct("<hHQQQ")
_REPLY_BIT = 0x80


class CassiusError(Exception):
    """The core refused a request, or its reply was damaged or did not come."""


class Hello(NamedTuple):
    protocol: int
    hash: str
    capabilities: List[str]
    cores: int
    buffer: int
    max_depth: int


class Result(NamedTuple):
    status: str
    #: Centipawns for the side to move, or near MATE.
    score: int
    best_move: Optional[str]
    #: For perft, the leaves.
    nodes: int
    cycles: int

    @property
    def mate(self) -> Optional[int]:
        """Moves to a mate, negative when being mated."""
        if not MAX_STATIC_SCORE < abs(self.score) <= MATE:
            return None
        moves = (MATE - abs(self.score) + 1) // 2
        return moves if self.score > 0 else -moves


class Request(NamedTuple):
    kind: int
    payload: bytes
    #: Makes the answer from a reply's status and payload.
    read: Callable

    def encode(self, tag: int = 0, epoch: int = 0) -> bytes:
        """The bytes for the wire."""
        body = bytes([self.kind, tag, epoch]) + self.payload
        body += struct.pack("<I", zlib.crc32(body))
        return _END + body.replace(_ESCAPE, b"\xdb\xdd").replace(_END, b"\xdb\xdc") + _END

    def is_answered_by(self, frame: bytes, tag: int = 0, epoch: int = 0) -> bool:
        return _unescaped(frame)[:3] == bytes([self.kind | _REPLY_BIT, tag, epoch])

    def decode(self, frame: bytes, tag: int = 0, epoch: int = 0):
        """The answer in one frame from the wire, with or without its delimiters."""
        body = _unescaped(frame)
        if len(body) < 8 or struct.pack("<I", zlib.crc32(body[:-4])) != body[-4:]:
            raise CassiusError("The reply is damaged.")
        if not self.is_answered_by(frame, tag, epoch):
            raise CassiusError("The reply is to another request.")
        status = STATUSES[body[3]]
        if status in ("unsupported", "invalid"):
            raise CassiusError(f"The core finds the request {status}.")
        return self.read(status, body[4:-4])


def _unescaped(frame: bytes) -> bytes:
    return bytes(frame).strip(_END).replace(b"\xdb\xdc", _END).replace(b"\xdb\xdd", _ESCAPE)


def _move_text(code: int) -> str:
    squares = ("abcdefgh"[square & 7] + str((square >> 3) + 1) for square in (code & 63, code >> 6 & 63))
    return "".join(squares) + _KINDS[code >> 12 & 7].strip()


def _unsoundness(men: str, turn: str, rights: str, passed: str) -> Optional[str]:
    """What the core could not make sense of. `men` has a letter or a blank for each square from a1 on."""
    if men.count("K") != 1 or men.count("k") != 1:
        return "each side needs one king"
    if max(sum(map(str.isupper, men)), sum(map(str.islower, men))) > 16:
        return "a side has more than 16 men"
    if "p" in (men[:8] + men[56:]).lower():
        return "a pawn is on a back rank"
    homes = {"K": (4, 7, "KR"), "Q": (4, 0, "KR"), "k": (60, 63, "kr"), "q": (60, 56, "kr")}
    if any(men[king] + men[rook] != pair for right, (king, rook, pair) in homes.items() if right in rights):
        return "a king or a rook with a right to castle is not at home"
    if passed != "-":
        rank, row, pawn = ("6", 32, "p") if turn == "w" else ("3", 24, "P")
        if passed[1] != rank or men[row + "abcdefgh".index(passed[0])] != pawn:
            return "no pawn has just passed the en-passant square"
    return None


def _job(fen: str) -> bytes:
    fields = re.fullmatch(r"\s*([1-8pnbrqkPNBRQK/]+)\s+([wb])\s+(-|[KQkq]+)\s+(-|[a-h][36])(?:\s+(\d+)(?:\s+\d+)?)?\s*", fen)
    ranks = [re.sub(r"\d", lambda run: " " * int(run[0]), rank) for rank in fields[1].split("/")] if fields else []
    if [len(rank) for rank in ranks] != [8] * 8:
        raise ValueError(f"{fen!r} is not a FEN.")
    men, (turn, rights, passed, clock) = "".join(reversed(ranks)), fields.groups()[1:]
    fault = _unsoundness(men, turn, rights, passed)
    if fault:
        raise ValueError(f"In {fen!r}, {fault}.")
    codes = [_KINDS.index(man.lower()) + 8 * man.islower() for man in men]
    board = bytes(low | high << 4 for low, high in zip(codes[::2], codes[1::2]))
    state = (turn == "b") + sum(2 << place for place, right in enumerate("KQkq") if right in rights)
    file = 0 if passed == "-" else 8 + "abcdefgh".index(passed[0])
    return b"\0" + board + bytes([state, file, min(int(clock or 0), 255)])


def _read_result(status: str, payload: bytes) -> Result:
    score, move, nodes, _, cycles = _RESULT.unpack_from(payload)
    return Result(status, score, _move_text(move) if move else None, nodes, cycles)


def _read_moves(_: str, payload: bytes) -> List[str]:
    codes = [code for (code,) in struct.iter_unpack("<H", payload[: len(payload) & ~1])]
    return [_move_text(code) for code in codes[: codes.index(0)]]


def _read_hello(_: str, payload: bytes) -> Hello:
    protocol, design, bits, cores, buffer, max_depth = struct.unpack_from("<BQIBHB", payload)
    served = [name for place, name in enumerate(CAPABILITIES) if bits >> place & 1]
    return Hello(protocol, f"{design:016x}", served, cores, buffer, max_depth)


def hello() -> Request:
    return Request(0x01, b"", _read_hello)


def moves(fen: str) -> Request:
    """Its answer is a list such as ["e2e4", ...]."""
    return Request(0x10, _job(fen), _read_moves)


def evaluate(fen: str) -> Request:
    return Request(0x11, _job(fen), _read_result)


def perft(fen: str, depth: int) -> Request:
    return Request(0x12, _job(fen) + bytes([depth]), _read_result)


def search(fen: str, depth: int, nodes: int = 0) -> Request:
    """With `nodes`, it stops after so many."""
    return Request(0x13, _job(fen) + struct.pack("<BBhhQB", depth, 0, -INFINITE, INFINITE, nodes, 0), _read_result)


class Client:
    """One request at a time, over a port with `write(bytes)` and a `read(count)` that gives nothing at its time-out."""

    def __init__(self, port):
        self._port = port
        self._tag = 0
        # A new epoch stops whatever an earlier client has left running.
        self._epoch = random.randrange(256)

    def ask(self, request: Request):
        self._tag = (self._tag + 1) % 256
        self._port.write(request.encode(self._tag, self._epoch))
        while True:
            frame = self._next_frame()
            if request.is_answered_by(frame, self._tag, self._epoch):
                return request.decode(frame, self._tag, self._epoch)

    def _next_frame(self) -> bytes:
        frame = b""
        while not frame.endswith(_END):
            byte = self._port.read(1)
            if not byte:
                self._epoch = (self._epoch + 1) % 256
                raise CassiusError("No reply came in time.")
            frame += byte
        return frame

    def hello(self) -> Hello:
        return self.ask(hello())

    def moves(self, fen: str) -> List[str]:
        return self.ask(moves(fen))

    def evaluate(self, fen: str) -> Result:
        return self.ask(evaluate(fen))

    def perft(self, fen: str, depth: int) -> Result:
        return self.ask(perft(fen, depth))

    def search(self, fen: str, depth: int, nodes: int = 0) -> Result:
        return self.ask(search(fen, depth, nodes))
