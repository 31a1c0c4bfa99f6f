"""Lazarus as an operator has it: a data folder, settings in the environment, and the command."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import httpx
from click.testing import CliRunner

from lazarus.service.cli import main
from lazarus.settings import Settings
from lazarus.store.store import Store
from tests.support.servers import eventually

_PATIENCE = 300


@dataclass(frozen=True)
class Site:
    home: Path
    settings: dict = field(default_factory=dict)
    #: More for the environment of its processes, and a command to start them through.
    variables: dict = field(default_factory=dict)
    wrapper: tuple = ()

    def changed(self, **settings):
        return replace(self, settings=self.settings | settings)

    def copied(self, home):
        return replace(self, home=shutil.copytree(self.home, home))

    def invoke(self, *arguments, status=0, stdin=None):
        """Run a command in this process, which saves a second of imports."""
        result = CliRunner().invoke(
            main, [*map(str, arguments)], stdin, self._variables(), catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result

    def json(self, *arguments, status=0):
        return json.loads(self.invoke(*arguments, "--json", status=status).stdout)

    def run(self, *arguments, status=0):
        """Run a command as a process, and return all that it printed."""
        with self.started(*arguments) as process:
            assert process.wait(_PATIENCE) == status, process.output
            return process.output

    @contextmanager
    def started(self, *arguments):
        command = [*self.wrapper, sys.executable, "-m", "lazarus", *arguments]
        with tempfile.NamedTemporaryFile("ab") as log:
            process = Process(command, os.environ | self._variables(), log)
            try:
                yield process
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()

    @contextmanager
    def serving(self):
        """A client of `lazarus serve`, with the server as its `.process`."""
        with self.started("serve", "--port", "0") as process:
            url = process.await_output(r"Serving on (\S+)\n")[1]
            with Client(base_url=url, timeout=_PATIENCE, trust_env=False) as client:
                client.process = process
                yield client

    @contextmanager
    def corpus(self):
        with closing(Store(Settings.load(home=self.home, **self.settings))) as store:
            yield store.view()

    def trail(self, event=None):
        """The audit records, or those of one kind, once the chain has passed its check."""
        self.invoke("audit", "verify")
        records = map(json.loads, self.invoke("audit", "export").stdout.splitlines())
        return [record for record in records if event in (None, record["event"])]

    def _variables(self):
        settings = {"home": self.home} | self.settings
        return {f"LAZARUS_{n.upper()}": str(v) for n, v in settings.items()} | self.variables


class Process(subprocess.Popen):
    """In a group of its own, so that its children can be ended with it."""

    def __init__(self, command, environment, log):
        self._log = Path(log.name)
        streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        super().__init__([*map(str, command)], env=environment, start_new_session=True, **streams)

    @property
    def output(self):
        return self._log.read_text()

    def await_output(self, pattern):
        eventually(lambda: self.poll() is not None or re.search(pattern, self.output))
        found = re.search(pattern, self.output)
        assert found, self.output
        return found

    def stop(self):
        self.terminate()
        assert self.wait(_PATIENCE) == 0, self.output


class Client(httpx.Client):
    def call(self, path, **body):
        reply = self.post(path, json=body)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def ask(self, question, **more):
        return self.call("/v1/query", question=question, **more)

    def upload(self, path, **form):
        reply = self.post(
            "/v1/documents", files={"file": (path.name, path.read_bytes())}, data=form
        )
        assert reply.status_code == 200, reply.text
        return reply.json()
