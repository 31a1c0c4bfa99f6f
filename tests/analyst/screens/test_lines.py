from dataclasses import replace

import pytest
from sqlalchemy import delete, func, select

from lazarus.analyst.screens.lines import StandardLines, index_filings
from lazarus.finance.catalogue import load_catalogue
from lazarus.finance.periods import Period
from lazarus.store import schema
from lazarus.store.view import CorpusView
from lazarus.values.caller import Caller
from tests.support.stores import content, parsed, store, store_settings  # noqa: F401

HIGHEST = "Which company has the highest operating margin?"
YEAR = Period(2023, None, 12)
CATALOGUE = load_catalogue()


def indexed(database):
    with database.read() as connection:
        return connection.scalar(select(func.count()).select_from(schema.standard_lines))


@pytest.fixture
def opened(monkeypatch):
    """The hashes of the filings whose statements have been read."""
    seen, read = set(), CorpusView.statements
    monkeypatch.setattr(
        CorpusView, "statements", lambda view, sha: seen.add(sha) or read(view, sha)
    )
    return seen


def with_revenue(amount, label="Revenue"):
    filing = parsed("Acme")
    cell = replace(filing.tables[0].cells[0], amount=amount, period=YEAR, label=label)
    return replace(filing, tables=(replace(filing.tables[0], cells=(cell,)),))


def read_again(kept, sha256, reading):
    assert kept.replace(kept.view().filing(sha256), kept.supplied(sha256, "default"), reading)


def revenue(view, sha256, catalogue=CATALOGUE):
    lines = StandardLines(view)
    figure = lines.figure(sha256, catalogue.concepts["Revenues"], YEAR)
    lines.save()
    return figure and figure.amount


def test_a_screen_opens_only_the_filing_that_it_cites(own_grove, opened):
    answer = own_grove.ask(HIGHEST)
    with_tables = {sha for sha in opened if own_grove.corpus().tables(sha)}
    assert with_tables == {answer.citations[0].sha256}


def test_the_first_screen_indexes_filings_that_were_stored_earlier(own_grove):
    with own_grove.store.database.write() as connection:
        connection.execute(delete(schema.standard_lines))
    assert own_grove.ask(HIGHEST).value.amount == 30
    assert indexed(own_grove.store.database) > 0


def test_lines_go_when_their_filing_is_read_again_or_removed(store):  # noqa: F811
    sha256 = store.add("acme.txt", content("Acme"), with_revenue(5), "default")
    index_filings([sha256], store.view(), CATALOGUE)
    read_again(store, sha256, with_revenue(6))
    assert indexed(store.database) == 0
    assert revenue(store.view(), sha256) == 6
    store.remove(sha256)
    assert indexed(store.database) == 0


def test_lines_read_before_a_change_are_not_kept_after_it(store):  # noqa: F811
    sha256 = store.add("acme.txt", content("Acme"), with_revenue(5), "default")
    lines = StandardLines(store.view())
    lines.figure(sha256, CATALOGUE.concepts["Revenues"], YEAR)
    read_again(store, sha256, with_revenue(6))
    lines.save()
    assert revenue(store.view(), sha256) == 6


def test_an_indexed_filing_may_move_to_another_collection(store):  # noqa: F811
    sha256 = store.add("acme.txt", content("Acme"), with_revenue(5), "default")
    index_filings([sha256], store.view(), CATALOGUE)
    store.move(sha256, "default", "deals")
    assert revenue(store.view(), sha256) == 5


def test_each_collection_has_its_own_lines(store):  # noqa: F811
    sha256 = store.add("acme.txt", content("Acme"), with_revenue(5), "default")
    store.add("acme.txt", content("Acme"), with_revenue(6), "deals")
    views = [store.view(Caller("ann", "reader", frozenset({one}))) for one in ("default", "deals")]
    assert [revenue(view, sha256) for view in views * 2] == [5, 6, 5, 6]


def test_a_concept_that_the_catalogue_redefines_is_found_again(store):  # noqa: F811
    sha256 = store.add("acme.txt", content("Acme"), with_revenue(5, "Takings"), "default")
    assert revenue(store.view(), sha256) is None
    taught = load_catalogue([{"concepts": {"Revenues": {"labels": ["takings"]}}}])
    assert revenue(store.view(), sha256, taught) == 5
