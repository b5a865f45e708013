#!/usr/bin/env python3
"""Deletes one token at a time from the test shaders, and checks that recovery gives one error for it and still finds
an error that is planted in a later function. A deletion that leaves a valid shader is no case."""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from run_shaders import Shader, find_shaders  # noqa: E402

PLANTED = "planted_unknown"
LATER_FUNCTION = f"\nvoid planted_later() {{ int planted = {PLANTED}; }}\n"
LEXEME = re.compile(
    r"""(?P<skipped>//[^\n]*|/\*.*?\*/|^[ \t]*\#(?:\\\n|[^\n])*)
    |"[^"\n]*"|\.?\d(?:[eE][-+]|[\w.])*|\w+|<<=|>>=|[-+*/%&|^<>=!]=|\+\+|--|<<|>>|&&|\|\||\^\^|::|\S""",
    re.S | re.M | re.X,
)
SHARE_REQUIRED = 0.9


@dataclass
class Deletion:
    shader: Shader
    text: str
    start: int
    end: int

    def __str__(self) -> str:
        line = self.text.count("\n", 0, self.start) + 1
        before = self.text[: self.start].rpartition("\n")[2].lstrip()
        after = self.text[self.end :].partition("\n")[0]
        return f"{self.shader.name}:{line}: {before[-50:]}«{self.text[self.start:self.end]}»{after[:40]}"


def errors_of(compiler: str, shader: Shader, text: str) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, shader.path.name)
        source.write_text(text + LATER_FUNCTION, "latin-1")
        command = [compiler, *shader.args, f"-I{shader.path.parent}", "--diagnostics=json", source.name]
        done = subprocess.run(command, cwd=scratch, capture_output=True, timeout=60, check=False)
    if done.returncode < 0 or b"Sanitizer" in done.stderr:
        raise RuntimeError(f"{shader.name} crashed the compiler:\n{done.stderr.decode(errors='replace')}\n{text}")
    listed = re.search(rb"^\[\n.*^\]$", done.stdout + done.stderr, re.S | re.M)
    found = json.loads(listed[0]) if listed else []
    return [f"{each.get('line')}: {each['token']}: {each['message']}" for each in found if each["severity"] == "error"]


def deletions(compiler: str, shader: Shader) -> Iterator[Deletion]:
    """Only shaders of one file, in which the planted error is the only one."""
    text = shader.path.read_text("latin-1")
    if shader.all("error") or shader.all("fails"):
        return
    errors = errors_of(compiler, shader, text)
    if len(errors) == 1 and PLANTED in errors[0]:
        yield from (Deletion(shader, text, *token.span()) for token in LEXEME.finditer(text) if not token["skipped"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler")
    parser.add_argument("--count", type=int, default=1500, help="how many tokens to draw; 0 for all")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("-v", "--verbose", action="store_true", help="show each case that falls short")
    options = parser.parse_args()
    compiler = os.path.abspath(options.compiler)
    cases = [deletion for shader in find_shaders("") for deletion in deletions(compiler, shader)]
    if options.count:
        cases = random.Random(options.seed).sample(cases, min(options.count, len(cases)))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = pool.map(lambda c: errors_of(compiler, c.shader, f"{c.text[:c.start]} {c.text[c.end:]}"), cases)
        faulty = single = planted = both = 0
        for case, errors in zip(cases, outcomes):
            own = [error for error in errors if PLANTED not in error]
            is_single, finds_planted = len(own) == 1, len(own) < len(errors)
            if not own:
                continue
            faulty += 1
            single += is_single
            planted += finds_planted
            both += is_single and finds_planted
            if options.verbose and not (is_single and finds_planted):
                print(case, *own[:3], *([] if finds_planted else ["the planted error is lost"]), sep="\n    ")
    print(
        f"deletions: of {faulty} that make an error, {single} give one and {planted} leave the planted error found; "
        f"both hold in {both / max(faulty, 1):.1%}"
    )
    return 0 if faulty and both >= SHARE_REQUIRED * faulty else 1


if __name__ == "__main__":
    sys.exit(main())
