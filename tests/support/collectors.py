"""Log collectors on loopback: a real rsyslog, and a scripted HTTP server."""

import json
import os
import shutil
import socketserver
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.support.servers import eventually, free_port, listening

_RSYSLOG_CONFIG = """
global(workDirectory="{folder}")
module(load="{module}")
template(name="parts" type="string" string="%msgid% %syslogfacility% %app-name% %msg%\\n")
ruleset(name="audit") {{ action(type="omfile" file="{folder}/received" template="parts") }}
input(type="{module}" address="127.0.0.1" port="{port}" ruleset="audit")
"""


class Rsyslog:
    """With its default limits, so that a message too long for them would be cut."""

    def __init__(self, folder, scheme):
        module = {"relp": "imrelp", "syslog": "imtcp"}[scheme]
        self._program = shutil.which("rsyslogd", path=f"{os.environ['PATH']}:/usr/sbin")
        if not self._program or not any(Path("/usr/lib").glob(f"*/rsyslog/{module}.so")):
            pytest.skip(f"rsyslog with {module} is not installed")
        self._folder, self._port = folder, free_port()
        self.url = f"{scheme}://127.0.0.1:{self._port}"
        config = _RSYSLOG_CONFIG.format(folder=folder, module=module, port=self._port)
        (folder / "rsyslog.conf").write_text(config)
        (folder / "received").touch()

    @contextmanager
    def running(self):
        command = [self._program, "-n", "-iNONE", "-f", self._folder / "rsyslog.conf"]
        with subprocess.Popen(command) as process:
            try:
                eventually(lambda: listening(self._port) or process.poll() is not None)
                yield
            finally:
                process.terminate()

    def records(self):
        """What has arrived whole, with the parts of long records joined again."""
        records, text = [], ""
        for line in (self._folder / "received").read_text().split("\n")[:-1]:
            label, facility, program, part = line.split(" ", 3)
            assert (facility, program) == ("13", "lazarus")
            number, _, count = (label.partition(":")[2] or "1/1").partition("/")
            text = part if number == "1" else text + part
            if number == count:
                records.append(json.loads(text))
        return records


@contextmanager
def http_collector(reply=lambda request: (200, b'{"text":"Success","code":0}')):
    """Yields a server with `.url`, and `.requests` that each have `.path`, `.headers`, `.lines`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            size = int(self.headers["Content-Length"])
            body = self.rfile.read(size)
            if len(body) < size:  # the sender died
                return
            self.lines = [json.loads(line) for line in body.splitlines()]
            server.requests.append(self)
            status, content = reply(self)
            self.send_response(status)
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Location", "/moved")
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}", []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def dripping_collector(opening, drop):
    """Yields the port of a server that sends `opening`, then a `drop` at a time, for 3 seconds."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError):
                self.request.sendall(opening)
                for _ in range(150):
                    time.sleep(0.02)
                    self.request.sendall(drop)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
