import json

import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from sqlalchemy import delete, select, update

from lazarus.errors import InputError
from lazarus.logs import chain
from lazarus.logs.trail import AuditTrail
from lazarus.logs.verify import verify_export, verify_store
from lazarus.store.schema import audit_events
from lazarus.store.store import Store
from lazarus.values.caller import OWNER
from tests.support.audit import KEY, record_request
from tests.support.stores import add

rows = audit_events.c


@pytest.fixture
def chained(trail):
    """Nine records."""
    for _ in range(3):
        record_request(trail)
    return trail


@pytest.fixture
def signed(store, store_settings):
    """Twelve records, of which 4, 8 and 12 are checkpoints."""
    trail = AuditTrail(store.database, store_settings.changed(audit_key=KEY))
    for _ in range(3):
        record_request(trail)
    return trail


@pytest.fixture
def export(settings):
    store = Store(settings)
    trail = AuditTrail(store.database, settings.changed(audit_key=KEY))
    for _ in range(3):
        record_request(trail)
    lines = [chain.canonical(record).encode() for record in trail.records()]
    store.close()
    return lines


def tamper(trail, *statements):
    with trail.database.write() as connection:
        for statement in statements:
            connection.execute(statement)


def change(place, **values):
    return update(audit_events).where(rows.sequence == place).values(**values)


def rewrite(trail, first, last):
    """Alter record `first`, and hash it and those up to `last` afresh, as a forger would."""
    records = list(trail.records())[first - 1 : last]
    records[0]["question"] = "Something else"
    previous = records[0]["previous"]
    for record in records:
        del record["hash"]
        body = chain.canonical(record | {"previous": previous})
        previous = chain.digest(body)
        tamper(trail, change(record["sequence"], body=body, hash=previous))


def faults(verdict):
    assert verdict.intact == (not verdict.damage)
    return [(damage.kind, damage.sequence) for damage in verdict.damage]


def test_an_untouched_trail_is_intact_and_says_what_it_cannot_prove(chained):
    verdict = verify_store(chained)
    assert (verdict.intact, verdict.records, verdict.signed_through) == (True, 9, 0)
    assert "cut-off tail would pass" in verdict.notes[-1]


def test_an_edit_is_located(chained):
    with chained.database.read() as connection:
        body = connection.scalar(select(rows.body).where(rows.sequence == 6))
    tamper(chained, change(6, body=body.replace("verified", "abstained")))
    assert faults(verify_store(chained)) == [("edited", 6)]


@pytest.mark.parametrize("column", ["request_id", "time", "event", "caller", "hash", "body"])
def test_an_edit_of_any_column_is_located(chained, column):
    tamper(chained, change(5, **{column: "x"}))
    assert faults(verify_store(chained)) == [("edited", 5)]


def test_an_edit_with_a_fresh_hash_breaks_the_next_link(chained):
    rewrite(chained, 4, 4)
    assert faults(verify_store(chained)) == [("edited", 4)]


@pytest.mark.parametrize(("first", "last"), [(1, 1), (4, 6)])
def test_a_deletion_is_located(chained, first, last):
    tamper(chained, delete(audit_events).where(rows.sequence.between(first, last)))
    assert faults(verify_store(chained)) == [("deleted", first)]


def test_a_deletion_hidden_by_renumbering_is_located(chained):
    tamper(chained, delete(audit_events).where(rows.sequence == 8), change(9, sequence=8))
    assert faults(verify_store(chained)) == [("reordered", 9)]


def test_a_swap_is_located(chained):
    tamper(chained, change(2, sequence=99), change(7, sequence=2), change(99, sequence=7))
    assert faults(verify_store(chained)) == [("reordered", 2), ("reordered", 7)]


def test_every_fault_is_reported_not_just_the_first(chained):
    tamper(chained, change(2, body="{}"), delete(audit_events).where(rows.sequence == 7))
    assert faults(verify_store(chained)) == [("edited", 2), ("deleted", 7)]


