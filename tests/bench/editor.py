#!/usr/bin/env python3
"""Measures the language server on WickedEngine's largest shaders, against the time of an empty process.

It retypes statements of each shader one character at a time. After each it waits for the diagnostics, asks for
completion at the cursor, and runs `true`. The exit status says whether every 95th percentile is within the goal.
"""

import argparse
import gzip
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/lsp"))
from client import Client, position_of  # noqa: E402

GOAL = 20
SHADERS_OF_EACH_KIND = 3
STATEMENT = re.compile(r"^[ \t]+([^\s/#][^\r\n{}]{19,99};)[ \t]*\r?$", re.MULTILINE)


@dataclass(frozen=True)
class Shader:
    path: Path
    arguments: list[str]  # with --dxc first
    folder: Path
    preprocessed_size: int


def wicked_shaders(shc: Path, conformance: Path, scratch: Path) -> Iterator[Shader]:
    """They are copied, since the server looks for compile_commands.json above them."""
    shutil.copytree(conformance / "data/apps/WickedEngine", scratch / "apps/WickedEngine")
    for case in map(json.loads, gzip.decompress((conformance / "cases/hlsl-apps.jsonl.gz").read_bytes()).splitlines()):
        if not case["name"].startswith("WickedEngine."):
            continue
        folder = scratch / case["folder"]
        path = folder / next(word for word in case["args"] if word.endswith(".hlsl"))
        text = subprocess.run(
            [shc, *case["args"], "-P", "-Fi", "/dev/stdout"], cwd=folder, capture_output=True, check=True
        ).stdout
        yield Shader(path, case["args"], folder, len(b" ".join(text.split())))


def largest(shaders: list[Shader]) -> list[Shader]:
    """By their own size, and by their size after preprocessing."""
    by_path = {shader.path: shader for shader in sorted(shaders, key=lambda shader: shader.preprocessed_size)}
    chosen = list(reversed(sorted(by_path.values(), key=lambda shader: shader.preprocessed_size)))[
        :SHADERS_OF_EACH_KIND
    ]
    rest = sorted(
        (shader for shader in by_path.values() if shader not in chosen), key=lambda shader: -shader.path.stat().st_size
    )
    return chosen + rest[:SHADERS_OF_EACH_KIND]


def edited_file(shader: Shader) -> Path:
    """Some shaders only define macros and include their code."""
    text = shader.path.read_text(errors="replace")
    if len(STATEMENT.findall(text)) >= 5:
        return shader.path
    headers = [shader.path.parent / str(name) for name in re.findall(r'#include "(.*)"', text)]
    return max(
        (path for path in headers if path.exists()),
        key=lambda path: len(STATEMENT.findall(path.read_text(errors="replace"))),
    )


class Clock:
    """Wall time; or on a busy machine the processor time of the server and of the empty process, which needs Linux."""

    def __init__(self, server: int, counts_processor_time: bool) -> None:
        self.statistics = Path(f"/proc/{server}/schedstat") if counts_processor_time else None
        self.true = shutil.which("true") or "/bin/true"

    def now(self) -> float:
        if not self.statistics:
            return time.perf_counter()
        time.sleep(0.002)  # the count is brought up to date when the server goes to sleep
        return int(self.statistics.read_text().split()[0]) / 1e9

    def time(self, action: Callable[[], object]) -> float:
        start = self.now()
        action()
        return self.now() - start

    def empty_process(self) -> float:
        start = time.perf_counter()
        usage = os.wait4(os.posix_spawn(self.true, [self.true], os.environ), 0)[2]
        return float(usage.ru_utime + usage.ru_stime) if self.statistics else time.perf_counter() - start


def retype(client: Client, clock: Clock, path: Path, keystrokes: int) -> dict[str, list[float]]:
    uri, text = path.as_uri(), path.read_bytes().decode(errors="replace")
    client.open(uri, text)
    errors = [each["message"] for each in client.diagnostics(uri) if each["severity"] == 1]
    assert not errors, errors
    statements = list(STATEMENT.finditer(text))
    times: dict[str, list[float]] = {"diagnostics": [], "completion": [], "empty": []}
    for statement in statements[:: -max(len(statements) * 50 // keystrokes, 1)]:
        start = position_of(text, statement.start(1))
        client.change(uri, "", start, position_of(text, statement.end(1)))
        client.diagnostics(uri)
        for column, character in enumerate(statement[1], start["character"]):

            def check() -> None:
                client.change(uri, character, {**start, "character": column})
                client.diagnostics(uri)

            def complete() -> None:
                client.ask(
                    "textDocument/completion",
                    {"textDocument": {"uri": uri}, "position": {**start, "character": column + 1}},
                )
                assert b'"items"' in client.receive_bytes()

            times["diagnostics"].append(clock.time(check))
            times["completion"].append(clock.time(complete))
            times["empty"].append(clock.empty_process())
    return times


def measure(shc: Path, shader: Shader, scratch: Path, options: argparse.Namespace) -> dict[str, list[float]]:
    entry = {"directory": str(shader.folder), "file": str(shader.path), "arguments": ["shc", *shader.arguments]}
    (scratch / "compile_commands.json").write_text(json.dumps([entry]))
    client = Client([str(shc), "--lsp"])
    client.initialize(scratch)
    times = retype(client, Clock(client.process.pid, options.processor_time), edited_file(shader), options.keystrokes)
    client.stop()
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--conformance", type=Path, default=ROOT.parent / "shared/conformance", help="has the shaders")
    parser.add_argument("--keystrokes", type=int, default=400, help="about how many in each shader")
    parser.add_argument("--processor-time", action="store_true", help="count that, and not wall time")
    options = parser.parse_args()
    shc, worst = options.build.resolve() / "shc", 0.0
    print(
        "| Shader | Preprocessed | Keystrokes | Empty process | Diagnostics | Completion |\n|---|--:|--:|--:|--:|--:|"
    )
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        for shader in largest(list(wicked_shaders(shc, options.conformance, scratch))):
            times = measure(shc, shader, scratch, options)
            empty = statistics.median(times["empty"])
            highs = [statistics.quantiles(times[kind], n=20)[-1] for kind in ("diagnostics", "completion")]
            worst = max(worst, max(highs) / empty)
            edited = edited_file(shader)
            title = shader.path.name if edited == shader.path else f"{edited.name}, through {shader.path.name}"
            cells = [
                title,
                f"{shader.preprocessed_size // 1000} kB",
                str(len(times["empty"])),
                f"{1000 * empty:.2f} ms",
            ]
            print(
                "| " + " | ".join(cells + [f"{1000 * high:.1f} ms, {high / empty:.1f} times" for high in highs]) + " |",
                flush=True,
            )
    print(f"\nThe slowest 95th percentile is {worst:.1f} times an empty process's median; the goal is {GOAL}.")
    return 0 if worst <= GOAL else 1


if __name__ == "__main__":
    sys.exit(main())
