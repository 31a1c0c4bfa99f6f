"""What differs between two recordings, the worst changes first."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from benchmarks.net.records import Record

#: In the order in which they are shown.
KINDS = (
    "right to wrong",
    "undecided to wrong",
    "wrong and now verified",
    "right to undecided",
    "right and no longer verified",
    "gone",
    "changed",
    "new",
    "wrong to undecided",
    "undecided to right",
    "wrong to right",
)
_LONGEST_SHOWN = 240


class Change(NamedTuple):
    kind: str
    #: The later record, or the earlier one where that is gone.
    record: Record
    #: Each field that differs, before and after.
    fields: dict[str, tuple[Any, Any]]


class RecordingComparison(NamedTuple):
    changes: list[Change]
    #: The records of the items that both recordings have.
    before: list[Record]
    after: list[Record]
    #: How many items only one of them has, as when their sets or samples differ.
    unmatched: int


def compare(before: list[Record], after: list[Record]) -> RecordingComparison:
    items = [{(r.set_name, r.item) for r in records} for records in (before, after)]
    shared = items[0] & items[1]
    old, new = (
        {(r.set_name, r.item, r.part): r for r in records if (r.set_name, r.item) in shared}
        for records in (before, after)
    )
    changes = [Change("gone", record, {}) for key, record in old.items() if key not in new]
    for key, record in new.items():
        if key not in old:
            changes.append(Change("new", record, {}))
        elif record != old[key]:
            changes.append(Change(_kind(old[key], record), record, _fields(old[key], record)))
    changes.sort(key=lambda change: (KINDS.index(change.kind), change.record.set_name))
    return RecordingComparison(changes, [*old.values()], [*new.values()], len(items[0] ^ items[1]))


def describe(comparison: RecordingComparison, most: int) -> Iterator[str]:
    """Up to `most` changes of each kind in each set, and then the totals of each set."""
    for (kind, name), group in groupby(comparison.changes, lambda c: (c.kind, c.record.set_name)):
        changes = list(group)
        yield f"{kind.upper()} in {name}: {len(changes)}"
        for _, record, fields in changes[:most]:
            yield f"  {record.item}: {_shown(record.part)}"
            for field, (old, new) in fields.items():
                yield f"    - {field}: {_shown(old)}"
                yield f"    + {field}: {_shown(new)}"
    changed = Counter(change.record.set_name for change in comparison.changes)
    for name, count in Counter(record.set_name for record in comparison.after).items():
        old, new = _outcomes(comparison.before, name), _outcomes(comparison.after, name)
        totals = "".join(f"; {outcome} {old[outcome]} -> {new[outcome]}" for outcome in old | new)
        yield f"{name}: {count:,} compared, {changed[name]:,} differ{totals}"
    if comparison.unmatched:
        yield f"Not compared: {comparison.unmatched:,} items that only one recording has."


def _kind(old: Record, new: Record) -> str:
    if old.outcome != new.outcome and old.outcome and new.outcome:
        return f"{old.outcome} to {new.outcome}"
    verified = tuple(record.result.get("status") == "verified" for record in (old, new))
    if new.outcome == "wrong" and verified == (False, True):
        return "wrong and now verified"
    if new.outcome == "right" and verified == (True, False):
        return "right and no longer verified"
    return "changed"


def _fields(old: Record, new: Record) -> dict[str, tuple[Any, Any]]:
    both = {name: (old.result.get(name), new.result.get(name)) for name in old.result | new.result}
    return {name: values for name, values in both.items() if values[0] != values[1]}


def _outcomes(records: Iterable[Record], name: str) -> Counter[str]:
    return Counter(sorted(r.outcome for r in records if r.set_name == name and r.outcome))


def _shown(value: object) -> str:
    return " ".join(str(value).split())[:_LONGEST_SHOWN]
