"""The real servers that `.ci/with-servers` starts. A test that needs an absent one skips."""

import os
import socket
import time
import uuid
from contextlib import contextmanager

import pytest


def server_url(kind):
    """The URL of the DATABASE, QUEUE or CHROMA server."""
    name = f"LAZARUS_TEST_{kind}_URL"
    return os.environ.get(name) or pytest.skip(f"{name} is not set; see .ci/with-servers")


@contextmanager
def postgres_database():
    """The URL of a new, empty database, dropped afterwards."""
    server = server_url("DATABASE")
    import psycopg

    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield f"{server.rpartition('/')[0]}/{name}"
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def eventually(condition, patience=180):
    """The condition's first true value. The limit only ends a hang; it measures nothing."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return value
