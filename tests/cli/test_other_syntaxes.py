"""glslc's and DXC's command lines."""

from harness import GLSL, HLSL, MAGIC, Scratch


class Glslc(Scratch):
    def test_output_names(self):
        self.write({"d/s.glsl": GLSL})
        self.assertEqual(self.shc("--glslc a.frag").out, "")
        self.shc("--glslc -c a.frag -fshader-stage=fragment d/s.glsl")
        self.shc("--glslc -S a.frag")
        for name in "a.spv", "a.frag.spv", "s.spv":
            self.assertEqual(self.bytes_of(name)[:4], MAGIC)
        self.assertIn("OpEntryPoint Fragment", self.text_of("a.frag.spvasm"))

    def test_stage_pragma_and_language(self):
        self.write({"p.glsl": "#version 450\n#pragma shader_stage(compute)\nvoid main() {}\n"})
        self.assertIn("GLCompute", self.shc("--glslc -S p.glsl -o -").out)
        self.assertIn("OpSource HLSL", self.shc("--glslc -S -x hlsl h.frag -o -").out)
        self.shc("--glslc h.frag", 1)

    def test_targets_and_formats(self):
        self.assertRegex(self.shc("--glslc --target-env=vulkan1.2 -mfmt=c a.frag -o -").out, r"(?s)\A\{0x07230203,0x00010500,.*\}\n\Z")
        self.assertRegex(self.shc("--glslc --target-spv=spv1.3 -mfmt=num a.frag -o -").out, r"\A0x07230203,0x00010300,")

    def test_includes_need_no_extension_and_make_dependencies(self):
        self.write({"m.frag": GLSL + '#include "x.h"\n#include <y.h>\n', "x.h": "", "i/y.h": "int y = Y;\n"})
        self.assertEqual(self.shc("--glslc -I i -M m.frag").out, "m.frag.spv: m.frag x.h i/y.h\n")
        self.assertIn("int y = 4", self.shc("--glslc -Ii -DY=4 -E m.frag").out)
        self.shc("--glslc -I i -DY=4 -c m.frag -o m.spv -MD -MF m.d -MT goal")
        self.assertEqual(self.text_of("m.d"), "goal: m.frag x.h i/y.h\n")

    def test_binding_flags(self):
        self.write({"m.frag": "#version 450\nuniform U { float f; };\nout float c;\nvoid main() { c = f; }\n"})
        self.assertIn("Binding 7", self.shc("--glslc -S -fauto-bind-uniforms -fauto-map-locations -fubo-binding-base 7 m.frag -o -").out)

    def test_errors_and_warnings(self):
        self.assertRegex(self.shc("--glslc bad.frag", 1).err, r"(?s)\Abad.frag:4: error: 'shaed' : .*\n2 errors generated.\n\Z")
        self.write({"w.frag": GLSL.replace("\n", "\n#extension GL_unheard_of : enable\n", 1)})
        self.assertRegex(self.shc("--glslc w.frag").err, r"w.frag:2: warning: .*\n1 warning generated.")
        self.assertEqual(self.shc("--glslc -w w.frag").err, "")
        self.assertIn("w.frag:2: error: ", self.shc("--glslc -Werror w.frag", 1).err)
        self.assertIn("-c", self.shc("--glslc a.frag a.frag", 1).err)


class Dxc(Scratch):
    def test_dxil_is_refused(self):
        self.assertIn("DXIL", self.shc("--dxc -T ps_6_0 h.frag", 1).err)
        self.assertIn("not a profile", self.shc("--dxc -spirv -T zs_6_0 h.frag", 1).err)

    def test_both_spellings_and_an_absolute_path(self):
        self.write({"m.hlsl": HLSL.replace("main", "shade").replace("0.5", "A + B")})
        self.shc("--dxc -spirv -T ps_6_0 -E shade -D A -DB=2 -O3 -Fo one.spv m.hlsl")
        self.shc(f"--dxc /spirv /Tps_6_0 /E shade /D A /DB=2 /O3 /Fo {self.folder}/two.spv {self.folder}/m.hlsl")
        self.assertEqual(self.bytes_of("one.spv"), self.bytes_of("two.spv"))

    def test_header_assembly_and_depfile(self):
        self.shc("--dxc -spirv -T ps_6_0 h.frag -Fh a.h -Vn code -Fc a.txt -Fo a.spv -MD -fspv-entrypoint-name=go")
        self.assertIn("const unsigned char code[] = {\n  0x03, 0x02, 0x23, 0x07,", self.text_of("a.h"))
        self.assertRegex(self.text_of("a.txt"), r'OpEntryPoint Fragment %\w+ "go"')
        self.assertEqual(self.text_of("h.d"), "a.spv: h.frag\n")
        self.assertIn("OpEntryPoint", self.shc("--dxc -spirv -T ps_6_0 h.frag").out)

    def test_only_named_extensions_are_allowed(self):
        self.write({"m.hlsl": "uint main() : SV_StencilRef { return 1; }\n"})
        self.shc("--dxc -spirv -T ps_6_0 m.hlsl -fspv-extension=SPV_EXT_shader_stencil_export")
        self.assertIn("SPV_EXT_shader_stencil_export", self.shc("--dxc -spirv -T ps_6_0 m.hlsl -fspv-extension=KHR", 1).err)
