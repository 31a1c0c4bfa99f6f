"""The SEC's list of listed companies, kept in the data folder. Everything works without it."""

import json
import tempfile
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from lazarus.corpus.identity.names import name_key
from lazarus.errors import InputError, StoreError
from lazarus.settings import Settings
from lazarus.values.filing import Identity

Known = TypeVar("Known", bound=Identity)
_FILE = "gazetteer.json"


class Listing(NamedTuple):
    cik: int
    ticker: str
    #: The company's present name, as EDGAR spells it.
    name: str


class Gazetteer:
    """Listings in the SEC's order, which puts larger companies and their main shares first."""

    def __init__(self, listings: Iterable[Listing] = ()) -> None:
        self.listings = tuple(listings)

    def __len__(self) -> int:
        return len(self.listings)

    def by_ticker(self, ticker: str) -> Listing | None:
        return self._tickers.get(ticker.strip().upper().replace(".", "-"))

    def by_name(self, name: str) -> Listing | None:
        return self._names.get(name_key(name))

    def by_cik(self, cik: int) -> Listing | None:
        return self._ciks.get(cik)

    def complete(self, identity: Known) -> Known:
        """Fill in the ticker and CIK, and add the present name of a company that was renamed.

        A ticker alone is not trusted, since the exchanges hand old ones to other companies.
        """
        listing = self.by_cik(identity.cik) if identity.cik else None
        if not identity.cik and identity.company:
            listing = self.by_name(identity.company)
            if listing and identity.ticker:
                listed = self.by_ticker(identity.ticker)
                listing = None if listed and listed.cik != listing.cik else listing
        if listing is None:
            return identity
        known = {name_key(name) for name in (identity.company or "", *identity.aliases)}
        renamed = () if name_key(listing.name) in known else (listing.name,)
        filled = {"cik": listing.cik, "ticker": identity.ticker or listing.ticker}
        return identity.model_copy(update=filled | {"aliases": identity.aliases + renamed})

    @cached_property
    def _tickers(self) -> dict[str, Listing]:
        return {listing.ticker: listing for listing in reversed(self.listings)}

    @cached_property
    def _names(self) -> dict[str, Listing]:
        return {name_key(listing.name): listing for listing in reversed(self.listings)}

    @cached_property
    def _ciks(self) -> dict[int, Listing]:
        return {listing.cik: listing for listing in reversed(self.listings)}


def load_gazetteer(settings: Settings) -> Gazetteer:
    """The saved list, or an empty one if `lazarus gazetteer` has never been run."""
    path = settings.home / _FILE
    try:
        return _parse(path.read_bytes(), str(path))
    except FileNotFoundError:
        return Gazetteer()
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}") from error


def save_gazetteer(settings: Settings, content: bytes, source: str) -> Gazetteer:
    """Replace the saved list with the SEC's `company_tickers.json`, if the content is that."""
    gazetteer = _parse(content, source)
    try:
        settings.home.mkdir(parents=True, exist_ok=True, mode=0o700)
        with tempfile.TemporaryDirectory(dir=settings.home, prefix=".part") as scratch:
            part = Path(scratch, _FILE)
            part.write_bytes(content)
            part.replace(settings.home / _FILE)
    except OSError as error:
        raise StoreError(f"Cannot write to {settings.home}: {error.strerror}") from error
    return gazetteer


def _parse(content: bytes, source: str) -> Gazetteer:
    complaint = f"{source} is not the SEC's ticker list, company_tickers.json."
    try:
        rows = json.loads(content).values()
        listings = [Listing(int(r["cik_str"]), r["ticker"].upper(), r["title"] + "") for r in rows]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(complaint) from error
    if not listings:
        raise InputError(complaint)
    return Gazetteer(listings)
