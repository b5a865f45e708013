#!/usr/bin/env python3
"""Counts the instructions of a few compiles under callgrind, and fails if one has passed its budget."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from workloads import long_shader, skipping_shader

HERE = Path(__file__).resolve().parent
EXAMPLES = HERE.parents[1] / "docs/examples"
SLACK = 1.08  # for other versions of the C compiler and library


def count(shc: Path, text: str) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "x.frag").write_text(text)
        command = ["valgrind", "--tool=callgrind", "--toggle-collect=shc_compile", str(shc.resolve()), "-V", "x.frag"]
        said = subprocess.run(command, cwd=scratch, check=True, capture_output=True, text=True).stderr
    return int(re.findall(r"Collected : (\d+)", said)[0])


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
    counts = {name: count(options.shc, text) for name, text in shaders.items()}
    if options.record:
        (HERE / "instructions.json").write_text(json.dumps(counts, indent=2) + "\n")
    budgets = json.loads((HERE / "instructions.json").read_text())
    failed = [name for name in counts if not 0 < counts[name] <= SLACK * budgets[name]]
    for name in counts:
        print(f"{'FAIL' if name in failed else 'pass'} {name:20} {counts[name]:11,} of {budgets[name]:11,}")
    print(f"instructions: {len(counts) - len(failed)} passed, {len(failed)} failed")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
