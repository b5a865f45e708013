#!/usr/bin/env python3
"""Swaps shc's libraries in under programs that were built for the originals, and compares what the programs do.

Usage: swap.py COMPAT_FOLDER REFERENCE_PREFIX FFMPEG_PREFIX [RUNS]

REFERENCE_PREFIX has shaderc and glslang 16.6.0 with their headers, and FFMPEG_PREFIX an ffmpeg that has libplacebo.
"""

import difflib
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
FFMPEG_ARGUMENTS = """-loglevel error -nostdin -init_hw_device vulkan=vk:0 -filter_hw_device vk -f lavfi
    -i testsrc2=s=128x96:r=1:d=2 -vf libplacebo=w=256:h=192:upscaler=ewa_lanczos:format=rgba -f rawvideo -""".split()
FRAME_BYTES = 256 * 192 * 4


def run(command: list[str], **variables: str) -> tuple[bytes, float]:
    """Gives the standard output, and the seconds of CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, env=os.environ | variables, stdout=subprocess.PIPE, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare_client(compat: Path, reference: Path, scratch: Path) -> bool:
    """One executable, built against the original headers and libraries, runs with each set of libraries."""
    program = str(scratch / "alike")
    libraries = "-lshaderc", "-lglslang", "-lglslang-default-resource-limits", "-Wl,--allow-shlib-undefined"
    run(["cc", "-DORIGINAL_HEADERS", f"-I{reference}/include", f"{HERE}/alike.c", f"-L{reference}/lib", *libraries,
         "-o", program])
    golden = (HERE / "alike.golden").read_text().splitlines()
    agrees = True
    for folder in reference / "lib", compat:
        lines = run([program], LD_LIBRARY_PATH=str(folder))[0].decode().splitlines()
        differences = list(difflib.unified_diff(golden, lines, "alike.golden", str(folder), lineterm=""))
        print("\n".join(differences) or f"alike.c prints its {len(lines)} golden lines with {folder}")
        agrees &= not differences
    return agrees


def compare_ffmpeg(compat: Path, prefix: Path, scratch: Path, runs: int) -> bool:
    """libplacebo has an RPATH, which LD_LIBRARY_PATH does not override, so the library is preloaded."""
    command = [str(prefix / "bin/ffmpeg"), *FFMPEG_ARGUMENTS]
    lavapipe = next(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json"))
    common = {"VK_DRIVER_FILES": str(lavapipe), "MESA_SHADER_CACHE_DISABLE": "true", "XDG_RUNTIME_DIR": str(scratch)}
    swapped = common | {"LD_PRELOAD": str(compat / "libshaderc.so.1")}

    run(command, **swapped, LD_DEBUG="bindings", LD_DEBUG_OUTPUT=str(scratch / "bindings"))
    bindings = [line for log in scratch.glob("bindings.*") for line in log.read_text().splitlines()]
    is_swapped = any("`shaderc_compile_into_spv'" in line and f" to {compat}/" in line for line in bindings)

    pairs = [(run(command, **common), run(command, **swapped)) for _ in range(runs)]
    (original, _), (ours, _) = pairs[0]
    difference = max(abs(left - right) for left, right in zip(original, ours))
    seconds = [statistics.median(pair[side][1] for pair in pairs) for side in (0, 1)]
    print(f"ffmpeg: {len(ours) / FRAME_BYTES:g} frames, which differ by at most {difference} of 255;",
          f"{seconds[0]:.2f} s of CPU time with Google's library, {seconds[1]:.2f} s with shc's")
    if not is_swapped:
        print("ffmpeg did not call shc's library")
    has_picture = len(set(original)) > 100
    return is_swapped and has_picture and len(original) == len(ours) == 2 * FRAME_BYTES and difference <= 1


def main() -> int:
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    compat, reference, ffmpeg = (Path(word).resolve() for word in sys.argv[1:4])
    runs = int(sys.argv[4]) if len(sys.argv) > 4 else 1
    with tempfile.TemporaryDirectory() as name:
        results = compare_client(compat, reference, Path(name)), compare_ffmpeg(compat, ffmpeg, Path(name), runs)
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
