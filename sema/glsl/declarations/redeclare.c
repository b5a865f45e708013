/* Redeclarations of built-in variables and blocks, and qualifiers added to a variable that exists. */
#include "sema/glsl/builtins/variable.h"
#include "sema/glsl/declarations/layout.h"
#include "sema/glsl/declarations/qualifiers.h"
#include "sema/glsl/declarations/types.h"
#include "sema/glsl/declarations/variables.h"

/* What a redeclaration may change, besides an array's size. */
typedef enum Change {
    CHANGES_NOTHING,
    CHANGES_ANYTHING, /* and whatever it says is ignored */
    CHANGES_INTERPOLATION,
    CHANGES_ORIGIN,
    CHANGES_DEPTH,
    CHANGES_STENCIL,
    CHANGES_COVERAGE,
    CHANGES_LAYER,
    CHANGES_VALUE,
    DECLARES_SEPARATELY, /* for GL_ARB_separate_shader_objects, before there were blocks */
} Change;

static const struct Redeclarable {
    char name[31];
    uint8_t change;
} redeclarables[] = {
    {"gl_FragCoord", CHANGES_ORIGIN},
    {"gl_FragDepth", CHANGES_DEPTH},
    {"gl_FragStencilRefARB", CHANGES_STENCIL},
    {"gl_SampleMask", CHANGES_COVERAGE},
    {"gl_Layer", CHANGES_LAYER},
    {"gl_EnableOpacityMicromapEXT", CHANGES_VALUE},
    {"gl_ClipDistance", CHANGES_NOTHING},
    {"gl_CullDistance", CHANGES_NOTHING},
    {"gl_TexCoord", CHANGES_NOTHING},
    {"gl_FrontColor", CHANGES_INTERPOLATION},
    {"gl_BackColor", CHANGES_INTERPOLATION},
    {"gl_FrontSecondaryColor", CHANGES_INTERPOLATION},
    {"gl_BackSecondaryColor", CHANGES_INTERPOLATION},
    {"gl_Color", CHANGES_INTERPOLATION},
    {"gl_SecondaryColor", CHANGES_INTERPOLATION},
    {"gl_ShadingRateEXT", CHANGES_ANYTHING},
    {"gl_PrimitiveShadingRateEXT", CHANGES_ANYTHING},
    {"gl_PrimitiveIndicesNV", CHANGES_ANYTHING},
    {"gl_PrimitivePointIndicesEXT", CHANGES_NOTHING},
    {"gl_PrimitiveLineIndicesEXT", CHANGES_NOTHING},
    {"gl_PrimitiveTriangleIndicesEXT", CHANGES_NOTHING},
    {"gl_Position", DECLARES_SEPARATELY},
    {"gl_PointSize", DECLARES_SEPARATELY},
    {"gl_ClipVertex", DECLARES_SEPARATELY},
    {"gl_FogFragCoord", DECLARES_SEPARATELY},
};

static const struct Redeclarable *find_redeclarable(const Glsl *glsl, const Draft *draft)
{
    if (!name_is_reserved(draft->name) || !glsl_at_global_scope(glsl))
        return NULL;
    if (!dialect_since(glsl->dialect, name_is(draft->name, "gl_TexCoord") ? ALWAYS : 130, 320) &&
        !glsl_enabled(glsl, draft->at,
                      ANY_OF(GL_EXT_shader_io_blocks, GL_OES_shader_io_blocks, GL_EXT_conservative_depth,
                             GL_ARB_conservative_depth, GL_ARB_fragment_coord_conventions)))
        return NULL;
    if (name_is(draft->name, "gl_Color") && glsl->stage != STAGE_FRAGMENT)
        return NULL;
    bool separates =
        glsl->dialect->version <= 140 && glsl_enabled(glsl, draft->at, ANY_OF(GL_ARB_separate_shader_objects));
    for (size_t index = 0; index < COUNT_OF(redeclarables); index++)
        if (name_is(draft->name, redeclarables[index].name))
            return redeclarables[index].change != DECLARES_SEPARATELY || separates ? &redeclarables[index] : NULL;
    return NULL;
}

