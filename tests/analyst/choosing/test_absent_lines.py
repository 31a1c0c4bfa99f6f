"""Where the statements lack a line, the row that comes nearest to it has no rival."""

import pytest

from tests.support.filings import Heading, write_html_filing
from tests.support.small_store import engine_with
from tests.support.statements import CASH_FLOW, note, statements

_INCOME = [
    ["Net sales", 12513, 11027],
    ["Other income (expense):"],
    [" Interest expense", -204, -111],
    ["Net income from continuing operations", 4419, 3701],
    ["Net income", 4407, 3693],
    ["Net interest income", 35, 32],
    ["Diluted earnings per common share:"],
    [" Net income attributable to Acme", 4.41, 3.69],
]
_BALANCE = [
    ["Cash and cash equivalents", 1901, 1802],
    ["Accrued interest receivable", 84, 75],
    ["Property and equipment", 11528, 10539],
    ["Total assets", 13513, 12416],
    ["Debt, net", 3001, 2802],
    ["Total liabilities", 3001, 2802],
    ["Total equity", 10512, 9614],
    ["Total liabilities and equity", 13513, 12416],
]
_CASH_FLOW = [*CASH_FLOW[:8], [" Payments of debt issuance costs", -3310, -2711], CASH_FLOW[9]]
_AT_YEAR_END = ["", "December 31, 2023", "December 31, 2022"]
_PAGES = [
    *statements(_INCOME, _BALANCE, _CASH_FLOW),
    [
        Heading("Note 2. Other"),
        *note("Deferred taxes were as follows", ["Deferred tax assets:"],
              [" Deferred revenue", 57, 41], [" Loss carryforwards", 90, 80], head=_AT_YEAR_END),
        *note("We are selling our yard, as follows", ["Assets available for sale:"],
              [" Inventories", 38, 31], [" Land", 12, 12], head=_AT_YEAR_END),
        *note("Other items were as follows", ["Dividend and interest income", 26, 21],
              ["Dredging", 14, 11]),
        *note("Supplemental information is as follows", ["Cash paid during the year for:"],
              [" Income taxes", 987, 876], [" Berths", 19, 17]),
        *note("Leased assets were as follows", ["Finance leases:"],
              [" Property and equipment, gross", 46, 44], [" Amortization", 9, 7],
              head=_AT_YEAR_END),
        *note("Our measures were as follows", ["Restaurant-level EBITDA", 5210, 4300],
              ["Covers", 14, 11]),
        *note("Other liabilities were as follows", ["Accrued professional fees", 23, 22],
              ["Sundries", 14, 11]),
        *note("Subscription revenue is recognized over the term", ["Digital", 8000, 7000],
              ["Nutrition", 4513, 4027], ["Total revenue", 12513, 11027]),
        *note("The result is reconciled as follows", ["Adjusted OIBDA", 5324, 4287],
              ["Sundry charges", -917, -594], ["Net income", 4407, 3693]),
        "As of December 31, 2023, we had a $700 million revolving credit facility.",
        "As of December 31, 2023, our staff consisted of 172 full-time and 28 part-time employees.",
        "Advertising costs, net of recoveries from vendors, were $109 million in 2023.",
    ],
]  # fmt: skip


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("absent")
    write_html_filing(folder / "2023.html", _PAGES)
    with engine_with(folder) as engine:
        yield engine


@pytest.fixture
def ask(engine):
    return lambda line: engine.ask(f"What was Acme's {line} in 2023?")


@pytest.mark.parametrize(
    ("line", "others"),
    [
        ("operating income", (4407, 4419)),
        ("interest income", (204,)),
        ("deferred revenue", (57,)),
    ],
)
def test_another_line_is_not_given_for_it(ask, line, others):
    value = ask(line).value
    assert value is None or abs(value.amount) / 10**6 not in others


@pytest.mark.parametrize(
    ("line", "caution"),
    [
        ("accounts receivable", "adds to the name of the line"),
        ("dividends paid", "names another line"),
        ("gross PP&E", "as another line"),
        ("debt issued", "as another line"),
        ("net investment income", "as another line"),
        ("revolver borrowings", "size of the facility"),
        ("professional fees", "a figure of another kind"),
        ("subscription revenue", "the whole company"),
        ("adjusted net income", "only stands near"),
        ("inventory", "only a part of the line"),
    ],
)
def test_a_row_that_says_more_is_not_verified(ask, line, caution):
    answer = ask(line)
    assert answer.status == "unverified"
    assert caution in answer.answer


@pytest.mark.parametrize(
    ("line", "millions"),
    [
        ("income taxes paid", 987),
        ("advertising expense", 109),
        ("accrued interest receivable", 84),
    ],
)
def test_a_note_still_gives_a_line_under_its_own_name(ask, line, millions):
    answer = ask(line)
    assert (answer.status, answer.value.amount) == ("verified", millions * 10**6)


def test_the_tax_effect_is_given_when_it_is_asked_for(ask):
    assert ask("deferred tax asset for deferred revenue").value.amount == 57 * 10**6


@pytest.mark.parametrize(
    ("line", "millions", "verdict"),
    [
        ("deferred revenue", 57, "unverifiable"),
        ("deferred tax asset for deferred revenue", 57, "supported"),
        ("accounts receivable", 84, "unverifiable"),
        ("accrued interest receivable", 84, "supported"),
        ("dividends paid", 26, "unverifiable"),
        ("gross PP&E", 46, "unverifiable"),
        ("professional fees", 23, "unverifiable"),
        ("accrued professional fees", 23, "supported"),
    ],
)
def test_the_judge_tells_them_apart_too(engine, line, millions, verdict):
    text = f"Acme's {line} was ${millions} million in 2023."
    assert engine.verify(None, text).verdict == verdict


@pytest.mark.parametrize(
    ("line", "part"), [("EBITDA", 5210 * 10**6), ("net debt", 3001 * 10**6), ("headcount", 28)]
)
def test_a_figure_of_a_like_name_is_not_verified(ask, line, part):
    answer = ask(line)
    assert answer.status != "verified" or answer.value.amount != part


def test_a_line_given_again_per_share_is_not_ruled_out(engine):
    text = "Net income attributable to Acme was $4,407 million in 2023, or $4.41 a diluted share."
    assert engine.verify(None, text).verdict == "supported"
