"""A scripted OpenAI-compatible server on loopback, for the real SDK to talk to."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Raw:
    """An HTTP reply, exactly as given. With `drip`, its body never ends."""

    status: int = 200
    body: str = ""
    headers: dict = field(default_factory=dict)
    drip: bool = False


def completion(content, *, finish_reason="stop", usage=None, **message):
    text = content if isinstance(content, str | None) else json.dumps(content)
    choice = {"message": {"content": text, **message}, "finish_reason": finish_reason}
    return Raw(body=json.dumps({"choices": [choice], "usage": usage}))


def api_error(status, message, **fields):
    body = json.dumps({"error": {"message": message, **fields}})
    return Raw(status, body, {"retry-after-ms": "1"})


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def system(self):
        return self.body["messages"][0]["content"]

    @property
    def data(self):
        """The JSON document in the user message."""
        content = self.body["messages"][1]["content"]
        return json.loads(content if isinstance(content, str) else content[0]["text"])


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        reply = self.server.reply_to(Request(self.path, headers, body))
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in ({"Content-Type": "application/json"} | reply.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply.body.encode())
            while reply.drip and not self.server.closing.wait(0.02):
                self.wfile.write(b" ")

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    def __init__(self, script, tls):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.requests, self.closing = script, [], threading.Event()
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}/v1"
        self.settings = {"llm_model": "scripted", "llm_base_url": self.url}

    def reply_to(self, request):
        step = self.script[min(len(self.requests), len(self.script) - 1)]
        self.requests.append(request)
        reply = step(request) if callable(step) else step
        return reply if isinstance(reply, Raw) else completion(reply)


@contextmanager
def scripted(*script, tls=None):
    """Serve the steps in order, the last for ever.

    A step is text or a dict (the model's words), a `Raw`, or a function from `Request` to one.
    The server has `.url`, `.requests`, and `.settings` to pass to `Engine.variant`.
    """
    with _Server(script, tls) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
