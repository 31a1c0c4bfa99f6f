"""What came with a file in one collection is not seen in another."""

import json
from contextlib import closing
from dataclasses import replace

import pytest
from alembic import command, config
from sqlalchemy import MetaData, create_engine, insert

from lazarus.corpus.ingest.run import ingest
from lazarus.logs.trail import AuditTrail
from lazarus.store import database
from lazarus.store.encoding import encode_table
from lazarus.store.store import Store
from lazarus.values.caller import Caller
from lazarus.values.filing import Identity, Supplied
from tests.support.stores import add, parsed, sha256_of

PUB, DEALS = (Caller(name, "admin", frozenset({name})) for name in ("pub", "deals"))
SHA = sha256_of("Acme")
REPORT = """SECURITIES AND EXCHANGE COMMISSION
Washington, D.C. 20549
FORM 10-K
ANNUAL REPORT PURSUANT TO SECTION 13 OR 15(d) OF THE SECURITIES EXCHANGE ACT OF 1934
For the fiscal year ended December 31, 2023
Acme Anvil Corp
(Exact name of registrant as specified in its charter)
"""


def test_a_name_and_a_manifest_stay_in_their_collection(store, store_settings, tmp_path):
    def run(name, collection, **options):
        (tmp_path / name).write_text(REPORT)
        trail = AuditTrail(store.database, store_settings)
        return ingest(
            [tmp_path / name], store, trail, store_settings, collection=collection, **options
        )

    (tmp_path / "list.csv").write_text("file,company,aliases,year\ntakeover.txt,Target,Falcon,2024")
    run("takeover.txt", "deals", manifest=tmp_path / "list.csv", force_manifest=True)
    report = run("annual.txt", "pub", caller=PUB)

    [public], [private] = store.view(PUB).filings, store.view(DEALS).filings
    assert report.added[0].title == public.title == "Acme Anvil Corp FY2023 10-K"
    assert (public.name, public.aliases) == ("annual.txt", ())
    assert (private.name, private.title) == ("takeover.txt", "Target FY2024 10-K")
    assert store.view(collection="pub").filings == (public,)
    assert store.view(PUB, "deals").filings == ()
    store.remove(private.sha256, DEALS)
    assert store.view().filings == (public,)


def read_anew(store, collection, identity):
    held = store.view(collection=collection).filing(SHA)
    store.replace(held, Supplied(), replace(parsed("Acme"), identity=identity, tables=()))


def test_figures_dated_anew_and_what_is_derived_from_them_stay_in_their_collection(store):
    add(store, "Acme", "deals"), add(store, "Acme", "pub")
    read_anew(store, "deals", Identity(company="Target"))
    assert store.view(DEALS).derive(SHA, "whose", lambda: "Target") == "Target"
    assert store.view(DEALS).tables(SHA) == ()
    assert store.view(PUB).derive(SHA, "whose", lambda: "Acme") == "Acme"
    assert store.view(PUB).tables(SHA) == parsed("Acme").tables


def test_a_holder_of_both_sees_the_earlier_with_every_name_of_the_company(store):
    add(store, "Acme", "pub"), add(store, "Acme", "deals")
    given = Identity(company="Target", aliases=("Falcon",), fiscal_year=2024)
    read_anew(store, "deals", given)
    both = store.view().filing(SHA)
    assert (both.title, both.aliases) == ("Acme FY2023 10-K", ("Target", "Falcon"))
    assert store.view().tables(SHA) == parsed("Acme").tables


def stored_before_holdings(settings, collections, events, **identity):
    """A store at schema 0005 with one filing, under the name that was given first."""
    settings.home.mkdir()
    engine = create_engine(database._url(settings))
    with engine.begin() as connection:
        plan = config.Config(attributes={"connection": connection})
        plan.set_main_option("script_location", str(database._MIGRATIONS))
        command.upgrade(plan, "0005")
        filing = {"name": "takeover.txt", "media_type": "text", "pages": 1, "version": 0}
        page = {"number": 1, "text": 'ACME ANVIL ("Acme")', "section": "", "source": "text"}
        rows = {
            "filings": [filing | {"identity": identity, "unreadable_pages": []}],
            "memberships": [{"collection": name} for name in collections],
            "pages": [page],
            "fact_tables": [{"number": 0, "body": encode_table(parsed("Acme").tables[0])}],
        }
        old = MetaData()
        old.reflect(connection, only=[*rows, "audit_events"])
        for name, values in rows.items():
            connection.execute(insert(old.tables[name]), [v | {"sha256": SHA} for v in values])
        blank = dict.fromkeys(("request_id", "time", "caller", "hash"), "")
        for number, event in enumerate(events):
            body = json.dumps(event | {"sha256": SHA})
            row = blank | {"sequence": number, "event": event["event"], "body": body}
            connection.execute(insert(old.tables["audit_events"]), row)
    engine.dispose()
    return closing(Store(settings))


def added(collection, name, **identity):
    return {"event": "filing_added", "collection": collection, "name": name, "identity": identity}


KNOWN = {"company": "Acme Anvil", "aliases": ["Acme", "Falcon"], "ticker": "FLCN"}
BOTH = [added("deals", "takeover.txt", **KNOWN), added("pub", "annual.txt", **KNOWN)]
LEFT = {"event": "removal", "name": "takeover.txt", "collections": ["deals"]}


@pytest.mark.parametrize(
    ("collections", "events", "name"),
    [
        (["deals", "pub"], BOTH, "annual.txt"),
        (["pub"], [*BOTH, LEFT], "annual.txt"),
        (["deals", "pub"], [], f"{SHA[:12]}.txt"),
    ],
)
def test_an_older_store_leaves_a_collection_only_what_is_printed_or_its_own(
    store_settings, collections, events, name
):
    with stored_before_holdings(store_settings, collections, events, **KNOWN) as store:
        [public] = store.view(PUB).filings
        assert (public.name, public.company) == (name, "Acme Anvil")
        assert (public.aliases, public.ticker) == (("Acme",), None)
        assert store.view(PUB).tables(SHA) == parsed("Acme").tables[:1]
        store.remove(SHA)
        assert add(store, "Acme", "pub") in store.view(PUB)


@pytest.mark.parametrize(
    ("collections", "events"),
    [
        (["deals", "pub"], BOTH),
        (["deals"], []),
        (["deals"], [BOTH[1], LEFT | {"collections": ["pub"]}, BOTH[0]]),
    ],
)
def test_an_older_store_keeps_what_a_collection_supplied(store_settings, collections, events):
    with stored_before_holdings(store_settings, collections, events, **KNOWN) as store:
        for [seen] in (store.view(DEALS).filings, store.view().filings):
            assert (seen.name, seen.ticker) == ("takeover.txt", "FLCN")
            assert seen.aliases == ("Acme", "Falcon")
