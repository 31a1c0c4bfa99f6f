import pytest

from lazarus.corpus.tables import amount_named
from lazarus.values.facts import Fact
from tests.support.reading import cells
from tests.support.statements import BALANCE, CASH_FLOW, INCOME, note, statements

M = 10**6


def test_a_loss_without_brackets_is_negative(filed):
    rows = [["Revenues", 12, 10], ["Loss on disposal", 3, 2], ["Operating loss", 48, 39]]
    rows += [["Net loss", 47, 38], ["Net loss per share:"], [" Basic and diluted", 4.7, 3.8]]
    parsed = filed(statements(rows)[0])
    loss = Fact("", parsed.tables[0], cells(parsed, "Net loss")[0])
    assert (loss.cell.amount, loss.cell.printed, loss.aspects.origin("sign")) == (
        -47 * M,
        "47",
        "row",
    )
    assert cells(parsed, "Basic and diluted")[0].amount < 0
    assert cells(parsed, "Loss on disposal")[0].amount == 3 * M


def test_a_profit_beside_a_bracketed_loss_stays_a_profit(filed):
    parsed = filed(statements([*INCOME[:3], ["Net loss", -47, 38]])[0])
    assert [cell.amount for cell in cells(parsed, "Net loss")] == [-47 * M, 38 * M]


def test_a_pension_plans_net_loss_is_as_printed(filed):
    parsed = filed(note("Amounts recognized were", ["Net loss", 47, 38], ["Service cost", 3, 2]))
    assert cells(parsed, "Net loss")[0].amount == 47 * M


@pytest.mark.parametrize(
    ("label", "figures", "phrase", "amount"),
    [
        ("Other (income) expense, net", (-5, 2), "other income, net", 5),
        ("Other (income) expense, net", (-5, 2), "other expense", -5),
        ("Other (income) expense, net", (-5, 2), "other (income) expense", -5),
        ("Income tax benefit (expense)", (-5, 2), "income tax expense", 5),
        ("Warranty claims paid", (-5, -2), "claims paid", 5),
        ("Interest paid", (5, 2), "interest paid", 5),
        ("Income tax expense", (-5, -2), "income tax expense", -5),
    ],
)
def test_an_amount_is_signed_as_the_asker_names_it(filed, label, figures, phrase, amount):
    parsed = filed(note("Items were as follows", ["Balance", 61, 54], [label, *figures]))
    assert amount_named(cells(parsed, label)[0], phrase) == amount * M


def test_subtotals_show_that_a_statement_brackets_its_taxes(filed):
    rows = [*INCOME[:4], ["Income tax expense", -1102, -923], *INCOME[5:]]
    tax = cells(filed(statements(rows)[0]), "Income tax expense")[0]
    assert amount_named(tax, "tax expense") == 1102 * M


@pytest.mark.parametrize(
    ("rows", "amount"),
    [
        ([[" Purchases of equipment", -200, -90], [" Proceeds from sales", 50, 10]], -150),
        ([[" Purchases of equipment", 100, 70], [" Payments for patents", 50, 10]], -150),
        ([[" Purchases of equipment", -50, -10], [" Proceeds from sales", 200, 90]], 150),
    ],
)
def test_cash_used_without_brackets_is_negative_if_its_rows_show_it(filed, rows, amount):
    used = "Net cash used in investing activities"
    cash_flow = [*CASH_FLOW[:6], *rows, [used, 150, 80], *CASH_FLOW[7:]]
    assert cells(filed(*statements(cash_flow=cash_flow)), used)[0].amount == amount * 10**6


def test_an_accumulated_deficit_without_brackets_is_negative(filed):
    balance = [*BALANCE[:7], ["Accumulated deficit", 25, 71], *BALANCE[7:]]
    assert cells(filed(*statements(balance=balance)), "Accumulated deficit")[0].amount < 0
