"""DXC's flags for warnings, messages and preprocessing, and its response files."""

from harness import HLSL, Scratch

IGNORED = "cbuffer C { float k = 2; };\n"


class DxcScratch(Scratch):
    def dxc(self, flags, status=0, text=None):
        if text is not None:
            self.write({"m.hlsl": text})
        return self.shc(f"--dxc -spirv -T ps_6_0 m.hlsl {flags}", status)


class Arguments(DxcScratch):
    def setUp(self):
        super().setUp()
        self.write({"m.hlsl": '#include "x.h"\n' + HLSL.replace("0.5", "A + B"), "my dir/x.h": "#define B 2\n"})
        self.dxc("-D A=1 -I 'my dir' -Fo plain.spv")

    def test_a_flag_and_its_value_in_one_argument(self):
        self.shc(["--dxc", "-spirv", "-T ps_6_0", "-D A=1", "-I my dir", "-E main", "-Fo out.spv", "m.hlsl"])
        self.assertEqual(self.bytes_of("out.spv"), self.bytes_of("plain.spv"))

    def test_response_files(self):
        self.write({"a.rsp": '\ufeff# flags\r\n-D "A=1"\r\n@b.rsp\r\n', "b.rsp": '-I ".\\my dir" -Fo out.spv'})
        self.dxc("@a.rsp")
        self.assertEqual(self.bytes_of("out.spv"), self.bytes_of("plain.spv"))

    def test_faulty_response_files(self):
        self.write({"loop": "@loop", "open": '-D "A', "wide": "-Zi".encode("utf-16")})
        for name, cause in ("loop", "nested deeper"), ("open", "never closed"), ("wide", "UTF-16"), ("none", "cannot read none"):
            self.assertIn(cause, self.dxc(f"@{name}", 1).err)

    def test_flags_for_dxil_change_nothing(self):
        self.dxc("-D A=1 -I 'my dir' -Fo out.spv -Zs -validator-version 1.8 -encoding utf8 -enable-payload-qualifiers "
                 "-opt-select a b -fdiagnostics-color -ftime-trace=x -fspv-max-id 0x3FFFFF")
        self.assertEqual(self.bytes_of("out.spv"), self.bytes_of("plain.spv"))
        self.assertIn("DXIL", self.dxc("-Fd x.pdb", 1).err)

    def test_the_greatest_id(self):
        self.assertIn("-fspv-max-id", self.dxc("-D A=1 -I 'my dir' -fspv-max-id 3", 1).err)

    def test_preprocessing_names_its_outputs_after_the_input(self):
        listed = self.dxc("-P -MD -H -D A=1 -I 'my dir'").out
        self.assertEqual(listed, "; Opening file [my dir/x.h], stack top [0]\n")
        self.assertIn("return 1 + 2", self.text_of("m.i"))
        self.assertEqual(self.text_of("m.d"), "m.hlsl: m.hlsl my\\ dir/x.h\n")
        self.dxc("-Po other.txt -D A=1 -I 'my dir'")
        self.assertEqual(self.text_of("other.txt"), self.text_of("m.i"))
        self.shc("--dxc -spirv -T ps_6_0 m.i -Fo out.spv")
        self.assertEqual(self.bytes_of("out.spv"), self.bytes_of("plain.spv"))


class Warnings(DxcScratch):
    def test_levels(self):
        self.assertRegex(self.dxc("", 0, IGNORED + HLSL).err, r"warning: .* \[-Wvk-ignored-features\]\n")
        for flags in "-WX", "-Werror", "-Werror=vk-ignored-features", "-Wno-vk-ignored-features -Wvk-ignored-features -WX":
            self.assertIn("error: ", self.dxc(flags, 1).err)
        for flags in "-WX -Wno-error=vk-ignored-features", "-Werror -Wno-error", "-Wno-conversion":
            self.assertIn("warning: ", self.dxc(flags).err)
        for flags in "-WX -Wno-vk-ignored-features", "-Wno-everything", "-no-warnings -WX":
            self.assertEqual(self.dxc(flags).err, "")

    def test_pragmas_hold_from_push_to_pop(self):
        text = ('#pragma dxc diagnostic push\n#pragma dxc diagnostic ignored "-Wvk-ignored-features"\n' + IGNORED +
                "#pragma dxc diagnostic pop\ncbuffer D { float j = 2; };\n" + HLSL)
        self.assertRegex(self.dxc("-WX", 1, text).err, r"\Am.hlsl:5:\d+: error: .*\n1 error generated")

    def test_what_dxc_passes_in_silence_needs_asking_for(self):
        self.assertEqual(self.dxc("-WX", 0, "static const float zero;\n" + HLSL).err, "")
        self.assertIn("no initializer", self.dxc("-Wshc").err)


class Messages(DxcScratch):
    def test_file_form_and_limit(self):
        said = self.dxc("-Fe log.txt -ferror-limit=1 -fdiagnostics-format=msvc", 1, HLSL.replace("return", "a; b; return"))
        self.assertEqual(said.err, "")
        self.assertRegex(self.text_of("log.txt"), r"\Am.hlsl\(1,29\): error: 'a' (.*\n)+1 error generated.\n\Z")
        self.assertNotIn("'b'", self.text_of("log.txt"))
        self.dxc("-Fe log.txt", 0, HLSL)
        self.assertEqual(self.text_of("log.txt"), "")

    def test_line_directives_may_be_ignored(self):
        self.assertIn("other.h:40:", self.dxc("", 1, '# 40 "other.h" 1 3\nfault;\n').err)
        self.assertIn("m.hlsl:2:", self.dxc("-ignore-line-directives", 1).err)


class Modules(DxcScratch):
    def test_debug_parts(self):
        self.write({"m.hlsl": HLSL})
        for kind, parts in ("file", (True, False, False)), ("source", (True, True, False)), ("line", (True, True, True)):
            text = self.dxc(f"-O0 -Zi -fspv-debug={kind}").out
            self.assertEqual(('OpString "m.hlsl"' in text, "return 0.5" in text, "OpLine" in text), parts, kind)

    def test_denormals(self):
        self.assertIn("DenormFlushToZero 32", self.dxc("-denorm ftz", 0, HLSL).out)
        self.assertIn("DenormPreserve 32", self.dxc("-denorm preserve").out)
        self.assertNotIn("Denorm", self.dxc("-denorm any").out)

    def test_legacy_expansion_expands_before_pasting(self):
        self.write({"m.hlsl": "#define A x\n#define JOIN(a, b) a##b\nJOIN(A, 1)\n"})
        self.assertEqual(self.dxc("-P -Fi -").out.split(), ["A1"])
        self.assertEqual(self.dxc("-P -Fi - -flegacy-macro-expansion").out.split(), ["x1"])

    def test_no_legalization(self):
        self.assertIn("OpFunctionCall", self.dxc("-fcgl", 0, HLSL).out)
