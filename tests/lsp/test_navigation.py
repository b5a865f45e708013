"""Hover, definitions, references and renaming."""

import json

from workspace import GLSL, Workspace

SCENE = """\
/// How the camera sees.
layout(set = 1, binding = 2) uniform Camera {
    mat4 view;
    vec3 eye;   // in *world* space
    float near, far;
} camera;
struct Light { vec3 color; float range; };
layout(binding = 3, std430) buffer Lights { uint count; Light lights[]; };
layout(location = 4) out vec4 color;
/* Squares
 * its argument. */
float square(float x);
const int STEPS = 2 * 8;
"""

MATERIAL = """\
struct Material { float3 albedo; float roughness; float2 scale; float shine() { return 1 - roughness; } };
[[vk::binding(5, 2)]] ConstantBuffer<Material> material;
cbuffer Frame : register(b3, space1) { float time; float4x4 view; };
Texture2D<float4> albedo : register(t7);
SamplerState smooth : register(s1);
namespace Math { enum Mode { FAST, EXACT = 4 }; float twice(float x) { return 2 * x; } int twice(int x) { return 2 * x; } }
"""


class Hover(Workspace):
    def hover(self, name, marked):
        return self.ask("hover", name, marked)["contents"]["value"]

    def glsl(self, statement):
        return self.hover(
            "a.frag", GLSL + SCENE + "void main() { " + statement + " }\nfloat square(float x) { return x * x; }\n"
        )

    def hlsl(self, statement):
        return self.hover("aPS.hlsl", MATERIAL + "float4 main() : SV_Target { " + statement + " return 0; }\n")

    def test_a_block(self):
        self.assertEqual(
            self.glsl("cam$era.eye;"),
            "```glsl\nlayout(set = 1, binding = 2) uniform Camera {...} camera\n```\n\n"
            "How the camera sees.\n\nset 1, binding 2, size 84",
        )

    def test_a_member(self):
        self.assertEqual(
            self.glsl("camera.$eye;"),
            "```glsl\n// in Camera\nvec3 eye\n```\n\nin \\*world\\* space\n\n"
            "set 1, binding 2, offset 64, size 12 (in `camera`)",
        )
        self.assertIn("\nfloat far\n```\n\nset 1, binding 2, offset 80, size 4", self.glsl("camera.far$;"))
        self.assertIn("set 0, binding 3, offset 16, stride 16 (in `Lights`)", self.glsl("$lights[0];"))
        self.assertIn("\noffset 12, size 4 (in `Lights`)", self.glsl("lights[0].$range;"))

    def test_other_glsl_declarations(self):
        self.assertIn("float square(float x)\n```\n\nSquares  \nits argument.", self.glsl("$square(1);"))
        self.assertIn("const int STEPS = 2 * 8\n```\n\nvalue 16", self.glsl("$STEPS;"))
        self.assertIn("\nlocation 4", self.glsl("$color;"))

    def test_built_ins(self):
        self.assertIn("vec4 gl_FragCoord", self.glsl("$gl_FragCoord;"))
        self.assertIn("vec3 mix(vec3, vec3, float)", self.glsl("$mix(camera.eye, camera.eye, 1);"))
        self.assertIn("float4 Sample(SamplerState, float2)", self.hlsl("albedo.$Sample(smooth, material.scale);"))
        self.assertIn("float4 SV_Target", self.hover("a.hlsl", "float4 f() : $SV_Target { return 0; }"))

    def test_hlsl_resources(self):
        self.assertIn(
            "ConstantBuffer<Material> material\n```\n\nset 2, binding 5, size 24", self.hlsl("$material.scale;")
        )
        self.assertIn("offset 16, size 8 (in `material`)", self.hlsl("material.$scale;"))
        self.assertIn("set 1, binding 3, offset 16, size 64 (in `Frame`)", self.hlsl("$view;"))
        self.assertIn("albedo : register(t7)\n```\n\nset 0, binding 7", self.hlsl("$albedo[uint2(0, 0)];"))

    def test_a_structured_buffer_has_a_stride(self):
        text = "struct D { float3 p; float r; };\nStructuredBuffer<D> $b : register(t2, space3);\n"
        self.assertIn("\nset 3, binding 2, stride 16", self.hover("a.hlsl", text))

    def test_the_binding_is_the_builds(self):
        self.write({"compile_flags.txt": "-fvk-t-shift\n1000\n0\n"})
        self.assertIn("set 0, binding 1007", self.hlsl("$albedo[uint2(0, 0)];"))

    def test_hlsl_scopes_and_overloads(self):
        self.assertIn("// in Math\nint twice(int x)", self.hlsl("int i = 1; Math::$twice(i);"))
        self.assertIn("// in Math::Mode\nEXACT = 4\n```\n\nvalue 4", self.hlsl("Math::$EXACT;"))
        self.assertIn("// in Material\nfloat shine()", self.hlsl("material.$shine();"))

    def test_a_macro(self):
        shown = self.hover("a.hlsl", "// Doubles.\n#define TWICE(x) \\\n  ((x) * 2)\nstatic int a = $TWICE(1);\n")
        self.assertEqual(shown, "```hlsl\n#define TWICE(x) ((x) * 2)\n```\n\nDoubles.")

    def test_in_a_half_typed_statement(self):
        self.assertIn("vec3 eye", self.glsl("if (dot(camera.$eye, ) + * "))
        self.assertIn("float roughness", self.hlsl("lerp(material.$roughness, ( ,"))

    def test_nothing_in_a_comment(self):
        self.assertIsNone(self.ask("hover", "a.frag", GLSL + "float a; // $a\n"))

    def test_a_comment_that_is_not_utf8(self):
        self.write({"h.hlsli": b"static int a; // caf\xe9\n"})
        self.assertIn("caf\ufffd", self.hover("a.hlsl", '#include "h.hlsli"\nstatic int b = $a;\n'))


