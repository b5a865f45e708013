/* What one of HLSL's built-in type names says. The parser recognises them; sema gives them their types. */
#ifndef SHC_AST_HLSL_WORD_H
#define SHC_AST_HLSL_WORD_H

#include "ast/type.h"

typedef enum HlslClass {
    HLSL_VOID,
    HLSL_STRING,
    HLSL_AUTO,
    HLSL_SCALAR,
    HLSL_VECTOR,          /* float3: `rows` components */
    HLSL_MATRIX,          /* float3x4: 3 `rows` and 4 `columns`, as written */
    HLSL_VECTOR_TEMPLATE, /* vector, vector<T, N> */
    HLSL_MATRIX_TEMPLATE,
    HLSL_SAMPLER,     /* SamplerState; SamplerComparisonState has image.shadow */
    HLSL_DX9_SAMPLER, /* sampler has DIM_NONE; sampler2D and the others their dimension */
    HLSL_TEXTURE,     /* `image` says which: Texture2D, RWTexture2D, Buffer, RWBuffer, SubpassInput ... */
    HLSL_STRUCTURED_BUFFER,
    HLSL_APPEND_BUFFER,
    HLSL_CONSUME_BUFFER,
    HLSL_BYTE_BUFFER,
    HLSL_CONSTANT_BUFFER,
    HLSL_TEXTURE_BUFFER,
    HLSL_INPUT_PATCH,
    HLSL_OUTPUT_PATCH,
    HLSL_POINT_STREAM,
    HLSL_LINE_STREAM,
    HLSL_TRIANGLE_STREAM,
    HLSL_ACCELERATION_STRUCTURE,
    HLSL_RAY_QUERY,
} HlslClass;

/* A scalar whose width depends on the conventions and on native 16-bit types. */
typedef enum HlslWidth {
    HLSL_EXACT,
    HLSL_HALF,
    HLSL_MINIMUM, /* min16float, min16int, min16uint */
    HLSL_LEAST,   /* min10float, min12int */
    HLSL_PACKED,  /* int8_t4_packed, uint8_t4_packed */
} HlslWidth;

typedef struct HlslWord {
    uint8_t class_; /* HlslClass */
    uint8_t scalar; /* Scalar; half, min16float and min10float have SCALAR_FLOAT16, min12int SCALAR_INT16 */
    uint8_t width;  /* HlslWidth */
    uint8_t rows;
    uint8_t columns;
    bool writable; /* RW..., RasterizerOrdered... */
    bool ordered;  /* RasterizerOrdered... */
    Image image;
} HlslWord;

#endif
