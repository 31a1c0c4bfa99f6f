import pytest

from tests.support.bolt import amounts


def column(answer, at=0, scale=10**6):
    assert answer.status == "verified", answer.answer
    assert all(cell.status == "verified" and cell.citations for cell in answer.table.cells)
    cells = ((row.label, row.cells[at]) for row in answer.table.rows)
    return {label: round(float(cell.amount / scale), 1) for label, cell in cells if cell}


@pytest.mark.parametrize(
    "question",
    [
        "Bolt Works revenue by segment in 2022",
        "Break down Bolt Works' sales",
        "Bolt Works segment revenues",
    ],
)
def test_segments_printed_as_columns_become_rows(bolt, question):
    answer = bolt.ask(question)
    assert column(answer) == {"Industrial": 3720, "Retail": 2180, "Corporate": 0, "Total": 5900}
    assert "add up to the figure on the statements" in answer.answer


def test_several_lines_share_their_rows(bolt):
    table = bolt.ask("Bolt Works revenue and operating income by segment, 2022").table
    assert amounts(table, "Retail") == [2180, 655]


def test_a_ratio_is_worked_out_for_each_part(bolt):
    margins = column(bolt.ask("Bolt Works operating margin by segment in 2022"), scale=1)
    assert margins == {"Industrial": 35.2, "Retail": 30.0, "Total": 31.3}


def test_a_subtotal_ahead_of_its_parts_is_shown_and_not_counted_twice(bolt):
    assert column(bolt.ask("Bolt Works 2022 revenue by product")) == {
        "Fasteners, subtotal": 4100, "Screws": 2900, "Rivets": 1200, "Tools": 1130, "Repairs": 670,
        "Total": 5900,
    }  # fmt: skip


def test_rounded_parts_with_no_total_are_tied_to_the_statement(bolt):
    found = column(bolt.ask("How did Bolt Works' 2022 revenue split between the US and abroad?"))
    assert found == {"United States": 3800, "International": 2100, "Total": 5900}


def test_growth_and_mix_add_a_column(bolt):
    growth = bolt.ask("Bolt Works revenue growth by product in 2022")
    assert growth.table.columns == ("FY2021", "FY2022", "Change")
    assert column(growth, 2, 1)["Rivets"] == 33.3
    assert column(bolt.ask("Bolt Works product mix 2022"), 1, 1)["Tools"] == 19.2


@pytest.mark.parametrize("asked", ["What are the components of", "What makes up"])
def test_a_balance_is_broken_into_its_components(bolt, asked):
    found = column(bolt.ask(f"{asked} Bolt Works' inventory in 2021?"))
    assert found == {"Raw materials": 140, "Finished goods": 270, "Total": 410}


def test_a_breakdown_that_is_not_printed_is_refused_and_not_replaced_by_the_total(bolt):
    answer = bolt.ask("Bolt Works net income by region in 2022")
    assert (answer.abstention, answer.table) == ("not_disclosed", None)


def test_a_table_that_only_totals_the_segments_is_filled_from_the_one_that_lists_them(bolt):
    assert column(bolt.ask("Bolt Works 2022 gross profit by segment")) == {
        "Industrial": 1710, "Retail": 870, "Currency effects": -80, "Total": 2500,
    }  # fmt: skip


@pytest.mark.parametrize(
    "question",
    [
        "What was Bolt Works' Retail segment revenue in 2022?",
        "What was the revenue of Bolt Works' segment in 2022?",
        "Bolt Works average revenue per segment in 2022",
        "Bolt Works 2022 gross profit minus operating income by segment",
    ],
)
def test_one_segments_figure_or_further_arithmetic_is_no_breakdown(bolt, question):
    assert bolt.ask(question).table is None


@pytest.mark.parametrize(
    ("question", "first"),
    [
        ("Lay out Bolt Works' debt maturity ladder", 55),
        ("When do Bolt Works' borrowings come due?", 55),
        ("Bolt Works lease payments over the next five years", 41),
    ],
)
def test_the_schedule_is_the_one_that_the_words_name(bolt, question, first):
    found = column(bolt.ask(question))
    assert (found["2023"], list(found)[1:4]) == (first, ["2024", "2025", "Thereafter"])


def test_schedules_that_fit_alike_leave_the_answer_unverified(bolt):
    answer = bolt.ask("Show Bolt Works' maturities")
    assert answer.status == "unverified"
    assert "another schedule" in answer.answer


@pytest.mark.parametrize(
    "question", ["Bolt Works debt maturities in 2024", "Bolt Works pension payment schedule"]
)
def test_one_year_or_another_subject_is_no_schedule(bolt, question):
    assert bolt.ask(question).table is None


@pytest.mark.parametrize(
    "question",
    [
        "Reconcile Bolt Works' 2022 adjusted EBITDA to net income",
        "Walk me from Bolt Works' net income to adjusted EBITDA for 2022",
    ],
)
def test_a_reconciliation_gives_each_step(bolt, question):
    assert list(column(bolt.ask(question)).values()) == [1440, 405, 243, 31, 2057]


def test_a_measure_that_is_not_reconciled_gets_no_other_table(bolt):
    assert bolt.ask("Bolt Works funds from operations reconciliation 2022").table is None


def test_the_three_cash_flows_are_given_as_their_statement(bolt):
    table = bolt.ask("Bolt Works operating, investing and financing cash flows for 2022").table
    assert amounts(table, "Net cash used in investing activities") == [-450]
