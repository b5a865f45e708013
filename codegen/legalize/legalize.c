/* HLSL lets textures, samplers and buffers live in locals, structs and parameters; Vulkan lets them live only in their
   own variables. Each use of one is traced back to the variables that it can stand for. Mostly that is one, and the
   copies die. Where it is several, the copies carry a number, and the use switches on it. */
#include "codegen/legalize/passes.h"

static bool repair(Module *module)
{
    uint32_t error_count = module->context->diagnostics.error_count;
    legalize_specialize(module);
    legalize_flatten(module);
    legalize_prune(module);
    if (module_has(module, interpolates_value))
        legalize_interpolants(module);
    if (module_has(module, has_variable_offset))
        legalize_offsets(module);
    legalize_resources(module);
    if (module->context->diagnostics.error_count > error_count)
        return false;
    legalize_prune(module);
    legalize_handles(module);
    legalize_refit(module);
    legalize_prune(module);
    legalize_sweep(module);
    return true;
}

static void report_fault(Context *context, const Binary *binary, Survey survey)
{
    Id result = reader_result(survey.fault);
    Location at = result < binary->origins.count ? binary->origins.items[result] : NO_LOCATION;
    report_error(context, at, "", "cannot be made legal for Vulkan: %s", survey.why);
}

void binary_legalize(Context *context, Binary *binary)
{
    Reader reader = reader_new(&context->scratch, binary);
    Survey survey = legalize_survey(&reader);
    if (survey.fault) {
        Module module = module_read(context, binary, &reader);
        if (!repair(&module))
            return;
        module_write(&module, binary);
        reader = reader_new(&context->scratch, binary);
        survey = legalize_survey(&reader);
    }
    if (survey.fault)
        report_fault(context, binary, survey);
    else if (survey.has_bare_statics)
        legalize_statics(context, &reader, binary);
}
