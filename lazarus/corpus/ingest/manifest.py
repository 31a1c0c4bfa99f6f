"""What the user says that files are. It fills gaps, and overrules the content only if forced."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import takewhile
from operator import eq
from os.path import exists
from pathlib import Path
from typing import Any, TypeVar

from dateutil import parser as dates

from lazarus.corpus.identity.names import form_name, is_short_for, name_key
from lazarus.corpus.readers.sheets import SheetRow, read_rows
from lazarus.errors import InputError
from lazarus.values.filing import Identity

Known = TypeVar("Known", bound=Identity)
_FILE = {"file": ("file name", "doc name", "document", "doc", "path", "sha256", "name")}
_COLUMNS = {
    "company": ("company name", "registrant", "issuer"),
    "aliases": ("alias", "former names"),
    "ticker": ("symbol", "ticker symbol"),
    "cik": (),
    "form": ("doc type", "form type", "type"),
    "period_end": ("period ended", "period end date", "period of report"),
    "fiscal_year": ("doc period", "year", "fy"),
    "fiscal_quarter": ("quarter",),
}
_SUFFIX = re.compile(r"\.(?:pdf|x?html?|txt)$")
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f]")
_BLANK = ("", "-", "n/a", "null", "none", "#n/a")


#: A row's folders and file name, the name first: ("annual", "2022") for "2022/annual.txt".
_Place = tuple[str, ...]


@dataclass(frozen=True)
class Manifest:
    #: By file name or hash, and then by the place that each row gives.
    rows: Mapping[str, Mapping[_Place, Identity]] = field(default_factory=dict)
    #: The places at which there is a file, seen from the manifest's own folder.
    present: frozenset[_Place] = frozenset()

    def entry_for(self, path: str | Path, sha256: str) -> Identity | None:
        """The row that gives the file's hash, or else the one that matches most of its path."""
        if sha256 in self.rows:
            return _agreed(self.rows[sha256].values())
        place = _place(str(Path(path).absolute()))
        rows = self.rows.get(place[0], {})
        shared = {row: sum(takewhile(bool, map(eq, row, place))) for row in rows}
        most = max(shared.values(), default=0)
        best = [row for row in rows if shared[row] == most]
        whole = [row for row in best if len(row) == most]
        # A row in another folder is this file's only if the file has moved, as to another machine.
        moved = [row for row in best if row not in self.present and (most > 1 or len(rows) == 1)]
        return _agreed(rows[row] for row in whole or moved)


def read_manifest(path: Path) -> Manifest:
    """Raises `InputError`, naming the line, for a value that cannot be read."""
    rows: dict[str, dict[_Place, Identity]] = defaultdict(dict)
    present = set()
    for row in read_rows(path, _FILE, _COLUMNS):
        entry = _entry(row, path)
        if not (place := _place(row["file"])):
            raise InputError(f"Line {row.line} of {path.name} names no file.")
        named = rows[place[0]]
        named[place] = _agreed((named.get(place, entry), entry)) or entry
        if exists(path.parent / row["file"].replace("\\", "/")):  # noqa: PTH110 - raises nothing
            present.add(place)
    return Manifest(dict(rows), frozenset(present))


def stated_in(identity: Identity) -> dict[str, Any]:
    """The fields that have a value, but for the aliases, which add up and never disagree."""
    return identity.model_dump(
        include={*Identity.model_fields} - {"aliases"}, exclude_defaults=True
    )


def reconcile(found: Known, entry: Identity, force: bool) -> tuple[Known, list[str]]:
    """The identity with the entry applied, and a warning for each thing on which they disagree."""
    changes: dict[str, Any] = {}
    warnings = []
    for name, stated in stated_in(entry).items():
        read = getattr(found, name)
        if _agree(name, stated, found):
            continue
        if read is None or force:
            changes[name] = stated
        if read is not None:
            kept = "the manifest's" if force else "the filing's"
            what = name.replace("_", " ")
            warnings.append(f"the manifest gives the {what} as {stated}, not {read}; kept {kept}")
    names = (entry.company or "", *entry.aliases)
    return with_aliases(found.model_copy(update=changes), names), warnings


def with_aliases(identity: Known, more: Iterable[str]) -> Known:
    """Without any that differ from another name only in case, punctuation or legal form."""
    names = {name_key(identity.company or ""): ""}
    for alias in (*identity.aliases, *more):
        names.setdefault(name_key(alias), alias)
    return identity.model_copy(update={"aliases": tuple(filter(None, names.values()))})


def _agreed(entries: Iterable[Identity]) -> Identity | None:
    """Where two rows for one file disagree, neither is believed."""
    rows = list(entries)
    if not rows:
        return None
    return Identity(**{k: v for k, v in rows[0] if all(getattr(row, k) == v for row in rows)})


def _agree(name: str, stated: Any, found: Identity) -> bool:
    if name == "company" and found.company:
        known = {name_key(known) for known in (found.company, *found.aliases)}
        return name_key(stated) in known or is_short_for(name_key(stated), name_key(found.company))
    return bool(stated == getattr(found, name))


def _place(file: str) -> _Place:
    parts = [part.strip() for part in re.split(r"[/\\]", _SUFFIX.sub("", file.strip().lower()))]
    return tuple(part for part in reversed(parts) if part.strip("."))


def _entry(row: SheetRow, path: Path) -> Identity:
    values = {}
    for name, read in _READERS.items():
        if row[name].lower() not in _BLANK:
            try:
                values[name] = read(_CONTROLS.sub("", row[name]))
            except (ValueError, OverflowError) as error:
                raise InputError(
                    f"Line {row.line} of {path.name}: {name} is {row[name]!r}, which is {error}."
                ) from error
    return Identity(**values)


def _number(pattern: str, what: str) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = re.sub(r"[.,]0{1,2}$|[\s,.'’]", "", text.lower())
        if not (found := re.fullmatch(pattern, digits)):
            raise ValueError(f"not {what}")
        return int(found[1])

    return read


def _date(text: str) -> date:
    if re.fullmatch(r"[2-6]\d{4}", text):  # a spreadsheet's count of days
        return date(1899, 12, 30) + timedelta(days=int(text))
    year_first = re.match(r"\d{4}", text)
    try:
        # Two different defaults show whether any part was left out.
        readings = {
            dates.parse(
                text, default=default, ignoretz=True, dayfirst=day_first and not year_first
            ).date()
            for default, day_first in ((datetime(2000, 1, 1), False), (datetime(2004, 3, 2), True))
        }
    except dates.ParserError:
        raise ValueError("not a date") from None
    if len(readings) > 1:
        raise ValueError("not clear as a day, month and year; write it as YYYY-MM-DD")
    return readings.pop()


_READERS: dict[str, Callable[[str], Any]] = {
    "company": lambda text: " ".join(text.split()),
    "aliases": lambda text: tuple(filter(None, map(str.strip, re.split(r"[;|\n]", text)))),
    "ticker": str.upper,
    "cik": _number(r"(\d{1,10})", "a CIK"),
    "form": form_name,
    "period_end": _date,
    "fiscal_year": _number(r"(?:fy|fiscal)?((?:19|20)\d\d)", "a year"),
    "fiscal_quarter": _number(r"q?([1-4])q?", "a quarter from 1 to 4"),
}
