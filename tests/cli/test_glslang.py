"""glslang's command line: streams, statuses and output files."""

import os
import resource
import signal
import sys

from harness import GLSL, HLSL, MAGIC, SHC, SOURCE, Scratch, including


class Streams(Scratch):
    def test_a_good_compile_prints_its_name_and_nothing_on_stderr(self):
        done = self.shc("-V a.frag")
        self.assertEqual((done.out, done.err), ("a.frag\n", ""))
        self.assertEqual(self.bytes_of("frag.spv")[:4], MAGIC)
        self.assertEqual(self.shc("-V --quiet a.frag").out, "")
        self.assertEqual(self.shc("a.frag").out, "")

    def test_name_tree_and_listing_come_in_order(self):
        self.assertRegex(
            self.shc("-V -i -H a.frag").out,
            r"(?s)\Aa.frag\nShader version: 450\n.*\)\n\n\nLinked fragment stage:\n\n\nShader version.*\)\n\n// Module",
        )

    def test_errors_go_to_stderr_only_when_making_spirv(self):
        self.assertIn("ERROR: bad.frag:4: 'shaed' : ", self.shc("-V bad.frag", 2).err)
        self.assertIn("ERROR: bad.frag:4: 'shaed' : ", self.shc("bad.frag", 2).out)
        self.assertEqual(self.shc("-V -s bad.frag", 2).err, "")

    def test_later_errors_need_a_flag(self):
        self.assertNotIn("other", self.shc("-V bad.frag", 2).err)
        self.assertIn(f"{self.folder}/bad.frag:5:3: 'other'", self.shc("-V -C --error-column --absolute-path bad.frag", 2).err)

    def test_an_extension_that_the_target_is_too_old_for_is_a_warning(self):
        self.write({"model.comp": "#version 450\n#pragma use_vulkan_memory_model\nvoid main() {}\n"})
        self.assertIn("'SPV_KHR_vulkan_memory_model' : it needs a target with SPIR-V 1.3", self.shc("-V model.comp").err)
        self.assertEqual(self.shc("--target-env vulkan1.1 model.comp").err, "")

    def test_statuses(self):
        self.write({"empty.frag": "#version 450\n", "a.txt": GLSL})
        self.assertIn("Linking fragment stage", self.shc("-V empty.frag", 3).err)
        for flags, words in {
            "-V missing.frag": "cannot read missing.frag",
            "-V": "no input files",
            "-V a.txt": "does not tell the stage",
            "-o x a.frag": "-V",
            "-V -G a.frag": "both Vulkan and OpenGL",
            "-V a.frag -o": "expected <file>",
            "-V --stb x a.frag": "expected a number",
            "-V --target-env vulkan9 a.frag": "unknown target",
            "-V --glsl-version 455 a.frag": "not a GLSL version",
            "-V --depflie d a.frag": "did you mean '--depfile'",
            "-D h.frag": "HLSL needs -V",
        }.items():
            self.assertIn(words, self.shc(flags, 1).err)

    def test_help_and_the_manual_come_from_one_table(self):
        self.assertIn("--shift-ubo-binding", self.shc("--help").out)
        self.assertIn(r"\-\-shift\-ubo\-binding", self.shc("--manual").out)
        self.assertRegex(self.shc("--version").out, r"\Ashc \d+\.\d+\.\d+")
        self.assertRegex(self.shc("--dump-builtin-symbols a.frag").out, r"(?ms)^gl_FragCoord$.*^textureLod$")

    def test_the_documented_extensions_are_the_compilers(self):
        names = [line.split()[0] for line in self.shc("--list-extensions").out.splitlines()]
        page = (SOURCE / "docs/glsl.md").read_text()
        self.assertEqual([name for name in names if f"`{name}`" not in page], [], "run ./dev docs")


class Sources(Scratch):
    def test_no_version_means_hlsl_and_a_failure_says_so(self):
        self.assertIn('"@main("', self.shc("-S frag -e main -H h.frag").out)
        self.write({"old.frag": "varying vec4 c;\nvoid main() { gl_FragColor = c; }\n"})
        self.assertIn("compiled as HLSL", self.shc("-V old.frag", 2).err)
        self.assertNotIn("compiled as HLSL", self.shc("-V -D old.frag", 2).err)

    def test_files_as_people_save_them(self):
        for source, name in (GLSL, "B.FRAG"), (HLSL, "B.Frag.HLSL"):
            self.write({"clean.frag": source, name: "\ufeff" + source.replace("\n", "\r\n")})
            self.assertEqual(self.shc(f"-V {name} -o -").stdout, self.shc("-V clean.frag -o -").stdout)

    def test_stdin(self):
        self.assertEqual(self.shc("-V --stdin -S frag -o -", input=GLSL.encode()).stdout, self.shc("-V a.frag -o -").stdout)

    def test_includes_are_sought_beside_the_includer_and_then_in_order(self):
        self.write({"s/m.frag": including("x.h"), "s/x.h": "#include <y.h>\n", "one/y.h": "int one;\n", "two/y.h": "int two;\n"})
        self.assertIn("int two", self.shc("-E -Itwo -Ione s/m.frag").out)
        self.shc("-Itwo s/m.frag")

    def test_two_spellings_of_a_path_are_one_file(self):
        self.write({"m.frag": '#include "l/x.h"\n#include "l/../l/./x.h"\n' + HLSL, "l/x.h": "#pragma once\nstruct S {};\n"})
        self.shc("-V m.frag --depfile d")
        self.assertEqual(self.text_of("d"), "frag.spv: m.frag ./l/x.h\n")

    def test_macros_and_preamble(self):
        self.write({"m.frag": "#version 450\nint a = A + B + C;\n"})
        self.assertIn("1 + B + 3", self.shc("-E -DA=1 --D B=2 -UB '-P#define C 3' m.frag").out)

    def test_a_conf_file_sets_limits(self):
        self.write({"m.comp": "#version 450\nlayout(local_size_x = 2000) in;\n", "x.conf": "Nonsense 3"})
        self.write({"big.conf": self.shc("-c").out.replace("MaxComputeWorkGroupSizeX 1024", "MaxComputeWorkGroupSizeX 2048")})
        self.shc("m.comp", 2)
        self.shc("m.comp big.conf")
        self.assertIn("Nonsense", self.shc("m.comp x.conf", 1).err)


