import time
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from sqlalchemy import update

from lazarus import Lazarus
from lazarus.corpus.identity import Identified
from lazarus.corpus.ingest.supplied import apply_supplied, inherited
from lazarus.engine import Engine
from lazarus.errors import AccessError, InputError
from lazarus.service.rereading import rereading_in_background
from lazarus.store import schema
from lazarus.values.caller import Caller
from lazarus.values.filing import Correction, Identity, Page, Supplied
from tests.support.reading import lazarus
from tests.support.service import client_for, problem
from tests.support.stores import parsed, store_settings  # noqa: F401
from tests.support.texts import write_annual, write_first_quarter


@pytest.fixture
def opened(settings):
    engine = Engine(settings.changed(dense=False, rerank=False))
    yield engine
    engine.close()


@pytest.fixture
def sha256(opened, tmp_path):
    return opened.ingest([write_annual(tmp_path / "acme.txt")]).sha256s[0]


def make_stale(engine, **identity):
    """Leave every filing as the first release stored it, with these faults in its identity."""
    for filing in engine.corpus().filings:
        former = Identity(
            **{name: getattr(filing, name) for name in Identity.model_fields} | identity
        )
        values = {"reader": 0, "supplied": None, "identity": former.model_dump(mode="json")}
        with engine.store._change(filing.sha256) as connection:
            connection.execute(update(schema.memberships).filter_by(sha256=filing.sha256), values)


def events(engine, name):
    return [record for record in engine.audit.records() if record["event"] == name]


def test_a_stale_filing_is_read_again_and_keeps_what_was_supplied(store_settings, tmp_path):  # noqa: F811
    engine = Engine(store_settings.changed(dense=False))
    engine.ingest([write_first_quarter(tmp_path / "q1.txt")], collection="deals")
    make_stale(engine, fiscal_quarter=3, ticker="ANVL", aliases=("Falcon",))

    report = engine.reread()

    [filing] = engine.corpus().filings
    assert (filing.fiscal_quarter, filing.stale) == (1, False)
    assert (filing.name, filing.collections) == ("q1.txt", ("deals",))
    assert (filing.ticker, filing.aliases) == ("ANVL", ("Falcon",))
    assert "was Acme Anvil Corp Q3 FY2023 10-Q, and is now" in report.warnings[0]
    assert events(engine, "filing_reread")[0]["before"]["fiscal_quarter"] == 3
    assert engine.corpus().full_text(["December"], 9) == [(filing.sha256, 2)]
    assert engine.reread().reread == ()
    engine.close()


READ = Identity(company="Acme Inc.", form="10-K", period_end=date(2023, 1, 28), fiscal_year=2022)


@pytest.mark.parametrize(
    ("former", "kept"),
    [
        ({"company": "Falcon"}, {"company": "Falcon"}),
        ({"fiscal_year": 2023}, {"fiscal_year": 2023}),
        ({"company": "Bolt Works", "cik": 7, "aliases": ("Bolt", "Hawk")}, {"aliases": ("Hawk",)}),
        ({"form": "10-KT"}, {}),
    ],
    ids=["forced name", "forced year", "misread name", "misread form"],
)
def test_what_a_manifest_forced_is_told_from_what_the_first_reader_misread(former, kept):
    pages = [Page(1, "Acme Inc. is buying Bolt Works, which trains falcons.")]

    supplied = inherited(READ.model_copy(update=former), Identified(READ, {}), pages)

    assert apply_supplied(READ, supplied) == READ.model_copy(update=kept)


def test_only_changed_passages_are_embedded_again(opened, sha256):
    count = len(opened.corpus().passages(sha256))
    opened.store.add_vectors(sha256, np.ones((count, 2), np.float32))
    with opened.store._change(sha256) as connection:
        connection.execute(update(schema.passages).filter_by(number=1), {"text": "Cut otherwise."})
    make_stale(opened)
    opened.wiring.embedder.embed_passages = lambda texts: np.zeros((len(texts), 2), np.float32)

    opened.reread()

    assert list(opened.corpus().vectors(sha256)[:, 0]) == [1, 0] + [1] * (count - 2)


