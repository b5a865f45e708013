"""Completion and signature help, on text that is half typed."""

import json

from workspace import GLSL, Workspace

LIGHT = "struct Light { vec3 color; float range; };\nuniform Scene { Light sun; Light lamps[4]; } scene;\nLight brightest();\n"
SHAPES = """\
struct Base { int id; int next() { return id + 1; } };
struct Shape : Base { float3 size; uint low : 4; uint high : 4; static const int SIDES = 4; };
namespace Math { enum class Mode { FAST, EXACT }; float twice(float x); namespace Deep { int level(); } }
template <typename T> struct Box { T held; T get() { return held; } };
StructuredBuffer<Shape> shapes; ConstantBuffer<Base> base; Texture2D image; RWByteAddressBuffer bytes; SamplerState smooth;
"""


class Completion(Workspace):
    def items(self, name, marked, **more):
        return sorted(self.ask("completion", name, marked, **more)["items"], key=lambda item: item.get("sortText", ""))

    def labels(self, name, marked, **more):
        return [item["label"] for item in self.items(name, marked, **more)]

    def glsl(self, body, name="a.frag"):
        return self.labels(name, GLSL + LIGHT + "void main() {\n" + body)

    def hlsl(self, body):
        return self.labels("a.hlsl", SHAPES + "void f(Shape shape) {\n" + body)

    def offers(self, labels, wanted, unwanted=""):
        self.assertEqual([word for word in wanted.split() if word not in labels], [])
        self.assertEqual([word for word in unwanted.split() if word in labels], [])

    def test_members_wherever_the_statement_stops(self):
        for body in (
            "scene.sun.$",
            "scene.sun.$\n}\n",
            "scene.lamps[1 + 2].$\nfloat next = 1;\n}",
            "brightest().$;}",
            "float a = max(1.0, (scene.sun.$",
            "if (scene.sun.$) {}\n}",
            "for (int i = 0; i < scene.sun.$",
            "for (;;) { switch (scene.sun.$",
            "float a = true ? scene.sun.$",
            "float a[] = {1, scene.sun.$};}",
            "float broken = ;\nscene.sun.$",
            "max(1,\nscene.sun. /* which */ $",
            "#define ID(x) x\nID(scene.sun.$",
        ):
            with self.subTest(body):
                self.assertEqual(self.glsl(body), ["color", "range"])

    def test_what_has_been_typed_filters(self):
        self.assertEqual(self.glsl("scene.sun.ra$"), ["range"])
        self.assertEqual(self.glsl("scene.sun.c$olor"), ["color"])
        self.assertEqual(self.glsl("gl_fragco$")[0], "gl_FragCoord")

    def test_an_item_is_described(self):
        item = self.items("a.hlsl", "// How far.\nstatic float reach = 2;\nvoid f() { reach$")[0]
        self.assertEqual(
            (item["kind"], item["detail"], item["documentation"]), (6, "static float reach = 2", "How far.")
        )

    def test_swizzles(self):
        self.offers(self.glsl("scene.sun.color.$"), "x y z r g b s t p xy xyz rgb length", "w a xyzw")
        self.offers(self.glsl("scene.sun.color.zy$"), "zy zyx zyy zyz", "zyw zyr")
        self.offers(self.hlsl("shape.size.$"), "x xyz rgb", "s w length")
        self.offers(self.hlsl("float2x3 m; m.$"), "_m00 _m12 _11 _23", "_m20 _32 x")
        self.assertEqual(self.glsl("scene.lamps.$"), ["length"])

    def test_names_in_scope_come_innermost_first(self):
        labels = self.glsl("{ float closed; }\nfloat outer; for (int inner;;) { $ }\nfloat later; }\nfloat last;")
        self.assertEqual(labels[:2], ["inner", "outer"])
        self.offers(
            labels, "scene brightest Light vec3 sampler2D return normalize gl_FragCoord", "closed later last sun color"
        )

    def test_built_ins_follow_the_stage_and_the_extensions(self):
        self.offers(
            self.glsl("$", "a.vert"), "gl_Position gl_VertexIndex texture", "gl_FragCoord dFdx subgroupAdd float16_t"
        )
        extended = GLSL + "#extension GL_KHR_shader_subgroup_arithmetic : require\nvoid main() { subgroupA$"
        self.offers(self.labels("a.comp", extended), "subgroupAdd")
        self.offers(
            self.labels("a.geom", GLSL + "layout(points) in;\nvoid main() { gl_in[0].$"), "gl_Position gl_PointSize"
        )
        self.offers(
            self.hlsl("$"), "shape shapes Math lerp WaveActiveSum float4x4 RWTexture2D RAY_FLAG_NONE", "twice size FAST"
        )

    def test_hlsl_members(self):
        members = ["size", "low", "high", "SIDES", "id", "next"]
        self.assertEqual(self.hlsl("shape.$"), members)
        self.assertEqual(self.hlsl("shapes[0].$"), members)
        self.assertEqual(self.hlsl("base.$"), ["id", "next"])
        self.assertEqual(self.hlsl("Box<Base> box; box.$"), ["held", "get"])
        self.assertEqual(self.hlsl("Box<Base> box; box.get().$"), ["id", "next"])
        self.offers(self.hlsl("RayDesc ray; ray.$"), "Origin TMax")

    def test_hlsl_methods_of_resources(self):
        self.offers(self.hlsl("image.$"), "Sample SampleLevel Load GetDimensions", "Store")
        self.offers(self.hlsl("bytes.$"), "Load4 Store InterlockedAdd", "Sample")
        self.assertEqual(sorted(self.hlsl("shapes.$")), ["GetDimensions", "Load"])
        self.offers(self.hlsl("image.Sample(smooth, 0).$"), "rgba")

    def test_hlsl_scopes(self):
        self.assertEqual(self.hlsl("Math::$"), ["Mode", "twice", "Deep"])
        self.assertEqual(self.hlsl("Math::Mode::$"), ["FAST", "EXACT"])
        self.assertEqual(self.hlsl("using namespace Math::Deep; leve$")[0], "level")
        self.offers(self.hlsl("vk::$"), "ReadClock DeviceScope", "lerp")

    def test_in_a_method_and_in_a_template(self):
        self.assertEqual(
            self.labels("a.hlsl", SHAPES + "struct S : Base { void f() { lat$ }\nint later; };")[0], "later"
        )
        self.assertEqual(
            self.labels("a.hlsl", SHAPES + "struct S { void f() { later.$ }\nBase later; };"), ["id", "next"]
        )
        self.assertEqual(
            self.labels("a.hlsl", SHAPES + "template <typename T> void g(T t) { t.$ }\nvoid f(Base b) { g(b); }"),
            ["id", "next"],
        )

    def test_in_a_template_with_no_instance(self):
        self.assertEqual(self.labels("a.hlsl", SHAPES + "template <typename T> T g(Base b) { b.$ }"), ["id", "next"])

    def test_a_stream_has_only_methods(self):
        text = "struct V { float4 p; };\nvoid f(inout TriangleStream<V> stream) { stream.$"
        self.assertEqual(self.labels("a.hlsl", text), ["Append", "RestartStrip"])

    def test_semantics(self):
        for marked in "float4 main() : $", "struct V { float4 p : $ };", "void f(uint3 id : SV_$) {}":
            self.offers(self.labels("a.hlsl", marked), "SV_Target SV_Position SV_DispatchThreadID", "float4")
        for body in "int a = true ? 1 : $", "switch (1) { case 1: $":
            self.offers(self.hlsl(body), "shape", "SV_Target")

    def test_layout_qualifiers_and_attributes(self):
        self.offers(self.labels("a.comp", GLSL + "layout($"), "local_size_x binding std430 rgba8", "max_vertices vec3")
        self.offers(self.labels("a.geom", GLSL + "layout(points, $) out;"), "max_vertices", "local_size_x")
        self.offers(self.labels("a.comp", GLSL + "const int N = 1;\nlayout(binding = $"), "N", "std430")
        self.offers(self.labels("a.hlsl", "[$"), "numthreads vk::binding")
        self.offers(self.labels("a.hlsl", "[[vk::$"), "binding push_constant", "numthreads")
        self.offers(self.hlsl("shapes[$"), "shape", "numthreads")

    def test_directives(self):
        self.offers(self.labels("a.frag", GLSL + "#$"), "include define extension")
        self.offers(self.labels("a.frag", GLSL + "#extension GL_EXT_ray$"), "GL_EXT_ray_query")
        self.assertEqual(self.labels("a.frag", GLSL + "#define FIRST\nfloat a;\n#ifdef $\n#endif\n"), ["FIRST"])

    def test_include_paths(self):
        self.write(
            {
                "src/beside.glsl": "",
                "src/notes.txt": "",
                "inc/lib/deep.glsl": "",
                "inc/top.h": "",
                "compile_commands.json": json.dumps(
                    [{"directory": str(self.folder), "file": "src/a.frag", "command": "glslc -Iinc src/a.frag"}]
                ),
            }
        )
        self.assertEqual(self.labels("src/a.frag", GLSL + '#include "$'), ["beside.glsl", "lib/", "top.h"])
        self.assertEqual(self.labels("src/a.frag", GLSL + "#include <$>\n"), ["lib/", "top.h"])
        (item,) = self.items("src/a.frag", GLSL + '#include "lib/de$"\n')
        self.assertEqual(
            (self.covered("src/a.frag", item["textEdit"]["range"]), item["textEdit"]["newText"]), ("de", "deep.glsl")
        )

    def test_in_a_header_through_its_includer(self):
        self.write({"a.frag": GLSL + LIGHT + '#include "h.glsl"\nvoid main() {}\n', "h.glsl": ""})
        self.assertEqual(self.labels("h.glsl", "// 😀\r\nvoid f() { /* é */ scene.sun.$"), ["color", "range"])

    def test_nothing_in_comments_numbers_or_after_operators(self):
        for body in "// scene.$", "/* $ */", "float a = 1.$", "float a = 1$":
            self.assertEqual(self.glsl(body), [])
        typed = {"triggerKind": 2, "triggerCharacter": "<"}
        self.assertEqual(self.labels("a.frag", GLSL + "void main() { 1 <$", context=typed), [])


