#!/usr/bin/env python3
"""Checks on random programs that an optimized module is valid, and computes on lavapipe what the plain one does."""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import wide_programs

sys.path.append(str(Path(__file__).resolve().parent.parent))
from run_shaders import DEVICE_ENVIRONMENT, SPIRV_VAL, UNVALIDATED, is_outdated  # noqa: E402

BUFFER_BYTES = 1024
SEEDS_IN_BATCH = 25


@dataclass(frozen=True)
class Way:
    """A command line, with the flags that turn the optimizer off and on."""

    source: str
    flags: str
    plain: str
    optimizing: tuple[str, ...]


WAYS = [
    Way("x.comp", "-V --target-env vulkan1.1", "", ("-O", "-Os", "-O -gVS")),
    Way("x.comp", "--glslc --target-env=vulkan1.3", "-O0", ("-O", "-O", "-Os", "-O -g")),
    Way("x.hlsl", "--dxc -spirv -T cs_6_0 -HV 2018 -fspv-target-env=vulkan1.2", "-Od", ("-O3", "-O3", "-Zi")),
    Way("x.hlsl", "-V -S comp -e main --target-env vulkan1.1", "", ("-O", "-Os")),
]


def complaint_of(command: list[str], folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120, check=False)
    return f"{' '.join(command)} exits with {done.returncode}: {done.stdout}{done.stderr}" if done.returncode else ""


def build(compiler: str, seed: int, folder: Path) -> str:
    """Leaves plain.spv and optimized.spv in the folder. Returns what went wrong, or nothing."""
    chance = random.Random(seed)
    code, way = wide_programs.program(chance), chance.choice(WAYS)
    knob = chance.randrange(8)
    specializing = f"-DKNOB=9u --specialize 0={knob}" if chance.random() < 0.4 else f"-DKNOB={knob}u"
    folder.mkdir()
    (folder / way.source).write_text(code.hlsl if way.source.endswith("hlsl") else code.glsl)
    output = "-Fo" if "--dxc" in way.flags else "-o"
    commands = [
        f"{way.flags} {way.plain} -DKNOB={knob}u {way.source} {output} plain.spv",
        f"{way.flags} {chance.choice(way.optimizing)} {specializing} {way.source} {output} optimized.spv",
    ]
    (folder / "commands").write_text("".join(f"shc {command}\n" for command in commands))
    steps = [[compiler, *command.split()] for command in commands]
    steps.append([SPIRV_VAL, "--target-env", "vulkan1.3", "optimized.spv"])
    complaint = next(filter(None, (complaint_of(step, folder) for step in steps)), "")
    return UNVALIDATED if complaint and is_outdated(complaint) else complaint


def compare(runner: str, folders: list[Path]) -> list[str]:
    """For each folder, how its two modules differ on the device, or nothing."""
    modules = [str(folder / name) for folder in folders for name in ("plain.spv", "optimized.spv")]
    if not modules:
        return []
    environment = DEVICE_ENVIRONMENT | os.environ
    output = subprocess.run([runner, *modules], stdout=subprocess.PIPE, env=environment, check=False).stdout
    buffers = [output[at : at + BUFFER_BYTES] for at in range(0, len(output), BUFFER_BYTES)]
    verdicts = []
    for plain, optimized in zip(buffers[::2], buffers[1::2]):
        words = [at // 4 for at in range(0, BUFFER_BYTES, 4) if plain[at : at + 4] != optimized[at : at + 4]]
        verdicts.append(f"words {words} differ" if words else "")
    if len(verdicts) < len(folders):
        verdicts.append(f"{Path(modules[len(buffers)]).name} did not run")
    return verdicts + compare(runner, folders[len(verdicts) :])


def check_batch(compiler: str, runner: str, seeds: range) -> tuple[list[str], int]:
    """The failures, whose files are kept, and how many seeds were skipped."""
    with tempfile.TemporaryDirectory() as scratch:
        verdicts = {seed: build(compiler, seed, Path(scratch, str(seed))) for seed in seeds}
        built = [seed for seed in seeds if not verdicts[seed]]
        verdicts |= zip(built, compare(runner, [Path(scratch, str(seed)) for seed in built]))
        failures = []
        for seed in (seed for seed in seeds if verdicts[seed] not in ("", UNVALIDATED)):
            kept = shutil.move(Path(scratch, str(seed)), tempfile.mkdtemp(prefix="shc-optimized-"))
            failures.append(f"FAIL --seed {seed} --count 1: {verdicts[seed].strip()}\n  see {kept}")
    return failures, list(verdicts.values()).count(UNVALIDATED)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", type=Path)
    parser.add_argument("--count", type=int, default=50, help="how many seeds to try")
    parser.add_argument("--seed", type=int, default=1, help="the first of them")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    compiler = options.compiler.absolute()
    runner = os.environ.get("SHC_RUN_MODULE", str(compiler.parent / "tests" / "run-module"))
    seeds = range(options.seed, options.seed + options.count)
    batches = [seeds[at : at + SEEDS_IN_BATCH] for at in range(0, len(seeds), SEEDS_IN_BATCH)]
    failed = skipped = 0
    with ProcessPoolExecutor(options.jobs) as pool:
        for failures, unvalidated in pool.map(partial(check_batch, str(compiler), runner), batches):
            failed += len(failures)
            skipped += unvalidated
            for failure in failures:
                print(failure, flush=True)
    print(f"optimized programs: {options.count - failed - skipped} passed, {failed} failed, {skipped} skipped")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