static void check_unchanged(Glsl *glsl, const Draft *draft, const Symbol *symbol, Change change)
{
    const Qualifiers *given = &draft->qualifiers;
    uint64_t fixed =
        QUAL_ANY_MEMORY | QUAL_ANY_AUXILIARY | (change == CHANGES_INTERPOLATION ? 0 : QUAL_FLAT | QUAL_NOPERSPECTIVE);
    draft_forbid(glsl, draft,
                 given->storage != symbol->qualifiers->storage ||
                     ((given->flags ^ symbol->qualifiers->flags) & fixed) || qualifiers_have_layout(given),
                 "a redeclaration cannot change these qualifiers");
}

static void redeclare_origin(Glsl *glsl, const Draft *draft, const Symbol *symbol, uint64_t flags)
{
    const uint64_t conventions = MODE_ORIGIN_UPPER_LEFT | MODE_PIXEL_CENTER_INTEGER;
    uint64_t *held = &glsl->entry->modes.flags;
    if (glsl_for_vulkan(glsl))
        flags |= MODE_ORIGIN_UPPER_LEFT;
    if (glsl_for_vulkan(glsl) && (flags & MODE_PIXEL_CENTER_INTEGER))
        report_invalid_module(glsl->context, draft->at, "pixel_center_integer", "Vulkan has no such mode");
    if (*held & MODE_FRAG_COORD_REDECLARED)
        draft_forbid(glsl, draft, (*held ^ flags) & conventions, "differs from its earlier redeclaration");
    else
        draft_forbid(glsl, draft, symbol->is_referenced, "cannot be redeclared after it has been used");
    *held |= MODE_FRAG_COORD_REDECLARED | (flags & conventions);
}

static void redeclare_with_mode(Glsl *glsl, const Draft *draft, const Symbol *symbol, const Modes *modes, ModeKey key)
{
    if (!mode_has(modes, key))
        return;
    draft_forbid(glsl, draft, symbol->is_referenced, "cannot be redeclared after it has been used");
    glsl_set_mode(glsl, draft->at, key, modes->values[key]);
}

static void redeclare_layer(Glsl *glsl, const Draft *draft, Symbol *symbol)
{
    const Qualifiers *given = &draft->qualifiers;
    Qualifiers qualifiers = *symbol->qualifiers;
    qualifiers.flags |= given->flags & QUAL_VIEWPORT_RELATIVE;
    if (layout_has(given, LAYOUT_SECONDARY_VIEW_OFFSET))
        layout_set(&qualifiers, LAYOUT_SECONDARY_VIEW_OFFSET, given->layout[LAYOUT_SECONDARY_VIEW_OFFSET]);
    else
        draft_forbid(glsl, draft, !(given->flags & QUAL_VIEWPORT_RELATIVE),
                     "is only redeclared for viewport_relative or secondary_view_offset");
    glsl_requalify(glsl, symbol, &qualifiers);
}

/* `const bool gl_EnableOpacityMicromapEXT = true;`. The initializer then gives the value. */
static void redeclare_micromap_switch(Glsl *glsl, const Draft *draft, Symbol *symbol)
{
    glsl_require_extension(glsl, draft->at, ANY_OF(GL_EXT_opacity_micromap_ray_query_mode), draft->name->text);
    draft_forbid(glsl, draft,
                 draft->qualifiers.storage != STORAGE_CONST || qualifiers_have_layout(&draft->qualifiers) ||
                     layout_has(&draft->qualifiers, LAYOUT_CONSTANT_ID),
                 "is redeclared either as a const bool with a value, or with only layout(constant_id = N)");
    glsl->sema.unit->micromap_switch = symbol;
}

