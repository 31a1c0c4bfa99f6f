from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from sqlalchemy import func, select

from lazarus.errors import InputError, NotFoundError, StoreError
from lazarus.store import schema
from lazarus.store.store import Store
from lazarus.values.caller import Caller
from lazarus.values.filing import Identity, Page
from tests.support.stores import add, content, parsed, sha256_of

MATRIX = np.array([[0.5, -0.25], [1.0, 0.0]], dtype=np.float32)
DESK_A = Caller("a", "admin", frozenset({"a"}))
PARTS = (schema.filings, schema.memberships, schema.pages, schema.tables, schema.passages)


def row_counts(store):
    with store.database.read() as connection:
        counts = (select(func.count()).select_from(t) for t in (*PARTS, schema.vectors))
        return [connection.scalar(count) for count in counts]


def test_a_filing_comes_back_as_it_went_in(store):
    sha256, given = add(store, "Acme"), parsed("Acme")
    view = store.view()
    assert view.filing(sha256).title == "Acme FY2023 10-K"
    assert (view.pages(sha256), view.passages(sha256)) == (given.pages, given.passages)
    assert (view.tables(sha256), view.statements(sha256)) == (given.tables, given.tables[:1])
    assert view.original(sha256).read_bytes() == content("Acme")


def test_a_filing_is_all_there_or_not_there(store):
    page_twice = replace(parsed("Acme"), pages=(Page(1, "one"), Page(1, "again")))
    with pytest.raises(StoreError):
        store.add("acme.txt", content("Acme"), page_twice, "default")
    assert row_counts(store) == [0] * 6


def test_text_with_a_nul_is_stored_alike_on_both_databases(store):
    sha256 = add(store, "Acme", text="net\0sales")
    assert store.view().page(sha256, 2).text == "net sales"


def test_adding_a_filing_from_many_threads_stores_it_once(store):
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda n: add(store, "Acme", f"desk{n % 2}"), range(6)))
    assert row_counts(store) == [1, 2, 2, 4, 2, 0]


def test_another_process_sees_a_change_at_once(store, store_settings):
    with closing(Store(store_settings)) as other:
        sha256 = add(store, "Acme")
        assert other.view().vectors(sha256) is None
        store.add_vectors(sha256, MATRIX)
        store.set_identity(sha256, "default", Identity(company="Acme Holdings"))
        assert (other.view().vectors(sha256) == MATRIX).all()
        assert other.view().filing(sha256).company == "Acme Holdings"


def test_vectors_belong_to_their_embedder_and_passages_outlive_it(store, store_settings):
    sha256 = add(store, "Acme")
    store.add_vectors(sha256, MATRIX)
    with closing(Store(store_settings.changed(embedder="another/model"))) as other:
        view = other.view()
        assert (view.vectors(sha256), view.embedded(), view.indexed()) == (None, set(), {sha256})


def test_another_chunker_adds_passages_beside_the_first(store, store_settings):
    sha256 = add(store, "Acme")
    with closing(Store(store_settings.changed(chunk_tokens=99))) as other:
        assert other.view().indexed() == set()
        add(other, "Acme", text="Cut another way.")
        assert other.view().passages(sha256)[1].text == "Cut another way."
    assert store.view().passages(sha256)[1].text == "Widgets sold well."


def test_vectors_that_arrive_after_a_removal_are_dropped(store):
    sha256 = add(store, "Acme")
    store.remove(sha256)
    store.add_vectors(sha256, MATRIX)
    assert row_counts(store) == [0] * 6


def test_removal_leaves_nothing_behind(store):
    sha256 = add(store, "Acme")
    store.add_vectors(sha256, MATRIX)
    store.remove(sha256)
    assert row_counts(store) == [0] * 6
    assert not store.originals.path(sha256).exists()
    add(store, "Bolt", text="Gadgets.")
    assert store.view().full_text(["widgets"], 5) == []


def test_removal_by_one_desk_leaves_anothers_copy(store):
    sha256 = add(store, "Acme", "a")
    add(store, "Acme", "b")
    assert store.view(DESK_A).filing(sha256).collections == ("a",)
    store.remove(sha256, DESK_A)
    assert store.view(DESK_A).filings == ()
    assert store.view().original(sha256).exists()


@pytest.mark.parametrize(
    "read", ["filing", "pages", "tables", "statements", "passages", "vectors", "original"]
)
def test_a_hidden_filing_does_not_exist_even_when_cached(store, read):
    hidden = add(store, "Bolt", "b")
    getattr(store.view(), read)(hidden)
    with pytest.raises(NotFoundError):
        getattr(store.view(DESK_A), read)(hidden)


def test_a_hidden_filing_is_not_listed_searched_or_removed(store):
    hidden, shown = add(store, "Bolt", "b"), add(store, "Acme", "a")
    view = store.view(DESK_A)
    assert (view.full_text(["widgets"], 1), view.indexed()) == ([(shown, 2)], {shown})
    with pytest.raises(NotFoundError):
        store.remove(hidden, DESK_A)


def test_full_text_stems_words_and_puts_the_fuller_match_first(store):
    add(store, "Acme", text="We sell one widget.")
    add(store, "Bolt", text="Widgets and tariffs.")
    for name in ("Cog", "Dyne", "Echo"):
        add(store, name, text="Nothing of note.")
    found = store.view().full_text(["widgets", "tariff"], 5)
    assert found == [(sha256_of("Bolt"), 2), (sha256_of("Acme"), 2)]


@pytest.mark.parametrize("term", ["10-K", "AT&T", "NOT debt", 'odd"quote', "\0", "", "a:* | !b"])
def test_no_term_is_read_as_query_syntax(store, term):
    sha256 = add(store, "Acme")
    assert store.view().full_text([term, "widgets"], 5) == [(sha256, 2)]


def test_a_file_that_is_not_a_database_is_named_as_the_cause(settings):
    settings.home.mkdir()
    (settings.home / "lazarus.db").write_bytes(b"not a database" * 100)
    with pytest.raises(StoreError, match="not a database"):
        Store(settings)


@pytest.mark.parametrize("url", ["hunter2", "mysql://me:hunter2@localhost/db", "x://hunter2"])
def test_a_url_of_another_kind_is_refused_without_echoing_it(settings, url):
    with pytest.raises(InputError, match="database_url") as refusal:
        Store(settings.changed(database_url=url))
    assert "hunter2" not in str(refusal.value)
