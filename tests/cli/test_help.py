"""--help and the man page."""

import re

from harness import HLSL, Scratch


class Help(Scratch):
    def test_flags_are_in_short_groups_with_the_common_ones_first(self):
        for flags, common in ("--help", "-V"), ("--glslc --help", "-c"), ("--dxc -help", "-spirv"):
            text = self.shc(flags).out
            groups = re.split(r"^(\S.*):\n", text, flags=re.M)[1:]
            self.assertEqual((groups[0], groups[1].split()[0].split("[")[0]), ("Common options", common))
            self.assertGreater(len(groups), 12)
            self.assertLessEqual(max(map(len, text.splitlines())), 100)

    def test_the_man_pages_examples_run(self):
        self.write({"lit.frag": self.text_of("a.frag"), "lit.hlsl": HLSL.replace("main", "shade"), "shaders.txt": "-V a.frag\n"})
        examples = re.findall(r"^\.EX\n\\&shc (.*)\n\.EE$", self.shc("--manual").out, re.M)
        self.assertGreater(len(examples), 5)
        for example in examples:
            self.assertEqual(self.shc(example.replace("\\-", "-")).err, "")