class SignatureHelp(Workspace):
    def help(self, name, marked):
        """The signatures, and the active parameter's text."""
        answer = self.ask("signatureHelp", name, marked)
        active = answer["signatures"][answer["activeSignature"]]
        start, end = active["parameters"][answer["activeParameter"]]["label"]
        return [each["label"] for each in answer["signatures"]], active["label"][start:end]

    def test_overloads_of_an_unclosed_call(self):
        text = (
            GLSL
            + "float f(float a);\nfloat f(float a, /* second */\n  out vec2 b[2]) { return a; }\nvoid main() { f(max(1, 2), $"
        )
        labels, active = self.help("a.frag", text)
        self.assertEqual(sorted(labels), ["float f(float a)", "float f(float a, out vec2 b[2])"])
        self.assertEqual(active, "out vec2 b[2]")

    def test_the_innermost_call(self):
        self.assertEqual(self.help("a.hlsl", "void g(int only);\nvoid f() { max(g(($1)), 2); }")[1], "int only")

    def test_glsl_built_ins(self):
        labels, active = self.help("a.frag", GLSL + "void main() { mix(1, 2, $); }")
        self.assertLessEqual({"genFType mix(genFType, genFType, genFType)", "vec mix(vec, vec, float)"}, set(labels))
        labels, active = self.help("a.frag", GLSL + "void main() { texture($")
        self.assertEqual((labels[0], active), ("gvec4 texture(gsampler2D, vec2)", "gsampler2D"))
        self.assertIn("float texture(sampler2DShadow, vec3)", labels)

    def test_hlsl_built_ins_and_methods(self):
        self.assertEqual(self.help("a.hlsl", "void f() { lerp(1, $"), (["T lerp(T, T, T)"], "T"))
        self.assertEqual(self.help("a.hlsl", SHAPES + "void f() { image.SampleLevel(smooth, $")[1], "float2 coordinate")
        self.assertEqual(
            self.help("a.hlsl", SHAPES + "void f() { Math::twice($"), (["float twice(float x)"], "float x")
        )
        text = "struct S { template <typename T> void put(vector<T, 2> a, T b); };\nvoid f(S s) { s.put<int>(1, $"
        self.assertEqual(self.help("a.hlsl", text)[1], "T b")

    def test_an_intrinsic_that_takes_any_type_has_named_parameters(self):
        self.assertEqual(self.help("a.hlsl", SHAPES + "void f() { bytes.InterlockedAdd($")[1], "uint address")
        self.assertEqual(self.help("a.hlsl", "void f() { InterlockedAdd($")[1], "inout T target")

    def test_a_glsl_constructor(self):
        found = self.help("a.frag", GLSL + LIGHT + "void main() { Light(vec3(1), $")
        self.assertEqual(found, (["Light(vec3 color, float range)"], "float range"))

    def test_a_macro(self):
        self.assertEqual(
            self.help("a.hlsl", "#define ADD(left, right) (left + right)\nvoid f() { ADD(1, $")[1], "right"
        )

    def test_none_outside_a_call(self):
        for body in "max(1, 2)$;", "if ($":
            self.assertIsNone(self.ask("signatureHelp", "a.hlsl", "void f() { " + body))
