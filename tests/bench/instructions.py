#!/usr/bin/env python3
"""Counts the instructions of a few compiles under callgrind, and fails if one has passed its budget."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from builds import optimized_commands
from workloads import long_shader, skipping_shader

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "docs/examples"
CONFORMANCE = HERE.parents[2] / "shared/conformance"
ENGINE_SHADER = "WickedEngine.visibility_shadeCS.hlsl.d67acb94"  # counted where the conformance suites are
SLACK = 1.08  # for other versions of the C compiler and library


def count(shc: Path, folder: Path, arguments: list[str]) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        counter = ["valgrind", "--tool=callgrind", "--toggle-collect=shc_session_compile", f"--callgrind-out-file={scratch}/out"]
        output = ["-Fo" if "--dxc" in arguments else "-o", f"{scratch}/x.spv"]
        command = [*counter, str(shc.resolve()), *arguments, *output]
        said = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stderr
    return int(re.findall(r"Collected : (\d+)", said)[0])


def count_text(shc: Path, text: str, *flags: str) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "x.frag").write_text(text)
        return count(shc, Path(scratch), ["-V", *flags, "x.frag"])


def count_engine_shader(shc: Path) -> int:
    command = next(each for each in optimized_commands(CONFORMANCE, "hlsl-apps", 1) if each.name.startswith(ENGINE_SHADER))
    return count(shc, command.folder, command.arguments)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shc", type=Path)
    parser.add_argument("--record", action="store_true", help="make today's counts the budgets")
    options = parser.parse_args()
    shaders = {
        "small GLSL": (EXAMPLES / "glsl.frag").read_text(),
        "small HLSL": (EXAMPLES / "hlsl.frag").read_text(),
        "long GLSL": long_shader("glsl", 5000),
        "long HLSL": long_shader("hlsl", 5000),
        "uncalled functions": long_shader("glsl", 5000, called=False),
        "skipped text": skipping_shader(5000),
    }
    counts = {name: count_text(options.shc, text) for name, text in shaders.items()}
    for name in "small GLSL", "small HLSL", "long GLSL", "long HLSL":
        counts[f"{name}, -O"] = count_text(options.shc, shaders[name], "-O")
    if CONFORMANCE.is_dir():
        counts["engine shader, -O"] = count_engine_shader(options.shc)
    budgets = json.loads((HERE / "instructions.json").read_text())
    if options.record:
        budgets |= counts
        (HERE / "instructions.json").write_text(json.dumps(budgets, indent=2) + "\n")
    failed = [name for name in counts if not 0 < counts[name] <= SLACK * budgets[name]]
    for name in counts:
        print(f"{'FAIL' if name in failed else 'pass'} {name:20} {counts[name]:11,} of {budgets[name]:11,}")
    print(f"instructions: {len(counts) - len(failed)} passed, {len(failed)} failed")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
