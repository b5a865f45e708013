// shc for JavaScript: loads shc.wasm, and calls shc.h's functions in it. shc.d.ts describes the interface.

/** @import { Compiler, Options, Result, Source, Stage } from "./shc.d.ts" */
/** @typedef {Record<string, (...numbers: number[]) => number>} Functions */

// The enumerators of shc.h, in order.
const STAGES = /** @type {Stage[]} */ ([
    undefined, "vert", "tesc", "tese", "geom", "frag", "comp",
    "rgen", "rint", "rahit", "rchit", "rmiss", "rcall", "task", "mesh",
]);
const LANGUAGES = [undefined, "glsl", "hlsl"];
const SYNTAXES = ["glslang", "glslc", "dxc"];
const STATUSES = /** @type {const} */ (["ok", "usage error", "compile error", "link error"]);
const TEXT = { preprocessed: 0, assembly: 5, reflection: 6, log: 7 };
const STYLE = { pretty: 2, json: 3 };

const NOT_SUPPORTED = 52; // WASI's ENOSYS
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @param {unknown[]} names @param {unknown} name @param {string} what */
function numberOf(names, name, what) {
    if (!names.includes(name)) throw new TypeError(`shc: '${name}' is not a ${what}`);
    return names.indexOf(name);
}

/** @param {number} address */
function checked(address) {
    if (!address) throw new RangeError("shc: out of memory");
    return address >>> 0;
}

/** One call of compile, and the memory that it holds. */
class Job {
    /** @param {Instance} instance @param {Options} options */
    constructor(instance, options) {
        this.instance = instance;
        this.options = options;
        /** @type {number[]} */
        this.blocks = [];
        /** What callbacks threw, which must not unwind through the compiler. @type {unknown[]} */
        this.thrown = [];
    }

    /** Copies the bytes, and a zero after them. @param {Uint8Array} bytes */
    putBytes(bytes) {
        const address = checked(this.instance.c.malloc(bytes.length + 1));
        this.blocks.push(address);
        const target = new Uint8Array(this.instance.memory.buffer, address, bytes.length + 1);
        target.set(bytes);
        target[bytes.length] = 0;
        return address;
    }

    /** @param {number[]} words */
    putWords(words) {
        return this.putBytes(new Uint8Array(Uint32Array.from(words).buffer));
    }

    /** The fields of an shc_source. @param {Source} source */
    putSource({ name, text, stage, language }) {
        if (typeof name !== "string" || typeof text !== "string")
            throw new TypeError("shc: a source needs a name and a text, both strings");
        const bytes = encoder.encode(text);
        const kinds = [numberOf(STAGES, stage, "stage"), numberOf(LANGUAGES, language, "language")];
        return [this.putBytes(encoder.encode(name)), this.putBytes(bytes), bytes.length, ...kinds];
    }

    /** Answers a callback. @param {number} found @param {() => Source | null | undefined} find */
    serve(found, find) {
        try {
            const source = find();
            if (!source) return false;
            const fields = this.putSource(source);
            this.instance.words(found, fields.length).set(fields);
            return true;
        } catch (error) {
            this.thrown.push(error);
            return false;
        }
    }
}

/** An instance of the module, with its memory. */
class Instance {
    /** The jobs that are running: a callback may compile too. @type {Job[]} */
    jobs = [];
    /** Whether a call was cut short, which leaves the memory in no known state. */
    isBroken = false;

    /** @param {WebAssembly.Module} module */
    static imports(module) {
        /** @type {Record<string, Record<string, Function>>} */
        const imports = {};
        // The C library imports calls for files, which are never opened.
        for (const { module: from, name } of WebAssembly.Module.imports(module))
            (imports[from] ??= {})[name] = () => NOT_SUPPORTED;
        return imports;
    }

    /** @param {WebAssembly.Module} module */
    constructor(module) {
        const host = { include: this.include.bind(this), readFile: this.readFile.bind(this) };
        const { exports } = new WebAssembly.Instance(module, { ...Instance.imports(module), host });
        this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
        this.c = /** @type {Functions} */ (exports);
        this.c._initialize();
    }

    /** A view, which lasts until memory next grows. @param {number} address @param {number} count */
    words(address, count) {
        return new Uint32Array(this.memory.buffer, address >>> 0, count);
    }

    /** @param {number} address */
    string(address) {
        const bytes = new Uint8Array(this.memory.buffer, checked(address));
        return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
    }

