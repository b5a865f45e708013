"""What glslc's manual promises beyond the common flags."""

from harness import GLSL, MAGIC, Scratch

EMPTY = "#version 450\nvoid main() {}\n"


class StagePragma(Scratch):
    def stage_of(self, flags):
        return self.shc(f"--glslc -S -o - {flags}").out.split("OpEntryPoint ")[1].split()[0]

    def test_obeys_conditions_and_may_be_included(self):
        choice = "#ifdef V\n#pragma shader_stage(vertex)\n#else\n#pragma shader_stage(compute)\n#endif\n"
        self.write({"s.h": choice, "m.frag": EMPTY.replace("\n", '\n#include "s.h"\n', 1)})
        self.assertEqual(self.stage_of("m.frag"), "GLCompute")
        self.assertEqual(self.stage_of("-DV m.frag"), "Vertex")
        self.assertEqual(self.stage_of("-fshader-stage=frag m.frag"), "Fragment")
        self.assertEqual(self.shc("--glslc -M m.frag").out, "m.frag.spv: m.frag s.h\n")

    def test_looking_ahead_leaves_no_trace(self):
        self.write({"m.glsl": "#version 450\n#extension GL_unknown : enable\n#ifdef X\n#error twice\n#endif\n#define X\n"
                              "#pragma shader_stage(vertex)\nvoid main() {}\n"})
        self.assertRegex(self.shc("--glslc m.glsl").err, r"\Am.glsl:2: warning: .*\n1 warning generated")

    def test_faults(self):
        for lines, line in (("#pragma shader_stage(vertex)\n#pragma shader_stage(fragment)\n", 3),
                            ("int a;\n#pragma shader_stage(fragment)\n", 3), ("#pragma shader_stage(pixel)\n", 2)):
            self.write({"m.vert": EMPTY.replace("\n", "\n" + lines, 1)})
            self.assertIn(f"m.vert:{line}: error: '#pragma'", self.shc("--glslc m.vert", 1).err)


class Flags(Scratch):
    def test_includes_are_not_sought_beside_outer_includers(self):
        self.write({"m.frag": GLSL + '#include "d/a.h"\n', "d/a.h": '#include "b.h"\n', "b.h": "#error\n", "i/b.h": ""})
        self.assertEqual(self.shc("--glslc -Ii -M m.frag").out, "m.frag.spv: m.frag d/a.h i/b.h\n")

    def test_an_entry_point_holds_for_the_files_after_it(self):
        text = "".join(f"float4 {name}() : SV_Position {{ return 1; }}\n" for name in ("main", "f", "g"))
        self.write({"a.hlsl": text, "b.hlsl": text, "c.hlsl": text})
        self.shc("--glslc -S -fshader-stage=vert a.hlsl -fentry-point=f b.hlsl -fentry-point=g c.hlsl")
        for name, entry in ("a", "main"), ("b", "f"), ("c", "g"):
            self.assertRegex(self.text_of(f"{name}.spvasm"), rf'OpEntryPoint Vertex \S+ "{entry}"')

    def test_its_own_limits_and_the_last_definition(self):
        self.write({"m.frag": GLSL.replace("0.5", "gl_MaxDrawBuffers * X")})
        self.assertIn("OpConstant %float 24\n", self.shc("--glslc -S -DX=2 -DX=3 -fmax-id-bound=9000000 m.frag -o -").out)
        self.assertIn("MaxDrawBuffers 8\n", self.shc("--glslc --show-limits").out)
        self.assertIn("MaxDrawBuffers 32\n", self.shc("-c").out)

    def test_newer_stages_lose_their_suffix(self):
        self.write({"r.rgen": "#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() {}\n"})
        self.shc("--glslc -c --target-env=vulkan1.2 r.rgen")
        self.assertEqual(self.bytes_of("r.spv")[:4], MAGIC)

    def test_preprocessed_text_compiles_again_with_its_places(self):
        self.write({"m.frag": "// first\n" + GLSL + '#include "x.h"\nint b = B;\n', "x.h": "\nint a = A;\n"})
        self.shc("--glslc -E -MD -DA=1 m.frag -o flat.frag")
        self.assertEqual(self.text_of("m.frag.spv.d"), "m.frag.spv: m.frag x.h\n")
        self.assertIn("ERROR: m.frag:6: 'B'", self.shc("-V flat.frag", 2).err)
        self.shc("-V -DB=2 flat.frag")

    def test_a_forced_version_is_pointed_out(self):
        self.assertIn("460, and not 450", self.shc("--glslc -Werror -std=460 a.frag").err)
        self.assertEqual(self.shc("--glslc -std=450 a.frag").err, "")

    def test_assembly_is_refused_as_input(self):
        self.write({"a.spvasm": "OpCapability Shader\n"})
        self.assertIn("spirv-as", self.shc("--glslc a.spvasm", 1).err)
