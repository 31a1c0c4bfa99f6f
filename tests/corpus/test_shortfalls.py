import json
from dataclasses import replace

import pytest

from lazarus.corpus.readers.shortfalls import IN_AN_EXHIBIT, NO_STATEMENTS, shortfalls
from lazarus.engine import Engine
from lazarus.values.facts import Table
from lazarus.values.filing import Identity, Page
from lazarus.values.search import Filters
from tests.support.filings import statement, write_filing
from tests.support.reading import lazarus, read
from tests.support.service import client_for
from tests.support.texts import INCOME, write_annual, write_text

ELSEWHERE = "Item 8. Financial Statements\n\nSee the Annual Report to Shareholders."
ALL = [Table(3, "", (), kind) for kind in ("income", "balance", "cash_flow")]


@pytest.fixture
def opened(settings):
    engine = Engine(settings.changed(dense=False, rerank=False))
    yield engine
    engine.close()


def warnings_of(engine):
    listed = client_for(engine).get("/v1/documents").json["documents"]
    return {filing["name"]: filing["warnings"] for filing in listed}


@pytest.mark.parametrize(
    ("form", "text", "tables", "expected"),
    [
        ("10-K", ELSEWHERE, ALL, []),
        ("10-K", ELSEWHERE, [], [IN_AN_EXHIBIT]),
        ("10-Q", ELSEWHERE, [], [NO_STATEMENTS]),
        ("10-K", "", ALL[:2], ["no cash flow statement was found in it"]),
        ("10-K/A", "", [], []),
        ("8-K", "", [], []),
        (
            "10-K",
            "",
            [*ALL, replace(ALL[1], doubt="It does not balance.")],
            ["no figure from the balance sheet on page 3 is verified: It does not balance"],
        ),
    ],
)
def test_what_a_filing_lacks(form, text, tables, expected):
    assert list(shortfalls(Identity(form=form), [Page(1, text)], tables)) == expected


def test_two_filings_for_one_period_are_warned_of_while_both_are_held(opened, tmp_path):
    opened.ingest([write_annual(tmp_path / "a.txt")])

    report = opened.ingest([write_annual(tmp_path / "b.txt", "A draft.", INCOME)])
    listed = json.loads(lazarus(opened.settings.home, "documents", "--json").stdout)["documents"]
    opened.remove(report.sha256s[0])

    assert "b.txt: Acme Anvil Corp FY2023 10-K is also held as a.txt" in report.warnings[0]
    assert all("also held as" in filing["warnings"][-1] for filing in listed)
    assert "also held" not in str(warnings_of(opened))


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_an_exhibit_joins_its_report_in_either_order(opened, tmp_path, order):
    files = [
        write_annual(tmp_path / "10k.txt", ELSEWHERE),
        write_text(tmp_path / "ex13.txt", "Exhibit 13\n\nAcme Anvil had a good year.", INCOME),
    ]

    for index in order:
        opened.ingest([files[index]])

    exhibit, report = sorted(opened.corpus().filings, key=lambda filing: not filing.part_of)
    assert (exhibit.title, exhibit.part_of) == (
        "Acme Anvil Corp FY2023 10-K exhibit",
        report.sha256,
    )
    assert warnings_of(opened)["10k.txt"] == []
    answer = opened.ask("What was Acme Anvil's revenue in FY2023?", Filters(sha256=report.sha256))
    assert answer.value.amount == 1_200_000_000


@pytest.mark.parametrize(
    "pages", [("Bolt had a good year.", INCOME), ("Acme Anvil", INCOME.replace("2023", "2021"))]
)
def test_the_exhibit_of_another_company_or_year_does_not_join(opened, tmp_path, pages):
    opened.ingest(
        [write_annual(tmp_path / "10k.txt", ELSEWHERE), write_text(tmp_path / "ex.txt", *pages)]
    )

    assert warnings_of(opened)["10k.txt"] == [IN_AN_EXHIBIT]


def test_a_balance_sheet_that_does_not_balance_is_warned_of(tmp_path):
    rows = [
        ["Cash and cash equivalents", 400, 300],
        ["Inventories", 600, 500],
        ["Total assets", 1000, 800],
        ["Accounts payable", 300, 200],
        ["Total liabilities", 300, 200],
        ["Total stockholders' equity", 500, 400],
        ["Total liabilities and stockholders' equity", 800, 600],
    ]
    sheet = statement("Consolidated Balance Sheets", (2023, 2022), rows)

    warnings = read(write_filing(tmp_path / "a.pdf", [sheet])).warnings

    assert warnings[0].startswith("no figure from the balance sheet on page 2 is verified: ")
