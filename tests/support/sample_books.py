"""The books of the sample's company, in millions. Totals are derived, so the statements foot."""

from types import SimpleNamespace

YEARS = (2021, 2022, 2023, 2024)
_OPENING = {
    "cash": 142, "receivables": 168, "inventories": 191, "prepaid": 31, "property": 512,
    "payables": 121, "accrued": 88, "debt": 420, "deferred_tax": 44, "capital": 260,
}  # fmt: skip
_GIVEN = {
    "kite_sales": (905, 988, 1062, 1143),
    "sock_sales": (395, 432, 498, 612),
    "kite_income": (139, 146, 171, 187),
    "sock_income": (52, 55, 72, 107),
    "cost": (793, 881, 936, 1018),
    "research": (58, 64, 73, 86),
    "restructuring": (0, 0, 17, 0),
    "corporate": (29, 31, 34, 37),
    "interest": (21, 19, 18, 16),
    "federal_tax": (24, 26, 29, 41),
    "state_tax": (5, 6, 7, 9),
    "deferred": (3, 2, 4, 5),
    "shares": (51.2, 50.6, 50.0, 49.3),
    "diluted_shares": (52.0, 51.5, 50.8, 50.2),
    "depreciation": (61, 66, 71, 79),
    "stock_pay": (11, 12, 14, 16),
    "capex": (74, 83, 97, 128),
    "repaid": (20, 25, 30, 35),
    "buybacks": (30, 38, 45, 60),
    "dividends": (36, 40, 44, 49),
    "receivables": (179, 197, 214, 243),
    "inventories": (203, 236, 229, 251),
    "prepaid": (33, 36, 38, 42),
    "payables": (129, 143, 151, 172),
    "accrued": (92, 96, 109, 118),
    "current_debt": (25, 30, 35, 40),
    "lease_assets": (81, 78, 84, 93),
    "lease_cost": (17, 18, 19, 22),
    "employees": (3900, 4050, 4200, 4550),
}
GOODWILL = 150
_WORKING = {"receivables": -1, "inventories": -1, "prepaid": -1, "payables": 1, "accrued": 1}


def books():
    """Each year's figures, by the year."""
    last = SimpleNamespace(**_OPENING)
    assets = last.cash + last.receivables + last.inventories + last.prepaid + last.property
    owed = last.payables + last.accrued + last.debt + last.deferred_tax
    last.retained = assets + GOODWILL - owed - last.capital
    years = {}
    for index, year in enumerate(YEARS):
        now = SimpleNamespace(**{name: values[index] for name, values in _GIVEN.items()})
        _earn(now)
        _move_cash(now, last)
        _balance(now, last)
        years[year] = last = now
    return years


def _earn(y):
    y.sales = y.kite_sales + y.sock_sales
    y.gross = y.sales - y.cost
    y.unallocated = -y.corporate - y.restructuring
    y.operating = y.kite_income + y.sock_income + y.unallocated
    y.expenses = y.gross - y.operating
    y.selling = y.expenses - y.research - y.restructuring
    y.pretax = y.operating - y.interest
    y.tax = y.federal_tax + y.state_tax + y.deferred
    y.net = y.pretax - y.tax
    y.eps, y.diluted_eps = y.net / y.shares, y.net / y.diluted_shares


def _move_cash(y, last):
    changes = {n: sign * (getattr(y, n) - getattr(last, n)) for n, sign in _WORKING.items()}
    vars(y).update({f"{name}_change": change for name, change in changes.items()})
    y.operations = y.net + y.depreciation + y.stock_pay + y.deferred + sum(changes.values())
    y.financing = -y.repaid - y.buybacks - y.dividends
    y.cash_change = y.operations - y.capex + y.financing
    y.opening_cash, y.cash = last.cash, last.cash + y.cash_change


def _balance(y, last):
    y.current_assets = y.cash + y.receivables + y.inventories + y.prepaid
    y.property = last.property + y.capex - y.depreciation
    y.goodwill = GOODWILL
    y.assets = y.current_assets + y.property + y.lease_assets + y.goodwill
    y.debt = last.debt - y.repaid
    y.long_debt, y.notes, y.term_loan = y.debt - y.current_debt, 200, y.debt - 200
    y.current_lease = y.lease_cost - 4
    y.long_lease = y.lease_assets - y.current_lease
    y.current_liabilities = y.payables + y.accrued + y.current_lease + y.current_debt
    y.deferred_tax = last.deferred_tax + y.deferred
    y.liabilities = y.current_liabilities + y.long_debt + y.long_lease + y.deferred_tax
    y.capital = last.capital + y.stock_pay
    y.retained = last.retained + y.net - y.dividends - y.buybacks
    y.equity = y.capital + y.retained
    y.claims = y.liabilities + y.equity
