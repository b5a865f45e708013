"""--batch, and the manual's Ninja rules."""

import json
import os
import pty
import re
import subprocess

from harness import GLSL, HLSL, MAGIC, SHC, SOURCE, Scratch, including


class Lists(Scratch):
    def test_each_command_gives_what_it_would_alone(self):
        self.write({"g.frag": including("x.h").replace("0.5", "N * X"), "s.hlsl": '#include "x.h"\n' + HLSL.replace("0.5", "N * X"),
                    "x.h": "#ifndef X\n#define X /* two */ 2.0\n#endif\n"})
        forms = ["-V -g g.frag -DN={0} -o {1}", "--glslc g.frag -DN={0} -o {1}", "--dxc -spirv -T ps_6_0 s.hlsl -DN={0} -Fo {1}"]
        commands = [forms[n % 3].format(n, f"{n}.spv") for n in range(24)]
        alone = []
        for n, command in enumerate(commands):
            self.shc(command)
            alone.append(self.bytes_of(f"{n}.spv"))
        self.write({"list": "\n".join(commands)})
        for threads in "-j1", "-j 4", "":
            self.write({f"{n}.spv": "" for n in range(24)})
            self.assertEqual(self.shc(f"--batch list {threads}").err, "")
            self.assertEqual([self.bytes_of(f"{n}.spv") for n in range(24)], alone)

    def test_messages_are_in_order_and_a_failure_stops_nothing(self):
        self.write({f"{n}.frag": GLSL + "void f();\n" * (3000 * (n % 2 == 0)) + f"int a = name{n};\n" for n in range(8)})
        self.write({"list": "".join(f"-V {n}.frag\n" for n in range(8)) + "-V a.frag -o last.spv\n--no-such-flag\n"})
        done = self.shc("--batch list -j4", 2)
        self.assertEqual(re.findall(r"'name(\d)' :", done.err), list("01234567"))
        self.assertEqual(re.findall(r"list:(\d+): note", done.err), [*"12345678", "10"])
        self.assertEqual(done.out.split(), [f"{n}.frag" for n in range(8)] + ["a.frag"])
        self.assertEqual(self.bytes_of("last.spv")[:4], MAGIC)

    def test_programs_quotes_comments_and_line_ends(self):
        self.write({"list": "\ufeff# all\r\n\r\n/usr/bin/glslc a.frag -o 'a b.spv' # one\r\n-spirv -T ps_6_0 h.frag -Fo c\\ d.spv\r\n"
                            'shc -V a.frag -o "e\\"f.spv"'})
        self.shc("--dxc --batch list")
        for name in "a b.spv", "c d.spv", 'e"f.spv':
            self.assertEqual(self.bytes_of(name)[:4], MAGIC)

    def test_a_list_on_standard_input(self):
        self.assertIn("cannot read standard input", self.shc("--batch -", 1, input=b"-V --stdin -S frag\n-V a.frag\n").err)
        self.assertEqual(self.bytes_of("frag.spv")[:4], MAGIC)

    def test_faults(self):
        self.write({"open": "-V a.frag\n-V 'a.frag\n", "wide": "-V".encode("utf-16"), "nested": "--batch nested\n"})
        for flags, cause in (("open", "open:2: a quote"), ("wide", "UTF-16"), ("nested", "not for one command"), ("none", "cannot read"),
                             ("open -j0", "-j: expected"), ("open -V", "no flag but -j"), ("", "expected <file>")):
            self.assertIn(cause, self.shc(f"--batch {flags}", 1).err)
        self.assertFalse((self.folder / "frag.spv").exists())

    def test_a_terminal_shows_progress(self):
        self.write({"list": "--glslc a.frag\n" * 2})
        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, terminal)
        subprocess.run([SHC, "--batch", "list", "-j1"], cwd=self.folder, stderr=terminal, check=True)
        os.write(terminal, b"end")
        shown = b""
        while not shown.endswith(b"end"):
            shown += os.read(reader, 1000)
        self.assertEqual(shown, b"\r[1/2]\r[2/2]\r\033[Kend")


class Databases(Scratch):
    def test_commands_run_in_their_directories(self):
        self.write({"d/m.frag": including("x.h"), "d/i/x.h": "", "d/r": "-T ps_6_0 ../h.frag -Fo h.spv", "b/keep": ""})
        self.write({"b/compile_commands.json": json.dumps([
            {"directory": str(self.folder / "d"), "arguments": ["glslc", "-Ii", "-MD", "m.frag", "-o", "\u00e9\U0001f600.spv"], "file": "m.frag"},
            {"extra": {"a": [1, "]", None]}, "command": "dxc -spirv '@r'", "directory": "../d"},
            {"directory": "/", "command": "cc -c main.c"},
        ], indent=1)})
        self.shc("--batch b/compile_commands.json")
        self.assertEqual(self.text_of("d/\u00e9\U0001f600.spv.d"), "\u00e9\U0001f600.spv: m.frag i/x.h\n")
        self.assertEqual(self.bytes_of("d/h.spv")[:4], MAGIC)

    def test_a_file_that_is_cut_short_anywhere_is_an_error(self):
        text = '[{"file": "a", "n": [1],\n"arguments": ["shc", "\\u0041\\n"]}]'
        for length in range(len(text)):
            self.write({"c.json": text[:length]})
            self.assertRegex(self.shc("--batch c.json", 1).err, r"c.json:[12]: expected ")


class Ninja(Scratch):
    def test_the_manuals_rules(self):
        self.need("ninja")
        rules = re.search(r"```ninja\n(.*?)```", (SOURCE / "docs/builds.md").read_text(), re.S)[1]
        self.write({"build.ninja": rules.replace("= shc", f"= {SHC}"), "lit.frag": GLSL, "sky.hlsl": '#include "x.h"\n', "x.h": HLSL})
        self.call(["ninja"])
        self.assertIn("no work", self.call(["ninja"]).out)
        self.assertIn("x.h", self.call(["ninja", "-t", "deps", "sky.spv"]).out)
        self.write({"c.json": self.call(["ninja", "-t", "compdb", "glsl", "hlsl"]).out, "sky.spv": ""})
        self.shc("--batch c.json")
        self.assertEqual(self.bytes_of("sky.spv")[:4], MAGIC)
