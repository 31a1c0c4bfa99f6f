"""What the user says that files are. It fills gaps, and overrules the content only if forced."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from pathlib import Path, PureWindowsPath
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


@dataclass(frozen=True)
class Manifest:
    entries: Mapping[str, Identity] = field(default_factory=dict)

    def entry_for(self, name: str, sha256: str) -> Identity | None:
        return self.entries.get(sha256) or self.entries.get(_key(name))


def read_manifest(path: Path) -> Manifest:
    """Raises `InputError`, naming the line, for a value that cannot be read."""
    entries: dict[str, Identity] = {}
    for row in read_rows(path, _FILE, _COLUMNS):
        entry = _entry(row, path)
        if not row["file"]:
            raise InputError(f"Line {row.line} of {path.name} names no file.")
        # Where two rows for one file disagree, neither is believed.
        first = entries.setdefault(_key(row["file"]), entry)
        agreed = {name: value for name, value in first if value == getattr(entry, name)}
        entries[_key(row["file"])] = Identity(**agreed)
    return Manifest(entries)


def reconcile(found: Known, entry: Identity | None, force: bool) -> tuple[Known, list[str]]:
    """The identity with the entry applied, and a warning for each thing on which they disagree."""
    if entry is None:
        return found, []
    changes: dict[str, Any] = {}
    warnings = []
    for name, stated in entry.model_dump(exclude_defaults=True).items():
        read = getattr(found, name)
        if name == "aliases" or _agree(name, stated, found):
            continue
        if read is None or force:
            changes[name] = stated
        if read is not None:
            kept = "the manifest's" if force else "the filing's"
            what = name.replace("_", " ")
            warnings.append(f"the manifest gives the {what} as {stated}, not {read}; kept {kept}")
    company = changes.get("company", found.company)
    names = {name_key(company or ""): ""}
    for alias in (*found.aliases, entry.company or "", *entry.aliases):
        names.setdefault(name_key(alias), alias)
    changes["aliases"] = tuple(filter(None, names.values()))
    return found.model_copy(update=changes), warnings


def _agree(name: str, stated: Any, found: Identity) -> bool:
    if name == "company" and found.company:
        known = {name_key(known) for known in (found.company, *found.aliases)}
        return name_key(stated) in known or is_short_for(name_key(stated), name_key(found.company))
    return bool(stated == getattr(found, name))


def _key(file: str) -> str:
    return _SUFFIX.sub("", PureWindowsPath(file).name.strip().lower())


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
