/* Finds, from the words alone, whether a module needs any repair. */
#include "codegen/passes/survey.h"

#include "codegen/ir/types.h"
#include "codegen/passes/passes.h"

typedef struct Surveyor {
    const Reader *reader;
    uint8_t *traits; /* by id */
    Id glsl_set;
    bool has_variable_pointers;
} Surveyor;

/* The traits of a type, as the IR has them; and one for a struct that holds a resource, which no Vulkan type may. */
enum {
    IS_BUFFER = 1,
    IS_BUFFER_ARRAY = 2,
    HOLDS_RESOURCE = 4,
    HOLDS_IN_STRUCT = 8,
    HOLDS_POINTER = 16, /* a logical one, from inline SPIR-V */
};

static uint8_t struct_traits(const uint8_t *traits, const uint32_t *words)
{
    uint32_t length = reader_length(words);
    if (length > 2 && (traits[words[length - 1]] & IS_BUFFER_ARRAY))
        return length == 3 ? HOLDS_RESOURCE | IS_BUFFER : 0;
    uint8_t held = 0;
    for (uint32_t index = 2; index < length; index++)
        held |= traits[words[index]];
    return (held & HOLDS_POINTER) | (held & HOLDS_RESOURCE ? HOLDS_RESOURCE | HOLDS_IN_STRUCT : 0);
}

static uint8_t type_traits(const uint8_t *traits, const uint32_t *words)
{
    uint32_t opcode = reader_opcode(words);
    if (opcode == SpvOpTypeStruct)
        return struct_traits(traits, words);
    if (opcode == SpvOpTypePointer)
        return words[2] == SpvStorageClassPhysicalStorageBuffer ? 0 : HOLDS_POINTER;
    if (opcode != SpvOpTypeArray && opcode != SpvOpTypeRuntimeArray)
        return HOLDS_RESOURCE;
    uint8_t held = traits[words[2]] & (HOLDS_RESOURCE | HOLDS_IN_STRUCT | HOLDS_POINTER);
    return held || opcode == SpvOpTypeArray ? held : HOLDS_RESOURCE | IS_BUFFER_ARRAY;
}

/* Whether a pointer into such memory may be an argument. */
static bool may_be_passed(SpvStorageClass storage, bool is_whole_variable)
{
    return storage == SpvStorageClassUniformConstant || storage == SpvStorageClassPhysicalStorageBuffer ||
           (is_whole_variable && (storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate ||
                                  storage == SpvStorageClassWorkgroup));
}

static bool is_array(const uint32_t *type)
{
    return reader_opcode(type) == SpvOpTypeArray || reader_opcode(type) == SpvOpTypeRuntimeArray;
}

static const char *variable_fault(const Surveyor *surveyor, const uint32_t *variable)
{
    const uint32_t *pointer = reader_definition(surveyor->reader, variable[1]);
    if (reader_opcode(pointer) != SpvOpTypePointer)
        return NULL;
    if ((surveyor->traits[pointer[3]] & HOLDS_POINTER) && !surveyor->has_variable_pointers)
        return "a pointer is kept in a variable";
    if (!ir_holds_descriptors(variable[3]))
        return surveyor->traits[pointer[3]] & HOLDS_RESOURCE && variable[3] != SpvStorageClassShaderRecordBufferKHR
                   ? "a resource is kept in a variable of this kind"
                   : NULL;
    const uint32_t *type = reader_definition(surveyor->reader, pointer[3]);
    return is_array(type) && is_array(reader_definition(surveyor->reader, type[2]))
               ? "an array of resources has more than one dimension"
               : NULL;
}

static const char *signature_fault(const Surveyor *surveyor, const uint32_t *signature)
{
    if ((surveyor->traits[signature[2]] & HOLDS_POINTER) && !surveyor->has_variable_pointers)
        return "a pointer is returned";
    for (uint32_t index = 2; index < reader_length(signature); index++) {
        const uint32_t *type = reader_definition(surveyor->reader, signature[index]);
        if (surveyor->traits[signature[index]] & HOLDS_RESOURCE)
            return "a resource is passed or returned by value";
        if (reader_opcode(type) == SpvOpTypePointer && !may_be_passed(type[2], true))
            return "a buffer is passed to a function";
    }
    return NULL;
}

static const char *call_fault(const Reader *reader, const uint32_t *call)
{
    const uint32_t *signature = reader_definition(reader, reader_definition(reader, call[3])[4]);
    for (uint32_t index = 4; index < reader_length(call) && index <= reader_length(signature); index++) {
        const uint32_t *argument = reader_definition(reader, call[index]);
        const uint32_t *type = reader_definition(reader, argument[1]);
        if (argument[1] != signature[index - 1] ||
            (reader_opcode(type) == SpvOpTypePointer &&
             !may_be_passed(type[2], reader_opcode(argument) != SpvOpAccessChain)))
            return "an argument is not in the kind of memory that its parameter is";
    }
    return NULL;
}

