"""A folder with a JSON Lines file for each UTC day. Joined in order, they are a full export."""

import json
import mmap
import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from pathlib import Path

from filelock import FileLock

from lazarus.logs import chain
from lazarus.logs.chain import Record
from lazarus.logs.shipping.destination import DeliveryError


@dataclass(frozen=True)
class DatedFiles:
    folder: Path

    def __str__(self) -> str:
        return str(self.folder)

    @property
    def address(self) -> str:
        return str(self)

    def send(self, records: Sequence[Record]) -> None:
        """Append the records that the folder lacks, so that even a crash repeats none."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            with FileLock(self.folder / ".lock"):
                self._append(self._lacking(records))
        except OSError as error:
            raise DeliveryError(f"Cannot write to {self}: {error.strerror}") from error

    def _lacking(self, records: Sequence[Record]) -> list[Record]:
        last = next(filter(None, map(_last_record, reversed(self._files()))), None)
        if last is None:
            return list(records)
        if any(
            r["sequence"] == last["sequence"] and r["hash"] != last["hash"] for r in records
        ) or (last["sequence"] > records[-1]["sequence"] and not self._holds(records[-1])):
            raise DeliveryError(
                f"{self} holds another trail, or more of this one than was restored. "
                "Keep it, and ship to a new folder."
            )
        return [record for record in records if record["sequence"] > last["sequence"]]

    def _holds(self, record: Record) -> bool:
        line = _line(record)
        for path in self._files():
            if path.name >= _file_name(record):
                with path.open("rb") as lines:
                    if line in lines:
                        return True
        return False

    def _append(self, records: Sequence[Record]) -> None:
        # Requests that straddle midnight are stored out of time order. Never going back a day
        # keeps the files in the chain's order.
        newest = max((path.name for path in self._files()), default="")
        names = list(accumulate(map(_file_name, records), max, initial=newest))[1:]
        for name, group in groupby(zip(names, records, strict=True), key=lambda pair: pair[0]):
            with (self.folder / name).open("ab") as file:
                file.writelines(_line(record) for _, record in group)
                file.flush()
                os.fsync(file.fileno())

    def _files(self) -> list[Path]:
        return sorted(self.folder.glob("audit-????-??-??.jsonl"))


def _file_name(record: Record) -> str:
    return f"audit-{record['time'][:10]}.jsonl"


def _line(record: Record) -> bytes:
    return f"{chain.canonical(record)}\n".encode()


def _last_record(path: Path) -> Record | None:
    """The file's last whole line, after dropping any half line that a crash left."""
    size = path.stat().st_size
    if not size:
        return None
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        end = content.rfind(b"\n") + 1
        line = content[content.rfind(b"\n", 0, max(end - 1, 0)) + 1 : end]
    if end < size:
        os.truncate(path, end)
    try:
        return json.loads(line) if line else None
    except ValueError as error:
        raise DeliveryError(f"The last line of {path} is not an audit record.") from error
