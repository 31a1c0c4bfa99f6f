"""Breakdowns in the layouts that filers use, and under the words that analysts use."""

import pytest

from tests.support.filings import Heading, statement, write_filing
from tests.support.small_store import engine_with

_HEAD = [["", "Year Ended December 31,"], ["", "2023", "2022"]]
_INCOME = [
    ["Rental revenue", 700, 610],
    ["Repair revenue", 300, 290],
    ["Total revenue", 1000, 900],
    ["Cost of revenue", 640, 600],
    ["Research and development", 110, 90],
    ["Operating income", 250, 210],
    ["Income taxes", 50, 40],
    ["Net income", 200, 170],
]
_NOTES = [
    Heading("Note 2. Revenue"),
    "We have two reportable segments: Forges and Presses.",
    "Our sales were as follows (in millions):",
    [*_HEAD, ["Forges", 560, 520], ["Presses", 440, 380], ["Total", 1000, 900]],
    "Revenue by geographic area was as follows (in millions):",
    [*_HEAD, ["Goods", 410, 400], ["Services", 205, 180], ["Total Canada", 615, 580],
     ["Goods", 330, 270], ["Services", 55, 50], ["Total Mexico", 385, 320],
     ["Goods", 740, 670], ["Services", 260, 230], ["Total revenue", 1000, 900]],
    "Our term loan is repaid as follows: $5 million in 2024, $6 million in 2025 and $7 million in "
    "2026.",
    "Rental revenue comes from these machines (in millions):",
    [*_HEAD, ["Hammers", 450, 400], ["Lathes", 150, 130], ["Drills", 100, 80],
     ["Total rental revenue", 700, 610]],
    Heading("Note 3. Commitments"),
    "Our contractual obligations at December 31, 2023 were as follows (in millions):",
    [["", "Less than 1 Year", "1-3 Years", "More than 5 Years"], ["Debt", 12, 34, 56],
     ["Leases", 7, 8, 9]],
]  # fmt: skip
_REGIONS = [
    part
    for name, members in (("Europe", (71, 64)), ("Asia", (38, 31)))
    for part in (
        Heading(name),
        [["", "December 31,"], ["", "2023", "2022"], ["Number of subscribers", *members],
         ["Number of dealers", 5 + len(name), 4]],
    )
]  # fmt: skip


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    folder = tmp_path_factory.mktemp("layouts")
    income = statement("Consolidated Statements of Income", (2023, 2022), _INCOME)
    write_filing(folder / "acme.pdf", [income, _NOTES, _REGIONS])
    with engine_with(folder) as engine:
        yield engine.ask


def parts(answer):
    return " | ".join(row.label for row in answer.table.rows if row.label != "Total")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Acme 2023 revenue by segment", "Forges | Presses"),
        ("Acme 2023 revenue by business", "Forges | Presses"),
        ("List 2023 revenue for each of Acme's segments", "Forges | Presses"),
        ("Acme 2023 revenue by geography", "Canada | Mexico"),
        ("Acme 2023 revenue by line item", "Rental revenue | Repair revenue"),
        ("Acme 2023 revenue by stream", "Rental revenue | Repair revenue"),
        ("Acme 2023 revenue by type: forges, presses", "Forges | Presses"),
    ],
)
def test_the_parts_are_those_of_the_axis_asked(ask, question, expected):
    answer = ask(question)
    assert (answer.status, parts(answer)) == ("verified", expected)


def test_parts_in_tables_of_their_own_have_no_total_to_prove_them(ask):
    answer = ask("Acme subscribers by region in 2023")
    assert (answer.status, parts(answer)) == ("unverified", "Europe | Asia")


def test_an_axis_that_the_filing_does_not_name_is_not_verified(ask):
    assert ask("Acme 2023 revenue by brand").status == "unverified"


def test_a_line_that_is_not_divided_leaves_the_rest_unverified(ask):
    answer = ask("Acme 2023 revenue and net income by segment")
    assert (answer.status, parts(answer)) == ("unverified", "Forges | Presses")


def test_a_schedule_may_be_asked_for_by_period(ask):
    answer = ask("Lay out Acme's debt due by period")
    assert [cell.amount for cell in answer.table.rows[0].cells] == [12e6, 34e6, 56e6]


@pytest.mark.parametrize("words", ["and the year-ago period", "alongside the prior year"])
def test_the_year_before_is_a_column_too(ask, words):
    answer = ask(f"Acme 2023 revenue by segment {words}")
    assert (answer.status, answer.table.columns[:2]) == ("verified", ("FY2022", "FY2023"))


def test_a_schedule_that_is_told_in_a_sentence_is_quoted(ask):
    assert "$6 million in 2025" in ask("Acme's term loan maturity ladder").answer


@pytest.mark.parametrize(
    "question",
    [
        "Acme's 2023 rental revenue, machine by machine",
        "Acme's rental revenue streams in 2023",
        "Where did Acme's 2023 rental revenue come from? List it by machine.",
        "Acme's 2023 rental revenue by machine: hammers, lathes/drills and other",
        "What's inside Acme's 2023 rental revenue?",
        "Where in the business did Acme's 2023 rental revenue come from, by machine?",
        "Acme's 2023 rental revenue: hammers versus lathes",
    ],
)
def test_a_part_is_divided_in_its_turn(ask, question):
    assert parts(ask(question)) == "Hammers | Lathes | Drills"


def test_per_operating_segment_asks_for_each(ask):
    assert parts(ask("Acme's 2023 revenue per operating segment")) == "Forges | Presses"


@pytest.mark.parametrize(
    "parts_asked", [": wholesale versus online", " for each of its Zenith presses"]
)
def test_parts_that_no_table_has_are_not_verified(ask, parts_asked):
    assert ask(f"Acme's 2023 revenue{parts_asked}").status != "verified"
