"""The corpus-wide vector index. The database holds the vectors, so it can always be rebuilt."""

import hashlib
import json
import shutil
import threading
import weakref
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

from lazarus.errors import StoreError
from lazarus.models.download import silence_libraries
from lazarus.settings import Settings

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

T = TypeVar("T")
#: In seconds. Chroma's own client would wait for ever.
_SERVER_DEADLINE = 30


class BusyError(StoreError):
    """Another process owns the folder."""


class Chroma(Protocol):
    def call(self, use: Callable[[Any], T]) -> T:
        """Apply a function to the collection, which is opened or made if need be."""

    def writing(self) -> "AbstractContextManager[None]": ...

    def discard(self) -> None:
        """Throw the index away, as damaged."""

    def close(self) -> None: ...


def open_chroma(settings: Settings) -> Chroma:
    """One collection for each index profile, and on a server for each store too."""
    profile = settings.index_profile
    key = f"{profile.passage_key} {profile.embedder}"
    if not settings.chroma_url:
        return _Folder(settings.home, _name(key))
    database = settings.database_url and settings.database_url.get_secret_value()
    store = database.rpartition("@")[2] if database else settings.home
    return _Server(settings.chroma_url.get_secret_value(), _name(f"{key} {store}"))


def _name(key: str) -> str:
    return f"lazarus-{hashlib.sha256(key.encode()).hexdigest()[:16]}"


def _client_settings(implementation: str) -> Any:
    """Stated in full, or a `.env` file or the environment could swap the client."""
    silence_libraries()
    from chromadb.config import Settings as ClientSettings

    return ClientSettings(
        _env_file=None, anonymized_telemetry=False, chroma_api_impl=f"chromadb.api.{implementation}"
    )


def _collection(client: Any, name: str) -> Any:
    # It is only ever given vectors: given text, Chroma would download a model of its own.
    graph = {"space": "cosine", "ef_construction": 64, "ef_search": 200}
    return client.get_or_create_collection(
        name, configuration={"hnsw": graph}, embedding_function=None
    )


class _Folder:
    """Embedded Chroma, which loses data under two writers and can crash on a damaged file.

    So one process owns the folder for as long as it has it open, and every write ends with a seal
    over the index files. A folder that does not match its seal is never opened.
    """

    def __init__(self, home: Path, name: str) -> None:
        self._path, self._name = home / "chroma" / name, name
        self._seal = self._path / "seal.json"
        self._lock = FileLock(home / f"chroma-{name}.lock", thread_local=False, timeout=0)
        self._held = ExitStack()
        self._collection: Any = None
        weakref.finalize(self, self._held.close)

    def call(self, use: Callable[[Any], T]) -> T:
        if self._collection is None:
            self._open()
        return use(self._collection)

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.call(lambda _: self._seal.unlink())
        yield
        self._seal.write_text(self._checksums())

    def discard(self) -> None:
        self._seal.unlink(missing_ok=True)
        self.close()

    def close(self) -> None:
        self._collection = None
        self._held.close()

    def _open(self) -> None:
        try:
            self._held.enter_context(self._lock)
        except Timeout:
            raise BusyError("Another process has the vector index open.") from None
        if not (self._seal.is_file() and self._seal.read_bytes() == self._checksums().encode()):
            shutil.rmtree(self._path, ignore_errors=True)
        settings = _client_settings("rust.RustBindingsAPI")
        from chromadb import PersistentClient

        client = PersistentClient(self._path, settings)
        self._held.callback(client.close)
        self._collection = _collection(client, self._name)
        # Chroma reads, or first writes, its index files only once they are needed.
        self._collection.count()
        self._seal.write_text(self._checksums())

    def _checksums(self) -> str:
        """Of the index files alone: SQLite reports damage to its own file as an error."""
        return json.dumps({path.name: _checksum(path) for path in sorted(self._path.glob("*/*"))})


def _checksum(path: Path) -> int:
    value = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            value = zlib.crc32(block, value)
    return value


class _Server:
    def __init__(self, url: str, name: str) -> None:
        self._url, self._name = urlsplit(url), name
        self._client: Any = None
        self._collection: Any = None

    def call(self, use: Callable[[Any], T]) -> T:
        return _within_deadline(lambda: use(self._connected()))

    @contextmanager
    def writing(self) -> Iterator[None]:
        yield

    def discard(self) -> None:
        from chromadb.errors import InternalError

        # Only a collection that the server itself cannot read: other replicas depend on it.
        if client := self._collection is not None and self._client:
            with suppress(Exception):
                try:
                    self.call(_probe)
                except InternalError:
                    _within_deadline(lambda: client.delete_collection(self._name))
        self.close()

    def close(self) -> None:
        self._client = self._collection = None

    def _connected(self) -> Any:
        if self._collection is None:
            settings = _client_settings("fastapi.FastAPI")
            from chromadb import HttpClient

            secure = self._url.scheme == "https"
            port = self._url.port or (443 if secure else 80)
            self._client = HttpClient(self._url.hostname, port, secure, settings=settings)
            self._collection = _collection(self._client, self._name)
        return self._collection


def _probe(collection: Any) -> None:
    vectors = collection.get(limit=1, include=["embeddings"])["embeddings"]
    if len(vectors):
        collection.query(vectors, n_results=1)


def _within_deadline(work: Callable[[], T]) -> T:
    """On a daemon thread, so that a server that never answers cannot hold up the exit."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:  # noqa: BLE001 - raised again in the caller's thread
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome.result(_SERVER_DEADLINE)