class Definitions(Workspace):
    def found(self, name, marked, method="definition"):
        return [self.place(each) for each in self.ask(method, name, marked)]

    def test_across_includes(self):
        self.write({"lib/scene.glsl": SCENE + "/* 😀 */ #define HALF 0.5\r\n"})
        text = (
            GLSL + '#include "lib/scene.glsl"\nvoid main() { Light l = lights[0]; color.x = square(l.range) * HALF; }\n'
        )
        text += "float square(float x) { return x * x; }\n"
        for word, place in {
            "Light": "lib/scene.glsl:7:Light",
            "lights": "lib/scene.glsl:8:lights",
            "range": "lib/scene.glsl:7:range",
            "HALF": "lib/scene.glsl:14:HALF",
            "square": "a.frag:5:square",
            "scene": "lib/scene.glsl:1:",
        }.items():
            self.assertEqual(self.found("a.frag", text.replace(word, "$" + word, 1)), [place])
        self.assertEqual(
            self.found("a.frag", text.replace("square", "$square", 1), "declaration"), ["lib/scene.glsl:12:square"]
        )

    def test_the_innermost_of_a_name(self):
        text = "static int a;\nvoid f(int a) {\n{ int a;\nA; }\nB; }\nvoid g() { C; }\n"
        for mark, line in ("A", 3), ("B", 2), ("C", 1):
            marked = text.replace(mark, "$a").replace("A", "a").replace("B", "a").replace("C", "a")
            self.assertEqual(self.found("a.hlsl", marked), [f"a.hlsl:{line}:a"])

    def test_members_of_bases_bitfields_and_methods_defined_outside(self):
        text = (
            "struct A { uint low : 4; uint high : 4; static const int N = 2;\nint get(); };\nstruct B : A { int own; };\n"
            "int A::get() { return high; }\nint f(B b) { return USE; }\n"
        )
        for use, place in {
            "b.$high": "1:high",
            "b.$own": "3:own",
            "b.$get()": "4:get",
            "B::$N": "1:N",
            "$A::N": "1:A",
        }.items():
            self.assertEqual(self.found("a.hlsl", text.replace("USE", use)), ["a.hlsl:" + place])

    def test_in_a_template_with_no_instance(self):
        text = "static int base;\ntemplate <typename T>\nT f(T a) { return USE; }\n"
        for use, place in {"$base": "1:base", "$a": "3:a", "($T)1": "2:T"}.items():
            self.assertEqual(self.found("a.hlsl", text.replace("USE", use)), ["a.hlsl:" + place])

    def test_through_macros(self):
        text = "static int total;\n#define ADD(x) (total + x)\n#define DECLARE(name) static int name;\nDECLARE(made)\nint f(int a) { return ADD(\na + made); }\n"
        self.assertEqual(self.found("a.hlsl", text.replace("a + made", "$a + made")), ["a.hlsl:5:a"])
        self.assertEqual(self.found("a.hlsl", text.replace("a + made", "a + $made")), ["a.hlsl:4:made"])
        self.assertEqual(self.found("a.hlsl", text.replace("(total", "($total")), ["a.hlsl:1:total"])

    def test_from_a_header_into_its_includer(self):
        self.write({"a.frag": GLSL + 'float scale;\n#include "h.glsl"\nvoid main() {}\n', "h.glsl": ""})
        self.assertEqual(self.found("h.glsl", "float f() { return $scale; }\n"), ["a.frag:3:scale"])

    def test_in_a_function_that_a_macro_declares_again_inside_itself(self):
        text = "struct S { int a; };\n#define M(inner, outer) void outer() { void inner(); a; }\nM(f, $f)\n"
        self.assertEqual(self.found("a.hlsl", text), ["a.hlsl:3:f"])

    def test_a_built_in_has_none(self):
        self.assertEqual(self.found("a.frag", GLSL + "void main() { $sin(1.0); }\n"), [])


