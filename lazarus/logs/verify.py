"""Finding and locating damage to the audit trail, in the store or in a full export."""

import hmac
import itertools
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from sqlalchemy import Row

from lazarus.errors import InputError, StoreError
from lazarus.logs import chain
from lazarus.logs.chain import Record
from lazarus.logs.trail import AuditTrail
from lazarus.values.base import Frozen

DamageKind = Literal["edited", "deleted", "reordered", "cut_off", "bad_signature", "unsigned"]
_MOST_LISTED = 100


class Damage(Frozen):
    kind: DamageKind
    #: The first record that it touches.
    sequence: int
    message: str


class Verdict(Frozen):
    intact: bool
    records: int
    #: The hash of the last record, which stands for the whole trail.
    head: str
    #: The last record under a good signature; 0 if there is none, or no key to check it with.
    signed_through: int
    #: In the chain's order, and no more than the first hundred.
    damage: tuple[Damage, ...]
    #: What could not be checked.
    notes: tuple[str, ...]


@dataclass(frozen=True)
class _Entry:
    """A row of the store or a line of an export. `record` is None if it fails its own hash."""

    record: Record | None
    hash: str | None
    row: Row[Any] | None = None


def verify_store(trail: AuditTrail, checkpoints: Sequence[Record] = ()) -> Verdict:
    """Check the whole trail, against its own copies of checkpoints and any others given."""
    # Read first: a checkpoint is copied only once its records are there to be read.
    kept = _checkpoints_in(trail.checkpoint_file) if trail.checkpoint_file.exists() else ()
    inspection = _Inspection(trail.key, itertools.chain(kept, checkpoints))
    return inspection.of(map(_entry_of_row, trail.rows()))


def verify_export(
    lines: Iterable[bytes], key: str | None = None, checkpoints: Sequence[Record] = ()
) -> Verdict:
    """Check JSON Lines that hold the trail from its first record on."""
    entries = (_entry_of_line(line) for line in lines if line.strip())
    verdict = _Inspection(key, checkpoints).of(entries)
    # A failed export leaves an empty file, which must not pass for a sound one.
    if verdict.intact and not verdict.records:
        raise InputError("The export holds no audit record.")
    return verdict


def require_unaltered(records: Iterable[Record]) -> None:
    if altered := chain.altered(records):
        raise StoreError(
            f"Record {altered[0]} does not match its hash. Run `lazarus audit verify`."
        )


def read_checkpoints(path: Path) -> list[Record]:
    """The checkpoints in a file of JSON Lines: `audit checkpoint`'s output, or any export."""
    return list(_checkpoints_in(path))


def _checkpoints_in(path: Path) -> Iterator[Record]:
    """Read lazily, since the store's own file has a line for every request."""
    try:
        with path.open("rb") as lines:
            records = (_entry_of_line(line).record for line in lines if b'"signature"' in line)
            yield from (r for r in records if r and r["event"] == chain.CHECKPOINT)
    except OSError as error:
        raise InputError(f"Cannot read the checkpoints in {path}: {error.strerror}") from error


