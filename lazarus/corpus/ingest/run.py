"""Files into the store. Each stands or falls alone, and running again finishes the job."""

import hashlib
import os
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from lazarus.corpus.identity.gazetteer import Gazetteer
from lazarus.corpus.ingest.exhibits import join_exhibits
from lazarus.corpus.ingest.intake import CarryVectors, Intake
from lazarus.corpus.ingest.listing import listed
from lazarus.corpus.ingest.manifest import Manifest, read_manifest
from lazarus.corpus.ingest.orders import ReadOrder, ReadResult, content_of, shown_name
from lazarus.corpus.ingest.parsers import Failed
from lazarus.corpus.ingest.report import Failure, Ingested, IngestReport, Progress
from lazarus.corpus.ingest.supplied import apply_supplied, with_entry
from lazarus.corpus.readers.formats import find_files, media_type
from lazarus.errors import InputError, UnreadableFileError
from lazarus.logs.trail import AuditTrail
from lazarus.settings import Settings
from lazarus.store.rows import identity_json
from lazarus.store.store import Store
from lazarus.store.view import CorpusView
from lazarus.values.caller import DEFAULT_COLLECTION, OWNER, Caller
from lazarus.values.filing import Identity

__all__ = ["IngestReport", "Progress", "check_collection", "complete_identities", "ingest"]

_COLLECTION = re.compile(r"\w[\w .@+-]{0,99}")


def ingest(
    paths: Iterable[str | os.PathLike[str]],
    store: Store,
    audit: AuditTrail,
    settings: Settings,
    *,
    collection: str = DEFAULT_COLLECTION,
    manifest: Path | None = None,
    force_manifest: bool = False,
    caller: Caller = OWNER,
    progress: Progress | None = None,
    carry: CarryVectors | None = None,
) -> IngestReport:
    """Read files and folders on all cores, and make each filing searchable as soon as it is read.

    A bad file is reported, not raised. A bad argument raises `InputError` before anything is read,
    and a store that cannot be written raises `StoreError`.
    """
    check_collection(collection)
    if force_manifest and manifest is None:
        raise InputError("There is no manifest to force.")
    entries = read_manifest(manifest) if manifest else Manifest()
    files = [
        path
        for path in find_files(paths)
        if manifest is None or os.path.realpath(path) != os.path.realpath(manifest)
    ]
    intake = Intake(store, audit.begin("ingest", caller), settings, carry)
    run = _Run(intake, collection, entries, force_manifest)
    return run.over(files, progress or (lambda *_: None))


def check_collection(name: str) -> None:
    if not _COLLECTION.fullmatch(name):
        raise InputError("A collection's name is up to 100 letters, digits, spaces and . @ + - _")


def complete_identities(store: Store, audit: AuditTrail, gazetteer: Gazetteer) -> int:
    """Give stored filings what the gazetteer knows of them, and count those that it changes."""
    record = audit.begin("ingest", OWNER)
    changed = set()
    for collection in sorted({name for f in store.view().filings for name in f.collections}):
        for old in store.view(collection=collection).filings:
            if (filing := gazetteer.complete(old)) != old:
                place = {"sha256": filing.sha256, "name": filing.name, "collection": collection}
                record.event("filing_identified", **place, identity=identity_json(filing))
                store.set_identity(filing.sha256, collection, filing, record.write)
                changed.add(filing.sha256)
    return len(changed)


