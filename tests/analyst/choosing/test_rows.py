"""Which printed figure a question gets, with no neural model."""

import pytest

from tests.support.filings import write_html_filing
from tests.support.small_store import engine_with
from tests.support.statements import INCOME, note, statements

M = 10**6


@pytest.mark.parametrize(
    ("question", "amount"),
    [
        ("Lantern's adj. operating income in 2023", 5700 * M),
        ("Lantern's operating income excluding special items in 2023", 5700 * M),
        ("Lantern's non-GAAP operating margin in 2023", 100 * 5700 / 12513),
        ("Lantern's net sales excluding acquisitions in 2023", 12100 * M),
        ("Lantern's NRR in 2023", 108),
        ("How many stores did Lantern have at the end of 2023?", 2347),
        ("Lantern's warranty reserve at the end of 2023", 295 * M),
        ("How much did Lantern distribute to noncontrolling interests in 2023?", 310 * M),
        ("How much software did Lantern capitalize in 2023?", 500 * M),
        ("Lantern's cash paid for PP&E in 2023", 1010 * M),
        ("Lantern's 2023 gross margin, meaning sales less cost of sales", 100 * 5509 / 12513),
        ("Lantern's 2023 DPO, using payables over cost of sales", 365 * 3001 / 7004),
        ("Wicks is Lantern's smaller part. What were its net sales in 2023?", 4500 * M),
        ("Wicks looks soft. What were its net sales at Lantern in 2023?", 4500 * M),
        ("Lantern's 2023 operating margin if I add back restructuring", 100 * 5700 / 12513),
        ("Lantern's net sales in the second half of 2023", 6413 * M),
        ("How much did Lantern's total assets rise in Q1 2024, in dollars?", 100 * M),
    ],
)
def test_the_row_that_was_meant_is_verified(lantern, question, amount):
    answer = lantern.ask(question)
    assert answer.status == "verified", (answer.answer, answer.attempts[-1].findings)
    assert float(answer.value.amount) == pytest.approx(amount)


@pytest.mark.parametrize(
    ("question", "amount"),
    [("Lantern's ROIC in 2023", 31.3), ("Lantern's free cash flow in 2023", 3409 * M)],
)
def test_the_companys_own_figure_comes_before_our_formula(lantern, question, amount):
    answer = lantern.ask(question)
    assert (answer.status, float(answer.value.amount)) == ("verified", amount)


def test_our_formula_is_mentioned_where_it_differs(lantern):
    assert "$3,909 million" in lantern.ask("Lantern's free cash flow in 2023").answer


def test_a_return_for_part_of_a_year_says_that_it_is_not_annualised(lantern):
    answer = lantern.ask("Lantern's return on assets in Q4 2023, on year-end assets")
    assert float(answer.value.amount) == pytest.approx(100 * 1200 / 13513)
    assert "is not annualised" in answer.answer


@pytest.mark.parametrize(
    ("question", "caution"),
    [
        ("How many active accounts did Lantern have in 2023?", "per something else"),
        ("Lantern's net income in the 2023 holiday quarter", "speaks of a quarter"),
        ("Lantern's net income in the busiest month of 2023", "may be part of a period"),
        ("What are Lantern's accruals?", "what this is"),
        ("The small part is soft. What were its net sales at Lantern in 2023?", "'its' in"),
        ("Lantern's net income in 2023 if the tax rate were 30%", "was not understood"),
        ("Lantern's 2023 maturity ladder of total liabilities", "what falls due"),
        ("LNTG net income in 2023", "no such ticker"),
        ("Lantern 2023: net income less inventories", "adds a balance to a flow"),
        ("Lantern's 2023 current ratio, meaning cash plus inventories", "gives an amount"),
        ("Lantern's net income in 2022 as originally reported", "first reported it"),
    ],
)
def test_a_reading_in_doubt_is_never_verified(lantern, question, caution):
    answer = lantern.ask(question)
    assert answer.status == "abstained" or caution in answer.answer, answer.answer
    assert answer.status != "verified"


def test_a_close_rival_is_offered_and_its_question_gives_it(lantern):
    answer = lantern.ask("Lantern's lamp royalties in 2023")
    assert answer.status == "unverified"
    assert "with no reranker" in answer.answer
    (other,) = answer.alternatives
    assert {answer.value.amount, other.value.amount} == {77 * M, 31 * M}
    assert other.citation.page == answer.citations[0].page


def test_a_refusal_names_the_filing_to_add(lantern):
    answer = lantern.ask("Lantern's total assets at the end of 2021")
    assert "The FY2021 balance sheet is in the FY2021 or FY2022 10-K." in answer.answer


def test_the_cost_of_a_product_is_not_its_revenue(tmp_path):
    rows = [["Cost of revenue:"], [" Licenses", 64, 35], [" Services", 20, 10], ["Total", 84, 45]]
    write_html_filing(tmp_path / "10k.html", [note("Costs were as follows", *rows)])
    with engine_with(tmp_path) as engine:
        assert engine.ask("Acme's licenses revenue in 2023").status != "verified"


def test_of_two_totals_of_revenue_the_first_is_a_subtotal(tmp_path):
    parts = [["Revenues:"], [" Rooms", 12000, 10500], [" Total revenues", 12000, 10500]]
    rows = [*parts, [" Cost reimbursements", 513, 527], [" Total revenues", 12513, 11027]]
    write_html_filing(tmp_path / "10k.html", statements([*rows, *INCOME[1:]]))
    with engine_with(tmp_path) as engine:
        assert engine.ask("Acme's revenue in 2023").value.amount == 12513 * M


def test_a_convention_drops_the_brackets_of_a_row_outside_the_catalogue(lantern, tmp_path):
    path = tmp_path / "catalogue.toml"
    path.write_text('[conventions.bracketed_amounts]\nchoice = "magnitude"\n', encoding="utf-8")
    question = "Lantern's warranty claims in 2023"
    assert lantern.ask(question).value.amount == -725 * M
    assert lantern.variant(catalogue=path).ask(question).value.amount == 725 * M
