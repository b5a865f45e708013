"""The libraries that stand in for shaderc's, glslang's and DXC's, as programs link and load them."""

import os
import re
import shlex
from pathlib import Path

from harness import SOURCE, Scratch

COMPAT = Path(os.environ["SHC_BUILD"]) / "compat"


class Libraries(Scratch):
    def build(self, name, *libraries):
        compiler = shlex.split(f"{os.environ['CC']} {os.environ['CFLAGS']}")
        self.call([*compiler, f"-I{SOURCE}", f"{SOURCE}/tests/compat/{name}.c", *libraries])

    def test_each_exports_its_interface_alone(self):
        for library, pattern, count in (
            ("libshaderc.so.1", "shaderc_", 45),
            ("libglslang.so.16", "glslang_", 46),
            ("libdxcompiler.so", "DxcCreateInstance", 2),
        ):
            names = self.call(["nm", "-D", "--defined-only", "-j", COMPAT / library]).out.split()
            names = [name for name in names if not re.match(r"__(start|stop)_", name)]  # a sanitizer's sections
            self.assertEqual([name for name in names if not name.startswith(pattern)], [])
            self.assertEqual(len(names), count)

    def test_a_client_sees_what_the_original_libraries_show_it(self):
        libraries = "-lshaderc_shared", "-lglslang", "-lSPIRV", "-lglslang-default-resource-limits"
        self.build("alike", f"-L{COMPAT}", f"-Wl,-rpath,{COMPAT}", *libraries)
        self.maxDiff = None
        self.assertEqual(self.call(["./a.out"]).out, (SOURCE / "tests/compat/alike.golden").read_text())

    def test_an_engine_gets_the_module_that_the_program_writes(self):
        self.build("dxc_client", "-ldl")
        (self.folder / "common").mkdir()
        (self.folder / "common/tint.hlsli").write_text("cbuffer Tint { float4 tint; };\n")
        shader = '#include "tint.hlsli"\nfloat4 shade() : SV_Target { return tint * GAIN; }\n'
        (self.folder / "é.hlsl").write_text(shader, encoding="utf-8")
        flags = "é.hlsl -spirv -T ps_6_0 -E shade -I common"
        client = f"./a.out {shlex.quote(str(COMPAT))}/libdxcompiler.so {flags}"
        self.assertIn("é.hlsl:2:44: error: ".encode().decode("latin-1"), self.call(["sh", "-c", client], 1).err)
        self.assertEqual(self.call(["sh", "-c", client + " -DGAIN=2 >ours.spv"]).err, "include ./common/tint.hlsli\n")
        self.shc(f"--dxc {flags} -DGAIN=2 -Fo program.spv")
        self.assertEqual(self.bytes_of("ours.spv"), self.bytes_of("program.spv"))
