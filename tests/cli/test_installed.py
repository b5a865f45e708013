"""An installed copy: the libraries, and the links that build systems take for glslang and glslc."""

import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import MAGIC, SOURCE, Scratch, including

CMAKE = """cmake_minimum_required(VERSION 3.24)
project(shaders C)
find_package(Vulkan REQUIRED COMPONENTS glslc glslangValidator)
add_custom_command(OUTPUT one.spv DEPFILE one.d
  COMMAND Vulkan::glslangValidator -V ${CMAKE_SOURCE_DIR}/m.frag -o one.spv --depfile one.d)
add_custom_command(OUTPUT two.spv DEPFILE two.d COMMAND Vulkan::glslc ${CMAKE_SOURCE_DIR}/m.frag -o two.spv -MD -MF two.d)
add_custom_target(shaders ALL DEPENDS one.spv two.spv)
"""
MESON = """project('shaders')
glslang = find_program('glslangValidator')
assert(run_command(glslang, '--version', check: true).stdout().split(':')[2].split()[0].version_compare('>= 12.2'))
custom_target(input: 'm.frag', output: 'one.spv', depfile: 'one.d', build_by_default: true,
  command: [glslang, '--quiet', '-V', '@INPUT@', '-o', '@OUTPUT@', '--depfile', '@DEPFILE@'])
custom_target(input: 'm.frag', output: 'two.spv', depfile: 'two.d', build_by_default: true,
  command: [find_program('glslc'), '@INPUT@', '-o', '@OUTPUT@', '-MD', '-MF', '@DEPFILE@'])
"""


class Installed(Scratch):
    @classmethod
    def setUpClass(cls):
        cls.prefix = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.prefix)
        cls.environment = {key: value for key, value in os.environ.items() if not key.startswith(("MAKE", "MFLAGS"))}
        # The transform is what --program-prefix=spirv- sets.
        install = ["make", "-C", os.environ["SHC_BUILD"], "install", f"prefix={cls.prefix}", "transform=s,^,spirv-,"]
        subprocess.run(install, env=cls.environment, check=True, stdout=subprocess.DEVNULL)
        cls.environment["PATH"] = f"{cls.prefix}/libexec/shc:{os.environ['PATH']}"
        cls.environment["PKG_CONFIG_PATH"] = f"{cls.prefix}/lib/pkgconfig"
        cls.environment["LD_LIBRARY_PATH"] = f"{cls.prefix}/lib"

    def there(self, command, status=0):
        return self.call(shlex.split(command), status, env=self.environment)

    def test_the_program_takes_a_prefix(self):
        self.there(f"{self.prefix}/bin/spirv-shc -V a.frag")
        self.assertEqual(self.bytes_of("frag.spv")[:4], MAGIC)
        self.assertIn(".TH SHC 1", (self.prefix / "share/man/man1/spirv-shc.1").read_text())

    def test_the_language_server_is_found_beside_the_program(self):
        if not (Path(os.environ["SHC_BUILD"]) / "shc-lsp").exists():
            self.skipTest("the language server was not built")
        request = b'{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {}}'
        message = b"Content-Length: %d\r\n\r\n" % len(request) + request
        self.assertIn("hoverProvider", self.call([f"{self.prefix}/bin/spirv-shc", "--lsp"], 1, input=message).out)

    def test_the_links_answer_probes(self):
        for name in "glslang", "glslangValidator":
            self.assertRegex(self.there(f"{name} --version --depfile x").out, r"\AGlslang Version: 11:16.6.0\nshc ")
        self.there("glslc -v", 1)
        self.assertIn("OpEntryPoint", self.there("dxc -spirv -T ps_6_0 h.frag").out)

    def test_the_libraries_that_stand_in_for_others_have_a_folder_of_their_own(self):
        self.need("pkg-config")
        folder = Path(self.there(f"pkg-config --define-variable=prefix={self.prefix} --variable=compatdir shc").out.strip())
        for name in "libshaderc.so.1", "libshaderc_shared.so", "libdxcompiler.so", "libglslang.so":
            self.assertEqual((folder / name).read_bytes()[:4], b"\x7fELF")
            self.assertFalse((self.prefix / "lib" / name).exists())

    def test_only_the_api_is_exported(self):
        for library in "-D lib/libshc.so", "-g lib/libshc.a":
            lines = self.there("nm --defined-only " + library.replace("lib/", f"{self.prefix}/lib/")).out.splitlines()
            names = [line.split()[2] for line in lines if len(line.split()) == 3]
            self.assertIn("shc_compile", names)
            if "-fsanitize" not in os.environ["CFLAGS"] and "--coverage" not in os.environ["CFLAGS"]:
                self.assertEqual([name for name in names if not name.startswith("shc_") and "." not in name], [])

    def test_the_example_builds_against_each_library(self):
        self.need("pkg-config")
        flags = self.there(f"pkg-config --define-variable=prefix={self.prefix} --cflags --libs --static shc").out
        for libraries in flags, flags.replace("-lshc", f"{self.prefix}/lib/libshc.a"):
            self.there(f"{os.environ['CC']} {os.environ['CFLAGS']} {SOURCE}/docs/examples/compile.c {libraries}")
            self.assertIn("uniform_buffer Tint: set 0, binding 3", self.there("./a.out").out)

    def check_rebuilds(self, configure):
        self.write({"m.frag": including("gain.h"), "gain.h": "int before;\n"})
        self.there(configure)
        self.there("ninja -C out")
        self.assertIn("no work", self.there("ninja -C out").out)
        self.write({"gain.h": "int after;\n"})
        os.utime(self.folder / "gain.h", (0, (self.folder / "out/two.spv").stat().st_mtime + 2))
        self.there("ninja -C out")
        for name in "out/one.spv", "out/two.spv":
            self.assertIn(b"after", self.bytes_of(name))
            self.assertEqual(self.bytes_of(name)[8:12], bytes(4), "shc made it")

    def test_cmake_finds_and_reruns_it(self):
        self.need("cmake", "ninja")
        self.write({"CMakeLists.txt": CMAKE})
        self.check_rebuilds(f"cmake -G Ninja -B out -DCMAKE_PROGRAM_PATH={self.prefix}/libexec/shc")

    def test_meson_finds_and_reruns_it(self):
        self.need("meson", "ninja")
        self.write({"meson.build": MESON})
        self.check_rebuilds("meson setup out")
