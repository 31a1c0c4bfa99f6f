"""Requests to EDGAR within its fair-access rules: declared, spaced out, and stopped by a block."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import httpx
from filelock import FileLock, Timeout

from lazarus.errors import InputError, LazarusError, LimitError, StoreError
from lazarus.settings import Settings

Site = Literal["www", "data"]
#: Half of the SEC's limit of 10 a second, which it counts over all of a user's machines.
_GAP_SECONDS = 0.2
#: The SEC lifts a block after this long with no request. One made sooner extends it.
_BLOCK_SECONDS = 600
_TIMEOUT_SECONDS = 60
_TRIES = 3
_DECLARED = re.compile(r"(?=[ -~]+$).*\S +\S+@\S+\.\S+.*")


class EdgarError(LazarusError):
    """EDGAR did not give what was asked of it."""


class EdgarClosedError(EdgarError):
    """EDGAR is unreachable, or refuses this client, so that no further request should be made."""


class Edgar:
    def __init__(self, http: httpx.Client, settings: Settings) -> None:
        self._http, self._settings = http, settings
        self._next_turn = 0.0

    def get(self, site: Site, path: str) -> bytes:
        base = self._settings.edgar_url or f"https://{site}.sec.gov"
        url = f"{base.rstrip('/')}/{path}"
        for attempt in range(_TRIES):
            time.sleep(max(0.0, self._next_turn - time.monotonic()))
            try:
                status, body = self._request(url)
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                fault: EdgarError = EdgarClosedError(f"Cannot get {url}: {error}")
            else:
                if status == httpx.codes.OK:
                    return body
                self._stop_if_refused(status, body)
                fault = EdgarError(f"{url} answered {status}.")
                if status < httpx.codes.INTERNAL_SERVER_ERROR:
                    break
            finally:
                self._next_turn = time.monotonic() + _GAP_SECONDS * 3**attempt
        raise fault

    def _request(self, url: str) -> tuple[int, bytes]:
        limit, body = self._settings.max_file_mb, bytearray()
        with self._http.stream("GET", url) as reply:
            for chunk in reply.iter_bytes():
                body += chunk
                if len(body) > limit * 2**20:
                    raise LimitError(f"{url} is over the limit of {limit} MB.")
        return reply.status_code, bytes(body)

    def _stop_if_refused(self, status: int, body: bytes) -> None:
        if status == httpx.codes.TOO_MANY_REQUESTS or b"Rate Threshold Exceeded" in body:
            _block_mark(self._settings).touch()
            raise EdgarClosedError("EDGAR has blocked this address for 10 minutes. Try after that.")
        if status == httpx.codes.FORBIDDEN:
            raise EdgarClosedError(
                "EDGAR refused the request (403). Check that LAZARUS_EDGAR_USER_AGENT gives your "
                "real organisation and email address."
            )


@contextmanager
def open_edgar(settings: Settings) -> Iterator[Edgar]:
    """One client at a time for each data folder, so that two commands cannot double the rate."""
    agent = (settings.edgar_user_agent or "").strip()
    if not _DECLARED.fullmatch(agent):
        raise InputError(
            "The SEC asks every client to say who it is. Set LAZARUS_EDGAR_USER_AGENT to your "
            'organisation and email address in ASCII, such as "Example Ltd admin@example.com".'
        )
    lock = FileLock(settings.home / "edgar.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise EdgarClosedError("Another command is downloading from EDGAR. Wait for it.") from None
    except OSError as error:
        raise StoreError(f"Cannot write to {settings.home}: {error.strerror}") from error
    try:
        _respect_block(settings)
        with httpx.Client(headers={"User-Agent": agent}, timeout=_TIMEOUT_SECONDS) as http:
            yield Edgar(http, settings)
    finally:
        lock.release()


def _block_mark(settings: Settings) -> Path:
    return settings.home / "edgar.blocked"


def _respect_block(settings: Settings) -> None:
    mark = _block_mark(settings)
    if mark.exists() and (left := mark.stat().st_mtime + _BLOCK_SECONDS - time.time()) > 0:
        raise EdgarClosedError(
            "EDGAR blocked this address a moment ago, and a request now would extend the block. "
            f"Try again in {left // 60 + 1:.0f} minutes."
        )
