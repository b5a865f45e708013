#!/usr/bin/env python3
"""seed.py TARGET FOLDER DICTIONARY SHC: makes a fuzz target's first inputs and its words from the project's shaders."""

import re
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))
from run_shaders import find_shaders  # noqa: E402

LONGEST_MODULE = 8000
ROOT = Path(__file__).resolve().parent.parent.parent
SHADERS = ROOT / "tests/shaders"
# Where the compiler lists the names that it knows, and how a name is written there.
QUOTED, BARE = rb'"([A-Za-z_]\w{1,60})"', rb"\b(?:GL_|[a-z])\w{2,60}"
NAMES = {
    "preprocess": [("frontend/preprocess/*.c", QUOTED), ("ast/extensions.def", BARE)],
    "glsl": [("frontend/glsl/*.c", QUOTED), ("sema/glsl/**/*.c", QUOTED), ("sema/glsl/**/*.def", BARE),
             ("sema/glsl/builtins/functions/*.tbl", BARE), ("ast/extensions.def", BARE)],
    "hlsl": [("frontend/hlsl/*.c", QUOTED), ("sema/hlsl/**/*.c", QUOTED)],
}
STAGES = "vert tesc tese geom frag comp rgen rint rahit rchit rmiss rcall task mesh".split()


def linked_parts(path: Path, text: bytes) -> bytes:
    """The other sources that a test's flags name, each after a form feed and its stage."""
    flags = b" ".join(re.findall(rb"// args:(.*)", text)).decode().split()
    parts = [path.with_name(flag) for flag in flags if flag.rpartition(".")[2] in STAGES]
    return b"".join(b"\f" + bytes([STAGES.index(part.suffix[1:])]) + stripped(part.read_bytes()) for part in parts)


def stripped(text: bytes) -> bytes:
    return re.sub(rb"//.*|^[ \t]+", b"", text, flags=re.M)


def write_modules(folder: str, compiler: str) -> None:
    for number, shader in enumerate(find_shaders("")):
        module = shader.compile(compiler, *(["-O0"] if "--dxc" in shader.args else [])).module
        if 0 < len(module) < LONGEST_MODULE:
            Path(folder, f"seed-{number}").write_bytes(bytes([number % 5, number * 8 % 256]) + module)


def main(target: str, folder: str, dictionary: str, compiler: str) -> None:
    if target == "specialize":
        Path(dictionary).write_text('"GLSL.std.450"\n')
        write_modules(folder, compiler)
        return
    words = {word for files, name in NAMES[target] for path in ROOT.glob(files)
             for word in re.findall(name, path.read_bytes())}
    if target == "glsl":
        variables = (ROOT / "sema/glsl/builtins/variables.def").read_bytes()
        words.update(b"gl_" + name for name in re.findall(rb"^[A-Z]+\((\w+)", variables, flags=re.M))
    for number, path in enumerate(sorted(p for p in SHADERS.rglob("*") if p.is_file() and p.suffix != ".golden")):
        text = path.read_bytes()
        is_hlsl = path.suffix == ".hlsl"
        if not (b"#define" in text or b"#if" in text if target == "preprocess" else is_hlsl == (target == "hlsl")):
            continue
        stage = next((STAGES.index(part) for part in path.name.split(".") if part in STAGES), 0)
        if is_hlsl:
            flags = 1 if target == "preprocess" else 3 if b"lib_6" in text else 2 if b"--dxc" in text else 0
        else:
            flags = 0 if b" -V" in text or target == "preprocess" else 2 if b" -G" in text else 3
        without_errors = re.sub(rb".*// error:.*", b"", text)
        with_extensions = re.sub(rb"#version.*\n", rb"\g<0>#extension all : warn\n", without_errors)
        for kind, seed in enumerate(dict.fromkeys([text, without_errors, with_extensions])):
            seed = stripped(seed) + (linked_parts(path, text) if target == "glsl" else b"")
            optimizing = 0x80 if kind or b"// error:" not in text else 0
            Path(folder, f"seed-{number}-{kind}").write_bytes(bytes([stage, flags + optimizing]) + seed)
        words.update(re.findall(rb"[A-Za-z_]\w{2,60}", re.sub(rb"//.*", b"", text)))
    Path(dictionary).write_bytes(b"".join(b'"%s"\n' % word for word in sorted(words)))


if __name__ == "__main__":
    main(*sys.argv[1:])