static void apply_change(Glsl *glsl, const Draft *draft, Symbol *symbol, Change change, const Modes *modes)
{
    bool takes_layout = change == CHANGES_ANYTHING || change == CHANGES_LAYER || change == CHANGES_COVERAGE;
    if (!takes_layout && change != CHANGES_VALUE)
        check_unchanged(glsl, draft, symbol, change);
    if (change == CHANGES_INTERPOLATION) {
        Qualifiers qualifiers = *symbol->qualifiers;
        qualifiers.flags =
            (qualifiers.flags & ~QUAL_ANY_INTERPOLATION) | (draft->qualifiers.flags & QUAL_ANY_INTERPOLATION);
        glsl_requalify(glsl, symbol, &qualifiers);
    } else if (change == CHANGES_ORIGIN) {
        redeclare_origin(glsl, draft, symbol, modes->flags);
    } else if (change == CHANGES_DEPTH || change == CHANGES_STENCIL) {
        redeclare_with_mode(glsl, draft, symbol, modes, change == CHANGES_DEPTH ? MODE_DEPTH : MODE_STENCIL);
    } else if (change == CHANGES_COVERAGE) {
        draft_forbid(glsl, draft, !(modes->flags & MODE_OVERRIDE_COVERAGE), "is only redeclared for override_coverage");
        glsl->entry->modes.flags |= MODE_OVERRIDE_COVERAGE;
    } else if (change == CHANGES_LAYER) {
        redeclare_layer(glsl, draft, symbol);
    } else if (change == CHANGES_VALUE) {
        redeclare_micromap_switch(glsl, draft, symbol);
    } else if (change == DECLARES_SEPARATELY) {
        draft_forbid(glsl, draft, symbol->is_referenced, "cannot be redeclared after it has been used");
    }
}

Symbol *glsl_redeclare_variable(Glsl *glsl, const Draft *draft, const Written *written)
{
    const Modes *modes = &written->modes;
    draft_forbid(glsl, draft,
                 (modes->flags & (MODE_ORIGIN_UPPER_LEFT | MODE_PIXEL_CENTER_INTEGER)) &&
                     !name_is(draft->name, "gl_FragCoord"),
                 "origin_upper_left and pixel_center_integer only apply to gl_FragCoord");
    draft_forbid(glsl, draft, mode_has(modes, MODE_DEPTH) && !name_is(draft->name, "gl_FragDepth"),
                 "a depth layout only applies to gl_FragDepth");
    draft_forbid(glsl, draft, mode_has(modes, MODE_STENCIL) && !name_is(draft->name, "gl_FragStencilRefARB"),
                 "a stencil layout only applies to gl_FragStencilRefARB");
    const struct Redeclarable *redeclarable = find_redeclarable(glsl, draft);
    Symbol *symbol = redeclarable ? glsl_lookup(glsl, draft->at, draft->name) : NULL;
    if (!symbol || symbol->kind > SYMBOL_MEMBER)
        return NULL;
    if (symbol->is_builtin)
        glsl_adopt_builtin(glsl, symbol, true);
    apply_change(glsl, draft, symbol, redeclarable->change, modes);
    return symbol;
}

void glsl_check_builtin_size(Glsl *glsl, Location at, const Name *name, uint32_t size)
{
    const Resources *resources = glsl_resources(glsl);
    int64_t limit = INT64_MAX;
    if (name_is(name, "gl_TexCoord"))
        limit = resources->MaxTextureCoords;
    else if (name_is(name, "gl_ClipDistance") || name_is(name, "gl_ClipDistancePerViewNV"))
        limit = resources->MaxClipDistances;
    else if (name_is(name, "gl_CullDistance") || name_is(name, "gl_CullDistancePerViewNV"))
        limit = resources->MaxCullDistances;
    if (size > limit)
        report_error(glsl->context, at, name->text, "is too large: the limit is %d elements", (int)limit);
}

static bool forbid_member(Glsl *glsl, const Member *member, bool condition, const char *message)
{
    return glsl_forbid(glsl, condition, member->at, member->name->text, message);
}

static void resize_member(Glsl *glsl, const Member *member, const Member *given)
{
    const Type *type = member->type;
    const Type *other = given->type;
    if (type_is_error(other) || forbid_member(glsl, given,
                                              (type->kind == TYPE_ARRAY) != (other->kind == TYPE_ARRAY) ||
                                                  !type_equal(type_innermost(type), type_innermost(other)),
                                              "a redeclaration cannot change the type"))
        return;
    for (; type->kind == TYPE_ARRAY && other->kind == TYPE_ARRAY; type = type->element, other = other->element) {
        if (type->extent->size) {
            forbid_member(glsl, given, type->extent->size != other->extent->size,
                          "a redeclaration cannot change the size");
        } else {
            glsl_check_builtin_size(glsl, given->at, given->name, other->extent->size);
            *type->extent = *other->extent;
        }
    }
}

