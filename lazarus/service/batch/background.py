"""A server's own work on batches: those that nobody waits for, and those that were cut short."""

import threading
from uuid import uuid4

from lazarus.engine import Engine
from lazarus.errors import StoreError
from lazarus.logs.console import get_logger
from lazarus.service.batch.running import Ask, continue_batch, end_batch
from lazarus.store.batches import Batches
from lazarus.values.caller import OWNER

_log = get_logger(__name__)
_LOOK_SECONDS = 3
_FAILED = "The service failed on this batch. Its log has the cause."


class BackgroundBatches:
    """Runs a few at a time. The rest wait in the store, for this replica or another."""

    def __init__(self, engine: Engine, ask: Ask) -> None:
        self._engine, self._ask = engine, ask
        self._stopping, self._awake = threading.Event(), threading.Event()
        self._running: list[threading.Thread] = []
        self._watcher = threading.Thread(target=self._watch, name="batches", daemon=True)

    def start(self) -> None:
        self._watcher.start()

    def wake(self) -> None:
        """Look for work now, and not in a few seconds."""
        self._awake.set()

    def stop(self) -> None:
        """Each batch pauses after the question in hand."""
        self._stopping.set()
        self.wake()

    @property
    def busy(self) -> bool:
        return any(thread.is_alive() for thread in (self._watcher, *self._running))

    def _watch(self) -> None:
        while not self._stopping.is_set():
            self._awake.clear()
            try:
                self._claim()
            except StoreError as error:
                _log.warning("batches cannot be looked for", reason=str(error))
            self._awake.wait(_LOOK_SECONDS)

    def _claim(self) -> None:
        self._running = [thread for thread in self._running if thread.is_alive()]
        batches = Batches(self._engine.store.database)
        while len(self._running) < self._engine.settings.concurrent_questions:
            runner = uuid4().hex
            if self._stopping.is_set() or not (batch_id := batches.claim(runner)):
                return
            self._running.append(
                threading.Thread(target=self._run, args=(batch_id, runner), daemon=True)
            )
            self._running[-1].start()

    def _run(self, batch_id: str, runner: str) -> None:
        try:
            continue_batch(self._engine, batch_id, runner, self._ask, self._stopping)
        except StoreError as error:
            _log.warning("a batch will be resumed", batch=batch_id, reason=str(error))
        except Exception as error:  # noqa: BLE001 - resumed, it would only fail again for ever
            if not self._stopping.is_set():
                _log.error("a batch failed", batch=batch_id, exc_info=error)
                end_batch(self._engine, batch_id, OWNER, _FAILED)