    /** @param {number} index @param {number} name @param {number} includer @param {number} isSystem @param {number} found */
    include(index, name, includer, isSystem, found) {
        const job = this.jobs[index];
        return job.serve(found, () => job.options.include?.(this.string(name), this.string(includer), !!isSystem));
    }

    /** @param {number} index @param {number} path @param {number} found */
    readFile(index, path, found) {
        const job = this.jobs[index];
        return job.serve(found, () => {
            const name = this.string(path);
            const text = job.options.readFile?.(name);
            return text === null || text === undefined ? null : { name, text };
        });
    }

    /** Gives an shc_result. @param {Job} job @param {readonly Source[]} sources */
    run(job, sources) {
        const { syntax = "glslang", flags = syntax === "glslang" ? ["-V"] : [], include, readFile } = job.options;
        const sourceArray = job.putWords(sources.flatMap((source) => job.putSource(source)));
        const flagArray = job.putWords(flags.map((flag) => job.putBytes(encoder.encode(flag))));
        const options = checked(this.c.shc_options_new(numberOf(SYNTAXES, syntax, "syntax")));
        this.c.shc_options_add(options, flagArray, flags.length);
        this.c.shc_options_use_host(options, this.jobs.indexOf(job), Number(!!include), Number(!!readFile));
        try {
            return this.c.shc_compile(options, sourceArray, sources.length);
        } catch (error) {
            this.isBroken = true;
            throw error;
        } finally {
            this.c.shc_options_free(options);
        }
    }

    /** Calls one of the functions that take an index, until it gives NULL. @param {string} name @param {number} result */
    list(name, result) {
        const addresses = [];
        for (let address; (address = this.c[name](result, addresses.length)); ) addresses.push(address);
        return addresses;
    }

    /** @param {number} result @param {Options} options @returns {Result} */
    read(result, options) {
        const text = (/** @type {number} */ kind, /** @type {number} */ index) =>
            this.string(this.c.shc_result_text(result, kind, index));
        const status = STATUSES[this.c.shc_result_status(result)];
        checked(Number(status !== undefined));
        const modules = this.list("shc_result_module", result).map((address, index) => {
            const [stage, words, count] = this.words(address, 3);
            return {
                stage: STAGES[stage],
                words: this.words(words, count).slice(),
                reflection: JSON.parse(text(TEXT.reflection, index)),
                ...(options.assembly && { assembly: text(TEXT.assembly, index) }),
            };
        });
        const preprocessed = this.c.shc_result_text(result, TEXT.preprocessed, 0);
        return {
            status,
            modules,
            diagnostics: JSON.parse(text(TEXT.log, STYLE.json)),
            log: text(TEXT.log, STYLE.pretty),
            dependencies: this.list("shc_result_dependency", result).map((address) => this.string(address)),
            ...(preprocessed !== 0 && { preprocessed: this.string(preprocessed) }),
        };
    }

    /** @param {readonly Source[]} sources @param {Options} options */
    compile(sources, options) {
        const job = new Job(this, options);
        let result = 0;
        this.jobs.push(job);
        try {
            result = this.run(job, sources);
            if (job.thrown.length) throw job.thrown[0];
            return this.read(result, options);
        } finally {
            this.jobs.pop();
            this.c.shc_result_free(result);
            for (const block of job.blocks) this.c.free(block);
        }
    }
}

/** Node's fetch does not read files. @param {URL} url @returns {Promise<BufferSource>} */
async function download(url) {
    if (url.protocol === "file:") {
        const files = "node:fs/promises"; // not a literal, so that a bundler for browsers leaves it alone
        return (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(url);
    }
    const response = await fetch(url);
    if (!response.ok) throw new Error(`shc: cannot load ${url}: ${response.status}`);
    return response.arrayBuffer();
}

/** @param {BufferSource | WebAssembly.Module} [wasm] @returns {Promise<Compiler>} */
export async function load(wasm) {
    const given = wasm ?? (await download(new URL("shc.wasm", import.meta.url)));
    const module = given instanceof WebAssembly.Module ? given : await WebAssembly.compile(given);
    let instance = new Instance(module);
    return {
        version: instance.string(instance.c.shc_version()),
        compile(sources, options = {}) {
            if (instance.isBroken) instance = new Instance(module);
            return instance.compile([sources].flat(), options);
        },
    };
}