class References(Workspace):
    HEADER = "#ifndef GUARD\n#define GUARD\nfloat shade(float x) { return x; }\nint shade(int x) { return x; }\n#define SHADE shade(0.5)\n#endif\n"
    MAIN = '#include "h.hlsli"\nfloat4 main() : SV_Target { float x = 1; return shade(x) + shade(int(x)) + SHADE; }\n'

    def setUp(self):
        super().setUp()
        self.write(
            {
                "h.hlsli": self.HEADER,
                "other/b.hlsl": self.MAIN.replace("h.hlsli", "../h.hlsli"),
                "unrelated.hlsl": "float shade(float x) { return x; }\n",
            }
        )

    def found(self, name, marked, declarations=True):
        return [
            self.place(each)
            for each in self.ask("references", name, marked, context={"includeDeclaration": declarations})
        ]

    def refusal(self, name, marked, new):
        return self.client.call("textDocument/rename", {**self.edit(name, marked), "newName": new})["error"]["message"]

    def renamed(self, name, marked, new):
        return self.applied(self.ask("rename", name, marked, newName=new))

    def test_of_one_overload_in_every_shader(self):
        marked = self.MAIN.replace("shade(x)", "$shade(x)")
        places = ["a.hlsl:2:shade", "h.hlsli:3:shade", "h.hlsli:5:shade", "other/b.hlsl:2:shade"]
        self.assertEqual(self.found("a.hlsl", marked), places)
        self.assertEqual(self.found("a.hlsl", marked, False), places[:1] + places[2:])

    def test_of_macros(self):
        self.assertEqual(
            self.found("a.hlsl", self.MAIN.replace("SHADE", "$SHADE")),
            ["a.hlsl:2:SHADE", "h.hlsli:5:SHADE", "other/b.hlsl:2:SHADE"],
        )
        self.assertEqual(
            self.found("h.hlsli", self.HEADER.replace("GUARD", "$GUARD", 1)), ["h.hlsli:1:GUARD", "h.hlsli:2:GUARD"]
        )
        text = "#define $N 1\n#if defined(N) && N\n#endif\n#define M (N + 1)\n#undef N\n"
        self.assertEqual([place.split(":")[1] for place in self.found("c.hlsl", text)], list("12245"))

    def test_in_what_only_another_build_reads(self):
        entries = [
            {"directory": str(self.folder), "file": name, "command": f"glslc {flags} {name}"}
            for name, flags in (("a.frag", ""), ("b.frag", "-DB"))
        ]
        shader = GLSL + '#include "g.glsl"\nvoid main() {}\n'
        header = "float $value;\n#ifdef B\nfloat f() { return value; }\n#endif\n"
        self.write({"a.frag": shader, "b.frag": shader, "g.glsl": "", "compile_commands.json": json.dumps(entries)})
        self.assertEqual(self.found("g.glsl", header), ["g.glsl:1:value", "g.glsl:3:value"])

    def test_highlights_stay_in_the_document(self):
        found = self.ask("documentHighlight", "a.hlsl", self.MAIN.replace("x = 1", "$x = 1"))
        self.assertEqual([self.covered("a.hlsl", each["range"]) for each in found], ["x"] * 3)

    def test_rename_across_files(self):
        texts = self.renamed("a.hlsl", self.MAIN.replace("shade(x)", "sha$de(x)"), "light")
        self.assertEqual(sorted(texts), ["a.hlsl", "h.hlsli", "other/b.hlsl"])
        self.assertEqual(texts["a.hlsl"], self.MAIN.replace("shade(x)", "light(x)"))
        self.assertEqual(
            texts["h.hlsli"], self.HEADER.replace("shade(float", "light(float").replace("shade(0.5", "light(0.5")
        )

    def test_rename_a_field_and_not_its_namesakes(self):
        text = "struct A { float $r; };\r\nstruct B { float r; };\r\n#define GET(v) (v.r + r)\r\nfloat f(A a, B b, vec3 c, float r) { /*😀*/ return GET(a) + a.r + b.r + c.r; }\r\n"
        new = text.replace("$r", "red").replace("v.r", "v.red").replace("a.r", "a.red")
        self.assertEqual(self.renamed("a.frag", GLSL + text, "red"), {"a.frag": GLSL + new})

    def test_rename_a_function_with_its_prototype(self):
        text = GLSL + "void f();\nvoid main() { f(); }\nvoid $f() {}\n"
        self.assertEqual(self.renamed("a.frag", text, "g")["a.frag"], text.replace("$", "").replace("f()", "g()"))

    def test_rename_reaches_each_kind_of_use(self):
        """Each @ is the name."""
        for text in (
            "#define F(@) (@ + a.@ + @##1)\nstatic int x;\n",
            "template <typename T> struct A { T @; T f() { return @ + this.@; } };\n",
            "struct S { int @; };\ntypedef S U;\ntemplate <typename T> T f(U u[2], T t) { return u[0].@; }\n",
            "template <typename T> T @(T a) { return a; }\ntemplate <> int @<int>(int a) { return 1; }\nvoid f() { @(1.0); @(1); }\n",
            "template <int N> struct @ { int a[N]; };\ntemplate <> struct @<1> {};\nvoid f() { @<1> a; @<2> b; }\n",
            "namespace @ { static int a; }\nnamespace @ {}\nnamespace M = @;\nusing namespace @;\nstatic int b = @::a;\n",
            "struct S { static int @; static int f(); };\nint S::@ = 1;\nint S::f() { return @ + S::@; }\n",
            'static const int @ = 8;\nstruct B { uint b : @; };\n[shader("compute")] [numthreads(@, 1, 1)] void f() { int a[@]; }\n',
            'float @();\n[patchconstantfunc("@")] void f() {}\n',
        ):
            with self.subTest(text):
                marked = text.replace("@", "$old", 1).replace("@", "old")
                self.assertEqual(self.renamed("a.hlsl", marked, "fresh")["a.hlsl"], text.replace("@", "fresh"))

    def test_rename_refuses_what_would_break(self):
        text = GLSL + "float outer, other;\nvoid main() { float $inner = 1; inner += outer * sin(1.0); }\n"
        self.assertIn("hide", self.refusal("a.frag", text, "outer"))
        self.assertIn("no longer compile", self.refusal("a.frag", text, "while"))
        self.assertIn("identifier", self.refusal("a.frag", text, "a b"))
        self.assertIn(
            "no longer compile", self.refusal("a.frag", text.replace("$", "").replace("other", "$other"), "outer")
        )
        self.assertIn(
            "not declared in the shader", self.refusal("a.frag", text.replace("$", "").replace("sin", "$sin"), "x")
        )
        self.assertIn(
            "##", self.refusal("a.hlsl", "static int $a_1;\n#define AT(n) a_##n\nstatic int b = AT(1);\n", "x")
        )
        shared = "#define X x\nint f(int $x) { return X; }\nint g(int x) { return X; }\n"
        self.assertIn("something else", self.refusal("a.hlsl", shared, "y"))

    def test_prepare_rename_gives_the_name(self):
        self.assertEqual(self.covered("a.hlsl", self.ask("prepareRename", "a.hlsl", "static int co$unt;\n")), "count")
