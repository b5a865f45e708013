"""The manual's examples, as they would be typed. Under ./dev sanitize, this runs with ASan and UBSan."""

import unittest
from pathlib import Path

from replay import replay_all
from workspace import SHC

EXAMPLES = Path(__file__).resolve().parents[2] / "docs/examples"


class Replay(unittest.TestCase):
    def test_the_examples_with_and_without_closed_brackets(self):
        paths = [EXAMPLES / name for name in ("glsl.frag", "glsl.frag", "hlsl.frag", "hlsl.frag")]
        keystrokes = sum(len(path.read_text()) for path in paths)
        self.assertEqual(replay_all(SHC, paths, float("inf")), f"{keystrokes} keystrokes in 4 shaders")