static void requalify_member(Glsl *glsl, Member *member, const Member *given, const Qualifiers *block)
{
    const uint64_t changeable = QUAL_INVARIANT | QUAL_PRECISE | QUAL_CENTROID | QUAL_SAMPLE | QUAL_ANY_INTERPOLATION;
    const uint32_t capture =
        1U << LAYOUT_XFB_BUFFER | 1U << LAYOUT_XFB_OFFSET | 1U << LAYOUT_XFB_STRIDE | 1U << LAYOUT_STREAM;
    const Qualifiers *from = given->qualifiers;
    Qualifiers qualifiers = *member->qualifiers;
    forbid_member(glsl, given,
                  (from->flags ^ qualifiers.flags) &
                          (QUAL_PER_VIEW | QUAL_PER_PRIMITIVE | QUAL_ANY_MEMORY | QUAL_PATCH) ||
                      (from->stated & ~capture) || from->packing || from->matrix || from->format,
                  "a redeclaration cannot change these qualifiers");
    glsl_check_member_stream(glsl, &(Draft){given->at, given->name, given->type, *from}, block);
    qualifiers.flags = (qualifiers.flags & ~changeable) | (from->flags & changeable);
    if (layout_has(from, LAYOUT_XFB_STRIDE))
        layout_set(&qualifiers, LAYOUT_XFB_STRIDE, from->layout[LAYOUT_XFB_STRIDE]);
    if (layout_has(from, LAYOUT_XFB_OFFSET))
        layout_set(&qualifiers, LAYOUT_XFB_OFFSET, from->layout[LAYOUT_XFB_OFFSET]);
    if (layout_has(from, LAYOUT_XFB_OFFSET) || layout_has(from, LAYOUT_XFB_BUFFER))
        layout_set(&qualifiers, LAYOUT_XFB_BUFFER, block->layout[LAYOUT_XFB_BUFFER]);
    member->qualifiers = qualifiers_keep(glsl->arena, &qualifiers);
    member->at = given->at;
    glsl_check_layout(glsl, &(Draft){given->at, member->name, member->type, qualifiers});
}

/* What is left out disappears from a named block. In one with no name it is hidden, so its symbol still resolves. */
static void redeclare_members(Glsl *glsl, const Symbol *symbol, const Draft *block, const Record *given)
{
    Record *record = type_innermost(symbol->type)->record;
    vector_each (index, &given->members)
        forbid_member(glsl, &(Member){given->members.items[index].name, .at = block->at},
                      record_find(record, given->members.items[index].name) < 0,
                      "is not a member of this built-in block");
    uint32_t kept = 0;
    vector_each (index, &record->members) {
        Member member = record->members.items[index];
        int found = record_find(given, member.name);
        member.hidden = found < 0;
        if (found >= 0) {
            resize_member(glsl, &member, &given->members.items[found]);
            requalify_member(glsl, &member, &given->members.items[found], &block->qualifiers);
        }
        if (found >= 0 || symbol->is_anonymous)
            record->members.items[kept++] = member;
        Symbol *named = symbol->is_anonymous ? scope_find(member.name) : NULL;
        if (named && named->is_builtin)
            named->qualifiers = member.qualifiers;
    }
    record->members.count = kept;
}

static void resize_block(Glsl *glsl, const Symbol *symbol, const Draft *block)
{
    if (draft_forbid(glsl, block, (symbol->type->kind == TYPE_ARRAY) != (block->type->kind == TYPE_ARRAY),
                     "a redeclaration cannot change whether it is an array") ||
        block->type->kind != TYPE_ARRAY)
        return;
    Extent *extent = symbol->type->extent;
    uint32_t size = block->type->extent->size;
    if (!draft_forbid(glsl, block, extent->size && size && extent->size != size,
                      "a redeclaration cannot change the size") &&
        size)
        extent->size = size;
    glsl_fit_vertex_array(glsl, block->at, symbol);
}

