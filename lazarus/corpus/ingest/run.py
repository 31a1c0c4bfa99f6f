"""Files into the store. Each stands or falls alone, and running again finishes the job."""

import hashlib
import os
import re
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from lazarus.corpus.identity.gazetteer import Gazetteer, load_gazetteer
from lazarus.corpus.ingest.manifest import Manifest, read_manifest, reconcile
from lazarus.corpus.ingest.parsers import Failed, cores, run_apart
from lazarus.corpus.ingest.report import Failure, Ingested, IngestReport, Progress
from lazarus.corpus.ingest.uploads import Upload, content_of, parse, shown_name
from lazarus.corpus.readers.formats import find_files, media_type
from lazarus.errors import InputError, UnreadableFileError
from lazarus.logs.trail import AuditTrail
from lazarus.settings import Settings
from lazarus.settings.ingest import IngestSettings
from lazarus.store.store import Store, Witness
from lazarus.store.view import CorpusView
from lazarus.values.caller import DEFAULT_COLLECTION, OWNER, Caller
from lazarus.values.filing import Filing, Identity, ParsedFiling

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
    run = _Run(store, audit, settings, collection, caller, entries, force_manifest)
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
                record.event("filing_identified", **place, identity=_as_json(filing))
                store.set_identity(filing.sha256, collection, filing, record.write)
                changed.add(filing.sha256)
    return len(changed)


