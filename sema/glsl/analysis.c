/* The start and end of a GLSL unit's analysis, and its top-level declarations. */
#include "sema/analysis.h"

#include "sema/glsl/builtins/variable.h"
#include "sema/glsl/declarations/layout.h"
#include "sema/glsl/declarations/relaxed.h"
#include "sema/glsl/declarations/state.h"
#include "sema/glsl/expressions/call.h"
#include "sema/glsl/expressions/expressions.h"
#include "sema/glsl/statements/statements.h"
#include "sema/passes/invert_y.h"
#include "sema/passes/precise.h"
#include "sema/passes/sampled_textures.h"

static void declare(void *state, const Decl *declaration)
{
    Glsl *glsl = state;
    list_each (const QualifierSyntax, qualifier, declaration->body ? declaration->type->qualifiers : NULL)
        glsl_forbid(glsl, qualifier->word == WORD_SPIRV_INSTRUCTION, declaration->at, "spirv_instruction",
                    "only applies to a function's prototype");
    Node *node =
        declaration->kind == DECL_FUNCTION ? glsl_declare_function(glsl, declaration) : glsl_declare(glsl, declaration);
    node_append(glsl->arena, glsl->sema.unit->root, node);
}

static void apply_pragmas(Unit *unit)
{
    const Location *pragmas = unit->dialect.pragmas;
    unit->uses_storage_buffer |= pragmas[PRAGMA_STORAGE_BUFFER] != NO_LOCATION;
    unit->uses_vulkan_memory_model |= pragmas[PRAGMA_VULKAN_MEMORY_MODEL] != NO_LOCATION;
    unit->uses_variable_pointers |= pragmas[PRAGMA_VARIABLE_POINTERS] != NO_LOCATION;
    unit->uses_replicated_composites |= pragmas[PRAGMA_REPLICATED_COMPOSITES] != NO_LOCATION;
}

static void finish(void *state)
{
    Glsl *glsl = state;
    glsl_body_finish(glsl);
    glsl_finish_stage(glsl);
    glsl_builtins_finish(glsl);
    if (glsl_is_relaxed(glsl) && !glsl->context->diagnostics.error_count)
        glsl_split_opaque_members(glsl);
    apply_pragmas(glsl->sema.unit);
    if (glsl->dialect->pragmas[PRAGMA_64_BIT_INDEXING] != NO_LOCATION)
        glsl->entry->modes.flags |= MODE_64_BIT_INDEXING;
    /* A linker object shows what later declarations have made of it. */
    const Nodes *objects = &glsl->sema.unit->objects->list;
    vector_each (index, objects)
        objects->items[index]->qualifiers = objects->items[index]->symbol->qualifiers;

    if (glsl->sema.settings->invert_y)
        invert_position_y(glsl->context, glsl->sema.unit);
    if (glsl->sema.unit->uses_precise)
        propagate_precise(glsl->context, glsl->sema.unit);
    if (glsl->sema.settings->auto_sampled_textures)
        sample_textures_automatically(&glsl->sema);
}

DeclSink analyse_glsl(Context *context, const Settings *settings, Unit *unit)
{
    Glsl *glsl = arena_new(&context->tree, Glsl);
    sema_start(&glsl->sema, context, settings, &glsl_rules, unit);
    glsl->context = context;
    glsl->arena = &context->tree;
    glsl->dialect = &unit->dialect;
    glsl->stage = unit->dialect.stage;
    glsl->entry = unit_add_entry(context, unit, glsl->stage, settings->entry_name ? settings->entry_name : "main");
    glsl->obeys_precision = glsl_is_es(glsl) || glsl_for_vulkan(glsl);
    glsl->declarations = arena_new(glsl->arena, GlslDeclarations);
    glsl_defaults_start(glsl);
    glsl_body_start(glsl);
    glsl_calls_start(glsl);
    return (DeclSink){declare, finish, glsl};
}
