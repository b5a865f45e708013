"""A check leaves out the header functions that the last one found sound and unused. That must never show."""

from workspace import GLSL, Workspace

HEADER = """\
float leaf(float x) { return ddx(x) * SCALE; }
float branch(float x) {
#if SCALE
    return leaf(x);
#endif
}
struct S { float a; float get() { return leaf(a) + later; } float later; };
float defines() {
#define FROM_A_BODY 1
    return 0;
}
float declared();
float declared() { return 1 + 2 + 3; }
static const int LINE = __LINE__;
"""
SHADER = '#define SCALE 2\n#include "h.hlsli"\n[numthreads(1, 1, 1)] void main() { BODY }\n'


class Memo(Workspace):
    def setUp(self):
        super().setUp()
        self.write({"h.hlsli": HEADER})
        self.assertEqual(self.messages(""), [])
        self.assertEqual(self.messages(" "), [])

    def messages(self, body, shader=SHADER):
        return [each["message"] for each in self.diagnostics("a.hlsl", shader.replace("BODY", body))]

    def test_a_new_call_has_its_callees_checked(self):
        self.write({"h.hlsli": HEADER.replace("ddx(x)", "(float)WorldRayOrigin()")})
        for call in "branch(1);", "S s = (S)0; s.get();":
            self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri("a.hlsl")}})
            del self.buffers["a.hlsl"]
            self.assertEqual(self.messages("") + self.messages(" "), [])
            self.assertIn("WorldRayOrigin", self.messages(call)[0])

    def test_a_new_call_finds_its_body(self):
        self.assertEqual(self.messages("declared();"), [])

    def test_a_note_points_where_it_would_have(self):
        shortened = self.diagnostics("a.hlsl", SHADER.replace("BODY", "branch();"))
        self.assertEqual(shortened, self.diagnostics("b.hlsl", SHADER.replace("BODY", "branch();")))
        self.assertIn("relatedInformation", shortened[0])

    def test_a_patch_function_keeps_its_body(self):
        self.write(
            {
                "p.hlsli": "struct P { float outer[3] : SV_TessFactor; float inner : SV_InsideTessFactor; };\n"
                "P patch() { P p = (P)1; return p; }\n"
            }
        )
        hull = (
            '#include "p.hlsli"\n[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]\n'
            '[outputcontrolpoints(3)] [patchconstantfunc("patch")] float4 main() : SV_Position { return 0; }\n'
        )
        self.diagnostics("aHS.hlsl", hull.replace("patchconstantfunc", "other"))
        for text in hull, hull + " ":
            self.assertEqual(self.diagnostics("aHS.hlsl", text), [])

    def test_a_second_definition_is_an_error(self):
        self.assertIn("already defined", self.messages("", SHADER + "float leaf(float x) { return 1; }\n")[0])

    def test_a_change_before_the_include_reaches_the_bodies(self):
        self.assertIn("h.hlsli:1: 'wrong'", self.messages("", SHADER.replace("2", "wrong"))[0])

    def test_so_does_a_change_of_the_header_or_the_flags(self):
        self.write({"h.hlsli": HEADER.replace("ddx(x)", "ddx(y)")})
        self.assertIn("'y'", self.messages("")[0])
        self.write({"h.hlsli": HEADER})
        self.assertEqual(self.messages("") + self.messages(" "), [])
        self.write({"compile_flags.txt": "-Dddx=wrong\n"})
        self.assertIn("'wrong'", self.messages("")[0])

    def test_macros_and_lines_are_kept(self):
        self.assertEqual(self.messages("int sizes[FROM_A_BODY * (LINE == 14)];"), [])

    def test_references_see_every_body(self):
        found = self.ask("references", "a.hlsl", SHADER.replace("SCALE", "$SCALE").replace("BODY", ""))
        self.assertEqual([self.place(each) for each in found], ["a.hlsl:1:SCALE", "h.hlsli:1:SCALE", "h.hlsli:3:SCALE"])

    def test_in_glsl(self):
        self.write(
            {
                "h.glsl": "float first();\nfloat first() { return 1.0 + 2.0; }\n// Adds.\nfloat second() { return first() + 1.0; }\n"
            }
        )
        text = GLSL + '#include "h.glsl"\nvoid main() { BODY }\n'
        for body in "", " ", "first();", "second();":
            self.assertEqual(self.problems("a.frag", text.replace("BODY", body)), [])
        item = self.ask("completion", "a.frag", text.replace("BODY", "second$"))["items"][0]
        self.assertEqual((item["detail"], item["documentation"]), ("float second()", "Adds."))
