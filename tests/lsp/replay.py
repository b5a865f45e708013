#!/usr/bin/env python3
"""Types shaders into the language server one character at a time, and asks for something at each.

It fails if the server dies, leaks, fails a request, or sends a range that lies outside the text. Run it on a build
with the sanitizers. Every other shader is typed as an editor that closes brackets would have it.
"""

import argparse
import re
import sys
import time
from pathlib import Path
from typing import Iterator

from client import Client, Json, position_of, units

REQUESTS = (
    "completion",
    "hover",
    "signatureHelp",
    "semanticTokens/full",
    "completion",
    "documentSymbol",
    "definition",
    "documentHighlight",
    "completion",
    "codeAction",
    "rename",
)
CLOSERS = {"(": ")", "[": "]", "{": "}"}
REFUSED = -32803


def ranges_in(value: Json, uri: str) -> Iterator[Json]:
    """Those that are about the document."""
    if isinstance(value, dict) and value.get("uri", uri) == uri:
        if "start" in value and "end" in value:
            yield value
        value = [each for key, each in value.items() if not key.startswith("file:") or key == uri]
    if isinstance(value, list):
        for each in value:
            yield from ranges_in(each, uri)


def check_ranges(value: Json, uri: str, text: str) -> None:
    lines = re.split(r"\r\n|\r|\n", text)
    for span in ranges_in(value, uri):
        start, end = ((span[side]["line"], span[side]["character"]) for side in ("start", "end"))
        assert start <= end and all(
            line < len(lines) and column <= units(lines[line]) for line, column in (start, end)
        ), span


def replay(client: Client, path: Path, closes_brackets: bool, deadline: float) -> int:
    """Gives the number of keystrokes."""
    uri, whole = path.resolve().as_uri(), path.read_bytes().decode("utf-8-sig", errors="replace")
    keys = re.findall(r"\r\n|.", whole, re.DOTALL)
    typed = ahead = ""
    client.open(uri, "", "glsl" if "#version" in whole else "hlsl")
    for count, key in enumerate(keys):
        if time.monotonic() > deadline:
            return count
        try:
            if ahead.startswith(key):
                ahead = ahead[1:]
            else:
                closer = CLOSERS.get(key, "") if closes_brackets else ""
                client.change(uri, key + closer, position_of(typed, len(typed)))
                ahead = closer + ahead
            typed += key
            check_ranges(client.diagnostics(uri), uri, typed + ahead)
            cursor, method = position_of(typed, len(typed)), REQUESTS[count % len(REQUESTS)]
            params = {
                "textDocument": {"uri": uri},
                "position": cursor,
                "range": {"start": cursor, "end": cursor},
                "newName": "renamed",
            }
            response = client.call("textDocument/" + method, params)
            assert "result" in response or (method == "rename" and response["error"]["code"] == REFUSED), response
            if method != "completion":
                check_ranges(response.get("result"), uri, typed + ahead)
        except (AssertionError, EOFError, OSError) as failure:
            raise AssertionError(
                f"{path}, after {len(typed)} characters, at {typed[-60:]!r} before {ahead!r}"
            ) from failure
    client.notify("textDocument/didClose", {"textDocument": {"uri": uri}})
    return len(keys)


def replay_all(shc: str, paths: list[Path], seconds: float) -> str:
    client, deadline = Client([shc, "--lsp"]), time.monotonic() + seconds
    try:
        client.initialize(None)
        counts = [
            replay(client, path, index % 2 == 1, deadline)
            for index, path in enumerate(paths)
            if time.monotonic() < deadline
        ]
        assert client.stop() == 0, "the server's exit status is not 0"
    finally:
        client.close()
    return f"{sum(counts)} keystrokes in {len(counts)} shaders"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shc")
    parser.add_argument("shaders", type=Path, nargs="+")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="stop after so long")
    options = parser.parse_args()
    print(replay_all(options.shc, options.shaders, options.seconds), file=sys.stderr)


if __name__ == "__main__":
    main()
