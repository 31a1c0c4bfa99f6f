"""The stored filings, and every change to them: adding, reading again, correcting and removing."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from lazarus.errors import AccessError, ModelError
from lazarus.logs.trail import AuditTrail
from lazarus.question.scope import apply_filters
from lazarus.settings import Settings
from lazarus.store.store import Store
from lazarus.store.view import CorpusView
from lazarus.values.caller import DEFAULT_COLLECTION, OWNER, Caller
from lazarus.values.filing import Correction, Filing, Passage
from lazarus.values.search import Filters

if TYPE_CHECKING:
    from lazarus.corpus.ingest.intake import Intake
    from lazarus.corpus.ingest.run import IngestReport
    from lazarus.values.matrix import Matrix
    from lazarus.wiring import Wiring

Progress = Callable[[str, int, int, str], None]


class Library:
    def __init__(self, settings: Settings) -> None:
        self._open(settings)

    @cached_property
    def wiring(self) -> "Wiring":
        """Made on first use, since it loads the judge and the agents, and ingest needs neither."""
        from lazarus.wiring import Wiring

        return Wiring(self.settings)

    def _open(self, settings: Settings) -> None:
        self.settings = settings
        self.store = Store(settings)
        self.audit = AuditTrail(self.store.database, settings)
        self._owns_store = True

    def close(self) -> None:
        if self._owns_store:
            self.store.close()

    def corpus(self, caller: Caller = OWNER, filters: Filters | None = None) -> CorpusView:
        view = self.store.view(caller, filters.collection if filters else None)
        return apply_filters(view, filters) if filters else view

    def ingest(
        self,
        paths: Iterable[Path],
        *,
        collection: str = DEFAULT_COLLECTION,
        vectors: bool = True,
        manifest: Path | None = None,
        force_manifest: bool = False,
        caller: Caller = OWNER,
        progress: Progress | None = None,
    ) -> "IngestReport":
        """Store the files, and only then embed them: a filing is searchable without vectors."""
        # Imported here, so that asking a question never loads the readers.
        from lazarus.analyst.screens.lines import index_filings
        from lazarus.corpus.ingest.run import ingest
        from lazarus.finance.catalogue import catalogue_at
        from lazarus.retrieval.dense.vectors import embed_missing

        _check_may_add(caller, collection)
        report = ingest(
            paths,
            self.store,
            self.audit,
            self.settings,
            collection=collection,
            manifest=manifest,
            force_manifest=force_manifest,
            caller=caller,
            progress=progress,
            carry=self._carry_vectors,
        )
        held = self.store.view(caller, collection)
        index_filings(report.sha256s, held, catalogue_at(self.settings.catalogue))
        if vectors and self.settings.dense:
            try:
                embedder, only = self.wiring.embedder, report.sha256s
                embed_missing(self.store, embedder, self.settings, progress, only=only)
            except ModelError as error:
                warning = f"The filings are searchable, but have no vectors yet. {error}"
                return report.model_copy(update={"warnings": (*report.warnings, warning)})
        return report

    def reread(
        self,
        filings: Sequence[Filing] | None = None,
        progress: Progress | None = None,
        stop: Event | None = None,
    ) -> "IngestReport":
        """Read these filings again from their originals, or else all the stale ones.

        Work in the background gives an event that will `stop` it, and takes only one core.
        """
        from lazarus.corpus.ingest.revising import reread

        if filings is None:
            filings = [filing for filing in self.corpus().filings if filing.stale]
        intake = self._intake("reread", OWNER)
        intake.stop = stop or intake.stop
        return reread(intake, filings, progress or (lambda *_: None), 1 if stop else len(filings))

    def correct(self, sha256: str, correction: Correction, caller: Caller = OWNER) -> None:
        """Overrule a filing's identity in the caller's collections, for every later reading too."""
        from lazarus.corpus.ingest.revising import correct

        correct(self._intake("correct", caller), self.corpus(caller).filing(sha256), correction)

    def move(self, sha256: str, to: str, source: str | None = None, caller: Caller = OWNER) -> None:
        """`source` is needed only if several of the caller's collections hold the filing."""
        from lazarus.corpus.ingest.revising import move

        filing = self.store.view(caller, source).filing(sha256)
        _check_may_add(caller, to)
        move(self._intake("move", caller), filing, to)

    def _intake(self, kind: str, caller: Caller) -> "Intake":
        from lazarus.corpus.ingest.intake import Intake

        return Intake(
            self.store, self.audit.begin(kind, caller), self.settings, self._carry_vectors
        )

    def _carry_vectors(
        self, corpus: CorpusView, sha256: str, new: Sequence[Passage]
    ) -> "Matrix | None":
        from lazarus.retrieval.dense.vectors import carry_vectors

        return carry_vectors(self.wiring.embedder, corpus, sha256, new)

    def remove(self, sha256: str, caller: Caller = OWNER) -> None:
        filing = self.corpus(caller).filing(sha256)
        recorder = self.audit.begin("remove", caller)
        recorder.event("removal", sha256=sha256, name=filing.name, collections=filing.collections)
        self.store.remove(sha256, caller, recorder.write)


def _check_may_add(caller: Caller, collection: str) -> None:
    if caller.collections is not None and collection not in caller.collections:
        raise AccessError(f"This key may not add to the collection {collection!r}.")
