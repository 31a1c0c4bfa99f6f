"""A store that cannot be written gives no answer, loses nothing, and recovers by itself."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import pytest

_MOUNT = 'mount -t tmpfs -o size=24m none "$0" && echo mounted && cat'


class Disk:
    """A real, small file system, seen only by the processes that `wrapper` starts."""

    def __init__(self, holder, folder):
        self.folder = folder
        self.wrapper = ("nsenter", "--target", holder.pid, "-U", "-m", "--preserve-credentials")
        self.from_outside = Path(f"/proc/{holder.pid}/root{folder}")

    def fill(self, leaving=0):
        with (self.from_outside / "filler").open("ab", buffering=0) as filler:
            with suppress(OSError):
                for _ in range(32):
                    filler.write(bytes(2**20))
            os.ftruncate(filler.fileno(), filler.tell() - leaving)

    def free(self):
        (self.from_outside / "filler").unlink()


@pytest.fixture
def disk(tmp_path):
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        pytest.skip("a small file system needs Linux's unshare and nsenter")
    (folder := tmp_path / "disk").mkdir()
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", _MOUNT, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this user may not mount a small file system")
        yield Disk(holder, folder)


def assert_no_answer(client, firm):
    question = {"question": firm.question}
    chat = {"model": "lazarus", "messages": [{"role": "user", "content": firm.question}]}
    for path, body, headers in (
        ("/v1/query", question, {}),
        ("/v1/query", question, {"Accept": "text/event-stream"}),
        ("/v1/verify", question | {"answer": "$5 million"}, {}),
        ("/v1/search", question, {}),
        ("/v1/chat/completions", chat, {}),
        ("/v1/chat/completions", chat | {"stream": True}, {}),
    ):
        reply = client.post(path, json=body, headers=headers)
        assert f"{firm.sales:,}" not in reply.text, (path, body, headers)
        assert "The store cannot be used" in reply.text
        assert reply.status_code == 503 or "event-stream" in reply.headers["Content-Type"]


def test_no_answer_is_given_while_the_trail_alone_refuses_writes(site, firms):
    firm, refuse = firms[0], "BEGIN SELECT RAISE(ABORT, 'the trail is closed'); END"
    with site.serving() as client, closing(sqlite3.connect(site.home / "lazarus.db")) as database:
        database.execute(f"CREATE TRIGGER closed BEFORE INSERT ON audit_events {refuse}")
        assert_no_answer(client, firm)
        asked = site.invoke("ask", firm.question, status=1)
        assert (asked.stdout, "the trail is closed" in asked.stderr) == ("", True)
        assert client.delete(f"/v1/documents/{firm.sha256}").status_code == 503
        database.execute("DROP TRIGGER closed")
        answer = client.ask(firm.question)
    firm.check(answer)
    assert [final["request_id"] for final in site.trail("final")] == [answer["id"]]


def test_a_full_disk_costs_nothing_and_work_goes_on_once_there_is_room(empty, disk, firms):
    site = replace(empty, home=disk.folder / "home", wrapper=disk.wrapper)
    ingest = ("ingest", "--no-vectors", firms[0].path.parent)
    site.run("ingest", "--no-vectors", firms[0].path)
    with site.serving() as client:
        before = client.ask(firms[0].question)
        disk.fill(leaving=300_000)
        refusal = site.run(*ingest, status=1)
        assert "Traceback" not in refusal
        assert "disk is full" in refusal or "No space left" in refusal
        stored = client.get("/v1/documents").json()["total"]
        assert 1 < stored < len(firms)
        disk.fill()
        for _ in range(100):  # the database may still have a little room of its own
            if client.post("/v1/search", json={"question": "anchors"}).status_code != 200:
                break
        assert_no_answer(client, firms[0])
        assert client.get("/healthz").status_code == 200
        disk.free()
        assert f"Added {len(firms) - stored}, duplicates {stored}, failed 0." in site.run(*ingest)
        for firm in firms:
            firm.check(client.ask(firm.question))
        client.process.stop()
    shutil.copytree(disk.from_outside / "home", empty.home)
    assert before in [final.get("answer") for final in empty.trail("final")]
    assert len(empty.trail("filing_added")) == len(firms)