void glsl_redeclare_block(Glsl *glsl, Draft *block, Record *record)
{
    Qualifiers *given = &block->qualifiers;
    bool has_instance = block->name != record->name;
    glsl_require(glsl, block->at, 410, 320,
                 ANY_OF(GL_ARB_separate_shader_objects, GL_EXT_shader_io_blocks, GL_OES_shader_io_blocks),
                 "redeclaration of a built-in block");
    /* What passes through a geometry shader is declared as an input, but with no dimension, like its output. */
    bool passes_through = (given->flags & QUAL_PASSTHROUGH) && !has_instance;
    Symbol *symbol = glsl_builtin_block(glsl, record->name, passes_through ? STORAGE_OUTPUT : given->storage);
    if (glsl_forbid(glsl, !symbol, block->at, record->name->text, "this stage has no such built-in block") ||
        draft_forbid(glsl, block, symbol->is_anonymous ? has_instance : symbol->name != block->name,
                     "a redeclaration cannot change the instance name") ||
        draft_forbid(glsl, block, glsl_is_adopted(symbol),
                     "a built-in block can be redeclared only once, and before any use"))
        return;
    glsl_adopt_builtin(glsl, symbol, true);
    glsl_inherit_output_defaults(glsl, given);
    glsl_assign_xfb_offsets(glsl, given, record);
    redeclare_members(glsl, symbol, block, record);
    resize_block(glsl, symbol, block);
    if (given->storage == STORAGE_OUTPUT && layout_has(given, LAYOUT_XFB_STRIDE))
        glsl_set_xfb_stride(glsl, block->at, given->layout[LAYOUT_XFB_BUFFER], given->layout[LAYOUT_XFB_STRIDE]);
    Qualifiers qualifiers = *given;
    qualifiers.flags |= symbol->qualifiers->flags;
    layout_clear(&qualifiers, LAYOUT_XFB_STRIDE);
    glsl_check_layout_storage(glsl, block->at, &qualifiers);
    symbol->qualifiers = qualifiers_keep(glsl->arena, &qualifiers);
}

void glsl_add_qualifiers(Glsl *glsl, const Declarator *declarator, const Qualifiers *added)
{
    const uint64_t addable = QUAL_INVARIANT | QUAL_PRECISE | QUAL_SPEC_CONSTANT;
    Location at = declarator->at;
    const char *name = declarator->name->text;
    Symbol *symbol = glsl_lookup(glsl, at, declarator->name);
    if ((added->flags & QUAL_BUFFER_REFERENCE) && (!symbol || symbol->kind == SYMBOL_TYPE)) {
        glsl_declare_reference(glsl, at, declarator->name, added);
        return;
    }
    if (glsl_forbid(glsl, !symbol || symbol->kind > SYMBOL_MEMBER, at, name, "is not a declared variable") ||
        glsl_forbid(glsl,
                    (added->flags & ~addable) || added->storage || added->precision || added->packing ||
                        added->matrix || added->format || (added->stated & ~(1U << LAYOUT_CONSTANT_ID)),
                    at, name, "only invariant, precise and constant_id can be added to a variable"))
        return;
    if (symbol->is_builtin)
        glsl_adopt_builtin(glsl, symbol, false);
    Qualifiers qualifiers = *symbol->qualifiers;
    bool is_interface = storage_is_varying(qualifiers.storage) || storage_is_memory(qualifiers.storage);
    glsl_forbid(glsl, symbol->is_referenced && is_interface, at, name, "cannot be qualified after it has been used");
    if (layout_has(added, LAYOUT_CONSTANT_ID)) {
        if (glsl_forbid(glsl, !symbol->value || symbol->type->kind != TYPE_SCALAR, at, name,
                        "only a const scalar can have a constant_id"))
            return;
        layout_set(&qualifiers, LAYOUT_CONSTANT_ID, added->layout[LAYOUT_CONSTANT_ID]);
    }
    if (symbol->is_builtin && name_is(symbol->name, "gl_EnableOpacityMicromapEXT"))
        glsl->sema.unit->micromap_switch = symbol;
    qualifiers.flags |= added->flags;
    glsl_check_invariant(glsl, at, &qualifiers);
    glsl_requalify(glsl, symbol, &qualifiers);
}
