import json
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from importlib import import_module

import pytest
from sqlalchemy import update

from lazarus.errors import InputError, NotFoundError
from lazarus.eval.datasets import custom
from lazarus.logs.verify import verify_store
from lazarus.service.review import ReviewQueue
from lazarus.store.reviews import AlreadyDecidedError, reviews
from lazarus.values.caller import EVALUATOR, Caller
from lazarus.values.search import Filters
from tests.support.service import REVENUE, UNANSWERABLE, client_for, problem, site_of

RITA = Caller("rita", "reviewer")


def test_only_doubtful_answers_to_real_callers_wait(firm):
    first = firm.ask(UNANSWERABLE)
    verified = firm.ask(REVENUE)
    firm.ask(UNANSWERABLE, caller=EVALUATOR)
    firm.verify(REVENUE, "$9 million")
    site_of(firm).invoke("audit", "replay", first.id)
    queue = ReviewQueue(firm)
    assert [review.answer for review in queue.page().reviews] == [first]
    second = firm.ask(UNANSWERABLE)
    assert [review.id for review in queue.page().reviews] == [second.id, first.id]
    assert [review.id for review in queue.page(limit=1, offset=1).reviews] == [first.id]
    with pytest.raises(NotFoundError):
        queue.get(verified.id)


def test_a_decision_joins_the_answers_own_records(firm):
    answer, queue = firm.ask(UNANSWERABLE), ReviewQueue(firm, RITA)
    review = queue.decide(answer.id, "reject", note=" See the 2016 report. ")
    assert (review.state, review.reviewer, review.note) == (
        "rejected",
        "rita",
        "See the 2016 report.",
    )
    last = firm.audit.events(answer.id)[-1]
    assert (last["event"], last["caller"], last["decision"]) == ("review", "rita", "reject")
    assert (queue.page().total, queue.page("rejected").total) == (0, 1)
    assert verify_store(firm.audit).intact


def test_of_reviewers_who_decide_at_once_exactly_one_is_recorded(firm):
    answer = firm.ask(UNANSWERABLE)
    with ThreadPoolExecutor(6) as pool:
        tries = [pool.submit(ReviewQueue(firm).decide, answer.id, "approve") for _ in range(6)]
    assert sum(isinstance(one.exception(), AlreadyDecidedError) for one in tries) == 5
    assert [event["event"] for event in firm.audit.events(answer.id)].count("review") == 1


@pytest.mark.parametrize(
    ("decision", "correction"), [("correct", None), ("correct", " "), ("approve", "$5")]
)
def test_a_muddled_decision_changes_nothing(firm, decision, correction):
    answer, queue = firm.ask(UNANSWERABLE), ReviewQueue(firm)
    with pytest.raises(InputError):
        queue.decide(answer.id, decision, correction)
    assert queue.get(answer.id).state == "pending"


def test_over_http_a_second_decision_is_a_conflict(firm):
    client, path = client_for(firm), f"/v1/reviews/{firm.ask(UNANSWERABLE).id}"
    assert client.post(path, json={"decision": "approve"}).json["state"] == "approved"
    assert "already been reviewed" in problem(client.post(path, json={"decision": "reject"}), 409)
    assert client.get(path).json["state"] == "approved"


def test_corrections_export_as_a_custom_evaluation_set(firm, tmp_path):
    corrections = ["-$1,234 million", "$1.2 billion", "abstain", "Kites, mostly."]
    for correction in corrections:
        result = site_of(firm).invoke("review", "correct", firm.ask(UNANSWERABLE).id, correction)
        assert result.stdout == "corrected\n"
    site_of(firm).invoke("review", "approve", firm.ask(UNANSWERABLE).id)
    path = tmp_path / "corrections.jsonl"
    path.write_text(site_of(firm).invoke("review", "export").stdout)
    exact, rounded, unanswerable, prose = (item.gold for item in custom.read(path))
    assert (exact.figures[0].amount, exact.figures[0].unit) == (Decimal(-1_234_000_000), "usd")
    assert abs(rounded.figures[0].amount - 1_234_000_000) <= rounded.figures[0].tolerance
    assert unanswerable.unanswerable
    assert (prose.text, prose.figures) == ("Kites, mostly.", ())


def test_an_exported_question_names_the_company_that_it_was_filtered_to(firm):
    answer = firm.ask("What was revenue in FY2015?", Filters(company="Nonesuch"))
    ReviewQueue(firm).decide(answer.id, "correct", "$5 million")
    (line,) = ReviewQueue(firm).corrections()
    assert json.loads(line)["question"] == "Nonesuch: What was revenue in FY2015?"


def test_the_command_lists_the_queue_without_letting_text_drive_the_terminal(firm):
    answer = firm.ask(f"{UNANSWERABLE}\x1b[2J")
    listing = site_of(firm).invoke("review", "list").stdout
    assert listing.startswith(f"{answer.id}  abstained  local")
    assert r"\x1b[2J" in listing
    assert json.loads(site_of(firm).invoke("review", "list", "--json").stdout)["total"] == 1


def test_the_queue_is_filtered_by_status_and_searched_by_question_or_asker(firm):
    ann = Caller("ann", "reader", frozenset(["default"]))
    first, second = firm.ask(UNANSWERABLE, caller=ann), firm.ask("What was 100% of Bolt's cash?")
    queue = ReviewQueue(firm)
    [found] = queue.page(search="ANN fy2015").reviews
    assert (found.id, found.collections) == (first.id, ("default",))
    assert [review.id for review in queue.page(search="%").reviews] == [second.id]
    unverified = queue.page(status="unverified")
    assert (unverified.reviews, unverified.total, unverified.statuses) == ((), 0, {"abstained": 2})
    queue.decide(first.id, "approve")
    assert (queue.page().total, queue.page("any").total) == (1, 2)


def test_what_was_queued_before_the_queue_could_be_searched_is_found_too(firm):
    answer = firm.ask(UNANSWERABLE)
    ReviewQueue(firm).page()
    migration = import_module("lazarus.store.migrations.versions.0009_batches")
    with firm.store.database.write() as connection:
        connection.execute(update(reviews).values(status="", words=""))
        migration._describe_reviews(connection)
    [found] = ReviewQueue(firm).page(status="abstained", search="fy2015 local").reviews
    assert found.id == answer.id