class Outputs(Scratch):
    def test_a_failure_leaves_the_earlier_output(self):
        def limit_file_size():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        self.write({"out/x.spv": "earlier"})
        self.shc("-V bad.frag -o out/x.spv", 2)
        no_profile = os.environ | {"GCOV_PREFIX": str(self.folder / "profile")}
        self.assertIn("cannot write", self.shc("-V a.frag -o out/x.spv", 3, preexec_fn=limit_file_size, env=no_profile).err)
        self.assertEqual((os.listdir(self.folder / "out"), self.text_of("out/x.spv")), (["x.spv"], "earlier"))

    def test_devices_and_links_are_written_through(self):
        self.shc("-V a.frag -o /dev/null")
        self.assertFalse(os.path.isfile("/dev/null"))
        self.write({"real.spv": ""})
        (self.folder / "link.spv").symlink_to("real.spv")
        self.shc("-V a.frag -o link.spv")
        self.assertEqual(self.bytes_of("real.spv")[:4], MAGIC)

    def test_a_c_header_holds_the_words(self):
        self.shc("-V a.frag --vn shader -o a.h")
        self.write({"m.c": '#include <stdint.h>\n#include <stdio.h>\n#include "a.h"\nint main(void) { return !fwrite(shader, sizeof shader, 1, stdout); }\n'})
        self.call(["cc", "m.c"])
        self.assertEqual(self.call(["./a.out"]).stdout, self.shc("-V a.frag -o -").stdout)
        self.assertIn("\t0x07230203,0x00010000,", self.shc("-V -x a.frag -o -").out)
        self.assertIn("cannot name an array", self.shc("-V a.frag --vn 'x[]={0};int y' -o a.h", 3).err)

    def test_make_reads_odd_names_from_a_depfile(self):
        self.write({"m.frag": including("a b#$c.h"), "a b#$c.h": "", "Makefile": "m.spv: ; @echo stale\n-include m.d\n"})
        self.shc("-V m.frag -o m.spv --depfile m.d")
        self.assertNotIn("stale", self.call(["make"]).out)
        os.utime(self.folder / "a b#$c.h", (0, (self.folder / "m.spv").stat().st_mtime + 5))
        self.assertIn("stale", self.call(["make"]).out)
        self.write({"x\ny.frag": GLSL})
        self.assertIn("cannot name", self.shc(["-V", "x\ny.frag", "--depfile", "x.d"], 3).err)

    def test_output_does_not_depend_on_the_folder(self):
        self.assertNotIn(bytes(self.folder), self.shc("-V -gVS a.frag -o -").stdout)
        self.assertNotIn(b"color", self.shc("-V -g0 a.frag -o -").stdout)

    def test_the_assembly_is_spirv_diss(self):
        self.need("spirv-dis")
        self.write({"m.frag": GLSL.replace("vec4(0.5)", "vec4(-1e-40, 1.0 / 0.0, float(int(gl_FragCoord.x) * -3), 0.1)")})
        for path in "m.frag", SOURCE / "docs/examples/hlsl.frag", SOURCE / "docs/examples/glsl.frag":
            ours = self.shc(["-V", "--quiet", "--spirv-dis", str(path)]).out
            self.assertEqual(ours, self.call(["spirv-dis", "frag.spv"]).out)


class Tools(Scratch):
    def test_optimizing_needs_no_other_program(self):
        self.assertIn("FunctionCall", self.shc("-H h.frag").out)
        for flag in "-O", "-Os":
            self.assertNotIn("FunctionCall", self.shc(f"-H {flag} h.frag", env=os.environ | {"PATH": ""}).out)

    def test_validating_and_a_list_of_passes_run_spirv_tools(self):
        self.need("spirv-opt", "spirv-val")
        self.shc("-V -O --spirv-val h.frag")
        self.write({"p.hlsl": HLSL})
        self.shc("--dxc -spirv -T ps_6_0 -Oconfig=--strip-debug,--compact-ids p.hlsl -Fo p.spv")
        self.assertEqual((self.folder / "p.spv").read_bytes().count(b"main"), 1)

    def test_a_missing_tool_is_named_with_its_package(self):
        nowhere = os.environ | {"PATH": str(self.folder)}
        self.assertIn("spirv-tools", self.shc("-V --spirv-val a.frag", 3, env=nowhere).err)
        self.assertFalse((self.folder / "frag.spv").exists())

    def test_the_comparison_script_reports_what_differs(self):
        other = f'#!/bin/sh\n[ "$1" = --version ] && exit\nexec "{SHC}" -DOTHER "$@"\n'
        self.write({"other": other, "t/same.frag": GLSL, "t/unlike.frag.hlsl": "#ifdef OTHER\nTexture2D t;\n#endif\n" + HLSL})
        (self.folder / "other").chmod(0o755)
        done = self.call([sys.executable, SOURCE / "driver/shc-compare", "t", "--shc", SHC, "--glslang", "./other"], 1)
        self.assertIn("unlike.frag.hlsl: different", done.out)
        self.assertIn("1 the same, 1 different", done.out)
