#!/usr/bin/env python3
"""Checks that HLSL's templates, overloads and names give clang's answers, on random programs that are also C++."""

import argparse
import os
import random
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import cpp_programs

sys.path.append(str(Path(__file__).resolve().parent.parent))
from run_shaders import run_module  # noqa: E402

CLANG_FLAGS = ("-std=c++14", "-w", "-ferror-limit=0", "-fno-spell-checking", "-fno-caret-diagnostics")
RESULTS = 256  # in the buffer that run_module gives back
CPP_MAIN = (
    'extern "C" int printf(const char *, ...); int main() { uint result;',
    '{{ {query} printf("%u\\n", result); }}',
)
HLSL_MAIN = (
    "RWStructuredBuffer<uint> results; [numthreads(1, 1, 1)] void main() { uint result;",
    "{{ {query} results[{index}] = result; }}",
)


def source(start: str, program: cpp_programs.Program, main: tuple[str, str]) -> str:
    queries = [main[1].format(query=query, index=index) for index, query in enumerate(program.queries)]
    return start + cpp_programs.PRELUDE + "\n".join([*program.declarations, main[0], *queries, "}\n"])


def blamed_lines(diagnostics: str, first: int) -> set[int]:
    """The line of each error; or, for one in a template, the line that its instantiation started from."""
    blamed = set()
    for error in re.split(r"^(?=\S+ (?:fatal )?error:)", diagnostics, flags=re.MULTILINE)[1:]:
        lines = re.findall(r"^\S+?:(\d+):\d+: (?:(?:fatal )?error:|note: .* requested here)", error, re.MULTILINE)
        blamed.add(int(lines[-1]) - first)
    return blamed


def clang_answers(clang: str, program: cpp_programs.Program, folder: Path) -> list[int]:
    """Drops from the program the lines that clang refuses, and runs the rest."""
    first = (cpp_programs.CPP_START + cpp_programs.PRELUDE).count("\n") + 1
    del program.queries[RESULTS:]
    while True:
        (folder / "main.cpp").write_text(source(cpp_programs.CPP_START, program, CPP_MAIN))
        command = [clang, *CLANG_FLAGS, "main.cpp", "-o", "main"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if not done.returncode:
            return [int(line) for line in subprocess.check_output([folder / "main"], text=True).split()]
        blamed = blamed_lines(done.stderr, first)
        count, before = len(program.declarations), len(program.declarations) + len(program.queries)
        program.queries = [line for at, line in enumerate(program.queries, count + 1) if at not in blamed]
        program.declarations = [line for at, line in enumerate(program.declarations) if at not in blamed]
        if len(program.declarations) + len(program.queries) == before:
            raise RuntimeError(f"clang refuses no line of {folder}/main.cpp in particular:\n{done.stderr}")


def difference(compiler: str, runner: str, program: cpp_programs.Program, wanted: list[int], folder: Path) -> str:
    (folder / "main.hlsl").write_text(source("", program, HLSL_MAIN))
    command = [compiler, "--dxc", "-spirv", "-T", "cs_6_0", "-Fo", "main.spv", "main.hlsl"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120, check=False)
    if done.returncode:
        return f"shc exits with {done.returncode}: {done.stderr}"
    buffer = run_module(runner, (folder / "main.spv").read_bytes())
    if len(buffer) < 4 * len(wanted):
        return "the module did not run"
    answers = zip(program.queries, wanted, struct.unpack_from(f"{len(wanted)}I", buffer))
    return "\n  ".join(f"{ours}, not {theirs}, from {query}" for query, theirs, ours in answers if ours != theirs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", type=Path)
    parser.add_argument("--count", type=int, default=6, help="how many seeds to try")
    parser.add_argument("--seed", type=int, default=1, help="the first of them")
    options = parser.parse_args()
    compiler = options.compiler.absolute()
    runner = os.environ.get("SHC_RUN_MODULE", str(compiler.parent / "tests" / "run-module"))
    clang = shutil.which(os.environ.get("CLANGXX", "clang++"))
    if not clang:
        print("C++ programs: skipped, for there is no clang++")
        return 0
    failures = answers = 0
    for seed in range(options.seed, options.seed + options.count):
        folder = Path(tempfile.mkdtemp(prefix=f"shc-cpp-{seed}-"))
        program = cpp_programs.program(random.Random(seed))
        wanted = clang_answers(clang, program, folder)
        answers += len(wanted)
        fault = difference(str(compiler), runner, program, wanted, folder)
        if fault:
            failures += 1
            print(f"FAIL --seed {seed} --count 1: {fault.strip()}\n  see {folder}")
        else:
            shutil.rmtree(folder)
    print(f"C++ programs: {options.count - failures} passed, {failures} failed, of {answers} answers")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
