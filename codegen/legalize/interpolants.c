/* HLSL evaluates an attribute given its value; SPIR-V wants a pointer to the input. Each component of the value is
   traced to its input, which is interpolated whole. */
#include "codegen/legalize/passes.h"
#include "codegen/legalize/trace.h"

enum { INTERPOLANT = 2, MOST_COMPONENTS = 4 };

/* A scalar or vector within an input. */
typedef struct Interpolant {
    Id variable;
    Words indices;
    Id type;
    uint32_t component;
} Interpolant;

static bool find_attribute(Tracer *tracer, Id value, const Part *part, Interpolant *attribute)
{
    Module *module = tracer->module;
    Sources sources = trace_value(tracer, value, part);
    Source only = {0};
    vector_each (index, &sources) {
        Source source = sources.items[index];
        if (source.id && only.id && (source.id != only.id || source.part != only.part))
            return false;
        only = source.id ? source : only;
    }
    if (opcode_of(module, only.id) != SpvOpVariable ||
        module_storage(module, type_of(module, only.id)) != SpvStorageClassInput)
        return false;
    *attribute = (Interpolant){.variable = only.id, .type = module_pointee(module, type_of(module, only.id))};
    list_each (const Part, step, only.part) {
        if (step->index == ANY_INDEX)
            return false;
        if (opcode_of(module, attribute->type) == SpvOpTypeVector) {
            attribute->component = step->index;
            break;
        }
        Id index = module_uint(module, step->index);
        vector_push(module->arena, &attribute->indices, index);
        attribute->type = module_part_type(module, attribute->type, step->index);
    }
    return true;
}

static bool same_attribute(const Interpolant *left, const Interpolant *right)
{
    return left->variable == right->variable && left->indices.count == right->indices.count &&
           (!left->indices.count ||
            memcmp(left->indices.items, right->indices.items, left->indices.count * sizeof(Id)) == 0);
}

static Id interpolate(Module *module, const Instruction *call, const Interpolant *attribute)
{
    Instruction *copy = module_copy(module, call, module_new_id(module));
    copy->type = attribute->type;
    copy->operands[INTERPOLANT] =
        module_emit_access(module, attribute->variable, (IdList){attribute->indices.items, attribute->indices.count});
    module_append(module, copy);
    return copy->result;
}

static bool replace(Tracer *tracer, const Instruction *call)
{
    Module *module = tracer->module;
    uint32_t count = module_part_count(module, call->type);
    Interpolant attributes[MOST_COMPONENTS];
    Id components[MOST_COMPONENTS];
    Id whole = 0;
    for (uint32_t index = 0; index < MAX(count, 1); index++)
        if (count > MOST_COMPONENTS ||
            !find_attribute(tracer, call->operands[INTERPOLANT], count ? tracer_part(tracer, index, NULL) : NULL,
                            &attributes[index]))
            return false;
    for (uint32_t index = 0; index < MAX(count, 1); index++) {
        const Interpolant *attribute = &attributes[index];
        if (!index || !same_attribute(attribute, attribute - 1))
            whole = interpolate(module, call, attribute);
        components[index] =
            module_part_count(module, attribute->type)
                ? module_emit(module, SpvOpCompositeExtract, module_part_type(module, attribute->type, 0),
                              LIST(whole, attribute->component))
                : whole;
    }
    module_emit_as(module, call->result, count ? SpvOpCompositeConstruct : SpvOpCopyObject, call->type,
                   (IdList){components, MAX(count, 1)});
    return true;
}

static bool visit(void *state, Instruction *call)
{
    Tracer *tracer = state;
    Module *module = tracer->module;
    if (!interpolates_value(module, call))
        return false;
    if (replace(tracer, call))
        return true;
    report_error(module->context, call->at, "",
                 "only an input of the shader, unchanged, can be evaluated at another position");
    return false;
}

void legalize_interpolants(Module *module)
{
    Tracer tracer = tracer_start(module);
    module_rewrite(module, visit, &tracer);
}
