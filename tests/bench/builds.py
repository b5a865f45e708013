#!/usr/bin/env python3
"""Measures shc on the compile commands of real projects, beside glslc and spirv-opt in one run.

The commands are the conformance suites glsl-apps and hlsl-apps. Each way of running them is a shell script with one
process for each command, as a build would start them.
"""

import argparse
import ctypes
import gzip
import json
import re
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from report import Row, print_table

ROUNDS = 5


@dataclass(frozen=True)
class Command:
    name: str
    folder: Path
    arguments: list[str]  # with --glslc or --dxc first

    def writing(self, output: Path, optimizes: bool = True) -> list[str]:
        is_dxc = self.arguments[0] == "--dxc"
        kept = [word for word in self.arguments if optimizes or not re.fullmatch(r"[-/]O[0-3s]?", word)]
        return [*kept, *([] if optimizes else ["-O0"]), "-Fo" if is_dxc else "-o", str(output)]


Step = tuple[Path, list[str]]  # a folder, and what to run in it


def optimized_commands(conformance: Path, suite: str, every: int) -> list[Command]:
    lines = gzip.decompress((conformance / f"cases/{suite}.jsonl.gz").read_bytes()).splitlines()
    cases = [case for case in map(json.loads, lines) if case["optimized"]]
    return [Command(case["name"], conformance / "data" / case["folder"], case["args"]) for case in cases[::every]]


def best_seconds(actions: list[Callable[[], object]], rounds: int) -> list[float]:
    """The actions take turns, so that a slow spell of the machine hits them all."""
    best = [float("inf")] * len(actions)
    for _ in range(rounds):
        for index, action in enumerate(actions):
            start = time.perf_counter()
            action()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


class Bench:
    def __init__(self, build: Path, reference: Path, scratch: Path) -> None:
        self.shc, self.reference, self.scratch = str(build / "shc"), reference, scratch
        self.library = ctypes.CDLL(str(build / "libshc.so.0"))
        self.script_count = 0
        self.notes: list[str] = []

    def module(self, index: int, kind: str) -> Path:
        return self.scratch / f"{index}.{kind}.spv"

    def script(self, steps: list[Step]) -> Callable[[], object]:
        self.script_count += 1
        path = self.scratch / f"script-{self.script_count}"
        path.write_text("".join(f"cd {shlex.quote(str(folder))}; {shlex.join(words)}\n" for folder, words in steps))
        return lambda: subprocess.run(["sh", "-e", path], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def compiles(self, commands: list[Command], kind: str) -> list[Step]:
        return [
            (each.folder, [self.shc, *each.writing(self.module(index, kind), optimizes=kind != "plain")])
            for index, each in enumerate(commands)
        ]

    def spirv_opt(self, command: Command, index: int) -> Step:
        files = [str(self.module(index, "plain")), "-o", str(self.module(index, "theirs"))]
        return command.folder, [str(self.reference / "spirv-opt"), "-O", "--skip-validation", *files]

    def usable(self, commands: list[Command]) -> list[Command]:
        """Those that shc compiles."""
        steps = self.compiles(commands, "plain")
        statuses = [subprocess.run(words, cwd=folder, capture_output=True).returncode for folder, words in steps]
        return [command for command, status in zip(commands, statuses) if status == 0]

    def optimize_in_process(self, modules: list[bytes]) -> None:
        specialize, free = self.library.shc_specialize, self.library.shc_result_free
        specialize.restype = ctypes.c_void_p
        for words in modules:
            free(ctypes.c_void_p(specialize(None, words, ctypes.c_size_t(len(words) // 4), None, ctypes.c_size_t(0))))

    def suite(self, name: str, listed: list[Command]) -> Iterator[Row]:
        commands = self.usable(listed)
        optimized, plain = best_seconds([self.script(self.compiles(commands, kind)) for kind in ("ours", "plain")], ROUNDS)
        self.notes.append(f"On {name}, an optimized compile takes {optimized / plain:.2f} times an unoptimized one.")
        if len(commands) < len(listed):
            self.notes.append(f"Of {name}, {len(listed) - len(commands)} commands do not compile, and are left out.")
        steps = [self.spirv_opt(command, index) for index, command in enumerate(commands)]
        (spirv_opt,) = best_seconds([self.script(steps)], 1)
        work = f"{name}, {len(commands)} commands with -O"
        if name == "glsl-apps":
            glslc = [str(self.reference / "glslc")]
            steps = [(each.folder, glslc + each.writing(self.module(0, "glslc"))[1:]) for each in commands]
            yield Row(work, "glslc", "s", best_seconds([self.script(steps)], 1)[0], optimized)
        else:
            yield Row(work, "spirv-opt alone", "s", spirv_opt, optimized)
        modules = [self.module(index, "plain").read_bytes() for index in range(len(commands))]
        (optimizer,) = best_seconds([lambda: self.optimize_in_process(modules)], ROUNDS)
        yield Row(f"{name}, the optimizer alone", "spirv-opt", "s", spirv_opt, optimizer)

    def batch(self, listed: list[Command]) -> Row:
        commands = self.usable([each for each in listed if each.name.startswith("WickedEngine")])
        steps = self.compiles(commands, "ours")
        listing = self.scratch / "batch"
        listing.write_text("".join(shlex.join(words) + "\n" for _, words in steps))
        together = self.script([(commands[0].folder, [self.shc, "--batch", str(listing), "-j1"])])
        work = f"WickedEngine, {len(commands)} commands with --batch -j1"
        return Row(work, "a process each", "s", *best_seconds([self.script(steps), together], ROUNDS))


def measure(build: Path, reference: Path, conformance: Path, every: int, notes: list[str]) -> list[Row]:
    suites = {name: optimized_commands(conformance, name, every) for name in ("glsl-apps", "hlsl-apps")}
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(build.resolve(), reference.resolve(), Path(scratch))
        rows = [row for name, commands in suites.items() for row in bench.suite(name, commands)]
        rows.append(bench.batch(suites["hlsl-apps"]))
    notes += bench.notes
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("reference", type=Path, help="the folder that has glslc and spirv-opt")
    parser.add_argument("conformance", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth command")
    options = parser.parse_args()
    notes: list[str] = []
    print_table(measure(options.build, options.reference, options.conformance.resolve(), options.every, notes), notes)


if __name__ == "__main__":
    main()
