"""Diagnostics in their pretty and JSON forms, and reflection."""

import json
import os
import pty
import subprocess

from harness import BROKEN, SHC, Scratch, including

INTERFACE = """#version 450
layout(local_size_x = 8, local_size_y_id = 3) in;
layout(constant_id = 1) const int count = -4;
struct Light { vec3 color; mat2x3 frame; };
layout(set = 1, binding = 2) uniform Scene { float time; Light lights[3]; layout(row_major) mat4x2 warp; } scene;
layout(binding = 1) buffer Results { uint total; vec3 items[]; } results;
layout(push_constant) uniform Push { vec2 shift; int mode; } push;
layout(binding = 4) uniform sampler2DArray maps[2];
layout(binding = 5, r32f) uniform image3D volume;
layout(binding = 6) uniform texture2D plain;
layout(binding = 7) uniform sampler state;
void main() { results.total = count + push.mode + int(scene.time); }
"""


class Diagnostics(Scratch):
    def test_pretty_has_a_caret_a_suggestion_and_every_error(self):
        said = self.shc("-V --diagnostics=pretty bad.frag", 2).err
        self.assertRegex(said, r"bad.frag:4:3: error: 'shaed' : .*\n    4 \|   shaed = 1.0;\n      \|   \^~~~~\n      \|   shade\n")
        self.assertIn("did you mean 'shade'", said)
        self.assertIn("bad.frag:5:3: error: 'other'", said)

    def test_pretty_shows_macros_includes_and_candidates(self):
        self.write({"m.frag": including("x.h"), "x.h": "#define CALL f(true)\nvoid f(vec2 v) {}\nvoid g() { CALL; }\n"})
        said = self.shc("-V --diagnostics=pretty m.frag", 2).err
        self.assertRegex(said, r"(?s)x.h:3:.*error.*x.h:1:.*macro 'CALL'.*m.frag:3:.*included from here.*x.h:2:.*vec2")

    def on_terminal(self, **environment):
        reader, writer = pty.openpty()
        subprocess.run([SHC, "-V", "bad.frag"], cwd=self.folder, stdout=writer, stderr=writer, env=os.environ | environment)
        said = os.read(reader, 4096).decode()
        os.close(reader)
        os.close(writer)
        return said

    def test_a_terminal_gets_colour_unless_told_not_to(self):
        self.assertIn("\033[1;31merror", self.on_terminal(NO_COLOR=""))
        self.assertNotIn("\033", self.on_terminal(NO_COLOR="1"))
        self.assertIn("^~~~~", self.on_terminal(NO_COLOR="1"))

    def test_json_keeps_odd_names_as_text(self):
        name = 'q"\\\n.frag'
        self.write({name: BROKEN})
        first, second = json.loads(self.shc(["-V", "--diagnostics=json", name], 2).stderr)
        self.assertEqual((first["file"], first["line"], first["column"], first["token"]), (name, 4, 3, "shaed"))
        self.assertIn("shade", first["notes"][0]["message"])
        self.assertEqual((second["severity"], second["line"]), ("error", 5))
        self.assertEqual(json.loads(self.shc("--diagnostics=json a.frag").out), [])


class Reflection(Scratch):
    def reflect(self, name):
        self.need("spirv-cross")
        self.shc(f"-V {name} -o m.spv --reflect-json m.json")
        return json.loads(self.text_of("m.json")), json.loads(self.call(["spirv-cross", "m.spv", "--reflect"]).out)

    def check_members(self, ours, theirs, types):
        self.assertEqual([member["name"] for member in ours], [member["name"] for member in theirs])
        for mine, other in zip(ours, theirs):
            for key in "offset", "array_stride", "matrix_stride":
                self.assertEqual(mine.get(key), other.get(key), f"{mine['name']} {key}")
            self.assertEqual(mine.get("row_major", False), other.get("row_major", False))
            self.assertEqual(mine.get("dimensions"), other.get("array"))
            if other["type"] in types:
                self.check_members(mine["members"], types[other["type"]]["members"], types)
            else:
                self.assertEqual(mine["type"], other["type"])

    def test_resources_agree_with_spirv_cross(self):
        self.write({"m.comp": INTERFACE})
        ours, theirs = self.reflect("m.comp")
        groups = {
            "uniform_buffer": "ubos", "storage_buffer": "ssbos", "combined_image_sampler": "textures",
            "storage_image": "images", "sampled_image": "separate_images", "sampler": "separate_samplers",
        }
        self.assertEqual(len(ours["descriptors"]), len(groups))
        for mine in ours["descriptors"]:
            (other,) = theirs[groups[mine["descriptor_type"]]]
            self.assertEqual((mine["set"], mine["binding"], mine.get("dimensions")), (other["set"], other["binding"], other.get("array")))
            if "members" in mine:
                self.assertEqual(mine["size"], other["block_size"])
                self.check_members(mine["members"], theirs["types"][other["type"]]["members"], theirs["types"])
            else:
                self.assertEqual((mine["name"], mine["type"]), (other["name"], other["type"]))
        pushed = theirs["types"][theirs["push_constants"][0]["type"]]
        self.check_members(ours["push_constants"][0]["members"], pushed["members"], theirs["types"])
        self.assertEqual({c["constant_id"]: c["default"] for c in ours["specialization_constants"]},
                         {c["id"]: c["default_value"] for c in theirs["specialization_constants"]})
        (entry,) = ours["entry_points"]
        self.assertEqual((entry["workgroup_size"], entry["workgroup_size_ids"]), ([8, 1, 1], [None, 3, None]))

    def test_inputs_and_outputs_agree_with_spirv_cross(self):
        self.write({"m.vert": "float4 main(float3 p : P, uint2 i : I, uint v : SV_VertexID, out float2 uv : U) : SV_Position { uv = i; return p.xyzz + v; }"})
        ours, theirs = self.reflect("m.vert")
        for key in "inputs", "outputs":
            listed = [[(v["name"], v["type"], v["location"]) for v in side[key]] for side in (ours["entry_points"][0], theirs)]
            self.assertEqual(*listed)
