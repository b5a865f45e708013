"""A small client of the Language Server Protocol, for the tests, the replay and the benchmark."""

import json
import os
import re
import select
import subprocess
from pathlib import Path
from typing import Any, Optional, Sequence

Json = Any
PATIENCE = 120  # seconds
CAPABILITIES = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}},
    }
}


def units(text: str) -> int:
    """The length in UTF-16 code units."""
    return len(text.encode("utf-16-le")) // 2


def position_of(text: str, index: int) -> Json:
    lines = re.split(r"\r\n|\r|\n", text[:index])
    return {"line": len(lines) - 1, "character": units(lines[-1])}


def index_of(text: str, position: Json) -> int:
    start = ([0] + [end.end() for end in re.finditer(r"\r\n|\r|\n", text)])[int(position["line"])]
    return start + len(text[start:].encode("utf-16-le")[: 2 * position["character"]].decode("utf-16-le"))


class Client:
    def __init__(self, command: Sequence[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.unread = b""
        self.last_id = 0
        self.versions: dict[str, int] = {}
        self.published: dict[str, Json] = {}
        self.others: list[Json] = []

    def write(self, data: bytes) -> None:
        while data:
            data = data[self.input.write(data) :]

    def send(self, message: Json) -> None:
        body = message if isinstance(message, bytes) else json.dumps(message).encode()
        self.write(b"Content-Length: %d\r\n\r\n" % len(body) + body)

    def fill(self) -> None:
        if not select.select([self.output], [], [], PATIENCE)[0]:
            raise TimeoutError("the server does not answer")
        data = os.read(self.output.fileno(), 1 << 20)
        if not data:
            raise EOFError(f"the server ended with status {self.process.wait()}")
        self.unread += data

    def receive_bytes(self) -> bytes:
        while b"\r\n\r\n" not in self.unread:
            self.fill()
        header, self.unread = self.unread.split(b"\r\n\r\n", 1)
        length = int(header.removeprefix(b"Content-Length: "))
        while len(self.unread) < length:
            self.fill()
        body, self.unread = self.unread[:length], self.unread[length:]
        return body

    def receive(self) -> Json:
        message = json.loads(self.receive_bytes())
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]
        elif "method" in message:
            self.others.append(message)
        return message

    def response(self) -> Json:
        while "method" in (message := self.receive()):
            pass
        return message

    def notify(self, method: str, params: Json) -> None:
        self.send({"jsonrpc": "2.0", "method": method, "params": params})

    def ask(self, method: str, params: Json) -> None:
        self.last_id += 1
        self.send({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params})

    def call(self, method: str, params: Json) -> Json:
        """The whole response."""
        self.ask(method, params)
        response = self.response()
        assert response["id"] == self.last_id, response
        return response

    def request(self, method: str, params: Json) -> Json:
        response = self.call(method, params)
        assert "result" in response, response
        return response["result"]

    def initialize(self, root: Optional[Path], capabilities: Json = CAPABILITIES) -> Json:
        result = self.request("initialize", {"rootUri": root and root.as_uri(), "capabilities": capabilities})
        self.notify("initialized", {})
        return result

    def open(self, uri: str, text: str, language: str = "") -> None:
        self.versions[uri] = self.versions.get(uri, 0) + 1
        item = {"uri": uri, "languageId": language, "version": self.versions[uri], "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def change(self, uri: str, text: str, start: Json = None, end: Json = None) -> None:
        """Replaces a range, inserts at `start`, or with neither replaces the whole text."""
        self.versions[uri] += 1
        change = {"text": text, "range": {"start": start, "end": end or start}} if start else {"text": text}
        document = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def diagnostics(self, uri: str) -> Json:
        """Waits for those of the document's current version."""
        while self.published.get(uri, {}).get("version") != self.versions[uri]:
            self.receive()
        return self.published[uri]["diagnostics"]

    def stop(self) -> int:
        """Shuts the server down, and gives its exit status."""
        try:
            self.request("shutdown", None)
            self.notify("exit", None)
            return self.process.wait(PATIENCE)
        finally:
            self.close()

    def close(self) -> None:
        self.input.close()
        self.output.close()
        if self.process.poll() is None:
            self.process.kill()
        self.process.wait()
