import json

import pytest

from lazarus.corpus.identity.gazetteer import Gazetteer, Listing, load_gazetteer
from lazarus.values.filing import Identity
from tests.support.reading import lazarus

LISTED = Gazetteer([Listing(7, "BOLT", "Bolt Holdings"), Listing(9, "ANV-B", "ACME CORP /DE/")])


@pytest.mark.parametrize(
    ("found", "gained"),
    [
        (Identity(company="Acme Corporation"), {"cik": 9, "ticker": "ANV-B"}),
        (Identity(company="Coil Inc.", cik=7), {"ticker": "BOLT", "aliases": ("Bolt Holdings",)}),
        (Identity(company="Coil Inc.", ticker="BOLT"), {}),
        (Identity(company="Acme Corporation", ticker="BOLT"), {}),
    ],
    ids=["by name", "renamed", "a ticker alone", "a namesake"],
)
def test_completing_an_identity(found, gained):
    assert LISTED.complete(found) == found.model_copy(update=gained)


def test_a_list_from_a_file_reaches_the_filings_already_stored(own_engine, tmp_path):
    rows = {"0": {"cik_str": 42, "ticker": "KITE", "title": "NONESUCH KITES INC"}}
    (tmp_path / "tickers.json").write_text(json.dumps(rows))

    result = lazarus(own_engine.settings.home, "gazetteer", tmp_path / "tickers.json")

    assert result.stdout == "Tickers listed 1, filings updated 2.\n"
    assert {filing.cik for filing in own_engine.corpus().filings} == {42}


def test_a_file_that_is_not_the_list_leaves_the_old_one(settings, tmp_path):
    (tmp_path / "good.json").write_text('{"0": {"cik_str": 9, "ticker": "A", "title": "Acme"}}')
    (tmp_path / "bad.json").write_text("<html>Blocked</html>")
    lazarus(settings.home, "gazetteer", tmp_path / "good.json")

    result = lazarus(settings.home, "gazetteer", tmp_path / "bad.json")

    assert (result.exit_code, "not the SEC's ticker list" in result.stderr) == (1, True)
    assert load_gazetteer(settings).by_ticker("a").cik == 9
