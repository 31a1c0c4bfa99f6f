"""What a replica tells Prometheus. No label holds a question, a company or a caller."""

from collections.abc import Callable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from lazarus.values.answer import Answer

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120)


class Metrics:
    def __init__(self, open_requests: Callable[[], float], filings: Callable[[], float]) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self._gauge("open_requests", "Requests running or waiting.", open_requests)
        self._gauge("filings", "Filings in the store.", filings)
        self._requests = self._counter("requests", "HTTP requests.", "route", "status")
        self._answers = self._counter("answers", "Answers given.", "status")
        self._retries = self._counter("retries", "Attempts after the first.")
        self._tokens = self._counter("llm_tokens", "Language model tokens.", "kind")
        self._seconds = Histogram(
            "lazarus_request_seconds",
            "Time until a reply begins.",
            ["route"],
            buckets=_SECONDS,
            registry=self.registry,
        )

    def count_request(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).inc()
        self._seconds.labels(route).observe(seconds)

    def count_answer(self, answer: Answer) -> None:
        self._answers.labels(answer.status).inc()
        self._retries.inc(len(answer.attempts[1:]))
        self._tokens.labels("prompt").inc(answer.usage.prompt_tokens)
        self._tokens.labels("completion").inc(answer.usage.completion_tokens)

    def _counter(self, name: str, meaning: str, *labels: str) -> Counter:
        return Counter(f"lazarus_{name}", meaning, labels, registry=self.registry)

    def _gauge(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        Gauge(f"lazarus_{name}", meaning, registry=self.registry).set_function(read)
