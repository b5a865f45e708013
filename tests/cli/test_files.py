"""Links, modes and long names, among the files that are read and written."""

import os

from harness import GLSL, HLSL, MAGIC, Scratch, including


class Includes(Scratch):
    def test_a_parent_is_that_of_the_links_target(self):
        self.write({"m.frag": including("x.h") + '#include "link/../x.h"\nint sum = near + far;\n',
                    "x.h": "const int near = 1;\n", "away/x.h": "const int far = 2;\n", "away/in/keep": ""})
        os.symlink("away/in", self.folder / "link")
        self.shc("-V m.frag")

    def test_once_holds_by_any_path(self):
        paths = ["d/x.h", "./d/../d/x.h", "alias.h", "hard.h", f"{self.folder}/d/x.h"]
        self.write({"m.hlsl": "".join(f'#include "{path}"\n' for path in paths) + HLSL, "d/x.h": "#pragma once\nstruct S { int a; };\n"})
        os.symlink("d/x.h", self.folder / "alias.h")
        os.link(self.folder / "d/x.h", self.folder / "hard.h")
        self.shc("--dxc -spirv -T ps_6_0 m.hlsl")

    def test_a_linked_header_includes_from_its_own_folder(self):
        self.write({"m.frag": including("a/x.h") + '#include "b/x.h"\nint sum = a + b;\n', "a/x.h": '#include "y.h"\n',
                    "a/y.h": "const int a = 1;\n", "b/y.h": "const int b = 2;\n"})
        os.symlink("../a/x.h", self.folder / "b/x.h")
        self.shc("-V m.frag")

    def test_blanks_after_a_backslash_are_named_in_glsl(self):
        self.write({"m.frag": GLSL + "#define X \\ \n"})
        self.assertIn("blanks follow the backslash", self.shc("-V m.frag", 2).err)


class Outputs(Scratch):
    def test_the_mode_is_kept(self):
        self.write({"a.spv": ""})
        (self.folder / "a.spv").chmod(0o640)
        self.shc("-V a.frag -o a.spv")
        self.assertEqual((self.folder / "a.spv").stat().st_mode & 0o777, 0o640)

    def test_a_replaced_file_leaves_nothing_behind(self):
        self.write({"out/a.spv": "earlier"})
        with open(self.folder / "out/a.spv") as earlier:
            self.shc("-V a.frag -o out/a.spv")
            self.assertEqual(earlier.read(), "earlier")
        self.assertEqual((os.listdir(self.folder / "out"), self.bytes_of("out/a.spv")[:4]), (["a.spv"], MAGIC))

    def test_a_dangling_link_is_followed(self):
        (self.folder / "d").mkdir()
        os.symlink("second", self.folder / "d/first")
        os.symlink("../real.spv", self.folder / "d/second")
        self.shc("-V a.frag -o d/first")
        self.assertTrue((self.folder / "d/first").is_symlink())
        self.assertEqual(self.bytes_of("real.spv")[:4], MAGIC)

    def test_a_loop_of_links_is_an_error(self):
        os.symlink("loop", self.folder / "loop")
        self.assertIn("cannot write loop", self.shc("-V a.frag -o loop", 3).err)

    def test_the_longest_name(self):
        self.shc(f"-V a.frag -o {'n' * 255}")
        self.assertEqual(self.bytes_of("n" * 255)[:4], MAGIC)
