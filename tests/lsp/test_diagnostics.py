"""Diagnostics, quick fixes, and where a document's flags come from."""

import json

from client import position_of
from workspace import GLSL, Workspace

NEEDS_LIGHTS = GLSL + "float lights[LIGHTS];\nvoid main() {}\n"


class Diagnostics(Workspace):
    def test_follow_the_edits(self):
        text = GLSL + "void main() {\n  float shade = missing;\n}\n"
        (error,) = self.diagnostics("a.frag", text)
        self.assertEqual((error["severity"], error["source"]), (1, "shc"))
        self.assertEqual(error["message"], "'missing': undeclared identifier")
        self.assertEqual(self.covered("a.frag", error["range"]), "missing")
        self.client.change(self.uri("a.frag"), "1.0", error["range"]["start"], error["range"]["end"])
        self.assertEqual(self.diagnostics("a.frag"), [])

    def test_a_syntax_error_hides_no_later_one(self):
        for name, text in ("a.frag", GLSL), ("a.hlsl", ""):
            found = self.problems(name, text + "void f() { float a = ; }\nvoid main() { later = 1; }\n")
            self.assertEqual((len(found), found[-1]), (2, "later"))

    def test_a_call_is_underlined_at_its_name(self):
        self.assertEqual(self.problems("a.frag", GLSL + "void main() { normalize(1.0,\n 2.0); }\n"), ["normalize"])

    def test_positions_count_utf16_with_any_line_end(self):
        for end in "\n", "\r\n", "\r":
            text = f"#version 460{end}// é{end}void main() {{ /* 😀 é 字 */ wrong = 1; }}{end}"
            (error,) = self.diagnostics("a.frag", text)
            self.assertEqual(
                error["range"], {"start": {"line": 2, "character": 27}, "end": {"line": 2, "character": 32}}
            )
            self.client.change(self.uri("a.frag"), "int right", error["range"]["start"], error["range"]["end"])
            self.assertEqual(self.diagnostics("a.frag"), [])

    def test_line_directives_move_nothing(self):
        self.assertEqual(self.problems("a.hlsl", '#line 500 "other.hlsl"\nvoid f() { wrong = 1; }\n'), ["wrong"])

    def test_a_note_is_related_information(self):
        (error,) = self.diagnostics("a.hlsl", "static int a;\nstatic int a;\n")
        self.assertEqual([self.place(each["location"]) for each in error["relatedInformation"]], ["a.hlsl:1:a"])

    def test_a_warning_is_one(self):
        (warning,) = self.diagnostics("a.frag", GLSL + "#extension GL_NOT_real : enable\nvoid main() {}\n")
        self.assertEqual(warning["severity"], 2)

    def test_a_link_error_is_shown(self):
        (error,) = self.diagnostics("a.frag", GLSL + "void helper();\nvoid main() { helper(); }\n")
        self.assertIn("helper", error["message"])

    def test_an_error_in_a_header_shows_at_the_include(self):
        self.write({"bad.glsl": b"\xef\xbb\xbffloat x = wrong; // caf\xe9\n"})
        (error,) = self.diagnostics("a.frag", GLSL + '#include "bad.glsl"\nvoid main() {}\n')
        self.assertEqual(self.covered("a.frag", error["range"]), '#include "bad.glsl"')
        self.assertIn("bad.glsl:1: 'wrong'", error["message"])
        self.assertEqual(error["relatedInformation"][0]["location"]["range"]["start"], {"line": 0, "character": 10})

    def test_an_unsaved_header_stands_in_for_its_file(self):
        self.write({"lib/h.glsl": "float saved;\n"})
        self.assertEqual(
            self.problems("a.frag", GLSL + '#include "lib/../lib/h.glsl"\nvoid main() { typed = 1; }\n'), ["typed"]
        )
        self.assertEqual(self.rechecked("a.frag", lambda: self.edit("lib/h.glsl", "float typed;\n")), [])
        closed = {"textDocument": {"uri": self.uri("lib/h.glsl")}}
        self.assertEqual(
            self.rechecked("a.frag", lambda: self.client.notify("textDocument/didClose", closed)), ["typed"]
        )
        self.assertEqual(self.client.published[self.uri("lib/h.glsl")]["diagnostics"], [])

    def test_a_header_need_never_have_been_saved(self):
        self.assertEqual(len(self.problems("a.frag", GLSL + '#include "new.glsl"\nvoid main() {}\n')), 1)
        self.assertEqual(self.rechecked("a.frag", lambda: self.edit("new.glsl", "")), [])

    def test_a_document_may_be_no_file(self):
        self.client.open("untitled:Untitled-1", "float4 f() { return wrong; }", "hlsl")
        self.assertIn("'wrong'", self.client.diagnostics("untitled:Untitled-1")[0]["message"])


