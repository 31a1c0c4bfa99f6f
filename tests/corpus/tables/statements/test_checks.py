from tests.support.statements import BALANCE, CASH_FLOW, INCOME, YEARS, changed, statements


def doubts(parsed):
    return {table.statement: table.doubt for table in parsed.tables if table.doubt}


def test_statements_that_agree_to_within_rounding_are_not_doubted(filed):
    assert not doubts(filed(*statements(balance=changed(BALANCE, "Total assets", 13514, 12416))))


def test_a_balance_sheet_that_does_not_balance_is_doubted(filed):
    parsed = filed(*statements(balance=changed(BALANCE, "Total assets", 13513, 12461)))
    assert doubts(parsed) == {
        "balance": "the balance sheet does not balance for FY2022: assets are 12,461, "
        "and liabilities and equity 12,416"
    }


def test_two_statements_that_differ_in_net_income_are_both_doubted(filed):
    parsed = filed(*statements(cash_flow=changed(CASH_FLOW, "Net income", 4470, 3693)))
    assert doubts(parsed).keys() == {"income", "cash_flow"}


def test_cash_flows_may_start_from_income_before_minority_interests(filed):
    income = [*INCOME[:5], ["Minority interests", 63, 0], *INCOME[5:]]
    assert not doubts(
        filed(*statements(income, cash_flow=changed(CASH_FLOW, "Net income", 4470, 3693)))
    )


def test_small_amounts_with_no_scale_are_doubted_beside_statements_in_millions(filed):
    rent, pay = ([YEARS, ["Stores", 81 * n, 77 * n], ["Offices", 12, 11]] for n in (1, 10_000))
    parsed = filed(*statements(), ["Rent was as follows:", rent], ["Other."], ["Pay was:", pay])
    assert [bool(table.doubt) for table in parsed.tables[-2:]] == [True, False]


def test_prices_need_no_scale(filed):
    rates = [YEARS, ["Daily rate", 273.69, 254.96], ["Fee", 12.5, 11.25]]
    assert not doubts(filed(*statements(), ["Rooms were let as follows:", rates]))
