from tests.support.filings import Centred
from tests.support.statements import YEARS

TABLE = [YEARS, ["Stores", 81, 77], ["Offices", 12, 11]]


def test_a_table_belongs_with_the_sentence_that_announces_it(filed):
    lead = "The following table shows our rent (in millions)."
    table = filed([lead, Centred("We own none of the buildings that we use."), TABLE]).tables[0]
    assert (table.lead, table.cells[0].scale) == (lead, 10**6)


def test_the_foot_of_a_statement_introduces_nothing(filed):
    assert not filed(["See accompanying notes to the financial statements.", TABLE]).tables[0].lead


def test_a_running_foot_is_no_table(filed):
    foot = [["Acme Anvil Corp", "2023", "Form 10-K", "15"]]
    assert not filed(["We make anvils.", foot]).tables
