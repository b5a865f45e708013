"""What the tests of the program share: a scratch folder for each test, and ways to run things in it."""

import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SHC = os.environ["SHC"]
SOURCE = Path(__file__).resolve().parents[2]
MAGIC = b"\x03\x02\x23\x07"
GLSL = "#version 450\nlayout(location = 0) out vec4 color;\nvoid main() { color = vec4(0.5); }\n"
HLSL = "float4 main() : SV_Target { return 0.5; }\n"
BROKEN = "#version 450\nfloat shade;\nvoid main() {\n  shaed = 1.0;\n  other = 2.0;\n}\n"


def including(header):
    return GLSL.replace("\n", f'\n#extension GL_GOOGLE_include_directive : require\n#include "{header}"\n', 1)


class Scratch(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.write({"a.frag": GLSL, "h.frag": HLSL, "bad.frag": BROKEN})

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(text.encode() if isinstance(text, str) else text)

    def bytes_of(self, name):
        return (self.folder / name).read_bytes()

    def text_of(self, name):
        return (self.folder / name).read_text()

    def need(self, *programs):
        for program in programs:
            if not shutil.which(program):
                self.skipTest(f"{program} is not installed")

    def call(self, command, status=0, **options):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, **options)
        done.out, done.err = done.stdout.decode("latin-1"), done.stderr.decode("latin-1")
        self.assertEqual(done.returncode, status, f"{command}\n{done.out}{done.err}")
        return done

    def shc(self, flags, status=0, **options):
        return self.call([SHC, *(shlex.split(flags) if isinstance(flags, str) else flags)], status, **options)
