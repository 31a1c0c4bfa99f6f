from tests.support.filings import Heading
from tests.support.reading import cells
from tests.support.statements import INCOME, YEARS, note, statements

UNNOTED = "(Audited)"


def test_a_discussion_in_thousands_does_not_scale_the_statements(filed):
    heading = Heading("Item 7. Management's Discussion and Analysis")
    discussion = [heading, "(Dollars in thousands)", [YEARS, ["Rent", 13, 11], ["Pay", 4, 3]]]
    assert cells(filed(discussion, *statements(scale=UNNOTED)), "Net sales")[0].amount == 12513


def test_statements_are_in_whole_units_if_a_table_in_thousands_rounds_them(filed):
    rows = [["Net sales", 31_176_755, 28_538_396], ["Net income", 3_254_742, 2_613_865]]
    rounded = [YEARS, ["Sales", 31_177, 28_538], ["Income", 3_255, 2_614]]
    standing = ["All amounts are in thousands unless otherwise stated.", rounded]
    summary = ["Results were as follows (in thousands):", rounded]
    parsed = filed(standing, summary, statements(rows, scale=UNNOTED)[0])
    assert cells(parsed, "Net sales")[0].amount == 31_176_755


def test_a_statement_with_no_note_has_the_scale_of_the_others(filed):
    parsed = filed(statements()[0], statements(scale=UNNOTED)[1])
    assert cells(parsed, "Total assets")[0].scale == 10**6


def test_statements_with_no_note_have_the_scale_of_a_table_that_repeats_them(filed):
    parsed = filed(*statements(scale=UNNOTED), note("Results were as follows", *INCOME[:2]))
    assert cells(parsed, "Total assets")[0].scale == 10**6


def test_sentences_may_show_the_scale_of_statements_with_no_note(filed):
    prose = "Sales were $12.5 million, assets $13.5 and $12.4 million, and equity $10.5 million."
    more = "A year before, assets were $12.4 million. Now they are $13.5 million."
    assert cells(filed([prose, more], *statements(scale=UNNOTED)), "Net sales")[0].scale == 1000


def test_a_note_at_the_foot_of_a_page_covers_its_tables(filed):
    foot = "Amounts in millions of dollars except per share amounts or as otherwise specified."
    page = ["Rent was as follows:", [YEARS, ["Stores", 81, 77], ["Offices", 12, 11]], foot]
    assert cells(filed(page), "Stores")[0].scale == 10**6
