"""One file to be read in a child process. Children import this, so it must not import the store."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from lazarus.corpus.identity import Identified
from lazarus.corpus.ingest.manifest import stated_in
from lazarus.corpus.ingest.supplied import apply_supplied, inherited, with_correction, with_entry
from lazarus.corpus.readers.formats import refuse_error_page
from lazarus.errors import UnreadableFileError
from lazarus.settings.ingest import IngestSettings
from lazarus.values.filing import Filing, Identity, Page, ParsedFiling, Supplied


@dataclass(frozen=True)
class ReadOrder:
    sha256: str
    path: Path
    name: str
    #: The filing as one collection holds it, if that is being read again.
    stored: Filing | None = None
    #: What the store keeps as supplied with it.
    supplied: Supplied | None = None
    #: A manifest's row for it, and whether that overrules the filing.
    entry: Identity | None = None
    force: bool = False
    #: Fields of its identity, to be set exactly.
    correction: Mapping[str, Any] = field(default_factory=dict)


class ReadResult(NamedTuple):
    parsed: ParsedFiling
    #: Where the manifest disagrees with the filing.
    notes: list[str]


def carry_out(order: ReadOrder, settings: IngestSettings) -> ReadResult:
    from lazarus.corpus.readers.filing import read_filing

    supplied = order.supplied or Supplied()
    notes: list[str] = []

    def amend(found: Identified, pages: Sequence[Page]) -> Identified:
        nonlocal supplied, notes
        if order.stored is None and found.identity.form is None:
            refuse_error_page(pages)
        if order.stored and order.supplied is None:
            supplied = inherited(order.stored, found, pages)
        identity = apply_supplied(found.identity, supplied)
        supplied, notes = with_entry(supplied, identity, order.entry, order.force)
        supplied = with_correction(supplied, order.correction)
        identity = apply_supplied(found.identity, supplied)
        # A dispute is settled by a value that overrules the filing, or fills what it left open.
        settled = {*stated_in(supplied.forced)}
        settled |= {name for name in stated_in(identity) if getattr(found.identity, name) is None}
        return Identified(identity, {k: v for k, v in found.disputes.items() if k not in settled})

    kind = order.stored.media_type if order.stored else None
    if not order.path.exists() and order.stored:
        raise UnreadableFileError("its original is missing; ingest the file again")
    parsed = read_filing(order.path, settings, amend, kind)
    return ReadResult(replace(parsed, supplied=supplied), notes)


def content_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UnreadableFileError(f"it cannot be read: {error.strerror}") from error


def shown_name(path: Path) -> str:
    """A name may hold bytes that are not text, and characters that steer a terminal."""
    return "".join(c if c.isprintable() else "\ufffd" for c in path.name or str(path))
