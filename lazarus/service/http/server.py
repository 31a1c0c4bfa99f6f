"""Listening, and stopping without dropping a request."""

import logging
import socket
import time
from typing import Any, cast

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask

from lazarus.engine import Engine
from lazarus.errors import InputError
from lazarus.service.http.app import create_app
from lazarus.service.http.guards import BODY_LIMIT, MEGABYTE, is_loopback
from lazarus.service.http.problems import MEDIA_TYPE, Problem
from lazarus.service.http.replica import Replica

#: Within the 30 seconds that Kubernetes waits by default.
_GRACE_SECONDS = 25
#: Threads beyond the places, so that health checks and refusals never wait for one.
_SPARE_THREADS = 8
_CONNECTIONS = 900


class Server:
    """Binds at once; `run` then serves until `stop`, which is safe in a signal handler."""

    def __init__(self, engine: Engine, host: str = "127.0.0.1", port: int = 8000) -> None:
        settings = engine.settings
        self.replica = Replica(engine)
        if not is_loopback(host) and not self.replica.keys.in_use():
            raise InputError(
                f"Serving on {host} without keys would open the filings to the network. "
                "Make one first: lazarus keys create NAME --role admin"
            )
        self._listener = _bind(host, port)
        self._sockets: dict[int, Any] = {}
        self._stopping = False
        # A burst of requests is not worth a warning each: /metrics has the depth.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._waitress: Any = create_server(
            create_app(self.replica),
            map=self._sockets,
            sockets=[self._listener],
            threads=settings.max_open_requests + _SPARE_THREADS,
            connection_limit=_CONNECTIONS,
            max_request_body_size=settings.max_file_mb * MEGABYTE + BODY_LIMIT,
            ident="lazarus",
        )
        assert isinstance(self._waitress, BaseWSGIServer)  # as it is given one socket
        self._waitress.channel_class = _Channel
        shown = f"[{host}]" if ":" in host else host
        self.url = f"http://{shown}:{self._listener.getsockname()[1]}"

    def run(self) -> bool:
        """Serve until stopped. False if some work was still unfinished after the grace period."""
        self.replica.batches.start()
        while not self._stopping:
            self._poll()
        self.replica.batches.stop()
        self._waitress.del_channel()
        self._listener.close()
        deadline = time.monotonic() + _GRACE_SECONDS
        self._poll()
        while (unfinished := self._draining()) and time.monotonic() < deadline:
            self._poll()
        self.replica.capacity.close()
        self._waitress.task_dispatcher.shutdown(timeout=1)
        wasyncore.close_all(self._sockets)
        return not unfinished

    def stop(self) -> None:
        """Take no more connections, finish the requests in hand, then let `run` return."""
        self._stopping = True

    def _poll(self) -> None:
        wasyncore.loop(timeout=0.1, use_poll=True, map=self._sockets, count=1)

    def _draining(self) -> bool:
        """Close the idle connections, which would bring new requests. True while work remains."""
        channels = self._waitress.active_channels
        for channel in list(channels.values()):
            if not (channel.request or channel.requests or channel.total_outbufs_len):
                channel.handle_close()
        return bool(channels) or self.replica.capacity.taken > 0 or self.replica.batches.busy


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error


class _ProblemTask(ErrorTask):
    """What waitress refuses by itself, such as a vast body, is a problem document too."""

    def execute(self) -> None:
        error = cast(Any, self.request).error
        body = Problem.of(error.code, f"The request: {error.body}").model_dump_json().encode()
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", MEDIA_TYPE), ("Connection", "close")]
        self.close_on_finish = True
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _ProblemTask
