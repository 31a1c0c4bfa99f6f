"""What one running service holds. All that must outlive it is in the store."""

import threading
from collections.abc import Callable, Sequence

from flask import current_app

from lazarus.corpus.ingest.parsers import cores
from lazarus.engine import Engine
from lazarus.service.batch.background import BackgroundBatches
from lazarus.service.http.limits import Capacity, RateLimit
from lazarus.service.http.metrics import Metrics
from lazarus.store.keys import Keys
from lazarus.store.scratch import sweep_scratch
from lazarus.values.answer import Answer, Attempt
from lazarus.values.caller import Caller
from lazarus.values.search import Filters


class Replica:
    def __init__(self, engine: Engine) -> None:
        settings = engine.settings
        sweep_scratch(settings.home)
        self.engine = engine
        self.keys = Keys(engine.store.database)
        self.rate = RateLimit(settings.requests_per_minute)
        self.capacity = Capacity(settings.max_open_requests, settings.concurrent_questions)
        #: Each upload that is being read has a process, so the rest wait.
        self.readers = threading.Semaphore(settings.ingest_processes or cores())
        self.metrics = Metrics(lambda: self.capacity.taken, lambda: len(engine.corpus().filings))
        self.batches = BackgroundBatches(engine, self.ask)

    def ask(
        self,
        caller: Caller,
        question: str,
        filters: Filters | None = None,
        draft: str | None = None,
        on_attempt: Callable[[Attempt], None] | None = None,
        follows: str | Sequence[str] | None = None,
    ) -> Answer:
        """Answer when a worker is free, and count the answer."""
        answer = self.capacity.in_turn(
            lambda: self.engine.ask(question, filters, draft, caller, on_attempt, follows=follows)
        )
        self.metrics.count_answer(answer)
        return answer


def current_replica() -> Replica:
    replica: Replica = current_app.extensions["lazarus"]
    return replica
