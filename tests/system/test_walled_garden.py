"""Once the models are downloaded, nothing leaves the machine."""

import os
import shutil
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.endpoint import scripted
from tests.support.models import require_models

#: The guard lets only 127.0.0.1 through, so another address of this machine can stand in for
#: the outside world.
ELSEWHERE = "127.0.0.2"
#: Whatever would keep a library quiet, or carry its traffic out through loopback.
_MUFFLERS = ("_PROXY", "_OFFLINE", "TELEMETRY", "DO_NOT_TRACK", "HF_ENDPOINT", "CI")


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    if sys.platform != "linux" or not shutil.which("cc"):
        pytest.skip("the guard needs Linux and a C compiler")
    built, source = tmp_path_factory.mktemp("guard") / "guard.so", Path(__file__).parent / "guard.c"
    subprocess.run(["cc", "-shared", "-fPIC", "-Wall", "-o", built, source, "-ldl"], check=True)
    return built


@pytest.fixture
def breaches(tmp_path):
    (log := tmp_path / "breaches").touch()
    return log


@pytest.fixture
def guard(library, breaches, monkeypatch):
    for name in list(os.environ):
        if name.upper().endswith(_MUFFLERS):
            monkeypatch.delenv(name)
    return {"LD_PRELOAD": str(library), "GUARD_LOG": str(breaches)}


@pytest.mark.parametrize(
    ("call", "code"),
    [
        ("connect", "socket().connect(address)"),
        ("sendto", "socket(type=SOCK_DGRAM).sendto(b'x', address)"),
        ("sendmsg", "socket(type=SOCK_DGRAM).sendmsg([b'x'], [], 0, address)"),
        ("getaddrinfo", "getaddrinfo(*address)"),
    ],
)
def test_the_guard_stops_and_reports_a_grandchild(guard, breaches, call, code):
    with socket.create_server((ELSEWHERE, 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(tcp.getsockname())
        script = f"from socket import *; address = {tcp.getsockname()}; {code}"
        command = ["sh", "-c", '"$@"; exit $?', "sh", sys.executable, "-S", "-c", script]
        assert subprocess.run(command).returncode == 0
        assert subprocess.run(command, env=os.environ | guard).returncode == 1
    assert breaches.read_text() == f"{call} {ELSEWHERE}\n"


def test_ingest_ask_and_serve_reach_nothing_beyond_loopback(empty, firms, guard, breaches):
    require_models()
    site, firm = replace(empty, variables=guard), firms[0]
    site.run("ingest", *(other.path for other in firms[:-1]))
    assert "Duluth" in site.run("ask", firm.prose_question)
    with scripted("I cannot tell.") as model, site.changed(**model.settings).serving() as client:
        client.upload(firms[-1].path)
        answer = client.ask(firm.question)
        firm.check(answer)
        client.ask("What does Quillon think of the weather on Mars?")
        found = client.call("/v1/search", question="Which companies sell goods by mail order?")
        for path in ("/", "/metrics", f"/v1/audit/{answer['id']}/report"):
            assert client.get(path).status_code == 200
        client.process.stop()
    assert {"vector index", "dense", "rerank"} <= set(found["stages"]), "the models were never used"
    assert model.requests, "the language model was never called"
    assert breaches.read_text() == ""


def test_without_models_answering_downloads_nothing(site, firms, guard, breaches, tmp_path):
    site = replace(site.changed(models_dir=tmp_path / "none"), variables=guard)
    assert "Duluth" in site.run("ask", firms[0].prose_question)
    assert breaches.read_text() == ""
