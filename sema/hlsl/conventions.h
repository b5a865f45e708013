/* Where glslang and DXC give one HLSL text different meanings. Each difference is a field, so that the code says which
   rule it follows and not whose. */
#ifndef SHC_SEMA_HLSL_CONVENTIONS_H
#define SHC_SEMA_HLSL_CONVENTIONS_H

#include "ast/settings.h"

typedef struct HlslConventions {
    bool strict; /* what DXC refuses is refused */

    /* Literals and arithmetic. */
    bool untyped_literals;          /* a literal with no suffix takes its context's type: `h * 2.0` is a half */
    bool folds_literals_in_64_bits; /* `1 << 40` does not overflow while both operands are such literals */
    bool long_is_64_bits;           /* `1L` is an int64_t, not an int */
    bool rounds_constants;          /* a folded float is rounded to its type after each operation */
    bool masks_shift_counts;        /* `x << n` uses only the low bits of n */
    bool truncating_remainder;      /* `-7 % 3` is -1 (OpSRem), not 2 (OpSMod) */
    bool widens_half_intrinsics;    /* `sin(h)` of a float16_t is computed as a float */
    bool unsigned_wins;             /* an int64_t and a uint meet in uint64_t, not in int64_t as in C */
    bool declared_bit_results;      /* firstbithigh and firstbitlow give a uint, and reversebits its argument's type */
    bool precise_follows_values;    /* `precise` reaches into swizzles of computed values, lists and called functions */
    bool precise_mad;               /* `mad` is neither split nor fused further */
    bool ordered_operands;          /* operands are evaluated from left to right, and `a = b` evaluates b first */
    bool flat_array_conversions;    /* an array converts implicitly to any array or struct of its size, and back */
    bool short_circuits;            /* &&, || and ?: skip what they need not evaluate */
    bool flat_conversions;          /* a struct converts implicitly to another of its size */

    /* Declarations, calls and statements. */
    bool const_globals_are_uniform;   /* a global `const float x = 1` that is not static is a uniform */
    bool const_static_is_variable;    /* `const static`, in that order, declares a variable and not a constant */
    bool ignores_shared_initializers; /* `groupshared int x = 1` warns, and x starts undefined */
    bool ignores_uniform_parameters;  /* `uniform` on a parameter means `in` */
    bool scope_starts_at_declarator;  /* in `int x = x;` both are the new variable */
    bool intrinsics_win; /* an intrinsic that takes the arguments beats the shader's own function of its name */
    bool namespace_leaks_cbuffers; /* the members of a cbuffer in a namespace are found without the namespace too */
    bool computed_defaults;        /* a default argument need not be a constant */
    bool in_place_arguments;       /* see expressions/in_place.h */
    bool sums_conversion_ranks;    /* the overload whose conversions cost least in all wins, not the best for each */
    bool matrix_order_at_member;   /* #pragma pack_matrix counts where a matrix is declared, not where its buffer is */
    bool uniform_out_arguments;    /* a global resource may be passed as `out`; the callee changes a copy */
    bool deduces_stored_type;      /* `bytes.Store(0, 1.5f)` stores a float, and does not convert it to uint */
    bool leaks_loop_variables;     /* what a `for` declares lasts to the end of the block around it */
    bool fastopt_keeps_loop;       /* [fastopt] means [loop] */
    bool has_noinline;             /* [noinline] keeps a function's calls */

    /* Resources. */
    const char *globals_name;          /* of the block that holds the loose uniforms */
    bool automatic_bindings;           /* every resource gets a binding, in DXC's order */
    bool binding_per_element;          /* an array in a struct of resources takes a binding for each element */
    bool flattens_every_array;         /* flattening covers arrays of buffers, inner dimensions and members */
    bool has_heaps;                    /* ResourceDescriptorHeap and SamplerDescriptorHeap are predeclared */
    bool keeps_unsized_arrays;         /* `Texture2D t[]` is not sized by its greatest constant index */
    bool narrow_formats;               /* RWTexture2D<min16float4> is Rgba16f even where min16float has 32 bits */
    bool dotted_names;                 /* the module has names such as in.var.POSITION and type.Frame */
    bool records_user_types;           /* -fspv-reflect records each resource's HLSL type */
    bool globals_follow_registers;     /* loose uniforms with no register(cN) go after those with one */
    bool members_show_bindings;        /* a loose uniform keeps its register in the tree, to no effect */
    bool drops_empty_cbuffers;         /* a cbuffer that holds only resources is no descriptor */
    bool std430_push_constants;        /* a push constant cbuffer has plain std430 offsets, not HLSL's tighter ones */
    bool shared_constant_ids;          /* two specialization constants may have one id */
    bool optional_attachment_index;    /* a SubpassInput needs no vk::input_attachment_index */
    bool depth_follows_sampler;        /* a texture that a comparison sampler reads becomes a depth image */
    bool three_components_lack_format; /* RWTexture2D<float3> has the Unknown format, not Rgba32f */

    /* Inputs and outputs. */
    bool locations_as_declared;    /* each gets its location as it is declared, not once all are known */
    bool outer_semantic_wins;      /* a semantic on a struct overrides those of its members */
    bool semantic_per_member;      /* a struct's semantic counts on by one for each member, even a matrix */
    bool semantics_keep_case;      /* a semantic is sorted, compared and recorded as it is written */
    bool quads_group_threads;      /* QuadReadAcrossX in a compute shader asks for a derivative group */
    bool combines_samplers;        /* vk::combinedImageSampler makes one variable, and not two on one binding */
    bool outer_location_wins;      /* likewise for vk::location */
    bool splits_member_arrays;     /* an array in a struct becomes one variable for each element */
    bool distances_fill_registers; /* a clip or cull distance never straddles a group of four */
} HlslConventions;

HlslConventions hlsl_conventions(const HlslSettings *settings);

#endif
