"""Each kind of change leaves a checkpoint, so that its records cannot be cut off unseen."""

from contextlib import closing

import pytest
from sqlalchemy import delete

from lazarus.engine import Engine
from lazarus.logs.verify import verify_store
from lazarus.service.access import create_key, revoke_key
from lazarus.service.batch.plans import make_plan, open_batch
from lazarus.service.review import ReviewQueue
from lazarus.store.schema import audit_events
from lazarus.values.caller import OWNER
from tests.support.audit import KEY
from tests.support.service import REVENUE, UNANSWERABLE

CHANGES = {
    "review": lambda engine, answer: ReviewQueue(engine).decide(answer.id, "reject"),
    "removal": lambda engine, _: engine.remove(engine.corpus().filings[0].sha256),
    "move": lambda engine, _: engine.move(engine.corpus().filings[0].sha256, "archive"),
    "new key": lambda engine, _: create_key(engine, "bob"),
    "revoked key": lambda engine, _: revoke_key(engine, "ann"),
    "batch": lambda engine, _: open_batch(engine, OWNER, make_plan(engine, OWNER, [REVENUE])),
}


@pytest.mark.parametrize("kind", CHANGES)
def test_the_last_records_cannot_be_deleted_unseen(firm, kind):
    with closing(Engine(firm.settings.changed(audit_key=KEY))) as engine:
        create_key(engine, "ann")
        answer, before = engine.ask(UNANSWERABLE), engine.audit.length()
        CHANGES[kind](engine, answer)
        assert verify_store(engine.audit).intact
        with engine.store.database.write() as connection:
            connection.execute(delete(audit_events).where(audit_events.c.sequence > before))
        assert [damage.kind for damage in verify_store(engine.audit).damage] == ["cut_off"]
