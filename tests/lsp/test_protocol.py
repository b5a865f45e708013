"""The life cycle, malformed messages, memory, and how the server is found."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from client import Client
from workspace import GLSL, SHC, Workspace

START = {"line": 0, "character": 0}


class LifeCycle(unittest.TestCase):
    def start(self):
        client = Client([SHC, "--lsp", "--stdio"])
        self.addCleanup(client.close)
        return client

    def test_requests_come_between_initialize_and_shutdown(self):
        client = self.start()
        self.assertEqual(client.call("textDocument/hover", {})["error"]["code"], -32002)
        self.assertEqual(client.initialize(None)["serverInfo"]["name"], "shc")
        self.assertEqual(client.call("initialize", {})["error"]["code"], -32600)
        self.assertIsNone(client.request("shutdown", None))
        self.assertEqual(client.call("textDocument/hover", {})["error"]["code"], -32600)
        client.notify("exit", None)
        self.assertEqual(client.process.wait(), 0)

    def test_ending_without_shutdown_fails(self):
        for ending in (lambda client: client.notify("exit", None)), (
            lambda client: client.write(b"Content-Length: 50\r\n\r\n{")
        ):
            client = self.start()
            client.initialize(None)
            ending(client)
            client.input.close()
            self.assertEqual(client.process.wait(), 1)

    def test_a_client_that_sends_everything_at_once_still_gets_diagnostics(self):
        item = {"uri": "untitled:a.hlsl", "languageId": "hlsl", "version": 1, "text": "static int a = wrong;"}
        messages = [
            {"id": 1, "method": "initialize", "params": {}},
            {"method": "textDocument/didOpen", "params": {"textDocument": item}},
            {"id": 2, "method": "shutdown"},
            {"method": "exit"},
        ]
        bodies = [json.dumps({"jsonrpc": "2.0", **message}) for message in messages]
        script = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
        self.assertIn(
            b"'wrong'", subprocess.run([SHC, "--lsp"], input=script.encode(), capture_output=True, check=True).stdout
        )

    def test_files_are_watched_where_the_client_can(self):
        client = self.start()
        client.initialize(None, {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
        asked = client.receive()
        self.assertIn(
            {"globPattern": "**/compile_commands.json"},
            asked["params"]["registrations"][0]["registerOptions"]["watchers"],
        )
        client.send({"jsonrpc": "2.0", "id": asked["id"], "result": None})
        self.assertEqual(client.stop(), 0)

    def test_a_missing_server_is_explained(self):
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run(
                [shutil.copy(SHC, folder), "--lsp"], env={**os.environ, "PATH": folder}, capture_output=True, text=True
            )
        self.assertEqual(done.returncode, 1)
        self.assertIn("libjansson-dev", done.stderr)

    def test_the_flag_must_come_first(self):
        done = subprocess.run([SHC, "-V", "--lsp"], capture_output=True, text=True)
        self.assertIn("must be the first argument", done.stderr)


class Malformed(Workspace):
    def error_of(self, message):
        self.client.send(message)
        response = self.client.response()
        return response["id"], response["error"]["code"]

    def test_what_is_not_json(self):
        for body in b"{", b"", b"\xff\xfe", b'{"a": 1} trailing', b"[" * 100000:
            self.assertEqual(self.error_of(body), (None, -32700))

    def test_what_is_no_request(self):
        for message in [], 5, {}, {"jsonrpc": "2.0", "id": {}, "method": "shutdown"}:
            self.assertEqual(self.error_of(message), (None, -32600))
        for fields in {}, {"method": 1}, {"method": "shutdown", "params": 1}, {"method": "shutdown", "jsonrpc": "1.0"}:
            self.assertEqual(self.error_of({"jsonrpc": "2.0", "id": "x", **fields}), ("x", -32600))

    def test_bad_headers(self):
        for header in (
            b"Nonsense\r\n\r\n",
            b"Content-Length: -1\r\n\r\n",
            b"Content-Length: many\r\n\r\n{}",
            b"x" * 100000 + b"\r\n\r\n",
        ):
            self.client.write(header)
            self.assertEqual(self.client.response()["error"]["code"], -32700)

    def test_a_message_past_the_limit(self):
        self.client.write(b"Content-Length: %d\r\n\r\n" % (65 << 20))
        for _ in range(65 * 16):
            self.client.write(b" " * (1 << 16))
        self.assertIn("64 MiB", self.client.response()["error"]["message"])

    def test_a_message_in_pieces_with_other_headers(self):
        body = b'{"jsonrpc": "2.0", "id": 0, "method": "unknown"}'
        for byte in (
            b"Content-Type: application/vscode-jsonrpc; charset=utf-8\r\ncontent-length: %d\r\n\r\n" % len(body) + body
        ):
            self.client.write(bytes([byte]))
        self.assertEqual(self.client.response()["error"]["code"], -32601)

    def test_unknown_notifications_are_ignored(self):
        self.client.notify("$/cancelRequest", {"id": 1})
        self.client.notify("unknown", None)
        self.assertEqual(self.client.call("$/unknown", None)["error"]["code"], -32601)
        self.assertEqual(self.client.others, [])

    def test_bad_parameters(self):
        document = self.edit("a.frag", GLSL)["textDocument"]
        for params in (
            None,
            [],
            {"textDocument": 1},
            {"textDocument": {"uri": "file:///not/open"}, "position": START},
            {"textDocument": document},
            {"textDocument": document, "position": {"line": -1, "character": 0}},
            {"textDocument": document, "position": {"line": "1"}},
        ):
            for method in "hover", "completion", "rename", "codeAction":
                self.assertEqual(self.client.call("textDocument/" + method, params)["error"]["code"], -32602)

    def test_a_bad_notification_is_logged(self):
        document = self.edit("a.frag", GLSL)["textDocument"]
        backwards = {"range": {"start": {"line": 1, "character": 0}, "end": START}, "text": ""}
        self.client.notify("textDocument/didOpen", {"textDocument": {"uri": 1}})
        self.client.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [backwards]})
        self.client.call("unknown", None)
        self.assertEqual([each["method"] for each in self.client.others], ["window/logMessage"] * 2)

    def test_positions_past_the_end_and_odd_text(self):
        for text in "", "\0", "\ufeff#", '#include "', "/*", "😀", "(" * 5000, "#define A A\nA(", "a." * 5000:
            for name in "a.frag", "a.hlsl":
                document = self.edit(name, text)["textDocument"]
                for position in START, {"line": 0, "character": 1}, {"line": 10**12, "character": 10**12}:
                    for method in (
                        "hover",
                        "completion",
                        "signatureHelp",
                        "references",
                        "semanticTokens/full",
                        "documentSymbol",
                    ):
                        self.assertIn(
                            "result",
                            self.client.call(
                                "textDocument/" + method, {"textDocument": document, "position": position}
                            ),
                        )


@unittest.skipUnless(Path("/proc/self/statm").exists(), "needs /proc")
@unittest.skipIf(
    "-fsanitize" in os.environ.get("CFLAGS", ""), "the sanitizers hold freed memory back, and check for leaks at exit"
)
class Memory(Workspace):
    def test_stays_flat_over_10000_edits(self):
        self.write({"h.glsl": "struct Light { vec3 color; };\n"})
        where = self.edit("a.frag", GLSL + '#include "h.glsl"\nvoid main() { Light light; light.$\n}\n')
        cursor, uri, resident = where["position"], self.uri("a.frag"), []
        methods = "completion", "hover", "semanticTokens/full", "references", "signatureHelp"
        for count in range(10000):
            self.client.change(uri, f"color; float name{count:05};"[: count % 24], cursor, {**cursor, "character": 999})
            self.client.diagnostics(uri)
            if count % 7 == 0:
                self.client.request("textDocument/" + methods[count % 5], where)
            if count in (1000, 9999):
                resident.append(
                    int(Path(f"/proc/{self.client.process.pid}/statm").read_text().split()[1])
                    * os.sysconf("SC_PAGE_SIZE")
                )
        self.assertLess(resident[1] - resident[0], 128 << 10, resident)
