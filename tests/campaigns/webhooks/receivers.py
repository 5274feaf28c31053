"""A server on loopback that keeps what it is sent, and answers as it is told."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Heard:
    path: str
    headers: dict
    body: bytes

    @property
    def parts(self):
        whole = f"Content-Type: {self.headers['content-type']}\r\n\r\n".encode() + self.body
        parts = message_from_bytes(whole, policy=policy.HTTP).iter_parts()
        return {part.get_param("name", header="content-disposition"): part.get_payload(decode=True) for part in parts}

    @property
    def json(self):
        return json.loads(self.parts.get("payload_json", self.body))

    @property
    def picture(self):
        return self.parts.get("files[0]")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.heard.append(Heard(self.path, {name.lower(): value for name, value in self.headers.items()}, body))
        answer = self.server.answers.pop(0) if self.server.answers else 204
        with suppress(ConnectionError):
            if callable(answer) and not (answer := answer(self.wfile)):
                return
            status, headers = answer if isinstance(answer, tuple) else (answer, {})
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *args):
        pass


class Receiver(ThreadingHTTPServer):
    """Each of `answers` is a status, a status with headers, or a function that gives one or writes its own."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.heard, self.answers = [], []
        self.url = f"http://127.0.0.1:{self.server_port}/hook/hush"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    @property
    def numbers(self):
        return [heard.json.get("seq") for heard in self.heard]

    @property
    def posts(self):
        return [heard.json["content"] for heard in self.heard]
