from tests.support.filings import Centred, statement
from tests.support.reading import cells
from tests.support.statements import INCOME, note, statements

KINDS = ["income", "balance", "cash_flow"]


def test_statements_without_titles_are_known_by_their_rows(filed):
    parsed = filed(*(page[1:] for page in statements()))
    assert [table.statement for table in parsed.tables] == KINDS


def test_one_table_with_a_statements_rows_is_no_statement(filed):
    assert not any(table.statement for table in filed(statements()[0][1:]).tables)


def test_a_subsidiarys_statements_are_found_as_its_own(filed):
    names = ("Acme Anvil Corp", "Acme Anvil Limited Partnership and Subsidiaries")
    parsed = filed(*([Centred(name), *page] for name in names for page in statements()))
    assert [(t.statement, t.entity, t.entity_statement) for t in parsed.tables] == [
        *((kind, "", None) for kind in KINDS),
        *((None, "Acme Anvil Limited Partnership", kind) for kind in KINDS),
    ]


def test_a_bare_total_is_named_after_the_heading_that_it_adds_up(filed):
    rows = [["Revenues:"], [" Sales", 12000, 11000], [" Rentals", 513, 27], ["Total", 12513, 11027]]
    assert (
        cells(filed(statements([*rows, *INCOME[1:]])[0]), "Total revenues")[0].printed == "12,513"
    )


def test_a_total_of_several_headings_is_named_after_none(filed):
    rows = [
        ["Current:"],
        [" Federal", 30, 20],
        ["Deferred:"],
        [" Federal", 3, 2],
        ["Total", 33, 22],
    ]
    assert cells(filed(note("Taxes were as follows", *rows)), "Total")


def test_a_misprinted_name_does_not_give_a_statement_away(filed):
    names = ("Acme Anvil Technologies Inc.",) * 2 + ("Acme Anvil Technologis Inc.",)
    pages = ([Centred(name), *page] for name, page in zip(names, statements(), strict=True))
    assert [table.statement for table in filed(*pages, company=names[0]).tables] == KINDS


def test_a_predecessor_and_its_successor_share_a_statement_but_not_a_period(filed):
    head = [
        ["", "Predecessor", "Successor"], ["", "July 1 to", "July 22 to"],
        ["", "July 21, 2023", "Sept. 30, 2023"],
    ]  # fmt: skip
    page = [*statements()[0][:2], [*head, *INCOME]]
    parsed = filed(page, form="10-Q", ended="September 30, 2023")
    assert [table.statement for table in parsed.tables] == ["income"]
    before, after = (cell.period for cell in cells(parsed, "Net sales"))
    assert (before.months, after.months, before.quarter) == (1, 2, after.quarter)


def test_a_funds_statement_of_assets_and_liabilities_is_its_balance_sheet(filed):
    rows = [
        ["Investment in gold", 578, 1138],
        ["Total assets", 578, 1138],
        ["Net assets", 571, 1125],
    ]
    parsed = filed(["Statements of Assets and Liabilities", [["", "2023", "2022"], *rows]])
    assert [table.statement for table in parsed.tables] == ["balance"]


def test_a_name_may_share_its_line_with_the_title(filed):
    own, other = statements()[0], statements()[0]
    own[0], other[0] = (f"{name} {own[0]}" for name in ("Acme Anvil Corp", "Acme Forge LLC"))
    assert [table.entity for table in filed(own, other).tables] == ["", "Acme Forge LLC"]


def test_dividends_from_subsidiaries_show_a_statement_to_be_the_parents(filed):
    rows = [["Dividends from subsidiaries", 903, 539], *INCOME[3:]]
    (table,) = filed(statement("Condensed Statement of Earnings", (2023, 2022), rows)).tables
    assert (table.statement, table.entity) == (None, "parent only")


def test_a_statement_under_no_name_is_preferred_to_one_under_anothers(filed):
    own, other = statements()[0], ["Acme Forge LLC", *statements()[0]]
    own[0] = "Statements of Income"
    assert [table.statement for table in filed(own, other).tables] == ["income", None]
