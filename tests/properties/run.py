#!/usr/bin/env python3
"""Checks what must hold of every program, on random ones. With GLSLANG set to glslang 16.6.0, also compares words."""

import argparse
import os
import random
import struct
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import programs

sys.path.append(str(Path(__file__).resolve().parent.parent))
from run_shaders import SPIRV_VAL, run_module  # noqa: E402


class ViolationError(Exception):
    """What went wrong, and the shaders that show it."""

    def __init__(self, message: str, *shaders: "Shader") -> None:
        super().__init__(message)
        self.shaders = shaders


@dataclass(frozen=True)
class Shader:
    name: str  # its suffix says the language
    source: str
    flags: tuple[str, ...] = ()

    def compile(self, compiler: str) -> bytes:
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, self.name).write_text(self.source)
            command = [compiler, "-V", "-e", "main", *self.flags, "-o", "out.spv", self.name]
            done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, timeout=120, check=False)
            if done.returncode:
                raise ViolationError(f"{compiler} exits with {done.returncode}: {done.stdout}{done.stderr}", self)
            return Path(scratch, "out.spv").read_bytes()


@dataclass(frozen=True)
class Checker:
    compiler: str
    runner: str
    glslang: str | None

    def results(self, shader: Shader) -> tuple[int, ...]:
        """Every accepted program gives a valid module."""
        module = shader.compile(self.compiler)
        command = [SPIRV_VAL, "--target-env", "vulkan1.2", "-"]
        done = subprocess.run(command, input=module, capture_output=True, check=False)
        if done.returncode:
            raise ViolationError(f"spirv-val: {done.stderr.decode(errors='replace')}", shader)
        buffer = run_module(self.runner, module)
        if not buffer:
            raise ViolationError("the module did not run", shader)
        return struct.unpack(f"{len(buffer) // 4}I", buffer)

    def same_results(self, first: Shader, *others: Shader) -> None:
        expected = self.results(first)
        for other in others:
            for at, (one, two) in enumerate(zip(expected, self.results(other))):
                if one != two:
                    raise ViolationError(f"word {at} is {one} in {first.name} and {two} in {other.name}", first, other)

    def same_words(self, shader: Shader) -> None:
        if self.glslang:
            ours, theirs = shader.compile(self.compiler), shader.compile(self.glslang)
            if ours[:8] + ours[12:] != theirs[:8] + theirs[12:]:
                raise ViolationError("the words differ from glslang's", shader)

    def check_folding(self, chance: random.Random) -> None:
        """A constant expression folds to what the device computes, in either language."""
        code = programs.constants(chance)
        folded = Shader("folded.comp", programs.GLSL_BUFFER + programs.KNOWN_LITERALS + code.glsl)
        self.same_results(
            Shader("computed.comp", programs.GLSL_BUFFER + programs.HIDDEN_LITERALS + code.glsl),
            folded,
            Shader("computed.comp.hlsl", programs.HLSL_BUFFER + programs.HIDDEN_LITERALS + code.hlsl),
            Shader("folded.comp.hlsl", programs.HLSL_BUFFER + programs.KNOWN_LITERALS + code.hlsl),
        )
        self.same_words(folded)

    def check_program(self, chance: random.Random) -> None:
        """A program computes the same in both languages, and after legalization. Its GLSL gives glslang's words."""
        code = programs.program(chance)
        target = ("--target-env", chance.choice(("vulkan1.0", "vulkan1.1", "vulkan1.2")))
        glsl = Shader("plain.comp", programs.GLSL_BUFFER + programs.HIDDEN_LITERALS + code.glsl, target)
        hlsl = programs.KNOWN_LITERALS + code.hlsl
        self.same_results(
            glsl,
            Shader("plain.comp.hlsl", programs.HLSL_BUFFER + hlsl, (*target, "-Od")),
            Shader("legalized.comp.hlsl", programs.HLSL_BUFFER_IN_STRUCT + hlsl, target),
        )
        self.same_words(glsl)

    def check_seed(self, seed: int) -> str:
        """What failed, or nothing. The shaders of a failure are kept."""
        try:
            (self.check_program if seed % 2 else self.check_folding)(random.Random(seed))
        except ViolationError as violation:
            folder = Path(tempfile.mkdtemp(prefix=f"shc-property-{seed}-"))
            for shader in violation.shaders:
                (folder / shader.name).write_text(f"{shader.source}// flags: {' '.join(shader.flags)}\n")
            return f"FAIL --seed {seed} --count 1: {str(violation).strip()}\n  see {folder}"
        return ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", type=Path)
    parser.add_argument("--count", type=int, default=24, help="how many seeds to try")
    parser.add_argument("--seed", type=int, default=1, help="the first of them")
    options = parser.parse_args()
    compiler = options.compiler.absolute()
    runner = os.environ.get("SHC_RUN_MODULE", str(compiler.parent / "tests" / "run-module"))
    checker = Checker(str(compiler), runner, os.environ.get("GLSLANG"))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = pool.map(checker.check_seed, range(options.seed, options.seed + options.count))
        failures = [verdict for verdict in verdicts if verdict]
    print(*failures, f"properties: {options.count - len(failures)} passed, {len(failures)} failed", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
