"""Fixtures that run a test once on SQLite and once on PostgreSQL, and a filing to put in them."""

import hashlib
from contextlib import closing, contextmanager
from datetime import date
from decimal import Decimal

import pytest

from lazarus.logs.trail import AuditTrail
from lazarus.settings import Settings
from lazarus.store.store import Store
from lazarus.values.facts import Cell, Table
from lazarus.values.filing import Identity, Page, ParsedFiling, Passage
from tests.support.servers import postgres_database

DATABASES = ("sqlite", "postgresql")


@contextmanager
def settings_on(database, home, **more):
    if database == "sqlite":
        yield Settings.load(home=home, **more)
    else:
        with postgres_database() as url:
            yield Settings.load(home=home, database_url=url, **more)


@pytest.fixture(params=DATABASES)
def store_settings(request, tmp_path):
    with settings_on(request.param, tmp_path / "home") as settings:
        yield settings


@pytest.fixture
def store(store_settings):
    with closing(Store(store_settings)) as opened:
        yield opened


@pytest.fixture
def trail(store, store_settings):
    return AuditTrail(store.database, store_settings)


def parsed(company, text="Widgets sold well."):
    revenue = Cell(0, 1, "Revenue", (), "2023", Decimal("1234500000"), "usd", 10**6, "1,234.5")
    return ParsedFiling(
        Identity(company=company, form="10-K", period_end=date(2023, 12, 31), fiscal_year=2023),
        "text",
        pages=(Page(1, f"{company} annual report"), Page(2, text, "Item 1. Business")),
        tables=(Table(2, "Statements of Income", (revenue,), "income"), Table(2, "Notes", ())),
        passages=(
            Passage(0, 1, "summary", "", company),
            Passage(1, 2, "narrative", "Item 1", text),
        ),
    )


def content(company):
    return f"The annual report of {company}".encode()


def sha256_of(company):
    return hashlib.sha256(content(company)).hexdigest()


def add(store, company, collection="default", witness=None, text="Widgets sold well."):
    return store.add(f"{company}.txt", content(company), parsed(company, text), collection, witness)
