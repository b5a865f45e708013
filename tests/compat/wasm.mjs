// Tests the WebAssembly package as npm packs it: node wasm.mjs PACKAGE_FOLDER NATIVE_SHC
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import zlib from "node:zlib";

const [folder, native] = process.argv.slice(2).map((argument) => path.resolve(argument));
const shaders = path.join(import.meta.dirname, "../shaders");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "shc-wasm-"));
after(() => fs.rmSync(scratch, { recursive: true }));

const npm = (...words) => execFileSync("npm", ["--offline", "--silent", ...words], { cwd: scratch, encoding: "utf8" });
fs.writeFileSync(path.join(scratch, "package.json"), "{}");
npm("install", "./" + npm("pack", folder).trim());
fs.writeFileSync(path.join(scratch, "user.mjs"), 'export * from "shc-wasm";');
const { load } = await import(pathToFileURL(path.join(scratch, "user.mjs")).href);
const shc = await load();

const tinted = { name: "fx/a.hlsl", text: '#include "tint.h"\nfloat4 main() : SV_Target { return tint; }', stage: "frag" };
const tint = "cbuffer Tint : register(b3) { float4 tint; };";

test("it is under 500 KB with Brotli", (context) => {
    const files = ["shc.wasm", "shc.js"].map((name) => fs.readFileSync(path.join(folder, name)));
    const size = (compress) => files.reduce((sum, file) => sum + compress(file).length, 0);
    const [gzip, brotli] = [size((file) => zlib.gzipSync(file, { level: 9 })), size(zlib.brotliCompressSync)];
    context.diagnostic(`${size((file) => file)} bytes, ${gzip} with gzip, ${brotli} with Brotli`);
    assert.ok(brotli < 500_000);
});

test("includes come from either callback", () => {
    const included = shc.compile(tinted, { include: (name) => ({ name, text: tint }), assembly: true });
    assert.equal(included.modules[0].reflection.descriptors[0].binding, 3);
    assert.match(included.modules[0].assembly, /OpEntryPoint Fragment/);
    const read = shc.compile(tinted, { flags: ["-V", "-Ié"], readFile: (name) => (name === "é/tint.h" ? tint : null) });
    assert.deepEqual(read.modules[0].words, included.modules[0].words);
    assert.deepEqual(read.dependencies, ["fx/a.hlsl", "é/tint.h"]);
});

test("errors are in the result", () => {
    const result = shc.compile({ name: "a.frag", text: "#version 450\nvoid main() { x = 1; }" });
    assert.equal(result.status, "compile error");
    assert.deepEqual(result.modules, []);
    assert.partialDeepStrictEqual(result.diagnostics, [{ severity: "error", file: "a.frag", line: 2, column: 15, token: "x" }]);
    assert.match(result.log, /2 \| void main/);
    assert.equal(shc.compile(tinted, { flags: ["--no-such"] }).status, "usage error");
    assert.match(shc.compile({ name: "a.frag", text: "A" }, { flags: ["-E", "-DA=12"] }).preprocessed, /12/);
});

test("what a callback throws comes out, and a callback may compile", () => {
    assert.throws(() => shc.compile(tinted, { include: () => assert.fail("closed") }), /closed/);
    assert.throws(() => shc.compile(tinted, { include: () => ({ name: "a" }) }), TypeError);
    assert.throws(() => shc.compile({ ...tinted, stage: "pixel" }), TypeError);
    const readFile = () => shc.compile({ name: "b.frag", text: tint }, { flags: ["-E"] }).preprocessed;
    assert.equal(shc.compile(tinted, { readFile }).status, "ok");
});

test("nesting past the limit is an error, and not the end of the stack", () => {
    for (const depth of [120, 100_000]) {
        const text = `#version 450\nlayout(location = 0) out float x; void main() { x = ${"-(x + ".repeat(depth)}x${")".repeat(depth)}; }`;
        assert.equal(shc.compile({ name: "a.frag", text }).status, depth > 120 ? "compile error" : "ok");
    }
});

test("the project's shaders give the native words", (context) => {
    const readFile = (name) => (fs.statSync(name, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(name, "utf8") : null);
    const output = path.join(scratch, "native.spv");
    let count = 0;
    for (const name of fs.readdirSync(shaders, { recursive: true }).map((relative) => path.join(shaders, relative))) {
        const text = readFile(name);
        const words = text?.match(/^\/\/ args: (.*)/m)?.[1].trim().split(/\s+/);
        // Another input file would be among the flags, and bytes that are not UTF-8 cannot be in a string.
        if (!words || text.includes("\ufffd") || words.some((word) => readFile(path.resolve(path.dirname(name), word)) !== null))
            continue;
        const syntax = { "--dxc": "dxc", "--glslc": "glslc" }[words[0]];
        process.chdir(path.dirname(name));
        fs.rmSync(output, { force: true });
        spawnSync(native, [...words, path.basename(name), syntax === "dxc" ? "-Fo" : "-o", output]);
        if (!fs.existsSync(output)) continue;
        const result = shc.compile({ name: path.basename(name), text }, { syntax, flags: words.slice(syntax ? 1 : 0), readFile });
        assert.equal(result.status, "ok", result.log);
        assert.ok(fs.readFileSync(output).equals(new Uint8Array(result.modules[0].words.buffer)), name);
        count++;
    }
    context.diagnostic(`${count} modules`);
    assert.ok(count > 200);
});
