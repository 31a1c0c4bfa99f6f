"""The clock is the tests' own, so nothing here waits."""

from types import SimpleNamespace

import pytest

from lazarus import deadline
from lazarus.errors import DeadlineError
from lazarus.service.batch.plans import make_plan
from lazarus.service.batch.running import run_batch
from lazarus.service.http.problems import explain
from lazarus.store.cache import GroupedCache
from lazarus.values.caller import OWNER
from tests.support.endpoint import scripted

QUESTION = "What were Nonesuch's net sales in FY2024?"


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(deadline, "monotonic", lambda: clock.now)
    return clock


@pytest.fixture
def slow_read(clock, monkeypatch):
    """The store's next read takes 200 seconds."""
    delays, read = [200], GroupedCache.get

    def slowly(*arguments):
        clock.now += delays.pop() if delays else 0
        return read(*arguments)

    monkeypatch.setattr(GroupedCache, "get", slowly)


def test_a_request_past_its_deadline_ends_with_an_error_that_is_recorded(own_engine, slow_read):
    with pytest.raises(DeadlineError, match=r"120 seconds.*LAZARUS_REQUEST_DEADLINE") as raised:
        own_engine.ask(QUESTION)
    *_, last = own_engine.audit.records()
    assert (last["event"], last["reason"]) == ("error", str(raised.value))
    assert explain(raised.value).status == 504
    deadline.check()  # and nothing of it outlives the request


def test_a_long_text_has_longer(engine, slow_read):
    assert engine.verify(QUESTION, "Net sales were $1 million." + " " * 2000).claims


def test_each_question_of_a_batch_has_its_own(engine, slow_read):
    plan = make_plan(engine, OWNER, [QUESTION] * 2)
    late, timely = run_batch(engine, OWNER, plan, lambda _, asked, __: engine.ask(asked)).rows
    assert ("stopped after" in late.error, timely.answer.status) == (True, "verified")


def test_waiting_on_a_language_model_does_not_count(engine, clock):
    def slowly(_request):
        clock.now += 200
        return "No JSON."

    with scripted(slowly) as server:
        answer = engine.variant(**server.settings, reasoner="llm").ask(QUESTION)
    assert clock.now >= 200
    assert answer.attempts
