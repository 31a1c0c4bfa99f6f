"""A cell that was stored wrongly is caught by the text of its page."""

from dataclasses import replace

import pytest

from lazarus.judge.proofs.rereading import misreadings
from lazarus.values.facts import Fact


@pytest.fixture
def stored(lookalikes):
    (filing,) = lookalikes.corpus().filings
    return next(
        Fact(filing.sha256, table, cell)
        for table in lookalikes.corpus().tables(filing.sha256)
        for cell in table.cells
        if cell.amount == 190 * 10**6
    )


def test_a_cell_as_it_is_printed_has_no_fault(lookalikes, stored):
    assert not list(misreadings(stored, lookalikes.corpus()))


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        ({"amount": 910 * 10**6}, "scale"),
        ({"amount": 190 * 10**9, "scale": 10**9}, "scale"),
        ({"label": "Deferred royalties"}, "wrong_line"),
        ({"heading": "Year Ended December 31, 2023"}, "period"),
    ],
    ids=["digits", "scale", "label", "year"],
)
def test_each_misreading_is_found(lookalikes, stored, change, finding):
    fact = replace(stored, cell=replace(stored.cell, **change))
    assert [fault.type for fault in misreadings(fact, lookalikes.corpus())] == [finding]