class _Run:
    def __init__(
        self,
        store: Store,
        audit: AuditTrail,
        settings: Settings,
        collection: str,
        caller: Caller,
        manifest: Manifest,
        force: bool,
    ) -> None:
        self._store, self._settings, self._collection = store, settings, collection
        self._manifest, self._force = manifest, force
        self._gazetteer = load_gazetteer(settings)
        self._record = audit.begin("ingest", caller)
        self._added: list[Ingested] = []
        self._duplicates: list[Ingested] = []
        self._failed: list[Failure] = []
        self._warnings: list[str] = []

    def over(self, files: list[Path], progress: Progress) -> IngestReport:
        # What another collection holds is read afresh, so that nothing supplied there is copied.
        corpus = self._store.view(collection=self._collection)
        uploads = self._check(files, corpus, progress)
        if uploads and self._manifest.entries and not any(upload.entry for upload in uploads):
            self._warnings.append("The manifest names none of these files.")
        unread = [upload for upload in uploads if not self._update(upload, corpus)]
        # The largest go first, so that no core is left alone with one at the end.
        unread.sort(key=lambda upload: -upload.size)
        self._read(unread, progress)
        report = IngestReport(
            added=tuple(sorted(self._added, key=lambda file: file.name)),
            duplicates=tuple(sorted(self._duplicates, key=lambda file: file.name)),
            failed=tuple(sorted(self._failed, key=lambda file: file.name)),
            warnings=tuple(sorted(self._warnings)),
        )
        self._record.event(
            "ingest_finished",
            collection=self._collection,
            added=len(report.added),
            duplicates=len(report.duplicates),
            failed=report.failed,
        )
        self._record.commit()
        return report

    def _check(self, files: list[Path], corpus: CorpusView, progress: Progress) -> list[Upload]:
        """Refuse what is plainly no filing, and group the rest by content."""
        uploads: dict[str, Upload] = {}
        for done, path in enumerate(files, 1):
            try:
                media_type(path, self._settings.max_file_mb)
                content = content_of(path)
            except InputError as error:
                self._failed.append(Failure(name=shown_name(path), reason=str(error)))
            else:
                sha256 = hashlib.sha256(content).hexdigest()
                upload = uploads.setdefault(sha256, Upload(sha256, len(content)))
                upload.paths.append(path)
                upload.entry = upload.entry or self._manifest.entry_for(path.name, sha256)
                upload.stored = corpus.filing(sha256) if sha256 in corpus else None
            progress("checking", done, len(files), shown_name(path))
        return list(uploads.values())

    def _update(self, upload: Upload, corpus: CorpusView) -> bool:
        """Bring a stored filing up to date. False if that needs its file to be read."""
        stored = upload.stored
        if stored is None or upload.sha256 not in corpus.indexed():
            return False
        identity, doubts = reconcile(stored, upload.entry, self._force)
        if _calendar(identity) != _calendar(stored):
            return False
        identity = self._gazetteer.complete(identity)
        if identity != stored:
            witness = self._witness("filing_identified", upload, identity)
            self._store.set_identity(upload.sha256, self._collection, identity, witness)
        self._note(upload, identity, doubts)
        return True

    def _read(self, uploads: list[Upload], progress: Progress) -> None:
        if not uploads:
            return
        # Only these go to the children, which handle untrusted bytes and need no secrets.
        reading = IngestSettings(
            **self._settings.model_dump(include={*IngestSettings.model_fields})
        )
        calls = (
            (u, partial(parse, u.paths[0].absolute(), reading, u.stored, u.entry, self._force))
            for u in uploads
        )
        processes = min(reading.ingest_processes or cores(), len(uploads))
        progress("reading", 0, len(uploads), "")
        with closing(run_apart(calls, processes=processes, timeout=reading.parse_timeout)) as read:
            for done, (upload, result) in enumerate(read, 1):
                failure = result if isinstance(result, Failed) else self._keep(upload, result)
                if failure:
                    self._failed += [
                        Failure(name=shown_name(path), reason=failure.reason)
                        for path in upload.paths
                    ]
                progress("reading", done, len(uploads), upload.name)

    def _keep(self, upload: Upload, parsed: ParsedFiling) -> Failed | None:
        try:
            content = content_of(upload.paths[0])
        except UnreadableFileError as error:
            return Failed(str(error))
        if hashlib.sha256(content).hexdigest() != upload.sha256:
            return Failed("the file changed while it was being read")
        identity = self._gazetteer.complete(parsed.identity)
        if upload.stored and identity != upload.stored:
            witness = self._witness("filing_identified", upload, identity)
            self._store.set_identity(
                upload.sha256, self._collection, identity, witness, parsed.tables
            )
        event = "filing_added" if upload.stored is None else "filing_indexed"
        witness = self._witness(event, upload, identity)
        parsed = replace(parsed, identity=identity)
        self._store.add(upload.name, content, parsed, self._collection, witness)
        self._note(upload, identity, parsed.warnings)
        return None

    def _witness(self, event: str, upload: Upload, identity: Identity) -> Witness:
        self._record.event(
            event,
            sha256=upload.sha256,
            name=upload.name,
            collection=self._collection,
            index_profile=self._settings.index_profile.passage_key,
            identity=_as_json(identity),
        )
        return self._record.write

    def _note(self, upload: Upload, identity: Identity, warnings: Iterable[str]) -> None:
        place = {"sha256": upload.sha256, "name": upload.name, "media_type": "pdf", "pages": 0}
        title = Filing.model_validate(dict(identity) | place).title
        files = [
            Ingested(name=shown_name(p), sha256=upload.sha256, title=title) for p in upload.paths
        ]
        new = int(upload.stored is None)
        self._added += files[:new]
        self._duplicates += files[new:]
        self._warnings += [f"{upload.name}: {warning}" for warning in warnings]
        if new and not (identity.company and (identity.fiscal_year or identity.period_end)):
            missing = "period" if identity.company else "company"
            self._warnings.append(f"{upload.name}: it names no {missing}; a manifest can give one")


def _as_json(identity: Identity) -> dict[str, object]:
    return identity.model_dump(mode="json", include={*Identity.model_fields})


def _calendar(identity: Identity) -> tuple[object, ...]:
    """What the periods of a filing's figures are worked out from."""
    return identity.form, identity.period_end, identity.fiscal_year, identity.fiscal_quarter
