"""A real client: Neovim, headless, with the lines that the manual gives."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from workspace import GLSL, SHC

HERE = Path(__file__).resolve().parent
FILES = {
    "h.glsl": "layout(set = 1, binding = 2) uniform Look { float gain; vec4 tint; };\r\nvec4 shade(vec4 a) { return a * gain; }\r\n",
    "a.frag": GLSL
    + '#include "h.glsl"\nlayout(location = 0) out vec4 color;\nvoid main() { /* 😀 é */ color = shaed(tint); }\n',
    "b.hlsl": "struct V { float4 position : SV_Position; float weight : W; };\r\nfloat4 main(V v) : SV_Target {\r\n  return 0;\r\n}\r\n",
}


@unittest.skipUnless(shutil.which("nvim") or os.environ.get("CI"), "Neovim is not installed")
class Neovim(unittest.TestCase):
    def test_a_session_in_each_language(self):
        folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, folder)
        setup = re.search(r"```lua\n(.*?)```", (HERE.parents[1] / "docs/editors.md").read_text(), re.DOTALL)[1]
        for name, text in {**FILES, "init.lua": setup}.items():
            (folder / name).write_bytes(text.encode())
        homes = {f"XDG_{kind}_HOME": str(folder / ".home") for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
        environment = {**os.environ, **homes, "PATH": f"{Path(SHC).parent}{os.pathsep}{os.environ['PATH']}"}
        command = ["nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "-S", str(HERE / "neovim.lua")]
        subprocess.run(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=300, check=True
        )

        found = json.loads((folder / "found.json").read_text())
        self.assertIsNone(found.get("problem"))
        self.assertEqual(found["underlined"], "shaed")
        self.assertIn("set 1, binding 2, offset 16, size 16 (in `Look`)", found["hover"])
        self.assertEqual(found["renamed"][-1], "void main() { /* 😀 é */ color = brighten(tint); }")
        self.assertEqual(found["definition"], [2, "brighten"])
        self.assertEqual((folder / "h.glsl").read_bytes().decode(), FILES["h.glsl"].replace("shade", "brighten"))
        self.assertEqual(found["completion"], ["position", "weight"])
        self.assertEqual(found["signature"], ["T lerp(T, T, T)"])
        self.assertEqual(found["symbols"], ["[Struct] V", "[Field] position", "[Field] weight", "[Function] main"])