class _Run:
    def __init__(self, intake: Intake, collection: str, manifest: Manifest, force: bool) -> None:
        self._intake, self._collection = intake, collection
        self._manifest, self._force = manifest, force
        #: The files by the hash of their content.
        self._paths: dict[str, list[Path]] = defaultdict(list)
        self._sizes: dict[str, int] = {}
        self._added: set[str] = set()
        self._failed: list[Failure] = []
        self._warnings: list[str] = []

    def over(self, files: list[Path], progress: Progress) -> IngestReport:
        self._check(files, progress)
        # What another collection holds is read afresh, so that nothing supplied there is copied.
        corpus = self._intake.store.view(collection=self._collection)
        orders = [self._order(sha256, corpus) for sha256 in self._paths]
        if orders and self._manifest.rows and not any(order.entry for order in orders):
            self._warnings.append("The manifest names none of these files.")
        unread = [order for order in orders if not self._update(order, corpus)]
        # The largest go first, so that no core is left alone with one at the end.
        unread.sort(key=lambda order: -self._sizes[order.sha256])
        self._read(unread, progress)
        join_exhibits(self._intake, self._collection)
        report = self._report()
        self._intake.record.event(
            "ingest_finished",
            collection=self._collection,
            added=len(report.added),
            duplicates=len(report.duplicates),
            failed=report.failed,
        )
        self._intake.record.commit()
        return report

    def _check(self, files: list[Path], progress: Progress) -> None:
        """Refuse what is plainly no filing, and group the rest by content."""
        for done, path in enumerate(files, 1):
            try:
                media_type(path, self._intake.settings.max_file_mb)
                content = content_of(path)
            except InputError as error:
                self._failed.append(Failure(name=shown_name(path), reason=str(error)))
            else:
                sha256 = hashlib.sha256(content).hexdigest()
                self._paths[sha256].append(path)
                self._sizes[sha256] = len(content)
            progress("checking", done, len(files), shown_name(path))

    def _order(self, sha256: str, corpus: CorpusView) -> ReadOrder:
        paths = self._paths[sha256]
        entry = next(filter(None, (self._manifest.entry_for(p, sha256) for p in paths)), None)
        if sha256 in corpus:
            held = corpus.filing(sha256)
            return self._intake.order_for(held, path=paths[0], entry=entry, force=self._force)
        name = shown_name(paths[0])
        return ReadOrder(sha256, paths[0].absolute(), name, entry=entry, force=self._force)

    def _update(self, order: ReadOrder, corpus: CorpusView) -> bool:
        """Bring a stored filing up to date. False if that needs its file to be read."""
        stored, intake = order.stored, self._intake
        if stored is None or order.sha256 not in corpus.indexed():
            return False
        if order.supplied is None or stored.stale:
            return not (order.entry or intake.settings.reread)
        supplied, notes = with_entry(order.supplied, stored, order.entry, self._force)
        identity = intake.gazetteer.complete(apply_supplied(stored, supplied))
        if _shaping(identity) != _shaping(stored):
            return False
        if identity != stored or supplied != order.supplied:
            place = order.sha256, order.name, self._collection
            witness = intake.witness("filing_identified", *place, identity)
            intake.store.set_identity(order.sha256, self._collection, identity, witness, supplied)
        self._warnings += [f"{order.name}: {note}" for note in notes]
        return True

    def _read(self, orders: list[ReadOrder], progress: Progress) -> None:
        if not orders:
            return
        progress("reading", 0, len(orders), "")
        with closing(self._intake.read(orders, len(orders))) as read:
            for done, (order, result) in enumerate(read, 1):
                if failure := result if isinstance(result, Failed) else self._keep(order, result):
                    names = map(shown_name, self._paths.pop(order.sha256))
                    self._failed += [Failure(name=name, reason=failure.reason) for name in names]
                progress("reading", done, len(orders), order.name)

    def _keep(self, order: ReadOrder, result: ReadResult) -> Failed | None:
        try:
            content = content_of(order.path)
        except UnreadableFileError as error:
            return Failed(str(error))
        if hashlib.sha256(content).hexdigest() != order.sha256:
            return Failed("the file changed while it was being read")
        if order.stored:
            self._intake.store.originals.keep(order.sha256, content)
            self._intake.replace(order, result.parsed, _event(order, result.parsed.identity))
        elif self._intake.add(order, content, result.parsed, self._collection):
            self._added.add(order.sha256)
        self._warnings += [f"{order.name}: {note}" for note in result.notes]
        return None

    def _report(self) -> IngestReport:
        """Made last, since an exhibit or a second copy changes what is said of a filing."""
        filings = listed(self._intake.store.view(collection=self._collection))
        added, duplicates = [], []
        warnings = [*self._warnings, *self._intake.warnings]
        for sha256 in self._paths.keys() & filings.keys():
            title, new = filings[sha256].title, int(sha256 in self._added)
            names = [shown_name(path) for path in self._paths[sha256]]
            files = [Ingested(name=name, sha256=sha256, title=title) for name in names]
            added += files[:new]
            duplicates += files[new:]
            warnings += [f"{names[0]}: {text}" for text in filings[sha256].warnings if new]
        return IngestReport(
            added=tuple(sorted(added, key=lambda file: (file.name, file.title))),
            duplicates=tuple(sorted(duplicates, key=lambda file: (file.name, file.title))),
            failed=tuple(sorted(self._failed, key=lambda file: file.name)),
            warnings=tuple(sorted(warnings)),
        )


def _event(order: ReadOrder, identity: Identity) -> str:
    """Why a stored filing was read again."""
    assert order.stored
    if order.stored.stale:
        return "filing_reread"
    return "filing_indexed" if _shaping(identity) == _shaping(order.stored) else "filing_identified"


def _shaping(identity: Identity) -> tuple[object, ...]:
    """What a filing's figures depend on: whose they are, and the calendar that dates them."""
    calendar = identity.period_end, identity.fiscal_year, identity.fiscal_quarter
    return identity.company, identity.form, *calendar