class _Inspection:
    """One pass along the chain. It reports each fault once, and carries on past it."""

    def __init__(self, key: str | None, checkpoints: Iterable[Record]) -> None:
        self._key = key
        self._damage: list[Damage] = []
        self._notes: list[str] = []
        self._gaps: list[range] = []
        self._strays: set[int] = set()
        self._sequence = self._count = self._last_signed = self._last_checkpoint = 0
        #: None after a damaged record, when the next link can tell nothing more.
        self._head: str | None = chain.GENESIS
        #: The `previous` hash that each kept checkpoint vouches for, by its own sequence. The
        #: earliest counts: a second at the same place was signed after the tail was cut.
        signed = [
            (str(c["time"]), c["sequence"], c["previous"]) for c in checkpoints if self._signed(c)
        ]
        signed.sort(key=lambda checkpoint: checkpoint[0], reverse=True)
        self._vouched = {sequence: previous for _, sequence, previous in signed}
        self._diverged = False

    def of(self, entries: Iterable[_Entry]) -> Verdict:
        for entry in entries:
            self._count += 1
            self._step(entry)
        self._report_gaps()
        self._report_end()
        damage = sorted(self._damage, key=lambda fault: fault.sequence)
        return Verdict(
            intact=not damage,
            records=self._count,
            head=self._head or "",
            signed_through=self._last_signed,
            damage=tuple(damage[:_MOST_LISTED]),
            notes=tuple(self._notes[:_MOST_LISTED]),
        )

    def _step(self, entry: _Entry) -> None:
        record, row = entry.record, entry.row
        claimed = record["sequence"] if record else self._sequence + 1
        sequence = row.sequence if row else claimed
        if sequence <= self._sequence:
            self._strays.add(sequence)
            self._found("reordered", sequence, f"stands after record {self._sequence}")
            return
        if sequence > self._sequence + 1:
            self._gaps.append(range(self._sequence + 1, sequence))
            self._head = None
        previous, self._sequence, self._head = self._head, sequence, None
        if record is None:
            line = "" if row else f" (line {self._count})"
            self._found("edited", sequence, f"does not match its hash{line}")
        elif claimed != sequence:
            self._strays.add(claimed)
            self._found("reordered", claimed, f"was moved to place {sequence}")
        else:
            self._head = entry.hash
            self._check(record, row, previous)

    def _check(self, record: Record, row: Row[Any] | None, previous: str | None) -> None:
        sequence = record["sequence"]
        if row and (changed := [c for c in chain.INDEXED if getattr(row, c) != record[c]]):
            self._found("edited", sequence, f"has an altered column: {', '.join(changed)}")
        if previous not in (None, record["previous"]):
            self._found("edited", max(sequence - 1, 1), "was rewritten: the chain breaks there")
        if self._vouched.get(sequence, record["previous"]) != record["previous"]:
            self._diverge(sequence)
        if record["event"] == chain.CHECKPOINT:
            self._check_checkpoint(record)

    def _diverge(self, sequence: int) -> None:
        if not self._diverged:
            self._diverged = True
            first = max((s for s in self._vouched if s < sequence), default=0) + 1
            span = _span(range(first, sequence + 1))
            self._report("edited", first, f"{span}: not what a kept checkpoint signed.")

    def _check_checkpoint(self, record: Record) -> None:
        sequence = record["sequence"]
        if self._signed(record) and self._key:
            self._last_signed = sequence
            if keyless := range(self._last_checkpoint + 1, sequence - record["written"]):
                self._notes.append(f"{_span(keyless)}: written without the key, signed later.")
        self._last_checkpoint = sequence

    def _signed(self, checkpoint: Record) -> bool:
        """Without the key, a checkpoint is taken on trust, as any hash kept elsewhere would be."""
        if self._key is None:
            return True
        given = str(checkpoint.get("signature")).encode(errors="replace")
        if hmac.compare_digest(given, chain.signature(checkpoint, self._key).encode()):
            return True
        message = "is a checkpoint that this key did not sign"
        self._found("bad_signature", checkpoint["sequence"], message)
        return False

    def _report_gaps(self) -> None:
        for gap in self._gaps:
            start = gap.start
            for stop in (*sorted(s for s in self._strays if s in gap), gap.stop):
                if missing := range(start, stop):
                    self._report("deleted", start, f"{_span(missing)}: missing.")
                start = stop + 1

    def _report_end(self) -> None:
        if lost := range(self._sequence + 1, max(self._vouched, default=0) + 1):
            self._report("cut_off", lost.start, f"{_span(lost)}: cut off; a checkpoint signed it.")
        elif self._key and (tail := range(self._last_checkpoint + 1, self._sequence + 1)):
            cause = "the end was cut off or rewritten, or was written without the key"
            self._report("unsigned", tail.start, f"{_span(tail)}: not signed; {cause}.")
        if self._key is None:
            self._notes.append("No key is set, so a chain that was hashed afresh would pass.")
        if not self._vouched:
            self._notes.append("With no checkpoint to hold it against, a cut-off tail would pass.")

    def _found(self, kind: DamageKind, sequence: int, predicate: str) -> None:
        self._report(kind, sequence, f"Record {sequence} {predicate}.")

    def _report(self, kind: DamageKind, sequence: int, message: str) -> None:
        self._damage.append(Damage(kind=kind, sequence=sequence, message=message))


def _span(records: range) -> str:
    first, last = records.start, records.stop - 1
    return f"Record {first}" if first == last else f"Records {first} to {last}"


def _entry_of_row(row: Row[Any]) -> _Entry:
    sound = isinstance(row.body, str) and chain.digest(row.body) == row.hash
    return _Entry(_parse(row.body) if sound else None, row.hash, row)


def _entry_of_line(line: bytes) -> _Entry:
    record = _parse(line)
    claimed = record.pop("hash", None) if record else None
    sound = record is not None and chain.digest(chain.canonical(record)) == claimed
    return _Entry(record if sound else None, claimed)


def _parse(text: str | bytes) -> Record | None:
    try:
        record = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError):
        return None
    whole = isinstance(record, dict) and record.keys() >= {*chain.INDEXED, "previous"}
    return record if whole and type(record["sequence"]) is int else None


def _without_repeats(pairs: list[tuple[str, Any]]) -> Record:
    """A repeated field would show one value to a person and another to the hash."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("a field is repeated")
    return fields