def test_a_signed_trail_is_intact_with_nothing_left_unchecked(signed):
    verdict = verify_store(signed)
    assert (verdict.intact, verdict.signed_through, verdict.notes) == (True, 12, ())


def test_a_cut_off_tail_is_found_against_the_kept_checkpoints(signed):
    tamper(signed, delete(audit_events).where(rows.sequence > 8))
    assert faults(verify_store(signed)) == [("cut_off", 9)]


def test_a_cut_off_tail_is_still_found_after_the_trail_grows_over_it(signed):
    tamper(signed, delete(audit_events).where(rows.sequence > 8))
    record_request(signed)
    record_request(signed)
    assert faults(verify_store(signed)) == [("edited", 9)]


def test_a_checkpoint_kept_elsewhere_outlasts_the_stores_own_copies(signed):
    elsewhere = signed.checkpoint()
    tamper(signed, delete(audit_events).where(rows.sequence > 4))
    signed.checkpoint_file.unlink()
    assert faults(verify_store(signed, [elsewhere])) == [("cut_off", 5)]


def test_a_chain_hashed_afresh_fails_its_signatures(signed):
    rewrite(signed, 5, 12)
    signed.checkpoint_file.unlink()
    assert faults(verify_store(signed)) == [("bad_signature", 8), ("bad_signature", 12)]


def test_records_added_without_the_key_are_damage_until_signed_and_noted_after(signed, trail):
    record_request(trail)
    assert faults(verify_store(signed)) == [("unsigned", 13)]
    signed.checkpoint()
    assert verify_store(signed).notes == (
        "Records 13 to 15: written without the key, signed later.",
    )


def test_a_checkpoint_needs_the_key(trail):
    with pytest.raises(InputError, match="LAZARUS_AUDIT_KEY"):
        trail.checkpoint()


def test_an_export_verifies_after_other_tools_have_respaced_it(export):
    respaced = [json.dumps(json.loads(line)).encode() + b"\r\n" for line in export]
    verdict = verify_export([b"\xef\xbb\xbf" + respaced[0], *respaced[1:], b"\r\n"], KEY)
    assert (verdict.intact, verdict.signed_through) == (True, 12)


def test_a_repeated_field_cannot_show_a_reader_another_value(export):
    export[2] = export[2].replace(b"{", b'{"status":"abstained",', 1)
    assert faults(verify_export(export)) == [("edited", 3)]


def test_swapped_lines_are_reordered_not_deleted(export):
    export[4], export[5] = export[5], export[4]
    assert faults(verify_export(export)) == [("reordered", 5)]


def test_a_cut_off_export_is_found_against_a_checkpoint_without_the_key(export):
    assert faults(verify_export(export[:8], None, [json.loads(export[-1])])) == [("cut_off", 9)]


def test_another_key_vouches_for_nothing(export):
    verdict = verify_export(export, "some other signing key")
    assert (verdict.intact, verdict.signed_through) == (False, 0)


@hypothesis_settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_any_changed_byte_is_located(export, data):
    index = data.draw(st.integers(0, len(export) - 1))
    line = bytearray(export[index])
    line[data.draw(st.integers(0, len(line) - 1))] ^= data.draw(st.integers(1, 255))
    damaged = [*export[:index], bytes(line), *export[index + 1 :]]
    assert faults(verify_export(damaged)) == [("edited", index + 1)]


def test_a_tail_written_within_another_change_cannot_be_cut_off_unseen(signed, store):
    recorder = signed.begin("ingest", OWNER)
    recorder.event("filing_added")
    add(store, "Acme", witness=recorder.write)
    tamper(signed, delete(audit_events).where(rows.sequence > 12))
    assert [(d.kind, d.sequence) for d in verify_store(signed).damage] == [("cut_off", 13)]


def test_a_change_that_fails_keeps_no_checkpoint(signed, store):
    recorder = signed.begin("ingest", OWNER)
    recorder.event("filing_added")
    with pytest.raises(ZeroDivisionError):
        add(store, "Acme", witness=lambda connection: (recorder.write(connection), 1 / 0))
    record_request(signed)
    assert verify_store(signed).intact
