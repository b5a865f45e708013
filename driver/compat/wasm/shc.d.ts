/** shc compiles HLSL and GLSL to SPIR-V, in Node and in browsers. */

export type Stage =
    | "vert" | "tesc" | "tese" | "geom" | "frag" | "comp"
    | "rgen" | "rint" | "rahit" | "rchit" | "rmiss" | "rcall" | "task" | "mesh";

export interface Source {
    /** For messages, and for finding the stage and the language where they are not given. */
    name: string;
    text: string;
    stage?: Stage;
    language?: "glsl" | "hlsl";
}

export interface Options {
    /** Whose flags, and whose conventions. The default is glslang's. */
    syntax?: "glslang" | "glslc" | "dxc";
    /** As on the command line. The default in glslang's syntax is `["-V"]`. */
    flags?: readonly string[];
    /** Finds the source that an `#include` means. Sources with one name count as one for `#pragma once`. */
    include?(name: string, includer: string, isSystem: boolean): Pick<Source, "name" | "text"> | null | undefined;
    /** Asked for each path that `#include` tries, beside the includer and in the `-I` folders, after `include`. */
    readFile?(path: string): string | null | undefined;
    /** Whether modules get their `assembly`. */
    assembly?: boolean;
}

export interface Diagnostic {
    severity: "error" | "warning" | "note";
    message: string;
    /** What it is about; may be empty. */
    token: string;
    file?: string;
    /** From 1. */
    line?: number;
    /** In bytes of UTF-8, from 1. */
    column?: number;
    /** The stage or stages that were being linked. */
    linking?: string;
    notes?: Diagnostic[];
}

/** A resource, input, output, constant or block member. What does not apply is left out. */
export interface Variable {
    name: string;
    /** As GLSL spells it, without array dimensions; for a struct or a block, its name. */
    type: string;
    /** Outermost first; 0 for a size that is known only at run time. */
    dimensions?: number[];
    members?: Variable[];
    /** VkDescriptorType's name in lower case, such as "uniform_buffer". */
    descriptor_type?: string;
    set?: number;
    binding?: number;
    input_attachment_index?: number;
    location?: number;
    component?: number;
    offset?: number;
    size?: number;
    array_stride?: number;
    matrix_stride?: number;
    row_major?: boolean;
    constant_id?: number;
    default?: number | boolean | null;
    used?: boolean;
    access?: "read" | "write" | "read_write";
    image_format?: string;
    size_specialized?: boolean;
    dimension_ids?: (number | null)[];
    /** An index into `buffer_references`. */
    buffer_reference?: number;
}

export interface EntryPoint {
    name: string;
    stage: Stage;
    workgroup_size?: [number, number, number];
    workgroup_size_ids?: [number | null, number | null, number | null];
    inputs: Variable[];
    outputs: Variable[];
}

/** As `--reflect-json` writes it. */
export interface Reflection {
    entry_points: EntryPoint[];
    descriptors: Variable[];
    push_constants: Variable[];
    specialization_constants: Variable[];
    buffer_references?: Variable[];
}

export interface Module {
    stage: Stage;
    words: Uint32Array;
    reflection: Reflection;
    assembly?: string;
}

export interface Result {
    status: "ok" | "usage error" | "compile error" | "link error";
    /** One for each stage, in pipeline order; none unless the status is "ok". */
    modules: Module[];
    diagnostics: Diagnostic[];
    /** The diagnostics as text, each with its line of source. */
    log: string;
    /** Each source that was read; after a failure, also each path at which a missing include was sought. */
    dependencies: string[];
    /** Of the first source, given `-E`. */
    preprocessed?: string;
}

export interface Compiler {
    readonly version: string;
    /**
     * Compiles the sources as one program. A shader's errors are in the result. It throws only what a callback threw, a
     * TypeError for an unknown stage, language or syntax, and a RangeError if memory or the engine's stack runs out.
     */
    compile(sources: Source | readonly Source[], options?: Options): Result;
}

/** Loads the compiler, from `shc.wasm` beside this module unless it is given. */
export function load(wasm?: BufferSource | WebAssembly.Module): Promise<Compiler>;
