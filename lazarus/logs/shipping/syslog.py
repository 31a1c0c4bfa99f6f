"""Syslog collectors: RFC 5424 messages over RELP, or over plain TCP. UDP cannot acknowledge."""

import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import BinaryIO, ClassVar

from lazarus.logs import chain
from lazarus.logs.chain import Record
from lazarus.logs.shipping.destination import TIMEOUT_SECONDS, DeliveryError, time_limited

#: Facility 13, "log audit", at severity 6, "informational".
_PRIORITY = 13 * 8 + 6
#: rsyslog silently cuts a message at 8,096 bytes unless told otherwise; the header needs room.
_LONGEST_PART = 7600
_RELP_OFFER = b"relp_version=0\nrelp_software=lazarus\ncommands=syslog"


def messages(record: Record) -> Iterator[bytes]:
    """The record as one message whose MSGID is its sequence, or as parts `SEQUENCE:2/3`."""
    body = chain.canonical(record)
    starts = range(0, len(body), _LONGEST_PART)
    for number, start in enumerate(starts, 1):
        label = f"{record['sequence']}" + (f":{number}/{len(starts)}" if len(starts) > 1 else "")
        header = f"<{_PRIORITY}>1 {record['time']} {socket.gethostname()} lazarus - {label} -"
        yield f"{header} {body[start : start + _LONGEST_PART]}".encode()


@dataclass(frozen=True)
class _SyslogCollector:
    scheme: ClassVar[str]
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.scheme}://{self.host}:{self.port}"

    @property
    def address(self) -> str:
        return str(self)

    @contextmanager
    def _connection(self) -> Iterator[socket.socket]:
        try:
            connection = socket.create_connection((self.host, self.port), TIMEOUT_SECONDS)
            with connection, time_limited(connection):
                yield connection
        except OSError as error:
            raise DeliveryError(f"{self} did not take the records: {error}") from error


class TcpCollector(_SyslogCollector):
    """Octet-counted frames (RFC 6587). Its only acknowledgement is an orderly close."""

    scheme = "syslog"

    def send(self, records: Sequence[Record]) -> None:
        frames = (b"%d %b" % (len(m), m) for record in records for m in messages(record))
        with self._connection() as connection:
            connection.sendall(b"".join(frames))
            connection.shutdown(socket.SHUT_WR)
            # A collector that stops with some of this unread resets the connection instead.
            if connection.recv(1):
                raise ConnectionError("it answered, which a syslog collector never does")


class RelpCollector(_SyslogCollector):
    """rsyslog's Reliable Event Logging Protocol, in which each message is acknowledged."""

    scheme = "relp"

    def send(self, records: Sequence[Record]) -> None:
        batch = [message for record in records for message in messages(record)]
        with self._connection() as connection, connection.makefile("rb") as replies:
            connection.sendall(_frame(1, b"open", _RELP_OFFER))
            _await_acknowledgement(replies)
            connection.sendall(b"".join(_frame(n, b"syslog", m) for n, m in enumerate(batch, 2)))
            for _ in batch:
                _await_acknowledgement(replies)
            connection.sendall(b"%d close 0\n" % (len(batch) + 2))
            replies.readline(64)


def _frame(number: int, command: bytes, data: bytes) -> bytes:
    return b"%d %b %d %b\n" % (number, command, len(data), data)


def _await_acknowledgement(replies: BinaryIO) -> None:
    line = replies.readline(1024)
    match line.split(b" ", 3):
        case [_, b"rsp", length, data] if length.isdigit() and data.startswith(b"200"):
            replies.read(max(int(length) + 1 - len(data), 0))  # a reply may run over more lines
        case _:
            raise ConnectionError(f"it replied {line[:80]!r}" if line else "it hung up")
