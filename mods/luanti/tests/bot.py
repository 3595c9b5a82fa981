"""A headless player that speaks Luanti's network protocol to a server on this machine.

It joins with an empty password, chats, reads chat and sneaks. It has no physics, so it stays where the
server puts it. It answers only inside poll(), and the server drops it after 30 silent seconds.
"""

from __future__ import annotations

import contextlib
import hashlib
import re
import secrets
import socket
import struct
import time
from dataclasses import dataclass, field
from pathlib import Path

HOST = "127.0.0.1"  # Deliberately not an option.
MAX_CHAT_BYTES = 480  # Keeps a line in one datagram.
RESEND_SECONDS = 0.2
GREETINGS = {
    line.format(command="/magnet menu")
    for path in (Path(__file__).parents[3] / "crates/core/languages").glob("*.txt")
    for line in re.findall(r"^greeting\.\w+ = (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
}

# Transport.
MAGIC = 0x4F457403
FIRST_SEQ = 65500
CONTROL, PLAIN, SPLIT, RELIABLE = range(4)
ACK, SET_PEER_ID, PING, DISCONNECT = range(4)

# Commands to the server.
INIT, INIT2, PLAYER_POS, SAY, READY = 0x02, 0x11, 0x23, 0x32, 0x43
REGISTER, SRP_A, SRP_PROOF = 0x50, 0x51, 0x52
# Commands from the server.
HELLO, ACCEPTED, DENIED, CHAT, MOVED = 0x02, 0x03, 0x0A, 0x2F, 0x34
MEDIA_LIST, SOUND, SRP_CHALLENGE = 0x3C, 0x3F, 0x60

AUTH_NEW_ACCOUNT = 4
KEY_SNEAK = 1 << 6

# The 2048-bit group of RFC 5054, appendix A.
GENERATOR = 2
PRIME = int(
    "AC6BDB41324A9A9BF166DE5E1389582FAF72B6651987EE07FC3192943DB56050"
    "A37329CBB4A099ED8193E0757767A13DD52312AB4B03310DCD7F48A9DA04FD50"
    "E8083969EDB767B0CF6095179A163AB3661A05FBD5FAAAE82918A9962F0B93B8"
    "55F97993EC975EEAA80D740ADBF4FF747359D041D5C33EA71D281E446B14773B"
    "CA97B43A23FB801676BD207A436C6481F1D2B9078717461A5B9D32E688F87748"
    "544523B524B0D57D5EA77A2775D2ECFA032CFBDBF52FB3786160279004E57AE6"
    "AF874E7303CE53299CCC041C7BC308D82A5698F3A8D0C38271AE35F8E9DBFBB6"
    "94B5C803D89F7AE435DE236D525F54759B65E372FCD68EF20FA7111F9E4AFF73",
    16,
)


def sha(*parts: bytes) -> bytes:
    return hashlib.sha256(b"".join(parts)).digest()


def as_bytes(number: int, width: int = 0) -> bytes:
    return number.to_bytes(width or (number.bit_length() + 7) // 8, "big")


def as_int(data: bytes) -> int:
    return int.from_bytes(data, "big")


def pack_string(data: bytes) -> bytes:
    return struct.pack(">H", len(data)) + data


def take_string(data: bytes, unit: int = 1) -> tuple[bytes, bytes]:
    """Split a length-prefixed string from what follows it. Wide strings have unit 2."""
    end = 2 + as_int(data[:2]) * unit
    return data[2:end], data[end:]


def password_key(name: str, salt: bytes) -> int:
    """SRP's x for an empty password."""
    return as_int(sha(salt, sha(name.lower().encode(), b":")))


def login_proof(name: str, secret: int, salt: bytes, theirs: int) -> bytes:
    """SRP-6a's M, from our secret a and the server's public value B."""
    ours = pow(GENERATOR, secret, PRIME)
    x = password_key(name, salt)
    k = as_int(sha(as_bytes(PRIME), as_bytes(GENERATOR, 256)))
    u = as_int(sha(as_bytes(ours, 256), as_bytes(theirs, 256)))
    shared = pow(theirs - k * pow(GENERATOR, x, PRIME), secret + u * x, PRIME)
    group = as_bytes(as_int(sha(as_bytes(PRIME))) ^ as_int(sha(as_bytes(GENERATOR))), 32)
    return sha(group, sha(name.encode()), salt, as_bytes(ours), as_bytes(theirs), sha(as_bytes(shared)))


@dataclass
class Channel:
    """One of the three ordered streams of a connection."""

    next_out: int = FIRST_SEQ
    next_in: int = FIRST_SEQ
    unacked: dict[int, bytes] = field(default_factory=dict)
    early: dict[int, bytes] = field(default_factory=dict)
    pieces: dict[int, dict[int, bytes]] = field(default_factory=dict)


class Bot:
    """One player on its own UDP socket."""

    def __init__(self, port: int, name: str) -> None:
        self.name = name
        self.chat: list[str] = []  # Lines received, with colour and translation escapes.
        self.greetings: list[str] = []  # Lootstone's line on joining, which is kept out of `chat`.
        self.sounds: list[str] = []
        self.position: tuple[float, ...] | None = None  # In nodes, set by the server.
        self.error: str | None = None
        self._keys = 0
        self._peer_id = 0
        self._greeted = False
        self._next_resend = 0.0
        self._secret = secrets.randbits(256)
        self._channels = [Channel() for _ in range(3)]
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.bind((HOST, 0))
        self._socket.connect((HOST, port))
        self._socket.setblocking(False)
        self._send_reliable(0, bytes([PLAIN, 0, 0]))  # Asks for a peer id.

    @property
    def joined(self) -> bool:
        return self.position is not None and self.error is None

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._next_resend

    def say(self, line: str) -> None:
        """Send a chat line or a /command."""
        text = line.encode("utf-16-be")
        if len(text) > MAX_CHAT_BYTES:
            raise ValueError(f"a chat line holds at most {MAX_CHAT_BYTES // 2} characters")
        self._command(0, SAY, struct.pack(">H", len(text) // 2) + text)

    def sneak(self, held: bool) -> None:
        """Hold or release the sneak key. It stays so until the next call."""
        self._keys = KEY_SNEAK if held else 0
        self._report_state()

    def fileno(self) -> int:
        return self._socket.fileno()

    def close(self) -> None:
        self._send(0, bytes([CONTROL, DISCONNECT]))
        self._socket.close()

    def poll(self) -> None:
        """Handle waiting datagrams, then repeat whatever is still unanswered."""
        for _ in range(256):  # Bounded, so that one bot cannot starve the others.
            try:
                datagram = self._socket.recv(65536)
            except (BlockingIOError, ConnectionRefusedError):
                break
            if len(datagram) > 7 and as_int(datagram[:4]) == MAGIC and datagram[6] < 3:
                self._on_packet(datagram[6], datagram[7:])
        if self.is_due:
            self._next_resend = time.monotonic() + RESEND_SECONDS
            self._send(0, bytes([CONTROL, PING]))
            for number, channel in enumerate(self._channels):
                for packet in channel.unacked.values():
                    self._send(number, packet)
            if self._peer_id and not self._greeted:
                versions = struct.pack(">BHHH", 29, 0, 37, 41)
                hello = versions + pack_string(self.name.encode())
                self._send(1, struct.pack(">BH", PLAIN, INIT) + hello)

    def _fail(self, reason: str) -> None:
        self.error = self.error or reason

    def _send(self, number: int, packet: bytes) -> None:
        # A server may run its mods before it listens.
        with contextlib.suppress(ConnectionRefusedError):
            self._socket.send(struct.pack(">IHB", MAGIC, self._peer_id, number) + packet)

    def _send_reliable(self, number: int, inner: bytes) -> None:
        channel = self._channels[number]
        packet = struct.pack(">BH", RELIABLE, channel.next_out) + inner
        channel.unacked[channel.next_out] = packet
        channel.next_out = (channel.next_out + 1) % 65536
        self._send(number, packet)

    def _command(self, number: int, command: int, body: bytes) -> None:
        self._send_reliable(number, struct.pack(">BH", PLAIN, command) + body)

    def _report_state(self) -> None:
        if self.position is not None:
            where = struct.pack(">3i", *(round(axis * 1000) for axis in self.position))
            at_rest = bytes(20)  # Speed, pitch and yaw.
            keys_fov_range = struct.pack(">IBB", self._keys, 100, 2)
            self._command(0, PLAYER_POS, where + at_rest + keys_fov_range)

    def _on_packet(self, number: int, packet: bytes) -> None:
        channel = self._channels[number]
        kind, body = packet[0], packet[1:]
        if kind == RELIABLE:
            seq = as_int(body[:2])
            if (seq - channel.next_in) % 65536 < 32768:  # Not a repeat.
                channel.early[seq] = body[2:]
            while channel.next_in in channel.early:
                self._on_packet(number, channel.early.pop(channel.next_in))
                channel.next_in = (channel.next_in + 1) % 65536
            self._send(number, struct.pack(">BBH", CONTROL, ACK, seq))
        elif kind == SPLIT:
            key, total, index = struct.unpack_from(">HHH", body)
            pieces = channel.pieces.setdefault(key, {})
            pieces[index] = body[6:]
            if len(pieces) == total:
                del channel.pieces[key]
                self._on_command(b"".join(pieces[i] for i in range(total)))
        elif kind == PLAIN:
            self._on_command(body)
        elif body[0] == ACK:
            channel.unacked.pop(as_int(body[1:3]), None)
        elif body[0] == SET_PEER_ID:
            self._peer_id = as_int(body[1:3])
            self._next_resend = 0.0
        elif body[0] == DISCONNECT:
            self._fail("the server closed the connection")

    def _on_command(self, message: bytes) -> None:
        command, body = as_int(message[:2]), message[2:]
        if command == HELLO and not self._greeted:
            self._greeted = True
            if as_int(body[5:9]) & AUTH_NEW_ACCOUNT:
                salt = secrets.token_bytes(16)
                verifier = as_bytes(pow(GENERATOR, password_key(self.name, salt), PRIME))
                self._command(1, REGISTER, pack_string(salt) + pack_string(verifier) + b"\x01")
            else:
                public = as_bytes(pow(GENERATOR, self._secret, PRIME))
                self._command(1, SRP_A, pack_string(public) + b"\x01")
        elif command == SRP_CHALLENGE:
            salt, rest = take_string(body)
            proof = login_proof(self.name, self._secret, salt, as_int(take_string(rest)[0]))
            self._command(1, SRP_PROOF, pack_string(proof))
        elif command == ACCEPTED:
            # A real client that is set to English names no language.
            self._command(1, INIT2, pack_string(b""))
        elif command == MEDIA_LIST:
            version = bytes([5, 6, 1, 0]) + pack_string(b"5.6.1-bot")
            self._command(1, READY, version + struct.pack(">H", 6))
        elif command == MOVED:
            self.position = tuple(axis / 10 for axis in struct.unpack_from(">3f", body))
            self._report_state()
        elif command == CHAT:
            _sender, rest = take_string(body[2:], 2)
            line = take_string(rest, 2)[0].decode("utf-16-be", "replace")
            (self.greetings if line in GREETINGS else self.chat).append(line)
        elif command == SOUND:
            self.sounds.append(take_string(body[4:])[0].decode())
        elif command == DENIED:
            reason = take_string(body[1:])[0].decode(errors="replace")
            self._fail(f"denied with code {body[0]} {reason}".strip())
