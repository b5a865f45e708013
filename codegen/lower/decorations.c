/* The decorations that qualifiers give to variables, parameters and members alike. */
#include "codegen/lower/decorations.h"
#include "codegen/lower/constant.h"
#include "codegen/lower/entry.h"
#include "codegen/lower/inline_spirv.h"
#include "codegen/lower/variable.h"

void decorate_target(Builder *builder, Decorated target, SpvDecoration decoration)
{
    if (target.member < 0)
        decorate(builder, target.id, decoration);
    else
        decorate_member(builder, target.id, target.member, decoration);
}

void decorate_target_with(Builder *builder, Decorated target, SpvDecoration decoration, uint32_t value)
{
    if (target.member < 0)
        decorate_with(builder, target.id, decoration, value);
    else
        decorate_member_with(builder, target.id, target.member, decoration, value);
}

static void decorate_mesh(Lowering *lowering, Decorated target, uint64_t flags)
{
    Builder *builder = lowering->builder;
    if ((flags & QUAL_PER_PRIMITIVE) && lowering->entry->stage == STAGE_FRAGMENT)
        require_mesh_shading(lowering);
    if (flags & QUAL_PER_PRIMITIVE)
        decorate_target(builder, target, SpvDecorationPerPrimitiveNV);
    if (flags & QUAL_PER_VIEW)
        decorate_target(builder, target, SpvDecorationPerViewNV);
    if (flags & QUAL_PER_TASK)
        decorate_target(builder, target, SpvDecorationPerTaskNV);
}

void decorate_interpolation(Lowering *lowering, Decorated target, uint64_t flags)
{
    Builder *builder = lowering->builder;
    if (flags & QUAL_SMOOTH)
        flags &= ~QUAL_ANY_INTERPOLATION;
    if (flags & QUAL_NOPERSPECTIVE) {
        decorate_target(builder, target, SpvDecorationNoPerspective);
    } else if (flags & QUAL_FLAT) {
        decorate_target(builder, target, SpvDecorationFlat);
    } else if (flags & QUAL_EXPLICIT_INTERPOLATION) {
        require_extension(builder, "SPV_AMD_shader_explicit_vertex_parameter");
        decorate_target(builder, target, SpvDecorationExplicitInterpAMD);
    }
    if (flags & QUAL_PATCH) {
        decorate_target(builder, target, SpvDecorationPatch);
    } else if (flags & QUAL_CENTROID) {
        decorate_target(builder, target, SpvDecorationCentroid);
    } else if (flags & QUAL_SAMPLE) {
        require_capability(builder, SpvCapabilitySampleRateShading);
        decorate_target(builder, target, SpvDecorationSample);
    }
    decorate_mesh(lowering, target, flags);
}

void decorate_memory(Lowering *lowering, Decorated target, uint64_t flags)
{
    Builder *builder = lowering->builder;
    if (!lowering->vulkan_memory_model && (flags & (QUAL_COHERENT | QUAL_VOLATILE))) {
        decorate_target(builder, target, SpvDecorationCoherent);
        lowering->state->decorates_coherence = true;
    }
    if (!lowering->vulkan_memory_model && (flags & QUAL_VOLATILE))
        decorate_target(builder, target, SpvDecorationVolatile);
    if (flags & QUAL_RESTRICT)
        decorate_target(builder, target, SpvDecorationRestrict);
    if (flags & QUAL_READONLY)
        decorate_target(builder, target, SpvDecorationNonWritable);
    if (flags & QUAL_WRITEONLY)
        decorate_target(builder, target, SpvDecorationNonReadable);
}

uint64_t undecorated_reference_flags(const Builder *builder)
{
    return QUAL_WRITEONLY | (builder->version < SPIRV_1_4 ? QUAL_READONLY : 0);
}

static void decorate_semantic(Lowering *lowering, Decorated target, const Name *semantic)
{
    uint32_t start = operands_mark(lowering);
    push_operand(lowering, target.id);
    if (target.member >= 0)
        push_operand(lowering, target.member);
    push_operand(lowering, SpvDecorationHlslSemanticGOOGLE);
    words_append_string(lowering->builder->arena, &lowering->state->operands, semantic->text, semantic->length);
    Words operands = pop_operands(lowering, start);
    append_words(lowering->builder, SECTION_DECORATIONS,
                 target.member >= 0 ? SpvOpMemberDecorateString : SpvOpDecorateString, operands.items, operands.count);
}

static void decorate_viewport(Builder *builder, Decorated target, const Qualifiers *qualifiers)
{
    if (qualifiers->flags & QUAL_VIEWPORT_RELATIVE) {
        require_feature(builder, SpvCapabilityShaderViewportMaskNV, "SPV_NV_viewport_array2");
        decorate_target(builder, target, SpvDecorationViewportRelativeNV);
    }
    if (layout_has(qualifiers, LAYOUT_SECONDARY_VIEW_OFFSET)) {
        require_feature(builder, SpvCapabilityShaderStereoViewNV, "SPV_NV_stereo_view_rendering");
        decorate_target_with(builder, target, SpvDecorationSecondaryViewportRelativeNV,
                             qualifiers->layout[LAYOUT_SECONDARY_VIEW_OFFSET]);
    }
}

void decorate_extensions(Lowering *lowering, Decorated target, const Qualifiers *qualifiers)
{
    Builder *builder = lowering->builder;
    if (qualifiers->semantic && lowering->settings->hlsl.functionality1) {
        require_extension(builder, "SPV_GOOGLE_hlsl_functionality1");
        decorate_semantic(lowering, target, qualifiers->semantic);
    }
    if (qualifiers->builtin == BUILTIN_LAYER)
        decorate_viewport(builder, target, qualifiers);
    if (qualifiers->flags & QUAL_PASSTHROUGH) {
        require_feature(builder, SpvCapabilityGeometryShaderPassthroughNV, "SPV_NV_geometry_shader_passthrough");
        decorate_target(builder, target, SpvDecorationPassthroughNV);
    }
    decorate_annotated(lowering, target, qualifiers->decorations);
}
