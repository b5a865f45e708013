/* The attributes of inline SPIR-V, and the state that its parts share. */
#ifndef SHC_SEMA_HLSL_SPIRV_ATTRIBUTES_H
#define SHC_SEMA_HLSL_SPIRV_ATTRIBUTES_H

#include "sema/hlsl/inline_spirv.h"

typedef enum InlineAttribute {
    INLINE_CAPABILITY,
    INLINE_EXTENSION,
    INLINE_DECORATE,
    INLINE_DECORATE_ID,
    INLINE_DECORATE_STRING,
    INLINE_INSTRUCTION,
    INLINE_TYPE_DEF,
    INLINE_EXECUTION_MODE,
    INLINE_REFERENCE,
    INLINE_LITERAL,
    INLINE_STORAGE_CLASS,
    INLINE_BUILTIN_INPUT,
    INLINE_BUILTIN_OUTPUT,
    INLINE_ATTRIBUTE_COUNT,
} InlineAttribute;

/* What an attribute stands on. */
typedef enum InlinePlace {
    PLACE_FUNCTION = 1 << 0,
    PLACE_PARAMETER = 1 << 1,
    PLACE_VARIABLE = 1 << 2,
    PLACE_ALIAS = 1 << 3,
    PLACE_STATEMENT = 1 << 4,
} InlinePlace;

/* An execution mode, or a capability or an extension for one, in the function that asks for it. */
typedef struct RequestedMode {
    const Function *function; /* NULL in a global's initializer */
    SpirvAnnotation mode;
} RequestedMode;

typedef struct HlslInlineSpirv {
    VECTOR(RequestedMode) modes;
    Map numbered_types; /* the N of vk::ext_type<N>, plus 1, to its TypeParameters */
    Map type_makers;    /* each Function with vk::ext_type_def, to the TypeParameters that its call completes */
    Map builtins;       /* a built-in's number, plus 1, to the Storage that it was declared with */
} HlslInlineSpirv;

/* Made on first need. */
HlslInlineSpirv *inline_state(Hlsl *hlsl);

/* INLINE_ATTRIBUTE_COUNT for any other attribute. */
InlineAttribute inline_attribute_of(const Attribute *attribute);
/* The first of that kind, or NULL. */
const Attribute *inline_attribute_find(const Attribute *attributes, InlineAttribute kind);
/* Reports each that means nothing in that place. */
void inline_check_places(Hlsl *hlsl, const Attribute *attributes, InlinePlace place);
/* Reports an error, and returns false, unless the argument is a constant from 0 to `greatest`. */
bool inline_number(Hlsl *hlsl, const Attribute *attribute, const Expr *argument, uint32_t greatest, uint32_t *value);
/* The capabilities and extensions among the attributes, and with `decorations` those too, put before `rest`. */
const SpirvAnnotation *inline_annotations(Hlsl *hlsl, const Attribute *attributes, bool decorations,
                                          const SpirvAnnotation *rest);
/* A capability may change how the whole unit is lowered. Call when what has these is used. */
void inline_note_use(Hlsl *hlsl, const SpirvAnnotation *annotations);
/* The node as a literal operand, which is a scalar constant or a string; else an error node, reported. */
Node *inline_literal(Hlsl *hlsl, const char *token, Node *node);

/* types.c */
/* What vk::ext_type<number> stands for. Its opcode is 0 until its vk::ext_type_def function is called. */
TypeParameters *inline_numbered_type(Hlsl *hlsl, uint32_t number);
/* Whether the type is a vk::ext_type that still has no opcode, or is made of one. */
bool inline_is_undefined(const Type *type);
bool inline_has_required_operands(const TypeParameters *parameters);

/* modes.c */
void inline_request_mode(Hlsl *hlsl, const Function *function, SpirvAnnotation mode);

#endif
