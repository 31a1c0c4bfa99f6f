"""Reading files in child processes, and storing each reading together with its audit record."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import replace
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection

from lazarus.corpus.identity.gazetteer import load_gazetteer
from lazarus.corpus.ingest.orders import ReadOrder, ReadResult, carry_out
from lazarus.corpus.ingest.parsers import Failed, cores, run_apart
from lazarus.errors import ModelError
from lazarus.logs.trail import Recorder
from lazarus.settings import Settings
from lazarus.settings.ingest import IngestSettings
from lazarus.store.rows import identity_json
from lazarus.store.store import Store, Witness
from lazarus.store.view import CorpusView
from lazarus.values.filing import Filing, Identity, ParsedFiling, Passage

if TYPE_CHECKING:
    from lazarus.values.matrix import Matrix

#: Gives the vectors of a stored filing's new passages, or None if it never had any.
CarryVectors = Callable[[CorpusView, str, Sequence[Passage]], "Matrix | None"]


class Intake:
    """The work of one request that adds to the corpus or changes it."""

    def __init__(
        self, store: Store, record: Recorder, settings: Settings, carry: CarryVectors | None = None
    ) -> None:
        self.store, self.record, self.settings = store, record, settings
        self.gazetteer = load_gazetteer(settings)
        #: Of filings that lost their vectors.
        self.warnings: list[str] = []
        #: Set from another thread, it ends the reading. What was stored by then stays.
        self.stop = Event()
        self._carry = carry

    def order_for(self, held: Filing, **given: Any) -> ReadOrder:
        """An order to read one collection's holding again, from its original."""
        supplied = self.store.supplied(held.sha256, held.collections[0])
        path = given.pop("path", None) or self.store.originals.path(held.sha256)
        return ReadOrder(held.sha256, path.absolute(), held.name, held, supplied, **given)

    def read(
        self, orders: Iterable[ReadOrder], most: int
    ) -> Generator[tuple[ReadOrder, ReadResult | Failed], None, None]:
        """Each order with its result as it finishes, from at most this many processes."""
        # Only these go to the children, which handle untrusted bytes and need no secrets.
        reading = IngestSettings(**self.settings.model_dump(include={*IngestSettings.model_fields}))
        calls = ((order, partial(carry_out, order, reading)) for order in orders)
        processes = max(1, min(reading.ingest_processes or cores(), most))
        return run_apart(calls, processes=processes, timeout=reading.parse_timeout, stop=self.stop)

    def add(self, order: ReadOrder, content: bytes, parsed: ParsedFiling, collection: str) -> bool:
        """False if another ingest added it to the collection meanwhile."""
        parsed = self._completed(parsed)
        witness = self.witness(
            "filing_added", order.sha256, order.name, collection, parsed.identity
        )
        witnessed = []

        def note(connection: Connection) -> None:
            witness(connection)
            witnessed.append(True)

        vectors = self._vectors(order, parsed.passages)
        self.store.add(order.name, content, parsed, collection, note, vectors)
        return bool(witnessed)

    def replace(self, order: ReadOrder, parsed: ParsedFiling, event: str) -> bool:
        """False if another process changed or removed the holding meanwhile."""
        assert order.stored
        parsed, [collection] = self._completed(parsed), order.stored.collections
        witness = self.witness(
            event, order.sha256, order.name, collection, parsed.identity, before=order.stored
        )
        vectors = self._vectors(order, parsed.passages)
        return self.store.replace(order.stored, order.supplied, parsed, vectors, witness)

    def witness(
        self,
        event: str,
        sha256: str,
        name: str,
        collection: str,
        identity: Identity,
        before: Identity | None = None,
    ) -> Witness:
        """It records the event only if the change is made, and in the change's own transaction."""
        fields = {"sha256": sha256, "name": name, "collection": collection}
        fields["index_profile"] = self.settings.index_profile.passage_key
        identities = {"identity": identity} | ({"before": before} if before else {})

        def write(connection: Connection) -> None:
            self.record.event(
                event, **fields, **{k: identity_json(v) for k, v in identities.items()}
            )
            self.record.write(connection)

        return write

    def _completed(self, parsed: ParsedFiling) -> ParsedFiling:
        return replace(parsed, identity=self.gazetteer.complete(parsed.identity))

    def _vectors(self, order: ReadOrder, passages: Sequence[Passage]) -> "Matrix | None":
        corpus = self.store.view()
        if self._carry is None or order.sha256 not in corpus:
            return None
        try:
            return self._carry(corpus, order.sha256, passages)
        except ModelError as error:
            self.warnings.append(
                f"{order.name}: it has no vectors until it is ingested again. {error}"
            )
            return None