def test_a_reading_that_fails_to_be_stored_leaves_the_old_one_whole(opened, sha256):
    def fail(_connection):
        raise OSError

    before = opened.corpus()
    held, pages, tables = before.filing(sha256), before.pages(sha256), before.tables(sha256)

    with pytest.raises(OSError):
        opened.store.replace(held, Supplied(), parsed("Bolt"), witness=fail)
    late = opened.store.replace(held, Supplied(forced=READ), parsed("Bolt"))

    after = opened.corpus()
    assert (after.filing(sha256), after.pages(sha256), after.tables(sha256)) == (
        held,
        pages,
        tables,
    )
    assert not late


def test_a_filing_whose_original_is_lost_stays_and_is_named(opened, sha256):
    make_stale(opened)
    opened.corpus().original(sha256).unlink()

    result = lazarus(opened.settings.home, "documents", "reread")

    assert (result.exit_code, "acme.txt: its original is missing" in result.stdout) == (1, True)
    assert opened.corpus().statements(sha256)


def test_any_ingest_reads_stale_filings_again(opened, sha256):
    make_stale(opened)
    assert "documents reread" in lazarus(opened.settings.home, "documents").stdout

    with Lazarus(opened.settings.home, dense=False, reread=False) as service:
        assert service.ingest([]).reread == ()
    with Lazarus(opened.settings.home, dense=False) as service:
        assert [file.sha256 for file in service.ingest([]).reread] == [sha256]


def test_a_service_reads_stale_filings_again_in_the_background(opened, sha256):
    make_stale(opened)

    with rereading_in_background(opened):
        for _ in range(1200):
            if opened.corpus().filing(sha256).stale:
                time.sleep(0.05)

    assert not opened.corpus().filing(sha256).stale


def test_a_correction_dates_the_figures_anew_and_outlasts_a_new_reading(opened, sha256):
    body = {"company": "Acme", "fiscal_year": 2024}

    reply = client_for(opened).patch(f"/v1/documents/{sha256}", json=body)
    opened.reread(opened.corpus().filings)

    assert reply.json.items() >= body.items()
    assert opened.corpus().filing(sha256).title == "Acme FY2024 10-K"
    assert opened.corpus().statements(sha256)[0].cells[0].period.fiscal_year == 2024
    assert events(opened, "filing_corrected")[0]["before"]["fiscal_year"] == 2023


def test_a_correction_stays_in_the_callers_collections(opened, sha256, tmp_path):
    opened.ingest([tmp_path / "acme.txt"], collection="pub")

    opened.correct(sha256, Correction(company="Bolt"), Caller("a", "admin", frozenset({"pub"})))

    views = (opened.store.view(collection=name) for name in ("default", "pub"))
    assert [view.filing(sha256).company for view in views] == ["Acme Anvil Corp", "Bolt"]
    with pytest.raises(InputError, match="which collection it leaves"):
        opened.move(sha256, "deals")
    with pytest.raises(InputError, match="holds this filing already"):
        opened.move(sha256, "pub", "default")


@pytest.mark.parametrize("body", [{}, {"fiscal_quarter": 5}, {"company": " "}, {"compny": "Acme"}])
def test_a_bad_correction_is_refused(own_engine, body):
    sha256 = own_engine.corpus().filings[0].sha256

    assert problem(client_for(own_engine).patch(f"/v1/documents/{sha256}", json=body), 422)


def test_a_filing_moves_with_its_figures(opened, sha256):
    tables, admin = opened.corpus().tables(sha256), Caller("a", "admin", frozenset({"default"}))
    with pytest.raises(AccessError):
        opened.move(sha256, "deals", caller=admin)

    client_for(opened).post(f"/v1/documents/{sha256}/move", json={"to": "deals"})
    result = lazarus(opened.settings.home, "documents", "move", "acme.txt", "--to", "pub")

    assert result.stdout == "Moved acme.txt to pub.\n"
    assert opened.corpus(replace(admin, collections=frozenset({"pub"}))).tables(sha256) == tables
    assert opened.corpus(admin).filings == ()
    assert [event["source"] for event in events(opened, "filing_moved")] == ["default", "deals"]


def test_the_command_corrects_a_period(opened, sha256):
    arguments = "documents", "correct", "acme.txt", "--period-end", "2023-12-30", "--ticker", "an"

    assert lazarus(opened.settings.home, *arguments).exit_code == 0

    filing = opened.corpus().filing(sha256)
    assert (filing.period_end, filing.ticker) == (date(2023, 12, 30), "AN")
