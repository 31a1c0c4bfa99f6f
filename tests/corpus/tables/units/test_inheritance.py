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


def unnoted(lead, *rows):
    return [f"{lead} as follows:", [YEARS, *rows]]


def scale_and_doubt(parsed):
    return parsed.tables[-1].cells[0].scale, bool(parsed.tables[-1].doubt)


def test_one_row_of_the_statements_shows_a_tables_scale(filed):
    rows = ["Patents", 400, 380], ["Brands", 211, 207], ["Total", 611, 587]
    assert scale_and_doubt(filed(*statements(), unnoted("Charges were", *rows))) == (10**6, False)


def test_a_figure_of_another_table_shows_a_tables_scale(filed):
    leases = note("Leases were as follows", ["Stores", 1234, 1111], ["Offices", 12, 11])
    costs = unnoted("Stores were", ["North", 1000, 900], ["South", 234, 200], ["All", 1234, 1100])
    assert scale_and_doubt(filed(*statements(), leases, costs)) == (10**6, False)


def test_sentences_beside_a_table_show_its_scale(filed):
    said = "Stores cost $81.2 million, and offices $12.3 million."
    rent = unnoted("Rent was", ["Stores", 81_214, 77_001], ["Offices", 12_322, 11_402])
    parsed = filed(*statements(scale="(In thousands)"), [said, *rent])
    assert scale_and_doubt(parsed) == (1000, False)


def test_the_statements_scale_is_assumed_and_doubted_unless_all_the_notes_have_it(filed):
    rent = unnoted("Rent was", ["Stores", "$81", "$77"], ["Offices", "12", "11"])
    notes = [note(f"{name} were", [name, 5, 4], ["Total", 6, 5]) for name in "ABCDE"]
    assert scale_and_doubt(filed(*statements(), rent)) == (10**6, True)
    assert scale_and_doubt(filed(*statements(), *notes, rent)) == (10**6, False)


def test_directors_fees_are_never_assumed_to_be_in_millions(filed):
    fees = unnoted("Annual retainers are", ["Chair", 20_000, 20_000], ["Member", 2500, 2000])
    assert scale_and_doubt(filed(*statements(), fees))[0] == 1


def test_a_misprinted_scale_gives_way_to_the_statements_rows(filed):
    ebitda = note("EBITDA was", *INCOME[3:6], ["EBITDA", 6120, 5203])
    assert cells(filed(*statements(scale="(In thousands)"), ebitda), "EBITDA")[0].scale == 1000


def test_a_table_that_is_announced_does_not_carry_on_the_one_before(filed):
    due = ["Future amortization is as follows:", [["2024", 27, ""], ["2025", 25, ""]]]
    remark = "Patents are amortized over their legal lives, and brands over forty years at most."
    due[0] = f"{remark} {remark} {due[0]}"
    parsed = filed([*note("Amortization was", ["Patents", 19, 15], ["Brands", 9, 8]), *due])
    assert (cells(parsed, "2024")[0].heading, cells(parsed, "2024")[0].due) == ("", 2024)


def test_an_index_that_starts_at_100_is_never_assumed_to_be_in_millions(filed):
    returns = unnoted("The values were", ["Acme", 100, 131], ["Peers", 100, 118])
    assert scale_and_doubt(filed(*statements(), returns))[0] == 1


def test_sentences_outweigh_a_table_that_repeats_whole_dollars_as_thousands(filed):
    rows = [[row[0], *(1001 * n for n in row[1:])] for row in INCOME[:6]]
    prose = "Sales were $12.5 million, costs $7.0 million and $6.4 million, and tax $1.1 million."
    said = [prose, "We earned $5.5 million before it, and $4.4 million after."]
    summary = ["Results were as follows (in thousands):", [YEARS, *rows]]
    parsed = filed(said, summary, statements(rows, scale=UNNOTED)[0])
    assert [cell.scale for cell in cells(parsed, "Net sales")] == [1] * 4
