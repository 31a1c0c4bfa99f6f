"""The preset for a small model, against a scripted one."""

import re

import pytest

from lazarus.agents.replies.compact import expression_shape
from tests.support.endpoint import scripted
from tests.support.filings import write_filing
from tests.support.replies import CAPEX, ROW, fact_id, with_model


def small(engine, server, **changes):
    return with_model(engine, server, profile="small", **changes)


def pick(line, period="FY2024"):
    return lambda request: {"answer": fact_id(request, line, period)}


def test_one_id_is_an_answer_and_spending_is_positive(engine):
    with scripted(pick(ROW)) as server:
        answer = small(engine, server).ask(CAPEX)
    assert (answer.status, answer.value.amount) == ("verified", 128_000_000)
    (request,) = server.requests
    assert len(request.data["facts"]) <= 8


def test_a_quotient_takes_the_unit_that_the_question_implies(engine):
    def reply(request):
        return {"answer": f"{fact_id(request, 'Gross profit')}/{fact_id(request, 'Net sales')}"}

    with scripted(reply) as server:
        answer = small(engine, server).ask("What was Nonesuch's gross margin in FY2024?")
    assert (answer.status, answer.value.unit, round(answer.value.amount)) == (
        "verified",
        "percent",
        42,
    )


def test_a_segment_given_for_the_whole_is_caught_and_the_retry_is_shown_the_right_fact(engine):
    def follow(request):
        return {"answer": request.data["failed"][0]["see"]}

    with scripted(pick("Windsocks"), follow) as server:
        answer = small(engine, server).ask("What were Nonesuch's net sales in FY2024?")
    assert [attempt.status for attempt in answer.attempts] == ["unverified", "verified"]
    assert answer.value.amount == 1_755_000_000
    first, second = server.requests
    assert second.system == first.system
    schema = second.body["response_format"]["json_schema"]["schema"]
    assert not re.match(schema["properties"]["answer"]["pattern"], fact_id(first, "Windsocks"))
    assert [*second.data["facts"].items()][: len(first.data["facts"])] == [
        *first.data["facts"].items()
    ]


def test_arithmetic_that_cannot_be_done_is_no_answer_and_the_retry_is_told_why(engine):
    with scripted({"answer": "f1/(f1-f1)"}) as server:
        answer = small(engine, server).ask(CAPEX)
    assert answer.status == "abstained"
    (failed,) = server.requests[1].data["failed"]
    assert failed["answer"] == "f1/(f1-f1)"
    assert "zero" in failed["finding"]


def test_a_replaced_operand_cannot_be_used_again(engine):
    def reply(request):
        return {"answer": f"{fact_id(request, 'Gross profit')}/{fact_id(request, '$257 million')}"}

    with scripted(reply) as server:
        small(engine, server, retries=1).ask("What was Nonesuch's gross margin in FY2024?")
    first, second = server.requests
    schema = second.body["response_format"]["json_schema"]["schema"]["properties"]["answer"]
    assert not re.match(schema["pattern"], reply(first)["answer"])
    named = second.data["failed"][0]["see"].split()
    assert re.match(schema["pattern"], "/".join(named))
    assert not re.match(schema["pattern"], named[0])


def test_a_lowered_threshold_does_not_pass_a_true_figure_that_was_not_asked_for(engine):
    def reply(request):
        now, then = (fact_id(request, "Net sales", year) for year in ("FY2024", "FY2023"))
        return {"answer": f"{then}/{now}"}

    with scripted(reply) as server:
        lenient = small(engine, server, thresholds=(0.5, 0.01, 0.01))
        answer = lenient.ask("How fast did Nonesuch's net sales grow in FY2024?")
    assert [attempt.accepted for attempt in answer.attempts] == [False] * 3


def test_a_question_in_words_gets_short_passages(engine):
    with scripted({"answer": "none"}) as server:
        answer = small(engine, server, retries=0).ask("Why did Nonesuch's net sales rise in 2024?")
    assert 0 < len(str(server.requests[0].data["passages"])) < 2400
    assert answer.status == "abstained"