class QuickFixes(Workspace):
    def fixed(self, name, marked):
        cursor = position_of(marked, marked.find("$"))
        (action,) = self.ask(
            "codeAction", name, marked, range={"start": cursor, "end": cursor}, context={"diagnostics": []}
        )
        self.assertEqual(action["kind"], "quickfix")
        return action["title"], self.applied(action["edit"])[name]

    def test_a_missing_semicolon_is_inserted(self):
        for name, text in ("a.frag", GLSL), ("a.hlsl", ""):
            title, new = self.fixed(name, text + "void main() {\r\n  /* 😀 */ $float a = 1\r\n  float b = 2;\r\n}\r\n")
            self.assertEqual(title, "Insert ';'")
            self.assertIn("float a = 1;\r\n  float b = 2;\r\n", new)

    def test_a_misspelling_is_replaced(self):
        title, new = self.fixed("a.frag", GLSL + "float shade;\nvoid main() { $shaed = 1.0; }\n")
        self.assertEqual(title, "Change 'shaed' to 'shade'")
        self.assertEqual(self.problems("a.frag", new), [])

    def test_so_is_that_of_a_built_in_a_member_or_a_method(self):
        for name, text, right in (
            ("a.frag", GLSL + "void main() { $normalise(vec3(1)); }", "normalize"),
            ("b.frag", GLSL + "layout($bindnig = 0) uniform sampler2D image;", "binding"),
            ("a.hlsl", "struct S { int count; };\nint f(S s) { return s.$cuont; }", "count"),
            ("b.hlsl", "Texture2D image;\nfloat4 f() { return image.$Laod(int3(0, 0, 0)); }", "Load"),
            ("c.hlsl", "int twice(int a) { return a; }\nint f() { return $twcie(1); }", "twice"),
        ):
            title, new = self.fixed(name, text)
            self.assertTrue(title.endswith(f" to '{right}'"), title)
            self.assertEqual(self.problems(name, new), [])


class Flags(Workspace):
    def database(self, *entries, name="compile_commands.json"):
        self.write({name: json.dumps([{"directory": str(self.folder), **entry} for entry in entries])})

    def test_from_a_database_with_arguments(self):
        self.write({"inc/n.glsl": "#define LIGHTS COUNT\n", "build/empty": ""})
        self.database(
            {"file": "main.cpp", "arguments": ["c++", "-c", "main.cpp"]},
            {
                "directory": str(self.folder / "build"),
                "file": "../a.glsl",
                "arguments": [
                    "/usr/bin/glslc",
                    "-fshader-stage=frag",
                    "-I../inc",
                    "-DCOUNT=2",
                    "../a.glsl",
                    "-o",
                    "a.spv",
                ],
            },
            name="build/compile_commands.json",
        )
        self.assertEqual(self.problems("a.glsl", NEEDS_LIGHTS.replace("float", "#include <n.glsl>\nfloat")), [])

    def test_from_a_database_with_a_command(self):
        self.database(
            {
                "file": "a b.hlsl",
                "command": "ccache dxc -spirv -T ps_6_0 -E shade '-DONE=(2 - 1)' \"a b.hlsl\" && touch done",
            }
        )
        self.assertEqual(self.problems("a b.hlsl", "float4 shade() : SV_Target { return ONE; }\n"), [])
        self.assertIn(
            "shade", self.diagnostics("a b.hlsl", "float4 main() : SV_Target { return ONE; }\n")[0]["message"]
        )

    def test_a_database_comes_before_the_flags_and_is_read_again(self):
        self.write({"compile_flags.txt": "-DLIGHTS=2\n"})
        self.database({"file": "a.frag", "command": "shc -V a.frag"})
        self.assertEqual(self.problems("a.frag", NEEDS_LIGHTS), ["LIGHTS"])
        self.assertEqual(self.problems("b.frag", NEEDS_LIGHTS), [])
        self.database({"file": "a.frag", "command": "shc -V -DLIGHTS=3 a.frag"})
        changed = {"changes": [{"uri": self.uri("compile_commands.json"), "type": 2}]}
        self.assertEqual(
            self.rechecked("a.frag", lambda: self.client.notify("workspace/didChangeWatchedFiles", changed)), []
        )

    def test_from_a_flags_file_above(self):
        self.write(
            {"compile_flags.txt": b"\xef\xbb\xbf-I\r\ninc\r\n\r\n-DCOUNT=2 \r\n", "inc/n.h": "#define LIGHTS COUNT\n"}
        )
        self.assertEqual(self.problems("x/y/a.frag", NEEDS_LIGHTS.replace("float", "#include <n.h>\nfloat")), [])
        self.assertEqual(self.problems("x/a.hlsl", "#include <n.h>\nstatic float lights[LIGHTS];\n"), [])

    def test_a_flags_file_may_be_in_any_syntax(self):
        self.write({"gl/compile_flags.txt": "-G\n--auto-map-locations\n", "dx/compile_flags.txt": "--dxc\n-HV\n2018\n"})
        self.assertEqual(
            self.problems("gl/a.frag", "#version 460\nuniform float a;\nout float b;\nvoid main() { b = a; }\n"), []
        )
        old = "#if __HLSL_VERSION != 2018\n#error\n#endif\n"
        self.assertEqual(self.problems("dx/a.hlsl", old), [])
        self.assertEqual(self.problems("a.hlsl", old), ["#error"])

    def test_bad_flags_are_named_and_the_shader_is_still_checked(self):
        self.write({"a/compile_flags.txt": "--nonsense\n", "b/compile_commands.json": "[{"})
        self.database({"file": "c.frag", "command": "glslc --nonsense c.frag"})
        for name, words in ("a/a.frag", "--nonsense"), ("b/b.frag", "line 1"), ("c.frag", "--nonsense"):
            problem, error = self.diagnostics(name, NEEDS_LIGHTS)
            self.assertIn(words, problem["message"])
            self.assertIn("LIGHTS", error["message"])

    def test_with_none_the_name_and_the_text_decide(self):
        for name, text in {
            "a.vert": "#version 450\nvoid main() { gl_Position = vec4(gl_VertexIndex); }\n",
            "b.glsl": "#version 450\nlayout(local_size_x = 8) in;\nshared int a;\nvoid main() { barrier(); }\n",
            "c.glsl": "#version 450\n#pragma shader_stage(vertex)\nvoid main() { gl_PointSize = 1; }\n",
            "d.frag": "#version 330\nuniform vec4 tint;\nout vec4 color;\nvoid main() { color = tint; }\n",
            "e.frag": "float4 main() : SV_Target { return ddx(1.0); }\n",
            "f.hlsl": "groupshared int a;\n[numthreads(8, 1, 1)] void main() { a = 1; GroupMemoryBarrier(); }\n",
            "g.hlsl": "float4 vs(uint i : SV_VertexID) : SV_Position { return i; }\nfloat4 ps() : SV_Target { discard; return 1; }\n",
            "h.hlsl": "template <typename T> T twice(T a) { return a + a; }\nint f() { return twice(1); }\n",
            "i.hlsl": "",
            "j.frag": "",
        }.items():
            with self.subTest(name):
                self.assertEqual(self.diagnostics(name, text), [])

    def test_with_none_every_hlsl_function_is_checked(self):
        self.assertEqual(
            self.problems("a.hlsl", "void unused() { wrong = 1; }\nvoid other() { worse = 1; }\n"), ["wrong", "worse"]
        )

    def test_a_stage_in_an_hlsl_name_has_its_interface_checked(self):
        self.assertEqual(
            len(self.problems("blurPS.hlsl", "float4 main(uint3 id : SV_GroupID) : SV_Target { return id.x; }\n")), 1
        )


