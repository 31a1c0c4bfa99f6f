"""The service in this process: through Flask's test client, or listening on loopback."""

import json
import threading
from contextlib import contextmanager

from lazarus.service.http.app import create_app
from lazarus.service.http.replica import Replica
from lazarus.service.http.server import Server
from tests.support.filings import statement, write_filing
from tests.support.sites import Site

REVENUE = "What was Nonesuch's revenue in FY2024?"
MARGIN = "What was Nonesuch's gross margin in FY2024?"
#: Acme prints several expenses, and no total.
VAGUE = "What were Acme Anvil's expenses in FY2024?"
UNANSWERABLE = "What was Nonesuch's revenue in FY2015?"
ACME_REVENUE = "What was Acme Anvil's revenue in FY2023?"
EVENTS = {"Accept": "text/event-stream"}


def client_for(engine):
    return create_app(Replica(engine)).test_client()


@contextmanager
def serving(engine):
    server = Server(engine, port=0)
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        yield server
    finally:
        server.stop()
        thread.join()


def site_of(engine):
    """The command line on the same data folder."""
    return Site(engine.settings.home, {"dense": False, "rerank": False})


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


def events(text):
    """The (name, data) of each server-sent event."""
    frames = [frame.split("\n") for frame in text.split("\n\n") if frame.startswith("event: ")]
    return [(name[len("event: ") :], json.loads(data[len("data: ") :])) for name, data in frames]


def problem(response, status):
    """The detail of a reply that must be an RFC 9457 document with this status."""
    assert response.status_code == status, response.text
    assert response.headers["Content-Type"] == "application/problem+json"
    document = json.loads(response.text)
    assert document.keys() >= {"type", "title", "status", "detail"}
    assert document["status"] == status
    return document["detail"]


def acme_filing(path, prose="We make anvils in Tumbleweed, Arizona."):
    """A 10-K of a second company, whose FY2023 revenue is $8,642 million."""
    rows = [
        ["Net sales", 8642, 7531],
        ["Cost of sales", 5000, 4500],
        ["Gross profit", 3642, 3031],
        ["Selling, general and administrative", 2000, 1800],
        ["Operating income", 1642, 1231],
        ["Income taxes", 342, 231],
        ["Net income", 1300, 1000],
    ]
    income = statement("Consolidated Statements of Income", (2023, 2022), rows)
    return write_filing(path, [["Item 1. Business", prose], income])