@pytest.mark.parametrize(
    ("said", "is_admitted"),
    [
        ("f2", True),
        ("(f1-f2)/f2*100", True),
        ("f1/avg(f1,f2)", True),
        ("none", True),
        ("f3", False),
        ("1755", False),
    ],
)
def test_the_schema_admits_only_expressions_over_the_ids_shown(said, is_admitted):
    pattern = expression_shape(["f1", "f2"])["properties"]["answer"]["pattern"]
    assert bool(re.match(pattern, said)) is is_admitted


@pytest.mark.parametrize("form", ["{0}-{1}", "{1}-{0}"], ids=["forwards", "backwards"])
def test_a_quarter_that_is_derived_is_stated_under_its_own_period(bolt, form):
    def reply(request):
        year, to_date = (fact_id(request, "Revenue", when) for when in ("| FY2022", "9 months"))
        return {"answer": form.format(year, to_date)}

    with scripted(reply) as server:
        answer = small(bolt, server, retries=0).ask("What was Bolt's revenue in Q4 2022?")
    assert (answer.status, answer.value.amount) == ("verified", 1_600_000_000)
    assert "Q4 FY2022" in answer.answer


@pytest.mark.parametrize("form", ["({0}-{1})/{1}", "({1}-{0})/{0}*100"], ids=["forwards", "back"])
def test_growth_runs_from_the_earlier_period(bolt, form):
    def reply(request):
        later, earlier = (fact_id(request, "Revenue", when) for when in ("| FY2022", "| FY2021"))
        return {"answer": form.format(later, earlier)}

    with scripted(reply) as server:
        answer = small(bolt, server, retries=0).ask("What was Bolt's revenue growth in 2022?")
    assert (answer.status, round(answer.value.amount)) == ("verified", 16)


def test_arithmetic_that_the_analyst_cannot_check_is_not_verified(bolt):
    def reply(request):
        return {"answer": "{}+{}".format(*(fact_id(request, row, "FY2022") for row in rows))}

    rows = "Screws", "Rivets"
    with scripted(reply) as server:
        answer = small(bolt, server, retries=0).ask("Bolt 2022: screws, rivets, the usual blend?")
    assert answer.status == "unverified"
    assert "Nothing shows that" in answer.attempts[0].findings[-1].message


@pytest.mark.parametrize(
    ("row", "status"),
    [("Occupancy rate", "verified"), ("Occupancy costs", "abstained")],
    ids=["the analyst's likeliest", "another unit"],
)
def test_a_pick_needs_the_analysts_likeliest_figure(own_engine, tmp_path, row, status):
    head = [["", "Year Ended December 31,"], ["", "2023", "2022"]]
    rates = ["Our offices were let as follows:", [*head, ["Occupancy rate", "91.4%", "90.2%"]]]
    costs = ["Costs were (in millions):", [*head, ["Occupancy costs", "$31", "$29"]]]
    own_engine.ingest([write_filing(tmp_path / "a.pdf", [rates, costs], year=2023)], vectors=False)
    with scripted(lambda request: {"answer": fact_id(request, row, "FY2023")}) as server:
        answer = small(own_engine, server, retries=0).ask("Acme's occupancy in 2023, in percent?")
    assert answer.status == status, answer.answer


def test_a_sentence_that_rounds_a_row_gives_way_to_the_row(own_engine, tmp_path):
    rows = "<tr><td></td><td>2024</td><td>2023</td></tr><tr><td>Net charge-offs</td>"
    rows += "<td>$ 1,137</td><td>$ 582</td></tr><tr><td>Recoveries</td><td>31</td><td>27</td></tr>"
    (tmp_path / "bank.html").write_text(
        "<p>FORM 10-K</p><p>For the fiscal year ended December 31, 2024</p><p>Quillon Bank Corp</p>"
        "<p>(Exact name of registrant as specified in its charter)</p>"
        "<p>Net charge-offs were $1.1 billion in 2024.</p>"
        f"<p>Credit costs were as follows (in millions):</p><table>{rows}</table>"
    )
    own_engine.ingest([tmp_path / "bank.html"], vectors=False)
    with scripted(pick("$1.1 billion")) as server:
        answer = small(own_engine, server).ask("What were Quillon's net charge-offs in 2024?")
    assert answer.attempts[0].value.amount == 1_137_000_000
