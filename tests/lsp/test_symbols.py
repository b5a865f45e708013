"""The outline and semantic tokens."""

from client import index_of
from workspace import GLSL, Workspace


class Symbols(Workspace):
    def outline(self, name, text):
        def show(symbols):
            for each in symbols:
                self.assertIn(self.covered(name, each["selectionRange"]), self.covered(name, each["range"]))
            return " ".join(
                f"{each['name']}:{each['kind']}" + (f"({show(each['children'])})" if each["children"] else "")
                for each in symbols
            )

        return show(self.ask("documentSymbol", name, text))

    def tokens(self, name, text):
        legend = self.server["capabilities"]["semanticTokensProvider"]["legend"]
        data, line, character, shown = self.ask("semanticTokens/full", name, text)["data"], 0, 0, []
        for lines, characters, length, kind, modifiers in zip(*[iter(data)] * 5):
            line, character = line + lines, characters + (0 if lines else character)
            start, end = (index_of(text, {"line": line, "character": character + extra}) for extra in (0, length))
            words = [word for bit, word in enumerate(legend["tokenModifiers"]) if modifiers >> bit & 1]
            shown.append(":".join([text[start:end], legend["tokenTypes"][kind], *words]))
        return shown

    def test_glsl_outline(self):
        self.write({"h.glsl": "float included;\n"})
        text = (
            GLSL
            + '#include "h.glsl"\n#define N 2\nuniform Block { float a, b; } block;\nconst int C = 1;\nvoid main() { float local; }\n'
        )
        self.assertEqual(self.outline("a.frag", text), "N:14 Block:11(a:8 b:8) block:13 C:14 main:12")

    def test_hlsl_outline(self):
        text = (
            "namespace N { struct S { int a; void f() {} }; enum E { X }; }\ncbuffer C { float t; };\ntypedef int I;\n"
            "#define MAKE static int made;\nMAKE\ntemplate <typename T> T g(T a) { return a; }\n"
        )
        self.assertEqual(
            self.outline("a.hlsl", text), "N:3(S:23(a:8 f:6) E:10(X:22)) C:11(t:8) I:5 MAKE:14 made:13 g:12"
        )

    def test_outline_of_a_half_typed_file(self):
        self.assertEqual(
            self.outline("a.hlsl", "void f() { int a = ; }\nstruct S { int b }; \nvoid g() { if (max("),
            "f:12 S:23(b:8) g:12",
        )

    def test_an_unclosed_function_ends_at_a_real_position(self):
        first, _ = self.ask("documentSymbol", "a.hlsl", "void f() {\r\n  if (true) {\r\n}\r\n\r\nvoid g() {}\r\n")
        self.assertEqual(first["range"]["end"], {"line": 3, "character": 0})

    def test_tokens(self):
        text = "#define N 2\r\nstruct S { float a; };\r\nstatic const int C = N;\r\nfloat f(S s) { /* 😀 */ return sin(s.a) * C; }\r\n"
        self.assertEqual(
            self.tokens("a.hlsl", text),
            [
                "N:macro:declaration",
                "S:struct:declaration",
                "a:property:declaration",
                "C:variable:declaration:readonly",
                "N:macro",
                "f:function:declaration",
                "S:struct",
                "s:parameter:declaration",
                "sin:function:defaultLibrary",
                "s:parameter",
                "a:property",
                "C:variable:readonly",
            ],
        )

    def test_inactive_regions_are_comments(self):
        text = "#if 0\r\nint a; // é\r\n#if 1\r\n\r\n#endif\r\n  #else\r\nstatic int b;\r\n#endif\r\n#ifdef NO\r\nnever closed"
        self.assertEqual(
            self.tokens("a.hlsl", text),
            [
                "int a; // é:comment",
                "#if 1:comment",
                "#endif:comment",
                "b:variable:declaration",
                "never closed:comment",
            ],
        )

    def test_a_header_that_is_included_twice_is_not_dimmed(self):
        self.write({"a.frag": GLSL + '#include "h.glsl"\n#include "h.glsl"\nvoid main() {}\n', "h.glsl": ""})
        self.assertIn("a:variable:declaration", self.tokens("h.glsl", "#if !defined(H)\n#define H\nfloat a;\n#endif\n"))


class PlainClient(Workspace):
    capabilities = {"textDocument": {"hover": {"contentFormat": ["plaintext"]}}}

    def test_gets_a_flat_outline(self):
        found = self.ask("documentSymbol", "a.hlsl", "struct S { int a; };")
        self.assertEqual(
            [(each["name"], each.get("containerName"), self.place(each["location"])) for each in found],
            [("S", None, "a.hlsl:1:struct S { int a; }"), ("a", "S", "a.hlsl:1:int a;")],
        )

    def test_gets_plain_text(self):
        self.assertEqual(
            self.ask("hover", "a.hlsl", "static int $a; // *one*")["contents"],
            {"kind": "plaintext", "value": "static int a\n\n*one*"},
        )

    def test_gets_parameters_as_text(self):
        (signature,) = self.ask("signatureHelp", "a.hlsl", "void f(int a, int b) { f($")["signatures"]
        self.assertEqual(signature["parameters"], [{"label": "int a"}, {"label": "int b"}])
