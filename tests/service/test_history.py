from lazarus.service.access import create_key
from lazarus.service.history import history_of
from lazarus.service.review import ReviewQueue
from lazarus.values.caller import OWNER, Caller
from tests.support.service import (
    MARGIN,
    REVENUE,
    UNANSWERABLE,
    bearer,
    client_for,
    problem,
    site_of,
)


def test_history_lists_ones_own_requests_with_a_batch_standing_for_its_answers(firm):
    answer = firm.ask(UNANSWERABLE)
    firm.ask(MARGIN, caller=Caller("ann", "reader"))
    firm.search(REVENUE)
    firm.verify(REVENUE, "$1,755 million")
    client_for(firm).post("/v1/batches", json={"questions": [MARGIN, REVENUE]})
    ReviewQueue(firm).decide(answer.id, "correct", "$900 million")
    entries = history_of(firm, OWNER).entries
    assert [(entry.kind, entry.status) for entry in entries] == [
        ("batch", "finished"), ("verify", "supported"), ("ask", "abstained")
    ]  # fmt: skip
    assert history_of(firm, OWNER, "fy2015 $900").entries == entries[2:]
    assert history_of(firm, OWNER, "GROSS margin").entries == entries[:1]
    first = history_of(firm, OWNER, limit=2)
    assert first.entries + history_of(firm, OWNER, before=first.older).entries == entries


def test_a_new_key_of_the_same_name_sees_nothing_from_wider_collections(firm):
    firm.ask(REVENUE, caller=Caller("ann", "reader"))
    assert not history_of(firm, Caller("ann", "reader", frozenset(["default"]))).entries


def test_a_short_id_opens_its_record_only_for_those_who_may_see_it(firm):
    answer, client = firm.ask(REVENUE), client_for(firm)
    path = f"/v1/audit/{answer.id[:8]}"
    assert client.get(path).json["events"][0]["request_id"] == answer.id
    assert answer.id not in problem(client.get(path, headers=bearer(create_key(firm, "ann"))), 404)


def test_the_commands_take_a_short_id_too(firm):
    site, answer = site_of(firm), firm.ask(UNANSWERABLE)
    short = answer.id[:8]
    assert answer.id in site.invoke("audit", "show", short).stdout
    assert answer.id in site.invoke("audit", "report", short).stdout
    assert site.json("ask", "And in FY2024?", "--follows", short)["status"] == "verified"
    assert site.invoke("review", "approve", short).stdout == "approved\n"