class Headers(Workspace):
    def test_are_checked_through_an_includer(self):
        self.write(
            {
                "a.frag": GLSL + 'const float scale = 2;\n#include "lib/outer.glsl"\nvoid main() { own = 1; }\n',
                "lib/outer.glsl": '#include "inner.glsl"\n',
                "lib/inner.glsl": "",
            }
        )
        self.assertEqual(
            self.problems("lib/inner.glsl", "float f() { return scale * gl_FragCoord.x * wrong; }\n"), ["wrong"]
        )

    def test_take_the_flags_of_an_includer_that_really_includes_them(self):
        guarded = '#ifdef WANTED\n#include "h.hlsli"\n#endif\n[numthreads(1, 1, 1)] void main() {}\n'
        entries = [
            {"directory": str(self.folder), "file": name, "command": f"dxc -spirv -T cs_6_0 -Iinc {flags} {name}"}
            for name, flags in (("a.hlsl", ""), ("b.hlsl", "-DWANTED=3"))
        ]
        self.write(
            {"a.hlsl": guarded, "b.hlsl": guarded, "inc/h.hlsli": "", "compile_commands.json": json.dumps(entries)}
        )
        self.assertEqual(self.problems("inc/h.hlsli", "static int a[WANTED];\n"), [])

    def test_are_checked_alone_with_no_includer(self):
        self.assertEqual(self.problems("h.glsl", "uint f(vec3 a) { return uint(a.x) + wrong; }\n"), ["wrong"])
        self.assertEqual(self.problems("h.hlsli", "uint f(float3 a) { return a.x + wrong; }\n"), ["wrong"])

    def test_follow_their_includer(self):
        self.assertEqual(self.problems("h.glsl", "float f() { return scale; }\n"), ["scale"])
        including = GLSL + 'float scale;\n#include "h.glsl"\nvoid main() {}\n'
        self.assertEqual(self.rechecked("h.glsl", lambda: self.edit("a.frag", including)), [])
        self.assertEqual(self.rechecked("h.glsl", lambda: self.edit("a.frag", GLSL + "void main() {}\n")), ["scale"])
