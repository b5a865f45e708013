#!/usr/bin/env python3
"""Measures shc beside glslang, libshaderc, glslc and spirv-opt in one run, and prints the ratios as a Markdown table."""

import argparse
import json
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import builds
from report import Row, chart, print_table
from workloads import long_shader

ROOT = Path(__file__).resolve().parents[2]
STAGES = "vert tesc tese geom frag comp mesh task rgen rint rahit rchit rmiss rcall".split()
ROUNDS = 5
FLAGS = {"glsl": ["-V"], "hlsl": ["-V", "-D", "-e", "main"]}


def milliseconds(commands: list[list[str]], runs: int, scratch: Path) -> list[float]:
    """Each command's best median. The commands take turns, so that a slow spell of the machine hits them all."""
    report = scratch / "times.json"
    hyperfine = ["hyperfine", "-N", "--runs", str(runs), "--export-json", str(report)]
    subprocess.run(hyperfine + [shlex.join(command) for command in commands] * ROUNDS, check=True, capture_output=True)
    medians = [1000 * result["median"] for result in json.loads(report.read_text())["results"]]
    return [min(medians[index :: len(commands)]) for index in range(len(commands))]


def mebibytes(command: list[str]) -> float:
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *command], check=True, capture_output=True, text=True)
    return int(done.stderr.split()[-1]) / 1024


def whole_process(build: Path, reference: Path, scratch: Path, notes: list[str]) -> Iterator[Row]:
    for language, flags in FLAGS.items():
        long = scratch / f"{language}.frag"
        long.write_text(long_shader(language, 50_000))
        for size, path in ("small", ROOT / f"docs/examples/{language}.frag"), ("50,000-line", long):
            arguments = [*flags, *(["-Od"] if path == long else []), str(path), "-o", str(scratch / "out.spv")]
            commands = [[str(reference / "glslang"), *arguments], [str(build / "shc"), *arguments]]
            theirs, ours, empty = milliseconds([*commands, ["true"]], 3 if path == long else 21, scratch)
            yield Row(f"A {size} {language.upper()} shader, whole process", "glslang", "ms", theirs, ours)
            yield Row(f"Peak memory, {size} {language.upper()}", "glslang", "MiB", *map(mebibytes, commands))
            if size == "small":
                notes.append(f"The small {language.upper()} shader takes {ours / empty:.2f} times an empty process.")


def warm(build: Path, reference: Path, folder: Path, notes: list[str]) -> Iterator[Row]:
    paths = [path for path in sorted(folder.rglob("*")) if path.name.removesuffix(".hlsl").split(".")[-1] in STAGES]
    for language in FLAGS:
        files = [path for path in paths if path.is_file() and (b"#version" in path.read_bytes()) == (language == "glsl")]
        command = [str(build / "tests/bench-warm"), str(reference.parent / "lib/libshaderc.so"), language]
        figures = subprocess.run([*command, *map(str, files)], capture_output=True, check=bool(files)).stdout.split()
        if figures and int(figures[0]):
            count, theirs, ours, scaling = map(float, figures)
            work = f"Warm, in process, mean of {count:.0f} {language.upper()} shaders"
            yield Row(work, "libshaderc", "µs", 1e6 * theirs, 1e6 * ours)
            notes.append(f"On {language.upper()}, two threads compile {scaling:.2f} times as much as one.")


def library_size(build: Path, reference: Path, scratch: Path) -> Row:
    sizes = []
    for library in reference.parent / "lib/libglslang.so", build / "libshc.so.0":
        subprocess.run(["strip", shutil.copy(library, scratch / "library")], check=True)
        sizes.append((scratch / "library").stat().st_size / 1e6)
    return Row("Stripped shared library", "libglslang", "MB", *sizes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("reference", type=Path, help="the folder that has glslang, with libshaderc in ../lib")
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT / "tests/shaders", help="shaders to compile warm")
    parser.add_argument("--chart", type=Path, help="also write the ratios as an SVG chart")
    parser.add_argument("--conformance", type=Path, default=ROOT.parent / "shared/conformance", help="has the real builds")
    options = parser.parse_args()
    notes: list[str] = []
    rows = []
    if options.conformance.is_dir():
        rows = builds.measure(options.build, options.reference, options.conformance.resolve(), 1, notes)
    else:
        notes.append(f"The real builds are left out: there is no {options.conformance}.")
    with tempfile.TemporaryDirectory() as scratch:
        rows += [
            *whole_process(options.build, options.reference, Path(scratch), notes),
            *warm(options.build, options.reference, options.folder, notes),
            library_size(options.build, options.reference, Path(scratch)),
        ]
    rows.sort(key=lambda row: row.unit in ("MiB", "MB"))
    print_table(rows, notes)
    if options.chart:
        options.chart.write_text(chart(rows))


if __name__ == "__main__":
    main()