static const char *interpolation_fault(const Surveyor *surveyor, const uint32_t *words)
{
    if (words[3] != surveyor->glsl_set || ir_extended_effect(words[4]) != IR_PINNED)
        return NULL;
    return reader_opcode(reader_type_of(surveyor->reader, words[5])) != SpvOpTypePointer
               ? "an interpolant is not an input"
               : NULL;
}

static const char *offset_fault(const uint32_t *words)
{
    uint32_t length = reader_length(words);
    bool is_variable = length > 3 && variable_offset_position(reader_opcode(words), (IrList){words + 3, length - 3});
    return is_variable ? "a texel offset is not a constant" : NULL;
}

static bool is_atomic(const uint32_t *words)
{
    return reader_opcode(words) >= SpvOpAtomicExchange && reader_opcode(words) <= SpvOpAtomicXor;
}

static const char *atomic_fault(const Reader *reader, const uint32_t *words)
{
    SpvStorageClass storage = reader_type_of(reader, words[3])[2];
    return storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate
               ? "an atomic operation needs groupshared memory, a buffer or a texture, not a copy"
               : NULL;
}

static const char *format_fault(const Reader *reader, const uint32_t *texel_pointer)
{
    enum { FORMAT_WORD = 8 };
    const uint32_t *pointer = reader_type_of(reader, texel_pointer[3]);
    if (reader_opcode(pointer) != SpvOpTypePointer)
        return NULL;
    const uint32_t *image = reader_definition(reader, pointer[3]);
    bool lacks_format = reader_opcode(image) == SpvOpTypeImage && image[FORMAT_WORD] == SpvImageFormatUnknown;
    return lacks_format ? "an atomic operation needs an image with a format" : NULL;
}

static const char *fault_of(Surveyor *surveyor, const uint32_t *words)
{
    const Reader *reader = surveyor->reader;
    switch (reader_opcode(words)) {
    case SpvOpCapability:
        surveyor->has_variable_pointers |=
            words[1] == SpvCapabilityVariablePointers || words[1] == SpvCapabilityVariablePointersStorageBuffer;
        return NULL;
    case SpvOpExtInstImport:
        if (strcmp(reader_string(reader, words, 2), "GLSL.std.450") == 0)
            surveyor->glsl_set = words[1];
        return NULL;
    case SpvOpTypeStruct:
        return surveyor->traits[words[1]] & HOLDS_IN_STRUCT ? "a struct holds a resource" : NULL;
    case SpvOpTypeFunction:
        return signature_fault(surveyor, words);
    case SpvOpVariable:
        return variable_fault(surveyor, words);
    case SpvOpFunctionCall:
        return call_fault(reader, words);
    case SpvOpLoad:
        return surveyor->traits[words[1]] & (IS_BUFFER | IS_BUFFER_ARRAY) ? "a whole buffer is read" : NULL;
    case SpvOpStore:
        return surveyor->traits[reader_definition(reader, words[2])[1]] & HOLDS_RESOURCE
                   ? "a global resource is assigned to"
                   : NULL;
    case SpvOpSelect:
    case SpvOpPhi:
    case SpvOpCompositeConstruct:
    case SpvOpCompositeExtract:
        if ((surveyor->traits[words[1]] & HOLDS_POINTER) && !surveyor->has_variable_pointers)
            return "a pointer is chosen at run time";
        return surveyor->traits[words[1]] & HOLDS_RESOURCE ? "a resource is computed" : NULL;
    case SpvOpBitcast:
        return surveyor->traits[words[1]] & HOLDS_POINTER ? "a pointer is cast" : NULL;
    case SpvOpSampledImage:
        return reader_definition(reader, words[1])[2] != reader_definition(reader, words[3])[1]
                   ? "a texture is sampled as another type"
                   : NULL;
    case SpvOpImageTexelPointer:
        return format_fault(reader, words);
    case SpvOpExtInst:
        return interpolation_fault(surveyor, words);
    default:
        return is_atomic(words) ? atomic_fault(reader, words) : offset_fault(words);
    }
}

static bool has_traits(uint32_t opcode)
{
    return (opcode >= SpvOpTypeImage && opcode <= SpvOpTypeStruct) || opcode == SpvOpTypePointer ||
           opcode == SpvOpTypeAccelerationStructureKHR;
}

Survey survey_module(const Reader *reader)
{
    Surveyor surveyor = {reader, arena_array(reader->arena, uint8_t, reader->bound)};
    Survey survey = {0};
    for (const uint32_t *words = reader->first; words < reader->end; words = reader_next(words)) {
        uint32_t opcode = reader_opcode(words);
        if (has_traits(opcode))
            surveyor.traits[words[1]] = type_traits(surveyor.traits, words);
        survey.has_bare_statics |=
            opcode == SpvOpVariable && words[3] == SpvStorageClassPrivate && reader_length(words) == 4;
        survey.has_non_uniform |= opcode == SpvOpCapability && words[1] == SpvCapabilityShaderNonUniform;
        survey.fault = survey.fault ? survey.fault : fault_of(&surveyor, words);
        if (survey.fault && opcode == SpvOpFunction)
            break;
    }
    return survey;
}
